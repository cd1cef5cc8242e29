/* Conversions between integers and floats of every size. */
#include "backend/x64/select.h"

/* ---- Integers ---- */

void select_extend(Compiler *c, const IrInstruction *in, IrRef result) {
    define_register(c, result, take_extended(c, in->a, in->op == IR_SIGN_EXTEND));
}

void select_wide_extend(Compiler *c, const IrInstruction *in, IrRef result) {
    bool is_signed = in->op == IR_SIGN_EXTEND;
    Register reg = take_extended(c, in->a, is_signed);
    Operand home = define_memory(c, result);
    asm_store(&c->code, 8, home, reg);
    if (is_signed)
        asm_shift(&c->code, SAR, 8, reg, 63);
    else
        asm_constant(&c->code, reg, 0);
    asm_store(&c->code, 8, displaced(home, 8), reg);
}

/* ---- Floats ---- */

static void resize_through_x87(Compiler *c, const IrInstruction *in, IrRef result) {
    asm_x87_load(&c->code, size_of(type_of(c, in->a)), use_memory(c, in->a));
    if (in->type == MACHINE_F80) {
        asm_x87_store(&c->code, 10, define_memory(c, result));
        return;
    }
    Operand narrowed = temporary_memory(c, 8);
    asm_x87_store(&c->code, size_of(in->type), narrowed);
    Register reg = temporary(c, c->machine.floats);
    asm_load(&c->code, size_of(in->type), reg, narrowed);
    define_register(c, result, reg);
}

void select_float_resize(Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (in->type == MACHINE_F80 || from == MACHINE_F80) {
        resize_through_x87(c, in, result);
    } else {
        Register reg = take_register(c, in->a);
        asm_op(&c->code, scalar(SSE_RESIZE, size_of(from)), reg, direct(reg));
        define_register(c, result, reg);
    }
}

/* ---- Between the two ---- */

/* Any integer that comes here fits the signed conversion of 64 bits. */
void select_to_float(Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (lives_in_memory(from) || lives_in_memory(in->type)) {
        to_float_by_helper(c, in, result);
        return;
    }
    bool is_signed = in->op == IR_SIGNED_TO_FLOAT;
    Register integer = take_extended(c, in->a, is_signed), reg = temporary(c, c->machine.floats);
    asm_op(&c->code, XORPS, reg, direct(reg)); /* or the conversion would wait for its old value */
    asm_op(&c->code, scalar(REX_W | SSE_FROM_INTEGER, size_of(in->type)), reg, direct(integer));
    define_register(c, result, reg);
}

void select_from_float(Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (lives_in_memory(from) || lives_in_memory(in->type)) {
        from_float_by_helper(c, in, result);
        return;
    }
    Register source = use_register(c, in->a), reg = temporary(c, c->machine.general);
    asm_op(&c->code, scalar(REX_W | SSE_TO_INTEGER, size_of(from)), reg, direct(source));
    define_register(c, result, reg);
}
