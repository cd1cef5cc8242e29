#include "backend/llvm/roots.h"

#include "base/hash.h"
#include "ir/roots.h"
#include "runtime/root_table.h"

#include <inttypes.h>
#include <stdio.h>

#define KEY ".Ltenon_code_key"

void llvm_mark_roots(Emitter *e, LLVMValueRef function) {
    char marks[2 * ROOT_MARK_SIZE];
    memcpy(marks, ir_root_mark(e->target), ROOT_MARK_SIZE);
    memcpy(marks + ROOT_MARK_SIZE, marks, ROOT_MARK_SIZE);
    llvm.SetPrologueData(function,
                         llvm.ConstStringInContext2(e->context, marks, sizeof marks, true));
    e->has_root_records = true;
}

/* On x86 the key is an instruction's last bytes, and elsewhere it is jumped over. */
LLVMValueRef llvm_code_address(Body *body) {
    static const char *const instructions[] = {
        [ARCH_X86_64] = "movabsq $$" KEY ", $0\n2: leaq 2b-8(%rip), $0",
        [ARCH_I686] = "movl $$" KEY ", $0\n2: calll 3f\n3: popl $0\nleal 2b-3b-4($0), $0",
        [ARCH_AARCH64] = "adr $0, 2f\nb 3f\n2: .quad " KEY "\n3:",
        [ARCH_RISCV64] = "jal $0, 2f\n.quad " KEY "\n2:",
        [ARCH_S390X] = "bras $0, 2f\n.quad " KEY "\n2:",
    };
    /* An idle step that no compact entry can hold keeps the function's own unwind table. */
    bool is_macho = job_file_format(body->emitter->job) == OBJECT_MACHO;
    char text[128];
    snprintf(text, sizeof text, "%s%s", is_macho ? ".cfi_escape 0\n" : "",
             instructions[body->emitter->target->architecture]);
    LLVMTypeRef type = llvm.FunctionType(body->emitter->scalars[MACHINE_POINTER], NULL, 0, false);
    bool has_effects = true;
    LLVMValueRef assembly = llvm.GetInlineAsm(type, text, strlen(text), "=r", strlen("=r"),
                                              has_effects, false, LLVMInlineAsmDialectATT, false);
    return llvm.BuildCall2(body->builder, type, assembly, NULL, 0, "");
}

static uint64_t mix_text(uint64_t hash, const char *text) {
    return text ? hash_mix(hash, hash_bytes(text, strlen(text))) : hash;
}

/* LLVM does not tell where it puts a slot, so the key is a hash of all that decides it. */
void llvm_define_code_key(Emitter *e) {
    LLVMMemoryBufferRef bitcode = llvm.WriteBitcodeToMemoryBuffer(e->module);
    uint64_t key = hash_bytes(llvm.GetBufferStart(bitcode), llvm.GetBufferSize(bitcode));
    llvm.DisposeMemoryBuffer(bitcode);
    key = hash_mix(key, e->job->options.optimization);
    key = mix_text(mix_text(key, e->processor.cpu), e->processor.features);
    char text[64];
    int length = snprintf(text, sizeof text, ".set " KEY ", 0x%" PRIx64,
                          key >> (64 - 8 * e->target->facts.pointer_size));
    llvm.AppendModuleInlineAsm(e->module, text, (size_t)length);
}
