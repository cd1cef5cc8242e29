#include "ir/shortcut.h"

static bool is_hint(const IrFunction *function, IrRef ref) {
    return ir_operations[function->instructions[ref].op].traits & IR_HINT;
}

static tn_location location_of(const IrFunction *function, IrRef ref) {
    uint32_t low = 0, high = function->location_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(function->locations[middle].first <= ref ? &low : &high) = middle;
    }
    return function->locations[low].location;
}

/* Whether the jump at `ref` is all that a debugger could stop at on its line. */
static bool holds_line(const IrFunction *function, IrRef ref) {
    tn_location own = location_of(function, ref);
    if (!own.line) return false;
    do ref--;
    while (is_hint(function, ref));
    if (ref < function->leaf_count) return true;
    tn_location before = location_of(function, ref);
    return before.line != own.line || before.file != own.file;
}

static bool only_jumps(const IrFunction *function, uint32_t block, bool keeps_lines) {
    IrRef ref = function->blocks[block].first;
    while (is_hint(function, ref)) ref++;
    return function->instructions[ref].op == IR_JUMP && !(keeps_lines && holds_line(function, ref));
}

static uint32_t target_of(const IrFunction *function, uint32_t block) {
    return function->instructions[function->blocks[block].end - 1].a;
}

/* Forward jumps cannot make a cycle, so they are followed first. A backward one is then followed if
 * it leads to real work, which leaves an empty endless loop as it is. */
void ir_find_shortcuts(const IrFunction *function, bool keeps_lines, uint32_t *destinations) {
    uint32_t last_backward = destinations[0] = 0;
    for (uint32_t block = function->block_count; --block > 0;) {
        destinations[block] = block;
        if (!only_jumps(function, block, keeps_lines)) continue;
        if (target_of(function, block) > block)
            destinations[block] = destinations[target_of(function, block)];
        else if (!last_backward)
            last_backward = block;
    }
    for (uint32_t block = last_backward; block > 0; block--) {
        if (!only_jumps(function, block, keeps_lines)) continue;
        uint32_t target = target_of(function, block), end = destinations[target];
        if (target > block || !only_jumps(function, end, keeps_lines)) destinations[block] = end;
    }
}

/* A jump to the very next block makes no code, and so no line, unless it has a block to itself. */
static bool must_stay_apart(const IrFunction *function, IrRef jump, uint32_t next) {
    return holds_line(function, jump) || only_jumps(function, next, false);
}

void ir_count_entries(const IrFunction *function, bool keeps_lines, const uint32_t *destinations,
                      uint32_t *entries) {
    for (uint32_t block = 0; block < function->block_count; block++) {
        if (destinations[block] != block) continue;
        const IrInstruction *terminator = &function->instructions[function->blocks[block].end - 1];
        for (uint32_t i = ir_successor_count(terminator); i-- > 0;)
            entries[destinations[ir_successor(function->cases, terminator, i)]]++;
    }
    for (uint32_t block = 0; block < function->block_count; block++) {
        IrRef last = function->blocks[block].end - 1;
        if (destinations[block] != block || function->instructions[last].op != IR_JUMP) continue;
        uint32_t next = destinations[target_of(function, block)];
        if (entries[next] == 1 && !(keeps_lines && must_stay_apart(function, last, next)))
            entries[next] = 0;
    }
}
