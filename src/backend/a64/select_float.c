/* Floats: f32 and f64 in vector registers, and f128 through the support library. */
#include "backend/a64/select.h"

/* ---- f32 and f64 ---- */

static void emit_unary(Compiler *c, const IrInstruction *in, IrRef result, FloatUnary op) {
    Register from = use_register(c, in->a), to = result_register(c, VECTOR_REGISTERS);
    a64_float_unary(&c->code, op, size_of(in->type), to, from);
    define_register(c, result, to);
}

static void emit_binary(Compiler *c, const IrInstruction *in, IrRef result, FloatBinary op) {
    Register left = use_register(c, in->a), right = use_register(c, in->b);
    Register to = result_register(c, VECTOR_REGISTERS);
    a64_float_binary(&c->code, op, size_of(in->type), to, left, right);
    define_register(c, result, to);
}

static void emit_multiply_add(Compiler *c, const IrInstruction *in, IrRef result) {
    Register left = use_register(c, in->a), right = use_register(c, in->b);
    Register added = use_register(c, in->c), to = result_register(c, VECTOR_REGISTERS);
    a64_float_ternary(&c->code, FMADD, size_of(in->type), to, left, right, added);
    define_register(c, result, to);
}

void a64_select_float_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const FloatBinary ops[] = {
        [IR_FLOAT_ADD] = FADD, [IR_FLOAT_SUB] = FSUB, [IR_FLOAT_MUL] = FMUL, [IR_FLOAT_DIV] = FDIV};
    emit_binary(c, in, result, ops[in->op]);
}

void a64_select_float_unary(Compiler *c, const IrInstruction *in, IrRef result) {
    emit_unary(c, in, result,
               in->op == IR_FLOAT_NEGATE ? FNEG
               : in->op == IR_FLOAT_ABS  ? FABS
                                         : FSQRT);
}

static bool try_math_instruction(Compiler *c, const IrInstruction *in, IrRef result) {
    switch (ir_math_function(in)) {
    case IR_MATH_FLOOR: emit_unary(c, in, result, FRINTM); return true;
    case IR_MATH_CEIL: emit_unary(c, in, result, FRINTP); return true;
    case IR_MATH_TRUNC: emit_unary(c, in, result, FRINTZ); return true;
    case IR_MATH_ROUND: emit_unary(c, in, result, FRINTA); return true;
    case IR_MATH_MIN: emit_binary(c, in, result, FMINNM); return true;
    case IR_MATH_MAX: emit_binary(c, in, result, FMAXNM); return true;
    case IR_MATH_MULTIPLY_ADD: emit_multiply_add(c, in, result); return true;
    default: return false;
    }
}

void a64_select_math(Compiler *c, const IrInstruction *in, IrRef result) {
    if (lives_in_memory(in->type) || !try_math_instruction(c, in, result))
        math_by_helper(c, in, result);
}

/* ---- f128 ---- */

void a64_select_quad_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t helpers[] = {[IR_FLOAT_ADD] = HELPER_QUAD_ADD,
                                      [IR_FLOAT_SUB] = HELPER_QUAD_SUB,
                                      [IR_FLOAT_MUL] = HELPER_QUAD_MUL,
                                      [IR_FLOAT_DIV] = HELPER_QUAD_DIV,
                                      [IR_FLOAT_SQRT] = HELPER_QUAD_SQRT};
    apply_helper(c, helpers[in->op], in, result);
}

void a64_select_quad_sign(Compiler *c, const IrInstruction *in, IrRef result) {
    Pair bits = a64_take_pair(c, in->a);
    bool negates = in->op == IR_FLOAT_NEGATE;
    a64_immediate(&c->code, negates ? EOR : AND, 8, bits.high, bits.high,
                  negates ? (uint64_t)INT64_MIN : INT64_MAX);
    a64_define_pair(c, result, bits);
}

/* ---- Comparing ---- */

/* Each helper gives an int that stands to zero as its operands do to each other. The comparison may
 * be part of an instruction that has further operands to read, so those outlive the call too. */
static Condition compare_quads(Compiler *c, const IrInstruction *in) {
    static const uint8_t ways[IR_PREDICATE_COUNT][2] = {
        [IR_FLOAT_EQ] = {HELPER_QUAD_EQ, IF_EQUAL},
        [IR_FLOAT_NE] = {HELPER_QUAD_NE, IF_NOT_EQUAL},
        [IR_FLOAT_LT] = {HELPER_QUAD_LT, IF_LESS},
        [IR_FLOAT_LE] = {HELPER_QUAD_LE, IF_LESS_OR_EQUAL},
        [IR_FLOAT_GT] = {HELPER_QUAD_GT, IF_GREATER},
        [IR_FLOAT_GE] = {HELPER_QUAD_GE, IF_GREATER_OR_EQUAL}};
    c->position--;
    save_live_registers(c);
    c->position++;
    a64_call_helper(c, ways[in->flags][0], IR_NO_REF, in->operands, 2);
    a64_compare(&c->code, 4, X0, ZR);
    return ways[in->flags][1];
}

Condition a64_compare_floats(Compiler *c, const IrInstruction *in) {
    Machine type = type_of(c, in->a);
    if (type == MACHINE_F128) return compare_quads(c, in);
    Register left = use_register(c, in->a), right = use_or_zero(c, in->b);
    a64_float_compare(&c->code, size_of(type), left, right);
    return a64_conditions[in->flags];
}
