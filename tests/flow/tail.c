/* Tail calls between different signatures. */
#include "tests/flow/ring.h"
#include "tests/support/running.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum { DEEP = 10000000, DEEPER_THAN_THE_STACK = 500003 };

static void add_entry(Fixture *f, const Ring *ring) {
    tn_builder *b = begin(f, "enter", TN_SIGNATURE(f->cx, ring->u32, ring->u32));
    finish(f, b, ring_enter(ring, b, tn_param(b, 0)));
}

static void check_depths(Fixture *f, uint32_t deepest) {
    uint32_t (*enter)(uint32_t) = (uint32_t (*)(uint32_t))compiled(f, "enter");
    for (uint32_t depth = 0; depth < 3 * RING_STAGES; depth++)
        assert_int_equal(enter(depth), ring_expected(depth));
    assert_int_equal(enter(deepest), ring_expected(deepest));
}

static void run_ring(Fixture *f, uint32_t flags) {
    for (int returns_array = 0; returns_array < 2; returns_array++) {
        Ring ring = ring_declare(f->m, flags, returns_array);
        for (uint32_t stage = 0; stage < RING_STAGES; stage++) ring_define(&ring, stage);
        add_entry(f, &ring);
        check_depths(f, returns_array ? DEEPER_THAN_THE_STACK : DEEP);
        start_new_module(f);
    }
}

static void a_chain_of_any_length_runs(void **state) {
    run_ring(*state, TN_SIGNATURE_TENON);
    run_ring(*state, TN_SIGNATURE_TAIL);
}

/* A later module replaces every other stage. */
static void run_mixed_ring(Fixture *f, uint32_t flags) {
    Ring ring = ring_declare(f->m, flags, false);
    for (uint32_t stage = 0; stage < RING_STAGES; stage++) {
        tn_add_attributes(f->m, ring.stages[stage], TN_FUNC_REPLACEABLE);
        ring_define(&ring, stage);
    }
    add_entry(f, &ring);
    compiled(f, "enter");
    for (uint32_t first = 0; first < 2; first++) {
        ring = ring_declare(tn_module_new(f->cx, "later"), flags, false);
        for (uint32_t stage = first; stage < RING_STAGES; stage += 2) {
            tn_add_attributes(ring.m, ring.stages[stage], TN_FUNC_REPLACEABLE);
            ring_define(&ring, stage);
        }
        tn_backend backend = first ? TN_BACKEND_DIRECT : TENON_LLVM ? TN_BACKEND_LLVM : 0;
        tn_jit_add_with(f->jit, ring.m, TN_OPTIONS(tn_compile_options, .backend = backend));
        tn_module_release(ring.m);
        assert_no_error(f->cx);
        check_depths(f, DEEPER_THAN_THE_STACK);
    }
}

static void a_chain_passes_between_back_ends(void **state) {
    run_mixed_ring(*state, TN_SIGNATURE_TENON);
    start_new_module(*state);
    run_mixed_ring(*state, TN_SIGNATURE_TAIL);
}

/* The odd stages are in one library and the even ones in another, each with its own runtime. */
static void a_chain_passes_between_libraries(void **state) {
    Fixture *f = *state;
    char paths[2][32] = {"/tmp/tenon-ring-XXXXXX", "/tmp/tenon-ring-XXXXXX"};
    for (uint32_t half = 0; half < 2; half++) {
        Ring ring = ring_declare(f->m, TN_SIGNATURE_TENON, false);
        for (uint32_t stage = half; stage < RING_STAGES; stage += 2) ring_define(&ring, stage);
        if (half) add_entry(f, &ring);
        close(mkstemp(paths[half]));
        tn_emit(
            f->m, TN_FORMAT_SHARED, paths[half], f->options,
            TN_OPTIONS(tn_link_options, .inputs = (const char *[]){paths[0]}, .input_count = half));
        assert_no_error(f->cx);
        start_new_module(f);
    }
    void *library = dlopen(paths[1], RTLD_NOW);
    unlink(paths[0]);
    unlink(paths[1]);
    assert_non_null(library);
    uint32_t (*enter)(uint32_t) = (uint32_t (*)(uint32_t))dlsym(library, "enter");
    assert_int_equal(enter(DEEPER_THAN_THE_STACK), ring_expected(DEEPER_THAN_THE_STACK));
    dlclose(library);
}

static uint32_t (*interrupted)(uint32_t);
static volatile sig_atomic_t signal_count, wrong_count;

static void run_short_chain(int signal) {
    (void)signal;
    signal_count++;
    wrong_count += interrupted(2 * RING_STAGES) != ring_expected(2 * RING_STAGES);
}

static void a_signal_may_make_tail_calls_too(void **state) {
    enum { SIGNALS = 300, DEPTH = 1000 };
    Fixture *f = *state;
    Ring ring = ring_declare(f->m, TN_SIGNATURE_TENON, false);
    for (uint32_t stage = 0; stage < RING_STAGES; stage++) ring_define(&ring, stage);
    add_entry(f, &ring);
    interrupted = (uint32_t (*)(uint32_t))compiled(f, "enter");
    uint32_t expected = ring_expected(DEPTH), wrong = 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = run_short_chain}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    while (signal_count < SIGNALS) wrong += interrupted(DEPTH) != expected;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_int_equal(wrong + wrong_count, 0);
}

static void what_cannot_be_a_tail_call_is_refused(void **state) {
    Fixture *f = *state;
    tn_type own = tn_signature(f->cx, f->i64, NULL, 0, TN_SIGNATURE_TAIL);
    tn_func other =
        tn_declare(f->m, "other", tn_signature(f->cx, tn_void(f->cx), NULL, 0, TN_SIGNATURE_TAIL));
    tn_tail_call(begin(f, "first", own), other, NULL, 0);
    assert_error(
        f->cx, TN_ERROR_TYPE,
        "tn_tail_call: a function that returns i64 cannot tail-call one that returns void");
    other = tn_declare(f->m, "plain", tn_signature(f->cx, f->i64, NULL, 0, TN_SIGNATURE_TENON));
    tn_tail_call(begin(f, "second", own), other, NULL, 0);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_tail_call: a function of type fn () callconv(.tail) i64 cannot tail-call one "
                 "of fn () callconv(.tenon) i64, unless both have TN_SIGNATURE_TENON or both "
                 "TN_SIGNATURE_TAIL");
    tn_signature(f->cx, f->i64, NULL, 0, TN_SIGNATURE_TAIL | TN_SIGNATURE_VARIADIC);
    assert_error(f->cx, TN_ERROR_ARGUMENT,
                 "tn_signature: only the C convention has variadic functions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_chain_of_any_length_runs),
        TEST_EVERYWHERE(a_chain_passes_between_back_ends),
        TEST_DIRECT(a_chain_passes_between_libraries),
        TEST_DIRECT(a_signal_may_make_tail_calls_too),
        TEST_DIRECT_OPTIMIZED(a_signal_may_make_tail_calls_too),
        TEST(what_cannot_be_a_tail_call_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
