/* What lower.c and steps.c share: the simpler forms of operations, and where they are written. */
#pragma once

#include "ir/function.h"

/* Without `instructions`, it only counts. */
typedef struct Steps {
    IrInstruction *instructions;
    IrRef next_leaf, next;
} Steps;

/* Writes what `in` does, whose a has the type `operand`, and gives the result. */
IrRef write_steps(Steps *s, const IrInstruction *in, Machine operand);
