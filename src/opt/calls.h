/* Changes to the ways out of a call or a check. */
#pragma once

#include "opt/graph.h"

/* A block that several landings lead to, with its phis for what they receive. */
typedef struct Handler {
    BlockId block;
    Ref exception, selector; /* the latter may be zero */
} Handler;

/* A new landing of that form, which jumps to the handler and has no predecessor yet. */
BlockId add_landing(Graph *g, NodeForm landing, Handler handler);
/* Makes the call end its block, with its exceptions going to the landing. */
void lead_call_to_landing(Graph *g, Ref call, BlockId landing);
/* Makes a check a branch to a new block, and gives the call that is there. */
Ref expand_check(Graph *g, Ref check);

static inline const AbiPlan *plan_of(const Graph *g, Ref call) {
    return g->plans.items[node_at(g, call)->c];
}

/* What follows a call and its results. */
static inline Ref after_results(const Graph *g, Ref call) {
    Ref next = node_at(g, call)->next;
    while (op_at(g, next) == IR_RESULT) next = node_at(g, next)->next;
    return next;
}
