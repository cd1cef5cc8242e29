/* f16, by way of f32. That has more than twice its digits, so a sum, product, quotient or root that
 * is rounded to an f32 and then to an f16 is what one rounding would have given. */
#include "builder/real.h"

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_LEAST_NORMAL = 0x400,
    SINGLE_INFINITY = 0x7f800000,
    EXTRA_DIGITS = 13,         /* that an f32 has */
    REBIAS = (127 - 15) << 23, /* between the two exponents, in an f32's place */
};

static bool has_conversions(const Builder *b) {
    return b->cx->target->architecture == ARCH_AARCH64;
}

static IrRef convert(Builder *b, IrOp op, Machine lane, IrRef x) {
    return emit_unary(b, op, machine_like(machine_of(b, x), lane), x);
}

static IrRef combine(Builder *b, IrOp op, IrRef x, IrRef y) {
    return emit_binary(b, op, machine_of(b, x), x, y);
}

static IrRef at_least(Builder *b, IrRef size, uint32_t bound) {
    return emit_compare_immediate(b, IR_SIGNED_GT, size, bound - 1);
}

/* No step sees a subnormal f32, which some machines are slow at and ARM's NEON takes for zero. */
static IrRef widen(Builder *b, IrRef x) {
    if (has_conversions(b)) return convert(b, IR_FLOAT_RESIZE, MACHINE_F32, x);
    IrRef bits = convert(b, IR_ZERO_EXTEND, MACHINE_I32, convert(b, IR_BIT_CAST, MACHINE_I16, x));
    IrRef size = emit_immediate(b, IR_AND, bits, HALF_SIGN - 1);
    IrRef moved = emit_immediate(b, IR_SHL, size, EXTRA_DIGITS);
    IrRef count = convert(b, IR_SIGNED_TO_FLOAT, MACHINE_F32, size);
    IrRef tiny = combine(b, IR_FLOAT_MUL, count, scalar_float(b, machine_of(b, count), 0x1p-24));
    IrRef wide = convert(b, IR_BIT_CAST, MACHINE_I32, tiny);
    IrRef normal = emit_immediate(b, IR_ADD, moved, REBIAS);
    wide = emit_select(b, at_least(b, size, HALF_LEAST_NORMAL), normal, wide);
    IrRef special = emit_immediate(b, IR_OR, moved, SINGLE_INFINITY);
    wide = emit_select(b, at_least(b, size, HALF_INFINITY), special, wide);
    IrRef sign = emit_immediate(b, IR_SHL, combine(b, IR_XOR, bits, size), 16);
    return convert(b, IR_BIT_CAST, MACHINE_F32, combine(b, IR_OR, wide, sign));
}

/* A half has the spacing that the subnormals have, so adding it rounds to one of them. */
static IrRef round_subnormal(Builder *b, IrRef size) {
    IrRef real = convert(b, IR_BIT_CAST, MACHINE_F32, size);
    IrRef sum = combine(b, IR_FLOAT_ADD, real, scalar_float(b, machine_of(b, real), 0.5));
    return emit_immediate(b, IR_AND, convert(b, IR_BIT_CAST, MACHINE_I32, sum), HALF_SIGN - 1);
}

/* A tie carries only into an odd digit, and a carry out of the fraction raises the exponent. */
static IrRef round_normal(Builder *b, IrRef size) {
    IrRef odd =
        emit_immediate(b, IR_AND, emit_immediate(b, IR_SHR_UNSIGNED, size, EXTRA_DIGITS), 1);
    IrRef raised = emit_immediate(b, IR_ADD, size, low_bits(EXTRA_DIGITS - 1) - REBIAS);
    return emit_immediate(b, IR_SHR_UNSIGNED, combine(b, IR_ADD, raised, odd), EXTRA_DIGITS);
}

static IrRef narrow_single(Builder *b, IrRef x) {
    if (has_conversions(b)) return convert(b, IR_FLOAT_RESIZE, MACHINE_F16, x);
    IrRef bits = convert(b, IR_BIT_CAST, MACHINE_I32, x);
    IrRef size = emit_immediate(b, IR_AND, bits, INT32_MAX);
    Machine type = machine_of(b, bits);
    IrRef half = round_subnormal(b, size), normal = round_normal(b, size);
    half = emit_select(b, at_least(b, size, REBIAS + (HALF_LEAST_NORMAL << EXTRA_DIGITS)), normal,
                       half);
    IrRef infinity = emit_constant(b, type, HALF_INFINITY), nan = emit_constant(b, type, HALF_NAN);
    half =
        emit_select(b, at_least(b, size, REBIAS + (HALF_INFINITY << EXTRA_DIGITS)), infinity, half);
    half = emit_select(b, at_least(b, size, SINGLE_INFINITY + 1), nan, half);
    IrRef sign = emit_immediate(b, IR_SHR_UNSIGNED, combine(b, IR_XOR, bits, size), 16);
    half = convert(b, IR_TRUNCATE, MACHINE_I16, combine(b, IR_OR, half, sign));
    return convert(b, IR_BIT_CAST, MACHINE_F16, half);
}

/* Toward zero, with the last digit set if anything was lost, so that no false tie comes of it. */
static IrRef round_to_odd_single(Builder *b, IrRef x) {
    Machine type = machine_of(b, x);
    IrRef nearest = resize_real(b, x, MACHINE_F32);
    IrRef kept = emit_real(b, IR_FLOAT_ABS, type, resize_real(b, nearest, machine_lane(type)), 0);
    IrRef size = emit_real(b, IR_FLOAT_ABS, type, x, IR_NO_REF);
    IrRef went_up = emit_compare(b, IR_FLOAT_GT, kept, size);
    IrRef is_inexact = emit_compare(b, IR_FLOAT_NE, kept, size);
    IrRef bits = convert(b, IR_BIT_CAST, MACHINE_I32, nearest);
    bits = combine(b, IR_SUB, bits, convert(b, IR_ZERO_EXTEND, MACHINE_I32, went_up));
    bits = combine(b, IR_OR, bits, convert(b, IR_ZERO_EXTEND, MACHINE_I32, is_inexact));
    return convert(b, IR_BIT_CAST, MACHINE_F32, bits);
}

static IrRef narrow(Builder *b, IrRef x) {
    bool is_single = machine_lane(machine_of(b, x)) == MACHINE_F32;
    return narrow_single(b, is_single ? x : round_to_odd_single(b, x));
}

/* In an f64 the product is exact. So is the sum, unless the product is too small to change it or
 * too large for an f16. */
static IrRef multiply_add(Builder *b, const IrInstruction *in) {
    IrRef x = resize_real(b, in->a, MACHINE_F64), y = resize_real(b, in->b, MACHINE_F64);
    IrRef z = resize_real(b, in->c, MACHINE_F64);
    return narrow(b, combine(b, IR_FLOAT_ADD, combine(b, IR_FLOAT_MUL, x, y), z));
}

/* An optimiser would make this one step, whose helper only libgcc has. Every f16 fits an i64. */
static IrRef to_wide_integer(Builder *b, const IrInstruction *in, IrRef single) {
    IrRef word = emit_with(b, in->op, in->flags, machine_like(in->type, MACHINE_I64), single, 0, 0);
    return convert(b, in->op == IR_FLOAT_TO_SIGNED ? IR_SIGN_EXTEND : IR_ZERO_EXTEND, MACHINE_I128,
                   word);
}

/* An integer that an f32 cannot hold exactly is too large for an f16 anyway. */
IrRef emulate_half(Builder *b, IrInstruction in) {
    Machine lane = machine_lane(in.type);
    if (in.op == IR_FLOAT_RESIZE)
        return lane == MACHINE_F16 ? narrow(b, in.a) : resize_real(b, widen(b, in.a), lane);
    if (in.op == IR_MATH && ir_math_function(&in) == IR_MATH_MULTIPLY_ADD)
        return multiply_add(b, &in);
    bool takes_halves = machine_lane(machine_of(b, in.a)) == MACHINE_F16;
    IrRef x = takes_halves ? widen(b, in.a) : in.a, y = in.b ? widen(b, in.b) : IR_NO_REF;
    if (lane == MACHINE_I128) return to_wide_integer(b, &in, x);
    if (lane != MACHINE_F16) return emit_with(b, in.op, in.flags, in.type, x, y, 0);
    return narrow(b, emit_with(b, in.op, in.flags, machine_like(in.type, MACHINE_F32), x, y, 0));
}
