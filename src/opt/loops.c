/* Finds the natural loops. A cycle with several ways in is none, and no pass treats it as one. */
#include "opt/graph.h"

typedef struct LoopFinder {
    Graph *g;
    uint32_t *outermost; /* by loop: one that is around it, or itself */
    VECTOR(BlockId) pending;
} LoopFinder;

static uint32_t outermost_loop(uint32_t *outermost, uint32_t loop) {
    while (outermost[loop] != loop) loop = outermost[loop] = outermost[outermost[loop]];
    return loop;
}

static void add_predecessors(LoopFinder *f, BlockId block, BlockId header) {
    VECTOR_EACH (edge, &block_at(f->g, block)->predecessors) {
        if (block_dominates(f->g, header, edge->block)) scratch_add(f->g, &f->pending, edge->block);
    }
}

/* Walks back from the latches, which are pending. Until blocks are placed, `end` counts them. */
static void gather_loop(LoopFinder *f, BlockId header) {
    Graph *g = f->g;
    uint32_t number = g->loops.count;
    Loop loop = {.header = header, .end = 1};
    f->outermost[number] = block_at(g, header)->loop = number;
    while (f->pending.count) {
        BlockId block = vector_pop(&f->pending);
        uint32_t inner = outermost_loop(f->outermost, block_at(g, block)->loop);
        if (inner == number) continue;
        if (inner) {
            g->loops.items[inner].parent = f->outermost[inner] = number;
            block = g->loops.items[inner].header;
            loop.has_children = true;
        } else {
            block_at(g, block)->loop = number;
        }
        loop.end += inner ? g->loops.items[inner].end : 1;
        add_predecessors(f, block, header);
    }
    vector_add(g->heap, &g->loops, loop);
}

static void nest_blocks(Graph *g) {
    vector_set_count(g->heap, &g->nested, g->order.count);
    EACH_BLOCK (block, g) {
        Loop *loop = &g->loops.items[block_at(g, block)->loop];
        if (block == loop->header) {
            Loop *parent = &g->loops.items[loop->parent];
            uint32_t size = loop->end;
            loop->first = loop->end = parent->end;
            parent->end += size;
        }
        block_at(g, block)->nested_position = loop->end;
        g->nested.items[loop->end++] = block;
    }
}

void find_loops(Graph *g) {
    graph_order(g);
    if (g->has_found_loops) return;
    LoopFinder f = {g, SCRATCH_ROOM(g, uint32_t, g->order.count + 1), {0}};
    f.outermost[0] = g->loops.count = 0;
    vector_add(g->heap, &g->loops, {0});
    EACH_BLOCK (block, g) block_at(g, block)->loop = 0;
    EACH_BLOCK_BACKWARDS (block, g) {
        add_predecessors(&f, block, block);
        if (f.pending.count) gather_loop(&f, block);
    }
    nest_blocks(g);
    g->has_found_loops = true;
}
