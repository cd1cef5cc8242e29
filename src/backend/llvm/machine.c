/* LLVM's target machine, for the context's processor and features. */
#include "backend/llvm/emitter.h"

static bool is_native(const Emitter *e) {
    return e->source->cx->cpu && strcmp(e->source->cx->cpu, "native") == 0;
}

/* The copy is made with no jump, which would lose LLVM's text. */
static const char *keep_message(Emitter *e, char *message) {
    e->arena.heap = &e->job->heap;
    const char *copy = arena_string(&e->arena, message, strlen(message));
    e->arena.heap = &e->heap;
    llvm.DisposeMessage(message);
    if (!copy) llvm_on_exhausted(NULL);
    return copy;
}

const char *llvm_cpu(Emitter *e) {
    const char *chosen = e->source->cx->cpu;
    if (is_native(e)) return keep_message(e, llvm.GetHostCPUName());
    return chosen && *chosen ? chosen : e->target->default_cpu;
}

/* A later feature overrides an earlier one. Before LLVM 22, AVX-512 does not always bring the
 * 64-byte registers that call plans count on. */
const char *llvm_features(Emitter *e) {
    const tn_context *cx = e->source->cx;
    bool is_wide = target_vector_width(e->target, cx->cpu, cx->features) == 64;
    const char *lists[] = {e->target->default_features,
                           is_native(e) ? keep_message(e, llvm.GetHostCPUFeatures()) : NULL,
                           cx->features, is_wide && TENON_LLVM_MAJOR < 22 ? "+evex512" : NULL};
    e->text.length = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i] && *lists[i])
            buffer_format(&e->text, "%s%s", e->text.length ? "," : "", lists[i]);
    return arena_string(&e->arena, e->text.bytes, e->text.length);
}

/* On ARM, LLVM 19's fast register allocator runs out of registers for a 64-bit atomic in a function
 * that has both a raised stack alignment and an allocation of run-time size. */
static LLVMCodeGenOptLevel code_level(const Target *target, tn_optimization level) {
    bool has_fast_allocator = TENON_LLVM_MAJOR >= 22 || target->architecture != ARCH_ARM;
    switch (level) {
    case TN_O0: return has_fast_allocator ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess;
    case TN_O1: return LLVMCodeGenLevelLess;
    case TN_O3: return LLVMCodeGenLevelAggressive;
    default: return LLVMCodeGenLevelDefault;
    }
}

void llvm_create_machine(Emitter *e) {
    const Target *target = e->target;
    LLVMTargetRef generator;
    if (llvm.GetTargetFromTriple(target->llvm_triple, &generator, NULL))
        llvm_stop(TN_ERROR_TARGET, "this build of LLVM cannot compile for %s",
                  target->facts.triple);
    llvm_check_processor(e);
    const char *cpu = llvm_cpu(e), *features = llvm_features(e);

    LLVMTargetMachineOptionsRef options = llvm.CreateTargetMachineOptions();
    llvm.TargetMachineOptionsSetCPU(options, cpu);
    llvm.TargetMachineOptionsSetFeatures(options, features);
    if (target->llvm_abi) llvm.TargetMachineOptionsSetABI(options, target->llvm_abi);
    llvm.TargetMachineOptionsSetCodeGenOptLevel(options,
                                                code_level(target, e->job->options.optimization));
    bool is_static = target->object_format == OBJECT_WASM;
    llvm.TargetMachineOptionsSetRelocMode(options, is_static ? LLVMRelocStatic : LLVMRelocPIC);
    e->machine = llvm.CreateTargetMachineWithOptions(generator, target->llvm_triple, options);
    llvm.DisposeTargetMachineOptions(options);
    /* AArch64 would choose it at -O0, where it is slower than the fast selector. */
    llvm.SetTargetMachineGlobalISel(e->machine, false);
}
