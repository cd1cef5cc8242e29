/* What the vectoriser's two halves share. It takes a loop of one block, and puts before it another
 * that does several turns at once. That one does only turns which are sure to pass every check and
 * to go round again, so the original finishes the work, and all leave as they did. */
#pragma once

#include "opt/alias.h"
#include "opt/loop.h"

enum { VECTOR_BYTES = 16, MOST_STREAMS = 12, MOST_HAZARDS = 8, MOST_LIMITS = 8 };

typedef enum Behaviour {
    BEHAVES_STEADILY, /* it changes by its stride at each turn, modulo its width */
    BEHAVES_BY_LANES, /* it becomes a vector */
    BEHAVES_AS_LIMIT, /* it compares something that moves steadily with something that does not */
} Behaviour;

/* How a node goes from turn to turn. Zeros suit one that is outside the loop. */
typedef struct Motion {
    int64_t stride;
    uint8_t behaviour;
    uint8_t may_wrap;                  /* IrPromise: those that its steps are not known to keep */
    bool follows_check, follows_store; /* it rests on a load that does */
    bool is_carried;                   /* it rests on a phi that gathers a result */
    uint32_t highest;                  /* for can_halve_lanes */
    uint32_t uses;                     /* within the loop */
    Ref first, vector;                 /* once they are made: its first value, and its lanes */
} Motion;

/* The loop goes on while comparing `moving` with `bound` has one of these outcomes. */
typedef struct Limit {
    Ref moving, bound;
    Relation relation;
} Limit;

/* Two accesses, one of them a store, which only their addresses can show to be apart. */
typedef struct Hazard {
    Ref earlier, later;
} Hazard;

typedef struct VectorPlan {
    Graph *g;
    Motion *motions; /* by node */
    BlockId block, preheader;
    uint32_t entry, latch; /* among the block's predecessors */
    uint32_t lanes;
    bool halves_lanes; /* an i32 is then an i16 */
    Limit limits[MOST_LIMITS];
    Hazard hazards[MOST_HAZARDS];
    uint32_t limit_count, hazard_count;
} VectorPlan;

/* Fills in all after the first six members. False if it cannot be done, or would not pay. */
bool plan_vector_loop(VectorPlan *p);

/* For a plan that has its motions. */
bool can_halve_lanes(const VectorPlan *p);

static inline Motion motion_of(const VectorPlan *p, Ref ref) {
    return node_at(p->g, ref)->block == p->block ? p->motions[ref] : (Motion){0};
}

static inline Ref next_value_of(const VectorPlan *p, Ref phi) {
    return list_of(p->g, phi)[p->latch];
}

/* How the lanes of a phi that gathers a result are put together in the end. */
static inline uint32_t gathering_op(uint32_t step) {
    return step == IR_SUB ? IR_ADD : step;
}
