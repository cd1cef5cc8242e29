#include "opt/copy.h"

/* ---- What a debugger is told ---- */

static void copy_description(Copier *c, const IrScope *outer) {
    Graph *to = c->to;
    uint32_t first_scope = to->scopes.count;
    c->first_source = to->sources.count - 1;
    c->first_variable = to->variables.count;
    for (uint32_t i = 0; i < c->from->scopes.count; i++) {
        IrScope scope = c->from->scopes.items[i];
        scope.parent += first_scope;
        vector_add(to->heap, &to->scopes, i == 0 && outer ? *outer : scope);
    }
    for (uint32_t i = 1; i < c->from->sources.count; i++) {
        Source source = c->from->sources.items[i];
        vector_add(to->heap, &to->sources, {source.scope + first_scope, source.location});
    }
    VECTOR_EACH (variable, &c->from->variables) {
        vector_add(to->heap, &to->variables, *variable);
        vector_last(&to->variables).scope += first_scope;
        if (outer && variable->scope && !c->from->scopes.items[variable->scope].inlined)
            vector_last(&to->variables).parameter = 0;
    }
}

Copier copier_start(Graph *to, const Graph *from, const IrScope *outer) {
    Copier c = {.to = to, .from = from, .refs = SCRATCH_ARRAY(to, Ref, from->nodes.count)};
    if (to->is_debugged) copy_description(&c, outer);
    if (from->personality) to->personality = from->personality;
    to->merges_globals |= from->merges_globals;
    return c;
}

/* ---- Nodes ---- */

static Ref copy_leaf(Copier *c, const Node *leaf) {
    if (leaf->op == IR_WIDE) return graph_wide(c->to, leaf->type, c->from->wides.items[leaf->a]);
    if (leaf->op != IR_SLOT) return graph_leaf(c->to, leaf->form);
    Ref slot = graph_slot(c->to, leaf->b, leaf->a);
    *node_at(c->to, slot) =
        (Node){.form = with_c(leaf->form, leaf->c ? leaf->c + c->first_variable : 0),
               .variable_offset = leaf->variable_offset};
    return slot;
}

Ref copy_of(Copier *c, Ref ref) {
    if (!c->refs[ref] && ref) c->refs[ref] = copy_leaf(c, node_at(c->from, ref));
    return c->refs[ref];
}

/* Adds items of one of the graph's vectors to the other's, and gives their position. */
#define COPY_ITEMS(c, vector, first, length)                                                    \
    __extension__({                                                                             \
        uint32_t position_ = (c)->to->vector.count;                                             \
        for (uint32_t i_ = 0; i_ < (length); i_++)                                              \
            vector_add((c)->to->heap, &(c)->to->vector, (c)->from->vector.items[(first) + i_]); \
        position_;                                                                              \
    })

/* A phi's list is still that of the original's references. */
static void copy_tables(Copier *c, Node *n) {
    if (op_is(n->op, NODE_HAS_LIST)) n->a = COPY_ITEMS(c, lists, n->a, n->b);
    switch (n->op) {
    case OP_PHI: n->c = n->b; break;
    case IR_CALL:
    case IR_CHECK:
    case IR_TAIL_CALL: n->c = COPY_ITEMS(c, plans, n->c, 1); break;
    case IR_SWITCH: n->b = COPY_ITEMS(c, cases, n->b, n->c); break;
    case IR_LANDING: n->a = COPY_ITEMS(c, clauses, n->a, n->b); break;
    case IR_SHUFFLE: n->c = COPY_ITEMS(c, lists, n->c, machine_lanes(n->type)); break;
    case OP_BIND: n->b += c->first_variable; break;
    default: break;
    }
}

static void copy_operands(Copier *c, Ref copy) {
    for (uint32_t i = 0, count = operands_of(c->to, copy).count; i < count; i++) {
        Ref operand = copy_of(c, operands_of(c->to, copy).items[i]);
        operands_of(c->to, copy).items[i] = operand;
    }
}

Ref copy_node(Copier *c, Ref ref) {
    Graph *to = c->to;
    const Node *original = node_at(c->from, ref);
    if (UNLIKELY(to->is_debugged)) {
        uint32_t source = c->from->source_of.items[ref];
        to->source = source ? source + c->first_source : c->unknown_source;
    }
    Ref copy = c->refs[ref] = graph_node(to, original->form);
    copy_tables(c, node_at(to, copy));
    node_at(to, copy)->alias_class = original->alias_class;
    to->uses.items[copy] = c->from->uses.items[ref];
    if (original->op != OP_PHI) copy_operands(c, copy);
    return copy;
}

/* ---- Blocks ---- */

static Edges copied_edges(Arena *arena, Edges edges, const BlockId *blocks) {
    edges.items = arena_copy(arena, edges.items, edges.count * sizeof(Edge));
    edges.capacity = edges.count;
    for (uint32_t i = 0; blocks && i < edges.count; i++)
        edges.items[i].block = blocks[edges.items[i].block];
    return edges;
}

void copy_blocks(Copier *c) {
    Graph *to = c->to;
    const Graph *from = c->from;
    c->blocks = SCRATCH_ROOM(to, BlockId, from->blocks.count);
    EACH_BLOCK (block, from) {
        BlockId copy = c->blocks[block] = graph_block(to);
        EACH_NODE (ref, from, block) graph_link(to, copy_node(c, ref), copy, 0);
    }
    EACH_BLOCK (block, from) {
        BasicBlock *copy = block_at(to, c->blocks[block]);
        copy->predecessors =
            copied_edges(&to->arena, block_at(from, block)->predecessors, c->blocks);
        copy->successors = copied_edges(&to->arena, block_at(from, block)->successors, c->blocks);
        EACH_PHI (phi, from, block) copy_operands(c, c->refs[phi]);
    }
    to->is_ordered = to->has_found_loops = false;
}

/* ---- Whole graphs ---- */

/* The blocks are numbered in order, and that is taken over too. */
void graph_copy(Graph *to, const Graph *from) {
    Copier c = copier_start(to, from, NULL);
    for (Ref param = 1; param <= from->plan->part_count; param++) {
        c.refs[param] = param;
        to->uses.items[param] = from->uses.items[param];
    }
    copy_blocks(&c);
    c.blocks[0] = 0;
    EACH_BLOCK (block, from) {
        BasicBlock *copy = block_at(to, c.blocks[block]);
        copy->dominator = c.blocks[block_at(from, block)->dominator];
        copy->position = block_at(from, block)->position;
        copy->dominated_count = block_at(from, block)->dominated_count;
        vector_add(to->heap, &to->order, c.blocks[block]);
    }
    to->is_ordered = true;
}

Graph graph_kept(const Graph *g, Arena *arena) {
    Graph kept = {.program = g->program,
                  .symbol = g->symbol,
                  .plan = g->plan,
                  .personality = g->personality,
                  .merges_globals = g->merges_globals,
                  .is_debugged = g->is_debugged};
#define KEEP(name, length)       \
    (kept.name.count = (length), \
     kept.name.items =           \
         arena_copy(arena, (const void *)g->name.items, kept.name.count * sizeof *g->name.items))
#define KEEP_ALL(name) KEEP(name, g->name.count)
    KEEP_ALL(nodes), KEEP_ALL(blocks), KEEP_ALL(slots), KEEP_ALL(lists), KEEP_ALL(plans);
    KEEP_ALL(cases), KEEP_ALL(wides), KEEP_ALL(clauses), KEEP_ALL(order),
        KEEP(uses, g->nodes.count);
    if (g->is_debugged)
        KEEP(source_of, g->nodes.count), KEEP_ALL(sources), KEEP_ALL(scopes), KEEP_ALL(variables);
    VECTOR_EACH (block, &kept.blocks) {
        block->predecessors = copied_edges(arena, block->predecessors, NULL);
        block->successors = copied_edges(arena, block->successors, NULL);
    }
    return kept;
}
