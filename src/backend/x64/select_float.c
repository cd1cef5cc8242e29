/* Floats: f32 and f64 in SSE registers, and f80 through the x87 stack. */
#include "backend/x64/select.h"

/* ---- f32 and f64 ---- */

void select_float_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint16_t ops[] = {[IR_FLOAT_ADD] = SSE_ADD,
                                   [IR_FLOAT_SUB] = SSE_SUB,
                                   [IR_FLOAT_MUL] = SSE_MUL,
                                   [IR_FLOAT_DIV] = SSE_DIV};
    Operand right = use_operand(c, in->b);
    Register left = take_register(c, in->a);
    asm_op(&c->code, scalar(ops[in->op], size_of(in->type)), left, right);
    define_register(c, result, left);
}

void select_float_sign(Compiler *c, const IrInstruction *in, IrRef result) {
    bool negates = in->op == IR_FLOAT_NEGATE;
    uint64_t sign = (uint64_t)1 << (8 * size_of(in->type) - 1);
    Register reg = take_register(c, in->a);
    asm_constant(&c->code, SCRATCH, negates ? sign : sign - 1);
    asm_move(&c->code, scratch_xmm(c), SCRATCH);
    asm_op(&c->code, negates ? XORPS : ANDPS, reg, direct(scratch_xmm(c)));
    define_register(c, result, reg);
}

void select_float_sqrt(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = take_register(c, in->a);
    asm_op(&c->code, scalar(SSE_SQRT, size_of(in->type)), reg, direct(reg));
    define_register(c, result, reg);
}

void select_math(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t roundings[IR_MATH_COUNT] = {[IR_MATH_FLOOR] = ROUND_DOWN,
                                                     [IR_MATH_CEIL] = ROUND_UP,
                                                     [IR_MATH_TRUNC] = ROUND_TOWARD_ZERO};
    IrMath function = ir_math_function(in);
    if (x64_of(c)->features.has_sse4 && roundings[function] && lives_in_float_register(in->type)) {
        Register reg = take_register(c, in->a);
        asm_round(&c->code, roundings[function], size_of(in->type), reg);
        define_register(c, result, reg);
        return;
    }
    math_by_helper(c, in, result);
}

/* ---- f80. The x87 stack is empty between instructions. ---- */

static void push_long_double(Compiler *c, IrRef ref) {
    asm_x87_load(&c->code, 10, use_memory(c, ref));
}

void select_x87(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint16_t ops[] = {
        [IR_FLOAT_ADD] = FADDP, [IR_FLOAT_SUB] = FSUBP,   [IR_FLOAT_MUL] = FMULP,
        [IR_FLOAT_DIV] = FDIVP, [IR_FLOAT_NEGATE] = FCHS, [IR_FLOAT_ABS] = FABS,
        [IR_FLOAT_SQRT] = FSQRT};
    push_long_double(c, in->a);
    if (in->b) push_long_double(c, in->b);
    asm_plain(&c->code, ops[in->op]);
    asm_x87_store(&c->code, 10, define_memory(c, result));
}

/* ---- Comparing ---- */

/* A NaN sets the zero, parity and carry flags. So "above" is false of it, as "below" would not
 * be, and for equality the parity has to clear the zero flag. */
Condition compare_floats(Compiler *c, const IrInstruction *in) {
    Assembler *a = &c->code;
    Machine type = type_of(c, in->a);
    IrPredicate predicate = in->flags;
    bool swaps = predicate == IR_FLOAT_LT || predicate == IR_FLOAT_LE;
    IrRef left = swaps ? in->b : in->a, right = swaps ? in->a : in->b;
    if (type == MACHINE_F80) {
        push_long_double(c, right);
        push_long_double(c, left);
        asm_plain(a, FUCOMIP);
        asm_plain(a, FPOP);
    } else {
        Register reg = use_register(c, left);
        asm_op(a, packed(SSE_COMPARE, size_of(type)), reg, use_operand(c, right));
    }
    if (predicate == IR_FLOAT_LT || predicate == IR_FLOAT_GT) return IF_ABOVE;
    if (predicate == IR_FLOAT_LE || predicate == IR_FLOAT_GE) return IF_ABOVE_OR_EQUAL;
    asm_exclude_unordered(a);
    return predicate == IR_FLOAT_EQ ? IF_EQUAL : IF_NOT_EQUAL;
}
