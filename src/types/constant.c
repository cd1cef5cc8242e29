/* Turning values into the target's bytes. Bytes are allocated at the first that is not zero. */
#include "types/constant.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { HOST_IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

static uint128 read_bytes(const uint8_t *bytes, uint32_t size, bool big_endian) {
    uint128 number = 0;
    for (uint32_t i = 0; i < size; i++) number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

bool constant_check_integer(tn_context *cx, const Type *type, uint128 number, bool is_negative) {
    if (type_holds(type, number, is_negative)) return true;
    tn_wide magnitude = to_wide(is_negative ? -number : number);
    const char *sign = is_negative ? "-" : "", *name = type_name(cx, type);
    if (magnitude.high)
        return context_fail(cx, TN_ERROR_ARGUMENT, "%s cannot hold %s0x%" PRIx64 "%016" PRIx64,
                            name, sign, magnitude.high, magnitude.low);
    return context_fail(cx, TN_ERROR_ARGUMENT, "%s cannot hold %s%" PRIu64, name, sign,
                        magnitude.low);
}

bool constant_is_zeros(const Constant *constant) {
    if (constant->relocation_count) return false;
    for (uint64_t at = 0; constant->bytes && at < constant->type->size; at++)
        if (constant->bytes[at]) return false;
    return true;
}

uint128 constant_read(const Target *target, const Constant *constant, uint64_t offset,
                      uint32_t size) {
    if (!constant->bytes) return 0;
    return read_bytes(constant->bytes + offset, size, target->facts.big_endian);
}

/* A wider format has a 15-bit exponent, and every double is a normal number in it. x87's has 64
 * bits of significand with an explicit leading one; binary128 has 112 and leaves that out. */
static uint128 widen_double(uint64_t bits, uint32_t width) {
    enum { FRACTION_BITS = 52, BIAS = 1023, WIDE_BIAS = 16383 };
    uint64_t one = (uint64_t)1 << FRACTION_BITS, significand = bits & (one - 1);
    int32_t exponent = (int32_t)(bits >> FRACTION_BITS & 0x7ff);
    if (exponent) {
        significand |= one;
        exponent = exponent == 0x7ff ? 0x7fff : exponent - BIAS + WIDE_BIAS;
    } else if (significand) {
        int32_t shift = FRACTION_BITS - (int32_t)floor_log2(significand);
        significand <<= shift;
        exponent = 1 - shift - BIAS + WIDE_BIAS;
    }
    uint128 top = bits >> 63 << 15 | (uint32_t)exponent;
    if (width == 80) return top << 64 | significand << (63 - FRACTION_BITS);
    return top << 112 | (uint128)(significand & (one - 1)) << (112 - FRACTION_BITS);
}

/* To nearest, and a tie to even. A NaN stays one, and keeps the top of its payload. */
static uint32_t half_of_double(uint64_t bits) {
    enum { FRACTION_BITS = 52, KEPT = 10, LEAST_EXPONENT = -14, INFINITE = 0x7c00, QUIET = 0x200 };
    uint64_t one = (uint64_t)1 << FRACTION_BITS, fraction = bits & (one - 1);
    uint32_t sign = (uint32_t)(bits >> 63) << 15;
    int32_t exponent = (int32_t)(bits >> FRACTION_BITS & 0x7ff) - 1023;
    if (exponent == 1024 && fraction)
        return sign | INFINITE | QUIET | (uint32_t)(fraction >> (FRACTION_BITS - KEPT));
    if (exponent > 15) return sign | INFINITE;
    if (exponent < LEAST_EXPONENT - KEPT - 1) return sign;
    int32_t binade = exponent < LEAST_EXPONENT ? LEAST_EXPONENT : exponent;
    int32_t lost = FRACTION_BITS - KEPT + binade - exponent;
    uint64_t digits = one | fraction;
    digits += ((uint64_t)1 << (lost - 1)) - 1 + (digits >> lost & 1);
    return sign | (((uint32_t)(binade - LEAST_EXPONENT) << KEPT) + (uint32_t)(digits >> lost));
}

uint128 constant_float_bits(double value, uint32_t width) {
    if (width == 32) {
        float narrow = (float)value;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        return bits;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (width == 16) return half_of_double(bits);
    return width == 64 ? bits : widen_double(bits, width);
}

/* ---- Writing ---- */

static bool check_size(ConstantDraft *draft) {
    const Type *type = draft->result.type;
    return type->size <= CONSTANT_MAX_SIZE ||
           context_fail(draft->cx, TN_ERROR_LIMIT,
                        "a constant of type %s must be all zeros, being over %" PRIu64 " bytes",
                        type_name(draft->cx, type), CONSTANT_MAX_SIZE);
}

static uint8_t *own_bytes(ConstantDraft *draft) {
    Constant *result = &draft->result;
    if (!result->bytes && check_size(draft))
        result->bytes = arena_allocate_zeroed(draft->arena, result->type->size, 1);
    return (uint8_t *)result->bytes;
}

static bool write_number(ConstantDraft *draft, uint64_t offset, uint32_t size, uint128 number) {
    if (size == 0 || (number == 0 && !draft->result.bytes)) return true;
    uint8_t *bytes = own_bytes(draft);
    if (!bytes) return false;
    bool big_endian = draft->cx->target->facts.big_endian;
    for (uint32_t i = 0; i < size; i++, number >>= 8)
        bytes[offset + (big_endian ? size - 1 - i : i)] = (uint8_t)number;
    return true;
}

/* At the start of a constant that is still all zeros. */
static bool write_run(ConstantDraft *draft, const uint8_t *given, size_t size) {
    if (size == 0 || (given[0] == 0 && memcmp(given, given + 1, size - 1) == 0)) return true;
    uint8_t *bytes = own_bytes(draft);
    if (bytes) memcpy(bytes, given, size);
    return bytes;
}

/* A host may be wider than any integer, so this goes a bit at a time. */
static bool write_bits(ConstantDraft *draft, const Field *field, const Constant *item) {
    const Target *target = draft->cx->target;
    if (item->relocation_count)
        return context_fail(draft->cx, TN_ERROR_ARGUMENT,
                            "the address of a symbol cannot be packed into field '%s'",
                            field->name);
    uint128 number = constant_read(target, item, 0, (uint32_t)item->type->size);
    number &= low_bits(field->bits.width);
    if (number == 0) return true;
    uint8_t *bytes = own_bytes(draft);
    if (!bytes) return false;
    uint32_t last = field->bits.host_size - 1U;
    for (uint32_t bit = field->bits.offset; number; bit++, number >>= 1)
        bytes[field->offset + (target->facts.big_endian ? last - bit / 8 : bit / 8)] |=
            (uint8_t)((number & 1) << bit % 8);
    return true;
}

static bool reserve_relocations(ConstantDraft *draft, uint64_t count) {
    if (count == 0) return true;
    if (check_size(draft))
        draft->result.relocations = arena_allocate(draft->arena, count * sizeof(Relocation));
    return draft->result.relocations;
}

/* There is room for the item's relocations. */
static bool write_item(ConstantDraft *draft, uint64_t offset, const Constant *item) {
    Constant *result = &draft->result;
    result->is_raw |= item->is_raw;
    for (uint32_t i = 0; i < item->relocation_count; i++) {
        Relocation *added = (Relocation *)&result->relocations[result->relocation_count++];
        *added = item->relocations[i];
        added->offset += offset;
    }
    if (!item->bytes) return true;
    uint8_t *bytes = own_bytes(draft);
    if (bytes) memcpy(bytes + offset, item->bytes, item->type->size);
    return bytes;
}

static bool write_field(ConstantDraft *draft, const Field *field, const Constant *item) {
    if (!field->name) return true;
    return field->bits.host_size ? write_bits(draft, field, item)
                                 : write_item(draft, field->offset, item);
}

static int compare_relocations(const void *left, const void *right) {
    uint64_t a = ((const Relocation *)left)->offset, b = ((const Relocation *)right)->offset;
    return (a > b) - (a < b);
}

static void sort_relocations(Constant *constant) {
    Relocation *relocations = (Relocation *)constant->relocations;
    for (uint32_t i = 1; i < constant->relocation_count; i++) {
        if (relocations[i - 1].offset < relocations[i].offset) continue;
        qsort(relocations, constant->relocation_count, sizeof *relocations, compare_relocations);
        return;
    }
}

/* ---- Each kind of constant ---- */

bool constant_scalar(ConstantDraft *draft, uint128 bits) {
    return write_number(draft, 0, (uint32_t)draft->result.type->size, bits);
}

bool constant_address(ConstantDraft *draft, uint32_t symbol, int64_t addend) {
    Relocation relocation = {.addend = addend, .symbol = symbol};
    draft->result.relocations = arena_copy(draft->arena, &relocation, sizeof relocation);
    draft->result.relocation_count = 1;
    return draft->result.relocations;
}

bool constant_undefined(ConstantDraft *draft) {
    const Niche *niche = &draft->result.type->niche;
    draft->result.is_undefined = true;
    return write_number(draft, niche->offset, niche->size, niche->valid);
}

bool constant_aggregate(ConstantDraft *draft, const Constant *const *items) {
    const Type *type = draft->result.type;
    bool has_fields = type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_SLICE;
    uint64_t count = has_fields ? type->field_count : type->length, relocation_count = 0;
    for (uint64_t i = 0; i < count; i++) relocation_count += items[i]->relocation_count;
    if (!reserve_relocations(draft, relocation_count)) return false;
    for (uint64_t i = 0; i < count; i++)
        if (!(has_fields ? write_field(draft, &type->fields[i], items[i])
                         : write_item(draft, i * type->child->size, items[i])))
            return false;
    sort_relocations(&draft->result);
    return true;
}

bool constant_repeat(ConstantDraft *draft, const Constant *element) {
    const Type *type = draft->result.type;
    if (!element->bytes && !element->relocation_count) return true;
    if (!reserve_relocations(draft, type->length * element->relocation_count)) return false;
    for (uint64_t i = 0; i < type->length; i++)
        if (!write_item(draft, i * element->type->size, element)) return false;
    return true;
}

/* For elements that change their byte order, or that have bits to spare. */
static bool convert_scalars(ConstantDraft *draft, const uint8_t *elements) {
    const Type *type = draft->result.type, *element = type->child;
    uint32_t size = (uint32_t)element->size;
    for (uint64_t i = 0; i < type->length; i++) {
        uint128 given = read_bytes(elements + i * size, size, HOST_IS_BIG_ENDIAN);
        uint128 number = extend_bits(given, element->bits, element->is_signed);
        if (element->kind != TN_KIND_FLOAT && (number & low_bits(8 * size)) != given)
            return context_fail(draft->cx, TN_ERROR_ARGUMENT,
                                "element %" PRIu64 " does not fit in %s", i,
                                type_name(draft->cx, element));
        if (!write_number(draft, i * size, size, number)) return false;
    }
    return true;
}

bool constant_scalars(ConstantDraft *draft, const void *elements) {
    const Type *type = draft->result.type, *element = type->child;
    size_t size = type->length * element->size;
    if (size == 0) return true;
    bool keeps_order =
        element->size == 1 || draft->cx->target->facts.big_endian == HOST_IS_BIG_ENDIAN;
    if (!keeps_order || element->bits != 8 * element->size) return convert_scalars(draft, elements);

    return write_run(draft, elements, size);
}

bool constant_bytes(ConstantDraft *draft, const void *bytes, size_t size,
                    uint64_t relocation_count) {
    draft->result.is_raw = draft->result.type->form == FORM_MEMORY;
    return reserve_relocations(draft, relocation_count) && write_run(draft, bytes, size);
}

bool constant_overlay(ConstantDraft *draft, uint64_t offset, const Constant *item) {
    draft->result.is_raw |= item->relocation_count && item->type->size != draft->result.type->size;
    return write_number(draft, offset, (uint32_t)item->type->size, 0) &&
           write_item(draft, offset, item);
}

bool constant_variant(ConstantDraft *draft, uint32_t index, const Constant *payload) {
    const Type *type = draft->result.type;
    if (payload && !(reserve_relocations(draft, payload->relocation_count) &&
                     write_field(draft, &type->fields[index], payload)))
        return false;
    if (type->tag.in_niche && index == type->tag.untagged) return true;
    return write_number(draft, type->tag.offset, type->tag.size, type_tag_value(type, index));
}
