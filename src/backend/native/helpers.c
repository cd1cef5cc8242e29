#include "backend/native/helpers.h"

#include "backend/native/allocator.h"
#include "backend/native/fold.h"

void apply_helper(Compiler *c, Helper helper, const IrInstruction *in, IrRef result) {
    uint32_t count = 1U + (in->b != IR_NO_REF) + (in->c != IR_NO_REF);
    c->machine.call_helper(c, helper, result, in->operands, count);
}

/* ---- Bytes ---- */

/* A folded address as a value that a call can pass. */
static IrRef address_argument(Compiler *c, uint32_t index, IrRef pointer) {
    if (fold_address(c, pointer, 0).base == pointer) return pointer;
    int32_t home = temporary_in_frame(c, 8);
    c->machine.load_address(c, c->machine.scratch, pointer);
    c->machine.store(&c->code, 8, home, c->machine.scratch);
    return stand_in(c, index, MACHINE_POINTER, home);
}

void copy_by_helper(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    IrRef to = address_argument(c, 0, in->a), from = address_argument(c, 1, in->b);
    c->machine.call_helper(c, in->flags & IR_MAY_OVERLAP ? HELPER_MOVE : HELPER_COPY, IR_NO_REF,
                           (IrRef[]){to, from, in->c}, 3);
}

void fill_by_helper(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    c->machine.call_helper(c, HELPER_FILL, IR_NO_REF,
                           (IrRef[]){address_argument(c, 0, in->a), in->b, in->c}, 3);
}

/* ---- Floats ---- */

void math_by_helper(Compiler *c, const IrInstruction *in, IrRef result) {
    apply_helper(c, math_helper(ir_math_function(in), in->type), in, result);
}

void to_float_by_helper(Compiler *c, const IrInstruction *in, IrRef result) {
    IrRef wide = in->a;
    if (type_of(c, wide) != MACHINE_I128) {
        IrInstruction widen = {.op = in->op == IR_SIGNED_TO_FLOAT ? IR_SIGN_EXTEND : IR_ZERO_EXTEND,
                               .type = MACHINE_I128,
                               .a = in->a};
        wide = stand_in(c, STAND_IN_COUNT - 1, MACHINE_I128, temporary_in_frame(c, 16));
        select_instruction(c, &widen, wide);
    }
    c->machine.call_helper(c, conversion_helper(in->op, in->type), result, &wide, 1);
}

/* A narrower result is the start of the wide one. */
void from_float_by_helper(Compiler *c, const IrInstruction *in, IrRef result) {
    c->machine.call_helper(c, conversion_helper(in->op, type_of(c, in->a)), result, &in->a, 1);
}

/* ---- Exceptions ---- */

void select_resume(Compiler *c, const IrInstruction *in, IrRef result) {
    c->machine.call_helper(c, HELPER_RESUME, IR_NO_REF, &in->a, 1);
    c->machine.choices[IR_TRAP].usual(c, in, result);
}
