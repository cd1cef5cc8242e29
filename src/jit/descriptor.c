/* What a thread-local's descriptor calls: "Thread-local storage descriptors" in ELF for the Arm
 * 64-bit Architecture. It gives the distance from the thread's pointer, and keeps every other
 * register, which no function in C does. On a Mac it gives the address, and leaves x18 alone. On
 * Windows it serves the objects that LLVM has compiled. */
#include "jit/locals.h"

#if defined(__aarch64__) && (defined(__ELF__) || defined(__APPLE__))

#ifdef __ELF__
#define ELF_OR_APPLE(elf, apple) elf
#else
#define ELF_OR_APPLE(elf, apple) apple
#endif

__attribute__((visibility("hidden"))) void enter_thread_descriptor(void);

/* clang-format off */
__asm__(ELF_OR_APPLE(".pushsection .text\n", ".pushsection __TEXT,__text\n")
        ".macro tenon_each_register op\n"
        "  .irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17" ELF_OR_APPLE(",18\n", "\n")
        "    \\op x\\n, [sp, 504 + 8 * \\n]\n"
        "  .endr\n"
        "  .irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,"
        "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "    \\op q\\n, [sp, 16 * \\n]\n"
        "  .endr\n"
        ".endm\n"
        ".p2align 2\n"
        ELF_OR_APPLE(".globl enter_thread_descriptor\n"
                     ".hidden enter_thread_descriptor\n"
                     ".type enter_thread_descriptor, %function\n"
                     "enter_thread_descriptor:\n",
                     ".private_extern _enter_thread_descriptor\n"
                     "_enter_thread_descriptor:\n")
        "  .cfi_startproc\n"
        "  hint 34\n" /* a target of indirect calls */
        "  stp x29, x30, [sp, -16]!\n"
        "  .cfi_def_cfa_offset 16\n"
        "  .cfi_offset x29, -16\n"
        "  .cfi_offset x30, -8\n"
        "  mov x29, sp\n"
        "  .cfi_def_cfa_register x29\n"
        "  sub sp, sp, 656\n"
        "  tenon_each_register str\n"
        "  ldr x1, [x0, 8]\n"
        "  add x0, x0, 16\n"
        "  blr x1\n"
        ELF_OR_APPLE("  mrs x1, tpidr_el0\n  sub x0, x0, x1\n", "")
        "  tenon_each_register ldr\n"
        "  mov sp, x29\n"
        "  ldp x29, x30, [sp], 16\n"
        "  .cfi_def_cfa sp, 0\n"
        "  .cfi_restore x29\n"
        "  .cfi_restore x30\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ELF_OR_APPLE(".size enter_thread_descriptor, . - enter_thread_descriptor\n", "")
        ".purgem tenon_each_register\n"
        ".popsection\n");
/* clang-format on */

ThreadDescriptor thread_descriptor(void) {
    return (ThreadDescriptor){enter_thread_descriptor, thread_local_address};
}

#elif defined(_WIN64)

/* An allocator may change any vector register, up to those of AVX-512. Without AVX there may be no
 * xsave either, and no need of it. Link-time optimisation may part it from its caller below. */
__attribute__((used, target("general-regs-only"))) void *
find_keeping_vectors(const ThreadLocal *local);
void *find_keeping_vectors(const ThreadLocal *local) {
    enum { UP_TO_AVX_512 = 0xe7, HEADER_AT = 512, HEADER_SIZE = 64, SIZE = 2688, ALIGNMENT = 64 };
    uint64_t room[(SIZE + ALIGNMENT) / sizeof(uint64_t)];
    volatile uint64_t *state = (uint64_t *)(uintptr_t)align_up((uintptr_t)room, ALIGNMENT);
    for (size_t at = HEADER_AT; at < HEADER_AT + HEADER_SIZE; at += sizeof *state)
        state[at / sizeof *state] = 0;
    bool has_avx = __builtin_cpu_supports("avx");
    if (has_avx)
        __asm__ volatile("xsave (%0); emms" ::"r"(state), "a"(UP_TO_AVX_512), "d"(0) : "memory");
    else
        __asm__ volatile("fxsave (%0); emms" ::"r"(state) : "memory");
    void *address = thread_local_address(local);
    if (has_avx)
        __asm__ volatile("xrstor (%0)" ::"r"(state), "a"(UP_TO_AVX_512), "d"(0) : "memory");
    else
        __asm__ volatile("fxrstor (%0)" ::"r"(state) : "memory");
    return address;
}

/* It takes the ThreadLocal in rcx, which it changes. The caller has made no room on the stack, and
 * may not have aligned it. */
void enter_thread_descriptor(void);

/* clang-format off */
__asm__(".text\n"
        ".globl enter_thread_descriptor\n"
        ".seh_proc enter_thread_descriptor\n"
        "enter_thread_descriptor:\n"
        "  .irp r, rdx, r8, r9, r10, r11, rbp\n"
        "    push %\\r\n"
        "    .seh_pushreg %\\r\n"
        "  .endr\n"
        "  mov %rsp, %rbp\n"
        "  .seh_setframe %rbp, 0\n"
        "  .seh_endprologue\n"
        "  and $-16, %rsp\n"
        "  sub $32, %rsp\n"
        "  call find_keeping_vectors\n"
        "  mov %rbp, %rsp\n"
        "  .irp r, rbp, r11, r10, r9, r8, rdx\n"
        "    pop %\\r\n"
        "  .endr\n"
        "  ret\n"
        ".seh_endproc\n");
/* clang-format on */

ThreadDescriptor thread_descriptor(void) {
    return (ThreadDescriptor){enter_thread_descriptor, thread_local_address};
}

#else

/* No code for this host calls one. */
ThreadDescriptor thread_descriptor(void) {
    return (ThreadDescriptor){0};
}

#endif
