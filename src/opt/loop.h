/* What the passes on loops share. */
#pragma once

#include "opt/graph.h"

/* Inner ones first. The body must not find the loops again. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `loop` is being declared */
#define EACH_LOOP(loop, g)                                                                    \
    for (const Loop *loop = (g)->loops.items + 1; loop < (g)->loops.items + (g)->loops.count; \
         loop++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Gives each loop one way in, from a block that only jumps there, and finds the loops. */
bool add_preheaders(Graph *g);

static inline BlockId preheader_of(const Graph *g, const Loop *loop) {
    return block_at(g, loop->header)->dominator;
}

/* For a loop that may have no preheader: a node before which what it leaves alone can be worked on,
 * or zero. */
static inline Ref place_before(const Graph *g, const Loop *loop) {
    Ref last = block_at(g, block_at(g, loop->header)->dominator)->last;
    return op_at(g, last) == IR_RETURNED ? 0 : last;
}

/* Of the header's predecessors: the position of the preheader, and that of the one way back. The
 * latter is for a header that has two. */
static inline uint32_t entry_index(const Graph *g, const Loop *loop) {
    return block_at(g, preheader_of(g, loop))->successors.items[0].index;
}

static inline uint32_t latch_index(const Graph *g, const Loop *loop) {
    return 1 - entry_index(g, loop);
}

static inline bool is_invariant(const Graph *g, Ref ref, const Loop *loop) {
    return !is_in_loop(g, node_at(g, ref)->block, loop);
}

/* Whether it may run where it would not have. It must then lose its promises. */
bool can_speculate(const Graph *g, Ref ref);

static inline void drop_promises(Graph *g, Ref ref) {
    if (op_is(op_at(g, ref), NODE_MAKES_PROMISES)) node_at(g, ref)->flags = 0;
}
