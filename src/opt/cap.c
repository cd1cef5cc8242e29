/* A loop that begins by comparing one value with two bounds, and leaves the same way at either,
 * compares it with the nearer. That is chosen once, before the loop. */
#include "opt/loop.h"
#include "opt/passes.h"

/* The loop goes on, to successor `inward`, while comparing `value` with `bound` has those outcomes.
 */
typedef struct Exit {
    Ref value, bound; /* zeros if the block has no such exit */
    Relation relation;
    uint32_t inward;
} Exit;

static Exit exit_of(const Graph *g, BlockId block, const Loop *loop) {
    const Node *branch = terminator_of(g, block);
    if (branch->op != IR_BRANCH) return (Exit){0};
    NodeForm test = form_at(g, branch->a);
    uint32_t inward = !is_in_loop(g, successor_of(g, block, 0), loop);
    if (test.op != IR_COMPARE || !is_word(type_at(g, test.a)) ||
        is_in_loop(g, successor_of(g, block, !inward), loop))
        return (Exit){0};
    Exit way = {test.a, test.b, predicate_relation(test.flags), inward};
    if (inward) way.relation.outcomes ^= ANY_OUTCOME;
    if (!is_invariant(g, way.bound, loop))
        way = (Exit){
            test.b, test.a, {mirrored(way.relation.outcomes), way.relation.is_signed}, inward};
    return is_invariant(g, way.bound, loop) && !is_about_equality(way.relation.outcomes)
               ? way
               : (Exit){0};
}

static bool only_tests(const Graph *g, BlockId block) {
    Ref first = block_at(g, block)->first;
    return block_at(g, block)->predecessors.count == 1 &&
           terminator_of(g, block)->op == IR_BRANCH && terminator_of(g, block)->a == first &&
           node_at(g, first)->next == block_at(g, block)->last;
}

typedef struct Capping {
    BlockId header, next;
    Ref before; /* the loop */
    Exit first, second;
} Capping;

static bool can_cap(const Graph *g, const Loop *loop, Capping *c) {
    *c = (Capping){loop->header, 0, place_before(g, loop), .first = exit_of(g, loop->header, loop)};
    if (!c->first.value || !c->before) return false;
    c->next = successor_of(g, c->header, c->first.inward);
    if (!only_tests(g, c->next)) return false;
    c->second = exit_of(g, c->next, loop);
    return c->second.value == c->first.value &&
           c->second.relation.outcomes == c->first.relation.outcomes &&
           c->second.relation.is_signed == c->first.relation.is_signed &&
           are_edges_alike(g, block_at(g, c->header)->successors.items[!c->first.inward],
                           block_at(g, c->next)->successors.items[!c->second.inward]);
}

/* The second bound may be undefined where the first ends the loop at once. */
static void cap(Graph *g, const Capping *c) {
    Ref before = c->before, branch = block_at(g, c->header)->last;
    Machine type = type_at(g, c->first.value);
    IrPredicate stays = relation_predicate(c->first.relation);
    Ref other = c->second.bound;
    if (!is_constant(g, other)) other = graph_insert(g, before, form_of(IR_FREEZE, type, other, 0));
    Ref is_nearer = graph_insert(g, before, compare_form(stays, c->first.bound, other));
    Ref bound =
        graph_insert(g, before, with_c(form_of(IR_SELECT, type, is_nearer, c->first.bound), other));
    Ref test = graph_insert(g, branch, compare_form(stays, c->first.value, bound));
    node_at(g, branch)->a = test;
    if (c->first.inward) graph_swap_successors(g, c->header);
    graph_keep_successor(g, c->next, c->second.inward);
}

bool pass_cap(Graph *g) {
    VECTOR(Capping) found = {0};
    find_loops(g);
    EACH_LOOP (loop, g) {
        Capping capping;
        if (can_cap(g, loop, &capping)) scratch_add(g, &found, capping);
    }
    VECTOR_EACH (capping, &found) cap(g, capping);
    return found.count > 0;
}
