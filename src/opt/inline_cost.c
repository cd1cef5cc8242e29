/* Which calls are worth inlining. Costs are node_cost's. */
#include "ir/symbol.h"
#include "opt/calls.h"
#include "opt/duplicate.h"
#include "opt/evaluate.h"
#include "opt/inline.h"
#include "opt/slots.h"

/* How much larger than its call a callee may be. */
enum { COLD_GROWTH = 2, USUAL_GROWTH = 28, HINTED_GROWTH = 48, LOOP_FACTOR = 3 };
/* The largest that takes the place of its only call, and so goes. */
enum { LARGEST_MOVED = 1200, LARGEST_MOVED_DISCARDABLE = 300 };
/* Code is optimised again each time that it moves. */
enum { MOST_MOVES = 8 };
/* In bytes of slots, which a caller that recurs would have at every depth. */
enum { USUAL_FRAME = 512, MOVED_FRAME = 4096 };
/* Constants are followed through a callee that is at most so many times too large. */
enum { MOST_SHRINKAGE = 8 };

static bool are_parts_alike(const AbiPart *left, const AbiPart *right, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (left[i].type != right[i].type) return false;
    return true;
}

/* A call by another signature is undefined, but must compile. */
static bool are_plans_alike(const AbiPlan *call, const AbiPlan *own) {
    if (call == own) return true;
    if (call->part_count != own->part_count || ir_result_count(call) != ir_result_count(own))
        return false;
    return call->stack_size == own->stack_size &&
           are_parts_alike(call->parts, own->parts, own->part_count) &&
           are_parts_alike(call->result_parts, own->result_parts, ir_result_count(own));
}

const Prepared *inlinable_callee(const Graph *g, Ref call) {
    const Node *target = node_at(g, resolved(g, list_of(g, call)[0]));
    const Prepared *callee = target->op == IR_SYMBOL ? program_look_into(g, target->a) : NULL;
    if (!callee || !callee->can_be_inlined ||
        !are_plans_alike(plan_of(g, call), callee->graph.plan))
        return NULL;
    SymbolId personality = callee->graph.personality;
    return !personality || !g->personality || personality == g->personality ? callee : NULL;
}

/* ---- What is left of a callee, given its arguments ---- */

typedef struct Estimate {
    Trial trial;
    const Graph *body;
    bool *is_reached; /* by block */
    bool *is_in_slot; /* by parameter's node: the caller's, which may then be split */
    uint32_t cost;
} Estimate;

static bool is_slot_access(const Estimate *e, const Node *n) {
    return (n->op == IR_LOAD || n->op == IR_STORE) && n->a <= e->body->plan->part_count &&
           e->is_in_slot[n->a];
}

static void estimate_block(Estimate *e, BlockId block) {
    const Graph *body = e->body;
    uint64_t number;
    EACH_NODE (ref, body, block) {
        const Node *n = node_at(body, ref);
        if ((n->op == IR_BRANCH || n->op == IR_SWITCH) && trial_get(&e->trial, n->a, &number)) {
            e->is_reached[successor_of(body, block, successor_for(body, n->form, number))] = true;
            return;
        }
        bool is_decided = n->op == IR_CHECK && trial_get(&e->trial, list_of(body, ref)[0], &number);
        if (!is_decided && !trial_run(&e->trial, ref) && !is_slot_access(e, n))
            e->cost += node_cost(body, ref);
    }
    VECTOR_EACH (edge, &block_at(body, block)->successors) e->is_reached[edge->block] = true;
}

static bool knows_arguments(const Graph *g, Ref call) {
    Refs operands = operands_of(g, call);
    for (uint32_t i = 1; i < operands.count; i++)
        if (is_constant(g, operands.items[i]) || place_in_slot(g, operands.items[i]).slot)
            return true;
    return false;
}

static bool shrinks_to(Graph *g, Ref call, const Graph *body, uint32_t limit) {
    ArenaMark mark = arena_mark(&g->scratch);
    Refs operands = operands_of(g, call);
    Estimate e = {trial_start(body, &g->scratch), body, SCRATCH_ARRAY(g, bool, body->blocks.count),
                  SCRATCH_ARRAY(g, bool, operands.count), 0};
    for (Ref param = 1; param < operands.count; param++) {
        Ref argument = operands.items[param];
        if (is_constant(g, argument)) trial_set(&e.trial, param, number_at(g, argument));
        e.is_in_slot[param] = place_in_slot(g, argument).slot;
    }
    e.is_reached[ENTRY_BLOCK] = true;
    EACH_BLOCK (block, body)
        if (e.is_reached[block] && e.cost <= limit) estimate_block(&e, block);
    arena_rewind(&g->scratch, mark);
    return e.cost <= limit;
}

/* ---- The decision ---- */

static uint32_t allowed_growth(const Graph *g, Ref call, const Symbol *function) {
    const BasicBlock *block = block_at(g, node_at(g, call)->block);
    if (g->program->prefers_size || block->is_cold ||
        node_at(g, call)->flags & (CALL_IS_COLD | CALL_NEVER_RETURNS))
        return COLD_GROWTH;
    uint32_t growth = function->attributes & TN_FUNC_INLINE_HINT ? HINTED_GROWTH : USUAL_GROWTH;
    return block->loop && block->frequency > 2 ? LOOP_FACTOR * growth : growth;
}

static bool is_worth_moving(const Graph *g, Ref call, const Prepared *callee,
                            const Symbol *function) {
    uint32_t limit = symbol_is_internal(function) ? LARGEST_MOVED : LARGEST_MOVED_DISCARDABLE;
    return !(node_at(g, call)->flags & (CALL_IS_COPY | CALL_IS_COLD)) &&
           is_called_once(g->program, function->id) && callee->cost <= limit &&
           callee->slot_bytes <= MOVED_FRAME && callee->large_inlinings < MOST_MOVES;
}

bool is_worth_inlining(Graph *g, Ref call, const Prepared *callee, bool *has_frequencies) {
    const Symbol *function = module_symbol(g->program->module, callee->graph.symbol);
    uint32_t saved = node_cost(g, call);
    if (function->attributes & TN_FUNC_INLINE || is_worth_moving(g, call, callee, function))
        return true;
    if (callee->slot_bytes > USUAL_FRAME ||
        callee->cost > MOST_SHRINKAGE * HINTED_GROWTH * LOOP_FACTOR)
        return false;
    if (callee->cost <= saved + COLD_GROWTH) return true;
    if (!*has_frequencies) estimate_frequencies(g);
    *has_frequencies = true;
    uint32_t limit = saved + allowed_growth(g, call, function);
    if (callee->cost <= limit) return true;
    resolve_operands(g, call);
    return callee->cost <= MOST_SHRINKAGE * limit && knows_arguments(g, call) &&
           shrinks_to(g, call, &callee->graph, limit);
}
