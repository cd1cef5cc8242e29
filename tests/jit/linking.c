/* A JIT does for a module what a linker and the system's loader do for a shared library. */
#include "scenario.h"

#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The orders are those of the same sections in a program that gcc and GNU ld have built. */
static void constructors_and_destructors_run_in_order(Scene *s) {
    start_noting(s);
    list_noter(s, ".init_array", 4);
    list_noter(s, ".init_array.00200", 3);
    list_noter(s, ".init_array", 5);
    list_noter(s, ".ctors.65385", 2);
    list_noter(s, ".init_array.00101", 1);
    list_noter(s, ".fini_array", 7);
    list_noter(s, ".fini_array.00101", 8);
    list_noter(s, ".fini_array", 6);
    tn_code *code = add(s);
    assert_int_equal(noted, 12345);
    tn_code_release(code);
    assert_int_equal(noted, 12345678);
}

static void a_destructor_waits_for_the_code_that_needs_it(Scene *s) {
    start_noting(s);
    define_adder(s->m, "inner", NULL, 1);
    list_noter(s, ".fini_array", 2);
    tn_code *inner = add(s);
    start_module(s);
    define_adder(s->m, "outer", "inner", 1);
    list_noter(s, ".fini_array", 1);
    tn_code *outer = add(s);
    tn_code_release(inner);
    assert_int_equal(noted, 0);
    tn_code_release(outer);
    assert_int_equal(noted, 12);
}

static tn_code *add_exit_handler(Scene *s) {
    tn_func handler = define_noter(s, 1);
    tn_builder *b = begin_unary(s, "arrange");
    tn_value pointer = tn_func_value(b, handler);
    tn_type signature = TN_SIGNATURE(s->cx, tn_int(s->cx, 32), tn_value_type(b, pointer));
    tn_value status = tn_call(b, tn_declare(s->m, "atexit", signature), &pointer, 1);
    end_with(b, tn_cast(b, TN_CHECKED, s->i64, status));
    list_noter(s, ".fini_array", 2);
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, "arrange")(0), 0);
    return code;
}

static void exit_handlers_run_when_their_code_goes(Scene *s) {
    start_noting(s);
    tn_code_release(add_exit_handler(s));
    assert_int_equal(noted, 12);
}

static void exit_with_notes(void) {
    _exit((int)noted);
}

static void code_that_is_still_loaded_ends_with_the_process(Scene *s) {
    start_noting(s);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        atexit(exit_with_notes);
        add_exit_handler(s);
        exit(0);
    }
    assert_int_equal(status_of(child), 12);
}

static const int64_t *locate(Scene *s, tn_code *code, const char *name) {
    return (const int64_t *)(intptr_t)find_unary(s->cx, code, name)(0);
}

/* The chains between them make LLVM cut the module into units. */
static void a_section_has_bounds_and_keeps_its_order(Scene *s) {
    place_in(s, "table", tn_const_int(s->m, s->i64, 11), TN_GLOBAL_CONST);
    place_in(s, "table", tn_const_int(s->m, s->i64, 0), 0);
    tn_global last = place_in(s, "table", tn_const_int(s->m, s->i64, 33), TN_GLOBAL_CONST);
    define_locator(s, "last", last.symbol);
    define_chain(s->m, 120);
    define_locator(s, "start", tn_declare_global(s->m, "__start_table", s->i64, 0).symbol);
    define_locator(s, "stop", tn_declare_global(s->m, "__stop_table", s->i64, 0).symbol);
    tn_global absent = tn_declare_global(s->m, "__start_other", s->i64, 0);
    tn_set_linkage(s->m, absent.symbol, TN_LINKAGE_WEAK);
    define_locator(s, "absent", absent.symbol);
    tn_code *code = add(s);
    assert_int_equal(locate(s, code, "stop") - locate(s, code, "start"), 3);
    assert_memory_equal(locate(s, code, "start"), ((int64_t[]){11, 0, 33}), 3 * sizeof(int64_t));
    assert_null(locate(s, code, "absent"));
    tn_code_release(code);
}

static void any_alignment_is_kept(Scene *s) {
    static const uint32_t flags[] = {0, TN_GLOBAL_CONST, TN_GLOBAL_THREAD_LOCAL};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        tn_global global = define_counter(s->m, "aligned", flags[i], 5);
        tn_set_alignment(s->m, global.symbol, 1 << 21);
        tn_code *code = add(s);
        const int64_t *address = tn_code_global(code, "aligned", s->i64);
        assert_int_equal((uintptr_t)address % (1 << 21), 0);
        assert_int_equal(*address, 5);
        tn_code_release(code);
        start_module(s);
    }
}

static void *bump_by_one(void *function) {
    return (void *)(intptr_t)((Unary)function)(1);
}

static int64_t bump_on_a_new_thread(Unary bump) {
    pthread_t thread;
    void *sum;
    assert_int_equal(pthread_create(&thread, NULL, bump_by_one, (void *)bump), 0);
    pthread_join(thread, &sum);
    return (intptr_t)sum;
}

static void thread_locals_go_in_any_section_and_end_with_their_thread(Scene *s) {
    define_bumper(s->m, "a",
                  place_in(s, ".tdata.a", tn_const_int(s->m, s->i64, 7), TN_GLOBAL_THREAD_LOCAL));
    define_bumper(s->m, "b",
                  place_in(s, ".tbss.b", tn_const_int(s->m, s->i64, 0), TN_GLOBAL_THREAD_LOCAL));
    define_bumper(s->m, "c", define_counter(s->m, NULL, TN_GLOBAL_THREAD_LOCAL, 20));
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, "a")(100), 107);
    assert_int_equal(find_unary(s->cx, code, "b")(100), 100);
    assert_int_equal(find_unary(s->cx, code, "c")(100), 120);
    long blocks = s->ledger->live_blocks;
    enum { ROUNDS = 10 };
    for (int i = 0; i < ROUNDS; i++) {
        assert_int_equal(bump_on_a_new_thread(find_unary(s->cx, code, "a")), 8);
        assert_int_equal(bump_on_a_new_thread(find_unary(s->cx, code, "b")), 1);
    }
    assert_in_range(s->ledger->live_blocks, blocks, blocks + ROUNDS); /* the latest may wait */
    tn_code_release(code);
}

static void assert_unresolved(Scene *s, const char *text) {
    assert_null(tn_jit_add(s->jit, s->m));
    assert_string_equal(tn_context_error(s->cx)->text, text);
    tn_clear_error(s->cx);
    start_module(s);
}

static void an_import_takes_only_a_symbol_of_its_kind(Scene *s) {
    define_bumper(s->m, "f", tn_declare_global(s->m, "labs", s->i64, 0));
    assert_unresolved(s, "unresolved symbol 'labs': the process's is a function, but it is "
                         "imported as a plain global");
    define_adder(s->m, "f", "opterr", 0);
    assert_unresolved(s, "unresolved symbol 'opterr': the process's is a plain global, but it is "
                         "imported as a function");
    define_bumper(s->m, "f", tn_declare_global(s->m, "optind", s->i64, TN_GLOBAL_THREAD_LOCAL));
    assert_unresolved(s, "unresolved symbol 'optind': the process's is a plain global, but it is "
                         "imported as thread-local");
#ifndef _WIN32 /* where no library exports a thread-local */
    define_bumper(s->m, "f", tn_declare_global(s->m, "errno", s->i64, 0));
    assert_unresolved(s, "unresolved symbol 'errno': the process's is thread-local, but it is "
                         "imported as a plain global");
#endif
}

static void a_hidden_import_may_be_far_away(Scene *s) {
    int64_t count = 4;
    tn_jit_define_global(s->jit, "count", s->i64, &count);
    tn_global import = tn_declare_global(s->m, "count", s->i64, 0);
    tn_set_visibility(s->m, import.symbol, TN_VISIBILITY_HIDDEN);
    define_bumper(s->m, "bump", import);
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, "bump")(1), 5);
    tn_code_release(code);
}

static void define_zeros(Scene *s, uint64_t size) {
    tn_type type = tn_array(s->cx, tn_uint(s->cx, 8), size);
    tn_global zeros = tn_declare_global(s->m, "zeros", type, 0);
    tn_define_global(s->m, zeros, tn_const_zero(s->m, type));
    define_locator(s, "locate", zeros.symbol);
}

static void a_global_may_be_as_large_as_can_be_mapped(Scene *s) {
    define_bumper(s->m, "bump", define_counter(s->m, NULL, 0, 1));
    define_zeros(s, 3ULL << 30);
    tn_code *code = add(s);
    assert_int_equal(locate(s, code, "locate")[(3ULL << 27) - 1], 0);
    assert_int_equal(find_unary(s->cx, code, "bump")(1), 2);
    tn_code_release(code);

    start_module(s);
    define_zeros(s, 1ULL << 50);
    assert_null(tn_jit_add(s->jit, s->m));
    assert_error(
        s->cx, TN_ERROR_MEMORY,
        "tn_jit_add: cannot map pages for the module's code and data: Cannot allocate memory");
}

static int64_t count_frames(int64_t x) {
    void *frames[64];
    return x + backtrace(frames, 64);
}

static void a_backtrace_passes_through_the_code(Scene *s) {
    tn_jit_define_function(s->jit, "count_frames", unary_type(s->cx),
                           (tn_function_pointer)count_frames);
    tn_add_attributes(s->m, define_adder(s->m, "inner", "count_frames", 100), TN_FUNC_NOINLINE);
    define_adder(s->m, "outer", "inner", 100);
    tn_code *code = add(s);
    volatile Unary direct = count_frames;
    assert_int_equal(find_unary(s->cx, code, "outer")(0), 200 + direct(0) + 2);
    tn_code_release(code);
}

/* (x * 2^64 / 3 % 1000) + fmod(x, 4), for which a back end calls two libraries. */
static void what_a_back_end_calls_by_itself_is_found(Scene *s) {
    tn_type wide = tn_uint(s->cx, 128), f64 = tn_float(s->cx, 64);
    tn_builder *b = begin_unary(s, "f");
    tn_value x = tn_cast(b, TN_CHECKED, wide, tn_param(b, 0));
    x = tn_div(b, tn_mul(b, x, tn_wide_value(b, wide, (tn_wide){0, 1})), tn_uint_value(b, wide, 3));
    x = tn_cast(b, TN_CHECKED, f64, tn_rem(b, x, tn_uint_value(b, wide, 1000)));
    tn_value real =
        tn_rem(b, tn_cast(b, TN_CHECKED, f64, tn_param(b, 0)), tn_float_value(b, f64, 4));
    end_with(b, tn_cast(b, TN_CHECKED, s->i64, tn_add(b, x, real)));
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, "f")(7),
                     (int64_t)(((unsigned __int128)7 << 64) / 3 % 1000) + 3);
    tn_code_release(code);
}

#if defined(__aarch64__) && TENON_LLVM
/* As Arm's notice of erratum 843419 asks. LLVM's code for this has an ADRP in every few words. */
static void no_page_ends_with_an_address_of_a_page(Scene *s) {
    enum { COUNT = 3000, PAGE = 4096, RETURN = 0xd65f03c0, JUMP = 0x14000000, ADRP = 0x90000000 };
    if (s->options->backend != TN_BACKEND_LLVM || s->options->debug_info) return;
    tn_builder *b = begin_unary(s, "sum");
    tn_value sum = tn_param(b, 0);
    for (int64_t i = 1; i <= COUNT; i++) {
        tn_global term = define_counter(s->m, NULL, 0, i);
        tn_keep(s->m, term.symbol);
        sum = tn_binary(b, TN_ADD, TN_WRAPPING, sum, tn_load(b, tn_global_place(b, term)));
    }
    end_with(b, sum);
    tn_code *code = add(s);
    Unary function = find_unary(s->cx, code, "sum");
    assert_int_equal(function(0), COUNT * (COUNT + 1) / 2);
    int detours = 0;
    for (const uint32_t *word = (const uint32_t *)function; *word != RETURN; word++) {
        if ((uintptr_t)word % PAGE < PAGE - 2 * sizeof *word) continue;
        assert_int_not_equal(*word & 0x9f000000, ADRP);
        detours += (*word & 0xfc000000) == JUMP;
    }
    assert_true(detours > 0);
    tn_code_release(code);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#if defined(__aarch64__) && TENON_LLVM
        SCENARIO(no_page_ends_with_an_address_of_a_page),
#endif
        SCENARIO(constructors_and_destructors_run_in_order),
        SCENARIO(a_destructor_waits_for_the_code_that_needs_it),
        SCENARIO(exit_handlers_run_when_their_code_goes),
        SCENARIO(code_that_is_still_loaded_ends_with_the_process),
        SCENARIO(a_section_has_bounds_and_keeps_its_order),
        SCENARIO(any_alignment_is_kept),
        SCENARIO(thread_locals_go_in_any_section_and_end_with_their_thread),
        SCENARIO(an_import_takes_only_a_symbol_of_its_kind),
        SCENARIO(a_hidden_import_may_be_far_away),
        SCENARIO(a_global_may_be_as_large_as_can_be_mapped),
        SCENARIO(a_backtrace_passes_through_the_code),
        SCENARIO(what_a_back_end_calls_by_itself_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
