/* What a prepared function's callers need to know of it. */
#include "ir/symbol.h"
#include "opt/alias.h"
#include "opt/duplicate.h"
#include "opt/inline.h"

enum {
    EVERY_VIRTUE =
        CALL_WRITES_NOTHING | CALL_READS_NOTHING | CALL_NEVER_UNWINDS | CALL_ALWAYS_RETURNS,
};

/* A borrowed argument is constant only during the call. */
static bool is_own_business(Access access) {
    return is_in_slot(access) || (access.kind == OBJECT_CONSTANT && access.is_global);
}

/* The CallFacts that the node leaves true of its function. */
static uint32_t facts_kept_by(const Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    uint32_t traits = node_traits(n), kept = EVERY_VIRTUE | CALL_NEVER_RETURNS;
    if (n->op == IR_CALL) return n->flags | CALL_NEVER_RETURNS;
    if (n->op == IR_TAIL_CALL) return 0;
    if (n->op == IR_RETURN) return EVERY_VIRTUE;
    if (n->op == IR_TRAP) return kept & ~(uint32_t)CALL_ALWAYS_RETURNS;
    if (traits & IR_MAY_UNWIND) kept &= ~(uint32_t)(CALL_NEVER_UNWINDS | CALL_ALWAYS_RETURNS);
    if (traits & IR_ORDERED) return kept & ~(uint32_t)(CALL_WRITES_NOTHING | CALL_READS_NOTHING);
    if (traits & IR_WRITES && !(is_plain_write(n) && is_in_slot(access_of(g, ref))))
        kept &= ~(uint32_t)CALL_WRITES_NOTHING;
    bool reads_own = n->op == IR_LOAD ? is_own_business(access_of(g, ref))
                                      : n->op == IR_COPY && is_own_business(source_of_copy(g, ref));
    return traits & IR_READS && !reads_own ? kept & ~(uint32_t)CALL_READS_NOTHING : kept;
}

/* These mean something else in another function's frame. */
static bool needs_own_frame(const Node *n) {
    return n->op == IR_TAIL_CALL || n->op == IR_VA_START || n->op == IR_CODE_ADDRESS ||
           n->op == IR_ALLOCATE || n->op == IR_RETURN_ADDRESS || n->op == IR_FRAME_ADDRESS ||
           (n->op == IR_CALL && n->flags & CALL_RETURNS_TWICE);
}

/* Another module's copy of the group may be the one that is kept, with its own private parts. */
static bool names_private_member(const Graph *g) {
    VECTOR_EACH (n, &g->nodes) {
        if (n->op != IR_SYMBOL && n->op != IR_THREAD_LOCAL) continue;
        const Symbol *symbol = module_symbol(g->program->module, n->a);
        if (symbol->group && symbol_is_internal(symbol)) return true;
    }
    return false;
}

/* The caller's copy of a value on the stack is read, whatever the callee does. */
static bool has_value_on_stack(const AbiPlan *plan) {
    for (uint32_t i = 0; i < plan->param_count; i++)
        if (plan->params[i].passing == PASS_ON_STACK) return true;
    return false;
}

/* Wrappers that fold away would otherwise pile up their descriptions without end. */
static bool is_mostly_description(const Graph *g, uint32_t cost) {
    enum { USUAL_SIZE = 256, SIZE_PER_INSTRUCTION = 16 };
    return description_size(g) > USUAL_SIZE + (uint64_t)SIZE_PER_INSTRUCTION * cost;
}

void summarize(Graph *g, Prepared *prepared) {
    const Symbol *function = module_symbol(g->program->module, g->symbol);
    uint32_t facts = EVERY_VIRTUE | CALL_NEVER_RETURNS;
    bool can_be_inlined = !(function->attributes & (TN_FUNC_NOINLINE | TN_FUNC_RETURNS_TWICE));
    prepared->cost = prepared->slot_bytes = 0;
    EACH_BLOCK (block, g) {
        if (is_header(g, block)) facts &= ~(uint32_t)CALL_ALWAYS_RETURNS;
        EACH_NODE (ref, g, block) {
            if (facts && node_kinds[op_at(g, ref)].traits) facts &= facts_kept_by(g, ref);
            prepared->cost += node_cost(g, ref);
            can_be_inlined &= !needs_own_frame(node_at(g, ref));
        }
    }
    VECTOR_EACH (slot, &g->slots) {
        prepared->slot_bytes =
            (uint32_t)min_u64((uint64_t)prepared->slot_bytes + node_at(g, *slot)->b, INT32_MAX);
        can_be_inlined &= !(node_at(g, *slot)->flags & SLOT_IS_RECORD);
    }
    if (has_value_on_stack(g->plan)) facts &= ~(uint32_t)CALL_READS_NOTHING;
    can_be_inlined &= !is_mostly_description(g, prepared->cost);
    prepared->call_facts = (uint8_t)facts;
    prepared->can_be_inlined =
        can_be_inlined && !g->plan->is_variadic && !(function->group && names_private_member(g));
}
