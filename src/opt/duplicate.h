/* Copies blocks within a graph. A value and its copies are then one variable, until the end puts
 * that back into SSA form. A copy is not itself copied before then. */
#pragma once

#include "opt/graph.h"

typedef struct Twin {
    Ref ref;
    uint32_t next; /* of the same original, or zero */
} Twin;

typedef struct Duplicator {
    Graph *g;
    uint32_t node_count, block_count; /* the originals */
    /* By original; made at first need. The first two hold during one copy. */
    Ref *copy_of;
    BlockId *block_copy_of;
    uint32_t *first_twin;
    VECTOR(Twin) twins; /* from 1 */
} Duplicator;

static inline Duplicator duplicator_start(Graph *g) {
    return (Duplicator){.g = g, .node_count = g->nodes.count, .block_count = g->blocks.count};
}

/* The blocks are in order, and only the first is entered from outside. Its copy is given, and has
 * no predecessors: an edge back to it still leads to the original. */
BlockId duplicate_blocks(Duplicator *d, const BlockId *blocks, uint32_t count);
/* Makes a predecessor of the original one of the copy, which has the same phis. */
void divert_to_copy(Graph *g, BlockId original, uint32_t index, BlockId copy);
/* False if nothing was copied. */
bool duplicator_finish(Duplicator *d);

/* About as many instructions as the node makes. */
uint32_t node_cost(const Graph *g, Ref ref);
/* The sum of those, or something over the limit. */
uint32_t block_cost(const Graph *g, BlockId block, uint32_t limit);
