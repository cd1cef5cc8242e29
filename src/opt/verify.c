/* The graph's verifier. Each check names the invariant that it holds a graph to. */
#include "opt/calls.h"

typedef struct Verifier {
    Graph *g;
    uint32_t *rank; /* by node: its position in its block, from 1; zero if it is in none */
    Ref at;
    const char *broken;
    Ref culprit;
} Verifier;

static bool require(Verifier *v, bool holds, const char *invariant) {
    if (!holds && !v->broken) v->broken = invariant, v->culprit = v->at;
    return holds;
}

static void verify_links(Verifier *v, BlockId id) {
    const Graph *g = v->g;
    Ref previous = 0;
    EACH_NODE (ref, g, id) {
        const Node *n = node_at(g, v->at = ref);
        require(v, n->block == id && n->previous == previous,
                "a node knows its block and its neighbour");
        require(v, n->op != IR_NOTHING && n->op != OP_REPLACED,
                "a node that has gone is in no block");
        require(v, op_has(n->op, IR_TERMINATOR) == !n->next,
                "a block has one terminator, at its end");
        require(v, n->op != OP_PHI || !previous || op_at(g, previous) == OP_PHI, "phis come first");
        v->rank[ref] = v->rank[previous] + 1;
        previous = ref;
    }
    require(v, previous && previous == block_at(g, id)->last, "a block knows its last node");
}

static uint32_t successor_count(const Node *terminator) {
    return terminator->op == IR_JUMP                                      ? 1
           : terminator->op == IR_BRANCH || terminator->op == IR_RETURNED ? 2
                                                                          : 0;
}

static void verify_edges(Verifier *v, BlockId id) {
    const Graph *g = v->g;
    const BasicBlock *block = block_at(g, id);
    const Node *terminator = node_at(g, v->at = block->last);
    require(v,
            terminator->op == IR_SWITCH || block->successors.count == successor_count(terminator),
            "a terminator has its successors");
    for (uint32_t i = 0; i < block->successors.count; i++) {
        Edge edge = block->successors.items[i];
        Edges back = block_at(g, edge.block)->predecessors;
        require(v,
                edge.index < back.count && back.items[edge.index].block == id &&
                    back.items[edge.index].index == i,
                "both ends of an edge agree");
        bool lands = op_at(g, block_at(g, edge.block)->first) == IR_LANDING;
        require(v,
                lands == (terminator->op == IR_RETURNED && i == 1) && (!lands || back.count == 1),
                "an exception leads to a landing of its own, and nothing else does");
    }
}

static void verify_operand(Verifier *v, const Node *user, uint32_t index, Ref operand) {
    const Graph *g = v->g;
    const Node *n = node_at(g, operand);
    if (!operand && user->op == IR_MATH) return;
    if (!require(v, n->op != IR_NOTHING && (!n->block || v->rank[operand]), "an operand is there"))
        return;
    BlockId at = user->op == OP_PHI ? predecessor_of(g, user->block, index) : user->block;
    bool is_earlier = n->block != at || user->op == OP_PHI || v->rank[operand] < v->rank[v->at];
    require(v, block_dominates(g, n->block, at) && is_earlier, "a definition dominates its uses");
    bool is_uniform = op_has(user->op, IR_UNIFORM) || user->op == OP_PHI ||
                      (index > 0 && (user->op == IR_SELECT || user->op == IR_STORE));
    if (is_uniform) require(v, n->type == user->type, "an operand has its user's type");
    if (index == 0 && user->op < IR_OP_COUNT &&
        ir_operations[user->op].operands[0] == OPERAND_ADDRESS)
        require(v, n->type == MACHINE_POINTER, "an address is a pointer");
}

static void verify_types(Verifier *v, const Node *n) {
    const Graph *g = v->g;
    Machine from =
        node_kinds[n->op].ref_count && !op_is(n->op, NODE_HAS_LIST) ? type_at(g, n->a) : 0;
    if (n->op == IR_COMPARE) require(v, from == type_at(g, n->b), "what is compared has one type");
    if (n->op == IR_BRANCH) require(v, from == MACHINE_BOOL, "a branch is on a bool");
    if (n->op == IR_INDEX) require(v, type_at(g, n->b) == MACHINE_I64, "an index is an i64");
    if (n->op == IR_TRUNCATE) require(v, machine_is_narrower(n->type, from), "truncating narrows");
    if (n->op == IR_ZERO_EXTEND || n->op == IR_SIGN_EXTEND)
        require(v, machine_is_narrower(from, n->type) && type_bits(from) == machine_bits(from),
                "extending widens");
    if (n->op == IR_BIT_CAST || n->op == OP_REINTERPRET)
        require(v, type_size(from) == type_size(n->type), "a cast keeps the size");
}

static void verify_node(Verifier *v, Ref ref) {
    const Graph *g = v->g;
    const Node *n = node_at(g, v->at = ref);
    Refs operands = operands_of(g, ref);
    if (n->op == OP_PHI && !require(v, n->b == block_at(g, n->block)->predecessors.count,
                                    "a phi has a value for each edge"))
        return;
    for (uint32_t i = 0; i < operands.count; i++)
        verify_operand(v, n, i, resolved(g, operands.items[i]));
    verify_types(v, n);
    if (n->op == IR_OVERFLOWED || n->op == IR_SELECTOR)
        require(v, n->a == n->previous, "a further result follows its node directly");
    if (n->op == IR_RESULT)
        require(v,
                n->a == n->previous ||
                    (op_at(g, n->previous) == IR_RESULT && node_at(g, n->previous)->a == n->a),
                "a call's results follow it directly");
    if (n->op == IR_RETURNED)
        require(v, op_at(g, n->a) == IR_CALL && after_results(g, n->a) == ref,
                "a landing's edge follows its call");
}

const char *graph_verify(Graph *g, Ref *culprit) {
    graph_order(g);
    Verifier v = {.g = g, .rank = SCRATCH_ARRAY(g, uint32_t, g->nodes.count)};
    EACH_BLOCK (block, g) verify_links(&v, block);
    EACH_BLOCK (block, g) {
        if (v.broken) break;
        verify_edges(&v, block);
        EACH_NODE (ref, g, block) verify_node(&v, ref);
    }
    *culprit = v.culprit;
    return v.broken;
}
