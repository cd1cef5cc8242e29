/* A graph's life, and its nodes. */
#include "opt/program.h"

#include "base/hash.h"

#define EACH_VECTOR(X)                                                                          \
    X(nodes), X(uses), X(blocks), X(slots), X(lists), X(plans), X(cases), X(wides), X(clauses), \
        X(order), X(nested), X(loops), X(source_of), X(sources), X(scopes), X(variables)

void graph_open(Graph *g, SureHeap *heap) {
    enum { FIRST_CHUNK_SIZE = 1 << 16 };
    g->heap = heap;
    g->arena = g->scratch = (Arena){.heap = &heap->plain, .first_chunk_size = FIRST_CHUNK_SIZE};
}

void graph_close(Graph *g) {
#define FREE(name) vector_free(&g->heap->plain, &g->name)
    EACH_VECTOR(FREE);
    arena_free(&g->arena);
    arena_free(&g->scratch);
}

/* A generic function's hidden arguments follow those that it declares. */
static uint8_t parameter_facts(const Symbol *function, const AbiValue *value, uint32_t index) {
    if (value->passing == PASS_BORROWED) return PARAM_IS_BORROWED;
    if (value->passing != PASS_DIRECT) return PARAM_IS_RESTRICTED;
    if (!function->param_attributes || index >= function->type->param_count) return 0;
    uint8_t promises = function->param_attributes[index];
    return (uint8_t)((promises & TN_PARAM_NOALIAS ? PARAM_IS_RESTRICTED : 0) |
                     (promises & TN_PARAM_NONNULL ? PARAM_IS_NONNULL : 0));
}

static void add_parameters(Graph *g) {
    const Symbol *function = module_symbol(g->program->module, g->symbol);
    for (uint32_t part = 0; part < g->plan->part_count; part++)
        graph_node(g, form_of(IR_PARAM, g->plan->parts[part].type, part, 0));
    for (uint32_t i = 0; i < g->plan->param_count; i++) {
        const AbiValue *value = &g->plan->params[i];
        if (value->part_count && type_at(g, 1 + value->first_part) == MACHINE_POINTER)
            node_at(g, 1 + value->first_part)->flags = parameter_facts(function, value, i);
    }
}

void graph_start(Graph *g, const Program *program, SymbolId symbol) {
    enum { USUAL_LEAVES = 16 };
#define EMPTY(name) g->name.count = 0
    EACH_VECTOR(EMPTY);
    arena_rewind(&g->arena, (ArenaMark){0});
    arena_rewind(&g->scratch, (ArenaMark){0});
    g->program = program;
    g->symbol = symbol;
    g->plan = module_symbol(program->module, symbol)->body->plan;
    g->personality = g->source = g->large_inlinings = 0;
    g->is_ordered = g->has_found_loops = g->has_wide_integers = g->merges_globals = false;
    g->is_debugged = program->is_debugged;
    node_table_start(&g->leaves, &g->arena, USUAL_LEAVES);
    vector_make_room(g->heap, &g->lists, 1);
    vector_add(g->heap, &g->blocks, {.dominated_count = UINT32_MAX});
    vector_add(g->heap, &g->sources, {0});
    graph_grow_nodes(g);
    graph_node(g, (NodeForm){0});
    add_parameters(g);
}

void *arena_double(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    uint32_t count = *capacity;
    *capacity = count ? 2 * count : 2;
    void *grown = arena_allocate(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

/* ---- Nodes ---- */

void graph_grow_nodes(Graph *g) {
    vector_make_room(g->heap, &g->nodes, 1);
    vector_set_count(g->heap, &g->uses, g->nodes.capacity);
    if (g->is_debugged) vector_set_count(g->heap, &g->source_of, g->nodes.capacity);
}

Ref graph_append(Graph *g, BlockId block, NodeForm form) {
    return graph_link(g, graph_node(g, form), block, 0);
}

Ref graph_insert(Graph *g, Ref next, NodeForm form) {
    graph_follow_source(g, next);
    Ref ref = graph_node(g, form);
    return graph_link(g, ref, node_at(g, next)->block, next);
}

void graph_move(Graph *g, Ref ref, Ref next) {
    graph_unlink(g, ref);
    graph_link(g, ref, node_at(g, next)->block, next);
    if (g->is_debugged) g->source_of.items[ref] = 0;
}

bool is_header(const Graph *g, BlockId block) {
    VECTOR_EACH (edge, &block_at(g, block)->predecessors) {
        if (is_retreat(g, edge->block, block)) return true;
    }
    return false;
}

Ref first_ordinary(const Graph *g, BlockId block) {
    Ref ref = block_at(g, block)->first;
    while (op_at(g, ref) == OP_PHI || op_at(g, ref) == IR_LANDING || op_at(g, ref) == IR_SELECTOR)
        ref = node_at(g, ref)->next;
    return ref;
}

uint32_t graph_list(Graph *g, uint32_t count) {
    uint32_t first = g->lists.count;
    vector_set_count(g->heap, &g->lists, (size_t)first + count);
    return first;
}

Ref graph_phi(Graph *g, BlockId block, Machine type) {
    uint32_t room = block_at(g, block)->predecessors.count;
    Ref phi = graph_node(g, with_c(form_of(OP_PHI, type, graph_list(g, room), 0), room));
    return graph_link(g, phi, block, block_at(g, block)->first);
}

void phi_add(Graph *g, Ref phi, Ref value) {
    Node *n = node_at(g, phi);
    if (n->b == n->c) {
        n->c = 2 * n->c + 2;
        uint32_t first = graph_list(g, n->c);
        memcpy(&g->lists.items[first], &g->lists.items[n->a], n->b * sizeof(Ref));
        n->a = first;
    }
    g->lists.items[n->a + n->b++] = value;
}

/* ---- Leaves ---- */

Ref graph_leaf(Graph *g, NodeForm form) {
    Ref *slot = node_table_slot(g, &g->leaves, form);
    if (*slot) return *slot;
    Ref ref = graph_node(g, form);
    node_table_put(g, &g->leaves, &g->arena, slot, ref);
    return ref;
}

Ref graph_constant(Graph *g, Machine type, uint64_t bits) {
    bits &= type_mask(type);
    return graph_leaf(
        g, with_c(form_of(IR_CONSTANT, type, 0, (uint32_t)bits), (uint32_t)(bits >> 32)));
}

Ref graph_slot(Graph *g, uint32_t size, uint32_t alignment) {
    Ref slot = graph_node(g, form_of(IR_SLOT, MACHINE_POINTER, alignment, size));
    vector_add(g->heap, &g->slots, slot);
    return slot;
}

Ref graph_wide(Graph *g, Machine type, uint128 bits) {
    vector_add(g->heap, &g->wides, bits);
    return graph_node(g, form_of(IR_WIDE, type, g->wides.count - 1, 0));
}

/* ---- Tables of nodes ---- */

typedef struct FormKey {
    uint64_t head, tail;
} FormKey;

/* The flags are cleared within a whole word: reading a word that has just been written in part
 * makes a processor wait. For that reason too, much here writes a field only if it changes. */
static inline FormKey key_of(const NodeForm *form) {
    static const NodeForm only_flags = {.flags = UINT8_MAX};
    FormKey key, flags;
    memcpy(&key, form, sizeof key);
    memcpy(&flags, &only_flags, sizeof flags);
    key.head &= ~(op_is(form->op, NODE_MAKES_PROMISES) ? flags.head : 0);
    return key;
}

void node_table_start(NodeTable *table, Arena *arena, uint32_t expected) {
    uint32_t capacity = 4U << floor_log2(expected | 1);
    *table = (NodeTable){ARENA_ARRAY(arena, Ref, capacity), 0, capacity - 1};
}

Ref *node_table_slot(const Graph *g, const NodeTable *table, NodeForm form) {
    FormKey key = key_of(&form);
    for (uint32_t at = (uint32_t)hash_mix(hash_mix(0, key.head), key.tail);; at++) {
        Ref *slot = &table->slots[at & table->mask];
        if (!*slot) return slot;
        FormKey held = key_of(&node_at(g, *slot)->form);
        if (held.head == key.head && held.tail == key.tail) return slot;
    }
}

void node_table_put(const Graph *g, NodeTable *table, Arena *arena, Ref *slot, Ref ref) {
    table->count += !*slot;
    *slot = ref;
    if (2 * table->count <= table->mask) return;
    NodeTable old = *table;
    node_table_start(table, arena, old.mask);
    table->count = old.count;
    for (uint32_t at = 0; at <= old.mask; at++)
        if (old.slots[at]) *node_table_slot(g, table, form_at(g, old.slots[at])) = old.slots[at];
}
