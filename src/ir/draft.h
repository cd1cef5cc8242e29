/* A function's IR while it is being built, and the sealing that makes it final.
 *
 * Instructions are stored in the order they were made, whichever block they went to. A block is a
 * chain of runs of them; a new run starts whenever the block, the location or the scope changes. */
#pragma once

#include "base/vector.h"
#include "ir/module.h"

/* In a draft, a reference with this bit is a position in `code`; any other is one in `leaves`. */
#define DRAFT_PLACED 0x80000000U

/* It ends where the next in `runs` begins. Run 0 starts the entry block, so no run's `next` is 0.
 */
typedef struct DraftRun {
    uint32_t first, next;
    uint32_t scope;
    uint32_t lifetime; /* the innermost at its start */
    tn_location location;
} DraftRun;

typedef struct DraftBlock {
    bool is_entered;
    bool is_addressed;
    uint32_t label; /* what its address is, or zero */
    uint32_t first_run, last_run;
    IrRef terminator;
    uint32_t first_parameter, parameter_count; /* the builder's own */
} DraftBlock;

/* The code that was built while a scope's local existed: [begin, end), from its IR_SLOT_BEGIN on.
 * Lifetimes nest, and are numbered from 1 so that 0 can stand for none. */
typedef struct DraftLifetime {
    uint32_t begin, end;
    uint32_t parent, scope;
    bool has_end_hint; /* as its last instruction */
    /* For sealing: the extremes of the instructions that lead to one of its runs. */
    uint32_t earliest_source, latest_source;
} DraftLifetime;

/* A use of something that another block defines, to be checked once the graph is known. */
typedef struct DraftCrossing {
    uint32_t defined_in, used_in;
    const char *call;
    tn_location location;
} DraftCrossing;

/* A slot that holds managed pointers. */
typedef struct DraftRootSlot {
    IrRef ref;
    Type *type;
} DraftRootSlot;

typedef struct Draft {
    VECTOR(IrInstruction) leaves;
    VECTOR(IrInstruction) code; /* sealing drops each IR_NOTHING here */
    VECTOR(DraftRun) runs;
    VECTOR(DraftBlock) blocks;
    VECTOR(uint32_t) entered; /* blocks, in the order they were first entered */
    VECTOR(DraftCrossing) crossings;
    VECTOR(DraftLifetime) lifetimes;
    VECTOR(IrCall) calls;
    VECTOR(uint32_t) operands;
    VECTOR(IrCase) cases;
    VECTOR(uint128) wides;
    VECTOR(IrScope) scopes;
    VECTOR(IrVariable) variables;
    const struct IrExceptions *exceptions; /* already in `kept`, or NULL */
    VECTOR(DraftRootSlot) root_slots;
    /* NULL, or a list in which sealing leaves the final number of each of `code` that it keeps. */
    IrRef *sealed_refs;
    Arena scratch; /* for what dies with the draft */
    Arena *kept;   /* for what lasts as long as the body */
} Draft;

static inline IrInstruction *draft_instruction(const Draft *draft, IrRef ref) {
    return ref & DRAFT_PLACED ? &draft->code.items[ref ^ DRAFT_PLACED] : &draft->leaves.items[ref];
}

static inline uint32_t draft_run_end(const Draft *draft, uint32_t run) {
    return run + 1 < draft->runs.count ? draft->runs.items[run + 1].first : draft->code.count;
}

static inline DraftLifetime *draft_lifetime(const Draft *draft, uint32_t number) {
    return &draft->lifetimes.items[number - 1];
}

/* Drops the hints of each local that control can reach without passing its IR_SLOT_BEGIN, so that
 * it lives as long as the function. `blocks` are those that can be reached. */
void draft_drop_bypassed_hints(Draft *draft, const uint32_t *blocks, uint32_t count);

/* Enough of a function for ir_visit_operands, until the draft next grows. */
static inline IrFunction draft_lists(const Draft *draft, const AbiPlan *plan) {
    return (IrFunction){.plan = plan,
                        .calls = draft->calls.items,
                        .operands = draft->operands.items,
                        .cases = draft->cases.items};
}

/* Empties the draft and keeps its memory for the next function. */
void draft_reset(Draft *draft);
void draft_free(Draft *draft);

/* Checks that each block that can be reached ends, and that definitions dominate their uses; then
 * copies the function to `kept`. NULL after an error. The draft is spoilt either way.
 */
IrFunction *draft_seal(Draft *draft, tn_module *m, SymbolId symbol, const AbiPlan *plan);
