/* Puts variables into SSA form, one after another: given the value with which each block leaves
 * one, it finds the value at the start of any block. It makes only the phis that are asked for. The
 * graph is ordered, and its edges do not change meanwhile. */
#pragma once

#include "opt/graph.h"

/* A block that gives the variable a value, or where different ones meet. */
typedef struct Site {
    BlockId block;
    uint32_t position; /* the block's */
    Ref last, phi;     /* either may be zero */
    bool merges;
} Site;

/* From this position of the order on, that site is the nearest dominator. */
typedef struct Reach {
    uint32_t position, site;
} Reach;

typedef struct Variables {
    Graph *g;
    struct Frontier **frontiers; /* by block; found at first need */
    uint32_t *site_of;           /* by block */

    uint64_t work; /* so far, in edges */
    BlockId top;
    Machine type;
    Ref slot;           /* that it was in, or zero */
    VECTOR(Site) sites; /* from 1 */
    VECTOR(Reach) reaches;
    VECTOR(uint32_t) enclosing;
    VECTOR(Ref) unfilled;
} Variables;

void variables_start(Variables *v, Graph *g);

/* For each variable: begin, define all, ask, end. `top` dominates all that, and no value is wanted
 * that was given before it began. Block 0 is always such. */
void variable_begin(Variables *v, Machine type, Ref slot, BlockId top);
void variable_define(Variables *v, BlockId block, Ref value);
Ref variable_at_start(Variables *v, BlockId block);
Ref variable_at_end(Variables *v, BlockId block);
void variable_end(Variables *v);

/* Tells a debugger, if the slot is a named variable's, that it has this value from `next` on. */
void bind_variable(Graph *g, Ref slot, Ref value, Ref next);
