/* What the registers hold at the start of a block. */
#include "backend/native/mir/allocator.h"

bool is_live_in(const MirBlock *block, ValueId id) {
    const ValueId *found = block->live_in;
    for (uint32_t count = block->live_in_count; count > 1; count -= count / 2)
        if (found[count / 2] <= id) found += count / 2;
    return block->live_in_count > 0 && *found == id;
}

const Holding *find_holding(Holdings holdings, ValueId id) {
    EACH_HOLDING (holding, holdings)
        if (holding->value == id) return holding;
    return NULL;
}

static void keep(Allocator *a, const Holding *holding) {
    const MirValue *value = mir_value(a->mir, holding->value);
    occupy(a, holding->reg, holding->value, holding->is_unsaved);
    if (value->recipe && value->hint_holds_until <= a->at) a->idle |= REGISTER_BIT(holding->reg);
}

static bool is_done(const Allocator *a, uint32_t block) {
    return mir_block(a->mir, block) < a->block;
}

static float flow_of(const Mir *mir, Edge predecessor) {
    const MirBlock *from = mir_block(mir, predecessor.block);
    return from->frequency * from->successors.items[predecessor.index].share;
}

static bool is_used_here(const Allocator *a, MirValue *value) {
    return distance_to_use(a, value) < a->block->instructions.end - a->at;
}

/* ---- Several ways in ---- */

typedef struct Merge {
    const MirBlock *main; /* the predecessor that is done and comes here most */
    uint32_t main_index;
    float flow; /* of all that are done */
    bool are_all_done;
} Merge;

static Merge survey_predecessors(const Allocator *a) {
    Merge merge = {.are_all_done = true};
    float most = -1;
    for (uint32_t i = 0; i < a->block->predecessors.count; i++) {
        Edge edge = a->block->predecessors.items[i];
        merge.are_all_done &= is_done(a, edge.block);
        if (!is_done(a, edge.block)) continue;
        float flow = flow_of(a->mir, edge);
        merge.flow += flow;
        if (flow > most)
            most = flow, merge.main = mir_block(a->mir, edge.block), merge.main_index = i;
    }
    return merge;
}

/* Adds to each holder's tally the flow on which it is in a register. A recipe counts only in the
 * one that it has now. */
static void tally_holdings(Allocator *a) {
    VECTOR_EACH (edge, &a->block->predecessors) {
        if (!is_done(a, edge->block)) continue;
        float flow = flow_of(a->mir, *edge);
        EACH_HOLDING (holding, mir_block(a->mir, edge->block)->at_end) {
            MirValue *value = mir_value(a->mir, holding->value);
            if (value->reg == NO_REGISTER || (value->recipe && value->reg != holding->reg))
                continue;
            value->tally += flow;
            if (holding->is_unsaved) a->unsaved |= REGISTER_BIT(value->reg);
        }
    }
}

static bool is_worth_keeping(const Allocator *a, const Merge *merge, MirValue *value) {
    float share = value->tally / merge->flow;
    if (mir_value(a->mir, value->web)->hint_holds_until > a->at && share > 0.3F) return true;
    if (value->recipe) return merge->are_all_done && share > 0.999F;
    return share > 0.66F || is_used_here(a, value);
}

/* It stays at home if that is where its arguments mostly are. */
static bool is_better_at_home(const Allocator *a, const Merge *merge, const MirPhi *phi) {
    MirValue *value = mir_value(a->mir, phi->value);
    ValueId argument = phi->arguments[merge->main_index];
    return value->class == CLASS_MEMORY ||
           (mir_value(a->mir, argument)->web == value->web &&
            !find_holding(merge->main->at_end, argument) && !is_used_here(a, value));
}

static void place_phi(Allocator *a, MirPhi *phi, Register reg) {
    phi->reg = (uint8_t)reg;
    occupy(a, reg, phi->value, true);
    suggest_register(a, phi->value, reg);
}

/* One that a call or a return soon takes goes straight to where that wants it. */
static void place_phis(Allocator *a, const Merge *merge) {
    EACH_MIR_PHI (phi, a->block) {
        const MirValue *value = mir_value(a->mir, phi->value);
        bool is_brief = value->calls_crossed == 0 && value->end <= 2 * a->block->instructions.end &&
                        value->use_end == value->first_use + 1;
        if (is_brief && has_register(free_registers(a), value->wanted))
            place_phi(a, phi, value->wanted);
    }
    EACH_MIR_PHI (phi, a->block) {
        const Holding *argument =
            find_holding(merge->main->at_end, phi->arguments[merge->main_index]);
        if (phi->reg == NO_REGISTER && argument && has_register(free_registers(a), argument->reg) &&
            !mir_value(a->mir, argument->value)->recipe)
            place_phi(a, phi, argument->reg);
    }
    EACH_MIR_PHI (phi, a->block) {
        if (phi->reg != NO_REGISTER || is_better_at_home(a, merge, phi)) continue;
        const MirValue *value = mir_value(a->mir, phi->value);
        Register reg = pick_free(a, value, registers_for(a, value), NO_REGISTER);
        if (reg != NO_REGISTER) place_phi(a, phi, reg);
    }
}

static void enter_merge(Allocator *a, const Merge *merge) {
    EACH_HOLDING (holding, merge->main->at_end)
        if (mir_value(a->mir, holding->value)->recipe || is_live_in(a->block, holding->value))
            keep(a, holding);
    tally_holdings(a);
    EACH_REGISTER (reg, a->occupied) {
        MirValue *value = mir_value(a->mir, a->holder[reg]);
        if (!is_worth_keeping(a, merge, value)) release(a, (Register)reg);
        value->tally = 0;
    }
    place_phis(a, merge);
}

/* ---- Any block ---- */

/* A block that leads back to one that is done aims at what that begins with. */
static void take_hints_from(Allocator *a, const MirBlock *successor) {
    EACH_HOLDING (holding, successor->at_start) {
        MirValue *web = web_of(a->mir, holding->value);
        web->hint = holding->reg;
        web->hint_holds_until =
            (uint32_t)max_u64(web->hint_holds_until, a->block->instructions.end);
    }
}

void enter_block(Allocator *a) {
    MirBlock *block = a->block;
    if (block->predecessors.count == 0) return;
    if (block->predecessors.count == 1 && block->phi_count == 0) {
        EACH_HOLDING (holding, mir_block(a->mir, block->predecessors.items->block)->at_end)
            if (mir_value(a->mir, holding->value)->recipe || is_live_in(block, holding->value))
                keep(a, holding);
    } else {
        Merge merge = survey_predecessors(a);
        a->loop == block ? enter_loop(a, merge.main, merge.main_index) : enter_merge(a, &merge);
        EACH_MIR_PHI (phi, block)
            if (phi->reg == NO_REGISTER) web_of(a->mir, phi->value)->has_home = true;
    }
    if (block->successors.count > 2) return;
    VECTOR_EACH (edge, &block->successors)
        if (is_done(a, edge->block)) take_hints_from(a, mir_block(a->mir, edge->block));
}
