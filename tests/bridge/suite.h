/* What generate.c writes into a module, and check.c reads from it on the target. */
#pragma once

#include "runtime/schema.h"
#include "tenon/runtime.h"

/* A value, its descriptor and its encoding. The entry point's `function` returns its argument. */
TN_DESCRIBE(Sample, TN_STRING_FIELD(function), TN_POINTER_FIELD(tn_descriptor, type),
            TN_POINTER_FIELD(void, value), TN_SLICE_FIELD(uint8_t, borsh));

/* Each target's C compiler lays this out in its own way. */
TN_DESCRIBE(Mixed, TN_FIELD(char, letter), TN_FIELD(int64_t, wide), TN_FIELD(bool, flag),
            TN_FIELD(long, word), TN_ARRAY_FIELD(int16_t, shorts, 3), TN_FIELD(double, real),
            TN_FIELD(size_t, count), TN_FIELD(tn_long_double, precise), TN_STRING_FIELD(text),
            TN_POINTER_FIELD(Mixed, next));

static const Mixed mixed_ring = {'t', -0x123456789ab, true,    -77,     {1, -2, 0x1234},
                                 2.5, 4000000000U,    -0.375L, "größe", &mixed_ring};

TN_DESCRIBE(Suite, TN_SLICE_FIELD(Sample, samples), TN_POINTER_FIELD(Mixed, mixed),
            TN_POINTER_FIELD(tn_descriptor, table_type), TN_POINTER_FIELD(tn_table, table));

/* Returns the number of checks that failed, and prints each. */
int check_suite(const Suite *suite);
