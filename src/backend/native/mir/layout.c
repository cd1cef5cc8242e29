/* The order of the code. The graph's blocks keep theirs. One that was added on an edge follows its
 * source if that is the likely way, and otherwise waits for a place that nothing falls into. */
#include "backend/native/mir/emission.h"

typedef struct Placer {
    const Mir *mir;
    BlockLayout layout;
    bool *is_placed; /* or waiting */
    VECTOR(uint32_t) waiting, cold;
} Placer;

/* ---- Blocks without code ---- */

static bool has_moves(const Mir *mir, Span moves) {
    for (uint32_t at = moves.first; at < moves.end; at++)
        if (is_made(mir, &mir->moves.items[at])) return true;
    return false;
}

static bool makes_code(const Mir *mir, const MirInstruction *in) {
    EACH_OPERAND (operand, mir, in)
        if (mir_value(mir, operand->value)->is_stored_at_once) return true;
    return (in->kind != MIR_JUMP && in->kind != MIR_LANDING && in->kind != MIR_BIND) ||
           has_moves(mir, (Span){in->first_move, in[1].first_move});
}

static bool only_jumps(const Mir *mir, const MirBlock *block) {
    EACH_MIR_PHI (phi, block)
        if (phi->reg != NO_REGISTER && mir_value(mir, phi->value)->is_stored_at_once) return false;
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++)
        if (makes_code(mir, &mir->instructions.items[at])) return false;
    return !block->enters_frame && !has_moves(mir, block->last_moves);
}

static uint32_t destination_of(uint32_t *destinations, uint32_t block) {
    while (destinations[block] != block)
        block = destinations[block] = destinations[destinations[block]];
    return block;
}

/* The last block of a cycle of jumps stays. */
static uint32_t *find_destinations(const Mir *mir) {
    uint32_t count = mir->blocks.count, *destinations = MIR_ARRAY(mir, uint32_t, count);
    for (uint32_t index = 0; index < count; index++) destinations[index] = index;
    for (uint32_t index = 1; index < count; index++)
        if (only_jumps(mir, mir_block(mir, index)))
            destinations[index] =
                destination_of(destinations, mir_block(mir, index)->successors.items->block);
    for (uint32_t index = 1; index < count; index++)
        destinations[index] = destination_of(destinations, index);
    return destinations;
}

/* ---- Placing ---- */

static uint32_t target_of(const Placer *p, Edge edge) {
    return p->layout.destinations[edge.block];
}

static bool is_added(const Placer *p, uint32_t block) {
    return block >= p->mir->graph_block_count && !p->is_placed[block];
}

/* The successors that it can reach without a jump. */
static Edges ways_to_fall(const Mir *mir, const MirBlock *block) {
    bool has_instructions = block->instructions.first < block->instructions.end;
    uint32_t kind = has_instructions ? last_instruction(mir, block)->kind : MIR_JUMP;
    return (Edges){block->successors.items, kind == MIR_JUMP ? 1 : kind == MIR_BRANCH ? 2 : 0, 0};
}

static bool leads_to(const Placer *p, uint32_t block, uint32_t next) {
    Edges ways = ways_to_fall(p->mir, mir_block(p->mir, block));
    VECTOR_EACH (edge, &ways)
        if (target_of(p, *edge) == next) return true;
    return false;
}

/* An added block that should come right after this one, or zero. */
static uint32_t follower_of(const Placer *p, uint32_t index, uint32_t next) {
    const MirBlock *block = mir_block(p->mir, index);
    Edges ways = ways_to_fall(p->mir, block);
    uint32_t best = 0;
    float best_share = leads_to(p, index, next) ? 0.55F : 0;
    VECTOR_EACH (edge, &ways) {
        uint32_t target = target_of(p, *edge);
        if (!is_added(p, target) || mir_block(p->mir, target)->is_cold > block->is_cold) continue;
        float share = edge->share + (leads_to(p, target, next) ? 0.3F : 0);
        if (share > best_share) best_share = share, best = target;
    }
    return best;
}

static void put_off_successors(Placer *p, uint32_t index, uint32_t follower) {
    VECTOR_EACH (edge, &mir_block(p->mir, index)->successors) {
        uint32_t target = target_of(p, *edge);
        if (!is_added(p, target) || target == follower) continue;
        p->is_placed[target] = true;
        if (mir_block(p->mir, target)->is_cold)
            scratch_add(p->mir->g, &p->cold, target);
        else
            scratch_add(p->mir->g, &p->waiting, target);
    }
}

static void place_with_followers(Placer *p, uint32_t block, uint32_t next) {
    do {
        p->is_placed[block] = true;
        p->layout.blocks[p->layout.count++] = block;
        uint32_t follower = follower_of(p, block, next);
        put_off_successors(p, block, follower);
        block = follower;
    } while (block);
}

/* One that leads to the next block goes last. */
static void place_waiting(Placer *p, uint32_t next) {
    uint32_t last = 0;
    while (p->waiting.count) {
        uint32_t block = vector_pop(&p->waiting);
        if (!last && leads_to(p, block, next))
            last = block;
        else
            place_with_followers(p, block, 0);
    }
    if (last) place_with_followers(p, last, next);
}

static uint32_t next_with_code(const Placer *p, uint32_t index) {
    do index++;
    while (index < p->mir->graph_block_count && p->layout.destinations[index] != index);
    return index < p->mir->graph_block_count ? index : 0;
}

BlockLayout lay_out_blocks(const Mir *mir) {
    uint32_t count = mir->blocks.count, index = 0;
    Placer p = {mir,
                {MIR_ARRAY(mir, uint32_t, count), 0, find_destinations(mir)},
                SCRATCH_ARRAY(mir->g, bool, count),
                {0},
                {0}};
    do {
        uint32_t next = next_with_code(&p, index);
        place_with_followers(&p, index, next);
        if (!leads_to(&p, p.layout.blocks[p.layout.count - 1], next)) place_waiting(&p, next);
        index = next;
    } while (index);
    for (uint32_t block = mir->graph_block_count; block < count; block++)
        if (is_added(&p, block) && p.layout.destinations[block] == block)
            place_with_followers(&p, block, 0);
    while (p.waiting.count || p.cold.count)
        place_with_followers(&p, p.waiting.count ? vector_pop(&p.waiting) : vector_pop(&p.cold), 0);
    return p.layout;
}
