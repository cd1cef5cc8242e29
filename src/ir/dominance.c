/* The iteration of Cooper, Harvey and Kennedy. It needs only that each block comes after one of its
 * predecessors, for then a block's dominators all have smaller numbers than it has. */
#include "ir/dominance.h"

/* The predecessors of block b are from[start[b]] up to from[start[b + 1]], latest first. */
typedef struct Predecessors {
    uint32_t *start, *from;
} Predecessors;

static const IrInstruction *terminator_of(const IrFunction *function, uint32_t block) {
    return &function->instructions[function->blocks[block].end - 1];
}

static bool find_predecessors(Arena *scratch, const IrFunction *function, Predecessors *found) {
    uint32_t count = function->block_count;
    uint32_t *start = found->start = ARENA_ARRAY(scratch, uint32_t, count + 1);
    if (!start) return false;
    for (uint32_t block = 0; block < count; block++) {
        const IrInstruction *terminator = terminator_of(function, block);
        for (uint32_t i = ir_successor_count(terminator); i-- > 0;)
            start[ir_successor(function->cases, terminator, i)]++;
    }
    for (uint32_t block = 1; block <= count; block++) start[block] += start[block - 1];
    found->from = arena_allocate(scratch, start[count] * sizeof(uint32_t));
    if (!found->from) return false;
    for (uint32_t block = 0; block < count; block++) {
        const IrInstruction *terminator = terminator_of(function, block);
        for (uint32_t i = ir_successor_count(terminator); i-- > 0;)
            found->from[--start[ir_successor(function->cases, terminator, i)]] = block;
    }
    return true;
}

static uint32_t common_ancestor(const uint32_t *parent, uint32_t a, uint32_t b) {
    while (a != b) {
        if (a > b)
            a = parent[a];
        else
            b = parent[b];
    }
    return a;
}

/* The nearest block above all the predecessors that come before `known`. Taking the latest first
 * climbs a long chain of early exits once in all, not once for each exit. */
static uint32_t above_predecessors(const Predecessors *predecessors, const uint32_t *parent,
                                   uint32_t block, uint32_t known) {
    uint32_t above = UINT32_MAX;
    for (uint32_t i = predecessors->start[block]; i < predecessors->start[block + 1]; i++) {
        uint32_t from = predecessors->from[i];
        if (from < known) above = above == UINT32_MAX ? from : common_ancestor(parent, above, from);
    }
    return above;
}

static void find_parents(const Predecessors *predecessors, uint32_t *parent, uint32_t count) {
    for (uint32_t block = 1; block < count; block++)
        parent[block] = above_predecessors(predecessors, parent, block, block);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t block = 1; block < count; block++) {
            uint32_t above = above_predecessors(predecessors, parent, block, count);
            changed |= above != parent[block];
            parent[block] = above;
        }
    }
}

bool dominance_compute(Arena *scratch, const IrFunction *function, Dominance *dominance) {
    uint32_t count = function->block_count;
    Predecessors predecessors;
    uint32_t *parent = ARENA_ARRAY(scratch, uint32_t, 4 * (size_t)count);
    if (!parent || !find_predecessors(scratch, function, &predecessors)) return false;
    find_parents(&predecessors, parent, count);

    uint32_t *size = parent + count, *number = size + count, *taken = number + count;
    for (uint32_t block = count; block-- > 1;) size[parent[block]] += ++size[block];
    size[0]++;
    for (uint32_t block = 1; block < count; block++) {
        number[block] = number[parent[block]] + 1 + taken[parent[block]];
        taken[parent[block]] += size[block];
    }
    *dominance = (Dominance){number, size};
    return true;
}
