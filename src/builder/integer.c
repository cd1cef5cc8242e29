/* Integer arithmetic of any width, in each mode. */
#include "builder/arithmetic.h"

static const uint8_t plain_ops[] = {[TN_ADD] = IR_ADD,
                                    [TN_SUB] = IR_SUB,
                                    [TN_MUL] = IR_MUL,
                                    [TN_AND] = IR_AND,
                                    [TN_OR] = IR_OR,
                                    [TN_XOR] = IR_XOR,
                                    [TN_ROTATE_LEFT] = IR_ROTATE_LEFT,
                                    [TN_ROTATE_RIGHT] = IR_ROTATE_RIGHT};
static const uint8_t overflowing_ops[] = {
    [TN_ADD] = IR_ADD_OVERFLOW, [TN_SUB] = IR_SUB_OVERFLOW, [TN_MUL] = IR_MUL_OVERFLOW};

IrRef either(Builder *b, IrRef x, IrRef y) {
    if (!x || !y) return x ? x : y;
    return emit_binary(b, IR_OR, machine_of(b, x), x, y);
}

static IrRef both(Builder *b, IrRef x, IrRef y) {
    return emit_binary(b, IR_AND, machine_of(b, x), x, y);
}

IrOp integer_operation(tn_op op, bool is_signed) {
    if (op == TN_MIN) return is_signed ? IR_MIN_SIGNED : IR_MIN_UNSIGNED;
    if (op == TN_MAX) return is_signed ? IR_MAX_SIGNED : IR_MAX_UNSIGNED;
    return plain_ops[op];
}

void report_fault(Arithmetic *a, IrRef is_fault, const char *cause, const PanicDetail *detail) {
    if (a->mode == MODE_FLAGGED)
        a->faults = either(a->b, a->faults, is_fault);
    else if (is_fault && machine_lanes(machine_of(a->b, is_fault)))
        emit_panic_for_lanes(a->b, is_fault, cause, detail);
    else if (is_fault)
        emit_panic_showing(a->b, is_fault, true, cause, detail);
}

static PanicDetail operands_of(const Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    const char *text = op == TN_ADD                   ? "{} + {}"
                       : op == TN_SUB                 ? "{} - {}"
                       : op == TN_MUL                 ? "{} * {}"
                       : op == TN_REM || op == TN_MOD ? "{} % {}"
                                                      : "{} / {}";
    return (PanicDetail){text, {shown_number(a->scalar, x), shown_number(a->scalar, y)}};
}

/* The result of a sum stands in for one operand, so that the machine may overwrite that one. */
static void report_overflow(Arithmetic *a, IrRef overflowed, tn_op op, const IrRef operands[2],
                            IrRef wrapped) {
    PanicDetail detail = operands_of(a, op, operands[0], operands[1]);
    uint128 known;
    bool is_first_known = constant_bits(a->b, operands[0], &known);
    if (a->scalar.machine != MACHINE_I128 && (op == TN_ADD || (op == TN_SUB && !is_first_known))) {
        detail.values[is_first_known].ref = wrapped;
        detail.values[is_first_known].recovery = op == TN_ADD ? PANIC_LESS_OTHER : PANIC_PLUS_OTHER;
    }
    report_fault(a, overflowed, "integer overflow", &detail);
}

static IrRef constant(const Arithmetic *a, uint128 bits) {
    return emit_constant(a->b, a->scalar.machine, bits);
}

static IrRef is_negative(Builder *b, IrRef x) {
    return emit_compare_immediate(b, IR_SIGNED_LT, x, 0);
}

static IrRef signs_differ(Builder *b, IrRef x, IrRef y) {
    return is_negative(b, emit_binary(b, IR_XOR, machine_of(b, x), x, y));
}

/* The end of a signed type's range that `is_low` picks. */
static IrRef signed_limit(const Arithmetic *a, IrRef is_low) {
    IrRef lowest = constant(a, scalar_lowest(a->scalar));
    return emit_select(a->b, is_low, lowest, constant(a, scalar_highest(a->scalar)));
}

/* ---- Adding, subtracting and multiplying ---- */

/* The lanes have at most 32 bits, so that their products fit in lanes twice as wide. */
static IrRef multiply_lanes(Builder *b, bool is_signed, IrRef x, IrRef y, IrRef *overflowed) {
    Machine type = machine_of(b, x);
    Machine wide = machine_like(type, machine_integer(2 * machine_bits(type)));
    x = scalar_resize(b, x, wide, is_signed);
    IrRef whole = emit_binary(b, IR_MUL, wide, x, scalar_resize(b, y, wide, is_signed));
    IrRef raw = scalar_resize(b, whole, type, false);
    *overflowed = emit_compare(b, IR_NE, whole, scalar_resize(b, raw, wide, is_signed));
    return raw;
}

/* Vectors have no flag for it. A signed sum has overflowed if it moved from `x` the wrong way. */
static IrRef overflow_lanes(Arithmetic *a, tn_op op, IrRef x, IrRef y, IrRef *overflowed) {
    Builder *b = a->b;
    if (op == TN_MUL) return multiply_lanes(b, a->scalar.is_signed, x, y, overflowed);
    IrRef raw = emit_binary(b, plain_ops[op], a->scalar.machine, x, y);
    IrRef lesser = op == TN_ADD ? x : raw, greater = op == TN_ADD ? raw : x;
    IrPredicate is_above = a->scalar.is_signed ? IR_SIGNED_GT : IR_UNSIGNED_GT;
    *overflowed = emit_compare(b, is_above, lesser, greater);
    if (a->scalar.is_signed)
        *overflowed =
            emit_binary(b, IR_XOR, machine_of(b, *overflowed), *overflowed, is_negative(b, y));
    return raw;
}

/* The wrapped result. A narrow type's sum always fits its container, and often its product does. */
static IrRef with_overflow(Arithmetic *a, tn_op op, IrRef x, IrRef y, IrRef *overflowed) {
    Builder *b = a->b;
    Scalar scalar = a->scalar;
    uint32_t needed = op == TN_MUL ? 2U * scalar.bits : scalar.bits + 1U;
    IrRef raw;
    *overflowed = IR_NO_REF;
    if (needed <= machine_integer_bits(scalar.machine)) {
        raw = emit_binary(b, plain_ops[op], scalar.machine, x, y);
    } else if (machine_lanes(scalar.machine)) {
        raw = overflow_lanes(a, op, x, y, overflowed);
    } else {
        raw = emit_with(b, overflowing_ops[op], scalar.is_signed, scalar.machine, x, y, 0);
        *overflowed = emit_unary(b, IR_OVERFLOWED, MACHINE_BOOL, raw);
    }
    if (!scalar_is_odd(scalar)) return raw;
    IrRef wrapped = scalar_normalize(b, scalar, raw);
    *overflowed = either(b, *overflowed, emit_compare(b, IR_NE, raw, wrapped));
    return wrapped;
}

static IrRef saturated(Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    if (!a->scalar.is_signed) return constant(a, op == TN_SUB ? 0 : scalar_highest(a->scalar));
    return signed_limit(a, op == TN_MUL ? signs_differ(a->b, x, y) : is_negative(a->b, x));
}

static IrRef additive(Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    Builder *b = a->b;
    if (!minds_faults(a)) {
        uint32_t promise = a->scalar.is_signed ? IR_NO_SIGNED_WRAP : IR_NO_UNSIGNED_WRAP;
        bool wraps = a->mode == TN_WRAPPING;
        IrRef raw = emit_with(b, plain_ops[op], wraps ? 0 : promise, machine_of(b, x), x, y, 0);
        return wraps ? scalar_normalize(b, a->scalar, raw) : raw;
    }
    if (a->mode == TN_SATURATING && op != TN_MUL && machine_lanes(a->scalar.machine) &&
        !scalar_is_odd(a->scalar))
        return emit_with(b, op == TN_ADD ? IR_ADD_SATURATING : IR_SUB_SATURATING,
                         a->scalar.is_signed, a->scalar.machine, x, y, 0);
    IrRef overflowed, wrapped = with_overflow(a, op, x, y, &overflowed);
    if (a->mode == TN_SATURATING)
        return emit_select(b, overflowed, saturated(a, op, x, y), wrapped);
    report_overflow(a, overflowed, op, (IrRef[]){x, y}, wrapped);
    return wrapped;
}

/* ---- Dividing ---- */

/* Whether `x` is that number; IR_NO_REF when it is plainly not. */
static IrRef might_equal(const Arithmetic *a, IrRef x, uint128 number) {
    uint128 known;
    number &= low_bits(machine_integer_bits(a->scalar.machine));
    if (uniform_bits(a->b, x, &known) && known != number) return IR_NO_REF;
    return emit_compare_immediate(a->b, IR_EQ, x, number);
}

static IrRef replace_if(const Arithmetic *a, IrRef condition, IrRef with, IrRef x) {
    return condition ? emit_select(a->b, condition, with, x) : x;
}

/* Reports the faults of a division, and gives a divisor with which the machine does not trap. One
 * in place of minus one gives both the wrapped quotient and the right remainder. */
static IrRef safe_divisor(Arithmetic *a, bool is_remainder, IrRef x, IrRef y, IrRef *is_zero) {
    Builder *b = a->b;
    if (a->mode != TN_UNCHECKED) *is_zero = might_equal(a, y, 0);
    PanicDetail detail = operands_of(a, is_remainder ? TN_REM : TN_DIV_EXACT, x, y);
    report_fault(a, *is_zero, "division by zero", &detail);
    if (a->mode != MODE_FLAGGED) *is_zero = IR_NO_REF;

    IrRef overflows = a->scalar.is_signed ? might_equal(a, y, ~(uint128)0) : IR_NO_REF;
    if (overflows && !is_remainder) {
        IrRef is_lowest = emit_compare_immediate(b, IR_EQ, x, scalar_lowest(a->scalar));
        overflows = both(b, overflows, is_lowest);
        if (minds_faults(a)) report_fault(a, overflows, "integer overflow", &detail);
        if (a->mode == TN_CHECKED) overflows = IR_NO_REF;
    }
    IrRef is_unsafe = either(b, *is_zero, overflows);
    return is_unsafe ? emit_select(b, is_unsafe, constant(a, 1), y) : y;
}

/* Whether rounding down differs from rounding toward zero. */
static IrRef rounds_down(Builder *b, IrRef remainder, IrRef y) {
    IrRef is_inexact = emit_compare_immediate(b, IR_NE, remainder, 0);
    return both(b, is_inexact, signs_differ(b, remainder, y));
}

static IrRef remainder_of(const Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    Builder *b = a->b;
    Machine type = a->scalar.machine;
    if (!a->scalar.is_signed) return emit_binary(b, IR_REM_UNSIGNED, type, x, y);
    IrRef remainder = emit_binary(b, IR_REM_SIGNED, type, x, y);
    if (op == TN_REM) return remainder;
    IrRef needs_lift = rounds_down(b, remainder, y);
    return emit_select(b, needs_lift, emit_binary(b, IR_ADD, type, remainder, y), remainder);
}

static IrRef quotient_of(Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    Builder *b = a->b;
    Machine type = a->scalar.machine;
    if (op == TN_DIV_EXACT && minds_faults(a)) {
        PanicDetail detail = operands_of(a, op, x, y);
        report_fault(a, emit_compare_immediate(b, IR_NE, remainder_of(a, TN_REM, x, y), 0),
                     "exact division produced remainder", &detail);
    }
    uint32_t promise = op == TN_DIV_EXACT && a->mode == TN_UNCHECKED ? IR_EXACT : 0;
    IrOp divide = a->scalar.is_signed ? IR_DIV_SIGNED : IR_DIV_UNSIGNED;
    IrRef quotient = emit_with(b, divide, promise, type, x, y, 0);
    if (op != TN_DIV_FLOOR || !a->scalar.is_signed) return quotient;
    IrRef step = scalar_resize(b, rounds_down(b, remainder_of(a, TN_REM, x, y), y), type, false);
    return emit_binary(b, IR_SUB, type, quotient, step);
}

static IrRef division(Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    bool is_remainder = op == TN_REM || op == TN_MOD;
    IrRef is_zero = IR_NO_REF;
    /* The lowest number's remainder by minus one is no fault, so no promise covers it. */
    if (a->mode != TN_UNCHECKED || is_remainder) y = safe_divisor(a, is_remainder, x, y, &is_zero);
    return is_remainder ? replace_if(a, is_zero, x, remainder_of(a, op, x, y))
                        : quotient_of(a, op, x, y);
}

IrRef integer_binary(Arithmetic *a, tn_op op, IrRef x, IrRef y) {
    Builder *b = a->b;
    switch (op) {
    case TN_ADD:
    case TN_SUB:
    case TN_MUL: return additive(a, op, x, y);
    case TN_AND:
    case TN_OR:
    case TN_XOR: return emit_binary(b, plain_ops[op], machine_of(b, x), x, y);
    case TN_MIN:
    case TN_MAX: {
        if (machine_lanes(machine_of(b, x)))
            return emit_binary(b, integer_operation(op, a->scalar.is_signed), machine_of(b, x), x,
                               y);
        IrRef is_less = emit_compare(b, a->scalar.is_signed ? IR_SIGNED_LT : IR_UNSIGNED_LT, x, y);
        return op == TN_MIN ? emit_select(b, is_less, x, y) : emit_select(b, is_less, y, x);
    }
    default: return division(a, op, x, y);
    }
}

/* ---- Shifting and rotating ---- */

static bool may_reach(const Builder *b, IrRef count, Scalar count_scalar, uint32_t width) {
    uint128 known;
    return (uniform_bits(b, count, &known) ? known : scalar_highest(count_scalar)) >= width;
}

static IrRef modulo_width(Builder *b, IrRef count, uint32_t width) {
    return is_power_of_two(width) ? emit_immediate(b, IR_AND, count, width - 1)
                                  : emit_immediate(b, IR_REM_UNSIGNED, count, width);
}

static IrRef rotate(Arithmetic *a, tn_op op, IrRef x, IrRef count) {
    Builder *b = a->b;
    Scalar scalar = a->scalar;
    Machine type = scalar.machine;
    if (!scalar_is_odd(scalar))
        return emit_binary(b, plain_ops[op], type, x, scalar_resize(b, count, type, false));
    count = scalar_resize(b, modulo_width(b, count, scalar.bits), type, false);
    IrRef rest = emit_binary(b, IR_SUB, type, constant(a, scalar.bits), count);
    IrRef bits = emit_immediate(b, IR_AND, x, low_bits(scalar.bits));
    IrRef high = emit_binary(b, IR_SHL, type, bits, op == TN_ROTATE_LEFT ? count : rest);
    IrRef low = emit_binary(b, IR_SHR_UNSIGNED, type, bits, op == TN_ROTATE_LEFT ? rest : count);
    return scalar_normalize(b, scalar, emit_binary(b, IR_OR, type, high, low));
}

static IrRef plain_shift(const Arithmetic *a, bool is_left, IrRef x, IrRef count) {
    Builder *b = a->b;
    Machine type = machine_of(b, x);
    if (is_left) return scalar_normalize(b, a->scalar, emit_binary(b, IR_SHL, type, x, count));
    return emit_binary(b, a->scalar.is_signed ? IR_SHR_SIGNED : IR_SHR_UNSIGNED, type, x, count);
}

static IrRef loses_bits(const Arithmetic *a, bool is_left, IrRef x, IrRef shifted, IrRef count) {
    return emit_compare(a->b, IR_NE, x, plain_shift(a, !is_left, shifted, count));
}

static IrRef saturating_shift(Arithmetic *a, IrRef x, IrRef count, IrRef is_too_far) {
    Builder *b = a->b;
    IrRef shifted = plain_shift(a, true, x, count);
    if (is_too_far) is_too_far = both(b, is_too_far, emit_compare_immediate(b, IR_NE, x, 0));
    IrRef overflowed = either(b, is_too_far, loses_bits(a, true, x, shifted, count));
    return emit_select(b, overflowed, saturated(a, TN_SHL, x, count), shifted);
}

IrRef integer_shift(Arithmetic *a, tn_op op, IrRef x, IrRef count, Scalar count_scalar) {
    Builder *b = a->b;
    uint32_t width = a->scalar.bits;
    if (width == 0) return x;
    if (op == TN_ROTATE_LEFT || op == TN_ROTATE_RIGHT) return rotate(a, op, x, count);

    bool is_left = op == TN_SHL || op == TN_SHL_EXACT;
    PanicDetail detail = {is_left ? "{} << {}" : "{} >> {}",
                          {shown_number(a->scalar, x), shown_number(count_scalar, count)}};
    IrRef is_too_far = IR_NO_REF;
    if (a->mode != TN_UNCHECKED && may_reach(b, count, count_scalar, width)) {
        if (minds_faults(a)) is_too_far = emit_compare_immediate(b, IR_UNSIGNED_GE, count, width);
        if (a->mode != TN_CHECKED) count = modulo_width(b, count, width);
    }
    if (a->mode != TN_SATURATING)
        report_fault(a, is_too_far, "shift amount is greater than the type size", &detail);
    count = scalar_resize(b, count, machine_of(b, x), false);
    if (a->mode == TN_SATURATING) return saturating_shift(a, x, count, is_too_far);

    IrRef shifted = plain_shift(a, is_left, x, count);
    if ((op == TN_SHL_EXACT || op == TN_SHR_EXACT) && minds_faults(a))
        report_fault(a, loses_bits(a, is_left, x, shifted, count),
                     is_left ? "left shift overflowed bits" : "right shift overflowed bits",
                     &detail);
    return shifted;
}
