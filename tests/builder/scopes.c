/* Jumps into scopes, which an optimiser must not take for uses of dead storage. */
#include "tests/support/ir_text.h"
#include "tests/support/running.h"

typedef int64_t Function(int64_t);

static void fill(int64_t *items, int64_t value) {
    for (int i = 0; i < 8; i++) items[i] = value;
}

/* A local of eight numbers that lives in memory, since its address leaves the function. */
static void fill_local(Fixture *f, tn_builder *b, tn_place local, tn_value value) {
    tn_value address = tn_address(b, local);
    tn_type signature = TN_SIGNATURE(f->cx, f->none, tn_value_type(b, address), f->i64);
    tn_value callee = tn_bit_cast(b, tn_pointer(f->cx, signature, 0),
                                  tn_uint_value(b, f->usize, (uintptr_t)fill));
    tn_call_indirect(b, callee, TN_VALUES(address, value));
}

static tn_place eight(Fixture *f, tn_builder *b) {
    return tn_local(b, tn_array(f->cx, f->i64, 8), NULL);
}

/* Fills `local`, fills another in a scope of its own, and gives what the first then holds. */
static tn_value outlast_another(Fixture *f, tn_builder *b, tn_place local) {
    fill_local(f, b, local, tn_param(b, 0));
    tn_scope_begin(b);
    fill_local(f, b, eight(f, b), tn_int_value(b, f->i64, -1));
    tn_scope_end(b);
    return tn_load(b, tn_element(b, local, tn_int_value(b, f->i64, 3)));
}

/* if (n) goto in; { long x[8]; { in: ... } } */
static void a_jump_may_pass_a_local_by(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block top = tn_block_new(b), in = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_NE, tn_param(b, 0), tn_int_value(b, f->i64, 0)), in, top);
    tn_position(b, top);
    tn_scope_begin(b);
    tn_place x = eight(f, b);
    tn_scope_begin(b);
    fill_local(f, b, eight(f, b), tn_param(b, 0));
    tn_jump(b, in);
    tn_position(b, in);
    tn_value kept = outlast_another(f, b, x);
    tn_scope_end(b);
    tn_scope_end(b);
    finish(f, b, kept);
    assert_int_equal(count_in_ir(f->m, "slot_begin"), 1);
    assert_int_equal(((Function *)compiled(f, "f"))(7), 7);
}

/* { long x[8]; in: sum += ...; } if (sum == n) goto in; */
static void a_jump_may_come_back_into_a_scope(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block in = tn_block_new(b), done = tn_block_new(b);
    tn_place sum = tn_local(b, f->i64, NULL);
    tn_store(b, sum, tn_int_value(b, f->i64, 0));
    tn_scope_begin(b);
    tn_place x = eight(f, b);
    tn_jump(b, in);
    tn_position(b, in);
    tn_store(b, sum, tn_add(b, outlast_another(f, b, x), tn_load(b, sum)));
    tn_scope_end(b);
    tn_branch(b, tn_compare(b, TN_EQ, tn_load(b, sum), tn_param(b, 0)), in, done);
    tn_position(b, done);
    finish(f, b, tn_load(b, sum));
    assert_int_equal(count_in_ir(f->m, "slot_end"), 1);
    assert_int_equal(((Function *)compiled(f, "f"))(7), 14);
}

/* The entry block goes on inside a scope that began in a block that it never reaches. */
static void a_block_may_be_taken_up_inside_a_scope(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block entry = tn_current_block(b);
    fill_local(f, b, eight(f, b), tn_param(b, 0));
    tn_position(b, tn_block_new(b));
    tn_scope_begin(b);
    tn_place x = eight(f, b);
    tn_position(b, entry);
    tn_value kept = outlast_another(f, b, x);
    tn_scope_end(b);
    finish(f, b, kept);
    assert_int_equal(count_in_ir(f->m, "slot_end"), 1);
    assert_int_equal(((Function *)compiled(f, "f"))(7), 7);
}

static void a_loop_within_a_scope_keeps_its_hints(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_block loop = tn_block_new(b), done = tn_block_new(b);
    tn_scope_begin(b);
    tn_place x = eight(f, b);
    tn_jump(b, loop);
    tn_position(b, loop);
    tn_value kept = outlast_another(f, b, x);
    tn_branch(b, tn_compare(b, TN_EQ, kept, tn_param(b, 0)), done, loop);
    tn_position(b, done);
    tn_scope_end(b);
    finish(f, b, kept);
    assert_int_equal(count_in_ir(f->m, "slot_end"), 2);
    assert_int_equal(((Function *)compiled(f, "f"))(7), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_jump_may_pass_a_local_by),
        TEST_EVERYWHERE(a_jump_may_come_back_into_a_scope),
        TEST_EVERYWHERE(a_block_may_be_taken_up_inside_a_scope),
        TEST_EVERYWHERE(a_loop_within_a_scope_keeps_its_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
