/* Typedefs. An alias has a handle of its own but is no Type: type_from_handle sees through it, so
 * only the few calls that care for a name or an alignment ask for the alias behind a handle. */
#pragma once

#include "types/type.h"

/* One without a name is a pointer, array, optional or signature that was made from aliases, and is
 * how a debugger spells that type. Like a Type, it never moves or changes. */
typedef struct Alias {
    Type *type;
    const char *name;
    uint32_t index;
    uint32_t alignment; /* in place of the type's own, or zero */
    tn_location location;
    /* Each is NULL where a plain type was given. `child` is what a named one stands for, and
     * otherwise spells the type's child. */
    const struct Alias *child;
    const struct Alias *const *params; /* of a signature */
} Alias;

/* NULL, with no error, for any other handle. */
static inline const Alias *alias_from_handle(const tn_context *cx, tn_type handle) {
    uint32_t index = handle.index ^ TYPE_HANDLE_OF_ALIAS;
    bool is_alias = index < cx->aliases.count && handle.owner == cx->serial;
    return UNLIKELY(is_alias) ? table_at(&cx->aliases, index, sizeof(Alias)) : NULL;
}

static inline uint32_t alias_alignment(const Alias *alias) {
    return alias ? alias->alignment : 0;
}

/* The handle for a `type` that was made from these parts: its own, unless one of them is an alias.
 * `params` are a signature's, or NULL. It passes a NULL type along. */
tn_type type_handle_spelled(tn_context *cx, Type *type, tn_type child, const tn_type *params);
