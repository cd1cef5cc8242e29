/* Puts a prepared callee's body in the place of a call. */
#include "opt/inline.h"

#include "opt/calls.h"
#include "opt/copy.h"
#include "opt/passes.h"

/* In nodes. Past the first a function takes only small callees, and past the second none. */
enum { LARGE_GROWTH = 12000, LARGEST_GROWTH = 400000, SMALL_CALLEE = 24 };

enum { LARGE_COST = 100 };

typedef struct Inlining {
    Graph *g;
    Ref call;
    Copier copier;
    uint32_t first_slot;
    /* Where the call's exceptions went, if they landed. */
    Handler handler;
    NodeForm landing;
} Inlining;

/* ---- Going in ---- */

static Ref copy_to_stack(Graph *g, Ref call, Ref address, const AbiValue *value) {
    Ref slot = graph_slot(g, (uint32_t)value->type->size, value->type->alignment);
    Ref size = graph_constant(g, MACHINE_I64, value->type->size);
    graph_insert(g, call, with_c(form_of(IR_COPY, MACHINE_NONE, slot, address), size));
    return slot;
}

static void pass_arguments(Inlining *in) {
    Graph *g = in->g;
    const AbiPlan *plan = in->copier.from->plan;
    for (Ref param = 1; param <= plan->part_count; param++)
        in->copier.refs[param] = resolved(g, list_of(g, in->call)[param]);
    for (const AbiValue *value = plan->params; value < plan->params + plan->param_count; value++) {
        Ref *part = &in->copier.refs[1 + value->first_part];
        if (value->passing == PASS_ON_STACK) *part = copy_to_stack(g, in->call, *part, value);
    }
}

static Copier start_copier(Graph *g, Ref call, const Prepared *callee) {
    if (!g->is_debugged) return copier_start(g, &callee->graph, NULL);
    uint32_t source = g->source_of.items[call];
    IrScope scope = {g->sources.items[source].scope, g->sources.items[source].location,
                     &callee->inlined};
    Copier copier = copier_start(g, &callee->graph, &scope);
    if (callee->graph.sources.count == 1) copier.unknown_source = source;
    return copier;
}

/* The callee's slots are in use from before `first` until before `end`. */
static void bound_slots(const Inlining *in, Ref first, Ref end) {
    Graph *g = in->g;
    for (uint32_t i = in->first_slot; i < g->slots.count; i++) {
        Ref slot = g->slots.items[i];
        if (!(node_at(g, slot)->flags & SLOT_HAS_LIFETIME))
            graph_insert(g, first, form_of(IR_SLOT_BEGIN, MACHINE_NONE, slot, 0));
        node_at(g, slot)->flags |= SLOT_HAS_LIFETIME;
        graph_insert(g, end, form_of(IR_SLOT_END, MACHINE_NONE, slot, 0));
    }
}

static void mark_as_copy(Graph *g, Ref ref) {
    if (op_at(g, ref) == IR_CALL) node_at(g, ref)->flags |= CALL_IS_COPY;
}

/* ---- Exceptions. The call's landing becomes the handler of new ones. ---- */

static void open_landing(Inlining *in) {
    Graph *g = in->g;
    BlockId block = node_at(g, in->call)->block, landing = successor_of(g, block, 1);
    Ref exception = block_at(g, landing)->first, next = node_at(g, exception)->next;
    in->landing = form_at(g, exception);
    graph_keep_successor(g, block, 0);
    in->handler = (Handler){landing, exception, op_at(g, next) == IR_SELECTOR ? next : 0};
    node_at(g, exception)->form = form_of(OP_PHI, MACHINE_POINTER, 0, 0);
    if (in->handler.selector) node_at(g, next)->form = form_of(OP_PHI, MACHINE_I32, 0, 0);
}

/* The callee's own landing must also stop what the caller's would. */
static void widen_landing(const Inlining *in, Ref ref) {
    Graph *g = in->g;
    NodeForm inner = form_at(g, ref);
    uint32_t first = g->clauses.count;
    for (uint32_t i = 0; i < inner.b; i++)
        vector_add(g->heap, &g->clauses, g->clauses.items[inner.a + i]);
    for (uint32_t i = 0; i < in->landing.b; i++)
        vector_add(g->heap, &g->clauses, g->clauses.items[in->landing.a + i]);
    node_at(g, ref)->a = first;
    node_at(g, ref)->b += in->landing.b;
    node_at(g, ref)->flags |= in->landing.flags;
}

static void resume_at_handler(const Inlining *in, Ref ref) {
    Graph *g = in->g;
    Node resume = *node_at(g, ref);
    graph_remove(g, ref);
    graph_jump(g, resume.block, in->handler.block);
    phi_add(g, in->handler.exception, resume.a);
    if (in->handler.selector) phi_add(g, in->handler.selector, resume.b);
}

static bool unwinds_freely(const Graph *g, Ref call) {
    return !(node_at(g, call)->flags & CALL_NEVER_UNWINDS) &&
           op_at(g, after_results(g, call)) != IR_RETURNED;
}

static void lead_to_handler(const Inlining *in, Ref ref) {
    Graph *g = in->g;
    uint32_t op = op_at(g, ref);
    graph_follow_source(g, ref);
    if (op == IR_LANDING) widen_landing(in, ref);
    if (op == IR_RESUME) resume_at_handler(in, ref);
    if (op == IR_CHECK) ref = expand_check(g, ref);
    if (op_at(g, ref) == IR_CALL && unwinds_freely(g, ref))
        lead_call_to_landing(g, ref, add_landing(g, in->landing, in->handler));
}

/* ---- Coming out ---- */

/* `values` has one for each part of the result. */
static void replace_results(Graph *g, Ref call, const Ref *values) {
    for (Ref result; op_at(g, result = node_at(g, call)->next) == IR_RESULT;)
        graph_replace(g, result, values[node_at(g, result)->b]);
}

static bool is_straight(const Graph *body) {
    return body->order.count == 1 && terminator_of(body, ENTRY_BLOCK)->op == IR_RETURN;
}

static void inline_straight(Inlining *in, Ref before) {
    Graph *g = in->g;
    const Graph *body = in->copier.from;
    Ref last = block_at(body, ENTRY_BLOCK)->last;
    BlockId block = node_at(g, in->call)->block;
    for (Ref ref = block_at(body, ENTRY_BLOCK)->first; ref != last; ref = node_at(body, ref)->next)
        mark_as_copy(g, graph_link(g, copy_node(&in->copier, ref), block, in->call));
    Refs parts = operands_of(body, last);
    Ref *values = SCRATCH_ROOM(g, Ref, parts.count);
    for (uint32_t i = 0; i < parts.count; i++) values[i] = copy_of(&in->copier, parts.items[i]);
    replace_results(g, in->call, values);
    bound_slots(in, before ? node_at(g, before)->next : block_at(g, block)->first, in->call);
    graph_remove(g, in->call);
}

static void return_to(Graph *g, Ref ref, BlockId rest, const Ref *phis) {
    BlockId block = node_at(g, ref)->block;
    for (uint32_t i = 0; i < node_at(g, ref)->b; i++) phi_add(g, phis[i], list_of(g, ref)[i]);
    node_at(g, ref)->form = (NodeForm){.op = IR_JUMP};
    graph_add_edge(g, block, rest);
}

/* The copies are taken from the last, so that splitting a block moves few of them. */
static void inline_branching(Inlining *in, Ref before) {
    Graph *g = in->g;
    const AbiPlan *plan = in->copier.from->plan;
    BlockId block = node_at(g, in->call)->block, rest = graph_split_block(g, in->call);
    Ref *phis = SCRATCH_ROOM(g, Ref, ir_result_count(plan));
    for (uint32_t i = 0; i < ir_result_count(plan); i++)
        phis[i] = graph_phi(g, rest, plan->result_parts[i].type);
    replace_results(g, in->call, phis);
    Ref first_copy = g->nodes.count;
    copy_blocks(&in->copier);
    for (Ref ref = g->nodes.count; ref-- > first_copy;) {
        mark_as_copy(g, ref);
        if (op_at(g, ref) == IR_RETURN)
            return_to(g, ref, rest, phis);
        else if (in->handler.block)
            lead_to_handler(in, ref);
    }
    graph_follow_source(g, in->call);
    graph_jump(g, block, in->copier.blocks[ENTRY_BLOCK]);
    bound_slots(in, before ? node_at(g, before)->next : block_at(g, block)->first, in->call);
    graph_remove(g, in->call);
}

static void inline_call(Graph *g, Ref call, const Prepared *callee) {
    ArenaMark mark = arena_mark(&g->scratch);
    Inlining in = {g, call, start_copier(g, call, callee), g->slots.count, {0}, {0}};
    bool is_covered = op_at(g, after_results(g, call)) == IR_RETURNED;
    if (is_covered && callee->call_facts & CALL_NEVER_UNWINDS)
        graph_keep_successor(g, node_at(g, call)->block, 0);
    else if (is_covered)
        open_landing(&in);
    Ref before = node_at(g, call)->previous;
    pass_arguments(&in);
    (is_straight(&callee->graph) && !in.handler.block ? inline_straight : inline_branching)(&in,
                                                                                            before);
    arena_rewind(&g->scratch, mark);
}

/* ---- The pass ---- */

typedef struct Choice {
    Ref call;
    const Prepared *callee;
} Choice;

bool pass_inline(Graph *g) {
    graph_order(g);
    VECTOR(Choice) chosen = {0};
    bool has_frequencies = false;
    uint32_t growth = 0;
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block) {
            const Prepared *callee = op_at(g, ref) == IR_CALL ? inlinable_callee(g, ref) : NULL;
            if (!callee) continue;
            uint32_t size = callee->graph.nodes.count + description_size(&callee->graph) / 8;
            bool insists = module_symbol(g->program->module, callee->graph.symbol)->attributes &
                           TN_FUNC_INLINE;
            bool has_room =
                growth + size < (insists || size <= SMALL_CALLEE ? LARGEST_GROWTH : LARGE_GROWTH);
            if (!has_room || !is_worth_inlining(g, ref, callee, &has_frequencies)) continue;
            scratch_add(g, &chosen, {ref, callee});
            if (callee->graph.personality) g->personality = callee->graph.personality;
            growth += size;
            uint32_t chain = callee->large_inlinings + (callee->cost > LARGE_COST);
            if (chain > g->large_inlinings) g->large_inlinings = chain;
        }
    }
    for (uint32_t i = chosen.count; i-- > 0;)
        inline_call(g, chosen.items[i].call, chosen.items[i].callee);
    return chosen.count > 0;
}
