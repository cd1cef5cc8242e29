/* Stands where the LLVM back end would, in a library built without it. */
#include "backend/llvm/backend.h"

#if !TENON_LLVM

/* The lists of names come from LLVM. */
bool llvm_load_library(Job *job) {
    return job_fail(job, TN_ERROR_BACKEND,
                    "this Tenon was built without LLVM, so it makes only unoptimised machine code "
                    "for x86_64-linux-gnu");
}

bool llvm_compile(Job *job, const Unit *unit, tn_format format, const Binding *binding,
                  Buffer *output) {
    (void)unit, (void)format, (void)binding, (void)output;
    return llvm_load_library(job);
}

LlvmEngine *llvm_engine_new(Job *job) {
    llvm_load_library(job);
    return NULL;
}

/* With no engine, nothing reaches these. */

void llvm_engine_free(LlvmEngine *engine) {
    (void)engine;
}

LlvmImage *llvm_load(LlvmEngine *engine, Job *job, const Buffer *objects, uint32_t count,
                     const Binding *binding) {
    (void)engine, (void)job, (void)objects, (void)count, (void)binding;
    return NULL;
}

void llvm_unload(LlvmImage *image) {
    (void)image;
}

#endif
