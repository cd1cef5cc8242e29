/* The ways into and out of landings. */
#include "backend/x64/select.h"
#include "backend/x64/windows.h"

void select_end_of_call(Compiler *c, const IrInstruction *in, IrRef result) {
    if (is_windows(c)) windows_end_covered_call(&c->code);
    select_returned(c, in, result);
}

void land_from_call(Compiler *c, const MadeCall *call, Label *landing) {
    release_arguments(c, call);
    asm_jump(&c->code, ALWAYS, landing);
}
