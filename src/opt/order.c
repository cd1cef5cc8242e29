/* Orders the blocks and finds their dominators, by the semi-NCA algorithm of Georgiadis. */
#include "opt/graph.h"

/* A block as a depth-first walk meets it. These are numbered in that order, from 1. */
typedef struct Visit {
    BlockId block;
    uint32_t dominator; /* at first its parent in the walk */
    uint32_t ancestor, semidominator, least;
    uint32_t edges_left;
} Visit;

typedef struct Walk {
    Graph *g;
    Visit *visits;
    uint32_t *number_of; /* by block; zero if it is not reached */
    BlockId *finished;   /* in postorder */
    uint32_t count;
} Walk;

static uint32_t enter(Walk *w, BlockId block, uint32_t parent) {
    uint32_t number = w->number_of[block] = ++w->count;
    w->visits[number] =
        (Visit){block, parent, parent, number, number, block_at(w->g, block)->successors.count};
    return number;
}

/* The last successor is taken first, so that the first one comes first in the end. */
static void walk_blocks(Walk *w) {
    uint32_t finished_count = 0;
    for (uint32_t at = enter(w, ENTRY_BLOCK, 0); at;) {
        Visit *visit = &w->visits[at];
        if (visit->edges_left == 0) {
            w->finished[finished_count++] = visit->block;
            at = visit->ancestor;
            continue;
        }
        BlockId next = successor_of(w->g, visit->block, --visit->edges_left);
        if (!w->number_of[next]) at = enter(w, next, at);
    }
}

/* The least semidominator on the path from `number` up to the visits that are not yet done. The
 * path is reversed on the way up, and compressed on the way down. */
static uint32_t least_on_path(Visit *visits, uint32_t number, uint32_t current) {
    if (number <= current) return number;
    uint32_t below = 0;
    while (visits[number].ancestor > current) {
        uint32_t above = visits[number].ancestor;
        visits[number].ancestor = below;
        below = number;
        number = above;
    }
    for (uint32_t next; below; number = below, below = next) {
        next = visits[below].ancestor;
        visits[below].ancestor = visits[number].ancestor;
        if (visits[number].least < visits[below].least) visits[below].least = visits[number].least;
    }
    return visits[number].least;
}

static void find_dominators(Walk *w) {
    Visit *visits = w->visits;
    for (uint32_t at = w->count; at > 1; at--) {
        uint32_t least = visits[at].dominator;
        VECTOR_EACH (edge, &block_at(w->g, visits[at].block)->predecessors) {
            uint32_t found = least_on_path(visits, w->number_of[edge->block], at);
            if (found < least) least = found;
        }
        visits[at].semidominator = visits[at].least = least;
    }
    for (uint32_t at = 2; at <= w->count; at++) {
        uint32_t *dominator = &visits[at].dominator;
        while (*dominator > visits[at].semidominator) *dominator = visits[*dominator].dominator;
        block_at(w->g, visits[at].block)->dominator = visits[*dominator].block;
    }
}

/* Each block's subtree gets a run of positions, in reverse postorder among its siblings. */
static void place_blocks(Walk *w) {
    Graph *g = w->g;
    uint32_t *next_position = w->number_of;
    for (uint32_t i = 0; i < w->count; i++) block_at(g, w->finished[i])->dominated_count = 1;
    for (uint32_t i = 0; i + 1 < w->count; i++) {
        const BasicBlock *block = block_at(g, w->finished[i]);
        block_at(g, block->dominator)->dominated_count += block->dominated_count;
    }
    vector_set_count(g->heap, &g->order, w->count);
    next_position[0] = 1;
    for (uint32_t i = w->count; i-- > 0;) {
        BasicBlock *block = block_at(g, w->finished[i]);
        block->position = next_position[block->dominator];
        next_position[block->dominator] += block->dominated_count;
        next_position[w->finished[i]] = block->position + 1;
        g->order.items[block->position - 1] = w->finished[i];
    }
}

void graph_order(Graph *g) {
    if (g->is_ordered) return;
    uint32_t count = g->blocks.count;
    Walk w = {g, SCRATCH_ROOM(g, Visit, count), SCRATCH_ARRAY(g, uint32_t, count),
              SCRATCH_ROOM(g, BlockId, count), 0};
    walk_blocks(&w);
    for (BlockId block = ENTRY_BLOCK; block < count; block++)
        if (!w.number_of[block]) graph_drop_successors(g, block);
    find_dominators(&w);
    place_blocks(&w);
    g->is_ordered = true;
}
