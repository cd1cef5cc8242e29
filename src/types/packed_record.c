/* Packed structs and unions, whose fields are bits of one backing integer. */
#include "types/internal.h"

#include <inttypes.h>

/* Whether a value of the type is `bits` bits and nothing else. */
static bool has_bit_pattern(const Type *type) {
    return type->kind == TN_KIND_VOID || type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT ||
           type->kind == TN_KIND_FLOAT || type->kind == TN_KIND_ENUM || type_is_address(type) ||
           type->layout == TN_LAYOUT_PACKED;
}

static bool may_be_narrower(const Type *type) {
    return type->kind == TN_KIND_INT || type->kind == TN_KIND_ENUM;
}

/* No integer is as wide as such a host, so the builder takes it for a bit-field in two pieces. */
static bool check_widest_host(tn_context *cx, const Type *type, tn_bit_range bits) {
    bool is_straddled = bits.offset < 8 && bits.offset + bits.width > 128;
    return (is_straddled && may_be_narrower(type)) ||
           context_fail(
               cx, TN_ERROR_ARGUMENT,
               "a host of 17 bytes is for an integer or an enum that has bits in them all");
}

bool type_check_bit_range(tn_context *cx, Type *type, tn_bit_range bits) {
    if (!bits.host_size) return true;
    if (bits.host_size > sizeof(uint128) && !check_widest_host(cx, type, bits)) return false;
    if (has_bit_pattern(type)) {
        if (!type_lay_out(cx, type)) return false;
        if (bits.width == type->bits ||
            (may_be_narrower(type) && bits.width && bits.width < type->bits))
            return true;
    }
    return context_fail_types(cx, NULL, type, "%s cannot lie in a range of %u bits",
                              type_name(cx, type), bits.width);
}

static bool count_bits(tn_context *cx, Type *record, uint64_t *total) {
    *total = 0;
    for (uint32_t i = 0; i < record->field_count; i++) {
        Field *field = &record->fields[i];
        if (!has_bit_pattern(field->type) || field->type->has_roots)
            return context_fail_at(cx, field->location, TN_ERROR_TYPE,
                                   "field '%s' of the packed %s cannot be of type %s", field->name,
                                   type_name(cx, record), type_name(cx, field->type));
        if (!layout_contain(cx, record, field->type)) return false;
        uint64_t offset = record->kind == TN_KIND_STRUCT ? *total : 0;
        field->bits = (tn_bit_range){.offset = (uint16_t)offset, .width = field->type->bits};
        *total = max_u64(*total, offset + field->type->bits);
    }
    return true;
}

static bool choose_backing(tn_context *cx, Type *record, uint64_t bits) {
    if (record->child && record->child->bits != bits)
        return context_fail_at(cx, record->location, TN_ERROR_TYPE,
                               "the fields of %s take %" PRIu64 " bits, but it is backed by %s",
                               type_name(cx, record), bits, type_name(cx, record->child));
    if (bits > 128)
        return context_fail_at(cx, record->location, TN_ERROR_LIMIT,
                               "the fields of %s take %" PRIu64
                               " bits, but a packed record has at most 128",
                               type_name(cx, record), bits);
    if (!record->child) record->child = type_integer(cx, (uint32_t)bits, false);
    return record->child;
}

bool packed_record_place(tn_context *cx, Type *record) {
    uint64_t bits;
    if (!count_bits(cx, record, &bits) || !choose_backing(cx, record, bits)) return false;
    const Type *backing = record->child;
    for (uint32_t i = 0; i < record->field_count; i++) {
        record->fields[i].bits.host_size = (uint16_t)backing->size;
        record->fields[i].alignment = backing->alignment;
    }
    record->bits = backing->bits;
    type_settle(record, type_shape(backing), backing->machine);
    return true;
}
