/* What the registers hold at the start of each turn of a loop: the values that it uses most, and
 * room for its own. The rest wait at home. */
#include "backend/native/mir/allocator.h"

enum { MOST_CANDIDATES = 32, SPARE_REGISTERS = 3 };

typedef struct Candidate {
    ValueId value;
    MirPhi *phi;            /* or NULL */
    const Holding *holding; /* of it or its first argument, on the way in; or NULL */
    float weight;
    RegisterSet allowed; /* none if it is not chosen */
} Candidate;

typedef struct LoopEntry {
    Allocator *a;
    const MirBlock *from;
    Span instructions;
    ValueClass class;
    uint32_t live_count;
    Candidate candidates[MOST_CANDIDATES]; /* by falling weight */
    uint32_t count;
} LoopEntry;

static float weight_before(const Mir *mir, const MirValue *value, uint32_t instruction) {
    const Use *found = &mir->uses.items[value->first_use];
    for (uint32_t count = value->use_end - value->first_use + 1; count > 1; count -= count / 2)
        if (found[count / 2 - 1].instruction < instruction) found += count / 2;
    return found->weight_before;
}

/* ---- Candidates ---- */

static void offer(LoopEntry *l, ValueId id, MirPhi *phi, ValueId incoming) {
    const Mir *mir = l->a->mir;
    const MirValue *value = mir_value(mir, id);
    if (value->class != l->class) return;
    l->live_count += !value->recipe;
    float weight = weight_before(mir, value, l->instructions.end) -
                   weight_before(mir, value, l->instructions.first);
    weight *= phi ? 2 : value->recipe ? 0.5F : 1;
    if (value->stays_home ||
        (l->count == MOST_CANDIDATES && weight <= l->candidates[l->count - 1].weight))
        return;
    uint32_t at = l->count < MOST_CANDIDATES ? l->count++ : l->count - 1;
    for (; at > 0 && l->candidates[at - 1].weight < weight; at--)
        l->candidates[at] = l->candidates[at - 1];
    l->candidates[at] = (Candidate){id, phi, find_holding(l->from->at_end, incoming), weight, 0};
}

/* Each is offered at its first use in the loop that needs it in a register or in memory. */
static void offer_recipes(LoopEntry *l) {
    const Mir *mir = l->a->mir;
    for (uint32_t at = l->instructions.first; at < l->instructions.end; at++) {
        EACH_OPERAND (operand, mir, &mir->instructions.items[at]) {
            MirValue *value = mir_value(mir, operand->value);
            bool is_cheap = value->recipe == RECIPE_CONSTANT && operand->role == ROLE_USE_ANYWHERE;
            if (value->recipe <= RECIPE_UNDEFINED || operand->role > ROLE_USE_ANYWHERE ||
                is_cheap || value->class != l->class || value->block == l->a->block->loop)
                continue;
            value->block = l->a->block->loop;
            offer(l, operand->value, NULL, operand->value);
        }
    }
}

/* ---- The choice ---- */

typedef struct Room {
    int32_t registers;
    int32_t for_used, for_unused; /* what the loop's own values leave */
    int32_t saved;                /* for what crosses calls */
    uint32_t taken;
} Room;

static Room measure_room(const LoopEntry *l) {
    const MirBlock *header = l->a->block;
    RegisterSet all = l->a->machine->registers[l->class] & l->a->mir->allocatable;
    int32_t count = __builtin_popcountll(all), live = (int32_t)l->live_count;
    int32_t saved = __builtin_popcountll(all & l->a->machine->saved);
    return (Room){count, count - 1 - ((int32_t)header->loop_demand.values[l->class] - live),
                  count - 1 - ((int32_t)header->nest_demand.values[l->class] - live),
                  saved - ((int32_t)header->nest_demand.across_calls > live), 0};
}

static RegisterSet choose_for(const LoopEntry *l, const Candidate *c, Room *room) {
    const MirBlock *header = l->a->block;
    const MirValue *value = mir_value(l->a->mir, c->value);
    RegisterSet all = registers_for(l->a, value), saved = all & l->a->machine->saved;
    float calls = header->nest_demand.calls, turn = header->frequency;
    bool is_used = c->weight > 0.01F * turn;
    bool is_vital = c->weight >= (c->phi ? 1 : 2) * turn &&
                    (int32_t)room->taken < room->registers - SPARE_REGISTERS;
    if (!is_vital && (int32_t)room->taken >= (is_used ? room->for_used : room->for_unused))
        return 0;
    if (!is_used && !c->holding) return 0;
    if (calls == 0 || (c->phi && value->calls_crossed == 0)) return all;
    if (room->saved > 0 && (is_used || has_register(saved, c->holding->reg))) {
        room->saved--;
        return calls > 0.1F * turn || !is_used ? saved : all;
    }
    return c->weight > (c->phi ? 3 : 1) * calls ? all & ~saved : 0;
}

/* What the loop may push out is saved before it, rather than at each turn. */
static void place(const LoopEntry *l, Candidate *c, Register reg, bool is_tight) {
    Allocator *a = l->a;
    occupy(a, reg, c->value, c->phi || (c->holding && c->holding->is_unsaved && !is_tight));
    if (c->phi) c->phi->reg = (uint8_t)reg;
    MirValue *web = web_of(a->mir, c->value);
    web->hint = (uint8_t)reg;
    web->hint_holds_until = (uint32_t)max_u64(web->hint_holds_until, l->instructions.end);
    c->allowed = 0;
}

static void place_chosen(LoopEntry *l, const Room *room) {
    Allocator *a = l->a;
    const MirDemand *demand = &a->block->nest_demand;
    bool is_crowded =
        (int32_t)l->live_count > room->for_unused && (int32_t)room->taken > room->for_unused;
    for (int round = 0; round < 3; round++) {
        for (Candidate *c = l->candidates; c < l->candidates + l->count; c++) {
            RegisterSet open = c->allowed & ~a->occupied;
            if (open & ~demand->constrained) open &= ~demand->constrained;
            bool can_stay = c->holding && has_register(open, c->holding->reg);
            if (!open || (round == 0 && !can_stay) ||
                (round == 1 && c->allowed & ~a->machine->saved))
                continue;
            Register reg = can_stay ? c->holding->reg
                                    : pick_free(a, mir_value(a->mir, c->value), open, NO_REGISTER);
            place(l, c, reg,
                  is_crowded || (demand->calls > 0 && !has_register(a->machine->saved, reg)));
        }
    }
}

void enter_loop(Allocator *a, const MirBlock *predecessor, uint32_t index) {
    MirBlock *header = a->block;
    Span instructions = {a->at, mir_block(a->mir, header->loop_end - 1)->instructions.end};
    a->reserved = 0;
    for (ValueClass class = 0; class < REGISTER_CLASSES; class ++) {
        LoopEntry l;
        l.a = a, l.from = predecessor, l.instructions = instructions, l.class = class;
        l.live_count = l.count = 0;
        EACH_MIR_PHI (phi, header) offer(&l, phi->value, phi, phi->arguments[index]);
        for (uint32_t i = 0; i < header->live_in_count; i++)
            offer(&l, header->live_in[i], NULL, header->live_in[i]);
        if (!header->has_inner_loops && header->nest_demand.calls < 0.1F * header->frequency)
            offer_recipes(&l);
        Room room = measure_room(&l);
        for (Candidate *c = l.candidates; c < l.candidates + l.count; c++)
            room.taken += (c->allowed = choose_for(&l, c, &room)) != 0;
        place_chosen(&l, &room);
    }
}
