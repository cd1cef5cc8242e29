/* The guard for any signature. Windows' unwinder must find a return address where the call left
 * it, so this one stays on the stack as a frame like any other, and passes on a copy of as many of
 * its caller's words as could be arguments. */
#ifdef _WIN64
#include "tenon/guard.h"

#include "runtime/guard.h"
#include "runtime/problem.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* What a tn_guard's state holds. */
typedef struct StandIn {
    tn_function_pointer function;
    tn_problem *problem;
    struct StandIn *next_waiting;
} StandIn;

/* The instructions below know where each member is. */
typedef struct StandInFrame {
    uint64_t homes[4], arguments[252];
    GuardRoom room;
    uint64_t vectors[4][2];
} StandInFrame;

_Static_assert(offsetof(StandInFrame, room) == 2048 && sizeof(StandInFrame) == 2192, "as below");

/* A list, since working out one call's arguments may take another guarded call. */
static _Thread_local StandIn *waiting;

tn_function_pointer tn_rt_take_stand_in(StandInFrame *frame, const char *arguments);
tn_function_pointer tn_rt_take_stand_in(StandInFrame *frame, const char *arguments) {
    const StandIn *taken = waiting;
    waiting = taken->next_waiting;
    ULONG_PTR lowest, highest;
    GetCurrentThreadStackLimits(&lowest, &highest);
    size_t above = highest - (uintptr_t)arguments;
    memcpy(frame->arguments, arguments,
           above < sizeof frame->arguments ? above : sizeof frame->arguments);
    frame->room.problem = taken->problem;
    return taken->function;
}

/* clang-format off */
void tn_rt_stand_in(void);
__asm__(
    ".text\n"
    ".globl tn_rt_stand_in\n"
    ".seh_proc tn_rt_stand_in\n"
    "tn_rt_stand_in:\n"
    "   sub $2200, %rsp\n"
    "   .seh_stackalloc 2200\n"
    "   .seh_endprologue\n"
    "   mov %rcx, 2208(%rsp); mov %rdx, 2216(%rsp); mov %r8, 2224(%rsp); mov %r9, 2232(%rsp)\n"
    "   .irp n, 0, 1, 2, 3\n"
    "   movaps %xmm\\n, 2128+16*\\n(%rsp)\n"
    "   .endr\n"
    "   mov %rsp, %rcx\n"
    "   lea 2240(%rsp), %rdx\n"
    "   call tn_rt_take_stand_in\n"
    "   mov 2208(%rsp), %rcx; mov 2216(%rsp), %rdx; mov 2224(%rsp), %r8; mov 2232(%rsp), %r9\n"
    "   .irp n, 0, 1, 2, 3\n"
    "   movaps 2128+16*\\n(%rsp), %xmm\\n\n"
    "   .endr\n"
    "   call *%rax\n"
    "   nop\n" /* an epilogue has no handler, and so no mark */
    "   add $2200, %rsp\n"
    "   ret\n"
    ".Llanding_2048:\n"
    "   xor %eax, %eax\n"
    "   pxor %xmm0, %xmm0\n"
    "   add $2200, %rsp\n"
    "   ret\n"
    END_MARKED_FUNCTION("2048"));
/* clang-format on */

tn_function_pointer tn_guard_next(tn_guard *guard, tn_function_pointer function) {
    StandIn *stand_in = (StandIn *)guard->state_;
    *stand_in = (StandIn){function, &guard->problem, waiting};
    waiting = stand_in;
    tn_rt_succeed(&guard->problem);
    return tn_rt_stand_in;
}
#endif
