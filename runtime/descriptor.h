/* Facts about a type that follow from its descriptor. The runtime is linked into users' programs,
 * so even its inner names begin with tn_rt_. */
#pragma once

#include "tenon/descriptor.h"

#include <string.h>

/* Hashes the name and the layout. What the type holds by value must have its identity already. What
 * it points to counts by name alone, so a recursive type needs no special care. */
uint64_t tn_rt_identity(const tn_descriptor *type);

static inline bool tn_rt_knows_version(uint64_t version) {
    return version >= 1 && version <= TN_TABLE_VERSION;
}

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

static inline bool tn_rt_is_float(const tn_descriptor *type) {
    return type->kind == TN_KIND_FLOAT || type->flags & TN_TRAIT_FLOAT_BITS;
}

/* A table from the first release has no traits for errors, and names none of them. */
static inline bool tn_rt_is_error_set(const tn_descriptor *type) {
    if (type->kind != TN_KIND_ENUM || !(type->flags & TN_TRAIT_NON_EXHAUSTIVE)) return false;
    return type->flags & TN_TRAIT_ERROR_SET ||
           (type->fields.len == 0 && strcmp(type->name, "anyerror") == 0);
}

enum { FIELD_PAYLOAD, FIELD_ERROR };

static inline bool tn_rt_is_error_union(const tn_descriptor *type) {
    if (type->kind != TN_KIND_STRUCT || type->fields.len != 2) return false;
    return tn_rt_is_error_set(type->fields.ptr[FIELD_ERROR].type) &&
           (type->flags & TN_TRAIT_ERROR_UNION ||
            strncmp(type->name, "anyerror!", strlen("anyerror!")) == 0);
}

static inline tn_wide tn_rt_sentinel(const tn_descriptor *type) {
    const tn_field_descriptor *field = type->fields.ptr;
    return type->fields.len ? (tn_wide){field->value_low, field->value_high} : (tn_wide){0, 0};
}

/* A slice's sentinel lies past its items, but an array's is the last of them. */
static inline bool tn_rt_holds_sentinel(const tn_descriptor *type) {
    return type->flags & TN_TRAIT_SENTINEL && type->kind == TN_KIND_ARRAY && type->length > 0;
}

/* Of an array or a vector, without a sentinel. */
static inline size_t tn_rt_item_count(const tn_descriptor *type) {
    return type->length - tn_rt_holds_sentinel(type);
}
