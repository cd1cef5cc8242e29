/* LLVM's C API, reached through pointers: `llvm.BuildAdd` is LLVMBuildAdd. Nothing links LLVM, so a
 * program that never uses this back end never pays for loading it. */
#pragma once

#include "backend/llvm/functions.h"
#include "code/job.h"
#include "host/library.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Error.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

typedef struct LlvmLibrary {
    Library *handle;
    /* llvm::Intrinsic::getIntrinsicSignature */
    bool (*match_intrinsic)(unsigned id, LLVMTypeRef type, void *overloads);
#define MEMBER(name) __typeof__(LLVM##name) *(name);
    LLVM_FUNCTIONS(MEMBER)
#undef MEMBER
} LlvmLibrary;

/* Written once, by llvm_load_library. */
extern LlvmLibrary llvm;

/* Loads LLVM, once for the process, from any thread. False when the job has failed. */
bool llvm_load_library(Job *job);

/* What LLVM calls the code generator for an architecture, such as "X86". */
const char *llvm_family_name(Architecture architecture);

/* Consumes `error`. If there is one, it fails the job and is false. */
bool llvm_check(Job *job, LLVMErrorRef error);
