/* How each slot is used: what promote.c and split.c share. */
#pragma once

#include "opt/graph.h"

/* A load, a store, a copy or a fill within the slot, or the start or end of its lifetime. */
typedef struct SlotUse {
    Ref node;
    uint32_t offset, size;
    uint32_t next; /* of the same slot, in the graph's order; or zero */
} SlotUse;

typedef struct SlotUses {
    uint32_t first, last;
    Machine type;      /* of its first load or store */
    bool is_aggregate; /* not all its uses are of that type, and of the same bytes */
    bool is_held;      /* in memory, by some other use */
} SlotUses;

typedef struct SlotSurvey {
    Graph *g;
    SlotUses *slots; /* as the graph's are numbered */
    uint32_t slot_count;
    VECTOR(SlotUse) uses; /* from 1 */
} SlotSurvey;

/* A constant distance from a slot's start. */
typedef struct SlotPlace {
    Ref slot; /* zero if the address is no such */
    uint64_t offset;
} SlotPlace;

static inline SlotPlace place_in_slot(const Graph *g, Ref address) {
    enum { MOST_STEPS = 16 };
    uint64_t offset = 0;
    for (int step = 0; op_at(g, address) == IR_OFFSET && step < MOST_STEPS; step++) {
        offset += number_at(g, address);
        address = node_at(g, address)->a;
    }
    return (SlotPlace){op_at(g, address) == IR_SLOT ? address : 0, offset};
}

/* During a survey a slot keeps its number where a node in a block has a link. */
static inline uint32_t slot_number(const Graph *g, Ref slot) {
    return node_at(g, slot)->previous;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `use` is being declared */
#define EACH_USE(use, survey, number)                                               \
    for (const SlotUse *use = &(survey)->uses.items[(survey)->slots[number].first]; \
         use != (survey)->uses.items; use = &(survey)->uses.items[use->next])
/* NOLINTEND(bugprone-macro-parentheses) */

/* Gives each piece of an aggregate that is not held a slot of its own. False if none was split. */
bool split_aggregates(SlotSurvey *survey);
