/* Taking a value apart into the parts of a call's plan, and putting it together from them. */
#pragma once

#include "builder/value.h"

/* Part n of the function's own plan is the leaf FIRST_PARAMETER + n. */
enum { FIRST_PARAMETER = 1 };

static inline void push_operand(Builder *b, IrRef ref) {
    vector_push(b->heap, &b->draft.operands, ref);
}

/* These two are for a PASS_DIRECT value. The parts received are the references from `first` on. */
void push_direct(Builder *b, const AbiValue *abi, const AbiPart *parts, const Value *value);
Value receive_direct(Builder *b, const AbiPlan *plan, const AbiValue *abi, const AbiPart *parts,
                     IrRef first);

/* For a PASS_NOTHING value, which may still have a size, as an empty struct of Microsoft's does. */
Value receive_nothing(Builder *b, Type *type);
