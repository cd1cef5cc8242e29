/* The parts of lower.c. */
#pragma once

#include "opt/graph.h"

typedef struct Expander {
    Graph *g;
    Ref at;
    NodeTable numbers; /* of what it has made */
} Expander;

/* A node of that pure form: an earlier one that it has made, or a new one before `at`. */
Ref expand(Expander *e, NodeForm form);

/* Of the scalar at hand, by a constant that is not zero. Gives the result. */
Ref lower_division(Expander *e);
/* Leaves branches, and switches that are tables. */
void lower_switch(Graph *g, BlockId block);
