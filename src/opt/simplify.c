/* The simplifier's walk, and its numbering of values. It only ever takes edges away, so the
 * dominators that it began with stay true. */
#include "opt/evaluate.h"
#include "opt/passes.h"
#include "opt/simplifier.h"

/* No rule undoes another, but each may call on the rest. */
enum { DEEPEST_FOLD = 12 };

void replace_node(Simplifier *s, Ref ref, Ref replacement) {
    graph_replace(s->g, ref, replacement);
    s->has_changed = true;
}

void remove_node(Simplifier *s, Ref ref) {
    graph_remove(s->g, ref);
    s->has_changed = true;
}

static void make_room(Simplifier *s) {
    Graph *g = s->g;
    uint32_t count = s->capacity;
    s->capacity = g->nodes.count + g->nodes.count / 2 + 64;
    Range *ranges = SCRATCH_ROOM(g, Range, s->capacity);
    uint32_t *latest_fact = SCRATCH_ARRAY(g, uint32_t, s->capacity);
    if (count) memcpy(ranges, s->ranges, count * sizeof *ranges);
    if (count) memcpy(latest_fact, s->latest_fact, count * sizeof *latest_fact);
    s->ranges = ranges;
    s->latest_fact = latest_fact;
}

/* Only new leaves are ever beyond the capacity, and they have no facts. */
void note_new_node(Simplifier *s, Ref ref) {
    if (UNLIKELY(ref >= s->capacity)) make_room(s);
    Refs operands = operands_of(s->g, ref);
    for (uint32_t i = 0; i < operands.count; i++) s->g->uses.items[operands.items[i]]++;
}

/* Computing with an undefined value takes it for zero, so that all its users agree. */
Ref settled(Simplifier *s, Ref ref) {
    Machine type = type_at(s->g, ref);
    if (op_at(s->g, ref) == OP_UNDEFINED && is_short_scalar(type)) return constant(s, type, 0);
    if (LIKELY(ref >= s->capacity || !s->latest_fact[ref]) || type == MACHINE_POINTER) return ref;
    Range range = range_at(s, ref);
    return range.low == range.high ? constant(s, type, range.low) : ref;
}

/* ---- Pure nodes ---- */

static Folder *const word_folders[OP_COUNT] = {
    [IR_OFFSET] = fold_offset,
    [IR_INDEX] = fold_index,
    [IR_ADD] = fold_add,
    [IR_SUB] = fold_subtract,
    [IR_MUL] = fold_multiply,
    [IR_DIV_UNSIGNED] = fold_divide,
    [IR_DIV_SIGNED] = fold_divide,
    [IR_REM_UNSIGNED] = fold_divide,
    [IR_REM_SIGNED] = fold_divide,
    [IR_ADD_OVERFLOW] = fold_overflow,
    [IR_SUB_OVERFLOW] = fold_overflow,
    [IR_MUL_OVERFLOW] = fold_overflow,
    [IR_AND] = fold_and,
    [IR_OR] = fold_or,
    [IR_XOR] = fold_xor,
    [IR_SHL] = fold_shift_left,
    [IR_SHR_UNSIGNED] = fold_shift_right,
    [IR_SHR_SIGNED] = fold_shift_right,
    [IR_COMPARE] = fold_compare,
    [IR_SELECT] = fold_select,
    [IR_TRUNCATE] = fold_truncate,
    [IR_ZERO_EXTEND] = fold_extend,
    [IR_SIGN_EXTEND] = fold_extend,
};

/* A constant goes second, and otherwise the earlier node first. */
static void order_operands(const Graph *g, NodeForm *form) {
    bool is_first_constant = is_constant(g, form->a), compares = form->op == IR_COMPARE;
    if (!op_is(form->op, NODE_COMMUTES) && !(compares && is_first_constant)) return;
    if (is_constant(g, form->b) || (!is_first_constant && form->a <= form->b)) return;
    if (is_overflow_op(form->op) && !is_first_constant) return;
    Ref first = form->a;
    form->a = form->b;
    form->b = first;
    if (compares) form->flags = ir_predicates[form->flags].swapped;
}

static Ref fold_constants(Simplifier *s, NodeForm form) {
    uint64_t operands[3] = {0}, result;
    for (uint32_t i = 0; i < node_kinds[form.op].ref_count; i++) {
        if (!is_constant(s->g, form.operands[i])) return 0;
        operands[i] = number_at(s->g, form.operands[i]);
    }
    if (!evaluate_form(form, type_at(s->g, form.a), operands, &result)) return 0;
    return constant(s, form.type, result);
}

static Ref fold(Simplifier *s, NodeForm *form) {
    const Graph *g = s->g;
    uint32_t count = node_kinds[form->op].ref_count;
    if (count == 0 || s->depth >= DEEPEST_FOLD) return 0;
    for (uint32_t i = 0; i < count; i++) {
        Ref operand = settled(s, form->operands[i]);
        if (UNLIKELY(operand != form->operands[i])) form->operands[i] = operand;
    }
    if (count == 2) order_operands(g, form);
    Ref simpler = is_constant(g, form->a) ? fold_constants(s, *form) : 0;
    if (simpler) return simpler;
    Folder *folder = word_folders[form->op];
    if (!folder || !is_word(form->type) || !is_word(type_at(g, form->a))) folder = fold_other;
    s->depth++;
    simpler = folder(s, *form);
    s->depth--;
    return simpler;
}

/* A node that does not dominate this one will dominate none that is still to come. */
static Ref earlier_twin(const Simplifier *s, const Ref *slot) {
    return *slot && block_dominates(s->g, node_at(s->g, *slot)->block, s->block) ? *slot : 0;
}

/* Gives the node, or the constant that its range shows it to be. */
static Ref admit(Simplifier *s, Ref ref, Ref *slot) {
    Graph *g = s->g;
    Machine type = type_at(g, ref);
    if (is_word(type)) {
        find_range(s, ref);
        if (s->ranges[ref].low == s->ranges[ref].high && !is_overflow_op(op_at(g, ref)))
            return constant(s, type, s->ranges[ref].low);
    }
    node_table_put(g, &s->numbers, &g->scratch, slot, ref);
    return ref;
}

Ref make(Simplifier *s, NodeForm form) {
    Ref simpler = fold(s, &form);
    if (simpler) return simpler;
    Ref *slot = node_table_slot(s->g, &s->numbers, form);
    if (earlier_twin(s, slot)) return *slot;
    Ref ref = graph_insert(s->g, s->at, form);
    note_new_node(s, ref);
    return admit(s, ref, slot);
}

static Ref flag_of_twin(Simplifier *s, Ref twin) {
    Ref flag = overflow_flag_of(s->g, twin);
    if (flag) return flag;
    flag = graph_insert(s->g, node_at(s->g, twin)->next,
                        form_of(IR_OVERFLOWED, MACHINE_BOOL, twin, 0));
    note_new_node(s, flag);
    find_range(s, flag);
    return flag;
}

static void simplify_pure(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    NodeForm form = form_at(g, ref);
    Ref simpler = fold(s, &form), twin = 0;
    if (!simpler) {
        node_at(g, ref)->form = form;
        Ref *slot = node_table_slot(g, &s->numbers, form);
        twin = earlier_twin(s, slot);
        simpler = twin ? twin : admit(s, ref, slot);
        if (simpler == ref) return;
    }
    Ref flag = is_overflow_op(form.op) ? overflow_flag_of(g, ref) : 0;
    if (flag) replace_node(s, flag, twin ? flag_of_twin(s, twin) : constant(s, MACHINE_BOOL, 0));
    replace_node(s, ref, simpler);
}

/* ---- The rest ---- */

/* An undefined value may be taken for the other one only where that has been made. */
static Ref lone_value_of(const Simplifier *s, Ref phi) {
    const Graph *g = s->g;
    Refs values = operands_of(g, phi);
    Ref lone = 0, undefined = 0;
    for (uint32_t i = 0; i < values.count; i++) {
        Ref value = values.items[i];
        if (op_at(g, value) == OP_UNDEFINED) undefined = value;
        if (value == phi || value == lone || value == undefined) continue;
        if (lone) return 0;
        lone = value;
    }
    if (!lone) return undefined;
    return is_made_before(s, lone, values.count == 1 ? 0 : UINT32_MAX) ? lone : 0;
}

static void simplify_phi(Simplifier *s, Ref phi) {
    Ref lone = lone_value_of(s, phi);
    if (lone)
        replace_node(s, phi, lone);
    else if (s->is_at_header)
        scratch_add(s->g, &s->loop_phis, phi);
}

/* What comes round a loop is known only now. */
static void revisit_phi(Simplifier *s, Ref phi) {
    resolve_operands(s->g, phi);
    Refs values = operands_of(s->g, phi);
    Ref lone = 0;
    for (uint32_t i = 0; i < values.count; i++) {
        if (values.items[i] == phi || values.items[i] == lone) continue;
        if (lone) return;
        lone = values.items[i];
    }
    if (lone) replace_node(s, phi, lone);
}

static void simplify_node(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    uint32_t op = op_at(g, ref);
    if (op == IR_NOTHING || op == OP_REPLACED) return;
    resolve_operands(g, ref);
    s->at = ref;
    switch (op) {
    case OP_PHI: simplify_phi(s, ref); break;
    case IR_LOAD:
    case IR_STORE: fold_access(s, ref); break;
    case IR_COPY:
    case IR_FILL: fold_transfer(s, ref); break;
    case IR_OVERFLOWED: break;
    default:
        if (op_is(op, NODE_IS_PURE)) {
            simplify_pure(s, ref);
            return;
        }
        fold_control(s, ref);
    }
    if (s->memory && node_traits(node_at(g, ref)) & (IR_READS | IR_WRITES | IR_ORDERED | IR_HINT))
        memory_pass_node(s, ref);
    if (op_at(g, ref) == op && is_word(type_at(g, ref)) && op != IR_STORE) find_range(s, ref);
}

Ref make_access(Simplifier *s, NodeForm form, AliasId class) {
    Ref at = s->at, ref = graph_insert(s->g, at, form);
    node_at(s->g, ref)->alias_class = class;
    note_new_node(s, ref);
    simplify_node(s, ref);
    s->at = at;
    return resolved(s->g, ref);
}

/* A block that is found dead loses its successors, and so does one that never ends. */
static bool is_dead(const Graph *g, BlockId id) {
    const BasicBlock *block = block_at(g, id);
    if (id == ENTRY_BLOCK) return false;
    if (block_at(g, block->dominator)->successors.count == 0) return true;
    VECTOR_EACH (edge, &block->predecessors) {
        if (!block_dominates(g, id, edge->block)) return false;
    }
    return true;
}

static void simplify_block(Simplifier *s, BlockId block) {
    if (is_dead(s->g, block)) {
        graph_drop_successors(s->g, block);
        return;
    }
    s->block = block;
    s->is_at_header = op_at(s->g, block_at(s->g, block)->first) == OP_PHI && is_header(s->g, block);
    learn_at_entry(s);
    if (s->memory) memory_enter_block(s);
    EACH_NODE (ref, s->g, block) simplify_node(s, ref);
    if (s->memory) memory_leave_block(s);
}

static bool simplify(Graph *g, bool forwards_loads) {
    graph_order(g);
    Simplifier s = {.g = g};
    make_room(&s);
    node_table_start(&s.numbers, &g->scratch, g->nodes.count / 5);
    scratch_add(g, &s.facts, {0});
    if (forwards_loads) memory_start(&s);
    EACH_BLOCK (block, g) simplify_block(&s, block);
    while (s.loop_phis.count) revisit_phi(&s, vector_pop(&s.loop_phis));
    return s.has_changed || !g->is_ordered;
}

bool pass_simplify(Graph *g) {
    return simplify(g, false);
}

bool pass_forward(Graph *g) {
    return simplify(g, true);
}
