/* Where the way into a short block decides its branch, that way gets a copy without the branch. */
#include "opt/duplicate.h"
#include "opt/evaluate.h"
#include "opt/passes.h"

enum { MOST_COPIED = 6, FARTHEST_TEST = 4, MOST_PREDECESSORS = 256 };
enum { UNDECIDED = -1, WORTH_A_COPY = -2 };

typedef struct Threader {
    Graph *g;
    Duplicator duplicator;
    Trial trial; /* started at first need */
    BlockId block;
} Threader;

/* The value as the predecessor has it, or zero if the block itself works it out. */
static Ref value_from(const Threader *t, Ref ref, uint32_t index) {
    if (node_at(t->g, ref)->block != t->block) return ref;
    return op_at(t->g, ref) == OP_PHI ? list_of(t->g, ref)[index] : 0;
}

/* ---- What a way in has shown ---- */

/* The Outcomes of comparing a with b that are left if the test has gone that way. */
static uint32_t outcomes_after(const Graph *g, NodeForm test, bool is_true, NodeForm asked) {
    if (test.op != IR_COMPARE || !is_word(type_at(g, test.a))) return ANY_OUTCOME;
    Relation known = predicate_relation(test.flags), wanted = predicate_relation(asked.flags);
    if (!is_true) known.outcomes ^= ANY_OUTCOME;
    bool is_comparable = known.is_signed == wanted.is_signed || is_about_equality(known.outcomes);
    if (!is_comparable && !is_about_equality(wanted.outcomes)) return ANY_OUTCOME;
    if (test.a == asked.b && test.b == asked.a) return mirrored(known.outcomes);
    if (test.a != asked.a) return ANY_OUTCOME;
    if (test.b == asked.b) return known.outcomes;
    if (!is_constant(g, test.b) || !is_constant(g, asked.b)) return ANY_OUTCOME;
    bool is_signed = is_about_equality(known.outcomes) ? wanted.is_signed : known.is_signed;
    uint64_t bias = is_signed ? sign_bit(type_at(g, test.b)) : 0;
    uint32_t side = (number_at(g, test.b) ^ bias) < (number_at(g, asked.b) ^ bias) ? BELOW : ABOVE;
    return known.outcomes & mirrored(side) ? ANY_OUTCOME : side;
}

static int decide_by_test(const Graph *g, Edge edge, Ref condition, NodeForm asked) {
    const Node *branch = terminator_of(g, edge.block);
    if (branch->op != IR_BRANCH) return UNDECIDED;
    if (branch->a == condition) return (int)edge.index;
    if (!asked.op) return UNDECIDED;
    uint32_t possible = outcomes_after(g, form_at(g, branch->a), edge.index == 0, asked);
    uint32_t wanted = predicate_relation(asked.flags).outcomes;
    return !(possible & ~wanted) ? 0 : !(possible & wanted) ? 1 : UNDECIDED;
}

static bool is_address_of_object(const Graph *g, Ref ref) {
    if (op_at(g, ref) == IR_OFFSET && number_at(g, ref) <= INT16_MAX) ref = node_at(g, ref)->a;
    return op_at(g, ref) == IR_SLOT ||
           (op_at(g, ref) == IR_SYMBOL && g->program->symbols[node_at(g, ref)->a].meant);
}

/* A copy may give a reference a new meaning, so the search ends at one. */
static int decide_by_way(const Threader *t, uint32_t index) {
    const Graph *g = t->g;
    Ref own = terminator_of(g, t->block)->a, condition = value_from(t, own, index);
    NodeForm asked = form_at(g, condition ? condition : own);
    if (asked.op != IR_COMPARE || !is_word(type_at(g, asked.a))) asked = (NodeForm){0};
    if (!condition)
        asked.a = value_from(t, asked.a, index), asked.b = value_from(t, asked.b, index);
    if (!asked.a || !asked.b) asked = (NodeForm){0};
    if (asked.op && asked.flags <= IR_NE && is_number(g, asked.b, 0) &&
        is_address_of_object(g, asked.a))
        return asked.flags == IR_EQ;
    Edge edge = block_at(g, t->block)->predecessors.items[index];
    for (int step = 0; step < FARTHEST_TEST && edge.block < t->duplicator.block_count; step++) {
        int decision = decide_by_test(g, edge, condition, asked);
        if (decision != UNDECIDED || block_at(g, edge.block)->predecessors.count != 1)
            return decision;
        edge = block_at(g, edge.block)->predecessors.items[0];
    }
    return UNDECIDED;
}

static int decide_by_values(Threader *t, uint32_t index) {
    Graph *g = t->g;
    bool has_any = false;
    EACH_PHI (phi, g, t->block) has_any |= is_constant(g, list_of(g, phi)[index]);
    if (!has_any) return UNDECIDED;
    if (!t->trial.g) t->trial = trial_start(g, &g->scratch);
    trial_again(&t->trial);
    EACH_NODE (ref, g, t->block) {
        if (op_at(g, ref) != OP_PHI)
            trial_run(&t->trial, ref);
        else if (is_constant(g, list_of(g, ref)[index]))
            trial_set(&t->trial, ref, number_at(g, list_of(g, ref)[index]));
    }
    NodeForm terminator = terminator_of(g, t->block)->form;
    uint64_t operand;
    return trial_get(&t->trial, terminator.a, &operand) ? (int)successor_for(g, terminator, operand)
                                                        : UNDECIDED;
}

/* A comparison that is made only to be merged and tested is better tested where it is made. */
static int decide(Threader *t, uint32_t index) {
    const Graph *g = t->g;
    int decision = decide_by_values(t, index);
    const Node *branch = terminator_of(g, t->block);
    if (decision != UNDECIDED || branch->op != IR_BRANCH) return decision;
    decision = decide_by_way(t, index);
    if (decision != UNDECIDED || first_ordinary(g, t->block) != block_at(g, t->block)->last)
        return decision;
    const Node *condition = node_at(g, value_from(t, branch->a, index));
    bool is_fresh =
        condition->op == IR_COMPARE && condition->block == predecessor_of(g, t->block, index);
    return is_fresh && node_at(g, branch->a)->block == t->block ? WORTH_A_COPY : UNDECIDED;
}

/* ---- Blocks ---- */

static bool is_candidate(const Graph *g, BlockId block) {
    uint32_t op = terminator_of(g, block)->op, count = block_at(g, block)->predecessors.count;
    if ((op != IR_BRANCH && op != IR_SWITCH) || count < 2 || count > MOST_PREDECESSORS)
        return false;
    uint32_t limit = MOST_COPIED + node_cost(g, block_at(g, block)->last);
    return block_at(g, block)->successors.count <= MOST_PREDECESSORS && !is_header(g, block) &&
           block_cost(g, block, limit) <= limit;
}

/* Ways that are decided alike share a copy. They are taken from the last, so that none moves. */
static void thread_block(Threader *t) {
    Graph *g = t->g;
    BlockId *copies = NULL;
    for (uint32_t index = block_at(g, t->block)->predecessors.count; index-- > 0;) {
        int decision = decide(t, index);
        if (decision == UNDECIDED) continue;
        if (!copies) copies = SCRATCH_ARRAY(g, BlockId, block_at(g, t->block)->successors.count);
        BlockId copy = decision == WORTH_A_COPY ? 0 : copies[decision];
        if (!copy) copy = duplicate_blocks(&t->duplicator, &t->block, 1);
        if (decision != WORTH_A_COPY && !copies[decision]) {
            graph_keep_successor(g, copy, (uint32_t)decision);
            copies[decision] = copy;
        }
        divert_to_copy(g, t->block, index, copy);
    }
}

bool pass_thread(Graph *g) {
    graph_order(g);
    VECTOR(BlockId) candidates = {0};
    EACH_BLOCK (block, g)
        if (is_candidate(g, block)) scratch_add(g, &candidates, block);
    Threader t = {.g = g, .duplicator = duplicator_start(g)};
    VECTOR_EACH (block, &candidates) {
        t.block = *block;
        thread_block(&t);
    }
    return duplicator_finish(&t.duplicator);
}
