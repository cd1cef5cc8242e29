/* Lets a quick way through a function go without the frame. A block runs within the frame if it
 * needs that, or if a block that does may lead to it. The prologue goes on the edges into those. */
#include "backend/native/mir/allocator.h"

enum { MOST_PROLOGUES = 2, LONGEST_SHARED_EXIT = 4 };

static bool is_in_frame(const Mir *mir, Location location) {
    if (location.reg != NO_REGISTER) return has_register(mir->machine->saved, location.reg);
    RecipeKind recipe = mir_value(mir, location.value)->recipe;
    return recipe == RECIPE_NONE || recipe == RECIPE_SLOT;
}

static bool moves_need_frame(const Mir *mir, Span moves) {
    for (const Move *move = &mir->moves.items[moves.first]; move < &mir->moves.items[moves.end];
         move++)
        if (is_made(mir, move) && (is_in_frame(mir, move->to) || is_in_frame(mir, move->from)))
            return true;
    return false;
}

static bool instruction_needs_frame(const Mir *mir, const MirInstruction *in) {
    if (in->traits & MIR_CALLS || in->address.kind == ADDRESS_SLOT ||
        in->address.kind == ADDRESS_OUTGOING)
        return true;
    EACH_OPERAND (operand, mir, in) {
        const MirValue *value = mir_value(mir, operand->value);
        if (operand->role == ROLE_USE_ASIDE
                ? value->recipe == RECIPE_SLOT
                : is_in_frame(mir, (Location){operand->value, operand->reg}))
            return true;
        if (operand->role == ROLE_USE_HOME || operand->role == ROLE_DEFINE_HOME ||
            (is_definition(operand) && value->is_stored_at_once))
            return true;
    }
    return moves_need_frame(mir, (Span){in->first_move, in[1].first_move});
}

static bool block_needs_frame(const Mir *mir, const MirBlock *block) {
    EACH_MIR_PHI (phi, block)
        if (is_in_frame(mir, (Location){phi->value, phi->reg}) ||
            mir_value(mir, phi->value)->is_stored_at_once)
            return true;
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++)
        if (instruction_needs_frame(mir, &mir->instructions.items[at])) return true;
    return moves_need_frame(mir, block->last_moves);
}

static void spread_frame(Mir *mir, uint32_t first) {
    VECTOR(uint32_t) pending = {0};
    mir_block(mir, first)->has_frame = true;
    for (scratch_add(mir->g, &pending, first); pending.count;) {
        Edges successors = mir_block(mir, vector_pop(&pending))->successors;
        VECTOR_EACH (edge, &successors) {
            if (!mir_block(mir, edge->block)->has_frame) scratch_add(mir->g, &pending, edge->block);
            mir_block(mir, edge->block)->has_frame = true;
        }
    }
}

/* A short block that returns can have a second copy, outside the frame. */
static bool is_plain_exit(const Mir *mir, const MirBlock *block) {
    Span range = block->instructions;
    if (range.first == range.end || range.end - range.first > LONGEST_SHARED_EXIT ||
        !(last_instruction(mir, block)->traits & MIR_LEAVES))
        return false;
    for (uint32_t at = range.first; at < range.end; at++)
        if (mir->instructions.items[at].kind == MIR_CHECK) return false;
    return !block_needs_frame(mir, block);
}

typedef struct Border {
    VECTOR(uint32_t) entered; /* blocks within the frame that one outside leads to */
    uint32_t prologue_count;
    float flow_outside; /* that leaves the function without the frame */
} Border;

static Border survey_border(Mir *mir, uint32_t *stand_ins) {
    Border border = {0};
    VECTOR_EACH (block, &mir->blocks) {
        if (block->has_frame) continue;
        if (block->successors.count == 0) border.flow_outside += block->frequency;
        VECTOR_EACH (edge, &block->successors) {
            const MirBlock *next = mir_block(mir, edge->block);
            if (!next->has_frame) continue;
            bool is_exit = is_plain_exit(mir, next);
            if (is_exit) border.flow_outside += block->frequency * edge->share;
            if (stand_ins[edge->block]++) continue;
            scratch_add(mir->g, &border.entered, edge->block);
            border.prologue_count += !is_exit;
        }
    }
    return border;
}

static uint32_t add_stand_in(Mir *mir, uint32_t target) {
    MirBlock block = *mir_block(mir, target);
    if (!is_plain_exit(mir, &block)) {
        Edge *onward = arena_copy(&mir->g->arena, &(Edge){target, 0, 1}, sizeof(Edge));
        block = (MirBlock){.successors = {onward, 1, 1},
                           .frequency = block.frequency,
                           .is_cold = block.is_cold,
                           .enters_frame = true};
    }
    block.has_frame = false;
    vector_add(mir->heap, &mir->blocks, block);
    return mir->blocks.count - 1;
}

static bool try_wrapping(Mir *mir) {
    uint32_t count = mir->blocks.count;
    for (uint32_t index = 0; index < count && !mir->blocks.items->has_frame; index++)
        if (!mir_block(mir, index)->has_frame && block_needs_frame(mir, mir_block(mir, index)))
            spread_frame(mir, index);
    if (mir->blocks.items->has_frame) return false;
    uint32_t *stand_ins = SCRATCH_ARRAY(mir->g, uint32_t, count);
    Border border = survey_border(mir, stand_ins);
    if (border.entered.count &&
        (border.prologue_count > MOST_PROLOGUES || border.flow_outside < 0.1F))
        return false;
    VECTOR_EACH (target, &border.entered) stand_ins[*target] = add_stand_in(mir, *target);
    for (uint32_t index = 0; index < count; index++) {
        if (mir_block(mir, index)->has_frame) continue;
        VECTOR_EACH (edge, &mir_block(mir, index)->successors)
            if (stand_ins[edge->block]) edge->block = stand_ins[edge->block];
    }
    return true;
}

void mir_place_prologues(Mir *mir, bool may_be_late) {
    if (may_be_late && try_wrapping(mir)) return;
    VECTOR_EACH (block, &mir->blocks) block->has_frame = true;
}
