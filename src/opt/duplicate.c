#include "opt/duplicate.h"

#include "opt/alias.h"
#include "opt/variables.h"

static Ref in_copy(const Duplicator *d, Ref ref) {
    return ref < d->node_count && d->copy_of[ref] ? d->copy_of[ref] : ref;
}

/* ---- Copying ---- */

static Ref duplicate_node(Duplicator *d, Ref ref, BlockId block) {
    Graph *g = d->g;
    Node original = *node_at(g, ref);
    NodeForm form = original.form;
    if (op_is(form.op, NODE_HAS_LIST)) {
        form.a = graph_list(g, form.b);
        memcpy(&g->lists.items[form.a], list_of(g, ref), form.b * sizeof(Ref));
    }
    if (form.op == OP_PHI) form.c = form.b, form.b = 0;
    graph_follow_source(g, ref);
    Ref copy = graph_append(g, block, form);
    node_at(g, copy)->alias_class = original.alias_class;
    g->uses.items[copy] = g->uses.items[ref];
    Refs operands = operands_of(g, copy);
    for (uint32_t i = 0; i < operands.count; i++) operands.items[i] = in_copy(d, operands.items[i]);
    return copy;
}

static void copy_nodes(Duplicator *d, BlockId block) {
    Graph *g = d->g;
    BlockId copy = d->block_copy_of[block] = graph_block(g);
    EACH_NODE (ref, g, block) {
        Ref twin = d->copy_of[ref] = duplicate_node(d, ref, copy);
        if (!type_at(g, ref) || op_at(g, ref) == IR_STORE) continue;
        scratch_add(g, &d->twins, {twin, d->first_twin[ref]});
        d->first_twin[ref] = d->twins.count - 1;
    }
}

static void copy_edges(Duplicator *d, BlockId block, BlockId first) {
    Graph *g = d->g;
    for (uint32_t i = 0; i < block_at(g, block)->successors.count; i++) {
        Edge edge = block_at(g, block)->successors.items[i];
        bool is_inner =
            edge.block != first && edge.block < d->block_count && d->block_copy_of[edge.block];
        graph_add_edge(g, d->block_copy_of[block],
                       is_inner ? d->block_copy_of[edge.block] : edge.block);
        EACH_PHI (phi, g, edge.block)
            phi_add(g, is_inner ? d->copy_of[phi] : phi, in_copy(d, list_of(g, phi)[edge.index]));
    }
}

BlockId duplicate_blocks(Duplicator *d, const BlockId *blocks, uint32_t count) {
    Graph *g = d->g;
    if (!d->copy_of) {
        d->copy_of = SCRATCH_ARRAY(g, Ref, d->node_count);
        d->block_copy_of = SCRATCH_ARRAY(g, BlockId, d->block_count);
        d->first_twin = SCRATCH_ARRAY(g, uint32_t, d->node_count);
        scratch_add(g, &d->twins, {0});
    }
    for (uint32_t i = 0; i < count; i++) copy_nodes(d, blocks[i]);
    for (uint32_t i = 0; i < count; i++) copy_edges(d, blocks[i], blocks[0]);
    BlockId first = d->block_copy_of[blocks[0]];
    for (uint32_t i = 0; i < count; i++) {
        d->block_copy_of[blocks[i]] = 0;
        EACH_NODE (ref, g, blocks[i]) d->copy_of[ref] = 0;
    }
    return first;
}

void divert_to_copy(Graph *g, BlockId original, uint32_t index, BlockId copy) {
    Ref twin = block_at(g, copy)->first;
    EACH_PHI (phi, g, original) {
        phi_add(g, twin, list_of(g, phi)[index]);
        twin = node_at(g, twin)->next;
    }
    Edge edge = block_at(g, original)->predecessors.items[index];
    graph_redirect(g, edge.block, edge.index, copy);
}

/* ---- Repairing ---- */

/* A use of an original that may have to become one of a twin, or of a phi. */
typedef struct FarUse {
    Ref user;
    uint32_t operand;
    BlockId block; /* for a phi, the predecessor */
    uint32_t next; /* of the same value, or zero */
} FarUse;

typedef struct Repair {
    Duplicator *d;
    uint32_t *first_use; /* by original */
    VECTOR(FarUse) uses; /* from 1 */
    VECTOR(Ref) values;
} Repair;

static void note_far_uses(Repair *r, Ref user, BlockId block) {
    Graph *g = r->d->g;
    Refs operands = operands_of(g, user);
    for (uint32_t i = 0; i < operands.count; i++) {
        Ref value = operands.items[i];
        if (value >= r->d->node_count || !r->d->first_twin[value]) continue;
        BlockId at = op_at(g, user) == OP_PHI ? predecessor_of(g, block, i) : block;
        if (at == node_at(g, value)->block) continue;
        if (!r->first_use[value]) scratch_add(g, &r->values, value);
        scratch_add(g, &r->uses, {user, i, at, r->first_use[value]});
        r->first_use[value] = r->uses.count - 1;
    }
}

static void define_where_reached(Variables *v, Ref value) {
    BlockId block = node_at(v->g, value)->block;
    if (is_reached(v->g, block)) variable_define(v, block, value);
}

static BlockId block_over_twins(const Duplicator *d, Ref value) {
    const Graph *g = d->g;
    BlockId top = is_reached(g, node_at(g, value)->block) ? node_at(g, value)->block : 0;
    for (uint32_t at = d->first_twin[value]; at; at = d->twins.items[at].next) {
        BlockId block = node_at(g, d->twins.items[at].ref)->block;
        if (!is_reached(g, block)) continue;
        if (!top) top = block;
        while (!block_dominates(g, top, block)) top = block_at(g, top)->dominator;
    }
    return top;
}

static void repair_value(const Repair *r, Variables *v, Ref value) {
    Graph *g = v->g;
    if (op_at(g, value) == IR_OFFSET || op_at(g, value) == IR_INDEX) {
        Access access = access_at(g, value, 0, 0);
        g->merges_globals |= access.kind == OBJECT_UNADDRESSED || access.kind == OBJECT_ANY;
        if (access.kind == OBJECT_LOCAL || access.kind == OBJECT_RESTRICTED)
            node_at(g, access.object)->flags &= (uint8_t)~OBJECT_IS_PRIVATE;
    }
    variable_begin(v, type_at(g, value), 0, block_over_twins(r->d, value));
    define_where_reached(v, value);
    for (uint32_t at = r->d->first_twin[value]; at; at = r->d->twins.items[at].next)
        define_where_reached(v, r->d->twins.items[at].ref);
    for (uint32_t at = r->first_use[value]; at; at = r->uses.items[at].next) {
        FarUse use = r->uses.items[at];
        Ref found =
            (op_at(g, use.user) == OP_PHI ? variable_at_end : variable_at_start)(v, use.block);
        operands_of(g, use.user).items[use.operand] = found;
    }
    variable_end(v);
}

bool duplicator_finish(Duplicator *d) {
    Graph *g = d->g;
    if (!d->copy_of) return false;
    graph_order(g);
    Repair r = {.d = d, .first_use = SCRATCH_ARRAY(g, uint32_t, d->node_count)};
    scratch_add(g, &r.uses, {0});
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block) note_far_uses(&r, ref, block);
    }
    Variables variables;
    variables_start(&variables, g);
    VECTOR_EACH (value, &r.values) repair_value(&r, &variables, *value);
    return true;
}
