/* Tail calls that pass aggregates on, run on each back end. */
#include "ir/module.h"
#include "tests/support/running.h"

enum { ROUNDS = 3000001, LONG = 41 };

static tn_value number(Fixture *f, tn_builder *b, int64_t value) {
    return tn_int_value(b, f->i64, value);
}

static tn_value item(Fixture *f, tn_builder *b, tn_value array, int64_t index) {
    return tn_item(b, array, number(f, b, index));
}

static tn_value counting_from(Fixture *f, tn_builder *b, tn_type array, uint32_t length,
                              tn_value first) {
    tn_value items[LONG];
    for (uint32_t i = 0; i < length; i++) items[i] = tn_add(b, first, number(f, b, i));
    return tn_make_aggregate(b, array, items, length);
}

typedef enum Turn { KEEP, SWAP, REPEAT, REMAKE } Turn;

/* turn(n, x, y) turns its two arrays n times, and gives 1000 times x's last item and y's first. */
static int64_t after_turns(Fixture *f, uint32_t flags, uint32_t length, Turn turn) {
    tn_type array = tn_array(f->cx, f->i64, length);
    tn_func self = tn_declare(f->m, "turn",
                              tn_signature(f->cx, f->i64, TN_TYPES(f->i64, array, array), flags));
    tn_add_attributes(f->m, self, TN_FUNC_NOINLINE);
    tn_builder *b = tn_begin(f->m, self);
    tn_value n = tn_param(b, 0), x = tn_param(b, 1), y = tn_param(b, 2);
    tn_block more = tn_block_new(b), done = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, n, number(f, b, 0)), done, more);
    tn_position(b, more);
    tn_value first = turn == KEEP ? x : y, second = turn == SWAP ? x : y;
    if (turn == REMAKE) second = counting_from(f, b, array, length, item(f, b, x, 1));
    /* Through a pointer that no optimiser can follow, so that it stays a call. */
    tn_value callee = tn_func_value(b, self);
    tn_place slot = tn_local(b, tn_value_type(b, callee), NULL);
    tn_type unknown = tn_pointer(f->cx, tn_value_type(b, callee), TN_POINTER_VOLATILE);
    slot = tn_deref(b, tn_bit_cast(b, unknown, tn_address(b, slot)));
    tn_store(b, slot, callee);
    tn_tail_call_indirect(b, tn_load(b, slot),
                          TN_VALUES(tn_sub(b, n, number(f, b, 1)), first, second));
    tn_position(b, done);
    finish(f, b,
           tn_add(b, tn_mul(b, item(f, b, x, length - 1), number(f, b, 1000)), item(f, b, y, 0)));

    b = begin(f, "start", TN_SIGNATURE(f->cx, f->i64, f->i64));
    x = counting_from(f, b, array, length, number(f, b, 100));
    y = counting_from(f, b, array, length, number(f, b, 200));
    finish(f, b, tn_call(b, self, TN_VALUES(tn_param(b, 0), x, y)));
    int64_t result = ((int64_t (*)(int64_t))compiled(f, "start"))(length == LONG ? 100001 : ROUNDS);
    start_new_module(f);
    return result;
}

static void parameters_are_passed_on_in_any_order(void **state) {
    static const uint32_t conventions[] = {0, TN_SIGNATURE_TENON}, lengths[] = {3, LONG};
    for (int i = 0; i < 4; i++) {
        uint32_t flags = conventions[i / 2], length = lengths[i % 2];
        assert_int_equal(after_turns(*state, flags, length, KEEP), (99 + length) * 1000 + 200);
        assert_int_equal(after_turns(*state, flags, length, SWAP), (199 + length) * 1000 + 100);
        assert_int_equal(after_turns(*state, flags, length, REPEAT), (199 + length) * 1000 + 200);
    }
}

/* Each turn swaps them and adds one to the second. */
static void new_values_are_passed_too(void **state) {
    for (uint32_t flags = 0; flags <= TN_SIGNATURE_TENON; flags += TN_SIGNATURE_TENON)
        assert_int_equal(after_turns(*state, flags, 3, REMAKE),
                         (202 + ROUNDS / 2) * 1000LL + 101 + ROUNDS / 2);
}

static void a_part_of_a_parameter_needs_no_trampoline(void **state) {
    Fixture *f = *state;
    tn_type three = tn_array(f->cx, f->i64, 3);
    tn_type signature =
        tn_signature(f->cx, f->i64, TN_TYPES(tn_array(f->cx, three, 2), three), TN_SIGNATURE_TENON);
    tn_func last = tn_declare(f->m, "last", signature), part = tn_declare(f->m, "part", signature);
    tn_builder *b = tn_begin(f->m, last);
    finish(f, b, item(f, b, tn_param(b, 1), 2));

    b = tn_begin(f->m, part);
    tn_tail_call(b, last, TN_VALUES(tn_param(b, 0), item(f, b, tn_param(b, 0), 1)));
    tn_end(b);
    assert_null(module_find_support(f->m, "tn_rt_tail_call"));

    b = begin(f, "start", TN_SIGNATURE(f->cx, f->i64));
    tn_value low = counting_from(f, b, three, 3, number(f, b, 10)),
             high = counting_from(f, b, three, 3, number(f, b, 20));
    tn_value both = tn_make_aggregate(b, tn_array(f->cx, three, 2), TN_VALUES(low, high));
    finish(f, b, tn_call(b, part, TN_VALUES(both, low)));
    assert_int_equal(((int64_t (*)(void))compiled(f, "start"))(), 22);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(parameters_are_passed_on_in_any_order),
        TEST_EVERYWHERE(new_values_are_passed_too),
        TEST_EVERYWHERE(a_part_of_a_parameter_needs_no_trampoline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
