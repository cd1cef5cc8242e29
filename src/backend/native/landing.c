#include "backend/native/landing.h"

#include "debug/exception_table.h"

void note_covered_call(Compiler *c, uint32_t landing) {
    vector_add(&c->heap, &c->covered_calls, {.made = c->made_call, .landing = landing});
}

/* An exception leaves the stack as it was during the call, with the arguments still on it. */
void emit_landing_detours(Compiler *c) {
    VECTOR_EACH (covered, &c->covered_calls) {
        Label *landing = &c->blocks.items[covered->landing].label;
        covered->lands_at = landing->offset;
        if (covered->made.plan->stack_size == 0) continue;
        asm_reserve(&c->code);
        covered->lands_at = asm_offset(&c->code);
        c->machine.land(c, &covered->made, landing);
    }
}

const ExceptionTable *keep_exception_table(Compiler *c) {
    uint32_t count = c->covered_calls.count;
    CallSiteEntry *sites = ARENA_ARRAY(&c->finished, CallSiteEntry, count);
    for (uint32_t index = 0; index < count; index++) {
        const CoveredCall *covered = &c->covered_calls.items[index];
        sites[index] =
            (CallSiteEntry){covered->made.returns_at, covered->lands_at, covered->landing};
    }
    return exception_table_write(&c->finished, c->function, sites, count, asm_offset(&c->code));
}
