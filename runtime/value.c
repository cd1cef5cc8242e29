/* Reading and writing the parts of a value in memory. */
#include "runtime/value.h"

/* Where the byte of that significance lies in an integer of `size` bytes. */
static size_t byte_position(size_t significance, size_t size) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? size - 1 - significance : significance;
}

tn_wide tn_rt_load(const uint8_t *address, size_t size) {
    uint64_t halves[2] = {0};
    for (size_t i = 0; i < size; i++)
        halves[i / 8] |= (uint64_t)address[byte_position(i, size)] << i % 8 * 8;
    return (tn_wide){halves[0], halves[1]};
}

void tn_rt_store(uint8_t *address, size_t size, tn_wide number) {
    for (size_t i = 0; i < size; i++)
        address[byte_position(i, size)] =
            (uint8_t)((i < 8 ? number.low : number.high) >> i % 8 * 8);
}

/* `bits` is from 1 to 64. */
static uint64_t extend_word(uint64_t word, size_t bits, bool is_signed) {
    size_t spare = 64 - bits;
    return is_signed ? (uint64_t)((int64_t)(word << spare) >> spare) : word << spare >> spare;
}

tn_wide tn_rt_extend(tn_wide number, size_t bits, bool is_signed) {
    if (bits == 0) return (tn_wide){0, 0};
    if (bits > 64) return (tn_wide){number.low, extend_word(number.high, bits - 64, is_signed)};
    uint64_t low = extend_word(number.low, bits, is_signed);
    return (tn_wide){low, is_signed && low >> 63 ? UINT64_MAX : 0};
}

tn_wide tn_rt_integer(const tn_descriptor *type, const uint8_t *value) {
    return tn_rt_extend(tn_rt_load(value, type->size), type->bits, type->flags & TN_TRAIT_SIGNED);
}

long double tn_rt_float(const tn_descriptor *type, const uint8_t *value) {
    union {
        float narrow;
        double wide;
        long double widest;
    } number = {0};
    memcpy(&number, value, type->size < sizeof number ? type->size : sizeof number);
    if (type->bits == 32) return number.narrow;
    return type->bits == 64 ? number.wide : number.widest;
}

bool tn_rt_holds_error(const tn_descriptor *type, const uint8_t *value) {
    const tn_field_descriptor *error = &type->fields.ptr[FIELD_ERROR];
    return tn_rt_load(value + error->offset, error->type->size).low != 0;
}

void tn_rt_store_sentinel(const tn_descriptor *type, uint8_t *element) {
    if (type->child->kind == TN_KIND_OPTIONAL)
        tn_rt_set_variant(type->child, element, 0);
    else
        tn_rt_store(element, type->child->size, tn_rt_sentinel(type));
}

/* ---- Bit ranges. A host may be 17 bytes long, so they move bit by bit. ---- */

const uint8_t *tn_rt_field(const tn_field_descriptor *field, const uint8_t *record,
                           Unpacked *room) {
    const uint8_t *host = record + field->offset;
    if (field->host_size == 0) return host;
    uint64_t halves[2] = {0};
    for (size_t i = 0; i < field->bit_width; i++) {
        size_t at = field->bit_offset + i;
        uint64_t bit = host[byte_position(at / 8, field->host_size)] >> at % 8 & 1;
        halves[i / 64] |= bit << i % 64;
    }
    bool is_signed = field->type->flags & TN_TRAIT_SIGNED;
    tn_wide number = tn_rt_extend((tn_wide){halves[0], halves[1]}, field->bit_width, is_signed);
    tn_rt_store(room->bytes, field->type->size, number);
    return room->bytes;
}

void tn_rt_pack(const tn_field_descriptor *field, uint8_t *record, const Unpacked *value) {
    tn_wide number = tn_rt_load(value->bytes, field->type->size);
    for (size_t i = 0; i < field->bit_width; i++) {
        size_t at = field->bit_offset + i;
        uint8_t *byte = record + field->offset + byte_position(at / 8, field->host_size);
        unsigned bit = (i < 64 ? number.low : number.high) >> i % 64 & 1;
        *byte = (uint8_t)((*byte & ~(1U << at % 8)) | bit << at % 8);
    }
}

/* ---- Variants ---- */

static tn_wide variant_value(const tn_descriptor *type, size_t variant) {
    return (tn_wide){type->fields.ptr[variant].value_low, type->fields.ptr[variant].value_high};
}

static bool has_value(const tn_descriptor *type, size_t variant, tn_wide number, size_t bits) {
    return tn_rt_same_number(tn_rt_extend(variant_value(type, variant), bits, false), number);
}

/* Most variants are numbered by their position, so that is tried first. */
static size_t find_variant(const tn_descriptor *type, tn_wide number, size_t bits) {
    number = tn_rt_extend(number, bits, false);
    if (number.low < type->fields.len && has_value(type, (size_t)number.low, number, bits))
        return (size_t)number.low;
    for (size_t i = 0; i < type->fields.len; i++)
        if (has_value(type, i, number, bits)) return i;
    return NO_VARIANT;
}

size_t tn_rt_variant(const tn_descriptor *type, const uint8_t *value) {
    if (type->kind == TN_KIND_ENUM)
        return find_variant(type, tn_rt_load(value, type->size), type->bits);
    const tn_tag_descriptor *tag = &type->tag;
    size_t bits = (size_t)8 * tag->size;
    tn_wide number = tn_rt_load(value + tag->offset, tag->size);
    if (!tag->in_niche) return find_variant(type, number, bits);
    uint64_t rank = tn_rt_extend((tn_wide){number.low - tag->first, 0}, bits, false).low;
    if (rank >= type->fields.len - 1) return tag->untagged;
    return (size_t)rank + (rank >= tag->untagged);
}

void tn_rt_set_variant(const tn_descriptor *type, uint8_t *value, size_t variant) {
    const tn_tag_descriptor *tag = &type->tag;
    if (type->kind == TN_KIND_ENUM) {
        tn_rt_store(value, type->size, variant_value(type, variant));
    } else if (!tag->in_niche) {
        tn_rt_store(value + tag->offset, tag->size, variant_value(type, variant));
    } else if (variant != tag->untagged) {
        uint64_t rank = variant - (variant > tag->untagged);
        tn_rt_store(value + tag->offset, tag->size, (tn_wide){tag->first + rank, 0});
    }
}
