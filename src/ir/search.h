/* A switch as a binary search, down to a table of targets or to a few comparisons. The search
 * decides the shape, and a back end emits each piece. */
#pragma once

#include "ir/function.h"

typedef struct IrCases {
    const IrCase *first;
    uint32_t count;
} IrCases;

typedef struct IrSearch IrSearch;

/* Each piece but `split` ends in a jump, to the default target if nothing matches. */
struct IrSearch {
    /* There are few of them, or none. */
    void (*compare_each)(const IrSearch *search, IrCases cases);
    /* Calls ir_search for each side, on the path where the value is below `above` or is not. */
    void (*split)(const IrSearch *search, IrCases below, IrCases above);
    /* Has an entry for each value from the first case's on. NULL if there are no tables. */
    void (*table)(const IrSearch *search, IrCases cases, uint32_t entry_count);
};

static inline IrCases ir_cases(const IrFunction *function, const IrInstruction *in) {
    return (IrCases){&function->cases[in->b + 1], in->c};
}

static inline uint32_t ir_default_target(const IrFunction *function, const IrInstruction *in) {
    return function->cases[in->b].block;
}

void ir_search(const IrSearch *search, IrCases cases);
