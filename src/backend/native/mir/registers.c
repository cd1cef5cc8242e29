/* Which register a value gets, and which value gives way. */
#include "backend/native/mir/allocator.h"

void release(Allocator *a, Register reg) {
    if (!(a->occupied & REGISTER_BIT(reg))) return;
    RegisterSet others = ~REGISTER_BIT(reg);
    mir_value(a->mir, a->holder[reg])->reg = NO_REGISTER;
    a->occupied &= others;
    a->unsaved &= others;
    a->idle &= others;
}

void occupy(Allocator *a, Register reg, ValueId id, bool is_unsaved) {
    MirValue *value = mir_value(a->mir, id);
    release(a, reg);
    value->reg = (uint8_t)reg;
    a->holder[reg] = id;
    a->occupied |= REGISTER_BIT(reg);
    a->mir->touched |= REGISTER_BIT(reg);
    if (is_unsaved && !value->recipe && !value->stays_home) a->unsaved |= REGISTER_BIT(reg);
}

/* A rare store counts for more than its time, as it takes room. Less so at the entry, where a store
 * would also call for the frame. */
void add_spill(Mir *mir, ValueId id, Register reg, float frequency) {
    MirValue *value = mir_value(mir, id);
    float at_definition = mir_block(mir, value->block)->frequency,
          least = at_definition / (value->block ? 3 : 8);
    value->store_cost += frequency > least ? frequency : least;
    value->is_stored_at_once = value->store_cost > 0.95F * at_definition;
    web_of(mir, id)->has_home = true;
    vector_add(mir->heap, &mir->moves, {{id, NO_REGISTER}, {id, (uint8_t)reg}, MOVE_SPILL});
}

void save(Allocator *a, Register reg) {
    if (!(a->unsaved & REGISTER_BIT(reg))) return;
    add_spill(a->mir, a->holder[reg], reg, a->block->frequency);
    a->unsaved &= ~REGISTER_BIT(reg);
}

void suggest_register(Allocator *a, ValueId id, Register reg) {
    MirValue *web = web_of(a->mir, id);
    if (web->hint_holds_until <= a->at) web->hint = (uint8_t)reg;
}

/* ---- Free registers ---- */

static RegisterSet preferring(RegisterSet set, RegisterSet better) {
    return set & better ? set & better : set;
}

static Register wish_of(const Mir *mir, const MirValue *value, RegisterSet set) {
    enum { MOST_STEPS = 4 };
    for (int step = 0; step < MOST_STEPS; step++, value = mir_value(mir, value->successor)) {
        if (has_register(set, mir_value(mir, value->web)->hint))
            return mir_value(mir, value->web)->hint;
        if (has_register(set, value->wanted)) return value->wanted;
        if (!value->successor) break;
    }
    return NO_REGISTER;
}

Register pick_free(const Allocator *a, const MirValue *value, RegisterSet allowed, Register tie) {
    const Mir *mir = a->mir;
    RegisterSet set = allowed & free_registers(a), saved = a->machine->saved;
    if (!set) return NO_REGISTER;
    const MirValue *web = mir_value(mir, value->web);
    if (web->hint_holds_until > a->at && has_register(set, web->hint)) return web->hint;
    if (crosses_calls(mir, value)) set = preferring(set, saved);
    Register wish = wish_of(mir, value, set);
    if (wish != NO_REGISTER) return wish;
    if (has_register(set, tie) &&
        (!has_register(a->reserved, tie) || value->end <= 2 * a->block->instructions.end))
        return tie;
    if (value->successor && crosses_calls(mir, mir_value(mir, value->successor)))
        set = preferring(set, saved);
    set = preferring(set, ~saved | mir->touched);
    set = preferring(set, ~a->reserved);
    set = preferring(set, ~(a->loop ? a->loop->nest_demand : a->block->demand).constrained);
    set = preferring(set, ~saved);
    return first_register(preferring(set, ~a->idle));
}

/* ---- Making room ---- */

uint32_t distance_to_use(const Allocator *a, MirValue *value) {
    enum { BEYOND_THE_LOOP = 1 << 20, NEVER = 1 << 24 };
    const Use *uses = a->mir->uses.items;
    while (uses[value->next_use].instruction < a->at) value->next_use++;
    uint32_t next = uses[value->next_use].instruction;
    uint32_t distance = (uint32_t)min_u64(next - a->at, NEVER);
    if (!a->loop) return distance;
    uint32_t start = a->loop->instructions.first;
    uint32_t end = mir_block(a->mir, a->loop->loop_end - 1)->instructions.end;
    if (next < end) return distance;
    bool comes_round = value->next_use > value->first_use &&
                       uses[value->next_use - 1].instruction >= start &&
                       (value->recipe || value->start < 2 * start);
    return comes_round ? end - a->at + (uses[value->next_use - 1].instruction - start) / 2 + 1
                       : distance + BEYOND_THE_LOOP;
}

/* One that needs no store, or not even a load, gives way sooner. */
static Register best_victim(const Allocator *a, RegisterSet candidates, uint64_t *score) {
    Register victim = first_register(candidates);
    *score = 0;
    EACH_REGISTER (reg, candidates) {
        MirValue *value = mir_value(a->mir, a->holder[reg]);
        uint64_t ease = value->recipe                                                ? 6
                        : has_register(a->unsaved, reg) && !value->is_stored_at_once ? 2
                                                                                     : 3;
        uint64_t own = (distance_to_use(a, value) + 1) * ease / 2;
        if (own >= *score) *score = own, victim = (Register)reg;
    }
    return victim;
}

/* A value that crosses calls takes a saved register from one that is not used while it lives. */
static Register take_over_saved(const Allocator *a, const MirValue *value, RegisterSet allowed) {
    uint64_t score;
    allowed &= a->machine->saved;
    if (a->follows_covered_call || !allowed || allowed & free_registers(a) ||
        !crosses_calls(a->mir, value))
        return NO_REGISTER;
    Register victim = best_victim(a, allowed, &score);
    return distance_to_use(a, mir_value(a->mir, a->holder[victim])) > value->end / 2 - a->at
               ? victim
               : NO_REGISTER;
}

Register obtain_register(Allocator *a, const MirValue *value, RegisterSet allowed, Register tie) {
    uint64_t score;
    Register reg = value->calls_crossed > 0 && value->start >= 2 * a->at
                       ? take_over_saved(a, value, allowed)
                       : NO_REGISTER;
    if (reg == NO_REGISTER) reg = pick_free(a, value, allowed, tie);
    if (reg == NO_REGISTER) reg = best_victim(a, allowed, &score);
    save(a, reg);
    release(a, reg);
    return reg;
}
