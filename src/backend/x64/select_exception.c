/* Landings, and the ways into and out of them. */
#include "backend/native/control.h"
#include "backend/native/landing.h"
#include "backend/x64/select.h"
#include "backend/x64/windows.h"
#include "debug/exception_table.h"

/* A check's call is noted when its failure is emitted. */
void select_returned(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (c->instructions[in->a].op == IR_CALL) note_covered_call(c, in->c);
    if (is_windows(c)) windows_end_covered_call(&c->code);
    if (!comes_next(c, in->b)) asm_jump(&c->code, ALWAYS, label_of(c, in->b));
}

/* It receives the selector too. The registers are those of section 6.2.1 of the psABI. */
void select_landing(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    define_register(c, result, RAX);
    if (c->values[result + 1].last_use) define_register(c, result + 1, RDX);
}

void select_type_selector(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = temporary(c, c->machine.general);
    asm_constant(&c->code, reg, exception_selector(in->a));
    define_register(c, result, reg);
}

void select_resume(Compiler *c, const IrInstruction *in, IrRef result) {
    call_helper(c, HELPER_RESUME, IR_NO_REF, &in->a, 1);
    select_trap(c, in, result);
}

void land_from_call(Compiler *c, const MadeCall *call, Label *landing) {
    release_arguments(c, call);
    asm_jump(&c->code, ALWAYS, landing);
}
