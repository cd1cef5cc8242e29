/* Sets of kinds. Stored tables fix each kind's number, so the order of the numbers means nothing.
 */
#pragma once

#include "tenon/type.h"

#define KIND(name) (1U << TN_KIND_##name)

enum {
    NUMBER_KINDS = KIND(BOOL) | KIND(INT) | KIND(FLOAT),
    PRIMITIVE_KINDS = KIND(VOID) | NUMBER_KINDS, /* made of no other type */
    POINTER_KINDS = KIND(POINTER) | KIND(SLICE),
    RECORD_KINDS = KIND(STRUCT) | KIND(UNION) | KIND(TAGGED_UNION),
    /* Those that have no layout while compiling. */
    SHAPELESS_KINDS = KIND(FUNCTION) | KIND(OPAQUE) | KIND(PARAMETER) | KIND(COUNT),
};

/* `kind` may come from a host's descriptor, and be any number. */
static inline bool kind_is_in(uint32_t kind, uint32_t kinds) {
    return kind < 32 && kinds >> kind & 1;
}
