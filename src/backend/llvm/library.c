/* Sets LLVM up to generate code, once for the process. */
#include "backend/llvm/library.h"

#include "host/thread.h"
#include "libllvm/load.h"

#include <stdio.h>

LlvmLibrary llvm;

static Once once;
static char failure[LLVM_FAILURE_SIZE];

typedef void (*Initializer)(void);

const char *llvm_family_name(Architecture architecture) {
    switch (architecture) {
    case ARCH_X86_64:
    case ARCH_I686: return "X86";
    case ARCH_AARCH64: return "AArch64";
    case ARCH_ARM: return "ARM";
    case ARCH_RISCV64: return "RISCV";
    case ARCH_S390X: return "SystemZ";
    case ARCH_WASM32: return "WebAssembly";
    }
    __builtin_unreachable();
}

/* A build of LLVM may lack a family. Asking for one of its targets then fails. */
static void initialize_family(Architecture architecture) {
    static const char *const parts[] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter",
                                        "AsmParser"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char name[64];
        snprintf(name, sizeof name, "LLVMInitialize%s%s", llvm_family_name(architecture), parts[i]);
        Initializer initialize = (Initializer)library_find(llvm.handle, name);
        if (initialize) initialize();
    }
}

static void load(void) {
#define ROW(name) {"LLVM" #name, offsetof(LlvmLibrary, name)},
    static const LlvmFunction rows[] = {LLVM_FUNCTIONS(ROW)};
#undef ROW
    llvm.handle = llvm_load(&llvm, rows, COUNT_OF(rows), failure);
    if (!llvm.handle) return;
    llvm.match_intrinsic =
        library_find(llvm.handle, "_ZN4llvm9Intrinsic21getIntrinsicSignatureEjPNS_"
                                  "12FunctionTypeERNS_15SmallVectorImplIPNS_4TypeEEE");
    /* LLVM's registry of targets has no lock, so it is complete before anything reads it. */
    for (uint32_t i = 0; target_at(i); i++) initialize_family(target_at(i)->architecture);
}

bool llvm_load_library(Job *job) {
    run_once(&once, load);
    return !failure[0] || job_fail(job, TN_ERROR_BACKEND, "%s", failure);
}

bool llvm_check(Job *job, LLVMErrorRef error) {
    if (!error) return true;
    char *message = llvm.GetErrorMessage(error);
    job_fail(job, TN_ERROR_BACKEND, "LLVM: %s", message);
    llvm.DisposeErrorMessage(message);
    return false;
}
