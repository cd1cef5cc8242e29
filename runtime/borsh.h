/* Borsh for a type that is already known to have an encoding, as those of an entry point are. */
#pragma once

#include "tenon/runtime.h"

tn_status tn_rt_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                       tn_problem *problem);
tn_status tn_rt_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length, void *value,
                       tn_storage **storage, tn_problem *problem);

/* Whether the bits are those of a NaN, which Borsh forbids. */
static inline bool tn_rt_is_nan(const tn_descriptor *type, uint64_t bits) {
    if (type->bits == 32) return (bits & INT32_MAX) > 0x7f800000U;
    return (bits & INT64_MAX) > 0x7ff0000000000000U;
}
