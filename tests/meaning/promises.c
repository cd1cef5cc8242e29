/* No level assumes more than the API promises. */
#include "tests/support/running.h"

static tn_value zeroable(Fixture *f, tn_builder *b, tn_value address) {
    return tn_bit_cast(b, tn_pointer(f->cx, f->u8, TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO),
                       address);
}

static uint64_t run(Fixture *f, const char *name, uint64_t argument) {
    return ((uint64_t (*)(uint64_t))compiled(f, name))(argument);
}

static void an_address_may_pass_through_zero(void **state) {
    Fixture *f = *state;
    tn_type unary = TN_SIGNATURE(f->cx, f->u64, f->usize);
    tn_builder *b = begin(f, "reaches_zero", unary);
    tn_value moved = tn_advance(b, zeroable(f, b, tn_param(b, 0)), tn_int_value(b, f->i64, -16));
    tn_value zero = zeroable(f, b, tn_uint_value(b, f->usize, 0));
    finish(f, b, tn_cast(b, TN_CHECKED, f->u64, tn_compare(b, TN_EQ, moved, zero)));

    b = begin(f, "reads_from_zero", unary);
    zero = zeroable(f, b, tn_uint_value(b, f->usize, 0));
    finish(f, b, tn_cast(b, TN_CHECKED, f->u64, tn_load(b, tn_index(b, zero, tn_param(b, 0)))));

    b = begin(f, "writes_a_local_from_zero", unary);
    tn_place local = tn_local(b, f->u8, NULL);
    tn_store(b, local, tn_uint_value(b, f->u8, 1));
    zero = zeroable(f, b, tn_uint_value(b, f->usize, 0));
    tn_store(b, tn_index(b, zero, tn_bit_cast(b, f->usize, tn_address(b, local))),
             tn_uint_value(b, f->u8, 7));
    finish(f, b, tn_cast(b, TN_CHECKED, f->u64, tn_load(b, local)));

    static const uint8_t nine = 9;
    assert_int_equal(run(f, "reaches_zero", 16), 1);
    assert_int_equal(run(f, "reads_from_zero", (uintptr_t)&nine), 9);
    assert_int_equal(run(f, "writes_a_local_from_zero", 0), 7);
}

static void an_address_may_leave_its_object_and_wrap(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "wraps", TN_SIGNATURE(f->cx, f->u64, f->u64));
    tn_value start = zeroable(f, b, tn_address(b, tn_local(b, f->u8, NULL)));
    tn_value far = tn_advance(b, start, tn_param(b, 0));
    finish(f, b, tn_cast(b, TN_CHECKED, f->u64, tn_compare(b, TN_LT, far, start)));
    assert_int_equal(run(f, "wraps", 1ULL << 63), 0);
}

static void leave_at_five(uint64_t row) {
    if (row == 5) longjmp(last_panic()->escape, 1);
}

/* Stores 1 to 8 through a pointer that nothing else uses, with a way out after each. */
static void check_stores_before_leaving(Fixture *f, bool panics) {
    catch_panics(f);
    tn_type visit = TN_SIGNATURE(f->cx, f->none, f->u64);
    tn_jit_define_function(f->jit, "visit", visit, (tn_function_pointer)leave_at_five);
    tn_func visitor = tn_declare(f->m, "visit", visit);
    tn_func count = tn_declare(f->m, "count",
                               TN_SIGNATURE(f->cx, f->none, tn_pointer(f->cx, f->u64, 0), f->u64));
    tn_add_param_attributes(f->m, count, 0, TN_PARAM_NOALIAS);
    tn_builder *b = tn_begin(f->m, count);
    for (uint64_t row = 1; row <= 8; row++) {
        tn_value number = tn_uint_value(b, f->u64, row);
        tn_store(b, tn_deref(b, tn_param(b, 0)), number);
        if (panics)
            tn_check(b, tn_compare(b, TN_NE, number, tn_param(b, 1)), "the last row");
        else
            tn_call(b, visitor, &number, 1);
    }
    finish(f, b, tn_void_value(b));
    static uint64_t rows;
    rows = 0;
    if (!setjmp(last_panic()->escape))
        ((void (*)(uint64_t *, uint64_t))compiled(f, "count"))(&rows, 5);
    assert_int_equal(rows, 5);
}

static void stores_outlive_a_jump_out_of_a_callee(void **state) {
    check_stores_before_leaving(*state, false);
}

static void stores_outlive_a_jump_out_of_the_panic_handler(void **state) {
    check_stores_before_leaving(*state, true);
}

/* Each gives an undefined `type`, as a back end finds out only when it has followed a local. */
static tn_value shift_too_far(Fixture *f, tn_builder *b, tn_type type) {
    (void)f;
    tn_place count = tn_local(b, type, NULL);
    tn_store(b, count, tn_uint_value(b, type, 77));
    return tn_binary(b, TN_SHR, TN_UNCHECKED, tn_cast(b, TN_WRAPPING, type, tn_param(b, 0)),
                     tn_load(b, count));
}

static tn_value cast_too_much(Fixture *f, tn_builder *b, tn_type type) {
    tn_place real = tn_local(b, f->f64, NULL);
    tn_store(b, real, tn_float_value(b, f->f64, 1e30));
    return tn_cast(b, TN_UNCHECKED, type, tn_load(b, real));
}

static void check_neighbour_of(Fixture *f, tn_value (*spoil)(Fixture *, tn_builder *, tn_type)) {
    tn_type pair = tn_struct(f->cx, "Pair", TN_LAYOUT_PACKED,
                             TN_FIELDS({"spoiled", f->u32}, {"sound", f->u32}));
    tn_builder *b = begin(f, "pack", TN_SIGNATURE(f->cx, f->u64, f->u32));
    tn_value items[] = {spoil(f, b, f->u32), tn_param(b, 0)};
    tn_value sound = tn_member(b, tn_make_aggregate(b, pair, items, 2), "sound");
    finish(f, b, tn_cast(b, TN_CHECKED, f->u64, sound));
    assert_int_equal(((uint64_t (*)(uint32_t))compiled(f, "pack"))(1234), 1234);
}

static void a_shift_too_far_spoils_no_other_field(void **state) {
    check_neighbour_of(*state, shift_too_far);
}

static void a_cast_that_does_not_fit_spoils_no_other_field(void **state) {
    check_neighbour_of(*state, cast_too_much);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(an_address_may_pass_through_zero),
        TEST_EVERYWHERE(an_address_may_leave_its_object_and_wrap),
        TEST_EVERYWHERE(stores_outlive_a_jump_out_of_a_callee),
        TEST_EVERYWHERE(stores_outlive_a_jump_out_of_the_panic_handler),
        TEST_EVERYWHERE(a_shift_too_far_spoils_no_other_field),
        TEST_EVERYWHERE(a_cast_that_does_not_fit_spoils_no_other_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
