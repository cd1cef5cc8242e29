/* Guesses how often each block runs, from the shape of the code and the front end's hints. */
#include "opt/graph.h"

#define LOOP_TURNS 16.0F
#define COLD_WEIGHT 0.0005F
#define UNUSUAL_WEIGHT 0.6F
#define HIGHEST_FREQUENCY 1e15F
#define LOWEST_FREQUENCY 1e-9F

/* The way to a switch stands for its cases, up to so many. */
enum { WIDEST_CHOICE = 8 };

/* How much flows into a loop, and how much its exits would let out if nothing scaled them. */
typedef struct Flow {
    float entering, leaving;
} Flow;

/* ---- Edges ---- */

static bool has_cold_call(const Graph *g, BlockId block) {
    EACH_NODE (ref, g, block) {
        const Node *n = node_at(g, ref);
        if (n->op == IR_LANDING || (n->op == IR_CALL && n->flags & CALL_IS_COLD)) return true;
    }
    return false;
}

/* Whether every path from it meets something rare. Its forward successors have been seen. */
static bool is_doomed(const Graph *g, BlockId block, const bool *doomed) {
    uint32_t op = terminator_of(g, block)->op;
    if (has_cold_call(g, block)) return true;
    if (op == IR_RETURN || op == IR_TAIL_CALL) return false;
    VECTOR_EACH (edge, &block_at(g, block)->successors) {
        if (!doomed[edge->block]) return false;
    }
    return true;
}

/* Pointers and numbers are seldom equal, and numbers seldom negative. Gives a successor, or 2. */
static uint32_t unusual_side(const Graph *g, Ref condition) {
    NodeForm test = form_at(g, resolved(g, condition));
    if (test.op != IR_COMPARE) return 2;
    if (test.flags == IR_EQ || test.flags == IR_NE) return test.flags == IR_NE;
    bool is_of_sign = test.flags == IR_SIGNED_LT || test.flags == IR_SIGNED_GE;
    return is_of_sign && is_number(g, test.b, 0) ? test.flags == IR_SIGNED_GE : 2;
}

static float edge_weight(const Graph *g, BlockId block, uint32_t index, const bool *doomed) {
    const Node *terminator = terminator_of(g, block);
    BlockId target = successor_of(g, block, index);
    bool branches = terminator->op == IR_BRANCH;
    if (terminator->op == IR_RETURNED) return index ? COLD_WEIGHT : 1;
    if (branches && terminator->flags)
        return (terminator->flags == TN_HINT_LIKELY) == (index == 0) ? 1 : COLD_WEIGHT;
    if (doomed[target]) return COLD_WEIGHT;
    if (terminator_of(g, target)->op == IR_SWITCH && block_at(g, target)->dominator == block)
        return (float)min_u64(block_at(g, target)->successors.count, WIDEST_CHOICE);
    if (!is_in_loop(g, target, &g->loops.items[block_at(g, block)->loop])) return 1 / LOOP_TURNS;
    return branches && unusual_side(g, terminator->a) == index ? UNUSUAL_WEIGHT : 1;
}

static void share_out(const Graph *g, BlockId block, const bool *doomed) {
    Edges successors = block_at(g, block)->successors;
    float total = 0;
    for (uint32_t i = 0; i < successors.count; i++)
        total += successors.items[i].share = edge_weight(g, block, i, doomed);
    VECTOR_EACH (edge, &successors) edge->share /= total;
}

static bool is_cold_edge(const Graph *g, Edge predecessor) {
    const BasicBlock *from = block_at(g, predecessor.block);
    float share = from->successors.items[predecessor.index].share;
    return from->is_cold || share * (float)from->successors.count < 50 * COLD_WEIGHT;
}

/* ---- Blocks ---- */

/* A loop lets out as much as it takes in, but a rare way out stays rare. */
static float flow_along(const Graph *g, Edge predecessor, BlockId target, const Flow *flows) {
    const BasicBlock *from = block_at(g, predecessor.block);
    float flow = from->frequency * from->successors.items[predecessor.index].share;
    if (is_in_loop(g, target, &g->loops.items[from->loop])) return flow;
    float scale = flows[from->loop].entering / flows[from->loop].leaving;
    return scale > 1 && is_cold_edge(g, predecessor) ? flow : flow * scale;
}

static void estimate_block(Graph *g, BlockId id, Flow *flows) {
    BasicBlock *block = block_at(g, id);
    const Loop *loop = &g->loops.items[block->loop];
    float frequency = id == ENTRY_BLOCK;
    block->is_cold = id != ENTRY_BLOCK;
    VECTOR_EACH (edge, &block->predecessors) {
        if (block_at(g, edge->block)->nested_position >= block->nested_position) continue;
        frequency += flow_along(g, *edge, id, flows);
        block->is_cold &= is_cold_edge(g, *edge);
    }
    if (frequency < LOWEST_FREQUENCY) frequency = LOWEST_FREQUENCY;
    if (id == loop->header) {
        flows[block->loop].entering = frequency;
        if (frequency < HIGHEST_FREQUENCY) frequency *= LOOP_TURNS;
    }
    block->frequency = frequency;
    VECTOR_EACH (edge, &block->successors) {
        if (!is_in_loop(g, edge->block, loop))
            flows[block->loop].leaving += frequency * edge->share;
    }
}

void estimate_frequencies(Graph *g) {
    find_loops(g);
    bool *doomed = SCRATCH_ARRAY(g, bool, g->blocks.count);
    Flow *flows = SCRATCH_ARRAY(g, Flow, g->loops.count);
    EACH_BLOCK_BACKWARDS (block, g) doomed[block] = is_doomed(g, block, doomed);
    EACH_BLOCK (block, g) share_out(g, block, doomed);
    EACH_BLOCK_OF (block, g, &g->loops.items[0]) estimate_block(g, block, flows);
}
