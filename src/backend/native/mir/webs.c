/* Joins each phi with those of its arguments that are never live beside it. They then tend to one
 * register, and share one home, so that the edges between them need no moves. */
#include "backend/native/mir/machine.h"

typedef struct Weaver {
    Mir *mir;
    int64_t budget; /* in stretches that may yet be compared */
} Weaver;

static ValueId find_web(const Mir *mir, ValueId id) {
    while (mir_value(mir, id)->web != id) id = mir_value(mir, id)->web = web_of(mir, id)->web;
    return id;
}

static bool overlap(Weaver *w, const Stretch *a, const Stretch *b) {
    while (a && b) {
        if (--w->budget < 0 || (a->start < b->end && b->start < a->end)) return true;
        a->end <= b->start ? (a = a->next) : (b = b->next);
    }
    return false;
}

static Stretch *merged(Stretch *a, Stretch *b) {
    Stretch head = {0}, *last = &head;
    while (a && b) {
        Stretch **earlier = a->start < b->start ? &a : &b, *taken = *earlier;
        *earlier = taken->next;
        if (last != &head && last->end == taken->start)
            last->end = taken->end;
        else
            last = last->next = taken;
    }
    last->next = a ? a : b;
    if (last->next && last != &head && last->end == last->next->start)
        *last = (Stretch){last->start, last->next->end, last->next->next};
    return head.next;
}

static bool can_be_in_web(const MirValue *value) {
    return !value->recipe && !value->stays_home && !value->is_incoming;
}

static void weave(Weaver *w, ValueId phi, ValueId argument) {
    Mir *mir = w->mir;
    ValueId left = find_web(mir, phi), right = find_web(mir, argument);
    MirValue *kept = mir_value(mir, left), *joined = mir_value(mir, right);
    if (left == right) return;
    if (!can_be_in_web(kept) || !can_be_in_web(joined) || kept->size != joined->size ||
        overlap(w, kept->stretches, joined->stretches)) {
        if (!mir_value(mir, argument)->successor) mir_value(mir, argument)->successor = phi;
        return;
    }
    kept->stretches = merged(kept->stretches, joined->stretches);
    joined->web = left;
}

typedef enum EdgeRank { EDGE_BACKWARD, EDGE_FORWARD, EDGE_COLD, EDGE_RANKS } EdgeRank;

static void weave_block(Weaver *w, uint32_t index, EdgeRank rank) {
    const MirBlock *block = mir_block(w->mir, index);
    for (uint32_t i = 0; block->phi_count && i < block->predecessors.count; i++) {
        uint32_t from = block->predecessors.items[i].block;
        EdgeRank own = mir_block(w->mir, from)->is_cold ? EDGE_COLD
                       : from >= index                  ? EDGE_BACKWARD
                                                        : EDGE_FORWARD;
        if (own != rank) continue;
        EACH_MIR_PHI (phi, block) weave(w, phi->value, phi->arguments[i]);
    }
}

/* Later blocks come first, so that a web mostly grows at its front, where that is quick. */
void mir_form_webs(Mir *mir) {
    enum { USUAL_BUDGET = 100000, BUDGET_PER_INSTRUCTION = 64 };
    Weaver w = {mir, USUAL_BUDGET + (int64_t)BUDGET_PER_INSTRUCTION * mir->instructions.count};
    for (EdgeRank rank = 0; rank < EDGE_RANKS; rank++)
        for (uint32_t index = mir->blocks.count; index-- > 0;) weave_block(&w, index, rank);
    for (ValueId id = 1; id < mir->values.count; id++) mir_value(mir, id)->web = find_web(mir, id);
}
