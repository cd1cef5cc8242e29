/* Conversions between floats and 128-bit integers, from 64-bit ones. C has no such integer on i686
 * and ARM, so their support libraries lack the routines that LLVM would call. */
#include "builder/arithmetic.h"

static bool lacks_routines(const Builder *b, Machine integer) {
    Architecture architecture = b->cx->target->architecture;
    return integer == MACHINE_I128 && (architecture == ARCH_I686 || architecture == ARCH_ARM);
}

static IrRef negate_if(Builder *b, IrRef condition, IrRef x) {
    Machine type = machine_of(b, x);
    IrRef negated = machine_is_float(type)
                        ? emit_real(b, IR_FLOAT_NEGATE, type, x, IR_NO_REF)
                        : emit_binary(b, IR_SUB, type, emit_constant(b, type, 0), x);
    return emit_select(b, condition, negated, x);
}

static IrRef scaled(Builder *b, Machine type, IrRef x, double factor) {
    return emit_real(b, IR_FLOAT_MUL, type, x, scalar_float(b, type, factor));
}

static IrRef low_half_as_float(Builder *b, Machine type, IrRef x) {
    return emit_real(b, IR_UNSIGNED_TO_FLOAT, type, scalar_resize(b, x, MACHINE_I64, false),
                     IR_NO_REF);
}

/* The highest 64 bits that matter are converted and scaled. The lowest of them also records whether
 * any bit was lost, so that the one rounding goes the right way. */
static IrRef round_to_short_float(Builder *b, Machine type, IrRef x, IrRef high) {
    IrRef zeros = emit_unary(b, IR_LEADING_ZEROS, MACHINE_I128, high);
    IrRef shift = emit_binary(b, IR_SUB, MACHINE_I128, emit_constant(b, MACHINE_I128, 128), zeros);
    IrRef top = emit_binary(b, IR_SHR_UNSIGNED, MACHINE_I128, x, shift);
    IrRef is_inexact = emit_compare(b, IR_NE, emit_binary(b, IR_SHL, MACHINE_I128, top, shift), x);
    top =
        emit_binary(b, IR_OR, MACHINE_I128, top, scalar_resize(b, is_inexact, MACHINE_I128, false));

    /* The scale may be 2^64, so it is applied in two steps. */
    IrRef result = low_half_as_float(b, type, top),
          half = emit_immediate(b, IR_SHR_UNSIGNED, shift, 1);
    IrRef steps[] = {half, emit_binary(b, IR_SUB, MACHINE_I128, shift, half)};
    for (size_t index = 0; index < COUNT_OF(steps); index++) {
        IrRef scale =
            emit_binary(b, IR_SHL, MACHINE_I128, emit_constant(b, MACHINE_I128, 1), steps[index]);
        result = emit_real(b, IR_FLOAT_MUL, type, result, low_half_as_float(b, type, scale));
    }
    return result;
}

static IrRef unsigned_to_float(Builder *b, Machine type, IrRef x) {
    IrRef high = emit_immediate(b, IR_SHR_UNSIGNED, x, 64);
    if (type == MACHINE_F16)
        return resize_real(b, round_to_short_float(b, MACHINE_F32, x, high), MACHINE_F16);
    if (machine_is_in(type, MACHINE_SMALL_FLOATS)) return round_to_short_float(b, type, x, high);
    /* Each half is exact here, so only their sum rounds. */
    IrRef upper = scaled(b, type, low_half_as_float(b, type, high), 0x1p64);
    return emit_real(b, IR_FLOAT_ADD, type, upper, low_half_as_float(b, type, x));
}

IrRef emit_integer_to_float(Builder *b, Machine type, IrRef x, bool is_signed) {
    if (!lacks_routines(b, machine_of(b, x)))
        return emit_real(b, is_signed ? IR_SIGNED_TO_FLOAT : IR_UNSIGNED_TO_FLOAT, type, x,
                         IR_NO_REF);
    if (!is_signed) return unsigned_to_float(b, type, x);
    IrRef is_negative = emit_compare_immediate(b, IR_SIGNED_LT, x, 0);
    return negate_if(b, is_negative, unsigned_to_float(b, type, negate_if(b, is_negative, x)));
}

/* The high half has no more bits than `x` has, so taking it away is exact. */
IrRef emit_float_to_integer(Builder *b, Machine type, IrRef x, bool is_signed) {
    if (!lacks_routines(b, type))
        return emit_real(b, is_signed ? IR_FLOAT_TO_SIGNED : IR_FLOAT_TO_UNSIGNED, type, x,
                         IR_NO_REF);
    Machine from = machine_of(b, x);
    IrRef size = emit_real(b, IR_FLOAT_ABS, from, x, IR_NO_REF);
    IrRef high =
        emit_real(b, IR_FLOAT_TO_UNSIGNED, MACHINE_I64, scaled(b, from, size, 0x1p-64), IR_NO_REF);
    IrRef rest = emit_real(b, IR_FLOAT_SUB, from, size,
                           scaled(b, from, low_half_as_float(b, from, high), 0x1p64));
    IrRef low = emit_real(b, IR_FLOAT_TO_UNSIGNED, MACHINE_I64, rest, IR_NO_REF);
    IrRef whole = emit_immediate(b, IR_SHL, scalar_resize(b, high, type, false), 64);
    whole = emit_binary(b, IR_OR, type, whole, scalar_resize(b, low, type, false));
    return negate_if(b, emit_compare(b, IR_FLOAT_LT, x, scalar_float(b, from, 0)), whole);
}
