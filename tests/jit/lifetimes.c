/* Releasing in any order, memory that stays flat, and allocations that fail. */
#include "tests/output/support.h"
#include "tests/support/ledger.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- Every order of release ---- */

enum { CONTEXT, JIT, CALLEE_MODULE, CALLER_MODULE, CALLEE, CALLER, THING_COUNT, ORDER_COUNT = 720 };

static void release_in_order(int order, const tn_compile_options *first,
                             const tn_compile_options *second,
                             void (*part_with_callee)(tn_code *)) {
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *modules[] = {tn_module_new(cx, "callee"), tn_module_new(cx, "caller")};
    define_adder(modules[0], "inner", NULL, 1);
    define_adder(modules[1], "outer", "inner", 10);
    tn_code *callee = tn_jit_add_with(jit, modules[0], first);
    tn_code *caller = tn_jit_add_with(jit, modules[1], second);
    Unary outer = find_unary(cx, caller, "outer");

    int things[THING_COUNT] = {CONTEXT, JIT, CALLEE_MODULE, CALLER_MODULE, CALLEE, CALLER};
    for (int left = THING_COUNT; left > 0; order /= left--) {
        int thing = things[order % left];
        things[order % left] = things[left - 1];
        if (thing == CONTEXT) tn_context_release(cx);
        if (thing == JIT) tn_jit_release(jit);
        if (thing == CALLEE_MODULE) tn_module_release(modules[0]);
        if (thing == CALLER_MODULE) tn_module_release(modules[1]);
        if (thing == CALLEE) part_with_callee(callee);
        if (thing == CALLER) tn_code_release(caller), outer = NULL;
        if (outer) assert_int_equal(outer(100), 111);
    }
    assert_int_equal(ledger.live_blocks, 0);
}

static void every_order_of_release_is_safe(void **state) {
    (void)state;
    const tn_compile_options *other = &ways[TENON_LLVM];
    for (int order = 0; order < ORDER_COUNT; order++) {
        release_in_order(order, &ways[0], &ways[0], tn_code_release);
        release_in_order(order, &ways[0], &ways[0], tn_code_keep);
        release_in_order(order, order % 2 ? other : &ways[0], order % 2 ? &ways[0] : other,
                         tn_code_release);
    }
}

/* ---- Many rounds ---- */

/* So many show a few bytes' growth in the process's size. ASan's allocator hides that size, and
 * finds a leak in any number of rounds. */
#ifdef __SANITIZE_ADDRESS__
enum { ROUNDS = 5000 };
#elif defined(_WIN32) /* under Wine, each is slow */
enum { ROUNDS = 20000 };
#else
enum { ROUNDS = 100000 };
#endif

static long resident_kilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fscanf(file, "%*d %ld", &pages) == 1);
    if (file) fclose(file);
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

/* Each round has its own name, of one length, and replaces a function that older code calls. */
static void play_round(tn_context *cx, tn_jit *jit, const tn_compile_options *way, int round,
                       Unary walk) {
    char name[32];
    snprintf(name, sizeof name, "round%06d", round);
    tn_module *m = tn_module_new(cx, name);
    define_adder(m, name, NULL, round);
    define_adder(m, "step", name, 1);
    tn_code_release(add_and_release(jit, m, way));
    assert_int_equal(walk(0), round + 1);
}

static void play_rounds(const tn_compile_options *way) {
    enum { NOISE_KILOBYTES = 512 };
    int rounds = way->backend == TN_BACKEND_DIRECT ? ROUNDS : ROUNDS / 100, warm_up = rounds / 10;
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *m = tn_module_new(cx, "base");
    tn_add_attributes(m, define_adder(m, "step", NULL, 0), TN_FUNC_REPLACEABLE);
    define_adder(m, "walk", "step", 0);
    tn_code *base = add_and_release(jit, m, way);
    Unary walk = find_unary(cx, base, "walk");

    for (int round = 0; round < warm_up; round++) play_round(cx, jit, way, round, walk);
    long blocks = ledger.live_blocks, kilobytes = resident_kilobytes();
    for (int round = warm_up; round < rounds; round++) play_round(cx, jit, way, round, walk);
    assert_int_equal(ledger.live_blocks, blocks);
#ifndef __SANITIZE_ADDRESS__ /* which holds freed memory back on purpose */
    assert_in_range(resident_kilobytes(), 0, kilobytes + NOISE_KILOBYTES);
#endif
    (void)kilobytes;

    tn_code_release(base);
    tn_jit_release(jit);
    tn_context_release(cx);
    assert_int_equal(ledger.live_blocks, 0);
}

static void many_rounds_leave_memory_flat(void **state) {
    (void)state;
    play_rounds(&ways[0]);
    if (TENON_LLVM) play_rounds(&ways[1]);
}

static void failed_adds_leave_memory_flat(void **state) {
    (void)state;
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = tn_jit_new(cx, NULL);
    size_t before = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char name[32];
        snprintf(name, sizeof name, "absent%d", round);
        tn_module *m = tn_module_new(cx, "failing");
        define_adder(m, "caller", name, 1);
        assert_null(tn_jit_add(jit, m));
        tn_clear_error(cx);
        tn_module_release(m);
        if (round == 1000) before = mallinfo2().uordblks;
    }
    assert_in_range(mallinfo2().uordblks, 0, before + 65536);
    tn_jit_release(jit);
    tn_context_release(cx);
}

/* ---- Each allocation fails in turn ---- */

/* True if all went well. */
typedef bool (*Task)(tn_context *cx, const tn_compile_options *way);

static tn_module *sample_module(tn_context *cx) {
    tn_module *m = tn_module_new(cx, "sample");
    define_bumper(m, "bump", define_counter(m, "count", TN_GLOBAL_THREAD_LOCAL, 5));
    tn_add_attributes(m, define_adder(m, "step", "bump", 1), TN_FUNC_REPLACEABLE);
    define_adder(m, "distance", "llabs", 0);
    define_chain(m, 2);
    return m;
}

static bool run_in_jit(tn_context *cx, const tn_compile_options *way) {
    tn_jit *jit = tn_jit_new(cx, way);
    tn_module *first = sample_module(cx), *second = tn_module_new(cx, "second");
    define_adder(second, "walk", "step", 10);
    tn_code *callee = tn_jit_add(jit, first), *caller = tn_jit_add(jit, second);
    Unary walk = (Unary)tn_code_function(caller, "walk", unary_type(cx));
    if (walk) assert_int_equal(walk(100), 116);
    tn_code_release(callee);
    tn_code_release(caller);
    tn_module_release(first);
    tn_module_release(second);
    tn_jit_release(jit);
    return walk;
}

static void check_object(void *data, const char *bytes, size_t size) {
    (void)data;
    assert_true(size > 4);
#ifdef _WIN32
    assert_memory_equal(bytes, "\x64\x86", 2);
#else
    assert_memory_equal(bytes, "\177ELF", 4);
#endif
}

static bool emit_object(tn_context *cx, const tn_compile_options *way) {
    tn_module *m = sample_module(cx);
    bool emitted = tn_emit_to_memory(m, TN_FORMAT_OBJECT, way, check_object, NULL);
    tn_module_release(m);
    return emitted;
}

static bool emit_compiled_ahead(tn_context *cx, const tn_compile_options *way) {
    tn_compile_options options = *way;
    options.threads = 3;
    tn_module *m = tn_module_new(cx, "ahead");
    tn_compile_ahead(m, &options);
    define_chain(m, 80);
    bool emitted = tn_emit_to_memory(m, TN_FORMAT_OBJECT, &options, check_object, NULL);
    tn_module_release(m);
    return emitted;
}

static bool link_library(tn_context *cx, const tn_compile_options *way) {
    tn_module *m = sample_module(cx);
    bool linked = tn_emit(m, TN_FORMAT_SHARED, "/dev/null", way, NULL);
    tn_module_release(m);
    return linked;
}

/* A task may get over a failure, but if it does not, it must say so. */
static void fail_each_allocation(Task task, const tn_compile_options *way) {
    for (long failing = 1;; failing++) {
        Ledger ledger = {.failing_request = failing};
        tn_context *cx = ledger_context(&ledger);
        bool succeeded = task(cx, way), was_spared = ledger.requests < failing;
        const tn_error *error = tn_context_error(cx);
        if (was_spared) assert_no_error(cx);
        if (!succeeded) assert_int_equal(error ? error->code : TN_OK, TN_ERROR_MEMORY);
        tn_context_release(cx);
        assert_int_equal(ledger.live_blocks, 0);
        if (was_spared) return;
    }
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    for (int way = 0; way <= TENON_LLVM; way++) {
        fail_each_allocation(run_in_jit, &ways[way]);
        fail_each_allocation(emit_object, &ways[way]);
    }
    fail_each_allocation(emit_compiled_ahead, &ways[0]);
    fail_each_allocation(link_library, &ways[0]);
}

static void a_jit_may_guard_constructors(void **unused) {
    (void)unused;
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit =
        tn_jit_new_with(cx, NULL, TN_OPTIONS(tn_jit_options, .guards_constructors = true));
    for (int is_destructor = 0; is_destructor < 2; is_destructor++) {
        tn_module *m = tn_module_new(cx, "test");
        tn_func fail = tn_declare(m, "fail", TN_SIGNATURE(cx, tn_void(cx)));
        tn_builder *b = tn_begin(m, fail);
        tn_set_location(b, (tn_location){tn_source_file(cx, "a.src"), 1, 2});
        tn_panic(b, "too early");
        tn_end(b);
        (is_destructor ? tn_add_destructor : tn_add_constructor)(m, fail, TN_DEFAULT_PRIORITY);
        tn_code *code = tn_jit_add(jit, m);
        assert_int_equal(code != NULL, is_destructor);
        if (!code) assert_error(cx, TN_ERROR_CALLBACK, "tn_jit_add: a.src:1:2: panic: too early");
        tn_code_release(code);
        tn_module_release(m);
    }
    tn_jit_release(jit);
    tn_context_release(cx);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_of_release_is_safe),
        cmocka_unit_test(many_rounds_leave_memory_flat),
        cmocka_unit_test(a_jit_may_guard_constructors),
        cmocka_unit_test(failed_adds_leave_memory_flat),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
