/* Blocks, and the edges between them. A phi's values are in the order of the predecessors. */
#include "opt/graph.h"

static void note_change(Graph *g) {
    g->is_ordered = g->has_found_loops = false;
}

BlockId graph_block(Graph *g) {
    vector_add(g->heap, &g->blocks, {0});
    return g->blocks.count - 1;
}

static void attach(Graph *g, BlockId from, uint32_t index, BlockId to) {
    Edges *predecessors = &block_at(g, to)->predecessors;
    Edge *successor = &block_at(g, from)->successors.items[index];
    successor->block = to;
    successor->index = predecessors->count;
    arena_add(&g->arena, predecessors, {from, index, 0});
    note_change(g);
}

/* The target's last predecessor takes the place of this one. */
static void detach(Graph *g, Edge successor) {
    Edges *predecessors = &block_at(g, successor.block)->predecessors;
    Edge last = predecessors->items[successor.index] = vector_pop(predecessors);
    block_at(g, last.block)->successors.items[last.index].index = successor.index;
    EACH_PHI (phi, g, successor.block) {
        list_of(g, phi)[successor.index] = list_of(g, phi)[--node_at(g, phi)->b];
    }
    note_change(g);
}

/* Tells each successor where its edge now is. */
static void renumber_successors(Graph *g, BlockId block) {
    Edges successors = block_at(g, block)->successors;
    for (uint32_t i = 0; i < successors.count; i++) {
        Edge edge = successors.items[i];
        block_at(g, edge.block)->predecessors.items[edge.index] = (Edge){block, i, 0};
    }
    note_change(g);
}

void graph_add_edge(Graph *g, BlockId from, BlockId to) {
    Edges *successors = &block_at(g, from)->successors;
    arena_add(&g->arena, successors, {.share = 1});
    attach(g, from, successors->count - 1, to);
}

void graph_jump(Graph *g, BlockId from, BlockId to) {
    graph_append(g, from, (NodeForm){.op = IR_JUMP});
    graph_add_edge(g, from, to);
}

void graph_redirect(Graph *g, BlockId from, uint32_t index, BlockId to) {
    detach(g, block_at(g, from)->successors.items[index]);
    attach(g, from, index, to);
}

void graph_drop_successors(Graph *g, BlockId block) {
    Edges *successors = &block_at(g, block)->successors;
    for (; successors->count > 0; successors->count--) detach(g, vector_last(successors));
}

void graph_keep_successor(Graph *g, BlockId block, uint32_t index) {
    Edges *successors = &block_at(g, block)->successors;
    for (uint32_t i = 0; i < successors->count; i++)
        if (i != index) detach(g, successors->items[i]);
    successors->items[0] = successors->items[index];
    successors->count = 1;
    terminator_of(g, block)->form = (NodeForm){.op = IR_JUMP};
    renumber_successors(g, block);
}

void graph_swap_successors(Graph *g, BlockId block) {
    Edge *edges = block_at(g, block)->successors.items, first = edges[0];
    edges[0] = edges[1];
    edges[1] = first;
    renumber_successors(g, block);
    uint8_t *hint = &terminator_of(g, block)->flags;
    if (*hint) *hint = *hint == TN_HINT_LIKELY ? TN_HINT_UNLIKELY : TN_HINT_LIKELY;
}

void graph_take_successors(Graph *g, BlockId to, BlockId from) {
    block_at(g, to)->successors = block_at(g, from)->successors;
    block_at(g, from)->successors = (Edges){0};
    renumber_successors(g, to);
}

BlockId graph_split_edge(Graph *g, BlockId from, uint32_t index) {
    BlockId middle = graph_block(g);
    Edge edge = block_at(g, from)->successors.items[index];
    g->source = 0;
    graph_append(g, middle, (NodeForm){.op = IR_JUMP});
    arena_add(&g->arena, &block_at(g, middle)->successors, {edge.block, edge.index, 1});
    renumber_successors(g, middle);
    attach(g, from, index, middle);
    return middle;
}

BlockId graph_split_block(Graph *g, Ref first) {
    BlockId head = node_at(g, first)->block, tail = graph_block(g);
    Ref before = node_at(g, first)->previous;
    block_at(g, tail)->first = first;
    block_at(g, tail)->last = block_at(g, head)->last;
    block_at(g, head)->last = before;
    *(before ? &node_at(g, before)->next : &block_at(g, head)->first) = 0;
    node_at(g, first)->previous = 0;
    EACH_NODE (ref, g, tail) node_at(g, ref)->block = tail;
    graph_take_successors(g, tail, head);
    return tail;
}

bool can_join_successor(const Graph *g, BlockId id) {
    if (block_at(g, id)->successors.count != 1 || terminator_of(g, id)->op != IR_JUMP) return false;
    BlockId next = successor_of(g, id, 0);
    return next != id && block_at(g, next)->predecessors.count == 1;
}

void join_successor(Graph *g, BlockId id) {
    BlockId next = successor_of(g, id, 0);
    EACH_PHI (phi, g, next) graph_replace(g, phi, list_of(g, phi)[0]);
    graph_remove(g, block_at(g, id)->last);
    graph_drop_successors(g, id);
    for (Ref ref = block_at(g, next)->first, following; ref; ref = following) {
        following = node_at(g, ref)->next;
        graph_link(g, ref, id, 0);
    }
    block_at(g, next)->first = block_at(g, next)->last = 0;
    graph_take_successors(g, id, next);
}

bool are_edges_alike(const Graph *g, Edge left, Edge right) {
    if (left.block != right.block) return false;
    EACH_PHI (phi, g, left.block) {
        if (resolved(g, list_of(g, phi)[left.index]) != resolved(g, list_of(g, phi)[right.index]))
            return false;
    }
    return true;
}
