/* The guard around a function that takes one pointer, in portable C where that can be. */
#include "runtime/guard.h"

#include "runtime/problem.h"

#if TN_RT_MARKED_GUARDS

#include <stdlib.h>

static _Unwind_Reason_Code land_at_mark(int version, _Unwind_Action actions,
                                        _Unwind_Exception_Class language,
                                        struct _Unwind_Exception *exception,
                                        struct _Unwind_Context *frame, void *landing) {
    (void)version, (void)actions, (void)language, (void)exception;
    if (tn_rt_guard_in(frame).leave) longjmp(((Landing *)landing)->jump, 1);
    return _URC_NO_REASON;
}

_Noreturn void tn_rt_unwind_to(Landing *landing) {
    landing->exception = (struct _Unwind_Exception){0};
    memcpy(&landing->exception.exception_class, PANIC_CLASS, 8);
    _Unwind_ForcedUnwind(&landing->exception, land_at_mark, landing);
    abort();
}

typedef struct GuardedCall {
    void (*function)(void *data);
    void *data;
    tn_problem *problem;
    struct GuardedCall *volatile *anchor; /* where ELF's marked frame keeps a pointer to this */
    Landing landing;
} GuardedCall;

#ifdef __APPLE__

__attribute__((used, visibility("hidden"))) void tn_rt_leave_call(GuardedCall *call,
                                                                  const char *message) {
    tn_rt_fail(call->problem, TN_STATUS_PANIC, "%s", message);
    tn_rt_unwind_to(&call->landing);
}

void call_marked(GuardedCall *call) __asm__("_tn_rt_call_marked");

/* clang-format off */
__asm__(
    ".pushsection __TEXT,__text\n"
    ".p2align 2\n"
    ".private_extern _tn_rt_call_marked\n"
    "_tn_rt_call_marked:\n"
    "   .cfi_startproc\n"
#ifdef __x86_64__
    "   push %rbp\n"
    "   .cfi_def_cfa_offset 16\n"
    "   .cfi_offset %rbp, -16\n"
    "   mov %rsp, %rbp\n"
    "   .cfi_def_cfa_register %rbp\n"
    "   push %rbx\n"
    "   push %rax\n"
    "   .cfi_offset %rbx, -24\n"
    "   mov %rdi, %rbx\n"
    "   mov 8(%rbx), %rdi\n"
    "   call *(%rbx)\n"
        MARK_CALL("_tn_rt_leave_call")
    "   mov -8(%rbp), %rbx\n"
    "   leave\n"
#else
    "   stp x20, x19, [sp, -32]!\n"
    "   stp x29, x30, [sp, 16]\n"
    "   add x29, sp, 16\n"
    "   .cfi_def_cfa x29, 16\n"
    "   .cfi_offset x30, -8\n"
    "   .cfi_offset x29, -16\n"
    "   .cfi_offset x19, -24\n"
    "   .cfi_offset x20, -32\n"
    "   mov x19, x0\n"
    "   ldp x16, x0, [x19]\n"
    "   blr x16\n"
        MARK_CALL("_tn_rt_leave_call")
    "   ldp x29, x30, [sp, 16]\n"
    "   ldp x20, x19, [sp], 32\n"
#endif
    "   ret\n"
    "   .cfi_endproc\n"
    ".popsection\n");
/* clang-format on */

#else

/* The anchor must be on the real stack, where a sanitizer would not leave it. */
__attribute__((noinline, no_sanitize_address)) static void call_marked(GuardedCall *call) {
    __asm__(".cfi_lsda 0x1b, tn_rt_call_mark"); /* a 32-bit distance */
    GuardedCall *volatile anchor = call;
    call->anchor = &anchor;
    call->function(call->data);
    anchor->anchor = NULL;
}

typedef struct Probe {
    GuardedCall call;
    uintptr_t distance;
} Probe;

static void measure_anchor(void *data) {
    Probe *probe = data;
    probe->distance = (uintptr_t)probe->call.anchor - tn_rt_find_guard().base;
}

/* Only the C compiler knows where in its frame the anchor lies, so another such frame tells. */
static void leave_call(uintptr_t stack, const char *message) {
    Probe probe = {.call = {.function = measure_anchor, .data = &probe}};
    call_marked(&probe.call);
    GuardedCall *call = *(GuardedCall **)(stack + probe.distance);
    tn_rt_fail(call->problem, TN_STATUS_PANIC, "%s", message);
    tn_rt_unwind_to(&call->landing);
}

__attribute__((used, visibility("hidden")))
const GuardMark tn_rt_call_mark = {GUARD_MAGIC, leave_call, STACK_POINTER};

#endif

tn_status tn_rt_guard(void (*function)(void *data), void *data, tn_problem *problem) {
    GuardedCall call;
    call.function = function, call.data = data, call.problem = problem;
    if (setjmp(call.landing.jump)) return TN_STATUS_PANIC;
    call_marked(&call);
    return tn_rt_succeed(problem);
}

#elif defined(_WIN64)

/* False after a panic. */
bool tn_rt_call_marked(void (*function)(void *data), void *data, tn_problem *problem);

/* clang-format off */
__asm__(
    ".text\n"
    ".globl tn_rt_call_marked\n"
    ".seh_proc tn_rt_call_marked\n"
    "tn_rt_call_marked:\n"
    "   sub $120, %rsp\n"
    "   .seh_stackalloc 120\n"
    "   .seh_endprologue\n"
    "   mov %r8, 32(%rsp)\n"
    "   xchg %rcx, %rdx\n"
    "   call *%rdx\n"
    "   mov $1, %eax\n"
    "   add $120, %rsp\n"
    "   ret\n"
    ".Llanding_32:\n"
    "   xor %eax, %eax\n"
    "   add $120, %rsp\n"
    "   ret\n"
    END_MARKED_FUNCTION("32"));
/* clang-format on */

tn_status tn_rt_guard(void (*function)(void *data), void *data, tn_problem *problem) {
    return tn_rt_call_marked(function, data, problem) ? tn_rt_succeed(problem) : TN_STATUS_PANIC;
}

#elif defined(__wasm__)

/* Nothing can leave a frame early, so a panic traps, and the engine's host gets that. */
tn_status tn_rt_guard(void (*function)(void *data), void *data, tn_problem *problem) {
    function(data);
    return tn_rt_succeed(problem);
}

#else

#include <setjmp.h>

typedef struct GuardedCall {
    ChainedGuard link;
    tn_problem *problem;
    jmp_buf jump;
} GuardedCall;

static void leave_call(ChainedGuard *guard, const char *message) {
    GuardedCall *call = (GuardedCall *)guard;
    tn_rt_fail(call->problem, TN_STATUS_PANIC, "%s", message);
    longjmp(call->jump, 1);
}

static void restore_chain(ChainedGuard *const *outer) {
    tn_rt_innermost_guard = *outer;
}

/* With -fexceptions, the chain is restored when an exception passes too. */
tn_status tn_rt_guard(void (*function)(void *data), void *data, tn_problem *problem) {
    GuardedCall call = {.link = {leave_call}, .problem = problem};
    __attribute__((cleanup(restore_chain), unused)) ChainedGuard *const outer =
        tn_rt_innermost_guard;
    if (setjmp(call.jump)) return TN_STATUS_PANIC;
    tn_rt_innermost_guard = &call.link;
    function(data);
    return tn_rt_succeed(problem);
}

#endif
