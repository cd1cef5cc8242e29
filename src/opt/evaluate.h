/* Works out what nodes give for known operands. Only short scalars are ever known. */
#pragma once

#include "opt/graph.h"

/* `from` is the type of the first operand. False if the result is undefined or is left open, or if
 * the operation is not one that is worked out. */
bool evaluate_form(NodeForm form, Machine from, const uint64_t operands[3], uint64_t *result);
/* Whether an operation such as IR_ADD_OVERFLOW does. */
bool overflows(NodeForm form, uint64_t a, uint64_t b);

/* The position of the successor that a branch or a switch takes for that operand. */
uint32_t successor_for(const Graph *g, NodeForm terminator, uint64_t operand);

/* Runs a part of a graph on supposed values, and changes nothing. */
typedef struct Trial {
    const Graph *g;
    uint64_t *numbers; /* by node */
    uint32_t *rounds;  /* in which each was set */
    uint32_t round;
} Trial;

Trial trial_start(const Graph *g, Arena *arena);

/* Forgets every value. */
static inline void trial_again(Trial *t) {
    t->round++;
}

static inline void trial_set(Trial *t, Ref ref, uint64_t number) {
    t->numbers[ref] = number;
    t->rounds[ref] = t->round;
}

static inline bool trial_get(const Trial *t, Ref ref, uint64_t *number) {
    bool is_set = t->rounds[ref] == t->round;
    *number = is_set ? t->numbers[ref] : number_at(t->g, ref);
    return is_set || is_constant(t->g, ref);
}

/* Sets the node's value if that follows from those of its operands, and otherwise forgets it. */
bool trial_run(Trial *t, Ref ref);
