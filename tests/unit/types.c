/* Making types: interning, Tenon's own layouts, niches, misuse, and failed allocations. C layouts
 * are compared with clang's by the ABI generator. */
#include "tests/support/context.h"
#include "tests/support/ledger.h"
#include "types/type.h"

#include <stdio.h>

static const Type *laid_out(tn_context *cx, tn_type type) {
    tn_size_of(cx, type);
    assert_no_error(cx);
    return type_from_handle(cx, type);
}

static tn_type enum_of(tn_context *cx, tn_type integer, int64_t a, int64_t b, bool exhaustive) {
    const tn_enumerator values[] = {{"a", to_wide((int128)a)}, {"b", to_wide((int128)b)}};
    return tn_enum(cx, "E", integer, values, 2, exhaustive);
}

static void equal_parts_give_one_type(void **state) {
    tn_context *cx = *state;
    tn_type u32 = tn_uint(cx, 32);
    tn_type packed = tn_tuple(cx, TN_LAYOUT_PACKED, TN_TYPES(u32, tn_bool(cx)));
    assert_int_equal(tn_bit_size_of(cx, packed), 33);
    assert_int_equal(packed.index,
                     tn_tuple(cx, TN_LAYOUT_PACKED, TN_TYPES(u32, tn_bool(cx))).index);
    assert_int_equal(tn_c(cx, TN_C_UINT).index, u32.index);
    assert_int_equal(
        tn_pointer(cx, u32, 0).index,
        tn_pointer_with(cx, u32, TN_OPTIONS(tn_pointer_options, .alignment = 4)).index);
    assert_false(tn_same_type(cx, tn_int(cx, 32), u32));
    assert_false(tn_same_type(cx, tn_opaque(cx, "A"), tn_opaque(cx, "A")));
}

static void names_are_in_zig_notation(void **state) {
    tn_context *cx = *state;
    tn_type u8 = tn_uint(cx, 8), u3 = tn_uint(cx, 3);
    tn_type field =
        tn_pointer_with(cx, u3, TN_OPTIONS(tn_pointer_options, .alignment = 2, .bits = {2, 5, 3}));
    tn_type function =
        tn_signature(cx, tn_vector(cx, tn_float(cx, 32), 4),
                     TN_TYPES(tn_slice(cx, u8, TN_POINTER_CONST), field), TN_SIGNATURE_VARIADIC);
    assert_string_equal(tn_type_name(cx, function),
                        "fn ([]const u8, *align(2:5:2) u3, ...) @Vector(4, f32)");
}

static void fields_are_reordered_by_falling_alignment(void **state) {
    tn_context *cx = *state;
    tn_type u8 = tn_uint(cx, 8);
    tn_type record =
        tn_struct(cx, "S", TN_LAYOUT_AUTO,
                  TN_FIELDS({"a", u8}, {"b", tn_uint(cx, 64)}, {"c", u8}, {"d", tn_uint(cx, 24)}));
    const uint64_t offsets[] = {12, 0, 13, 8};
    for (uint32_t i = 0; i < 4; i++) assert_int_equal(tn_offset_of(cx, record, i), offsets[i]);
    assert_int_equal(tn_size_of(cx, record), 16);
}

static void packed_records_are_their_integer(void **state) {
    tn_context *cx = *state;
    tn_type inner =
        tn_union(cx, "U", TN_LAYOUT_PACKED, TN_FIELDS({"i", tn_int(cx, 5)}, {"b", tn_bool(cx)}));
    tn_type record = tn_struct(cx, "P", TN_LAYOUT_PACKED,
                               TN_FIELDS({"a", tn_uint(cx, 12)}, {"u", inner}, {"v", tn_void(cx)}));
    assert_int_equal(tn_align_of(cx, record), 4);
    assert_int_equal(tn_size_of(cx, record), 4);
    assert_string_equal(tn_type_name(cx, tn_child_type(cx, record)), "u17");
    assert_int_equal(tn_field_bit_offset(cx, record, 1), 12);
    assert_int_equal(tn_field_bit_size(cx, record, 1), 5);
}

static void optionals_use_spare_values(void **state) {
    tn_context *cx = *state;
    tn_type u8 = tn_uint(cx, 8), pointer = tn_pointer(cx, u8, 0), u32 = tn_uint(cx, 32);
    tn_type holder = tn_struct(cx, "H", TN_LAYOUT_AUTO, TN_FIELDS({"n", u32}, {"b", tn_bool(cx)}));
    const struct {
        tn_type payload;
        uint64_t size;
    } cases[] = {
        {pointer, 8},
        {tn_optional(cx, pointer), 16},
        {tn_pointer(cx, u8, TN_POINTER_ALLOW_ZERO), 16},
        {tn_slice(cx, u8, 0), 16},
        {tn_optional(cx, tn_bool(cx)), 1},
        {u32, 8},
        {tn_optional(cx, u32), 8},
        {tn_void(cx), 1},
        {holder, 8},
        {tn_array(cx, holder, 3), 24},
        {tn_array(cx, tn_bool(cx), 0), 1},
        {tn_array(cx, pointer, 1 << 20), (8 << 20) + 8},
        {enum_of(cx, u8, 0, 255, true), 1},
        {enum_of(cx, u8, 0, 1, false), 2},
        {tn_union(cx, "U", TN_LAYOUT_AUTO, TN_FIELDS({"b", tn_bool(cx)})), 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(tn_size_of(cx, tn_optional(cx, cases[i].payload)), cases[i].size);
}

static void a_bool_lends_254_values_and_no_more(void **state) {
    tn_context *cx = *state;
    tn_type type = tn_bool(cx);
    for (uint64_t null = 2; null < 256; null++) {
        type = tn_optional(cx, type);
        assert_int_equal(type_tag_value(laid_out(cx, type), 0), null);
    }
    assert_int_equal(tn_size_of(cx, type), 1);
    assert_int_equal(tn_size_of(cx, tn_optional(cx, type)), 2);
}

static void an_enum_lends_its_widest_gap(void **state) {
    tn_context *cx = *state;
    Niche niche = laid_out(cx, enum_of(cx, tn_int(cx, 16), -1, 3, true))->niche;
    assert_int_equal(niche.first, 4);
    assert_int_equal(niche.count, 0xffff - 4);
    assert_int_equal(niche.valid, 3);
}

static void variants_lie_beside_the_niche(void **state) {
    tn_context *cx = *state;
    tn_type u64 = tn_uint(cx, 64), text = tn_slice(cx, tn_uint(cx, 8), 0);
    tn_type two = tn_tagged_union(cx, "Two", TN_FIELDS({"number", u64}, {"text", text}));
    assert_int_equal(tn_size_of(cx, two), 16);
    assert_int_equal(tn_offset_of(cx, two, 0), 8);
    tn_type three = tn_tagged_union(
        cx, "Three", TN_FIELDS({"number", u64}, {"text", text}, {"none", tn_void(cx)}));
    assert_int_equal(tn_size_of(cx, three), 24);
    assert_string_equal(tn_type_name(cx, tn_child_type(cx, tn_child_type(cx, three))), "u2");

    tn_type nested = tn_tagged_union(
        cx, "Nested", TN_FIELDS({"a", u64}, {"inner", three}, {"b", text}, {"c", tn_void(cx)}));
    assert_int_equal(tn_size_of(cx, nested), 24);
    assert_int_equal(type_tag_value(laid_out(cx, nested), 2), 4);
    assert_int_equal(tn_size_of(cx, tn_tagged_union(cx, "One", TN_FIELDS({"only", u64}))), 8);
}

static void a_tag_with_its_own_values_is_stored_plainly(void **state) {
    tn_context *cx = *state;
    tn_type record = tn_record(cx, TN_KIND_TAGGED_UNION, "U", NULL);
    tn_set_backing(cx, record, enum_of(cx, tn_int(cx, 16), -2, 9, true));
    tn_add_field(cx, record, "a", tn_pointer(cx, record, 0), NULL);
    tn_add_field(cx, record, "b", tn_void(cx), NULL);
    tn_finish_record(cx, record);
    assert_int_equal(tn_size_of(cx, record), 16);
    assert_int_equal(type_tag_value(laid_out(cx, record), 0), 0xfffe);
}

static tn_type at_offsets(tn_context *cx, uint64_t first, uint64_t second) {
    tn_type u32 = tn_uint(cx, 32);
    tn_type record =
        tn_record(cx, TN_KIND_STRUCT, "R", TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    tn_add_field(cx, record, "a", u32,
                 TN_OPTIONS(tn_field_options, .has_offset = true, .offset = first));
    tn_add_field(cx, record, "b", u32,
                 TN_OPTIONS(tn_field_options, .has_offset = true, .offset = second));
    tn_add_field(cx, record, "c", u32, NULL);
    tn_finish_record(cx, record);
    return record;
}

static void fields_lie_at_explicit_offsets(void **state) {
    tn_context *cx = *state;
    tn_type record = at_offsets(cx, 18, 4);
    assert_int_equal(tn_offset_of(cx, record, 0), 18);
    assert_int_equal(tn_field_alignment(cx, record, 0), 2);
    assert_int_equal(tn_offset_of(cx, record, 2), 24);
    assert_int_equal(tn_size_of(cx, record), 28);
    tn_size_of(cx, at_offsets(cx, 7, 4));
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_size_of: fields 'b' and 'a' of R overlap");
}

/* Writing a bit-field must not touch its neighbour, which another thread may own. */
static void a_bit_fields_host_holds_no_other_field(void **state) {
    tn_context *cx = *state;
    tn_type record =
        tn_record(cx, TN_KIND_STRUCT, "R", TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    const tn_field_options *bits =
        TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 20);
    tn_add_field(cx, record, "narrow", tn_uint(cx, 32), bits);
    tn_add_field(cx, record, "byte", tn_uint(cx, 8), NULL);
    tn_add_field(cx, record, "whole", tn_uint(cx, 32), bits);
    tn_finish_record(cx, record);
    assert_int_equal(laid_out(cx, record)->fields[0].bits.host_size, 3);
    assert_int_equal(laid_out(cx, record)->fields[2].bits.host_size, 4);
}

static void a_record_may_have_many_fields(void **state) {
    tn_context *cx = *state;
    enum { COUNT = 100000 };
    char name[16];
    tn_type record = tn_record(cx, TN_KIND_TAGGED_UNION, "Wide", NULL);
    for (int i = 0; i < COUNT; i++) {
        snprintf(name, sizeof name, "f%d", i);
        tn_add_field(cx, record, name, tn_uint(cx, 8 << i % 4), NULL);
    }
    tn_finish_record(cx, record);
    assert_int_equal(tn_size_of(cx, record), 16);
    for (int i = 0; i <= COUNT; i++) {
        snprintf(name, sizeof name, "f%d", i);
        assert_int_equal(tn_find_field(cx, tn_child_type(cx, record), name), i < COUNT ? i : -1);
    }
}

static void sizes_do_not_overflow(void **state) {
    tn_context *cx = *state, *narrow = context_for("i686-linux-gnu");
    tn_size_of(cx, tn_array(cx, tn_uint(cx, 64), (uint64_t)1 << 61));
    assert_error(cx, TN_ERROR_LIMIT,
                 "tn_size_of: the size of [2305843009213693952]u64 overflows the target's limit "
                 "of 1152921504606846975 bytes");
    tn_type half = tn_array(narrow, tn_uint(narrow, 8), 1 << 30);
    tn_size_of(narrow, tn_struct(narrow, "S", TN_LAYOUT_C, TN_FIELDS({"a", half}, {"b", half})));
    assert_error(narrow, TN_ERROR_LIMIT,
                 "tn_size_of: the size of S overflows the target's limit of 2147483647 bytes");
    tn_context_release(narrow);
}

static void misuse_is_named(void **state) {
    tn_context *cx = *state, *other = context_for(NULL);
    tn_type u8 = tn_uint(cx, 8);
    tn_optional(cx, tn_bool(other));
    assert_error(cx, TN_ERROR_HANDLE, "tn_optional: the type handle is foreign or stale");
    tn_context_release(other);
    tn_array(cx, (tn_type){0}, 1);
    assert_error(cx, TN_ERROR_HANDLE, "tn_array: the type handle is null");
    tn_size_of(cx, tn_pointer(cx, tn_int(cx, 129), 0));
    assert_error(cx, TN_ERROR_LIMIT, "tn_int: an integer has at most 128 bits, not 129");
    tn_float(cx, 24);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_float: x86_64-linux-gnu has no float of 24 bits");
    tn_array(cx, tn_opaque(cx, "FILE"), 1);
    assert_error(cx, TN_ERROR_TYPE, "tn_array: FILE has no size, so it must be behind a pointer");
    tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"a", u8}, {"a", u8}));
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_struct: S has two fields named 'a'");
    enum_of(cx, u8, 7, 7, true);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_enum: 'a' and 'b' of E have the same value");
    enum_of(cx, u8, 0, 256, true);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_enum: the value of 'b' does not fit in u8");
    tn_type codes = tn_enum(cx, "Codes", tn_uint(cx, 8), NULL, 0, false);
    tn_name_enum_value(cx, codes, to_wide(256), "c");
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_name_enum_value: the value of 'c' does not fit in u8");
    tn_name_enum_value(cx, tn_uint(cx, 8), to_wide(1), "c");
    assert_error(cx, TN_ERROR_TYPE,
                 "tn_name_enum_value: expected an enum that is not exhaustive, found u8");
    tn_name_enum_value(cx, codes, to_wide(255), "c");
    assert_int_equal(tn_field_count(cx, codes), 0);
    tn_pointer_with(cx, u8, TN_OPTIONS(tn_pointer_options, .alignment = 3));
    assert_error(cx, TN_ERROR_ARGUMENT,
                 "tn_pointer_with: the alignment 3 is not a power of two of at most 268435456");
    tn_size_of(cx, tn_struct(cx, "P", TN_LAYOUT_PACKED, TN_FIELDS({"a", tn_array(cx, u8, 1)})));
    assert_error(cx, TN_ERROR_TYPE,
                 "tn_size_of: field 'a' of the packed P cannot be of type [1]u8");
    tn_record(cx, TN_KIND_STRUCT, "S", &(tn_record_options){.layout = TN_LAYOUT_C});
    assert_error(cx, TN_ERROR_ARGUMENT,
                 "tn_record: the tn_record_options has no size, or sets a member that this "
                 "version does not know");
}

/* ---- Each allocation fails in turn ---- */

static bool add_many_fields(tn_context *cx, void *data, tn_type record) {
    tn_type type = *(tn_type *)data;
    for (uint32_t i = 0; i < 100; i++) {
        type = tn_optional(cx, tn_tuple(cx, TN_LAYOUT_C, TN_TYPES(type, tn_slice(cx, record, 0))));
        tn_add_field(cx, record, tn_type_name(cx, tn_array(cx, tn_bool(cx), i)), type, NULL);
    }
    return true;
}

static void lay_out_records(Ledger *ledger) {
    tn_context *cx = ledger_context(ledger);
    tn_source_file(cx, "a.src");
    tn_type first = enum_of(cx, tn_c(cx, TN_C_INT), 5, -5, true);
    tn_type record =
        tn_record(cx, TN_KIND_TAGGED_UNION, "U",
                  TN_OPTIONS(tn_record_options, .lazy_fields = add_many_fields, .data = &first));
    uint64_t size = tn_size_of(cx, record) + tn_size_of(cx, at_offsets(cx, 8, 0));
    bool has_failed = ledger_has_refused(ledger);
    if (has_failed) assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
    tn_context_release(cx);
    if (!has_failed) assert_true(size > 0);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(lay_out_records) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(equal_parts_give_one_type),
        CONTEXT_TEST(names_are_in_zig_notation),
        CONTEXT_TEST(fields_are_reordered_by_falling_alignment),
        CONTEXT_TEST(packed_records_are_their_integer),
        CONTEXT_TEST(optionals_use_spare_values),
        CONTEXT_TEST(a_bool_lends_254_values_and_no_more),
        CONTEXT_TEST(an_enum_lends_its_widest_gap),
        CONTEXT_TEST(variants_lie_beside_the_niche),
        CONTEXT_TEST(a_tag_with_its_own_values_is_stored_plainly),
        CONTEXT_TEST(fields_lie_at_explicit_offsets),
        CONTEXT_TEST(a_bit_fields_host_holds_no_other_field),
        CONTEXT_TEST(a_record_may_have_many_fields),
        CONTEXT_TEST(sizes_do_not_overflow),
        CONTEXT_TEST(misuse_is_named),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
