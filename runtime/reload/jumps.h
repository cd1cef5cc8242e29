/* Addresses that stay the same while the code behind them changes: each is a jump through a
 * pointer. No page is ever both writable and executable. */
#pragma once

#include "runtime/reload/pile.h"
#include "tenon/runtime.h"

typedef struct Jump {
    tn_function_pointer entry; /* NULL if it could not be made */
    tn_function_pointer *target;
} Jump;

/* A zeroed one has none. */
typedef struct Jumps {
    LIST(uint8_t *) pages; /* each of code, and followed by the page of its pointers */
    size_t used;           /* of the last */
} Jumps;

Jump tn_rt_jump_new(Jumps *jumps, Pile *pile, tn_problem *problem);
void tn_rt_jumps_free(Jumps *jumps);
