/* The parts of lower.c. */
#pragma once

#include "opt/graph.h"

/* Of a scalar by a constant that is not zero. Gives the result, made before the node. */
Ref lower_division(Graph *g, Ref ref);
/* Leaves branches, and switches that are tables. */
void lower_switch(Graph *g, BlockId block);
