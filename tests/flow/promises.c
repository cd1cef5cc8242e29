/* A program that keeps its promises means the same everywhere, and bad ones are refused. */
#include "tests/support/ir_text.h"
#include "tests/support/running.h"

static const tn_alias_class no_class;

/* Stores 1 in one class and 2 in the other, and loads the first again. */
static void related_classes_may_alias(void **state) {
    Fixture *f = *state;
    tn_alias_class top = tn_alias_class_new(f->m, no_class), middle = tn_alias_class_new(f->m, top),
                   bottom = tn_alias_class_new(f->m, middle);
    const tn_alias_class classes[] = {no_class, top, middle, bottom};
    tn_type pointer = tn_pointer(f->cx, f->i32, 0);
    for (int i = 0; i < 16; i++) {
        tn_builder *b =
            begin(f, (char[]){(char)('a' + i), 0}, TN_SIGNATURE(f->cx, f->i32, pointer, pointer));
        tn_place first = tn_deref(b, tn_param(b, 0)), second = tn_deref(b, tn_param(b, 1));
        tn_store_in_class(b, first, tn_int_value(b, f->i32, 1), classes[i / 4]);
        tn_store_in_class(b, second, tn_int_value(b, f->i32, 2), classes[i % 4]);
        finish(f, b, tn_load_in_class(b, first, classes[i / 4]));
    }
    assert_int_equal(count_in_ir(f->m, "alias class 3 within 2\n"), 1);
    for (int32_t i = 0, cell; i < 16; i++) {
        tn_function_pointer function = compiled(f, (char[]){(char)('a' + i), 0});
        assert_int_equal(((int32_t (*)(int32_t *, int32_t *))function)(&cell, &cell), 2);
    }
}

static void neighbouring_bits_may_be_in_unrelated_classes(void **state) {
    Fixture *f = *state;
    tn_type nibble = tn_uint(f->cx, 4);
    tn_type both =
        tn_pointer(f->cx, tn_tuple(f->cx, TN_LAYOUT_PACKED, TN_TYPES(nibble, nibble)), 0);
    tn_builder *b = begin(f, "set", TN_SIGNATURE(f->cx, f->none, both, both));
    for (uint32_t i = 0; i < 2; i++)
        tn_store_in_class(b, tn_field_at(b, tn_deref(b, tn_param(b, i)), i),
                          tn_uint_value(b, nibble, 1 + i), tn_alias_class_new(f->m, no_class));
    finish(f, b, tn_void_value(b));
    assert_int_equal(count_in_ir(f->m, "alias_class"), 0);
    uint8_t byte = 0;
    ((void (*)(uint8_t *, uint8_t *))compiled(f, "set"))(&byte, &byte);
    assert_int_equal(byte, 0x21);
}

static void a_value_of_any_type_can_have_a_class(void **state) {
    Fixture *f = *state;
    const tn_type types[] = {f->boolean,
                             tn_int(f->cx, 100),
                             tn_slice(f->cx, f->u8, 0),
                             tn_array(f->cx, f->u8, 9),
                             tn_vector(f->cx, f->boolean, 4),
                             tn_vector(f->cx, tn_c(f->cx, TN_C_LONG_DOUBLE), 2)};
    tn_alias_class only = tn_alias_class_new(f->m, no_class);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        tn_type pointer = tn_pointer(f->cx, types[i], 0);
        tn_builder *b = begin(f, "copy", TN_SIGNATURE(f->cx, f->none, pointer, pointer));
        tn_store_in_class(b, tn_deref(b, tn_param(b, 0)),
                          tn_load_in_class(b, tn_deref(b, tn_param(b, 1)), only), only);
        finish(f, b, tn_void_value(b));
        _Alignas(32) uint8_t from[32] = {1}, to[32] = {0};
        ((void (*)(void *, void *))compiled(f, "copy"))(to, from);
        assert_int_equal(to[0], 1);
        start_new_module(f);
        only = tn_alias_class_new(f->m, no_class);
    }
}

typedef struct Range {
    uint32_t bits;
    int8_t first, last;
} Range;

/* Of a loaded value, and of one that is promised only on the path where `holds` is true. */
static void add_classifier(Fixture *f, Range range) {
    tn_type type = tn_int(f->cx, range.bits);
    tn_builder *b = begin(f, "is_negative",
                          TN_SIGNATURE(f->cx, f->boolean, tn_pointer(f->cx, type, 0), f->boolean));
    tn_value first = tn_int_value(b, type, range.first), last = tn_int_value(b, type, range.last);
    tn_value zero = tn_int_value(b, type, 0), early = tn_load(b, tn_deref(b, tn_param(b, 0)));
    tn_block holds = tn_block_new(b), broken = tn_block_new(b);
    tn_branch(b, tn_param(b, 1), holds, broken);
    tn_position(b, broken);
    tn_return(b, tn_compare(b, TN_LT, early, zero));
    tn_position(b, holds);
    tn_assume(b, tn_param(b, 1));
    tn_assume_range(b, early, first, last);
    tn_value late = tn_load(b, tn_volatile(b, tn_deref(b, tn_param(b, 0))));
    tn_assume_range(b, late, first, last);
    finish(f, b, tn_compare(b, TN_LT, late, zero));
}

static void a_range_keeps_each_value_within_it(void **state) {
    static const Range ranges[] = {{8, 0, 9}, {8, -3, 4},  {8, 100, -100}, {8, -128, 127},
                                   {8, 7, 6}, {8, -1, -1}, {5, -16, 15},   {5, 9, -9}};
    Fixture *f = *state;
    for (const Range *range = ranges; range < ranges + COUNT_OF(ranges); range++) {
        add_classifier(f, *range);
        bool (*is_negative)(int8_t *, bool) = (bool (*)(int8_t *, bool))compiled(f, "is_negative");
        for (int x = -(1 << (range->bits - 1)); x < 1 << (range->bits - 1); x++) {
            bool above = x >= range->first, below = x <= range->last;
            bool holds = range->first <= range->last ? above && below : above || below;
            assert_int_equal(is_negative(&(int8_t){(int8_t)x}, holds), x < 0);
        }
        start_new_module(f);
    }
}

static void misuse_is_refused(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->none, f->u8, f->f32);
    tn_builder *b = begin(f, NULL, signature);
    tn_assume_range(b, tn_param(b, 0), tn_uint_value(b, f->u8, 0), tn_param(b, 0));
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_assume_range: the last value is not a constant");
    b = begin(f, NULL, signature);
    tn_assume_range(b, tn_param(b, 1), tn_param(b, 1), tn_param(b, 1));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_assume_range: expected an integer or an enum, found f32");

    tn_alias_class deepest = no_class;
    for (int depth = 0; depth < 255; depth++) deepest = tn_alias_class_new(f->m, deepest);
    assert_no_error(f->cx);
    tn_alias_class_new(f->m, deepest);
    assert_error(f->cx, TN_ERROR_LIMIT, "tn_alias_class_new: alias classes nest at most 255 deep");
    start_new_module(f);
    b = begin(f, NULL, signature);
    tn_load_in_class(b, tn_local(b, f->u8, NULL), deepest);
    assert_error(f->cx, TN_ERROR_HANDLE,
                 "tn_load_in_class: the alias class is not one of this module's");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(related_classes_may_alias),
        TEST_EVERYWHERE(neighbouring_bits_may_be_in_unrelated_classes),
        TEST_EVERYWHERE(a_value_of_any_type_can_have_a_class),
        TEST_EVERYWHERE(a_range_keeps_each_value_within_it),
        TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
