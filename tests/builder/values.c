/* Places and aggregates, run on each back end and compared with what C makes of the same data. */
#include "tests/support/ir_text.h"
#include "tests/support/running.h"

#include <string.h>

typedef struct Triple {
    int64_t a, b, c;
} Triple;

static tn_type triple_type(Fixture *f) {
    return tn_struct(f->cx, "Triple", TN_LAYOUT_C,
                     TN_FIELDS({"a", f->i64}, {"b", f->i64}, {"c", f->i64}));
}

static tn_place pointee(tn_builder *b, uint32_t parameter) {
    return tn_deref(b, tn_param(b, parameter));
}

static void a_loaded_aggregate_is_a_snapshot(void **state) {
    Fixture *f = *state;
    tn_type pointer = tn_pointer(f->cx, triple_type(f), 0);
    tn_builder *b = begin(f, "swap", TN_SIGNATURE(f->cx, f->i64, pointer, pointer));
    tn_value first = tn_load(b, pointee(b, 0)), second = tn_load(b, pointee(b, 1));
    tn_store(b, pointee(b, 0), second);
    tn_store(b, pointee(b, 1), first);
    finish(f, b, tn_member(b, second, "c"));

    Triple x = {1, 2, 3}, y = {4, 5, 6};
    assert_int_equal(((int64_t (*)(Triple *, Triple *))compiled(f, "swap"))(&x, &y), 6);
    assert_memory_equal(&x, &((Triple){4, 5, 6}), sizeof x);
    assert_memory_equal(&y, &((Triple){1, 2, 3}), sizeof y);
}

static void an_argument_is_unchanged_by_what_the_callee_writes(void **state) {
    Fixture *f = *state;
    tn_type triple = triple_type(f), pointer = tn_pointer(f->cx, triple, 0);
    tn_func spoil = tn_declare(
        f->m, NULL, tn_signature(f->cx, triple, TN_TYPES(triple, pointer), TN_SIGNATURE_TENON));
    tn_builder *b = tn_begin(f->m, spoil);
    tn_store(b, tn_field(b, pointee(b, 1), "b"), tn_int_value(b, f->i64, -1));
    finish(f, b, tn_param(b, 0));

    b = begin(f, "keep", TN_SIGNATURE(f->cx, triple, pointer));
    finish(f, b, tn_call(b, spoil, TN_VALUES(tn_load(b, pointee(b, 0)), tn_param(b, 0))));

    Triple x = {1, 2, 3}, kept = ((Triple(*)(Triple *))compiled(f, "keep"))(&x);
    assert_int_equal(kept.b, 2);
    assert_int_equal(x.b, -1);
}

static void a_store_may_overlap_its_source(void **state) {
    Fixture *f = *state;
    tn_type pointer = tn_pointer(f->cx, tn_array(f->cx, f->u8, 200), 0);
    tn_builder *b = begin(f, "assign", TN_SIGNATURE(f->cx, f->none, pointer, pointer));
    tn_store(b, pointee(b, 0), tn_load(b, pointee(b, 1)));
    finish(f, b, tn_void_value(b));

    uint8_t bytes[203], expected[203];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = expected[i] = (uint8_t)i;
    memmove(expected + 3, expected, 200);
    ((void (*)(uint8_t *, uint8_t *))compiled(f, "assign"))(bytes + 3, bytes);
    assert_memory_equal(bytes, expected, sizeof bytes);
}

static void elements_are_found_through_any_pointer(void **state) {
    Fixture *f = *state;
    tn_type triple = triple_type(f);
    tn_type pointers[] = {tn_pointer(f->cx, tn_array(f->cx, triple, 4), TN_POINTER_CONST),
                          tn_pointer(f->cx, triple, TN_POINTER_MANY | TN_POINTER_CONST)};
    const char *names[] = {"of_array", "of_many"};
    for (int i = 0; i < 2; i++) {
        tn_builder *b = begin(f, names[i], TN_SIGNATURE(f->cx, f->i64, pointers[i], f->u8));
        tn_place fixed = tn_index(b, tn_param(b, 0), tn_int_value(b, f->i32, 3));
        tn_place chosen = tn_index(b, tn_param(b, 0), tn_param(b, 1));
        assert_true(tn_same_type(f->cx, tn_value_type(b, tn_address(b, chosen)),
                                 tn_pointer(f->cx, triple, TN_POINTER_CONST)));
        finish(
            f, b,
            tn_add(b, tn_load(b, tn_field(b, fixed, "b")), tn_load(b, tn_field(b, chosen, "c"))));
    }
    Triple table[4] = {[1].c = 20, [2].c = 300, [3].b = 5};
    for (int i = 0; i < 2; i++) {
        int64_t (*sum)(Triple *, uint8_t) = (int64_t (*)(Triple *, uint8_t))compiled(f, names[i]);
        assert_int_equal(sum(table, 1), 25);
        assert_int_equal(sum(table, 2), 305);
    }
}

static void a_pointer_can_move_backward(void **state) {
    Fixture *f = *state;
    tn_type many = tn_pointer(f->cx, f->u16, TN_POINTER_MANY);
    tn_builder *b = begin(f, "back", TN_SIGNATURE(f->cx, many, many, f->i8));
    finish(
        f, b,
        tn_advance(b, tn_advance(b, tn_param(b, 0), tn_int_value(b, f->i8, -2)), tn_param(b, 1)));
    uint16_t items[8];
    assert_ptr_equal(((uint16_t *(*)(uint16_t *, int8_t))compiled(f, "back"))(items + 7, -4),
                     items + 1);
}

static void packed_fields_lie_where_c_bit_fields_do(void **state) {
    Fixture *f = *state;
    typedef union {
        struct {
            unsigned flag : 1;
            signed level : 7;
            unsigned low : 4, high : 9;
        };
        uint32_t raw;
    } Word;
    tn_context *cx = f->cx;
    tn_type level = tn_int(cx, 7), high = tn_uint(cx, 9);
    tn_type inner = tn_struct(cx, "Inner", TN_LAYOUT_PACKED,
                              TN_FIELDS({"low", tn_uint(cx, 4)}, {"high", high}));
    tn_type word = tn_struct(cx, "Word", TN_LAYOUT_PACKED,
                             TN_FIELDS({"flag", f->boolean}, {"level", level}, {"inner", inner}));
    tn_builder *b = begin(f, "update", TN_SIGNATURE(cx, f->i32, tn_pointer(cx, word, 0)));
    tn_value address = tn_address(b, tn_field(b, tn_field(b, pointee(b, 0), "inner"), "high"));
    tn_store(b, tn_deref(b, address), tn_int_value(b, high, 300));
    tn_store(b, tn_field(b, pointee(b, 0), "flag"), tn_bool_value(b, false));
    finish(f, b, tn_cast(b, TN_CHECKED, f->i32, tn_member(b, tn_load(b, pointee(b, 0)), "level")));

    Word value = {.raw = 0};
    value.flag = 1;
    value.level = -20;
    value.low = 9;
    value.high = 511;
    Word expected = value;
    expected.flag = 0;
    expected.high = 300;
    assert_int_equal(((int32_t (*)(Word *))compiled(f, "update"))(&value), -20);
    assert_int_equal(value.raw, expected.raw);
}

static void tags_survive_a_niche(void **state) {
    Fixture *f = *state;
    tn_type shape = tn_tagged_union(
        f->cx, "Shape",
        TN_FIELDS({"none", f->none}, {"flag", tn_optional(f->cx, f->boolean)}, {"all", f->none}));
    assert_int_equal(tn_size_of(f->cx, shape), 1);
    const char *names[] = {"none", "flag", "all"};
    for (uint32_t i = 0; i < 3; i++) {
        tn_builder *b = begin(f, names[i], TN_SIGNATURE(f->cx, f->u32));
        tn_place place = tn_local(b, shape, NULL);
        tn_store(b, place, tn_make_variant(b, shape, i == 0 ? 2 : 0, tn_void_value(b)));
        tn_set_tag(b, place, i);
        finish(f, b, tn_cast(b, TN_CHECKED, f->u32, tn_tag(b, tn_load(b, place))));
    }
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(((uint32_t (*)(void))compiled(f, names[i]))(), i);
}

static void an_undefined_payload_is_not_null(void **state) {
    Fixture *f = *state;
    tn_type pointer = tn_pointer(f->cx, f->u8, 0);
    tn_type node =
        tn_struct(f->cx, "Node", TN_LAYOUT_AUTO, TN_FIELDS({"key", f->u64}, {"next", pointer}));
    tn_type maybe = tn_optional(f->cx, node);
    assert_int_equal(tn_size_of(f->cx, maybe), tn_size_of(f->cx, node));
    tn_builder *b = begin(f, "wrap", TN_SIGNATURE(f->cx, f->boolean, tn_pointer(f->cx, node, 0)));
    tn_store(b, pointee(b, 0), tn_undefined_value(b, node));
    finish(f, b, tn_tag(b, tn_make_some(b, maybe, tn_load(b, pointee(b, 0)))));

    b = begin(f, "wrap_unwritten", TN_SIGNATURE(f->cx, f->boolean, tn_pointer(f->cx, node, 0)));
    finish(f, b, tn_tag(b, tn_make_some(b, maybe, tn_load(b, pointee(b, 0)))));
    assert_true(((bool (*)(uint64_t *))compiled(f, "wrap"))((uint64_t[2]){0}));
    assert_true(((bool (*)(uint64_t *))compiled(f, "wrap_unwritten"))((uint64_t[2]){0}));
}

static void runs_are_filled_copied_and_moved(void **state) {
    Fixture *f = *state;
    tn_type many = tn_pointer(f->cx, f->u16, TN_POINTER_MANY);
    tn_builder *b = begin(f, "shuffle", TN_SIGNATURE(f->cx, f->none, many, f->usize));
    tn_value count = tn_param(b, 1), scratch = tn_stack_allocate(b, f->u16, count);
    tn_memory_fill(b, tn_deref(b, scratch), tn_int_value(b, f->u16, 0x1234), count);
    tn_memory_move(b, tn_index(b, tn_param(b, 0), tn_int_value(b, f->u8, 1)), pointee(b, 0), count);
    tn_memory_copy(b, tn_index(b, tn_param(b, 0), tn_int_value(b, f->u8, 4)), tn_deref(b, scratch),
                   count);
    finish(f, b, tn_void_value(b));

    uint16_t items[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    ((void (*)(uint16_t *, size_t))compiled(f, "shuffle"))(items, 3);
    assert_memory_equal(items, ((uint16_t[]){1, 1, 2, 3, 0x1234, 0x1234, 0x1234, 8}), sizeof items);
}

static void bit_casts_keep_the_bytes(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_builder *b = begin(f, "middle", TN_SIGNATURE(cx, f->u8, f->u32));
    tn_value narrow = tn_cast(b, TN_WRAPPING, tn_uint(cx, 24), tn_param(b, 0));
    finish(f, b,
           tn_item(b, tn_bit_cast(b, tn_array(cx, f->u8, 3), narrow), tn_int_value(b, f->u8, 1)));

    b = begin(f, "signs", TN_SIGNATURE(cx, f->u8, f->u64));
    tn_type lanes = tn_vector(cx, f->i8, 8);
    tn_value zeros = tn_splat(b, lanes, tn_int_value(b, f->i8, 0));
    finish(
        f, b,
        tn_bit_cast(b, f->u8, tn_compare(b, TN_LT, tn_bit_cast(b, lanes, tn_param(b, 0)), zeros)));

    assert_int_equal(((uint8_t (*)(uint32_t))compiled(f, "middle"))(0x11223344), 0x33);
    assert_int_equal(((uint8_t (*)(uint64_t))compiled(f, "signs"))(0x80007f00ff000090), 0x89);
}

static void vectors_work_lane_by_lane(void **state) {
    Fixture *f = *state;
    tn_type lanes = tn_vector(f->cx, f->u8, 3);
    tn_builder *b = begin(f, "mix", TN_SIGNATURE(f->cx, f->u8, f->u8, f->u8));
    tn_value x = tn_make_aggregate(
        b, lanes,
        TN_VALUES(tn_param(b, 0), tn_int_value(b, f->u8, 200), tn_int_value(b, f->u8, 7)));
    tn_value y = tn_replace_lane(b, tn_shuffle(b, x, x, (uint32_t[]){1, 4, 2}, 3), tn_param(b, 1),
                                 tn_param(b, 0));
    finish(f, b, tn_reduce(b, TN_XOR, tn_binary(b, TN_ADD, TN_SATURATING, x, y)));
    assert_int_equal(((uint8_t (*)(uint8_t, uint8_t))compiled(f, "mix"))(50, 2), 250 ^ 255 ^ 57);
}

static void vectors_without_a_size_hold_zeros(void **state) {
    Fixture *f = *state;
    tn_type u0 = tn_uint(f->cx, 0), bytes = tn_vector(f->cx, f->u8, 3);
    tn_builder *b = begin(f, "count", TN_SIGNATURE(f->cx, f->u8, f->u8));
    tn_value zeros = tn_splat(b, tn_vector(f->cx, u0, 3), tn_int_value(b, u0, 0));
    tn_value none = tn_splat(b, tn_vector(f->cx, f->f32, 0), tn_float_value(b, f->f32, 1));
    tn_compare(b, TN_LT, tn_unary(b, TN_SQRT, none), tn_div(b, none, none));
    tn_value ones =
        tn_cast(b, TN_CHECKED, bytes, tn_compare(b, TN_EQ, zeros, tn_add(b, zeros, zeros)));
    tn_value given = tn_binary(b, TN_SHL, TN_CHECKED, tn_splat(b, bytes, tn_param(b, 0)), zeros);
    tn_value sum = tn_add(b, tn_add(b, ones, given), tn_cast(b, TN_CHECKED, bytes, zeros));
    finish(f, b, tn_reduce(b, TN_ADD, sum));
    assert_int_equal(((uint8_t (*)(uint8_t))compiled(f, "count"))(10), 33);
}

static void atomic_updates_give_the_old_value(void **state) {
    Fixture *f = *state;
    tn_type small = tn_uint(f->cx, 5);
    tn_builder *b = begin(
        f, "bump",
        TN_SIGNATURE(f->cx, f->f64, tn_pointer(f->cx, f->f64, 0), tn_pointer(f->cx, small, 0)));
    tn_atomic_update(b, TN_ATOMIC_ADD, pointee(b, 1), tn_int_value(b, small, 3), TN_RELAXED);
    tn_value exchanged;
    tn_atomic_compare_exchange(b, pointee(b, 1), tn_int_value(b, small, 1),
                               tn_int_value(b, small, 9), TN_SEQUENTIAL, TN_ACQUIRE, &exchanged);
    tn_check(b, exchanged, "the sum did not wrap");
    finish(f, b,
           tn_atomic_update(b, TN_ATOMIC_ADD, pointee(b, 0), tn_float_value(b, f->f64, 0.5),
                            TN_RELEASE));

    double total = 2;
    uint8_t count = 30;
    assert_true(((double (*)(double *, uint8_t *))compiled(f, "bump"))(&total, &count) == 2);
    assert_true(total == 2.5);
    assert_int_equal(count, 9);
}

static void a_flexible_array_takes_a_constant_index(void **state) {
    Fixture *f = *state;
    tn_type record = tn_struct(f->cx, "F", TN_LAYOUT_C,
                               TN_FIELDS({"n", f->i32}, {"a", tn_array(f->cx, f->i32, 0)}));
    tn_builder *b = begin(f, "sum", TN_SIGNATURE(f->cx, f->i32, tn_pointer(f->cx, record, 0)));
    tn_place items = tn_field(b, pointee(b, 0), "a");
    tn_value first = tn_load(b, tn_element(b, items, tn_int_value(b, f->i32, 0)));
    tn_value third = tn_load(b, tn_index(b, tn_address(b, items), tn_int_value(b, f->i32, 2)));
    finish(f, b, tn_add(b, first, third));
    assert_int_equal(((int32_t (*)(int32_t *))compiled(f, "sum"))((int32_t[]){3, 10, 200, 4000}),
                     4010);
}

static void atomics_stay_volatile(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(
        f, "touch", TN_SIGNATURE(f->cx, f->i32, tn_pointer(f->cx, f->i32, TN_POINTER_VOLATILE)));
    tn_place cell = pointee(b, 0);
    tn_value one = tn_int_value(b, f->i32, 1), five = tn_int_value(b, f->i32, 5);
    tn_atomic_store(b, cell, one, TN_SEQUENTIAL);
    tn_atomic_compare_exchange(b, cell, one, five, TN_SEQUENTIAL, TN_SEQUENTIAL, NULL);
    tn_atomic_update(b, TN_ATOMIC_ADD, cell, one, TN_RELAXED);
    finish(f, b, tn_atomic_load(b, cell, TN_ACQUIRE));
    assert_int_equal(count_in_ir(f->m, ", volatile]"), 4);
    assert_int_equal(((int32_t (*)(int32_t *))compiled(f, "touch"))(&(int32_t){0}), 6);
}

/* Gives 100 times the local's first field, after a change, plus that of the value it started as. */
static int64_t change_a_local_from_a_value(Fixture *f, bool asks_for_place) {
    start_new_module(f);
    tn_type triple = tn_struct(f->cx, "T", TN_LAYOUT_AUTO,
                               TN_FIELDS({"a", f->i64}, {"b", f->i64}, {"c", f->i64}));
    tn_builder *b = tn_begin(f->m, tn_declare(f->m, "change", TN_SIGNATURE(f->cx, f->i64, f->i64)));
    tn_value x = tn_param(b, 0), made = tn_make_aggregate(b, triple, TN_VALUES(x, x, x));
    tn_place held = asks_for_place ? tn_value_place(b, made) : (tn_place){0};
    tn_place local = tn_local_from(b, triple, "local", made), a = tn_field(b, local, "a");
    tn_store(b, a, tn_add(b, tn_load(b, a), tn_int_value(b, f->i64, 1)));
    tn_value old = asks_for_place ? tn_load(b, tn_field(b, held, "a")) : tn_member(b, made, "a");
    finish(f, b, tn_add(b, tn_mul(b, tn_load(b, a), tn_int_value(b, f->i64, 100)), old));
    return ((int64_t (*)(int64_t))compiled(f, "change"))(4);
}

static void a_value_outlasts_changes_to_the_local_that_it_started(void **state) {
    assert_int_equal(change_a_local_from_a_value(*state, false), 504);
    assert_int_equal(change_a_local_from_a_value(*state, true), 504);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_value_outlasts_changes_to_the_local_that_it_started),
        TEST_EVERYWHERE(a_loaded_aggregate_is_a_snapshot),
        TEST_EVERYWHERE(an_argument_is_unchanged_by_what_the_callee_writes),
        TEST_EVERYWHERE(a_store_may_overlap_its_source),
        TEST_EVERYWHERE(elements_are_found_through_any_pointer),
        TEST_EVERYWHERE(a_pointer_can_move_backward),
        TEST_EVERYWHERE(packed_fields_lie_where_c_bit_fields_do),
        TEST_EVERYWHERE(tags_survive_a_niche),
        TEST_EVERYWHERE(an_undefined_payload_is_not_null),
        TEST_EVERYWHERE(runs_are_filled_copied_and_moved),
        TEST_EVERYWHERE(bit_casts_keep_the_bytes),
        TEST_EVERYWHERE(vectors_work_lane_by_lane),
        TEST_EVERYWHERE(vectors_without_a_size_hold_zeros),
        TEST_EVERYWHERE(a_flexible_array_takes_a_constant_index),
        TEST_EVERYWHERE(atomics_stay_volatile),
        TEST_EVERYWHERE(atomic_updates_give_the_old_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
