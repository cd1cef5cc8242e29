/* Makes a function count its calls and the turns of its loops, in ordinary instructions, so that a
 * back end need know nothing of it. The code is good only in this process. */
#pragma once

#include "ir/function.h"

/* `gauge` begins with a 32-bit word. Wherever the function counts, it calls `count(gauge)` unless
 * that word is zero. So a gauge that has run down costs a load, and no store. */
typedef struct Counter {
    void *gauge;
    void (*count)(void *gauge);
    const AbiPlan *plan; /* of `count` */
    bool counts_calls;   /* and not only turns */
} Counter;

/* The result shares parts with `function`, and may be that one. NULL when memory runs out. */
const IrFunction *ir_add_counting(const IrFunction *function, Counter counter, Arena *arena);
