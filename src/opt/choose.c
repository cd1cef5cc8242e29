/* Where a branch leads around a little work and back together, the work is done either way, and
 * choices take the place of the phis. */
#include "opt/alias.h"
#include "opt/duplicate.h"
#include "opt/loop.h"
#include "opt/passes.h"

enum { HIGHEST_COST = 6, CHOICE_COST = 1, FLOAT_CHOICE_COST = 2, TOO_DEAR = 100 };
enum { LONGEST_CHASE = 16 };

/* One side of a branch. */
typedef struct Arm {
    BlockId block; /* zero if the edge goes straight on */
    Edge end;      /* into the block where the sides meet */
} Arm;

static Arm arm_of(const Graph *g, BlockId block, uint32_t index) {
    Edge edge = block_at(g, block)->successors.items[index];
    const BasicBlock *next = block_at(g, edge.block);
    bool is_own = next->predecessors.count == 1 && terminator_of(g, edge.block)->op == IR_JUMP;
    return is_own ? (Arm){edge.block, next->successors.items[0]} : (Arm){0, edge};
}

static bool is_dear(const Node *n) {
    return n->op == IR_MATH || n->op == IR_FLOAT_DIV || n->op == IR_FLOAT_SQRT ||
           n->op == IR_THREAD_LOCAL || (op_has(n->op, IR_MAY_TRAP) && n->op != IR_LOAD) ||
           !is_short_scalar(n->type) || is_overflow_op(n->op);
}

static uint32_t arm_cost(const Graph *g, Arm arm) {
    enum { MOST_NODES = 16 };
    uint32_t cost = 0, count = 0;
    if (!arm.block) return 0;
    EACH_NODE (ref, g, arm.block) {
        const Node *n = node_at(g, ref);
        if (n->op == IR_JUMP || n->op == OP_BIND || n->op == IR_RANGE) continue;
        if (++count > MOST_NODES || is_dear(n) || !can_speculate(g, ref)) return TOO_DEAR;
        cost += node_cost(g, ref);
    }
    return cost;
}

static uint32_t choice_cost(const Graph *g, Ref condition, Edge if_true, Edge if_false) {
    bool is_about_floats =
        op_at(g, condition) == IR_COMPARE && !is_word(type_at(g, node_at(g, condition)->a));
    uint32_t cost = 0;
    EACH_PHI (phi, g, if_true.block) {
        if (resolved(g, list_of(g, phi)[if_true.index]) ==
            resolved(g, list_of(g, phi)[if_false.index]))
            continue;
        Machine type = type_at(g, phi);
        bool is_float = machine_is_in(type, MACHINE_SMALL_FLOATS);
        cost += is_word(type)                 ? CHOICE_COST
                : is_float && is_about_floats ? FLOAT_CHOICE_COST
                                              : TOO_DEAR;
        if (cost > HIGHEST_COST) break;
    }
    return cost;
}

/* A variable that an arm changes has no known value afterwards. */
static void take_arm(Graph *g, Arm arm, Ref branch) {
    if (!arm.block) return;
    for (Ref ref; op_at(g, ref = block_at(g, arm.block)->first) != IR_JUMP;) {
        if (op_at(g, ref) == IR_RANGE) {
            graph_remove(g, ref);
            continue;
        }
        if (op_at(g, ref) == OP_BIND) {
            Ref unknown = graph_undefined(g, type_at(g, node_at(g, ref)->a));
            node_at(g, ref)->a = unknown;
        }
        drop_promises(g, ref);
        graph_move(g, ref, branch);
    }
}

static void make_choices(Graph *g, Ref branch, Edge if_true, Edge if_false) {
    EACH_PHI (phi, g, if_true.block) {
        Ref first = resolved(g, list_of(g, phi)[if_true.index]);
        Ref second = resolved(g, list_of(g, phi)[if_false.index]), chosen = first;
        NodeForm choice = form_of(IR_SELECT, type_at(g, phi), node_at(g, branch)->a, first);
        if (op_at(g, first) == OP_UNDEFINED)
            chosen = second;
        else if (first != second && op_at(g, second) != OP_UNDEFINED)
            chosen = graph_insert(g, branch, with_c(choice, second));
        list_of(g, phi)[if_true.index] = chosen;
    }
}

/* If the sides met alone before a jump, the whole may now be an arm further out. */
static void go_straight_on(Graph *g, BlockId block, Arm kept, Arm dropped) {
    graph_keep_successor(g, block, 0);
    if (dropped.block) graph_drop_successors(g, dropped.block);
    if (kept.block) join_successor(g, block);
    if (!can_join_successor(g, block)) return;
    BlockId next = successor_of(g, block, 0);
    if (block_cost(g, next, HIGHEST_COST) <= HIGHEST_COST) join_successor(g, block);
}

/* A search for the phi of a loop that a choice at `merge` would feed, behind a load. */
typedef struct Chase {
    const Graph *g;
    BlockId merge;
    uint32_t steps_left;
} Chase;

static bool is_fed_from_merge(const Chase *c, Ref phi) {
    enum { MOST_VALUES = 4 };
    Refs values = operands_of(c->g, phi);
    bool is_fed = node_at(c->g, phi)->block == c->merge;
    for (uint32_t i = 0; i < values.count && i < MOST_VALUES; i++) {
        const Node *value = node_at(c->g, resolved(c->g, values.items[i]));
        is_fed |= value->op == OP_PHI && value->block == c->merge;
    }
    return is_fed;
}

/* If the choice decides what the next turn loads for its condition, as in a binary search, each
 * load must wait for the last. Past a branch the processor goes on loading. */
static bool chases_memory(Chase *c, Ref ref, bool is_address) {
    const Node *n = node_at(c->g, ref = resolved(c->g, ref));
    if (c->steps_left == 0 || !n->block) return false;
    c->steps_left--;
    if (n->op == OP_PHI) return is_address && is_fed_from_merge(c, ref);
    if (n->op != IR_LOAD && !op_is(n->op, NODE_IS_PURE)) return false;
    for (uint32_t i = 0; i < node_kinds[n->op].ref_count; i++)
        if (chases_memory(c, n->form.operands[i], is_address || n->op == IR_LOAD)) return true;
    return false;
}

static bool try_choosing(Graph *g, BlockId block) {
    Ref branch = block_at(g, block)->last;
    if (op_at(g, branch) != IR_BRANCH || node_at(g, branch)->flags != TN_HINT_NONE) return false;
    Arm if_true = arm_of(g, block, 0), if_false = arm_of(g, block, 1);
    if (if_true.end.block != if_false.end.block) return false;
    resolve_operands(g, branch);
    uint32_t cost = arm_cost(g, if_true) + arm_cost(g, if_false) +
                    choice_cost(g, node_at(g, branch)->a, if_true.end, if_false.end);
    Chase chase = {g, if_true.end.block, LONGEST_CHASE};
    if (cost > HIGHEST_COST || chases_memory(&chase, node_at(g, branch)->a, false)) return false;
    take_arm(g, if_true, branch);
    take_arm(g, if_false, branch);
    make_choices(g, branch, if_true.end, if_false.end);
    go_straight_on(g, block, if_true, if_false);
    return true;
}

bool pass_choose(Graph *g) {
    graph_order(g);
    bool has_changed = false;
    EACH_BLOCK_BACKWARDS (block, g)
        if (block_at(g, block)->successors.count == 2) has_changed |= try_choosing(g, block);
    return has_changed;
}
