/* A move waits until nothing has yet to read its target. What is left after that is cycles. */
#include "backend/native/mir/allocator.h"

Sequencer *sequencer_new(Mir *mir) {
    Sequencer *s = MIR_ARRAY(mir, Sequencer, 1);
    s->mir = mir;
    s->value_count = mir->values.count;
    s->places = MIR_ARRAY(mir, Place, NO_REGISTER + 1 + mir->values.count);
    return s;
}

/* A recipe, and a home that only breaks a cycle, are never waited for. They all share value 0's. */
static Place *place_of(const Sequencer *s, Location location) {
    if (location.reg != NO_REGISTER) return &s->places[location.reg];
    const MirValue *value = mir_value(s->mir, location.value);
    return &s->places[NO_REGISTER +
                      (value->recipe || location.value >= s->value_count ? 0 : value->web)];
}

void sequencer_add(Sequencer *s, Location to, Location from) {
    if (from.reg != NO_REGISTER) s->sources |= REGISTER_BIT(from.reg);
    if (mir_value(s->mir, from.value)->recipe == RECIPE_UNDEFINED ||
        place_of(s, to) == place_of(s, from))
        return;
    arena_add(&s->mir->g->arena, &s->pending, {to, from, MOVE_PLAIN});
    place_of(s, to)->writer = s->pending.count;
    place_of(s, from)->reader_count++;
}

/* Makes the move, and then each that was waiting only for the one before. */
static void make_chain(Sequencer *s, const Move *move) {
    while (move) {
        vector_add(s->mir->heap, &s->mir->moves, *move);
        place_of(s, move->to)->writer = 0;
        Place *source = place_of(s, move->from);
        move = --source->reader_count == 0 && source->writer ? &s->pending.items[source->writer - 1]
                                                             : NULL;
    }
}

static const Move *writer_of(const Sequencer *s, Location location) {
    return &s->pending.items[place_of(s, location)->writer - 1];
}

static bool is_cycle_of_registers(const Sequencer *s, const Move *first) {
    const Move *move = first;
    while (move->to.reg != NO_REGISTER && (move = writer_of(s, move->from)) != first) continue;
    return move->to.reg != NO_REGISTER;
}

/* Each swap settles one target, and carries the first target's old value one step on. */
static void swap_around(Sequencer *s, const Move *first) {
    for (const Move *move = first, *next;; move = next) {
        next = move->from.reg == first->to.reg ? NULL : writer_of(s, move->from);
        *place_of(s, move->to) = (Place){0};
        if (!next) return;
        vector_add(s->mir->heap, &s->mir->moves, {move->to, move->from, MOVE_SWAP});
    }
}

static void go_through_memory(Sequencer *s, Move *move) {
    Mir *mir = s->mir;
    uint32_t size = mir_value(mir, move->from.value)->size;
    if (!s->spare || mir_value(mir, s->spare)->size != size) {
        s->spare = mir_new_value(mir, CLASS_MEMORY, size);
        mir_value(mir, s->spare)->has_home = mir_value(mir, s->spare)->stays_home = true;
    }
    Location spare = {s->spare, NO_REGISTER}, from = move->from;
    vector_add(mir->heap, &mir->moves, {spare, from, MOVE_PLAIN});
    move->from = spare;
    place_of(s, spare)->reader_count++;
    place_of(s, from)->reader_count = 0;
    make_chain(s, writer_of(s, from));
}

void sequencer_finish(Sequencer *s) {
    VECTOR_EACH (move, &s->pending) {
        const Place *target = place_of(s, move->to);
        if (target->writer && target->reader_count == 0) make_chain(s, move);
    }
    VECTOR_EACH (move, &s->pending) {
        if (!place_of(s, move->to)->writer) continue;
        is_cycle_of_registers(s, move) ? swap_around(s, move) : go_through_memory(s, move);
    }
    s->pending.count = 0;
    s->sources = 0;
}
