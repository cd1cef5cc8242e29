/* Copies a function with steps in the place of what a back end lacks. The steps' constants are
 * leaves, and so come before all the code: a first pass counts them. */
#include "ir/lower.h"

#include "ir/steps.h"
#include "ir/visit.h"

#include <string.h>

typedef struct Lowering {
    const IrFunction *source;
    IrLacks *lacks;
    const void *data;
    IrFunction *copy;
    Steps steps;
    IrRef *renumbered;
    IrLocation *locations;
    uint32_t next_location;
} Lowering;

static Machine operand_type(const Lowering *l, IrRef ref) {
    return l->source->instructions[l->source->instructions[ref].a].type;
}

static bool is_lacking(const Lowering *l, IrRef ref) {
    const IrInstruction *in = &l->source->instructions[ref];
    return ir_operations[in->op].traits & IR_LOWERS && l->lacks(l->data, in, operand_type(l, ref));
}

static Steps count_steps(const Lowering *l) {
    Steps count = {0};
    for (IrRef ref = l->source->lowerable.first; ref < l->source->lowerable.end; ref++)
        if (is_lacking(l, ref))
            write_steps(&count, &l->source->instructions[ref], operand_type(l, ref));
    return count;
}

static void renumber(void *data, IrOperand kind, uint32_t *operand) {
    const Lowering *l = data;
    if (kind != OPERAND_BLOCK && *operand >= l->source->leaf_count)
        *operand = l->renumbered[*operand];
}

static void copy_instruction(Lowering *l, IrRef ref) {
    if (l->next_location < l->source->location_count &&
        l->source->locations[l->next_location].first == ref)
        l->locations[l->next_location++].first = l->steps.next;
    IrInstruction in = l->source->instructions[ref];
    ir_visit_operands(l->copy, &in, renumber, l);
    if (is_lacking(l, ref)) {
        l->renumbered[ref] = write_steps(&l->steps, &in, operand_type(l, ref));
    } else {
        l->renumbered[ref] = l->steps.next;
        l->steps.instructions[l->steps.next++] = in;
    }
}

static void copy_blocks(Lowering *l, IrBlock *blocks) {
    for (uint32_t index = 0; index < l->source->block_count; index++) {
        IrBlock block = l->source->blocks[index];
        blocks[index].first = l->steps.next;
        for (IrRef ref = block.first; ref < block.end; ref++) copy_instruction(l, ref);
        blocks[index].end = l->steps.next;
    }
    l->copy->blocks = blocks;
    l->copy->instruction_count = l->steps.next;
}

#define COPY(list, count)                                                                          \
    (function->count ? arena_copy(arena, function->list, function->count * sizeof *function->list) \
                     : NULL)

const IrFunction *ir_lower(const IrFunction *function, Arena *arena, IrLacks *lacks,
                           const void *data) {
    Lowering l = {.source = function, .lacks = lacks, .data = data};
    Steps added = count_steps(&l);
    if (added.next == 0) return function;

    l.copy = arena_copy(arena, function, sizeof *function);
    l.copy->calls = COPY(calls, call_count);
    l.copy->operands = COPY(operands, operand_count);
    l.copy->locations = l.locations = COPY(locations, location_count);
    l.copy->leaf_count += added.next_leaf;
    size_t most = (size_t)function->instruction_count + added.next_leaf + added.next;
    l.steps =
        (Steps){ARENA_ARRAY(arena, IrInstruction, most), function->leaf_count, l.copy->leaf_count};
    l.copy->instructions = memcpy(l.steps.instructions, function->instructions,
                                  function->leaf_count * sizeof(IrInstruction));
    l.renumbered = ARENA_ARRAY(arena, IrRef, function->instruction_count);
    copy_blocks(&l, ARENA_ARRAY(arena, IrBlock, function->block_count));
    l.copy->lowerable = (IrBlock){l.copy->leaf_count, l.copy->instruction_count};
    return l.copy;
}
