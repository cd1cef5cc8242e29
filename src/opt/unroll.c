/* Writes out a loop whose turns can be counted beforehand, if that stays short. Each turn is peeled
 * off in front, and the simplifier then finds that none is left. */
#include "opt/duplicate.h"
#include "opt/evaluate.h"
#include "opt/loop.h"
#include "opt/passes.h"

/* The cost is of what does not become a constant. */
enum { MOST_TURNS = 64, HIGHEST_COST = 200, HIGHEST_COST_FOR_SIZE = 12, MOST_NODES = 1200 };

typedef struct Count {
    Graph *g;
    Trial *trial;
    const Loop *loop;
    BlockId latch;
    uint32_t cost, nodes;
} Count;

/* All phis take their next values at once. False if none is known. */
static bool begin_turn(Count *c, uint32_t index) {
    enum { MOST_PHIS = 16 };
    struct {
        Ref phi;
        uint64_t number;
    } known[MOST_PHIS];
    uint32_t count = 0;
    EACH_PHI (phi, c->g, c->loop->header)
        if (count < MOST_PHIS &&
            trial_get(c->trial, list_of(c->g, phi)[index], &known[count].number))
            known[count++].phi = phi;
    trial_again(c->trial);
    for (uint32_t i = 0; i < count; i++) trial_set(c->trial, known[i].phi, known[i].number);
    return count > 0;
}

static bool becomes_free(const Count *c, Ref ref) {
    const Node *n = node_at(c->g, ref);
    uint64_t number;
    if (n->op == IR_INDEX) return trial_get(c->trial, n->b, &number);
    if (n->op == IR_CHECK) return trial_get(c->trial, list_of(c->g, ref)[0], &number);
    return n->op == IR_BRANCH && trial_get(c->trial, n->a, &number);
}

/* True if the loop surely ends in this block. */
static bool run_block(Count *c, BlockId block) {
    const Graph *g = c->g;
    EACH_NODE (ref, g, block) {
        c->nodes++;
        if (op_at(g, ref) != OP_PHI && !trial_run(c->trial, ref) && !becomes_free(c, ref))
            c->cost += node_cost(g, ref) * (op_at(g, ref) == IR_CALL ? 4 : 1);
    }
    NodeForm terminator = terminator_of(g, block)->form;
    uint64_t condition;
    return terminator.op == IR_BRANCH && block_dominates(g, block, c->latch) &&
           trial_get(c->trial, terminator.a, &condition) &&
           !is_in_loop(g, successor_of(g, block, !condition), c->loop);
}

/* A call's copies cannot share its landing. */
static bool can_be_copied(const Graph *g, const Loop *loop) {
    EACH_BLOCK_OF (block, g, loop)
        if (terminator_of(g, block)->op == IR_RETURNED) return false;
    return true;
}

/* How often the header runs, or zero if that is unknown or too much. */
static uint32_t count_turns(Graph *g, Trial *trial, const Loop *loop) {
    if (loop->has_children || block_at(g, loop->header)->predecessors.count != 2 ||
        !can_be_copied(g, loop))
        return 0;
    uint32_t highest_cost = g->program->prefers_size ? HIGHEST_COST_FOR_SIZE : HIGHEST_COST;
    Count c = {g, trial, loop, predecessor_of(g, loop->header, latch_index(g, loop)), 0, 0};
    trial_again(trial);
    for (uint32_t turn = 1; turn <= MOST_TURNS; turn++) {
        if (!begin_turn(&c, turn == 1 ? entry_index(g, loop) : latch_index(g, loop))) return 0;
        EACH_BLOCK_OF (block, g, loop) {
            bool ends = run_block(&c, block);
            if (c.cost > highest_cost || c.nodes > MOST_NODES) return 0;
            if (ends) return turn;
        }
    }
    return 0;
}

static void peel(Duplicator *d, const Loop *loop, BlockId latch) {
    Graph *g = d->g;
    uint32_t entry = predecessor_of(g, loop->header, 0) == latch;
    BlockId copy = duplicate_blocks(d, &g->nested.items[loop->first], loop->end - loop->first);
    divert_to_copy(g, loop->header, entry, copy);
}

typedef struct Unrolling {
    const Loop *loop;
    BlockId latch;
    uint32_t turns;
} Unrolling;

static bool has_constant_start(const Graph *g, const Loop *loop) {
    EACH_PHI (phi, g, loop->header) {
        Refs values = operands_of(g, phi);
        for (uint32_t i = 0; i < values.count; i++)
            if (is_constant(g, values.items[i])) return !loop->has_children;
    }
    return false;
}

bool pass_unroll(Graph *g) {
    find_loops(g);
    bool has_candidates = false;
    EACH_LOOP (loop, g) has_candidates |= has_constant_start(g, loop);
    if (!has_candidates) return false;
    add_preheaders(g);
    Trial trial = trial_start(g, &g->scratch);
    VECTOR(Unrolling) chosen = {0};
    EACH_LOOP (loop, g) {
        uint32_t turns = count_turns(g, &trial, loop);
        if (turns)
            scratch_add(g, &chosen,
                        {loop, predecessor_of(g, loop->header, latch_index(g, loop)), turns});
    }
    Duplicator duplicator = duplicator_start(g);
    VECTOR_EACH (one, &chosen)
        for (uint32_t turn = 0; turn < one->turns; turn++) peel(&duplicator, one->loop, one->latch);
    return duplicator_finish(&duplicator);
}
