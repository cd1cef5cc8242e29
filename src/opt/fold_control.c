/* Rules for calls, checks, promises and terminators. */
#include "opt/calls.h"
#include "opt/evaluate.h"
#include "opt/simplifier.h"

static void keep_successor(Simplifier *s, uint32_t index) {
    graph_keep_successor(s->g, s->block, index);
    s->has_changed = true;
}

static bool is_negation(const Graph *g, Ref condition) {
    return op_at(g, condition) == IR_XOR && is_number(g, node_at(g, condition)->b, 1);
}

/* ---- Calls and checks ---- */

static void end_block_at(Simplifier *s, Ref first) {
    Graph *g = s->g;
    while (block_at(g, s->block)->last != first) remove_node(s, block_at(g, s->block)->last);
    node_at(g, first)->form = (NodeForm){.op = IR_UNREACHABLE};
    graph_drop_successors(g, s->block);
}

static void fold_call(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    uint8_t facts = node_at(g, ref)->flags |= program_call_facts(g, list_of(g, ref)[0]);
    Ref next = after_results(g, ref);
    if (facts & CALL_NEVER_RETURNS && op_at(g, next) != IR_RETURNED) end_block_at(s, next);
}

static void fold_check(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    Ref condition = settled(s, list_of(g, ref)[0]);
    if (is_negation(g, condition)) {
        condition = node_at(g, condition)->a;
        node_at(g, ref)->flags ^= 1;
    }
    list_of(g, ref)[0] = condition;
    bool passes_if = !node_at(g, ref)->flags;
    if (is_number(g, condition, passes_if))
        remove_node(s, ref);
    else if (is_constant(g, condition))
        end_block_at(s, node_at(g, ref)->next);
    else
        learn_condition(s, condition, passes_if);
}

/* ---- Promises ---- */

static void fold_range(Simplifier *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_constant(s->g, f.b) || is_constant(s->g, f.a)) {
        remove_node(s, ref);
        return;
    }
    Machine type = type_at(s->g, f.a);
    uint64_t first = number_at(s->g, f.b), last = number_at(s->g, f.c);
    bool is_signed = first > last;
    if (is_signed && signed_value(type, first) > signed_value(type, last)) return;
    learn(s, f.a, (Relation){ABOVE | EQUAL, is_signed}, f.b);
    learn(s, f.a, (Relation){BELOW | EQUAL, is_signed}, f.c);
}

/* ---- Terminators ---- */

static bool is_never_taken(const Graph *g, Edge edge) {
    return op_at(g, first_ordinary(g, edge.block)) == IR_UNREACHABLE;
}

static void fold_branch(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    Ref condition = settled(s, node_at(g, ref)->a);
    if (is_negation(g, condition)) {
        condition = node_at(g, condition)->a;
        graph_swap_successors(g, s->block);
    }
    node_at(g, ref)->a = condition;
    const Edge *edges = block_at(g, s->block)->successors.items;
    if (is_constant(g, condition))
        keep_successor(s, !number_at(g, condition));
    else if (is_never_taken(g, edges[0]) || is_never_taken(g, edges[1]) ||
             are_edges_alike(g, edges[0], edges[1]))
        keep_successor(s, is_never_taken(g, edges[0]));
}

static void switch_to_branch(Simplifier *s, Ref ref, IrCase only) {
    Ref value = apply_number(s, IR_SUB, node_at(s->g, ref)->a,
                             only.first == only.last ? 0 : (uint64_t)only.first);
    Machine type = type_at(s->g, value);
    NodeForm test = only.first == only.last
                        ? compare_form(IR_NE, value, constant(s, type, (uint64_t)only.first))
                        : compare_form(IR_UNSIGNED_GT, value,
                                       constant(s, type, (uint64_t)(only.last - only.first)));
    Ref misses = make(s, test);
    node_at(s->g, ref)->form = form_of(IR_BRANCH, MACHINE_NONE, misses, 0);
    fold_branch(s, ref);
}

static void fold_switch(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    Ref value = settled(s, node_at(g, ref)->a);
    node_at(g, ref)->a = value;
    NodeForm f = form_at(g, ref);
    if (f.c == 0 || is_constant(g, value))
        keep_successor(s, successor_for(g, f, number_at(g, value)));
    else if (f.c == 1 && is_word(type_at(g, value)) && f.flags != SWITCH_IS_TABLE)
        switch_to_branch(s, ref, g->cases.items[f.b]);
}

void fold_control(Simplifier *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    switch (f.op) {
    case IR_CALL: fold_call(s, ref); break;
    case IR_CHECK: fold_check(s, ref); break;
    case IR_RANGE: fold_range(s, ref); break;
    case IR_ASSUME:
        is_constant(s->g, f.a) ? remove_node(s, ref) : learn_condition(s, f.a, true);
        break;
    case IR_BRANCH: fold_branch(s, ref); break;
    case IR_SWITCH: fold_switch(s, ref); break;
    case IR_RETURNED:
        if (node_at(s->g, f.a)->flags & CALL_NEVER_UNWINDS) keep_successor(s, 0);
        break;
    default: break;
    }
}
