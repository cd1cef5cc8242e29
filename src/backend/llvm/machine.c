/* LLVM's target machine, for the context's processor and features. */
#include "backend/llvm/emitter.h"

/* The copy is made with no jump, which would lose LLVM's text. */
const char *llvm_keep_message(Emitter *e, char *message) {
    e->arena.heap = &e->job->heap;
    const char *copy = arena_string(&e->arena, message, strlen(message));
    e->arena.heap = &e->heap;
    llvm.DisposeMessage(message);
    if (!copy) llvm_on_exhausted(NULL);
    return copy;
}

/* On ARM, LLVM 19's fast register allocator runs out of registers for a 64-bit atomic in a function
 * that has both a raised stack alignment and an allocation of run-time size. In Apple's convention
 * for arm64, the fast selector takes an argument that is extended to 32 bits to be so to 64. */
static LLVMCodeGenOptLevel code_level(const Target *target, tn_optimization level) {
    bool may_hurry = (TENON_LLVM_MAJOR >= 22 || target->architecture != ARCH_ARM) &&
                     target->convention != CONVENTION_APPLE_ARM64;
    switch (level) {
    case TN_O0: return may_hurry ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess;
    case TN_O1: return LLVMCodeGenLevelLess;
    case TN_O3: return LLVMCodeGenLevelAggressive;
    default: return LLVMCodeGenLevelDefault;
    }
}

/* On bare metal code has the addresses that it is linked for, and those may be any. Without PIC
 * x86-64 reaches only the lowest 2 GiB, and so does RISC-V in its small model. */
static void choose_addressing(LLVMTargetMachineOptionsRef options, const Emitter *e) {
    const Target *target = e->target;
    bool is_static = target->object_format == OBJECT_WASM ||
                     (target->is_freestanding && target->architecture != ARCH_X86_64);
    llvm.TargetMachineOptionsSetRelocMode(options, is_static ? LLVMRelocStatic : LLVMRelocPIC);
    if (is_static && target->architecture == ARCH_RISCV64)
        llvm.TargetMachineOptionsSetCodeModel(options, LLVMCodeModelMedium);
    if (llvm_is_for_windows_jit(e))
        llvm.TargetMachineOptionsSetCodeModel(options, LLVMCodeModelLarge);
}

/* A JIT on a Mac has Apple's convention in ELF. */
static const char *choose_triple(Emitter *e) {
    if (job_file_format(e->job) == e->target->object_format) return e->target->llvm_triple;
    e->text.length = 0;
    buffer_format(&e->text, "%s-elf", e->target->llvm_triple);
    return arena_string(&e->arena, e->text.bytes, e->text.length);
}

void llvm_create_machine(Emitter *e) {
    const Target *target = e->target;
    e->triple = choose_triple(e);
    LLVMTargetRef generator;
    if (llvm.GetTargetFromTriple(target->llvm_triple, &generator, NULL))
        llvm_stop(TN_ERROR_TARGET, "this build of LLVM cannot compile for %s",
                  target->facts.triple);
    llvm_check_processor(e, (Processor){e->source->cx->cpu, e->source->cx->features});
    llvm_choose_processor(e);

    LLVMTargetMachineOptionsRef options = llvm.CreateTargetMachineOptions();
    llvm.TargetMachineOptionsSetCPU(options, e->processor.cpu);
    llvm.TargetMachineOptionsSetFeatures(options, e->processor.features);
    if (target->llvm_abi) llvm.TargetMachineOptionsSetABI(options, target->llvm_abi);
    llvm.TargetMachineOptionsSetCodeGenOptLevel(options,
                                                code_level(target, e->job->options.optimization));
    choose_addressing(options, e);
    e->machine = llvm.CreateTargetMachineWithOptions(generator, e->triple, options);
    llvm.DisposeTargetMachineOptions(options);
    /* AArch64 would choose it at -O0, where it is slower than the fast selector. */
    llvm.SetTargetMachineGlobalISel(e->machine, false);
}
