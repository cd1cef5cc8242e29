/* The guard for any signature, as in guard_host.c, but as a link in the chain of guards. It has no
 * unwind table, so no exception passes it and leaves the link behind. */
#include "tenon/guard.h"

#ifdef __APPLE__
#include "runtime/guard.h"
#include "runtime/problem.h"

#include <setjmp.h>

/* What a tn_guard's state holds. A saved register points to it during the call. */
typedef struct StandIn {
    /* The instructions below know where these six are. */
    uintptr_t saved_register, return_address;
    tn_function_pointer function;
    ChainedGuard **innermost, *outer;
    jmp_buf jump;
    struct StandIn *next_waiting;
    ChainedGuard link;
    tn_problem *problem;
} StandIn;

_Static_assert(offsetof(StandIn, jump) == 40, "the instructions assume it");
_Static_assert(sizeof(StandIn) <= sizeof((tn_guard *)NULL)->state_, "it fits");

/* A list, since working out one call's arguments may take another guarded call. */
static _Thread_local StandIn *waiting;

static void leave_stand_in(ChainedGuard *link, const char *message) {
    StandIn *stand_in = (StandIn *)((char *)link - offsetof(StandIn, link));
    tn_rt_fail(stand_in->problem, TN_STATUS_PANIC, "%s", message);
    _longjmp(stand_in->jump, 1);
}

__attribute__((used, visibility("hidden"))) StandIn *tn_rt_take_stand_in(void) {
    StandIn *taken = waiting;
    waiting = taken->next_waiting;
    taken->innermost = &tn_rt_innermost_guard;
    taken->outer = tn_rt_innermost_guard;
    tn_rt_innermost_guard = &taken->link;
    return taken;
}

/* clang-format off */
__asm__(
    ".pushsection __TEXT,__text\n"
    ".p2align 4\n"
    ".private_extern _tn_rt_stand_in\n"
    "_tn_rt_stand_in:\n"
#ifdef __x86_64__
    "   .irp r, rdi, rsi, rdx, rcx, r8, r9, rax\n"
    "   push %\\r\n"
    "   .endr\n"
    "   sub $128, %rsp\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   movaps %xmm\\n, 16*\\n(%rsp)\n" /* nothing here touches the upper lanes */
    "   .endr\n"
    "   call _tn_rt_take_stand_in\n"
    "   mov %rbx, (%rax)\n"
    "   mov %rax, %rbx\n"
    "   mov 184(%rsp), %rax\n"
    "   mov %rax, 8(%rbx)\n"
    "   lea 40(%rbx), %rdi\n"
    "   call __setjmp\n"
    "   test %eax, %eax\n"
    "   jnz 2f\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   movaps 16*\\n(%rsp), %xmm\\n\n"
    "   .endr\n"
    "   add $128, %rsp\n"
    "   .irp r, rax, r9, r8, rcx, rdx, rsi, rdi, r11\n"
    "   pop %\\r\n"
    "   .endr\n"
    "   call *16(%rbx)\n"
    "1: mov 24(%rbx), %r10\n"
    "   mov 32(%rbx), %r11\n"
    "   mov %r11, (%r10)\n"
    "   push 8(%rbx)\n"
    "   mov (%rbx), %rbx\n"
    "   ret\n"
    "2: xor %eax, %eax\n"
    "   xor %edx, %edx\n"
    "   pxor %xmm0, %xmm0\n"
    "   pxor %xmm1, %xmm1\n"
    "   add $192, %rsp\n"
    "   jmp 1b\n"
#else
    "   sub sp, sp, 208\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   str q\\n, [sp, 16*\\n]\n"
    "   str x\\n, [sp, 128 + 8*\\n]\n"
    "   .endr\n"
    "   stp x8, x30, [sp, 192]\n"
    "   bl _tn_rt_take_stand_in\n"
    "   ldr x30, [sp, 200]\n"
    "   stp x19, x30, [x0]\n"
    "   mov x19, x0\n"
    "   add x0, x19, 40\n"
    "   bl __setjmp\n"
    "   cbnz w0, 2f\n"
    "   .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
    "   ldr q\\n, [sp, 16*\\n]\n"
    "   ldr x\\n, [sp, 128 + 8*\\n]\n"
    "   .endr\n"
    "   ldr x8, [sp, 192]\n"
    "   add sp, sp, 208\n"
    "   ldr x16, [x19, 16]\n"
    "   blr x16\n"
    "1: ldp x16, x17, [x19, 24]\n"
    "   str x17, [x16]\n"
    "   ldp x19, x30, [x19]\n"
    "   ret\n"
    "2: mov x0, 0\n"
    "   mov x1, 0\n"
    "   movi v0.2d, 0\n"
    "   add sp, sp, 208\n"
    "   b 1b\n"
#endif
    ".popsection\n");
/* clang-format on */

__attribute__((visibility("hidden"))) void tn_rt_stand_in(void);

tn_function_pointer tn_guard_next(tn_guard *guard, tn_function_pointer function) {
    StandIn *stand_in = (StandIn *)guard->state_;
    stand_in->function = function;
    stand_in->link.leave = leave_stand_in;
    stand_in->problem = &guard->problem;
    stand_in->next_waiting = waiting;
    waiting = stand_in;
    tn_rt_succeed(&guard->problem);
    return tn_rt_stand_in;
}
#endif
