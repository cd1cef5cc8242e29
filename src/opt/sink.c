/* Moves a pure node down to the block that all its uses are under, if that runs less often. A step
 * from a phi also waits for its first use, so that the two can share a register. */
#include "opt/passes.h"

/* The walk goes backwards, and so has seen all of a node's uses when it gets there. */
typedef struct Uses {
    BlockId block; /* that dominates them all; zero if there are none */
    Ref first;     /* in the node's own block */
} Uses;

typedef struct Sinker {
    Graph *g;
    Uses *uses;
} Sinker;

static void note_use(const Sinker *s, Ref value, Ref user, BlockId block) {
    enum { MOST_STEPS = 16 };
    const Graph *g = s->g;
    Uses *uses = &s->uses[value];
    BlockId home = node_at(g, value)->block;
    if (!home) return;
    if (home == block && op_at(g, value) != OP_PHI) uses->first = user;
    BlockId common = uses->block ? uses->block : block;
    for (int step = 0; !block_dominates(g, common, block); step++)
        common = step < MOST_STEPS ? block_at(g, common)->dominator : home;
    uses->block = common;
}

static bool can_move(const Node *n) {
    return op_is(n->op, NODE_IS_PURE) && !is_overflow_op(n->op) && n->op != IR_OVERFLOWED;
}

/* It never goes into a loop, nor out of one, which would keep its operands alive beside their next
 * values. */
static BlockId better_block(const Graph *g, BlockId home, BlockId lowest) {
    enum { MOST_STEPS = 16 };
    const BasicBlock *from = block_at(g, home);
    for (int step = 0; lowest != home && step < MOST_STEPS; step++) {
        const BasicBlock *to = block_at(g, lowest);
        bool is_apart = to->is_cold && is_in_loop(g, home, &g->loops.items[to->loop]);
        if ((to->loop == from->loop || is_apart) && to->frequency < 0.9F * from->frequency)
            return lowest;
        lowest = to->dominator;
    }
    return 0;
}

static bool is_step_from_phi(const Graph *g, const Node *n) {
    return (n->op == IR_OFFSET || (n->op == IR_ADD && is_constant(g, n->b))) &&
           op_at(g, n->a) == OP_PHI;
}

/* The node that it should come before, or zero. */
static Ref better_place(const Sinker *s, Ref ref) {
    const Graph *g = s->g;
    const Node *n = node_at(g, ref);
    Uses uses = s->uses[ref];
    if (!can_move(n) || !uses.block) return 0;
    BlockId block = better_block(g, n->block, uses.block);
    if (block) return first_ordinary(g, block);
    if (!is_step_from_phi(g, n)) return 0;
    Ref next = uses.first ? uses.first : block_at(g, n->block)->last;
    if (op_at(g, next) == IR_RETURNED) return node_at(g, next)->a;
    if (op_at(g, next) == IR_CHECK && op_at(g, node_at(g, next)->previous) == IR_OVERFLOWED)
        return 0;
    return next;
}

static void note_phi_values(const Sinker *s, BlockId block) {
    const Graph *g = s->g;
    VECTOR_EACH (edge, &block_at(g, block)->successors) {
        EACH_PHI (phi, g, edge->block)
            note_use(s, list_of(g, phi)[edge->index], block_at(g, block)->last, block);
    }
}

static bool sink_from(const Sinker *s, BlockId block) {
    Graph *g = s->g;
    bool has_changed = false;
    note_phi_values(s, block);
    for (Ref ref = block_at(g, block)->last, previous; ref && op_at(g, ref) != OP_PHI;
         ref = previous) {
        previous = node_at(g, ref)->previous;
        Ref next = better_place(s, ref);
        bool moves = next && next != node_at(g, ref)->next;
        if (moves) graph_move(g, ref, next);
        has_changed |= moves;
        Refs operands = operands_of(g, ref);
        for (uint32_t i = 0; i < operands.count; i++)
            note_use(s, operands.items[i], ref, node_at(g, ref)->block);
    }
    return has_changed;
}

bool pass_sink(Graph *g) {
    graph_order(g);
    if (g->order.count == 1) return false;
    estimate_frequencies(g);
    Sinker s = {g, SCRATCH_ARRAY(g, Uses, g->nodes.count)};
    bool has_changed = false;
    EACH_BLOCK_BACKWARDS (block, g) has_changed |= sink_from(&s, block);
    return has_changed;
}
