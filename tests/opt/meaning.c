/* Programs on which a plausible rule gives a wrong result, where the language cannot say them. */
#include "tests/support/running.h"

#include <stdlib.h>

typedef uint64_t (*Unary)(uint64_t);

static tn_type unary(Fixture *f) {
    return TN_SIGNATURE(f->cx, f->u64, f->u64);
}

static tn_value number(Fixture *f, tn_builder *b, uint64_t value) {
    return tn_uint_value(b, f->u64, value);
}

static tn_func import(Fixture *f, const char *name, Unary function) {
    if (!f->jit) f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, name, unary(f), (tn_function_pointer)function);
    return tn_declare(f->m, name, unary(f));
}

/* ---- Floats ---- */

/* 2049 lies between two halves. */
static void a_float_is_rounded_on_its_way_through_a_half(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "rounded", TN_SIGNATURE(f->cx, f->f32, f->f32));
    tn_value half = tn_cast(b, TN_CHECKED, tn_float(f->cx, 16), tn_param(b, 0));
    finish(f, b, tn_cast(b, TN_CHECKED, f->f32, half));
    assert_true(((float (*)(float))compiled(f, "rounded"))(2049) == 2048);
}

/* ---- A second return ---- */

static jmp_buf landing;

static uint64_t leap_at_ten(uint64_t x) {
    if (x == 10) longjmp(landing, 1);
    return x;
}

/* for (;; x++) { if (x == first) { kept = x; if (_setjmp(landing)) return kept; } leap(x); }
 * with more such counters than there are registers. */
static void a_copy_of_a_counter_survives_the_later_turns(void **state) {
    enum { COUNT = 10 };
    Fixture *f = *state;
    tn_func leap = import(f, "leap", leap_at_ten);
    tn_func set = tn_declare(f->m, "_setjmp", TN_SIGNATURE(f->cx, f->i32, f->u64));
    tn_builder *b = begin(f, "count", unary(f));
    tn_block turn = tn_block_new(b), mark = tn_block_new(b), again = tn_block_new(b);
    tn_block step = tn_block_new(b);
    tn_place counters[COUNT], kept[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        counters[i] = tn_local(b, f->u64, NULL), kept[i] = tn_local(b, f->u64, NULL);
        tn_store(b, counters[i], number(f, b, i));
    }
    tn_jump(b, turn);

    tn_position(b, turn);
    tn_branch(b, tn_compare(b, TN_EQ, tn_load(b, counters[0]), tn_param(b, 0)), mark, step);
    tn_position(b, mark);
    for (int i = 0; i < COUNT; i++) tn_store(b, kept[i], tn_load(b, counters[i]));
    tn_value status = tn_call(b, set, TN_VALUES(number(f, b, (uintptr_t)landing)));
    tn_branch(b, tn_compare(b, TN_NE, status, tn_int_value(b, f->i32, 0)), again, step);

    tn_position(b, step);
    for (int i = COUNT; i-- > 0;) {
        tn_value next = tn_add(b, tn_load(b, counters[i]), number(f, b, 1));
        tn_store(b, counters[i], next);
        if (i == 0) tn_call(b, leap, &next, 1);
    }
    tn_jump(b, turn);

    tn_position(b, again);
    tn_value sum = number(f, b, 0);
    for (int i = 0; i < COUNT; i++) sum = tn_add(b, sum, tn_load(b, kept[i]));
    finish(f, b, sum);
    assert_int_equal(((Unary)compiled(f, "count"))(3), 3 * COUNT + COUNT * (COUNT - 1) / 2);
}

/* ---- Globals that outlive their code ---- */

static void a_variable_that_only_an_earlier_version_wrote_is_no_constant(void **state) {
    Fixture *f = *state;
    tn_global total = tn_declare_global(f->m, "total", f->u64, 0);
    tn_set_linkage(f->m, total.symbol, TN_LINKAGE_INTERNAL);
    tn_define_global(f->m, total, tn_const_uint(f->m, f->u64, 0));
    tn_builder *b = begin(f, "access", unary(f));
    tn_store(b, tn_global_place(b, total), tn_param(b, 0));
    finish(f, b, tn_param(b, 0));
    tn_func access = tn_find_func(f->m, "access");
    tn_add_attributes(f->m, access, TN_FUNC_REPLACEABLE);
    ((Unary)compiled(f, "access"))(42);

    tn_drop(f->m, access);
    tn_add_attributes(f->m, access, TN_FUNC_REPLACEABLE);
    b = tn_begin(f->m, access);
    finish(f, b, tn_load(b, tn_global_place(b, total)));
    tn_code *first = f->code;
    f->code = NULL;
    assert_int_equal(((Unary)compiled(f, "access"))(0), 42);
    tn_code_release(first);
}

/* ---- The stack ---- */

static uintptr_t handlers_frame;

static void note_frame(const char *cause, const char *file, uint32_t line, uint32_t column) {
    (void)cause, (void)file, (void)line, (void)column;
    handlers_frame = (uintptr_t)__builtin_frame_address(0);
    longjmp(landing, 1);
}

/* Each further value that is alive may be one more register to save. */
static void define_failing_leaf(Fixture *f, uint32_t count) {
    tn_value values[16];
    tn_builder *b = begin(f, "fail", unary(f));
    tn_place cell = tn_volatile(b, tn_deref(b, tn_stack_allocate(b, f->u64, tn_param(b, 0))));
    tn_store(b, cell, number(f, b, UINT64_MAX));
    for (uint32_t i = 0; i < count; i++) values[i] = tn_load(b, cell);
    tn_value sum = tn_load(b, cell);
    for (uint32_t i = 0; i < count; i++) sum = tn_add(b, sum, values[i]);
    finish(f, b, sum);
}

static void a_panic_finds_the_stack_aligned_after_an_allocation(void **state) {
    Fixture *f = *state;
    tn_type signature = tn_panic_signature(f->cx);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "note_frame", signature, (tn_function_pointer)note_frame);
    for (volatile uint32_t count = 1; count <= 16; count++) {
        tn_set_panic_handler(f->m, tn_declare(f->m, "note_frame", signature));
        define_failing_leaf(f, count);
        handlers_frame = 1;
        if (!setjmp(landing)) ((Unary)compiled(f, "fail"))(3);
        assert_int_equal(handlers_frame % 16, 0);
        start_new_module(f);
    }
}

#define TEST_AT_BOTH_LEVELS(function) TEST_DIRECT(function), TEST_DIRECT_OPTIMIZED(function)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_BOTH_LEVELS(a_float_is_rounded_on_its_way_through_a_half),
        TEST_AT_BOTH_LEVELS(a_copy_of_a_counter_survives_the_later_turns),
        TEST_AT_BOTH_LEVELS(a_variable_that_only_an_earlier_version_wrote_is_no_constant),
        TEST_AT_BOTH_LEVELS(a_panic_finds_the_stack_aligned_after_an_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
