/* Copies a graph's nodes into another graph. */
#pragma once

#include "opt/graph.h"

typedef struct Copier {
    Graph *to;
    const Graph *from;
    Ref *refs;       /* by the node of `from`; the caller gives the parameters theirs */
    BlockId *blocks; /* by its block */
    uint32_t first_source, first_variable;
    uint32_t unknown_source; /* what its source 0 becomes */
} Copier;

/* `outer` stands for scope 0 of `from`, unless it is NULL and `to` is still empty. */
Copier copier_start(Graph *to, const Graph *from, const IrScope *outer);
/* Of a leaf, or of a node that has been copied. */
Ref copy_of(Copier *c, Ref ref);
/* It is in no block yet. */
Ref copy_node(Copier *c, Ref ref);
/* All the blocks that can be reached, in order. */
void copy_blocks(Copier *c);

/* Fills a started graph with the same function, without what is unused. `from` is swept. */
void graph_copy(Graph *to, const Graph *from);
/* A copy in the arena that can only be read. */
Graph graph_kept(const Graph *g, Arena *arena);
