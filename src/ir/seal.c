/* Sealing: orders the blocks that can be reached, and copies them out with final numbers. */
#include "ir/dominance.h"
#include "ir/draft.h"
#include "ir/visit.h"

/* What `position` holds for a block that has none yet. */
#define UNSEEN UINT32_MAX
#define WANTED (UINT32_MAX - 1) /* a placed block jumps to it, and its turn is still to come */
#define PASSED (UINT32_MAX - 2) /* its turn came before anything jumped to it */

typedef struct Sealer {
    Draft *draft;
    tn_module *m;
    IrFunction *function;
    uint32_t *position; /* of each draft block */
    uint32_t *order;    /* the draft block at each position */
    IrRef *renumbered;  /* each of the draft's placed instructions */
    IrInstruction *instructions;
    IrLocation *locations;
} Sealer;

static const char *label(const Sealer *sealer) {
    return symbol_label(module_symbol(sealer->m, sealer->function->symbol));
}

static bool fail_unterminated(const Sealer *sealer, uint32_t index) {
    const DraftBlock *block = &sealer->draft->blocks.items[index];
    tn_context *cx = sealer->m->cx;
    if (block->is_entered) cx->site->location = sealer->draft->runs.items[block->last_run].location;
    return context_fail(cx, TN_ERROR_FLOW, "block %u of '%s' has no terminator", index,
                        label(sealer));
}

/* ---- Order ---- */

static void place(Sealer *sealer, uint32_t block) {
    sealer->position[block] = sealer->function->block_count;
    sealer->order[sealer->function->block_count++] = block;
}

static bool want_successors(Sealer *sealer, uint32_t block) {
    const Draft *draft = sealer->draft;
    IrRef end = draft->blocks.items[block].terminator;
    if (end == IR_NO_REF) return fail_unterminated(sealer, block);
    const IrInstruction *terminator = draft_instruction(draft, end);
    for (uint32_t i = 0, count = ir_successor_count(terminator); i < count; i++) {
        uint32_t next = ir_successor(draft->cases.items, terminator, i);
        if (!draft->blocks.items[next].is_entered) return fail_unterminated(sealer, next);
        if (sealer->position[next] == UNSEEN) sealer->position[next] = WANTED;
        if (sealer->position[next] == PASSED) place(sealer, next);
    }
    return true;
}

/* Blocks keep the order they were entered in, but each waits until something jumps to it. */
static bool order_blocks(Sealer *sealer) {
    memset(sealer->position, 0xff, sealer->draft->blocks.count * sizeof(uint32_t));
    sealer->position[0] = WANTED;
    uint32_t followed = 0;
    VECTOR_EACH (block, &sealer->draft->entered) {
        if (sealer->position[*block] == WANTED)
            place(sealer, *block);
        else
            sealer->position[*block] = PASSED;
        while (followed < sealer->function->block_count)
            if (!want_successors(sealer, sealer->order[followed++])) return false;
    }
    return true;
}

/* ---- Instructions ---- */

IR_INLINE void renumber(void *data, IrOperand kind, uint32_t *operand) {
    const Sealer *sealer = data;
    if (kind == OPERAND_BLOCK) {
        *operand = sealer->position[*operand];
        return;
    }
    /* A leaf keeps its number. Leaves come and go too irregularly for a branch. */
    uint32_t placed = -(*operand / DRAFT_PLACED), position = *operand & ~DRAFT_PLACED;
    *operand = (sealer->renumbered[position & placed] & placed) | (position & ~placed);
}

/* The lists are renumbered where they stand, and copied afterwards. */
static void copy_instructions(Sealer *sealer, uint32_t first, uint32_t end) {
    const IrInstruction *code = sealer->draft->code.items;
    IrFunction *function = sealer->function;
    uint32_t count = function->instruction_count, traits = 0;
    for (uint32_t at = first; at < end; at++) {
        if (code[at].op == IR_NOTHING) continue;
        sealer->instructions[count] = code[at];
        traits |= ir_operations[code[at].op].traits;
        ir_visit_operands(function, &sealer->instructions[count], renumber, sealer);
        sealer->renumbered[at] = count++;
    }
    if (UNLIKELY(traits & IR_LOWERS)) {
        if (!function->lowerable.end) function->lowerable.first = function->instruction_count;
        function->lowerable.end = count;
    }
    function->instruction_count = count;
}

static void note_location(Sealer *sealer, const DraftRun *run, IrRef first) {
    uint32_t count = sealer->function->location_count;
    if (count > 0) {
        const IrLocation *last = &sealer->locations[count - 1];
        bool is_same = memcmp(&last->location, &run->location, sizeof run->location) == 0;
        if (is_same && last->scope == run->scope) return;
    }
    sealer->locations[sealer->function->location_count++] =
        (IrLocation){first, run->scope, run->location};
}

static IrBlock copy_block(Sealer *sealer, const DraftBlock *block) {
    const Draft *draft = sealer->draft;
    IrRef block_first = sealer->function->instruction_count;
    uint32_t at = block->first_run;
    do {
        const DraftRun *run = &draft->runs.items[at];
        IrRef first = sealer->function->instruction_count;
        copy_instructions(sealer, run->first, draft_run_end(draft, at));
        if (sealer->function->instruction_count > first) note_location(sealer, run, first);
        at = run->next;
    } while (at != 0);
    return (IrBlock){block_first, sealer->function->instruction_count};
}

static bool copy_body(Sealer *sealer) {
    const Draft *draft = sealer->draft;
    IrFunction *function = sealer->function;
    Arena *arena = draft->kept;
    size_t most = (size_t)draft->leaves.count + draft->code.count;
    sealer->instructions = arena_allocate(arena, most * sizeof(IrInstruction));
    IrBlock *blocks = arena_allocate(arena, function->block_count * sizeof *blocks);
    if (!sealer->instructions || !blocks) return false;

    memcpy(sealer->instructions, draft->leaves.items, draft->leaves.count * sizeof(IrInstruction));
    function->instruction_count = function->leaf_count = draft->leaves.count;
    for (uint32_t i = 0; i < function->block_count; i++)
        blocks[i] = copy_block(sealer, &draft->blocks.items[sealer->order[i]]);
    function->instructions = sealer->instructions;
    function->blocks = blocks;
    return true;
}

static bool copy_side_tables(Sealer *sealer) {
    const Draft *draft = sealer->draft;
    IrFunction *function = sealer->function;
    Arena *arena = draft->kept;
#define COPY(name)                                              \
    (function->name = NULL,                                     \
     draft->name.count == 0 ||                                  \
         (function->name = arena_copy(arena, draft->name.items, \
                                      draft->name.count * sizeof *draft->name.items)))
    function->call_count = draft->calls.count;
    function->operand_count = draft->operands.count;
    function->scope_count = draft->scopes.count;
    function->variable_count = draft->variables.count;
    function->locations =
        arena_copy(arena, sealer->locations, function->location_count * sizeof(IrLocation));
    return function->locations && COPY(calls) && COPY(operands) && COPY(cases) && COPY(wides) &&
           COPY(scopes) && COPY(variables);
}

/* ---- Dominance ---- */

static bool check_crossings(Sealer *sealer) {
    if (sealer->draft->crossings.count == 0) return true;
    Dominance dominance;
    if (!dominance_compute(&sealer->draft->scratch, sealer->function, &dominance)) return false;
    VECTOR_EACH (crossing, &sealer->draft->crossings) {
        uint32_t definition = sealer->position[crossing->defined_in];
        uint32_t use = sealer->position[crossing->used_in];
        if (use >= PASSED || (definition < PASSED && dominates(&dominance, definition, use)))
            continue;
        tn_context *cx = sealer->m->cx;
        cx->site->name = crossing->call;
        cx->site->location = crossing->location;
        return context_fail(cx, TN_ERROR_FLOW,
                            "a value or place made in block %u of '%s' is used in block %u, which "
                            "can be reached without it",
                            crossing->defined_in, label(sealer), crossing->used_in);
    }
    return true;
}

IrFunction *draft_seal(Draft *draft, tn_module *m, SymbolId symbol, const AbiPlan *plan) {
    Arena *scratch = &draft->scratch;
    Sealer sealer = {
        .draft = draft,
        .m = m,
        .function = ARENA_NEW(draft->kept, IrFunction),
        .position = arena_allocate(scratch, draft->blocks.count * sizeof(uint32_t)),
        .order = arena_allocate(scratch, draft->blocks.count * sizeof(uint32_t)),
        .renumbered = draft->sealed_refs
                          ? draft->sealed_refs
                          : arena_allocate(scratch, draft->code.count * sizeof(IrRef)),
        .locations = arena_allocate(scratch, draft->runs.count * sizeof(IrLocation)),
    };
    if (!sealer.function || !sealer.position || !sealer.order || !sealer.renumbered ||
        !sealer.locations)
        return NULL;
    *sealer.function = draft_lists(draft, plan);
    sealer.function->symbol = symbol;
    sealer.function->exceptions = draft->exceptions;
    if (!order_blocks(&sealer)) return NULL;
    draft_drop_bypassed_hints(draft, sealer.order, sealer.function->block_count);
    bool sealed = copy_body(&sealer) && copy_side_tables(&sealer) && check_crossings(&sealer);
    return sealed ? sealer.function : NULL;
}
