/* Seeded random types, each with a value and that value's Borsh bytes. The bytes are written from
 * the Borsh specification as the value is chosen, and owe nothing to the runtime. */
#pragma once

#include "base/buffer.h"
#include "tenon/tenon.h"

typedef struct Sampler {
    tn_context *cx;
    tn_module *m;
    uint64_t state;
    uint32_t names;
} Sampler;

/* A type that has an encoding, nested at most `depth` deep. */
tn_type sample_type(Sampler *s, int depth);
/* Appends the value's encoding to `borsh`. */
tn_const sample_value(Sampler *s, tn_type type, Buffer *borsh);
