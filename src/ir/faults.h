/* The verifier's rules that need no dominators. Each call gives the invariant that does not hold,
 * or NULL. A saved module may hold anything, so these take nothing for granted that they can check.
 */
#pragma once

#include "ir/module.h"

/* Of the leaves, the order of the blocks, and the tables beside the code. `is_reached` is a zeroed
 * list with an item for each block. */
const char *ir_outline_fault(const tn_module *m, const IrFunction *function, bool *is_reached);

/* Of an instruction's own type, flags and numbers, once its references are known to be sound. */
const char *ir_operation_fault(const tn_module *m, const IrFunction *function, IrRef ref);

/* Whether the target has the type. */
bool ir_type_exists(const Target *target, Machine type);
