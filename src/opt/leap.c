/* A call whose results are returned at once takes its caller's place, if nothing of the caller's
 * frame can be wanted meanwhile. */
#include "opt/calls.h"
#include "opt/passes.h"

/* A debugger is to show every frame. Values by address may lie in the caller's caller's frame,
 * which a trampoline is free to reuse. */
static bool has_idle_frame(const Graph *g) {
    if (g->is_debugged || g->slots.count || g->plan->result.passing == PASS_INDIRECT) return false;
    for (uint32_t i = 0; i < g->plan->param_count; i++)
        if (g->plan->params[i].passing != PASS_DIRECT && g->plan->params[i].passing != PASS_NOTHING)
            return false;
    VECTOR_EACH (n, &g->nodes) {
        if (op_has(n->op, IR_STACK) || n->op == IR_FRAME_ADDRESS || n->op == IR_RETURN_ADDRESS ||
            n->op == IR_VA_START || (n->op == IR_CALL && n->flags & CALL_RETURNS_TWICE))
            return false;
    }
    return true;
}

static bool is_same_place(const AbiPart *own, const AbiPart *called) {
    return own->location.bank == called->location.bank &&
           own->location.number == called->location.number &&
           (own->extension == EXTEND_NONE || own->extension == called->extension);
}

/* What the block returns, if it ends in a return or jumps to a block that is only one; or zero. */
static Ref return_after(const Graph *g, BlockId block) {
    Ref last = block_at(g, block)->last;
    if (op_at(g, last) == IR_JUMP) last = first_ordinary(g, successor_of(g, block, 0));
    return op_at(g, last) == IR_RETURN ? last : 0;
}

static bool returns_results_of(const Graph *g, Ref call, Ref end) {
    const AbiPlan *plan = plan_of(g, call);
    BlockId block = node_at(g, call)->block;
    for (uint32_t i = node_at(g, end)->b; i < ir_result_count(plan); i++)
        if (plan->result_parts[i].location.bank == BANK_X87) return false;
    for (uint32_t i = 0; i < node_at(g, end)->b; i++) {
        Ref value = list_of(g, end)[i];
        if (op_at(g, value) == OP_PHI && node_at(g, value)->block == node_at(g, end)->block &&
            node_at(g, end)->block != block)
            value = list_of(g, value)[block_at(g, block)->successors.items->index];
        NodeForm result = form_at(g, value);
        if (result.op != IR_RESULT || result.a != call ||
            !is_same_place(&g->plan->result_parts[i], &plan->result_parts[result.b]))
            return false;
    }
    return true;
}

static Ref leaping_call(const Graph *g, BlockId block) {
    Ref end = return_after(g, block), call = terminator_of(g, block)->previous;
    while (op_at(g, call) == IR_RESULT) call = node_at(g, call)->previous;
    return end && op_at(g, call) == IR_CALL && !plan_of(g, call)->stack_size &&
                   returns_results_of(g, call, end)
               ? call
               : 0;
}

bool pass_leap(Graph *g) {
    graph_order(g);
    bool has_changed = false;
    EACH_BLOCK (block, g) {
        Ref call = leaping_call(g, block);
        if (!call) continue;
        if (!has_changed && !has_idle_frame(g)) return false;
        graph_drop_successors(g, block);
        while (block_at(g, block)->last != call) graph_remove(g, block_at(g, block)->last);
        node_at(g, call)->op = IR_TAIL_CALL;
        has_changed = true;
    }
    return has_changed;
}
