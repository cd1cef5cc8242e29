/* Chooses how an operation on an f16 or an f128 is done. */
#include "builder/real.h"

#include "builder/arithmetic.h"

/* The sign is a bit like any other, so a NaN keeps its payload. */
static IrRef change_sign(Builder *b, IrOp op, IrRef x) {
    Machine type = machine_of(b, x);
    uint128 sign = (uint128)1 << (machine_bits(type) - 1);
    bool is_half = machine_lane(type) == MACHINE_F16;
    IrRef bits = is_half ? emit_unary(b, IR_BIT_CAST, machine_like(type, MACHINE_I16), x)
                         : scalar_to_bits(b, x);
    bits = op == IR_FLOAT_NEGATE ? emit_immediate(b, IR_XOR, bits, sign)
                                 : emit_immediate(b, IR_AND, bits, sign - 1);
    return is_half ? emit_unary(b, IR_BIT_CAST, type, bits)
                   : scalar_from_bits(b, (Scalar){type, 128, false}, bits);
}

static IrRef emulate_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    IrInstruction in = *(const IrInstruction *)details;
    in.type = machine_lane(in.type);
    for (size_t i = 0; i < COUNT_OF(in.operands) && in.operands[i]; i++)
        in.operands[i] = operands[i];
    return emulate_float(a->b, in);
}

IrRef emulate_float(Builder *b, IrInstruction in) {
    if (b->site.failed) return IR_NO_REF;
    bool has_half =
        machine_lane(in.type) == MACHINE_F16 || machine_lane(machine_of(b, in.a)) == MACHINE_F16;
    if (machine_lanes(in.type) && !has_half)
        return each_lane(&(Arithmetic){.b = b}, emulate_lane, &in, in.operands,
                         1U + (in.b != IR_NO_REF) + (in.c != IR_NO_REF));
    if (in.op == IR_FLOAT_NEGATE || in.op == IR_FLOAT_ABS) return change_sign(b, in.op, in.a);
    return has_half ? emulate_half(b, in) : emulate_quad(b, in);
}
