/* Which blocks of a sealed function lie on every path to which others. */
#pragma once

#include "ir/function.h"

/* The dominator tree, numbered so that the blocks under one are an interval. */
typedef struct Dominance {
    uint32_t *number, *size;
} Dominance;

/* False when memory runs out. */
bool dominance_compute(Arena *scratch, const IrFunction *function, Dominance *dominance);

/* A block dominates itself. */
static inline bool dominates(const Dominance *dominance, uint32_t above, uint32_t below) {
    return dominance->number[below] - dominance->number[above] < dominance->size[above];
}
