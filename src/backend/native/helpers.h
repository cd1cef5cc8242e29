/* The selectors that leave their work to a helper. */
#pragma once

#include "backend/native/compiler.h"

/* Passes the instruction's own operands. */
void apply_helper(Compiler *c, Helper helper, const IrInstruction *in, IrRef result);

Selector copy_by_helper, fill_by_helper, math_by_helper, select_resume;
/* Where either type lives in memory. They go by way of a 128-bit integer. */
Selector to_float_by_helper, from_float_by_helper;
