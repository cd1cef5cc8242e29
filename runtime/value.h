/* Reading and writing the parts of a value in memory, by its descriptor. No address need be
 * aligned. Half of the targets have no 128-bit integer, so wide numbers are tn_wide. */
#pragma once

#include "runtime/descriptor.h"

#include <string.h>

/* A slice as it lies in memory. */
typedef struct Span {
    const uint8_t *items;
    size_t count;
} Span;

/* Room for a bit range's value, laid out as it is when it stands alone. */
typedef struct Unpacked {
    uint8_t bytes[16];
} Unpacked;

#define NO_VARIANT SIZE_MAX

/* An unsigned integer of up to 16 bytes, in this machine's byte order. */
tn_wide tn_rt_load(const uint8_t *address, size_t size);
void tn_rt_store(uint8_t *address, size_t size, tn_wide number);

/* The lowest `bits` bits, extended with their sign or with zeros. */
tn_wide tn_rt_extend(tn_wide number, size_t bits, bool is_signed);
/* The value of an integer, a bool, an enum or a packed record. */
tn_wide tn_rt_integer(const tn_descriptor *type, const uint8_t *value);
long double tn_rt_float(const tn_descriptor *type, const uint8_t *value);

/* A finite float is `significand` times 2 to the `exponent`. */
typedef struct FloatParts {
    tn_wide significand;
    int exponent;
    bool is_negative, is_zero, is_infinite, is_nan;
    bool starts_binade; /* the float below it is half as far away as the one above */
} FloatParts;

FloatParts tn_rt_float_parts(tn_wide bits, size_t width);

/* Whether an error union holds an error, and so no payload. */
bool tn_rt_holds_error(const tn_descriptor *type, const uint8_t *value);
/* Writes the sentinel of an array or a slice, as one element. */
void tn_rt_store_sentinel(const tn_descriptor *type, uint8_t *element);

/* Where the field's value can be read: in the record, or for a bit range in `room`. */
const uint8_t *tn_rt_field(const tn_field_descriptor *field, const uint8_t *record, Unpacked *room);
void tn_rt_pack(const tn_field_descriptor *field, uint8_t *record, const Unpacked *value);

/* Which field an enum, an optional or a tagged union holds, or NO_VARIANT. */
size_t tn_rt_variant(const tn_descriptor *type, const uint8_t *value);
void tn_rt_set_variant(const tn_descriptor *type, uint8_t *value, size_t variant);

static inline bool tn_rt_same_number(tn_wide a, tn_wide b) {
    return a.low == b.low && a.high == b.high;
}

/* The items that an array, a vector, a slice or a reference stands for. */
static inline Span tn_rt_span(const tn_descriptor *type, const uint8_t *value) {
    Span span = {value, type->kind == TN_KIND_POINTER ? 1 : type->length};
    if (tn_rt_is_pointer(type)) memcpy(&span, value, type->size);
    return span;
}

/* The bytes that an integer of this type takes in Borsh, which knows only powers of two. */
static inline size_t tn_rt_wire_size(const tn_descriptor *type) {
    size_t size = type->bits > 0;
    while (size * 8 < type->bits) size *= 2;
    return size;
}

/* What tn_print_line calls. */
TN_API void tn_rt_print_line(const tn_descriptor *type, const void *value);
