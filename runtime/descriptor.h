/* Facts about a type that follow from its descriptor. The runtime is linked into users' programs,
 * so even its inner names begin with tn_rt_. */
#pragma once

#include "tenon/descriptor.h"

/* Hashes the name and the layout. What the type holds by value must have its identity already. What
 * it points to counts by name alone, so a recursive type needs no special care. */
uint64_t tn_rt_identity(const tn_descriptor *type);

static inline bool tn_rt_is_pointer(const tn_descriptor *type) {
    return type->kind == TN_KIND_POINTER || type->kind == TN_KIND_SLICE;
}

/* Whether a pointer stands for the one value that it points to. */
static inline bool tn_rt_is_reference(const tn_descriptor *pointer) {
    uint32_t flags =
        TN_POINTER_CONST | TN_POINTER_VOLATILE | TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO;
    return (pointer->flags & flags) == TN_POINTER_CONST && pointer->bits == 0 &&
           pointer->child->size > 0 && pointer->child->kind != TN_KIND_OPAQUE;
}

static inline bool tn_rt_is_byte(const tn_descriptor *type) {
    return type->kind == TN_KIND_INT && type->bits == 8 && !(type->flags & TN_TRAIT_SIGNED);
}
