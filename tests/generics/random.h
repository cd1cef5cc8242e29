/* A seeded generator of nested generic types, and of a program that checks them as it runs. */
#pragma once

#include "tenon/tenon.h"
#include "tests/support/random.h"

enum { PARAMETER_COUNT = 3, MOST_GENERICS = 64 };

typedef struct Generator {
    tn_context *cx;
    tn_module *m;
    uint64_t random;
    tn_type parameters[PARAMETER_COUNT]; /* two types, A and B, and a count n */
    /* It holds its own address, and its witnesses panic unless each value is live and in place. */
    tn_type tracked;
    tn_func create;
    tn_global created, destroyed;
    tn_type generics[MOST_GENERICS]; /* earlier ones, for later types to instantiate */
    uint32_t generic_count, serial;
} Generator;

static inline uint32_t below(Generator *g, uint32_t bound) {
    return (uint32_t)(next_random(&g->random) % bound);
}

static inline void expect_equal(tn_builder *b, tn_value x, tn_value y, const char *cause) {
    tn_check(b, tn_compare(b, TN_EQ, x, y), cause);
}

void define_tracked(Generator *g);
/* A type of up to `depth` levels, which mentions the parameters only if `is_dependent`. */
tn_type random_type(Generator *g, uint32_t depth, bool is_dependent);
