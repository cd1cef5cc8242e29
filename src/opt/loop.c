#include "opt/loop.h"

#include "opt/alias.h"
#include "opt/duplicate.h"

/* The edges from outside go to a new block, whose phis then serve the header's. */
static void gather_entries(Graph *g, const Loop *loop) {
    BlockId header = loop->header, preheader = graph_block(g);
    g->source = 0;
    EACH_PHI (phi, g, header) graph_append(g, preheader, form_of(OP_PHI, type_at(g, phi), 0, 0));
    for (uint32_t index = block_at(g, header)->predecessors.count; index-- > 0;) {
        if (!is_in_loop(g, predecessor_of(g, header, index), loop))
            divert_to_copy(g, header, index, preheader);
    }
    Ref merged = block_at(g, preheader)->first;
    graph_jump(g, preheader, header);
    EACH_PHI (phi, g, header) {
        phi_add(g, phi, merged);
        merged = node_at(g, merged)->next;
    }
}

static bool add_preheader(Graph *g, const Loop *loop) {
    Edge entry = {0};
    uint32_t count = 0;
    VECTOR_EACH (edge, &block_at(g, loop->header)->predecessors) {
        if (!is_in_loop(g, edge->block, loop)) entry = *edge, count++;
    }
    if (count > 1)
        gather_entries(g, loop);
    else if (terminator_of(g, entry.block)->op != IR_JUMP)
        graph_split_edge(g, entry.block, entry.index);
    else
        return false;
    return true;
}

bool add_preheaders(Graph *g) {
    find_loops(g);
    bool has_changed = false;
    EACH_LOOP (loop, g) has_changed |= add_preheader(g, loop);
    find_loops(g);
    return has_changed;
}

bool can_speculate(const Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    if (n->op == IR_LOAD) return !is_volatile(n) && is_always_readable(g, access_of(g, ref));
    if (!op_is(n->op, NODE_IS_PURE)) return false;
    if (!op_has(n->op, IR_MAY_TRAP)) return true;
    return is_constant(g, n->b) && number_at(g, n->b) != 0 &&
           number_at(g, n->b) != type_mask(n->type);
}
