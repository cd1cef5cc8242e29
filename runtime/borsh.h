/* Borsh for a type that is already known to have an encoding, as those of an entry point are. */
#pragma once

#include "runtime/nest.h"

tn_status tn_rt_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                       tn_problem *problem);
tn_status tn_rt_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length, void *value,
                       tn_storage **storage, tn_problem *problem);

/* Whether the bits are those of a NaN, which Borsh forbids. */
static inline bool tn_rt_is_nan(const tn_descriptor *type, uint64_t bits) {
    if (type->bits == 32) return (bits & INT32_MAX) > 0x7f800000U;
    return (bits & INT64_MAX) > 0x7ff0000000000000U;
}

/* ---- Errors ----
 * A code means nothing to another program, so an error is this mark and then its name. Version 1
 * had the code in the mark's place, and such an error is refused. */

enum { ERROR_MARK = 0xffff, ERROR_MARK_SIZE = 2 };

/* Where a blank goes. `put` takes `count` times one byte, and advances `position` by that. */
typedef struct Blank {
    tn_status (*put)(void *state, uint8_t byte, size_t count);
    void *state;
    const size_t *position;
    Nest *nest; /* of the values around it */
} Blank;

/* It ends at the first failure, and describes none. */
tn_status tn_rt_blank(const Blank *blank, const tn_descriptor *type);
