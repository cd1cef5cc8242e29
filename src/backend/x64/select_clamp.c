/* One lane of the operations that only vectors have, where no instruction does them whole. */
#include "backend/x64/select.h"

void select_extreme(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition is_further = in->op == IR_MIN_UNSIGNED   ? IF_BELOW
                           : in->op == IR_MAX_UNSIGNED ? IF_ABOVE
                           : in->op == IR_MIN_SIGNED   ? IF_LESS
                                                       : IF_GREATER;
    Register other = use_register(c, in->b), reg = take_register(c, in->a);
    asm_arithmetic(&c->code, CMP, size_of(in->type), other, direct(reg));
    asm_move_if(&c->code, is_further, reg, direct(other));
    define_register(c, result, reg);
}

void select_magnitude(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = take_register(c, in->a);
    asm_move(&c->code, SCRATCH, reg);
    asm_unary(&c->code, NEG, size_of(in->type), direct(SCRATCH));
    asm_move_if(&c->code, IF_NO_SIGN, reg, direct(SCRATCH));
    define_register(c, result, reg);
}

/* A signed result overflows toward the sign of its left operand, and one past the highest number is
 * the lowest. */
void select_saturating(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = size_of(in->type);
    bool adds = in->op == IR_ADD_SATURATING, is_signed = in->flags;
    Register other = use_register(c, in->b), reg = take_register(c, in->a);
    asm_constant(a, SCRATCH, is_signed ? (uint64_t)low_bits(8 * size - 1) : adds ? UINT64_MAX : 0);
    if (is_signed) {
        asm_arithmetic(a, CMP, size, SCRATCH, direct(reg));
        asm_immediate(a, ADC, 8, direct(SCRATCH), 0);
    }
    asm_arithmetic(a, adds ? ADD : SUB, size, reg, direct(other));
    asm_move_if(a, is_signed ? IF_OVERFLOW : IF_BELOW, reg, direct(SCRATCH));
    define_register(c, result, reg);
}
