/* What several conventions ask about the inside of an aggregate. */
#pragma once

#include "types/type.h"

/* One without a size has no lanes to pass, and counts as an empty aggregate. */
static inline bool is_vector(const Type *type) {
    return type->kind == TN_KIND_VECTOR && type->size > 0;
}

/* On x86 LLVM takes a vector of one lane for that lane, unless it is a half. */
static inline bool stays_x86_vector(const Type *type) {
    return is_vector(type) && (type->length > 1 || type->child->machine == MACHINE_F16);
}

/* One of fewer than 16 bytes, whose length is no power of two. */
static inline bool is_odd_short_vector(const Type *type) {
    return is_vector(type) && type->size < 16 && !is_power_of_two(type->length);
}

/* Anything but a scalar or a vector. A type that C lacks is classified as the struct of its fields
 * and its tag. */
static inline bool is_aggregate(const Type *type) {
    return type->form != FORM_SCALAR;
}

static inline bool is_plain_scalar(const Type *type) {
    return !is_aggregate(type) && !is_vector(type);
}

/* The fields that hold data, which an enum's do not. */
static inline uint32_t member_count(const Type *type) {
    return type->kind == TN_KIND_ENUM ? 0 : type->field_count;
}

/* Whether an optional or a tagged union has a tag beside its payload. */
static inline bool has_separate_tag(const Type *type) {
    return type->tag.size > 0 && !type->tag.in_niche;
}

static inline bool is_zero_width(const Field *field) {
    return field->is_bit_field && field->bits.width == 0;
}

/* Whether it holds nothing but unnamed bit-fields and things without a size. It may have a size. */
bool is_empty(const Type *type);
bool is_empty_field(const Field *field);

/* The alignment that its members give a type, before any that is asked for the whole. */
uint32_t natural_alignment(const Type *type);

/* One to four floats of one size, or vectors of 8 or of 16 bytes, with no padding. Both of ARM's
 * conventions keep these in float registers, and a lone float or short vector counts as one. */
typedef struct Homogeneous {
    const Type *member;
    uint32_t count; /* zero for any other type */
} Homogeneous;

Homogeneous find_homogeneous(const Type *type);
