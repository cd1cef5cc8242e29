/* Tidies the flow of control: edges pass by a block that only jumps, and a block that has one way
 * in joins the one before it. */
#include "opt/passes.h"

static uint32_t uses_along(const Graph *g, Ref value, Edge edge) {
    uint32_t count = 0;
    EACH_PHI (phi, g, edge.block) count += list_of(g, phi)[edge.index] == value;
    return count;
}

/* Its phis must serve only those of its successor. A loop keeps its one way in, and its one way
 * back. */
static bool can_be_passed_by(const Graph *g, BlockId id, const bool *is_header_at) {
    enum { MOST_PHIS = 32 };
    const BasicBlock *block = block_at(g, id);
    const Node *jump = terminator_of(g, id);
    if (id == ENTRY_BLOCK || jump->op != IR_JUMP ||
        (jump->previous && op_at(g, jump->previous) != OP_PHI))
        return false;
    Edge onward = block->successors.items[0];
    if (is_header_at[id] || onward.block == id ||
        (is_header_at[onward.block] && block->predecessors.count > 1))
        return false;
    uint32_t count = 0;
    EACH_PHI (phi, g, id)
        if (++count > MOST_PHIS || g->uses.items[phi] != uses_along(g, phi, onward)) return false;
    return true;
}

static void pass_by(Graph *g, BlockId id) {
    Edge onward = block_at(g, id)->successors.items[0];
    while (block_at(g, id)->predecessors.count) {
        uint32_t index = block_at(g, id)->predecessors.count - 1;
        Edge incoming = block_at(g, id)->predecessors.items[index];
        EACH_PHI (phi, g, onward.block) {
            Ref value = list_of(g, phi)[onward.index];
            if (node_at(g, value)->block == id) value = list_of(g, value)[index];
            g->uses.items[value]++;
            phi_add(g, phi, value);
        }
        EACH_PHI (phi, g, id) g->uses.items[list_of(g, phi)[index]]--;
        graph_redirect(g, incoming.block, incoming.index, onward.block);
    }
    EACH_PHI (phi, g, onward.block) g->uses.items[list_of(g, phi)[onward.index]]--;
    graph_drop_successors(g, id);
    EACH_PHI (phi, g, id) graph_replace(g, phi, graph_undefined(g, type_at(g, phi)));
}

static bool has_phis(const Graph *g, BlockId block) {
    return op_at(g, block_at(g, block)->first) == OP_PHI;
}

/* Passing by goes backwards and joining forwards, so that nothing is moved twice. It tells only of
 * changes that leave the graph in need of a sweep. */
bool pass_join(Graph *g) {
    graph_order(g);
    if (g->order.count == 1) return false;
    bool *is_header_at = SCRATCH_ARRAY(g, bool, g->blocks.count);
    EACH_BLOCK (block, g) is_header_at[block] = is_header(g, block);
    bool has_lost_phis = false;
    EACH_BLOCK_BACKWARDS (block, g) {
        if (!can_be_passed_by(g, block, is_header_at)) continue;
        has_lost_phis |= has_phis(g, block);
        pass_by(g, block);
    }
    EACH_BLOCK (block, g) {
        for (; can_join_successor(g, block); join_successor(g, block))
            has_lost_phis |= has_phis(g, successor_of(g, block, 0));
    }
    return has_lost_phis;
}
