/* The pass before selection. It walks the function backwards, so the first use it meets of a value
 * is the last, and an instruction that it reaches without having met a use is not needed. */
#include "backend/native/fold.h"
#include "ir/shortcut.h"
#include "ir/visit.h"

/* ---- Traces and loops ---- */

static void note_edges(Compiler *c, uint32_t from, uint32_t next) {
    const IrFunction *function = c->function;
    const IrInstruction *terminator = &c->instructions[function->blocks[from].end - 1];
    for (uint32_t index = ir_successor_count(terminator); index-- > 0;) {
        uint32_t to = c->destinations.items[ir_successor(function->cases, terminator, index)];
        if (to != next) c->blocks.items[to].starts_trace = true;
        if (to <= from) c->blocks.items[to].loop_end = from + 1;
    }
    if (terminator->op == IR_RETURNED) c->blocks.items[terminator->c].starts_trace = true;
}

/* A loop is taken to be all the blocks that a backward edge spans. That only steers pinning, so it
 * need not be exact. Each depth is first the difference from the block before. */
static void analyze_blocks(Compiler *c) {
    uint32_t count = c->function->block_count;
    vector_set_count(&c->heap, &c->blocks, count + 1);
    Block *blocks = memset(c->blocks.items, 0, (count + 1) * sizeof *blocks);
    vector_set_count(&c->heap, &c->destinations, count);
    ir_find_shortcuts(c->function, c->job->options.debug_info, c->destinations.items);
    for (uint32_t block = 0, next; block < count; block = next) {
        next = block_after(c, block);
        note_edges(c, block, next);
    }
    for (uint32_t block = 1; block < count; block++) {
        blocks[block].loop_depth += blocks[block - 1].loop_depth + (blocks[block].loop_end != 0);
        if (blocks[block].loop_end) blocks[blocks[block].loop_end].loop_depth--;
    }
}

/* ---- Uses ---- */

enum { LOOP_WEIGHT_LOG2 = 3, MAX_LOOP_DEPTH = 4, PIN_THRESHOLD = 1 << LOOP_WEIGHT_LOG2 };

typedef struct Candidate {
    IrRef ref;
    uint32_t weight;
} Candidate;

typedef struct Analysis {
    Compiler *c;
    Value *values;
    IrRef position;
    IrRef shared_below;              /* earlier values come from another trace */
    uint32_t weight;                 /* of a use in this block */
    Candidate heaviest[MOST_PINNED]; /* by falling weight */
} Analysis;

static inline void note_use(Analysis *analysis, IrRef ref) {
    Value *value = &analysis->values[ref];
    value->last_use = value->last_use ? value->last_use : analysis->position;
    value->weight += analysis->weight;
    value->is_shared |= ref < analysis->shared_below;
}

static void note_uses(Analysis *analysis, const IrRef *refs, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) note_use(analysis, refs[index]);
}

static inline void note_address(Analysis *analysis, IrRef pointer, uint32_t offset) {
    FoldedAddress address = fold_address(analysis->c, pointer, offset);
    note_use(analysis, address.base);
    if (address.index) note_use(analysis, address.index);
}

static bool fits_general_register(Machine type) {
    return machine_is_in(type, MACHINE_SMALL_INTEGERS | MACHINE_BIT(BOOL) | MACHINE_BIT(POINTER));
}

/* Loading or storing all of a slot is no use of its address. A slot that has no `last_use` is
 * therefore a plain variable. */
static inline void note_access(Analysis *analysis, const IrInstruction *access) {
    const IrInstruction *target = &analysis->c->instructions[access->a];
    if (target->op == IR_SLOT && access->b == 0 && fits_general_register(access->type) &&
        target->b == size_of(access->type) && !(access->flags & IR_VOLATILE))
        analysis->values[access->a].weight += analysis->weight;
    else
        note_address(analysis, access->a, access->b);
}

static void keep_to_the_end(Value *value) {
    value->last_use = UINT32_MAX;
    value->is_shared = true;
}

/* The flags of an overflow last only until the next instruction that computes something. */
static bool overflow_reaches(const Analysis *analysis, IrRef overflowed, IrRef condition) {
    if (condition + 1 != analysis->position) return false;
    return overflowed == condition ||
           (overflowed + 1 == condition && !analysis->values[condition].last_use);
}

/* An overflow's arithmetic is needed for its flags, even where its result is not. So this comes
 * after the other uses of the same instruction. */
static void note_overflow(Analysis *analysis, const IrInstruction *overflowed) {
    Value *sum = &analysis->values[overflowed->a];
    if (!sum->last_use) sum->last_use = overflowed->a;
}

static void note_condition(Analysis *analysis, IrRef condition) {
    const Compiler *c = analysis->c;
    IrRef negated = negation_of(c, condition), source = negated ? negated : condition;
    const IrInstruction *in = &c->instructions[source];
    if (in->op == IR_COMPARE && source >= c->trace_first) {
        note_uses(analysis, in->operands, 2);
    } else if (in->op == IR_OVERFLOWED && overflow_reaches(analysis, source, condition)) {
        note_overflow(analysis, in);
    } else {
        note_use(analysis, condition);
        return;
    }
    analysis->values[analysis->position].fuses_condition = true;
}

static void note_return(Analysis *analysis) {
    const AbiPlan *plan = analysis->c->function->plan;
    if (plan->result.passing == PASS_INDIRECT && !plan->is_tenon &&
        analysis->c->machine.returns_result_address)
        note_use(analysis, 1);
}

IR_INLINE void note_operand(void *analysis, IrOperand kind, uint32_t *operand) {
    if (kind != OPERAND_BLOCK) note_use(analysis, *operand);
}

/* The cases are the instructions that do not read just their operands. */
static inline void note_operands(Analysis *analysis, const IrInstruction *in) {
    switch (in->op) {
    case IR_STORE: note_use(analysis, in->c); /* fall through */
    case IR_LOAD: note_access(analysis, in); break;
    case IR_COPY: note_address(analysis, in->b, 0); /* fall through */
    case IR_FILL:
        note_address(analysis, in->a, 0);
        if (in->op == IR_FILL) note_use(analysis, in->b);
        note_use(analysis, in->c);
        break;
    case IR_RESULT: break;
    case IR_OVERFLOWED: note_overflow(analysis, in); break;
    case IR_CHECK:
        ir_visit_call(analysis->c->function, in->b, note_operand, analysis); /* fall through */
    case IR_BRANCH: note_condition(analysis, in->a); break;
    case IR_SELECT:
        note_uses(analysis, &in->operands[1], 2);
        if (machine_lanes(in->type))
            note_use(analysis, in->a);
        else
            note_condition(analysis, in->a);
        break;
    case IR_RETURN: note_return(analysis); /* fall through */
    default: ir_visit_operands(analysis->c->function, in, note_operand, analysis); break;
    }
}

/* ---- Definitions ---- */

static void offer_for_pinning(Analysis *analysis, IrRef ref) {
    Candidate candidate = {ref, analysis->values[ref].weight}, *heaviest = analysis->heaviest;
    if (candidate.weight < PIN_THRESHOLD) return;
    uint32_t count = analysis->c->machine.saved_count, at = count;
    for (; at > 0 && heaviest[at - 1].weight < candidate.weight; at--)
        if (at < count) heaviest[at] = heaviest[at - 1];
    if (at < count) heaviest[at] = candidate;
}

/* All the uses have been seen, so the weight makes way for the home. */
static inline void note_definition(Analysis *analysis, IrRef ref, Machine type) {
    Value *value = &analysis->values[ref];
    if (value->is_shared && fits_general_register(type)) offer_for_pinning(analysis, ref);
    value->home = 0;
    value->type = type;
    value->reg = NO_REGISTER;
}

static void analyze_block(Analysis *analysis, uint32_t block) {
    const Compiler *c = analysis->c;
    IrBlock range = c->function->blocks[block];
    uint64_t depth = min_u64((uint64_t)c->blocks.items[block].loop_depth, MAX_LOOP_DEPTH);
    analysis->weight = 1U << (LOOP_WEIGHT_LOG2 * depth);
    for (IrRef ref = range.end; ref-- > range.first;) {
        const IrInstruction *in = &c->instructions[ref];
        Value *value = &analysis->values[ref];
        if (!value->last_use) {
            if (!ir_has_effect(in->op, in->flags)) continue;
            value->last_use = ref;
        }
        analysis->position = ref;
        note_definition(analysis, ref, in->type);
        note_operands(analysis, in);
    }
}

/* A slot that needs more alignment than the frame has is computed on entry, like a parameter. */
static void analyze_leaf(Analysis *analysis, IrRef ref) {
    const IrInstruction *in = &analysis->c->instructions[ref];
    Value *value = &analysis->values[ref];
    uint8_t kind = VALUE_COMPUTED;
    switch (in->op) {
    case IR_CONSTANT: kind = VALUE_CONSTANT; break;
    case IR_WIDE: kind = VALUE_WIDE_CONSTANT; break;
    case IR_SYMBOL: kind = VALUE_SYMBOL; break;
    case IR_SLOT:
        kind = value->last_use && in->a > FRAME_ALIGNMENT ? VALUE_COMPUTED : VALUE_SLOT;
        if (!value->last_use) offer_for_pinning(analysis, ref);
        if (kind == VALUE_COMPUTED) {
            keep_to_the_end(value); /* its plain accesses have left no last use */
            analysis->c->has_aligned_slots = true;
        }
        break;
    default: break;
    }
    value->kind = kind;
    value->is_shared &= kind == VALUE_COMPUTED;
    note_definition(analysis, ref, in->type);
}

static void pin_heaviest(const Analysis *analysis) {
    uint32_t count = 0;
    for (; count < analysis->c->machine.saved_count && analysis->heaviest[count].ref; count++) {
        Value *value = &analysis->values[analysis->heaviest[count].ref];
        value->reg = analysis->c->machine.saved[count];
        analysis->c->holder[value->reg] = IR_NO_REF;
        if (value->kind == VALUE_SLOT) value->kind = VALUE_VARIABLE;
    }
    analysis->c->saved_count = count;
}

/* A debugger reads and writes a named variable at one place in the frame, so none is pinned. */
static void expose_variables(Compiler *c) {
    for (uint32_t index = 0; index < c->function->variable_count; index++) {
        Value *slot = &c->values[c->function->variables[index].slot];
        keep_to_the_end(slot);
        slot->weight = 0;
    }
}

void native_analyze(Compiler *c) {
    const IrFunction *function = c->function;
    vector_set_count(&c->heap, &c->value_storage, function->instruction_count + STAND_IN_COUNT);
    c->values = memset(c->value_storage.items, 0, function->instruction_count * sizeof(Value));
    c->has_aligned_slots = false;
    analyze_blocks(c);

    Analysis analysis = {.c = c, .values = c->values};
    for (uint32_t end = function->block_count, first; end > 0; end = first) {
        first = end - 1;
        while (first > 0 && !c->blocks.items[first].starts_trace) first--;
        c->trace_first = function->blocks[first].first;
        analysis.shared_below = first > 0 ? c->trace_first : 0;
        for (uint32_t block = end; block-- > first;) analyze_block(&analysis, block);
    }
    if (c->job->options.debug_info) expose_variables(c);
    for (IrRef ref = 1; ref < function->leaf_count; ref++) analyze_leaf(&analysis, ref);
    pin_heaviest(&analysis);
}
