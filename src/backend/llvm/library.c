/* Loads LLVM and sets it up, once for the process. */
#include "backend/llvm/library.h"

#include "backend/llvm/fatal.h"
#include "host/thread.h"

#include <stdio.h>

LlvmLibrary llvm;

static Once once;
static char failure[512];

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
    static const char *const parts[] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char name[64];
        snprintf(name, sizeof name, "LLVMInitialize%s%s", llvm_family_name(architecture), parts[i]);
        Initializer initialize = (Initializer)library_find(llvm.handle, name);
        if (initialize) initialize();
    }
}

static bool find_functions(void) {
#define ROW(name) {"LLVM" #name, offsetof(LlvmLibrary, name)},
    static const struct {
        const char *name;
        size_t offset;
    } rows[] = {LLVM_FUNCTIONS(ROW)};
#undef ROW
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        void *address = library_find(llvm.handle, rows[i].name);
        if (!address) return false;
        memcpy((char *)&llvm + rows[i].offset, &address, sizeof address);
    }
    return true;
}

static void load(void) {
    if (!libraries_can_be_opened()) {
        snprintf(failure, sizeof failure, "a program that is linked with -static cannot load LLVM");
        return;
    }
    llvm.handle = library_open(TENON_LLVM_SONAME);
    if (!llvm.handle) llvm.handle = library_open(TENON_LLVM_LIBRARY);
    if (!llvm.handle || !find_functions()) {
        snprintf(failure, sizeof failure, "cannot load LLVM %d: %s", TENON_LLVM_MAJOR,
                 library_error());
        return;
    }
    /* LLVM's registry of targets has no lock, so it is complete before anything reads it. */
    for (uint32_t i = 0; target_at(i); i++) initialize_family(target_at(i)->architecture);
    if (!llvm_find_fatal_handler(llvm.handle))
        snprintf(failure, sizeof failure, "cannot find LLVM's handler of fatal errors");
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
