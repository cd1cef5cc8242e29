/* Sizes, alignments and offsets, most of them asked of the library. */
#include "lang/generic/generic.h"

/* The integers that exist only at compile time here still have Zig's layout. */
static bool is_unlowered_integer(const Type *type) {
    return type->kind == TYPE_INT && type->bits > WIDEST_RUNTIME_INTEGER;
}

static uint32_t widest_alignment(Sema *s) {
    return type_alignment(s, make_int_type(s, false, WIDEST_RUNTIME_INTEGER));
}

static uint64_t answered(Sema *s, uint64_t answer) {
    check_library(s);
    return answer;
}

uint64_t type_size(Sema *s, Type *type) {
    if (is_unlowered_integer(type)) return align_up((type->bits + 7) / 8, widest_alignment(s));
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_FUNCTION)
        fail(s, "no size available for type '%s'", type_text(s, type));
    if (type_is_dynamic(s, type)) fail_inspecting(s, "take the size of", type);
    return answered(s, tn_size_of(s->cx, lower_type(s, type)));
}

uint32_t type_alignment(Sema *s, Type *type) {
    if (is_unlowered_integer(type)) return widest_alignment(s);
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_FUNCTION) return 1;
    if (s->dyn && type->kind == TYPE_DYN) fail_inspecting(s, "take the alignment of", type);
    return (uint32_t)answered(s, tn_align_of(s->cx, lower_type(s, type)));
}

uint64_t type_bit_size(Sema *s, Type *type) {
    if (type->kind == TYPE_INT || type->kind == TYPE_FLOAT) return type->bits;
    if (type->kind == TYPE_BOOL) return 1;
    if (type->kind == TYPE_VECTOR) return type->length * type_bit_size(s, type->child);
    if (type->kind == TYPE_ENUM || type_is_packed(type)) return record_tag(s, type)->bits;
    uint64_t size = type_size(s, type);
    if (size > UINT64_MAX / 8) fail(s, "the bit size of '%s' overflows", type_text(s, type));
    if (type->kind != TYPE_ARRAY || size == 0) return 8 * size;
    return 8 * (size - type_size(s, type->child)) + type_bit_size(s, type->child);
}

uint64_t field_offset_in_bits(Sema *s, Type *type, uint32_t index) {
    if (type->record->layout != LAYOUT_PACKED ||
        record_tag(s, type)->bits <= WIDEST_RUNTIME_INTEGER)
        return answered(s, tn_field_bit_offset(s->cx, lower_type(s, type), index));
    uint64_t offset = 0;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < index; i++)
        offset += type_bit_size(s, field_type(s, type, i));
    return offset;
}

uint32_t access_alignment(Sema *s, Access access, Type *type) {
    return access.alignment ? 1U << (access.alignment - 1) : type_alignment(s, type);
}

Access access_aligned(Access access, uint32_t alignment) {
    access.alignment = alignment ? (uint8_t)(floor_log2(alignment) + 1) : 0;
    return access;
}
