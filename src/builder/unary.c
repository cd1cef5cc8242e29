/* The operations on one operand, and the fused multiply-add. */
#include "builder/arithmetic.h"

static const tn_value no_value;

/* ---- Bits. A narrow integer's are worked on in its container, with zeros above them. ---- */

static uint32_t spare_bits(Scalar scalar) {
    return machine_integer_bits(scalar.machine) - scalar.bits;
}

static IrRef own_bits(Builder *b, Scalar scalar, IrRef x) {
    scalar.is_signed = false;
    return scalar_normalize(b, scalar, x);
}

static IrRef count_bits(Builder *b, tn_unary_op op, Scalar scalar, IrRef x) {
    Machine type = scalar.machine;
    uint32_t spare = spare_bits(scalar);
    if (op == TN_POPULATION) return emit_unary(b, IR_POPULATION, type, own_bits(b, scalar, x));
    if (op == TN_TRAILING_ZEROS) {
        if (spare) x = emit_immediate(b, IR_OR, x, (uint128)1 << scalar.bits);
        return emit_unary(b, IR_TRAILING_ZEROS, type, x);
    }
    IrRef zeros = emit_unary(b, IR_LEADING_ZEROS, type, own_bits(b, scalar, x));
    return spare ? emit_immediate(b, IR_SUB, zeros, spare) : zeros;
}

/* Swaps each group of `size` bits with its neighbour. */
static IrRef swap_groups(Builder *b, IrRef x, uint32_t size) {
    uint128 lower = ~(uint128)0 / ((1U << size) + 1);
    IrRef up = emit_immediate(b, IR_SHL, emit_immediate(b, IR_AND, x, lower), size);
    IrRef down = emit_immediate(b, IR_AND, emit_immediate(b, IR_SHR_UNSIGNED, x, size), lower);
    return emit_binary(b, IR_OR, machine_of(b, x), up, down);
}

static IrRef reverse(Builder *b, tn_unary_op op, Scalar scalar, IrRef x) {
    if (machine_lane(scalar.machine) != MACHINE_I8)
        x = emit_unary(b, IR_BYTE_SWAP, scalar.machine, x);
    for (uint32_t size = 4; op == TN_BIT_REVERSE && size > 0; size /= 2)
        x = swap_groups(b, x, size);
    if (!scalar_is_odd(scalar)) return x;
    return emit_immediate(b, scalar.is_signed ? IR_SHR_SIGNED : IR_SHR_UNSIGNED, x,
                          spare_bits(scalar));
}

static IrRef magnitude(Builder *b, Scalar scalar, IrRef x) {
    if (!scalar.is_signed) return x;
    Machine type = machine_of(b, x);
    if (machine_lanes(type)) return emit_unary(b, IR_ABS, type, x);
    IrRef negated = emit_binary(b, IR_SUB, type, emit_constant(b, type, 0), x);
    return emit_select(b, emit_compare_immediate(b, IR_SIGNED_LT, x, 0), negated, x);
}

static IrRef invert(Builder *b, Scalar scalar, IrRef x) {
    uint128 ones = machine_lane(scalar.machine) == MACHINE_BOOL
                       ? 1
                       : scalar_highest(scalar) | scalar_lowest(scalar);
    return emit_immediate(b, IR_XOR, x, ones);
}

/* ---- Dispatch ---- */

typedef struct Unary {
    tn_unary_op op;
    Scalar operand;
} Unary;

static const uint8_t unary_traits[] = {
    [TN_NOT] = TAKES_BITS,
    [TN_ABS] = TAKES_NUMBERS | GIVES_UNSIGNED,
    [TN_LEADING_ZEROS] = TAKES_INTEGERS | GIVES_UNSIGNED,
    [TN_TRAILING_ZEROS] = TAKES_INTEGERS | GIVES_UNSIGNED,
    [TN_POPULATION] = TAKES_INTEGERS | GIVES_UNSIGNED,
    [TN_BYTE_SWAP] = TAKES_INTEGERS,
    [TN_BIT_REVERSE] = TAKES_INTEGERS,
    [TN_SQRT] = TAKES_FLOATS,
    [TN_FLOOR] = TAKES_FLOATS,
    [TN_CEIL] = TAKES_FLOATS,
    [TN_TRUNC] = TAKES_FLOATS,
    [TN_ROUND] = TAKES_FLOATS,
    [TN_SIN] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_COS] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_TAN] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_EXP] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_EXP2] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_LOG] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_LOG2] = TAKES_FLOATS | CALLS_LIBRARY,
    [TN_LOG10] = TAKES_FLOATS | CALLS_LIBRARY,
};

static IrRef float_unary(Builder *b, tn_unary_op op, IrRef x) {
    static const uint8_t functions[] = {
        [TN_FLOOR] = IR_MATH_FLOOR, [TN_CEIL] = IR_MATH_CEIL, [TN_TRUNC] = IR_MATH_TRUNC,
        [TN_ROUND] = IR_MATH_ROUND, [TN_SIN] = IR_MATH_SIN,   [TN_COS] = IR_MATH_COS,
        [TN_TAN] = IR_MATH_TAN,     [TN_EXP] = IR_MATH_EXP,   [TN_EXP2] = IR_MATH_EXP2,
        [TN_LOG] = IR_MATH_LOG,     [TN_LOG2] = IR_MATH_LOG2, [TN_LOG10] = IR_MATH_LOG10};
    if (op == TN_ABS || op == TN_SQRT)
        return emit_real_with(b, op == TN_ABS ? IR_FLOAT_ABS : IR_FLOAT_SQRT, b->float_flags,
                              machine_of(b, x), x, 0, 0);
    return emit_math(b, functions[op], x, IR_NO_REF, IR_NO_REF);
}

static IrRef unary_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    const Unary *unary = details;
    Scalar scalar = unary->operand;
    IrRef x = operands[0];
    if (machine_is_float(scalar.machine)) return float_unary(a->b, unary->op, x);
    scalar.machine = a->scalar.machine;
    if (unary->op == TN_NOT) return invert(a->b, scalar, x);
    if (unary->op == TN_ABS) return magnitude(a->b, scalar, x);
    return unary_traits[unary->op] & GIVES_UNSIGNED ? count_bits(a->b, unary->op, scalar, x)
                                                    : reverse(a->b, unary->op, scalar, x);
}

static bool check_unary(Builder *b, tn_unary_op op, Type *type) {
    if (!builder_check_choice(b, "operation", op, TN_LOG10)) return false;
    const Type *lane = lane_type(type);
    if (op != TN_BYTE_SWAP) return check_taken(b, unary_traits[op], type);
    return (lane->kind == TN_KIND_INT && lane->bits % 8 == 0) ||
           builder_fail_kind(b, "an integer of whole bytes", type);
}

static Type *result_type(Builder *b, tn_unary_op op, Type *type) {
    const Type *lane = lane_type(type);
    bool is_unsigned = lane->kind == TN_KIND_INT && unary_traits[op] & GIVES_UNSIGNED;
    return is_unsigned ? shaped_like(b, type, type_integer(b->cx, lane->bits, false)) : type;
}

tn_value tn_unary(tn_builder *builder, tn_unary_op op, tn_value x) {
    Builder *b = ENTER(builder);
    Value operand;
    if (!b || !use_value(b, x, &operand) || !check_unary(b, op, operand.type)) return no_value;
    Type *type = result_type(b, op, operand.type);
    if (!type) return no_value;
    if (type->form == FORM_EMPTY) return publish(b, empty_value(b, type));
    Arithmetic a = {.b = b, .scalar = scalar_of(type)};
    Unary details = {op, scalar_of(operand.type)};
    return publish_scalar(b, type,
                          (unary_traits[op] & CALLS_LIBRARY ? each_lane : all_lanes)(
                              &a, unary_lane, &details, &operand.ref, 1));
}

static IrRef negate_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    (void)details;
    return integer_binary(a, TN_SUB, emit_constant(a->b, a->scalar.machine, 0), operands[0]);
}

tn_value tn_negate(tn_builder *builder, tn_mode mode, tn_value x) {
    Builder *b = ENTER(builder);
    Value operand;
    if (!b || !builder_check_choice(b, "mode", mode, TN_SATURATING) || !use_value(b, x, &operand) ||
        !check_unary(b, TN_ABS, operand.type))
        return no_value;
    Arithmetic a = {.b = b, .scalar = scalar_of(operand.type), .mode = mode};
    IrRef ref = machine_is_float(a.scalar.machine)
                    ? emit_real_with(b, IR_FLOAT_NEGATE, b->float_flags, operand.type->machine,
                                     operand.ref, 0, 0)
                    : all_lanes(&a, negate_lane, NULL, &operand.ref, 1);
    return publish_scalar(b, operand.type, ref);
}

static IrRef multiply_add_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    (void)details;
    return emit_math(a->b, IR_MATH_MULTIPLY_ADD, operands[0], operands[1], operands[2]);
}

tn_value tn_multiply_add(tn_builder *builder, tn_value x, tn_value y, tn_value z) {
    Builder *b = ENTER(builder);
    Value left, right, addend;
    if (!b || !use_value(b, x, &left) || !use_value(b, y, &right) || !use_value(b, z, &addend) ||
        !check_unary(b, TN_SQRT, left.type) || !check_same_operands(b, &left, &right) ||
        !check_same_operands(b, &left, &addend))
        return no_value;
    if (left.type->form == FORM_EMPTY) return publish(b, left);
    Arithmetic a = {.b = b, .scalar = scalar_of(left.type)};
    IrRef operands[] = {left.ref, right.ref, addend.ref};
    return publish_scalar(b, left.type, all_lanes(&a, multiply_add_lane, NULL, operands, 3));
}
