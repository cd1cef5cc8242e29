/* A type's identity: 64-bit FNV-1a over its description. Stored tables hold the result, so what is
 * hashed, and in which order, is part of their format. */
#include "runtime/descriptor.h"

/* The flags that say how bytes are read; the others may grow without changing any identity. */
enum { LAYOUT_FLAGS = 0xff | TN_TRAIT_SIGNED | TN_TRAIT_NON_EXHAUSTIVE | TN_TRAIT_PACKED };

static uint64_t add_byte(uint64_t hash, uint8_t byte) {
    return (hash ^ byte) * 0x100000001b3U;
}

static uint64_t add_number(uint64_t hash, uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) hash = add_byte(hash, (uint8_t)(number >> shift));
    return hash;
}

static uint64_t add_text(uint64_t hash, const char *text) {
    for (; text && *text; text++) hash = add_byte(hash, (uint8_t)*text);
    return add_byte(hash, 0);
}

static uint64_t add_numbers(uint64_t hash, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) hash = add_number(hash, numbers[i]);
    return hash;
}

static uint64_t add_field(uint64_t hash, const tn_field_descriptor *field) {
    uint64_t facts[] = {field->type ? field->type->identity : 0,
                        field->offset,
                        field->host_size,
                        field->bit_offset,
                        field->bit_width,
                        field->value_low,
                        field->value_high};
    return add_numbers(add_text(hash, field->name), facts, sizeof facts / sizeof *facts);
}

uint64_t tn_rt_identity(const tn_descriptor *type) {
    uint64_t facts[] = {type->kind,
                        type->flags & LAYOUT_FLAGS,
                        type->bits,
                        type->size,
                        type->alignment,
                        type->length,
                        type->child && !tn_rt_is_pointer(type) ? type->child->identity : 0,
                        type->tag.offset,
                        type->tag.size,
                        type->tag.in_niche,
                        type->tag.untagged,
                        type->tag.first};
    uint64_t hash = add_text(0xcbf29ce484222325U, type->name);
    hash = add_numbers(hash, facts, sizeof facts / sizeof *facts);
    for (size_t i = 0; i < type->fields.len; i++) hash = add_field(hash, &type->fields.ptr[i]);
    return hash;
}
