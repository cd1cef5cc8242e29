/* Operations in simpler steps, for a machine or a selector that has no instruction for them. Each
 * back end says what it lacks, so that one that optimises still sees the operation whole. */
#pragma once

#include "base/arena.h"
#include "ir/function.h"

/* Asked only of instructions with IR_LOWERS. `operand` is the type of their a. It may be true of:
 * - rotations, byte swaps and counts of bits of up to 64 bits, and a population of 128;
 * - conversions between f32 or f64 and such integers, which become signed ones of 64 bits;
 * - the absolute value of an f32 or f64, and the minimum and maximum of any float. */
typedef bool IrLacks(const void *data, const IrInstruction *in, Machine operand);

static inline bool ir_is_extreme(const IrInstruction *math) {
    return ir_math_function(math) == IR_MATH_MIN || ir_math_function(math) == IR_MATH_MAX;
}

/* The function itself if nothing is lacking, and otherwise a copy with the same leaves and blocks
 * under the same numbers. The arena's heap must jump away when memory runs out. */
const IrFunction *ir_lower(const IrFunction *function, Arena *arena, IrLacks *lacks,
                           const void *data);
