/* What a module needs to be a file for MinGW's linkers. */
#pragma once

#include "backend/llvm/emitter.h"

static inline bool llvm_is_for_mingw_linker(const Emitter *e) {
    return e->target->object_format == OBJECT_COFF && !e->target->is_msvc && !e->job->exposures;
}

/* Once the module is optimised, lays groups out as object/coff_arrange.c does, so that copies from
 * either back end match. */
void llvm_arrange_groups(Emitter *e);

/* These two change nothing, unless object/coff.h has the variable realigned. */
LLVMValueRef llvm_with_slack(Emitter *e, const Symbol *variable, LLVMValueRef value);
LLVMValueRef llvm_realigned(Emitter *e, const Symbol *variable, LLVMValueRef place);

/* Where this holds, a thread-local's address is first that of THREAD_LOCAL_INTRINSIC. */
static inline bool llvm_marks_thread_locals(const Emitter *e) {
    return llvm_is_for_mingw_linker(e) && e->job->may_be_loaded;
}

#define THREAD_LOCAL_INTRINSIC "llvm.threadlocal.address"

/* Puts instructions that a JIT can recognise in the place of each. */
void llvm_mark_thread_locals(Emitter *e);
