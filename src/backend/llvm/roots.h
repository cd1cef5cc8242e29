/* What a function with a record of roots needs of a back end: see runtime/root_table.h. */
#pragma once

#include "backend/llvm/body.h"

void llvm_mark_roots(Emitter *e, LLVMValueRef function);
LLVMValueRef llvm_code_address(Body *body);
/* Once nothing more will change in a module that has such a function. */
void llvm_define_code_key(Emitter *e);
