/* Removes the nodes that nothing needs, follows each reference to a replaced one, and counts uses.
 *
 * It walks backwards, so it has seen a node's users before the node, except for phis in loops. */
#include "opt/passes.h"

/* In the count of a node that seemed unused when the walk passed it. */
#define PASSED_UNUSED UINT32_MAX

typedef struct Sweep {
    Graph *g;
    VECTOR(Ref) doubtful, revived;
} Sweep;

static inline void count_operands(Sweep *s, Ref user) {
    Graph *g = s->g;
    Refs operands = operands_of(g, user);
    for (uint32_t i = 0; i < operands.count; i++) {
        Ref operand = operands.items[i] = resolved(g, operands.items[i]);
        if (LIKELY(++g->uses.items[operand] != 0)) continue;
        g->uses.items[operand] = 1;
        scratch_add(g, &s->revived, operand);
    }
}

static void sweep_block(Sweep *s, BlockId block) {
    Graph *g = s->g;
    EACH_NODE_BACKWARDS (ref, g, block) {
        const Node *n = node_at(g, ref);
        if (g->uses.items[ref] || (has_effect(n) && !op_is(n->op, NODE_IS_WEAK))) {
            count_operands(s, ref);
        } else {
            g->uses.items[ref] = PASSED_UNUSED;
            scratch_add(g, &s->doubtful, ref);
        }
    }
}

static bool is_in_use(const Graph *g, Ref ref) {
    return g->uses.items[ref] != 0 && g->uses.items[ref] != PASSED_UNUSED;
}

/* A variable whose value has gone is no longer shown. */
static bool keeps_weak_node(Graph *g, Ref ref) {
    resolve_operands(g, ref);
    Ref subject = node_at(g, ref)->a;
    if (is_in_use(g, subject)) return true;
    if (op_at(g, ref) != OP_BIND) return false;
    if (!is_constant(g, subject)) subject = graph_undefined(g, type_at(g, subject));
    node_at(g, ref)->a = subject;
    return true;
}

bool pass_sweep(Graph *g) {
    graph_order(g);
    Sweep s = {.g = g};
    memset(g->uses.items, 0, g->nodes.count * sizeof *g->uses.items);
    EACH_BLOCK_BACKWARDS (block, g) sweep_block(&s, block);
    while (s.revived.count) count_operands(&s, vector_pop(&s.revived));
    bool has_changed = false;
    VECTOR_EACH (ref, &s.doubtful) {
        if (is_in_use(g, *ref)) continue;
        g->uses.items[*ref] = 0;
        if (op_is(op_at(g, *ref), NODE_IS_WEAK) && keeps_weak_node(g, *ref)) continue;
        graph_remove(g, *ref);
        has_changed = true;
    }
    return has_changed;
}
