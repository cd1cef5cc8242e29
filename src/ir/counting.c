/* Every cycle has an edge to a block that is not later than its source, and those blocks count.
 * Each is split in three: its head and the test, the call, and the rest. */
#include "ir/counting.h"

#include "ir/visit.h"
#include "tenon/control.h"

enum { GAUGE, COUNT, ZERO, ADDED_LEAVES };
enum { ADDED_INSTRUCTIONS = 5, ADDED_BLOCKS = 2 };

typedef struct Fate {
    IrRef split;     /* the instruction before which it counts, or none */
    uint32_t number; /* of its first part */
} Fate;

typedef struct Rewriter {
    const IrFunction *from;
    IrFunction *to;
    Counter counter;
    Fate *fates;  /* by block */
    IrRef *moved; /* by IrRef, from the first that is no leaf */
    uint32_t split_count, case_count, next_location;
} Rewriter;

/* ---- Where to count ---- */

static bool only_stores(const IrInstruction *in) {
    return in->op == IR_STORE || in->op == IR_COPY || in->op == IR_OFFSET ||
           in->op == IR_SLOT_BEGIN || ir_operations[in->op].family == FAMILY_CONVERSION;
}

/* After the parameters are stored: they need not outlast the call, and a debugger's prologue stays
 * in the first block. But an access is never parted from its class. */
static IrRef entry_split(const IrFunction *function) {
    const IrInstruction *all = function->instructions;
    IrBlock entry = function->blocks[0];
    IrRef split = entry.first;
    for (IrRef ref = split; only_stores(&all[ref]); ref++)
        if (all[ref].op == IR_STORE || all[ref].op == IR_COPY) split = ref + 1;
    for (IrRef ref = split; split > entry.first && ref < entry.end; ref++)
        if (all[ref].op == IR_ALIAS_CLASS && all[ref].a < split) return entry.first;
    return split;
}

static IrRef loop_split(const IrFunction *function, uint32_t block) {
    IrRef first = function->blocks[block].first;
    return function->instructions[first].op == IR_LANDING ? first + 2 : first;
}

static void choose_splits(Rewriter *r) {
    const IrFunction *function = r->from;
    if (r->counter.counts_calls) r->fates[0].split = entry_split(function);
    for (uint32_t block = 0; block < function->block_count; block++) {
        const IrInstruction *last = &function->instructions[function->blocks[block].end - 1];
        if (last->op == IR_SWITCH)
            r->case_count = (uint32_t)max_u64(r->case_count, last->b + last->c + 1);
        for (uint32_t i = 0; i < ir_successor_count(last); i++) {
            uint32_t target = ir_successor(function->cases, last, i);
            if (target <= block) r->fates[target].split = loop_split(function, target);
        }
    }
    for (uint32_t block = 0; block < function->block_count; block++) {
        r->fates[block].number = block + ADDED_BLOCKS * r->split_count;
        r->split_count += r->fates[block].split != IR_NO_REF;
    }
}

/* ---- Rewriting ---- */

static IrRef add(const Rewriter *r, IrInstruction in) {
    ((IrInstruction *)r->to->instructions)[r->to->instruction_count] = in;
    return r->to->instruction_count++;
}

static void end_block(const Rewriter *r) {
    IrFunction *to = r->to;
    IrRef first = to->block_count ? to->blocks[to->block_count - 1].end : to->leaf_count;
    ((IrBlock *)to->blocks)[to->block_count++] = (IrBlock){first, to->instruction_count};
}

static void add_leaf(const Rewriter *r, Machine type, uint64_t number) {
    add(r, (IrInstruction){IR_CONSTANT, .type = type, .b = (uint32_t)number,
                           .c = (uint32_t)(number >> 32)});
}

static void add_count(const Rewriter *r) {
    IrFunction *to = r->to;
    IrRef leaves = r->from->leaf_count;
    uint32_t calling = to->block_count + 1, rest = calling + 1;
    IrRef left = add(r, (IrInstruction){IR_LOAD, floor_log2(sizeof(uint32_t)), MACHINE_I32,
                                        .a = leaves + GAUGE});
    IrRef counts =
        add(r, (IrInstruction){IR_COMPARE, IR_NE, MACHINE_BOOL, .a = left, .b = leaves + ZERO});
    add(r, (IrInstruction){IR_BRANCH, TN_HINT_UNLIKELY, .a = counts, .b = calling, .c = rest});
    end_block(r);

    ((IrCall *)to->calls)[to->call_count] =
        (IrCall){r->counter.plan, leaves + COUNT, to->operand_count};
    ((uint32_t *)to->operands)[to->operand_count++] = leaves + GAUGE;
    add(r, (IrInstruction){IR_CALL, .a = to->call_count++});
    add(r, (IrInstruction){IR_JUMP, .a = rest});
    end_block(r);
}

static void renumber(void *rewriter, IrOperand kind, uint32_t *operand) {
    const Rewriter *r = rewriter;
    if (kind == OPERAND_BLOCK)
        *operand = r->fates[*operand].number;
    else if (*operand >= r->from->leaf_count)
        *operand = r->moved[*operand - r->from->leaf_count];
}

static void copy_block(Rewriter *r, uint32_t block) {
    const IrFunction *from = r->from;
    IrFunction *to = r->to;
    for (IrRef ref = from->blocks[block].first; ref < from->blocks[block].end; ref++) {
        while (r->next_location < from->location_count &&
               from->locations[r->next_location].first <= ref)
            ((IrLocation *)to->locations)[r->next_location++].first = to->instruction_count;
        if (ref == r->fates[block].split) add_count(r);
        IrRef copy = r->moved[ref - from->leaf_count] = add(r, from->instructions[ref]);
        ir_visit_operands(to, &to->instructions[copy], renumber, r);
    }
    end_block(r);
}

/* With room for `more` items after them. */
static void *copy_list(Arena *arena, const void *items, size_t count, size_t more, size_t size) {
    void *copy = arena_allocate(arena, (count + more) * size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static bool copy_lists(Rewriter *r, Arena *arena) {
    const IrFunction *from = r->from;
    IrFunction *to = r->to = arena_copy(arena, from, sizeof *from);
    size_t splits = r->split_count, placed = from->instruction_count - from->leaf_count;
    return to && (r->moved = arena_allocate(arena, placed * sizeof(IrRef))) &&
           (to->instructions = copy_list(arena, from->instructions, from->leaf_count,
                                         ADDED_LEAVES + placed + ADDED_INSTRUCTIONS * splits,
                                         sizeof(IrInstruction))) &&
           (to->blocks = arena_allocate(arena, (from->block_count + ADDED_BLOCKS * splits) *
                                                   sizeof(IrBlock))) &&
           (to->calls = copy_list(arena, from->calls, from->call_count, splits, sizeof(IrCall))) &&
           (to->operands =
                copy_list(arena, from->operands, from->operand_count, splits, sizeof(uint32_t))) &&
           (to->cases = copy_list(arena, from->cases, r->case_count, 0, sizeof(IrCase))) &&
           (to->locations =
                copy_list(arena, from->locations, from->location_count, 0, sizeof(IrLocation)));
}

const IrFunction *ir_add_counting(const IrFunction *function, Counter counter, Arena *arena) {
    Rewriter r = {function, .counter = counter,
                  .fates = ARENA_ARRAY(arena, Fate, function->block_count)};
    if (!r.fates) return NULL;
    choose_splits(&r);
    if (r.split_count == 0) return function;
    if (!copy_lists(&r, arena)) return NULL;

    r.to->instruction_count = function->leaf_count;
    r.to->leaf_count += ADDED_LEAVES;
    r.to->block_count = 0;
    add_leaf(&r, MACHINE_POINTER, (uintptr_t)counter.gauge);
    add_leaf(&r, MACHINE_POINTER, (uintptr_t)counter.count);
    add_leaf(&r, MACHINE_I32, 0);
    for (uint32_t block = 0; block < function->block_count; block++) copy_block(&r, block);
    if (function->lowerable.end)
        r.to->lowerable = (IrBlock){r.to->leaf_count, r.to->instruction_count};
    return r.to;
}
