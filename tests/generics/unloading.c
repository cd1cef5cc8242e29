/* Metadata in a JIT: it goes with the code that made it, and is never another module's. */
#include "runtime/life.h"
#include "tenon/tenon.h"
#include "tests/support/context.h"

#include <malloc.h>
#include <pthread.h>

typedef size_t (*Measure)(void);

static tn_context *cx;
static tn_jit *jit;
static tn_type parameter, plain, generic;

/* `size_of_three(T)` gives the size of a `[3]T`. */
static tn_code *add_container(void) {
    tn_module *m = tn_module_new(cx, "container");
    tn_builder *b = tn_begin(m, tn_declare(m, "size_of_three", generic));
    tn_return(b, tn_size_value(b, tn_array(cx, parameter, 3)));
    tn_end(b);
    tn_code *code = tn_jit_add(jit, m);
    tn_module_release(m);
    return code;
}

static tn_code *add_user(const char *name, tn_type item) {
    tn_module *m = tn_module_new(cx, "user");
    tn_builder *b = tn_begin(m, tn_declare(m, name, plain));
    tn_return(b, tn_call_generic(b, tn_declare(m, "size_of_three", generic), &item, 1, NULL, 0));
    tn_end(b);
    tn_code *code = tn_jit_add(jit, m);
    tn_module_release(m);
    assert_no_error(cx);
    return code;
}

static size_t measure(tn_code *code, const char *name) {
    return ((Measure)tn_code_function(code, name, plain))();
}

static int open_jit(void **state) {
    (void)state;
    cx = tn_context_new(NULL);
    jit = tn_jit_new(cx, NULL);
    parameter = tn_type_parameter(cx, "T");
    plain = TN_SIGNATURE(cx, tn_usize(cx));
    generic = tn_generic_signature(cx, &parameter, 1, plain);
    tn_code_keep(add_container());
    return 0;
}

static int close_jit(void **state) {
    (void)state;
    tn_jit_release(jit);
    tn_context_release(cx);
    return tn_rt_registry_v2.instance_count + tn_rt_registry_v2.jit_owner_count != 0;
}

static tn_type item_of(int size) {
    return tn_array(cx, tn_uint(cx, 8), (uint64_t)size);
}

static void a_lasting_module_forgets_the_types_of_those_that_go(void **state) {
    (void)state;
    size_t before = 0;
    for (int round = -100; round < 2000; round++) {
        if (round == 0) before = mallinfo2().uordblks;
        int size = 1 + (round + 100) % 7;
        tn_code *user = add_user("measure", item_of(size));
        assert_int_equal(measure(user, "measure"), 3 * size);
        tn_code_release(user);
    }
    assert_in_range(tn_rt_registry_v2.instance_count, 0, 10);
    assert_true(mallinfo2().uordblks < before + 8000);
}

static bool is_over;

static void *keep_measuring(void *function) {
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED))
        if (((Measure)function)() != 3000) return function;
    return NULL;
}

static void answers_come_and_go_around_those_in_use(void **state) {
    (void)state;
    enum { COUNT = 40 };
    tn_code *users[COUNT] = {0}, *steady = add_user("steady", item_of(1000));
    char names[COUNT][8];
    pthread_t reader;
    pthread_create(&reader, NULL, keep_measuring,
                   (void *)tn_code_function(steady, "steady", plain));
    for (unsigned round = 0, seed = 1; round < 1000; round++) {
        seed = seed * 1103515245U + 12345U;
        int chosen = (int)(seed >> 16) % COUNT;
        tn_code_release(users[chosen]);
        snprintf(names[chosen], sizeof *names, "m%d", chosen);
        users[chosen] = add_user(names[chosen], item_of(chosen));
        for (int i = 0; i < COUNT; i++)
            if (users[i]) assert_int_equal(measure(users[i], names[i]), 3 * i);
    }
    __atomic_store_n(&is_over, true, __ATOMIC_RELAXED);
    void *wrong;
    pthread_join(reader, &wrong);
    assert_null(wrong);
    for (int i = 0; i < COUNT; i++) tn_code_release(users[i]);
    tn_code_release(steady);
}

static void *measure_into(void *result) {
    *(size_t *)result = (*(Measure *)result)();
    return NULL;
}

static void a_deep_type_is_instantiated_on_a_small_stack(void **state) {
    (void)state;
    tn_type item = item_of(5);
    for (int i = 0; i < 3000; i++) tn_size_of(cx, item = tn_array(cx, item, 1));
    tn_code *user = add_user("deep", item);
    union {
        Measure function;
        size_t size;
    } call = {(Measure)tn_code_function(user, "deep", plain)};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 << 10);
    pthread_create(&thread, &attributes, measure_into, &call);
    pthread_join(thread, NULL);
    assert_int_equal(call.size, 15);
    tn_code_release(user);
}

#define JIT_TEST(name) cmocka_unit_test_setup_teardown(name, open_jit, close_jit)

int main(void) {
    const struct CMUnitTest tests[] = {
        JIT_TEST(a_lasting_module_forgets_the_types_of_those_that_go),
        JIT_TEST(answers_come_and_go_around_those_in_use),
        JIT_TEST(a_deep_type_is_instantiated_on_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
