/* What the calls refuse, what they cost, and how exceptions meet guards. */
#include "tenon/guard.h"
#include "tests/support/running.h"

#include <stdlib.h>
#include <string.h>

static tn_builder *begin_plain(Fixture *f, const char *name) {
    return begin(f, name, TN_SIGNATURE(f->cx, f->none));
}

static tn_func declare_plain(Fixture *f, const char *name) {
    return tn_find_or_declare(f->m, name, TN_SIGNATURE(f->cx, f->none));
}

/* ---- Refusals ---- */

static void targets_without_an_unwinder(void **state) {
    (void)state;
    const char *const triples[] = {"wasm32-wasi", "x86_64-windows-msvc", "aarch64-none-elf"};
    for (size_t i = 0; i < sizeof triples / sizeof *triples; i++) {
        Fixture f = fixture(triples[i]);
        tn_builder *b = begin_plain(&f, "f");
        i == 0 ? tn_throw(b, tn_bool_value(b, true)) : (void)tn_cleanup_new(b);
        const tn_error *error = tn_context_error(f.cx);
        assert_int_equal(error->code, TN_ERROR_TARGET);
        assert_non_null(strstr(error->message, "has no exceptions: they need the unwinder"));
        release(&f);
    }
}

static void misused_handlers(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin_plain(f, "plain_block");
    tn_set_handler(b, tn_block_new(b));
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_set_handler: block 1 is no handler");

    b = begin_plain(f, "resumed_catch");
    tn_block caught = tn_catch_new(b, f->i32);
    tn_position(b, caught);
    tn_resume(b, caught);
    assert_error(f->cx, TN_ERROR_ARGUMENT,
                 "tn_resume: block 2 is a catch, which can only throw again");

    b = begin_plain(f, "tail");
    tn_set_handler(b, tn_cleanup_new(b));
    tn_tail_call(b, declare_plain(f, "other"), NULL, 0);
    assert_error(f->cx, TN_ERROR_STATE,
                 "tn_tail_call: a tail call would leave the current handler's frame");

    b = begin_plain(f, "number");
    tn_rethrow(b, tn_int_value(b, f->i32, 1));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_rethrow: the exception must be *void, not i32");
}

static void misused_personalities(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin_plain(f, "unnamed");
    tn_landing_new(b, &(tn_clause){.kind = TN_CLAUSE_CLEANUP}, 1);
    assert_error(f->cx, TN_ERROR_STATE, "tn_landing_new: 'unnamed' needs tn_set_personality first");

    b = begin_plain(f, "late");
    tn_cleanup_new(b);
    tn_set_personality(b, declare_plain(f, "personality"));
    assert_error(f->cx, TN_ERROR_STATE,
                 "tn_set_personality: 'late' already has a handler, under Tenon's personality");

    b = begin_plain(f, "empty");
    tn_set_personality(b, declare_plain(f, "personality"));
    tn_landing_new(b, NULL, 0);
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_landing_new: a landing needs a clause");
}

static void a_handler_cannot_use_the_result(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->i32);
    tn_builder *b = begin(f, "f", signature);
    tn_block caught = tn_catch_new(b, f->u8);
    tn_set_handler(b, caught);
    tn_value result = tn_call(b, tn_declare(f->m, "g", signature), NULL, 0);
    tn_return(b, result);
    tn_position(b, caught);
    tn_return(b, result);
    assert_false(tn_end(b));
    assert_error(f->cx, TN_ERROR_FLOW,
                 "tn_return: a value or place made in block 4 of 'f' is used in block 2, which can "
                 "be reached without it");
}

/* ---- Cost ---- */

static void build_two_calls(Fixture *f, const char *name, bool has_cleanup) {
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, f->none, f->usize));
    tn_type callee = tn_pointer(f->cx, TN_SIGNATURE(f->cx, f->none), TN_POINTER_CONST);
    tn_block cleanup = has_cleanup ? tn_cleanup_new(b) : (tn_block){0};
    tn_set_handler(b, cleanup);
    for (int i = 0; i < 2; i++)
        tn_call_indirect(b, tn_bit_cast(b, callee, tn_param(b, 0)), NULL, 0);
    tn_return_void(b);
    if (has_cleanup) tn_position(b, cleanup), tn_resume(b, cleanup);
    tn_end(b);
}

#ifdef __aarch64__
#define RETURN "\xc0\x03\x5f\xd6"
enum { MENTIONS_OF_FRAME = 3 };
#else
#define RETURN "\xc9\xc3" /* leave; ret */
enum { MENTIONS_OF_FRAME = 1 };
#endif

/* Up to the return, the two differ at most in the size of the frame. */
static void the_path_that_returns_is_the_same(void **state) {
    Fixture *f = *state;
    build_two_calls(f, "bare", false);
    build_two_calls(f, "covered", true);
    const uint8_t *bare = (const uint8_t *)compiled(f, "bare");
    const uint8_t *covered = (const uint8_t *)compiled(f, "covered");
    int differences = 0;
    for (size_t i = 0; memcmp(bare + i, RETURN, sizeof RETURN - 1) != 0; i++)
        differences += bare[i] != covered[i];
    assert_in_range(differences, 0, MENTIONS_OF_FRAME);
}

/* ---- Guards ---- */

static int cleanups, catches;

static void count(Fixture *f, tn_builder *b, int *counter) {
    tn_value address = tn_uint_value(b, f->usize, (uintptr_t)counter);
    tn_place place = tn_deref(b, tn_bit_cast(b, tn_pointer(f->cx, f->i32, 0), address));
    tn_store(b, place, tn_add(b, tn_load(b, place), tn_int_value(b, f->i32, 1)));
}

/* It divides by its argument, and then throws the quotient. */
static int (*build_failing(Fixture *f, bool catches_all))(int) {
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i32, f->i32));
    tn_block cleanup = tn_cleanup_new(b);
    tn_set_handler(b, cleanup);
    tn_block caught = catches_all ? tn_catch_all_new(b) : tn_catch_new(b, f->u8);
    tn_set_handler(b, caught);
    tn_throw(b, tn_div(b, tn_int_value(b, f->i32, 6), tn_param(b, 0)));
    tn_set_handler(b, (tn_block){0});
    tn_position(b, cleanup);
    count(f, b, &cleanups);
    tn_resume(b, cleanup);
    tn_position(b, caught);
    count(f, b, &catches);
    if (catches_all) tn_release_exception(b, tn_block_param(b, caught, 0));
    finish(f, b, tn_int_value(b, f->i32, 1));
    cleanups = catches = 0;
    return (int (*)(int))compiled(f, "f");
}

static void a_panic_runs_cleanups_and_is_not_caught(void **state) {
    int (*function)(int) = build_failing(*state, true);
    tn_guard guard;
    assert_int_equal(TN_GUARDED(&guard, function)(0), 0);
    assert_string_equal(guard.problem.message, "test:0:0: panic: division by zero: 6 / 0");
    assert_true(cleanups == 1 && catches == 0);
    assert_int_equal(TN_GUARDED(&guard, function)(2), 1);
    assert_true(cleanups == 1 && catches == 1);
}

static void an_uncaught_exception_is_a_panic(void **state) {
    int (*function)(int) = build_failing(*state, false);
    tn_guard guard;
    assert_int_equal(TN_GUARDED(&guard, function)(2), 0);
    assert_string_equal(guard.problem.message, "test:0:0: panic: uncaught exception: i32");
    assert_true(cleanups == 1 && catches == 0);
}

/* ---- Size ---- */

/* Enough types that selectors and offsets in the table take several bytes. */
static void many_nested_catches(void **state) {
    enum { COUNT = 150 };
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i32, f->i32));
    tn_block caught[COUNT];
    tn_case cases[COUNT];
    for (int i = 0; i < COUNT; i++) {
        tn_set_handler(b, caught[i] = tn_catch_new(b, tn_array(f->cx, f->u8, (uint64_t)i)));
        cases[i] = (tn_case){tn_int_value(b, f->i32, i), .target = tn_block_new(b)};
    }
    tn_switch(b, tn_param(b, 0), cases, COUNT, cases[0].target);
    for (int i = 0; i < COUNT; i++) {
        tn_position(b, cases[i].target);
        tn_throw(b, tn_const_value(b, tn_const_zero(f->m, tn_array(f->cx, f->u8, (uint64_t)i))));
        tn_position(b, caught[i]);
        tn_return(b, tn_int_value(b, f->i32, -i));
    }
    tn_end(b);
    int (*function)(int) = (int (*)(int))compiled(f, "f");
    for (int i = 0; i < COUNT; i++) assert_int_equal(function(i), -i);
}

static void keep_text(void *kept, const char *bytes, size_t size) {
    *(char **)kept = strndup(bytes, size);
}

static void the_ir_shows_landings(void **state) {
    Fixture *f = *state;
    build_two_calls(f, "f", true);
    char *text = NULL;
    assert_true(tn_emit_to_memory(f->m, TN_FORMAT_IR, NULL, keep_text, &text));
    assert_non_null(strstr(text, " = landing.ptr by @tn_rt_personality [cleans up]\n"));
    free(text);
}

/* Finding a type's metadata is a call too, after which the function goes on in a new block. */
static void a_generic_is_called_under_a_handler(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T");
    tn_type signature = tn_generic_signature(f->cx, TN_TYPES(t), TN_SIGNATURE(f->cx, f->none, t));
    tn_builder *b = begin_plain(f, "f");
    tn_block cleanup = tn_cleanup_new(b);
    tn_set_handler(b, cleanup);
    tn_call(b, tn_declare(f->m, "generic", signature), TN_VALUES(tn_bool_value(b, true)));
    tn_return_void(b);
    tn_position(b, cleanup);
    tn_resume(b, cleanup);
    assert_true(tn_end(b));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_without_an_unwinder),
        TEST(misused_handlers),
        TEST(misused_personalities),
        TEST(a_handler_cannot_use_the_result),
        TEST(the_ir_shows_landings),
        TEST(a_generic_is_called_under_a_handler),
        TEST_DIRECT(the_path_that_returns_is_the_same),
        TEST_EVERYWHERE(a_panic_runs_cleanups_and_is_not_caught),
        TEST_EVERYWHERE(an_uncaught_exception_is_a_panic),
        TEST_UNOPTIMIZED(many_nested_catches),
        TEST_DIRECT_OPTIMIZED(many_nested_catches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
