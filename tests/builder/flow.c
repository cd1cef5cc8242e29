/* Blocks, switches, calls and panics, run on each back end. */
#include "tests/support/running.h"

#include <stdio.h>
#include <string.h>

static tn_value number(Fixture *f, tn_builder *b, int64_t value) {
    return tn_int_value(b, f->i64, value);
}

/* Each turn of the loop passes its own parameters back, crossed over. */
static void block_parameters_are_passed_all_at_once(void **state) {
    Fixture *f = *state;
    tn_type box = tn_array(f->cx, f->i64, 1);
    tn_builder *b = begin(f, "fibonacci", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block loop = tn_block_new_with(b, TN_TYPES(box, box, f->i64));
    tn_block again = tn_block_new(b), done = tn_block_new(b);
    tn_value zero = number(f, b, 0), one = number(f, b, 1);
    tn_jump_with(b, loop,
                 TN_VALUES(tn_make_aggregate(b, box, &one, 1), tn_make_aggregate(b, box, &zero, 1),
                           tn_param(b, 0)));

    tn_position(b, loop);
    tn_value next = tn_block_param(b, loop, 0), last = tn_block_param(b, loop, 1);
    tn_value left = tn_block_param(b, loop, 2);
    tn_branch(b, tn_compare(b, TN_GT, left, zero), again, done);
    tn_position(b, again);
    tn_value sum = tn_add(b, tn_item(b, next, zero), tn_item(b, last, zero));
    tn_jump_with(b, loop,
                 TN_VALUES(tn_make_aggregate(b, box, &sum, 1), next, tn_sub(b, left, one)));
    tn_position(b, done);
    finish(f, b, tn_item(b, last, zero));
    assert_int_equal(((int64_t (*)(int64_t))compiled(f, "fibonacci"))(50), 12586269025);
}

static void blocks_can_be_built_in_any_order(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "scale", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block entry = tn_current_block(b), last = tn_block_new(b), middle = tn_block_new(b);
    tn_place total = tn_local(b, f->i64, "total");
    tn_position(b, last);
    tn_value loaded = tn_load(b, total);
    tn_position(b, tn_block_new(b)); /* nothing reaches it, so it needs no terminator */
    tn_store(b, total, number(f, b, 0));
    tn_position(b, middle);
    tn_store(b, total, tn_mul(b, tn_load(b, total), number(f, b, 3)));
    tn_jump(b, last);
    tn_position(b, entry);
    tn_store(b, total, tn_param(b, 0));
    tn_jump(b, middle);
    tn_position(b, last);
    finish(f, b, tn_add(b, loaded, number(f, b, 1)));
    assert_int_equal(((int64_t (*)(int64_t))compiled(f, "scale"))(7), 22);
}

static void a_switch_takes_signed_ranges(void **state) {
    Fixture *f = *state;
    static const int bounds[][2] = {{-3, 4}, {-128, -100}, {5, 5}, {90, 127}};
    enum { CASES = 4 };
    tn_builder *b = begin(f, "classify", TN_SIGNATURE(f->cx, f->i64, f->i8));
    tn_block entry = tn_current_block(b), otherwise = tn_block_new(b);
    tn_case cases[CASES];
    for (int i = 0; i < CASES; i++) {
        cases[i] = (tn_case){tn_int_value(b, f->i8, bounds[i][0]),
                             tn_int_value(b, f->i8, bounds[i][1]), tn_block_new(b)};
        tn_position(b, cases[i].target);
        tn_return(b, number(f, b, i));
    }
    tn_position(b, entry);
    tn_switch(b, tn_param(b, 0), cases, CASES, otherwise);
    tn_position(b, otherwise);
    finish(f, b, number(f, b, CASES));

    for (int value = INT8_MIN; value <= INT8_MAX; value++) {
        int expected = 0;
        while (expected < CASES && (value < bounds[expected][0] || value > bounds[expected][1]))
            expected++;
        assert_int_equal(((int64_t (*)(int8_t))compiled(f, "classify"))((int8_t)value), expected);
    }
}

static void a_fault_can_jump_to_the_callers_block(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "divide", TN_SIGNATURE(f->cx, f->i64, f->i64, f->i64));
    tn_block failed = tn_block_new(b);
    tn_return(b, tn_binary_or_jump(b, TN_DIV, tn_param(b, 0), tn_param(b, 1), failed));
    tn_position(b, failed);
    finish(f, b, number(f, b, 404));
    int64_t (*divide)(int64_t, int64_t) = (int64_t (*)(int64_t, int64_t))compiled(f, "divide");
    assert_int_equal(divide(-9, 2), -4);
    assert_int_equal(divide(1, 0), 404);
    assert_int_equal(divide(INT64_MIN, -1), 404);
}

static void the_host_survives_a_panic(void **state) {
    Fixture *f = *state;
    catch_panics(f);
    tn_builder *b = begin(f, "next", TN_SIGNATURE(f->cx, f->u8, f->u8));
    tn_set_location(b, (tn_location){tn_source_file(f->cx, "next.src"), 4, 9});
    finish(f, b, tn_add(b, tn_param(b, 0), tn_int_value(b, f->u8, 1)));
    Panic *panic = last_panic();
    if (!setjmp(panic->escape))
        fail_msg("got %d", ((uint8_t (*)(uint8_t))compiled(f, "next"))(255));
    assert_string_equal(panic->cause, "integer overflow");
    assert_string_equal(panic->file, "next.src");
    assert_true(panic->line == 4 && panic->column == 9);
    assert_int_equal(((uint8_t (*)(uint8_t))compiled(f, "next"))(254), 255);
}

static void a_cast_to_an_enum_knows_its_values(void **state) {
    Fixture *f = *state;
    const tn_enumerator values[] = {{"a", {-2, -1}}, {"b", {-1, -1}}, {"c", {0, 0}}, {"d", {9, 0}}};
    tn_type sparse = tn_enum(f->cx, "Sparse", f->i8, values, 4, true);
    tn_builder *b = begin(f, "is_invalid", TN_SIGNATURE(f->cx, f->boolean, f->i32));
    tn_value fault;
    tn_cast_flagged(b, sparse, tn_param(b, 0), &fault);
    finish(f, b, fault);
    for (int value = -300; value < 300; value++)
        assert_int_equal(((bool (*)(int))compiled(f, "is_invalid"))(value),
                         (value < -2 || value > 0) && value != 9);
}

static void variadic_arguments_are_promoted(void **state) {
    Fixture *f = *state;
    static const char format[] = "%d %d %.2f %d";
    tn_type text = tn_pointer(f->cx, f->u8, TN_POINTER_MANY | TN_POINTER_CONST);
    tn_func print = tn_declare(
        f->m, "sprintf", tn_signature(f->cx, f->i32, TN_TYPES(text, text), TN_SIGNATURE_VARIADIC));
    tn_builder *b = begin(f, "show", TN_SIGNATURE(f->cx, f->i32, text, f->i8, f->f32));
    tn_value pattern = tn_string_value(b, format, sizeof format - 1);
    finish(f, b,
           tn_call(b, print,
                   TN_VALUES(tn_param(b, 0), pattern, tn_param(b, 1), tn_int_value(b, f->u8, 200),
                             tn_param(b, 2), tn_bool_value(b, true))));
    char shown[40];
    ((int (*)(char *, int8_t, float))compiled(f, "show"))(shown, -5, 1.25F);
    assert_string_equal(shown, "-5 200 1.25 1");
}

static void tail_calls_need_no_stack(void **state) {
    Fixture *f = *state;
    tn_func sum = tn_declare(f->m, "sum", TN_SIGNATURE(f->cx, f->i64, f->i64, f->i64));
    tn_builder *b = tn_begin(f->m, sum);
    tn_block more = tn_block_new(b), done = tn_block_new(b);
    tn_value left = tn_param(b, 0), total = tn_param(b, 1);
    tn_branch_hinted(b, tn_compare(b, TN_EQ, left, number(f, b, 0)), done, more, TN_HINT_UNLIKELY);
    tn_position(b, more);
    tn_tail_call(b, sum, TN_VALUES(tn_sub(b, left, number(f, b, 1)), tn_add(b, total, left)));
    tn_position(b, done);
    finish(f, b, total);
    assert_int_equal(((int64_t (*)(int64_t, int64_t))compiled(f, "sum"))(5000000, 0),
                     12500002500000);
}

/* Each block in `jumps` is empty. Two make an endless loop, which is never entered. */
static void empty_blocks_lead_on_in_both_directions(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "count", TN_SIGNATURE(f->cx, f->i64, f->i64));
    enum { HEAD, EMPTY, TEST, BODY, BACK, LEAVE, SPIN, SPIN_BACK, DONE, COUNT };
    static const int jumps[][2] = {
        {HEAD, EMPTY}, {EMPTY, TEST}, {BACK, HEAD}, {SPIN, SPIN_BACK}, {SPIN_BACK, SPIN}};
    tn_block blocks[COUNT];
    for (int i = 0; i < COUNT; i++) blocks[i] = tn_block_new(b);
    tn_place total = tn_local(b, f->i64, NULL);
    tn_store(b, total, number(f, b, 0));
    tn_jump(b, blocks[HEAD]);
    for (int i = 0; i < COUNT; i++) tn_position(b, blocks[i]);
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        tn_position(b, blocks[jumps[i][0]]);
        tn_jump(b, blocks[jumps[i][1]]);
    }
    tn_position(b, blocks[TEST]);
    tn_branch(b, tn_compare(b, TN_LT, tn_load(b, total), tn_param(b, 0)), blocks[BODY],
              blocks[LEAVE]);
    tn_position(b, blocks[BODY]);
    tn_store(b, total, tn_add(b, tn_load(b, total), number(f, b, 3)));
    tn_jump(b, blocks[BACK]);
    tn_position(b, blocks[LEAVE]);
    tn_branch(b, tn_compare(b, TN_LT, tn_param(b, 0), number(f, b, 0)), blocks[SPIN], blocks[DONE]);
    tn_position(b, blocks[DONE]);
    finish(f, b, tn_load(b, total));
    assert_int_equal(((int64_t (*)(int64_t))compiled(f, "count"))(10), 12);
}

#if TENON_LLVM
static void count_jumps(void *count, const char *text, size_t size) {
    for (size_t at = 0; at + 4 <= size; at++)
        *(int *)count += memcmp(text + at, "\tjmp", 4) == 0 || memcmp(text + at, "\tb\t", 3) == 0;
}

/* Twenty blocks in a straight line, of which every other is empty, and each on a line of its own.
 */
static int jumps_in_chain(Fixture *f, bool debug_info) {
    tn_file file = tn_source_file(f->cx, "chain.c");
    tn_builder *b = begin(f, "chain", TN_SIGNATURE(f->cx, f->none, tn_pointer(f->cx, f->i64, 0)));
    for (uint32_t line = 1; line <= 20; line++) {
        tn_block next = tn_block_new(b);
        tn_set_location(b, (tn_location){file, line, 1});
        if (line % 2) tn_store(b, tn_deref(b, tn_param(b, 0)), number(f, b, line));
        tn_jump(b, next);
        tn_position(b, next);
    }
    finish(f, b, tn_void_value(b));
    int count = 0;
    assert_true(tn_emit_to_memory(
        f->m, TN_FORMAT_ASSEMBLY,
        TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_LLVM, .debug_info = debug_info),
        count_jumps, &count));
    start_new_module(f);
    return count;
}

static void a_jump_stays_only_for_a_line_that_has_nothing_else(void **state) {
    assert_int_equal(jumps_in_chain(*state, false), 0);
    assert_int_equal(jumps_in_chain(*state, true), 10);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(block_parameters_are_passed_all_at_once),
        TEST_EVERYWHERE(blocks_can_be_built_in_any_order),
        TEST_EVERYWHERE(a_switch_takes_signed_ranges),
        TEST_EVERYWHERE(a_fault_can_jump_to_the_callers_block),
        TEST_EVERYWHERE(the_host_survives_a_panic),
        TEST_EVERYWHERE(a_cast_to_an_enum_knows_its_values),
        TEST_EVERYWHERE(variadic_arguments_are_promoted),
        TEST_EVERYWHERE(tail_calls_need_no_stack),
        TEST_EVERYWHERE(empty_blocks_lead_on_in_both_directions),
#if TENON_LLVM
        TEST_DIRECT(a_jump_stays_only_for_a_line_that_has_nothing_else),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
