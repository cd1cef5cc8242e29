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

/* A landing has its block's number. */
static Landings landings_of(const IrFunction *function, Arena *scratch) {
    const IrExceptions *exceptions = function->exceptions;
    IrInstruction *firsts = ARENA_ARRAY(scratch, IrInstruction, function->block_count);
    SymbolId *types = ARENA_ARRAY(scratch, SymbolId, exceptions->type_count);
    for (uint32_t block = 0; block < function->block_count; block++)
        firsts[block] = function->instructions[function->blocks[block].first];
    for (uint32_t type = 0; type < exceptions->type_count; type++)
        types[type] = ir_caught_symbol(function, type);
    return (Landings){function->instructions[exceptions->personality].a,
                      firsts,
                      exceptions->clauses,
                      types,
                      function->block_count,
                      exceptions->type_count};
}

const ExceptionTable *keep_exception_table(Compiler *c) {
    ArenaMark mark = arena_mark(&c->lowered);
    uint32_t count = c->covered_calls.count;
    CallSiteEntry *sites = ARENA_ARRAY(&c->lowered, CallSiteEntry, count);
    for (uint32_t index = 0; index < count; index++) {
        const CoveredCall *covered = &c->covered_calls.items[index];
        sites[index] =
            (CallSiteEntry){covered->made.returns_at, covered->lands_at, covered->landing, false};
    }
    Landings landings = landings_of(c->function, &c->lowered);
    const ExceptionTable *table = exception_table_write(&c->finished, &c->lowered, &landings, sites,
                                                        count, asm_offset(&c->code));
    arena_rewind(&c->lowered, mark);
    return table;
}
