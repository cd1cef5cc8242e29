/* The operations that make a scalar of a whole vector. */
#pragma once

#include "backend/llvm/body.h"

LLVMValueRef llvm_emit_reduction(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_first_where(Body *body, const IrInstruction *in);
