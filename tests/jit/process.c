/* What a JIT takes of its host's process: mappings, keys, stack; and that the host may fork. */
#include "scenario.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

static int count_mappings(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    int count = 0;
    for (int next; maps && (next = getc(maps)) != EOF;) count += next == '\n';
    if (maps) fclose(maps);
    return count;
}

static void keep_counter(Scene *s, int number, uint32_t flags) {
    char name[32];
    snprintf(name, sizeof name, "bump%d", number);
    start_module(s);
    define_bumper(s->m, name, define_counter(s->m, NULL, flags, number));
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, name)(1), number + 1);
    tn_code_keep(code);
}

static bool is_direct(const Scene *s) {
    return s->options->backend == TN_BACKEND_DIRECT;
}

/* The system has 1,024 keys for thread-specific data. */
static void many_modules_share_few_mappings_and_no_keys(Scene *s) {
    int count = is_direct(s) ? 3000 : 60;
    keep_counter(s, 0, TN_GLOBAL_THREAD_LOCAL);
    int before = count_mappings();
    for (int i = 1; i < count; i++) keep_counter(s, i, i % 2 ? TN_GLOBAL_THREAD_LOCAL : 0);
    assert_in_range(count_mappings(), 0, before + count / 2);
}

static void a_fork_between_modules_costs_no_mappings(Scene *s) {
    enum { SETTLED = 20, COUNT = 80 };
    int before = 0;
    for (int i = 0; is_direct(s) && i < SETTLED + COUNT; i++) {
        if (i == SETTLED) before = count_mappings();
        keep_counter(s, i, 0);
        pid_t child = fork();
        if (child == 0) _exit(0);
        assert_int_equal(status_of(child), 0);
        if (i >= SETTLED) assert_in_range(count_mappings(), 0, before + COUNT / 4);
    }
}

static bool runs_chain(Scene *s, const tn_compile_options *options, uint32_t length) {
    tn_code *code = tn_jit_add_with(s->jit, s->m, options);
    Unary chain = (Unary)tn_code_function(code, "chain", unary_type(s->cx));
    bool is_right = chain && chain(7) == expected_chain(7, length);
    tn_code_release(code);
    return is_right;
}

static void a_child_goes_on_with_what_was_compiled_ahead(Scene *s) {
    uint32_t length = is_direct(s) ? 400 : 4;
    tn_compile_options options = *s->options;
    options.threads = 3;
    tn_compile_ahead(s->m, &options);
    define_chain(s->m, length);
    for (int compiles = false; compiles <= true; compiles++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            bool is_right = !compiles || runs_chain(s, &options, length);
            tn_module_release(s->m);
            _exit(!is_right);
        }
        assert_int_equal(status_of(child), 0);
    }
    assert_true(runs_chain(s, &options, length));
}

static void a_limit_on_file_sizes_changes_nothing(Scene *s) {
    define_chain(s->m, 2);
    pid_t child = fork();
    if (child == 0)
        _exit(setrlimit(RLIMIT_FSIZE, &(struct rlimit){64, 64}) || !runs_chain(s, s->options, 2));
    assert_int_equal(status_of(child), 0);
}

static void *run_short_chain(void *scene) {
    Scene *s = scene;
    tn_compile_options options = *s->options;
    options.threads = 1;
    return runs_chain(s, &options, 20) ? s : NULL;
}

static void a_small_stack_is_enough(Scene *s) {
    define_chain(s->m, 20);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 << 10);
    pthread_t thread;
    void *result;
    assert_int_equal(pthread_create(&thread, &attributes, run_short_chain, s), 0);
    pthread_join(thread, &result);
    pthread_attr_destroy(&attributes);
    assert_non_null(result);
}

/* A destructor that asks to run again runs as often as the system allows, after Tenon's own. */
typedef struct Lingering {
    pthread_key_t key;
    Unary bump;
    int64_t count, last;
} Lingering;

static void linger(void *data) {
    Lingering *lingering = data;
    lingering->last = lingering->bump(1);
    if (++lingering->count <= PTHREAD_DESTRUCTOR_ITERATIONS)
        pthread_setspecific(lingering->key, data);
}

static void *begin_lingering(void *data) {
    linger(data);
    return NULL;
}

static void thread_locals_outlast_destructors_and_not_their_thread(Scene *s) {
    enum { COUNT = 20 };
    define_bumper(s->m, "bump", define_counter(s->m, NULL, TN_GLOBAL_THREAD_LOCAL, 100));
    tn_code *code = add(s);
    Lingering lingering = {.bump = find_unary(s->cx, code, "bump")};
    assert_int_equal(pthread_key_create(&lingering.key, linger), 0);
    long before = s->ledger->live_blocks;
    for (int i = 0; i < COUNT; i++) {
        pthread_t thread;
        lingering.count = 0;
        assert_int_equal(pthread_create(&thread, NULL, begin_lingering, &lingering), 0);
        pthread_join(thread, NULL);
        assert_int_equal(lingering.last, 101 + PTHREAD_DESTRUCTOR_ITERATIONS);
    }
    assert_in_range(s->ledger->live_blocks, before, before + COUNT / 2);
    pthread_key_delete(lingering.key);
    tn_code_release(code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(a_child_goes_on_with_what_was_compiled_ahead),
        SCENARIO(many_modules_share_few_mappings_and_no_keys),
        SCENARIO(a_fork_between_modules_costs_no_mappings),
        SCENARIO(a_limit_on_file_sizes_changes_nothing),
        SCENARIO(a_small_stack_is_enough),
        SCENARIO(thread_locals_outlast_destructors_and_not_their_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
