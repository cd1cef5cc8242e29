/* Debug information, derived from the types and the side tables of names and locations. */
#pragma once

#include "backend/llvm/body.h"

struct Debug {
    LLVMMetadataRef compile_unit;
    LLVMMetadataRef file; /* the compile unit's, and that of what has no location */
    const char *folder;   /* that relative paths start from */
};

/* ---- debug.c ---- */

void llvm_debug_start(Emitter *e);
LLVMMetadataRef llvm_debug_file(Emitter *e, tn_file file);
void llvm_debug_global(Emitter *e, const Symbol *symbol, LLVMValueRef global);
/* Describes the function, its scopes and its variables, before any instruction is translated. */
void llvm_debug_function(Body *body, const Symbol *symbol);
/* Gives its location to all that is built for the instruction. Instructions come in order. */
void llvm_debug_locate(Body *body, IrRef ref);

/* ---- debug_type.c ---- */

LLVMMetadataRef llvm_debug_type(Emitter *e, const Type *type, const Alias *alias);
