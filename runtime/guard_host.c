/* The guards that hosts call. The one for any signature is a few instructions that take the
 * caller's return address off the stack and call the function, which so finds its arguments where
 * the caller put them. */
#include "tenon/guard.h"

#include "runtime/guard.h"
#include "runtime/panic.h"
#include "runtime/per_thread.h"
#include "runtime/problem.h"

tn_status tn_call_guarded(void (*function)(void *data), void *data, tn_problem *problem) {
    return tn_rt_guard(function, data, problem);
}

#ifdef __APPLE__
/* Objects have a placeholder for tn_rt_panic, which leaves the real one in the archive. */
__attribute__((used)) static void *const brings_panics = (void *)tn_rt_raise_panic;
#endif

#if defined(TN_GUARDED) && TN_RT_MARKED_GUARDS

/* What a tn_guard's state holds. A saved register points to it during the call. */
typedef struct StandIn {
    /* The instructions below know where these four are. */
    uintptr_t saved_register, return_address;
    tn_function_pointer function;
    struct StandIn *next_waiting;
    Landing landing;
    tn_problem *problem;
} StandIn;

_Static_assert(offsetof(StandIn, landing.jump) == 32, "the instructions assume it");
_Static_assert(sizeof(StandIn) + _Alignof(StandIn) <= sizeof((tn_guard *)NULL)->state_, "it fits");

/* A list, since working out one call's arguments may take another guarded call. */
DEFINE_PER_THREAD(StandIn *, waiting)

#define FOR_INSTRUCTIONS __attribute__((used, visibility("hidden")))

FOR_INSTRUCTIONS StandIn *tn_rt_take_stand_in(void);
StandIn *tn_rt_take_stand_in(void) {
    StandIn **waiting = own_waiting(), *taken = *waiting;
    *waiting = taken->next_waiting;
    return taken;
}

FOR_INSTRUCTIONS void tn_rt_leave_stand_in(uintptr_t base, const char *message) {
    StandIn *stand_in = (StandIn *)base;
    tn_rt_fail(stand_in->problem, TN_STATUS_PANIC, "%s", message);
    tn_rt_unwind_to(&stand_in->landing);
}

/* While the function runs, this frame has no size. libgcc tells frames apart by their CFA, so for
 * it the tables put that 8 bytes higher, and a DW_CFA_val_expression says that the stack pointer is
 * the CFA less 8. Each other escape is DW_CFA_expression: a register is saved at an offset from the
 * one that points to the StandIn. */

/* clang-format off */
#ifdef __APPLE__
#define C_NAME(name) "_" name
#define BEGIN_STAND_IN                  \
    ".pushsection __TEXT,__text\n"      \
    ".p2align 2\n"                      \
    ".private_extern _tn_rt_stand_in\n" \
    "_tn_rt_stand_in:\n"                \
    "   .cfi_startproc\n"
#define WITHOUT_SIZE(stack_pointer) "   .cfi_def_cfa_offset 0\n"
#define AFTER_CALL MARK_CALL("_tn_rt_leave_stand_in")
#define END_STAND_IN "   .cfi_endproc\n.popsection\n"
#else
#define C_NAME(name) name
#define BEGIN_STAND_IN                  \
    ".pushsection .text\n"              \
    ".balign 4\n"                       \
    ".globl tn_rt_stand_in\n"           \
    ".hidden tn_rt_stand_in\n"          \
    ".type tn_rt_stand_in, %function\n" \
    "tn_rt_stand_in:\n"                 \
    "   .cfi_startproc\n"               \
    "   .cfi_lsda 0x1b, tn_rt_stand_in_mark\n"
#define WITHOUT_SIZE(stack_pointer) \
    "   .cfi_def_cfa_offset 8\n.cfi_escape 0x16, " stack_pointer ", 2, 0x38, 0x1c\n"
#define AFTER_CALL
#define END_STAND_IN "   .cfi_endproc\n.size tn_rt_stand_in, . - tn_rt_stand_in\n.popsection\n"

#ifdef __x86_64__
enum { BASE_REGISTER = 3 }; /* rbx */
#else
enum { BASE_REGISTER = 19 };
#endif
FOR_INSTRUCTIONS const GuardMark tn_rt_stand_in_mark =
    {GUARD_MAGIC, tn_rt_leave_stand_in, BASE_REGISTER};
#endif

#ifdef __x86_64__
__asm__(
    BEGIN_STAND_IN
    "   endbr64\n"
    "   .irp r, rdi, rsi, rdx, rcx, r8, r9, rax\n"
    "   push %\\r\n"
    "   .cfi_adjust_cfa_offset 8\n"
    "   .endr\n"
    "   sub $128, %rsp\n"
    "   .cfi_adjust_cfa_offset 128\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   movaps %xmm\\n, 16*\\n(%rsp)\n" /* nothing here touches the upper lanes */
    "   .endr\n"
    "   call " C_NAME("tn_rt_take_stand_in") "\n"
    "   mov %rbx, (%rax)\n"
    "   mov %rax, %rbx\n"
    "   .cfi_escape 0x10, 3, 2, 0x73, 0\n"
    "   mov 184(%rsp), %rax\n"
    "   mov %rax, 8(%rbx)\n"
    "   .cfi_escape 0x10, 16, 2, 0x73, 8\n"
    "   lea 32(%rbx), %rdi\n"
    "   call " C_NAME("_setjmp") "\n"
    "   test %eax, %eax\n"
    "   .cfi_remember_state\n"
    "   jnz 2f\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   movaps 16*\\n(%rsp), %xmm\\n\n"
    "   .endr\n"
    "   add $128, %rsp\n"
    "   .cfi_adjust_cfa_offset -128\n"
    "   .irp r, rax, r9, r8, rcx, rdx, rsi, rdi, r11\n"
    "   pop %\\r\n"
    "   .cfi_adjust_cfa_offset -8\n"
    "   .endr\n"
        WITHOUT_SIZE("7")
    "   call *16(%rbx)\n"
        AFTER_CALL
    "1: push 8(%rbx)\n"
    "   .cfi_def_cfa_offset 8\n"
    "   .cfi_restore %rsp\n"
    "   .cfi_offset %rip, -8\n"
    "   mov (%rbx), %rbx\n"
    "   .cfi_restore %rbx\n"
    "   ret\n"
    "   .cfi_restore_state\n"
    "2: xor %eax, %eax\n"
    "   xor %edx, %edx\n"
    "   pxor %xmm0, %xmm0\n"
    "   pxor %xmm1, %xmm1\n"
    "   add $192, %rsp\n"
    "   jmp 1b\n"
    END_STAND_IN);
#else
__asm__(
    BEGIN_STAND_IN
    "   hint 34\n" /* bti c */
    "   sub sp, sp, 208\n"
    "   .cfi_def_cfa_offset 208\n"
    "   stp q0, q1, [sp]\n stp q2, q3, [sp, 32]\n stp q4, q5, [sp, 64]\n stp q6, q7, [sp, 96]\n"
    "   stp x0, x1, [sp, 128]\n stp x2, x3, [sp, 144]\n stp x4, x5, [sp, 160]\n"
    "   stp x6, x7, [sp, 176]\n stp x8, x30, [sp, 192]\n"
    "   .cfi_offset x30, -8\n"
    "   bl " C_NAME("tn_rt_take_stand_in") "\n"
    "   ldr x30, [sp, 200]\n"
    "   stp x19, x30, [x0]\n"
    "   mov x19, x0\n"
    "   .cfi_escape 0x10, 19, 2, 0x83, 0\n"
    "   .cfi_escape 0x10, 30, 2, 0x83, 8\n"
    "   add x0, x19, 32\n"
    "   bl " C_NAME("_setjmp") "\n"
    "   .cfi_remember_state\n"
    "   cbnz w0, 2f\n"
    "   ldp q0, q1, [sp]\n ldp q2, q3, [sp, 32]\n ldp q4, q5, [sp, 64]\n ldp q6, q7, [sp, 96]\n"
    "   ldp x0, x1, [sp, 128]\n ldp x2, x3, [sp, 144]\n ldp x4, x5, [sp, 160]\n"
    "   ldp x6, x7, [sp, 176]\n ldr x8, [sp, 192]\n"
    "   add sp, sp, 208\n"
        WITHOUT_SIZE("31")
    "   ldr x16, [x19, 16]\n"
    "   blr x16\n"
        AFTER_CALL
    "1: ldp x19, x30, [x19]\n"
    "   .cfi_restore x19\n"
    "   .cfi_restore x30\n"
    "   ret\n"
    "   .cfi_restore_state\n"
    "2: mov x0, 0\n"
    "   mov x1, 0\n"
    "   movi v0.2d, 0\n"
    "   add sp, sp, 208\n"
    "   b 1b\n"
    END_STAND_IN);
#endif
/* clang-format on */

__attribute__((visibility("hidden"))) void tn_rt_stand_in(void);

tn_function_pointer tn_guard_next(tn_guard *guard, tn_function_pointer function) {
    char *state = (char *)guard->state_;
    StandIn *stand_in = (void *)(state + (-(uintptr_t)state & (_Alignof(StandIn) - 1)));
    stand_in->function = function;
    stand_in->problem = &guard->problem;
    StandIn **waiting = own_waiting();
    stand_in->next_waiting = *waiting;
    *waiting = stand_in;
    tn_rt_succeed(&guard->problem);
    return tn_rt_stand_in;
}

#endif
