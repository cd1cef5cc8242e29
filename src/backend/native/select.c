#include "backend/native/select.h"

#include "backend/native/allocator.h"
#include "backend/native/control.h"
#include "backend/native/landing.h"
#include "debug/exception_table.h"

void select_nothing(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)c, (void)in, (void)result;
}

void select_truncate(Compiler *c, const IrInstruction *in, IrRef result) {
    define_register(c, result, take_register(c, in->a));
}

void select_bit_cast(Compiler *c, const IrInstruction *in, IrRef result) {
    if (lives_in_float_register(in->type) == lives_in_float_register(type_of(c, in->a))) {
        select_truncate(c, in, result);
        return;
    }
    Register reg = temporary(c, bank_for(c, in->type));
    use_in(c, reg, in->a);
    define_register(c, result, reg);
}

void select_jump(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (!comes_next(c, in->a) || is_line_empty(c)) c->machine.jump(&c->code, label_of(c, in->a));
}

/* ---- Exceptions ---- */

/* A check's call is noted when its failure is emitted. */
void select_returned(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (c->instructions[in->a].op == IR_CALL) note_covered_call(c, in->c);
    if (!comes_next(c, in->b)) c->machine.jump(&c->code, label_of(c, in->b));
}

/* It receives the selector too. */
void select_landing(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    define_register(c, result, c->machine.exception_registers[0]);
    if (c->values[result + 1].last_use)
        define_register(c, result + 1, c->machine.exception_registers[1]);
}

void select_type_selector(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = temporary(c, c->machine.general);
    c->machine.load_constant(&c->code, reg, exception_selector(in->a));
    define_register(c, result, reg);
}

/* ---- The frame ---- */

void align_slots(Compiler *c, void (*align_down)(Assembler *a, Register reg, uint32_t alignment)) {
    for (IrRef ref = 1; ref < c->function->leaf_count; ref++) {
        const IrInstruction *in = &c->instructions[ref];
        if (in->op != IR_SLOT || c->values[ref].kind != VALUE_COMPUTED) continue;
        frame_check_size(c, (uint64_t)in->a + in->b);
        int32_t room = frame_allocate(c, in->a + in->b, FRAME_ALIGNMENT);
        asm_reserve(&c->code);
        Register address = temporary(c, c->machine.general);
        c->machine.load_frame_address(&c->code, address, room + (int32_t)in->a);
        align_down(&c->code, address, in->a);
        define_register(c, ref, address);
        finish_instruction(c);
    }
}
