/* Makes a graph of a sealed function. Its variables are still in their slots. */
#include "ir/symbol.h"
#include "opt/calls.h"
#include "opt/program.h"

typedef struct Lifter {
    Graph *g;
    const IrFunction *function;
    Ref *refs; /* by IrRef; a leaf gets its node at first use */
    BlockId block;
    uint32_t *successor_of; /* by sealed block, while a switch is lifted: its position, from 1 */
} Lifter;

static BlockId lifted_block(uint32_t index) {
    return ENTRY_BLOCK + index;
}

static SymbolId merged_symbol(const Lifter *l, SymbolId id) {
    const tn_module *m = l->g->program->module;
    return id ? symbol_merged(m, module_symbol(m, id))->id : 0;
}

static Ref lift_leaf(Lifter *l, const IrInstruction *in) {
    switch (in->op) {
    case IR_PARAM: return 1 + in->a;
    case IR_SLOT: return graph_slot(l->g, in->b, in->a);
    case IR_WIDE: return graph_wide(l->g, in->type, l->function->wides[in->a]);
    case IR_SYMBOL:
        return graph_leaf(l->g, form_of(IR_SYMBOL, in->type, merged_symbol(l, in->a), 0));
    default: return graph_constant(l->g, in->type, ir_number(in));
    }
}

static inline Ref lifted(Lifter *l, IrRef ref) {
    if (!l->refs[ref] && ref) l->refs[ref] = lift_leaf(l, &l->function->instructions[ref]);
    return l->refs[ref];
}

/* ---- Lists ---- */

/* The first `lead` items are for the caller to fill in. */
static uint32_t lift_list(Lifter *l, uint32_t lead, uint32_t first, uint32_t count) {
    uint32_t list = graph_list(l->g, lead + count);
    for (uint32_t i = 0; i < count; i++)
        l->g->lists.items[list + lead + i] = lifted(l, l->function->operands[first + i]);
    return list;
}

static NodeForm lift_call(Lifter *l, const IrInstruction *in) {
    Graph *g = l->g;
    bool checks = in->op == IR_CHECK;
    const IrCall *call = &l->function->calls[checks ? in->b : in->a];
    uint32_t count = call->plan->part_count;
    uint32_t list = lift_list(l, 1U + checks, call->first_argument, count);
    Ref callee = g->lists.items[list + checks] = lifted(l, call->callee);
    if (checks) g->lists.items[list] = lifted(l, in->a);
    vector_add(g->heap, &g->plans, call->plan);
    NodeForm form =
        with_c(form_of(in->op, MACHINE_NONE, list, count + 1 + checks), g->plans.count - 1);
    return flagged(form, checks ? in->flags : program_call_facts(g, callee));
}

static uint32_t lift_lanes(Lifter *l, const IrInstruction *in) {
    uint32_t count = machine_lanes(in->type), list = graph_list(l->g, count);
    memcpy(&l->g->lists.items[list], &l->function->operands[in->c], count * sizeof(uint32_t));
    return list;
}

/* ---- Terminators ---- */

static uint32_t switch_successor(Lifter *l, uint32_t target) {
    if (!l->successor_of[target]) {
        graph_add_edge(l->g, l->block, lifted_block(target));
        l->successor_of[target] = block_at(l->g, l->block)->successors.count;
    }
    return l->successor_of[target] - 1;
}

static NodeForm lift_switch(Lifter *l, const IrInstruction *in) {
    Graph *g = l->g;
    const IrCase *cases = &l->function->cases[in->b];
    if (!l->successor_of) l->successor_of = SCRATCH_ARRAY(g, uint32_t, l->function->block_count);
    uint32_t first = g->cases.count;
    for (uint32_t i = 0; i <= in->c; i++) {
        uint32_t successor = switch_successor(l, cases[i].block);
        if (successor) vector_add(g->heap, &g->cases, {cases[i].first, cases[i].last, successor});
    }
    for (uint32_t i = 0; i <= in->c; i++) l->successor_of[cases[i].block] = 0;
    return with_c(form_of(IR_SWITCH, MACHINE_NONE, lifted(l, in->a), first),
                  g->cases.count - first);
}

/* The sealed landing's block becomes the handler of a landing for each of its calls. */
static void lift_returned(Lifter *l, const IrInstruction *in) {
    Graph *g = l->g;
    IrRef first = l->function->blocks[in->c].first;
    Handler handler = {lifted_block(in->c), l->refs[first], l->refs[first + 1]};
    if (!handler.exception) {
        handler.selector = l->refs[first + 1] = graph_phi(g, handler.block, MACHINE_I32);
        handler.exception = l->refs[first] = graph_phi(g, handler.block, MACHINE_POINTER);
    }
    graph_jump(g, l->block, lifted_block(in->b));
    Ref call = l->refs[in->a];
    if (op_at(g, call) == IR_CHECK) call = expand_check(g, call);
    lead_call_to_landing(g, call, add_landing(g, l->function->instructions[first], handler));
}

/* ---- Instructions ---- */

static inline NodeForm lift_plainly(Lifter *l, const IrInstruction *in) {
    NodeForm form = *in;
    uint32_t count = node_kinds[in->op].ref_count;
    if (count > 0) form.a = lifted(l, in->a);
    if (count > 1) form.b = lifted(l, in->b);
    if (count > 2) form.c = lifted(l, in->c);
    return form;
}

/* It has no operation if the instruction needs no further node. */
static NodeForm lift_form(Lifter *l, const IrInstruction *in) {
    Graph *g = l->g;
    NodeForm form = *in;
    switch (in->op) {
    case IR_LOAD:
    case IR_STORE:
    case IR_INSERT:
        form.a = lifted(l, in->a);
        form.b = in->op == IR_LOAD ? 0 : lifted(l, in->c);
        return with_c(form, in->b);
    case IR_CALL:
    case IR_CHECK:
    case IR_TAIL_CALL: return lift_call(l, in);
    case IR_RETURN:
        form.b = ir_result_count(g->plan);
        form.a = lift_list(l, 0, in->a, form.b);
        return form;
    case IR_SHUFFLE: return with_c(lift_plainly(l, in), lift_lanes(l, in));
    case IR_THREAD_LOCAL: form.a = merged_symbol(l, in->a); return form;
    case IR_TYPE_SELECTOR:
        form.a = merged_symbol(l, ir_caught_symbol(l->function, in->a));
        return form;
    case IR_SLOT_BEGIN:
        form.a = lifted(l, in->a);
        node_at(g, form.a)->flags |= SLOT_HAS_LIFETIME;
        return form;
    case IR_ALIAS_CLASS: node_at(g, l->refs[in->a])->alias_class = in->b; return (NodeForm){0};
    case IR_LANDING:
    case IR_SELECTOR: return (NodeForm){0};
    case IR_RETURNED: lift_returned(l, in); return (NodeForm){0};
    case IR_SWITCH: return lift_switch(l, in);
    case IR_JUMP: graph_jump(g, l->block, lifted_block(in->a)); return (NodeForm){0};
    case IR_BRANCH:
        graph_add_edge(g, l->block, lifted_block(in->b));
        graph_add_edge(g, l->block, lifted_block(in->c));
        return flagged(form_of(IR_BRANCH, MACHINE_NONE, lifted(l, in->a), 0), in->flags);
    default: return lift_plainly(l, in);
    }
}

/* Source i + 1 is the function's location i. */
static void lift_block(Lifter *l, IrBlock range, uint32_t *next_location) {
    Graph *g = l->g;
    const IrFunction *function = l->function;
    uint32_t location_count = g->is_debugged ? function->location_count : 0;
    for (IrRef ref = range.first; ref < range.end; ref++) {
        while (*next_location < location_count && function->locations[*next_location].first <= ref)
            ++*next_location;
        g->source = *next_location;
        NodeForm form = lift_form(l, &function->instructions[ref]);
        g->has_wide_integers |= form.type == MACHINE_I128;
        if (form.op) l->refs[ref] = graph_append(g, l->block, form);
    }
}

/* ---- What belongs to the whole function ---- */

static void lift_clauses(Lifter *l) {
    const IrExceptions *exceptions = l->function->exceptions;
    l->g->personality = merged_symbol(l, l->function->instructions[exceptions->personality].a);
    for (uint32_t i = 0; i < exceptions->clause_count; i++) {
        IrClause clause = exceptions->clauses[i];
        bool has_type = clause.kind != IR_CLAUSE_FILTER;
        clause.type = has_type ? merged_symbol(l, ir_caught_symbol(l->function, clause.type)) : 0;
        vector_add(l->g->heap, &l->g->clauses, clause);
    }
}

static void lift_description(Lifter *l) {
    Graph *g = l->g;
    const IrFunction *function = l->function;
    for (uint32_t i = 0; i < function->location_count; i++)
        vector_add(g->heap, &g->sources,
                   {function->locations[i].scope, function->locations[i].location});
    for (uint32_t i = 0; i < function->scope_count; i++)
        vector_add(g->heap, &g->scopes, function->scopes[i]);
    for (uint32_t i = 0; i < function->variable_count; i++) {
        Ref slot = l->refs[function->variables[i].slot];
        vector_add(g->heap, &g->variables, function->variables[i]);
        if (slot) node_at(g, slot)->c = i + 1;
    }
}

void graph_lift(Graph *g, const IrFunction *function) {
    Lifter l = {.g = g, .function = function};
    l.refs = SCRATCH_ARRAY(g, Ref, function->instruction_count);
    for (uint32_t index = 0; index < function->block_count; index++) graph_block(g);
    if (function->exceptions) lift_clauses(&l);
    if (function->root_record) {
        Ref record = lifted(&l, function->root_record);
        node_at(g, record)->flags |= SLOT_IS_RECORD;
    }
    for (uint32_t index = 0, next_location = 0; index < function->block_count; index++) {
        l.block = lifted_block(index);
        lift_block(&l, function->blocks[index], &next_location);
    }
    if (g->is_debugged) lift_description(&l);
}
