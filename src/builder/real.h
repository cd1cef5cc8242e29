/* Operations on floats of every width.
 *
 * Few machines compute in f16, and support libraries disagree on which of its conversions they have
 * and how those are called. An f128 that is not the target's long double is known to LLVM, but some
 * versions call its routines by the wrong name or convention. So the IR only moves such values, and
 * their arithmetic is spelled out here, once for all back ends. */
#pragma once

#include "builder/scalar.h"

static inline bool is_emulated_float(const Builder *b, Machine type) {
    Machine lane = machine_lane(type);
    return UNLIKELY(lane == MACHINE_F16 || lane == MACHINE_F128) &&
           lane != b->cx->target->long_double;
}

/* Each takes an instruction that has such an operand or result, and gives what stands for it. */
IrRef emulate_half(Builder *b, IrInstruction in);
IrRef emulate_quad(Builder *b, IrInstruction in);
IrRef emulate_float(Builder *b, IrInstruction in);

/* As emit_with, for the float operations, comparisons of floats, and conversions. */
static inline IrRef emit_real_with(Builder *b, IrOp op, uint32_t flags, Machine type, IrRef x,
                                   IrRef y, IrRef z) {
    if (!is_emulated_float(b, type) && !is_emulated_float(b, machine_of(b, x)))
        return emit_with(b, op, flags, type, x, y, z);
    return emulate_float(
        b, (IrInstruction){.op = op, .flags = flags, .type = type, .a = x, .b = y, .c = z});
}

/* Without fast math. `y` may be IR_NO_REF. */
static inline IrRef emit_real(Builder *b, IrOp op, Machine type, IrRef x, IrRef y) {
    return emit_real_with(b, op, 0, type, x, y, IR_NO_REF);
}

/* To another width of lane, or the same. */
static inline IrRef resize_real(Builder *b, IrRef x, Machine lane) {
    Machine from = machine_of(b, x), to = machine_like(from, lane);
    return from == to ? x : emit_real(b, IR_FLOAT_RESIZE, to, x, IR_NO_REF);
}
