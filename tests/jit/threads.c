/* The compiler's own threads, and hosts' threads beside them. ThreadSanitizer runs these too. */
#include "scenario.h"

#include "host/folder.h"

#include <pthread.h>
#include <string.h>

enum { HOST_THREADS = 3 };

static void keep_hash(void *hash, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *(uint64_t *)hash = 31 * *(uint64_t *)hash + (uint8_t)bytes[i];
}

static uint64_t hash_of_object(tn_compile_options options, uint32_t threads, bool is_ahead) {
    options.threads = threads;
    tn_module *m = module_for(NULL);
    if (is_ahead) tn_compile_ahead(m, &options);
    define_chain(m, options.optimization == TN_O0 ? 300 : 120);
    uint64_t hash = 0;
    assert_true(tn_emit_to_memory(m, TN_FORMAT_OBJECT, &options, keep_hash, &hash));
    tn_module_release(m);
    return hash;
}

static void the_bytes_do_not_depend_on_the_threads(Scene *s) {
    uint64_t alone = hash_of_object(*s->options, 1, false);
    assert_int_equal(hash_of_object(*s->options, 4, false), alone);
    assert_int_equal(hash_of_object(*s->options, 4, true), alone);
}

static void a_module_may_go_while_it_is_compiled_ahead(Scene *s) {
    tn_compile_options options = *s->options;
    options.threads = 4;
    tn_compile_ahead(s->m, &options);
    define_chain(s->m, 300);
    start_module(s);
}

/* Each has a context and a JIT of its own; they share only what the whole process does. */
static void *add_and_call(void *options) {
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = tn_jit_new(cx, options);
    bool is_right = true;
    for (int round = 0; round < 10; round++) {
        tn_module *m = tn_module_new(cx, "own");
        define_bumper(m, "bump", define_counter(m, NULL, TN_GLOBAL_THREAD_LOCAL, round));
        tn_code *code = tn_jit_add(jit, m);
        Unary bump = (Unary)tn_code_function(code, "bump", unary_type(cx));
        is_right &= bump && bump(1) == round + 1;
        tn_code_release(code);
        tn_module_release(m);
    }
    tn_jit_release(jit);
    tn_context_release(cx);
    return is_right ? options : NULL;
}

static void run_threads(void *(*run)(void *), void *data) {
    pthread_t threads[HOST_THREADS];
    for (int i = 0; i < HOST_THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run, data), 0);
    for (int i = 0; i < HOST_THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
}

static void separate_jits_work_at_once(Scene *s) {
    run_threads(add_and_call, (void *)s->options);
}

static void *count_to_a_hundred(void *bump) {
    int64_t sum = 0;
    for (int i = 0; i < 100; i++) sum = ((Unary)bump)(1);
    return sum == 100 ? bump : NULL;
}

static void threads_share_code_and_not_thread_locals(Scene *s) {
    define_bumper(s->m, "bump", define_counter(s->m, NULL, TN_GLOBAL_THREAD_LOCAL, 0));
    tn_code *code = add(s);
    run_threads(count_to_a_hundred, (void *)find_unary(s->cx, code, "bump"));
    tn_code_release(code);
}

/* The threads' modules are equal, so they race for the same entries too. */
static void *borrow_and_call(void *jit) {
    bool is_right = true;
    for (int round = 0; round < 6; round++) {
        tn_module *m = module_for(NULL);
        tn_set_linkage(m, define_adder(m, "query", "helper", 1).symbol, TN_LINKAGE_WEAK);
        define_counter(m, NULL, 0, round / 2);
        tn_code *code = tn_jit_add_helpers(jit, m, NULL);
        Unary query = (Unary)tn_code_function(code, "query", unary_type(tn_module_context(m)));
        is_right &= query && query(round) == round + 11;
        tn_code_release(code);
        tn_module_release(m);
    }
    return is_right ? jit : NULL;
}

static void threads_share_helpers_and_a_cache(Scene *s) {
    Heap heap = {0};
    Buffer folder = {.heap = &heap};
    assert_int_equal(folder_make_private(folder_for_temporaries(), &folder), 0);
    tn_jit *jit = tn_jit_new_with(s->cx, s->options,
                                  TN_OPTIONS(tn_jit_options, .cache_folder = buffer_text(&folder)));
    define_adder(s->m, "helper", NULL, 10);
    tn_code_keep(tn_jit_add_helpers(jit, s->m, NULL));
    run_threads(borrow_and_call, jit);
    tn_jit_release(jit);
    folder_remove(buffer_text(&folder));
    buffer_free(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(the_bytes_do_not_depend_on_the_threads),
        SCENARIO(a_module_may_go_while_it_is_compiled_ahead),
        SCENARIO(separate_jits_work_at_once),
        SCENARIO(threads_share_code_and_not_thread_locals),
        SCENARIO(threads_share_helpers_and_a_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
