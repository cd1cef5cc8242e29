/* A failure reads its arguments where they were at the check, so the path that goes on moves
 * nothing for it. */
#include "backend/native/control.h"

#include "backend/native/allocator.h"
#include "backend/native/landing.h"
#include "ir/exception.h"

Label *add_failure(Compiler *c, const IrInstruction *check) {
    const IrCall *call = &c->function->calls[check->b];
    const IrRef *refs = &c->function->operands[call->first_argument];
    for (uint32_t index = 0; index < call->plan->part_count; index++) {
        if (c->values[refs[index]].kind != VALUE_COMPUTED) continue;
        vector_add(&c->heap, &c->failure_arguments, c->values[refs[index]]);
        note_read(c, refs[index]);
    }
    uint32_t landing = ir_landing_of(c->function, check);
    vector_add(&c->heap, &c->failures,
               {.call = check->b, .line = c->lines.count, .landing = landing});
    return &vector_last(&c->failures).label;
}

/* Gives the next of `failure_arguments`. */
static uint32_t restore_arguments(Compiler *c, const IrCall *call, uint32_t next) {
    const IrRef *refs = &c->function->operands[call->first_argument];
    for (uint32_t index = 0; index < call->plan->part_count; index++)
        if (c->values[refs[index]].kind == VALUE_COMPUTED)
            c->values[refs[index]] = c->failure_arguments.items[next++];
    return next;
}

void emit_failures(Compiler *c) {
    forget_registers(c);
    forget_free_homes(c); /* they may still hold arguments */
    uint32_t next_argument = 0;
    VECTOR_EACH (failure, &c->failures) {
        const IrCall *call = &c->function->calls[failure->call];
        asm_reserve(&c->code);
        c->machine.place_label(&c->code, &failure->label);
        if (failure->line) {
            vector_add(&c->heap, &c->lines, c->lines.items[failure->line - 1]);
            vector_last(&c->lines).offset = asm_offset(&c->code);
        }
        next_argument = restore_arguments(c, call, next_argument);
        c->machine.fail(c, call);
        if (failure->landing) note_covered_call(c, failure->landing);
    }
}
