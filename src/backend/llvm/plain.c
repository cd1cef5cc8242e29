/* Simpler forms of the operations that LLVM's fast instruction selector for x86-64 gives up on. */
#include "backend/llvm/body.h"

LLVMValueRef llvm_emit_plain_form(Body *body, const IrInstruction *in) {
    (void)body, (void)in;
    return NULL;
}
