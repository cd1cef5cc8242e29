/* Random types and values for the property tests. */
#include "tests/bridge/samples.h"

#include "base/number.h"
#include "tenon/derive.h"
#include "tests/support/random.h"

#include <stdio.h>

enum { MOST_PARTS = 5 };

static uint32_t below(Sampler *s, uint32_t limit) {
    return (uint32_t)(next_random(&s->state) % limit);
}

/* ---- Types ---- */

/* Names that a C header must survive, among plain ones. */
static const char *const field_names[] = {"x",     "int",  "a b", "class", "a_b",
                                          "\"q\"", "NULL", "*/",  "tag"};

static const char *type_name(Sampler *s, char *room, size_t size) {
    static const char *const stems[] = {"Point", "List(u8)", "struct", "a\"b", "9 lives", "größe"};
    snprintf(room, size, "%s%u", stems[below(s, COUNT_OF(stems))], s->names++);
    return room;
}

static tn_type any_integer(Sampler *s, uint32_t most_bits) {
    static const uint32_t usual[] = {8, 8, 16, 32, 64, 128};
    uint32_t bits = below(s, 3) ? usual[below(s, COUNT_OF(usual))] : 1 + below(s, 128);
    if (bits > most_bits) bits = 1 + bits % most_bits;
    return below(s, 2) ? tn_int(s->cx, bits) : tn_uint(s->cx, bits);
}

static tn_type any_enum(Sampler *s) {
    char name[32];
    tn_enumerator items[MOST_PARTS];
    uint32_t count = 1 + below(s, MOST_PARTS);
    bool is_signed = below(s, 2), is_sparse = below(s, 2);
    for (uint32_t i = 0; i < count; i++) {
        int128 value = is_sparse ? (int128)i * 7 - (is_signed ? 9 : -3) : i;
        items[i] = (tn_enumerator){field_names[i], to_wide((uint128)value)};
    }
    tn_type integer = (is_signed ? tn_int : tn_uint)(s->cx, 6 + below(s, 20));
    return tn_enum(s->cx, type_name(s, name, sizeof name), integer, items, count, true);
}

static tn_type packed_part(Sampler *s, int depth);

static tn_type packed_struct(Sampler *s, int depth) {
    char name[32];
    tn_field_spec fields[3];
    uint32_t count = 1 + below(s, 3);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = (tn_field_spec){field_names[i], packed_part(s, i == 0 ? depth : 0)};
    return tn_struct(s->cx, type_name(s, name, sizeof name), TN_LAYOUT_PACKED, fields, count);
}

static tn_type packed_part(Sampler *s, int depth) {
    switch (below(s, depth ? 5 : 4)) {
    case 0: return tn_bool(s->cx);
    case 1: return any_enum(s);
    case 4: return packed_struct(s, 0);
    default: return any_integer(s, 25);
    }
}

static void add_any_field(Sampler *s, tn_type record, const char *name, int depth, bool is_c) {
    tn_field_options options = {.size = sizeof options};
    tn_type type;
    if (is_c && below(s, 4) == 0) {
        type = (below(s, 2) ? tn_int : tn_uint)(s->cx, 8U << below(s, 4));
        options.is_bit_field = true;
        options.bit_width = 1 + below(s, (uint32_t)tn_bit_size_of(s->cx, type));
    } else {
        type = below(s, 12) ? sample_type(s, depth - 1) : tn_void(s->cx);
        if (below(s, 8) == 0) options.alignment = 1U << below(s, 6);
    }
    tn_add_field(s->cx, record, name, type, &options);
}

static tn_type any_struct(Sampler *s, int depth) {
    char name[32];
    bool is_c = below(s, 2);
    tn_record_options options = {.size = sizeof options,
                                 .layout = is_c ? TN_LAYOUT_C : TN_LAYOUT_AUTO};
    if (is_c && below(s, 6) == 0) options.max_alignment = 1U << below(s, 3);
    tn_type record = tn_record(s->cx, TN_KIND_STRUCT, type_name(s, name, sizeof name), &options);
    uint32_t first = below(s, 4), count = below(s, MOST_PARTS);
    tn_add_field(s->cx, record, "first", any_integer(s, 128), NULL);
    for (uint32_t i = 0; i < count; i++)
        add_any_field(s, record, field_names[first + i], depth, is_c);
    tn_finish_record(s->cx, record);
    return record;
}

static tn_type any_tagged_union(Sampler *s, int depth) {
    char name[32];
    tn_field_spec variants[MOST_PARTS];
    uint32_t count = 2 + below(s, MOST_PARTS - 1);
    for (uint32_t i = 0; i < count; i++)
        variants[i] = (tn_field_spec){field_names[i],
                                      below(s, 2) ? sample_type(s, depth - 1) : tn_void(s->cx)};
    return tn_tagged_union(s->cx, type_name(s, name, sizeof name), variants, count);
}

/* What a slice or a pointer holds must have a size. */
static tn_type sized_type(Sampler *s, int depth) {
    tn_type type = sample_type(s, depth);
    return tn_size_of(s->cx, type) ? type : tn_uint(s->cx, 8);
}

tn_type sample_type(Sampler *s, int depth) {
    tn_context *cx = s->cx;
    switch (depth > 0 ? 3 + below(s, 12) : below(s, 6)) {
    case 0: return tn_bool(cx);
    case 1: return any_enum(s);
    case 2: return tn_float(cx, 32U << below(s, 2));
    case 3: return packed_struct(s, 1);
    case 4:
    case 5: return any_integer(s, 128);
    case 6: {
        tn_type element = sample_type(s, depth - 1);
        return tn_array(cx, element, below(s, 4));
    }
    case 7: return tn_slice(cx, sized_type(s, depth - 1), TN_POINTER_CONST);
    case 8: return tn_pointer(cx, sized_type(s, depth - 1), TN_POINTER_CONST);
    case 9:
    case 10: return tn_optional(cx, sample_type(s, depth - 1));
    case 11: return any_tagged_union(s, depth);
    case 12: return tn_vector(cx, tn_int(cx, 16), 4);
    default: return any_struct(s, depth);
    }
}

/* ---- Values ---- */

static void put_little_endian(Buffer *borsh, uint128 number, uint64_t size) {
    for (uint64_t i = 0; i < size; i++) buffer_add_char(borsh, (char)(number >> 8 * i));
}

static tn_const integer_value(Sampler *s, tn_type type, uint32_t bits, Buffer *borsh) {
    uint128 number = next_random(&s->state);
    number = below(s, 4) ? number << 64 | next_random(&s->state) : (uint128)1 << (bits - 1);
    number = extend_bits(number, bits, tn_is_signed(s->cx, type));
    uint64_t size = 1;
    while (8 * size < tn_bit_size_of(s->cx, type)) size *= 2;
    put_little_endian(borsh, number, size);
    return tn_const_wide(s->m, type, to_wide(number));
}

/* With the exponent's lowest bit clear, it is no NaN. */
static tn_const float_value(Sampler *s, tn_type type, Buffer *borsh) {
    uint64_t size = tn_size_of(s->cx, type), bits = next_random(&s->state);
    bits = size == 4 ? bits & 0xff7fffffU : bits & ~((uint64_t)1 << 52);
    put_little_endian(borsh, bits, size);
    return tn_const_float_bits(s->m, type, (tn_wide){bits, 0});
}

static tn_const items_value(Sampler *s, tn_type type, Buffer *borsh) {
    tn_const items[MOST_PARTS];
    uint64_t count = tn_length_of(s->cx, type);
    for (uint64_t i = 0; i < count; i++)
        items[i] = sample_value(s, tn_child_type(s->cx, type), borsh);
    return tn_const_aggregate(s->m, type, items, count);
}

static tn_const slice_value(Sampler *s, tn_type type, Buffer *borsh) {
    tn_context *cx = s->cx;
    uint32_t count = below(s, 4);
    put_little_endian(borsh, count, 4);
    tn_const items = items_value(s, tn_array(cx, tn_child_type(cx, type), count), borsh);
    tn_const array = tn_const_global(s->m, NULL, items, TN_GLOBAL_CONST);
    tn_const first = tn_const_pointer_cast(s->m, tn_field_type(cx, type, 0), array, 0);
    return tn_const_aggregate(s->m, type,
                              TN_CONSTS(first, tn_const_uint(s->m, tn_usize(cx), count)));
}

static tn_const struct_value(Sampler *s, tn_type type, Buffer *borsh) {
    tn_const fields[MOST_PARTS];
    uint32_t count = tn_field_count(s->cx, type);
    for (uint32_t i = 0; i < count; i++) {
        tn_type field = tn_field_type(s->cx, type, i);
        uint64_t bits = min_u64(tn_field_bit_size(s->cx, type, i), tn_bit_size_of(s->cx, field));
        fields[i] = tn_kind_of(s->cx, field) == TN_KIND_INT ? integer_value(s, field, bits, borsh)
                                                            : sample_value(s, field, borsh);
    }
    return tn_const_aggregate(s->m, type, fields, count);
}

static uint32_t choose_variant(Sampler *s, uint32_t count, Buffer *borsh) {
    uint32_t variant = below(s, count);
    put_little_endian(borsh, variant, 1);
    return variant;
}

tn_const sample_value(Sampler *s, tn_type type, Buffer *borsh) {
    tn_context *cx = s->cx;
    tn_module *m = s->m;
    switch (tn_kind_of(cx, type)) {
    case TN_KIND_BOOL: return tn_const_bool(m, choose_variant(s, 2, borsh));
    case TN_KIND_INT: return integer_value(s, type, tn_bit_size_of(cx, type), borsh);
    case TN_KIND_FLOAT: return float_value(s, type, borsh);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return items_value(s, type, borsh);
    case TN_KIND_SLICE: return slice_value(s, type, borsh);
    case TN_KIND_STRUCT: return struct_value(s, type, borsh);
    case TN_KIND_POINTER:
        return tn_const_global(m, NULL, sample_value(s, tn_child_type(cx, type), borsh),
                               TN_GLOBAL_CONST);
    case TN_KIND_OPTIONAL:
        if (!choose_variant(s, 2, borsh)) return tn_const_null(m, type);
        return tn_const_some(m, type, sample_value(s, tn_child_type(cx, type), borsh));
    case TN_KIND_ENUM: {
        uint32_t variant = choose_variant(s, tn_field_count(cx, type), borsh);
        return tn_const_wide(m, type, tn_enumerator_value(cx, type, variant));
    }
    case TN_KIND_TAGGED_UNION: {
        uint32_t variant = choose_variant(s, tn_field_count(cx, type), borsh);
        return tn_const_variant(m, type, variant,
                                sample_value(s, tn_field_type(cx, type, variant), borsh));
    }
    default: return tn_const_zero(m, type);
    }
}
