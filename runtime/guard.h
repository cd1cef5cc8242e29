/* How a panic finds the innermost guard of its thread.
 *
 * A process may hold many copies of the runtime, which share no variable. So a guard is a frame on
 * the stack that has a mark: with ELF, its entry in the unwind tables has a GuardMark as its
 * language-specific data. That costs a call nothing, and leaves nothing stale when a guard is left
 * by an exception or a jump, or when the host switches stacks. */
#pragma once

#include "tenon/runtime.h"

#include <string.h>

/* Of the exception that carries a panic through cleanups. */
#define PANIC_CLASS "TNONPANC"

/* As tn_call_guarded. */
tn_status tn_rt_guard(void (*function)(void *data), void *data, tn_problem *problem);

#if (defined(__ELF__) && !defined(__arm__)) || defined(__APPLE__)
#define TN_RT_MARKED_GUARDS 1

#include <setjmp.h>
#include <unwind.h>

/* Libraries that users have built read the marks, so they never change. */
#define GUARD_MAGIC "Tenon guard, v1"

/* Takes what a register holds in the guard's frame. It does not return. */
typedef void (*GuardExit)(uintptr_t base, const char *message);

typedef struct FoundGuard {
    GuardExit leave; /* or NULL */
    uintptr_t base;
} FoundGuard;

/* What is there may be shorter than a mark, so no byte past a difference is read. */
static inline bool tn_rt_is_magic(const char *bytes) {
    for (size_t i = 0; i < sizeof GUARD_MAGIC; i++)
        if (bytes[i] != GUARD_MAGIC[i]) return false;
    return true;
}

#ifdef __APPLE__
/* Apple's linkers rewrite unwind tables, so there the mark is in the code, right after the call: a
 * jump over the rest, the magic, and a jump to the GuardExit. */
#ifdef __x86_64__
enum { BASE_REGISTER = 3, MARK_JUMP_SIZE = 2 }; /* rbx */
#define MARK_CALL(leave) ".byte 0xeb, 21\n.asciz \"" GUARD_MAGIC "\"\njmp " leave "\n"
#else
enum { BASE_REGISTER = 19, MARK_JUMP_SIZE = 4 };
#define MARK_CALL(leave) "b 9f\n.asciz \"" GUARD_MAGIC "\"\nb " leave "\n9:\n"
#endif

static inline FoundGuard tn_rt_guard_in(struct _Unwind_Context *frame) {
    uintptr_t magic = _Unwind_GetIP(frame) + MARK_JUMP_SIZE;
    if (!tn_rt_is_magic((const char *)magic)) return (FoundGuard){NULL, 0};
    return (FoundGuard){(GuardExit)(magic + sizeof GUARD_MAGIC),
                        _Unwind_GetGR(frame, BASE_REGISTER)};
}

/* The plain ones ask the kernel for the signal mask. */
#ifndef setjmp
#define setjmp _setjmp
#define longjmp _longjmp
#endif
#else
enum { STACK_POINTER = -1 };

typedef struct GuardMark {
    char magic[sizeof GUARD_MAGIC];
    GuardExit leave;
    int base_register; /* as DWARF numbers it, or STACK_POINTER */
} GuardMark;

static inline FoundGuard tn_rt_guard_in(struct _Unwind_Context *frame) {
    const GuardMark *mark = (const GuardMark *)_Unwind_GetLanguageSpecificData(frame);
    if (!mark || !tn_rt_is_magic((const char *)mark)) return (FoundGuard){NULL, 0};
    bool is_stack = mark->base_register == STACK_POINTER;
    return (FoundGuard){mark->leave, is_stack ? _Unwind_GetCFA(frame)
                                              : _Unwind_GetGR(frame, mark->base_register)};
}
#endif

static inline _Unwind_Reason_Code tn_rt_stop_at_mark(struct _Unwind_Context *frame, void *result) {
    FoundGuard *found = result;
    *found = tn_rt_guard_in(frame);
    return found->leave ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

static inline FoundGuard tn_rt_find_guard(void) {
    FoundGuard found = {NULL, 0};
    _Unwind_Backtrace(tn_rt_stop_at_mark, &found);
    return found;
}

/* Where a panic lands. It belongs to the guard's caller, since cleanups reuse the stack below. */
typedef struct Landing {
    jmp_buf jump;
    struct _Unwind_Exception exception;
} Landing;

/* Runs the cleanups of the frames below the innermost guard, whose landing this is. */
_Noreturn void tn_rt_unwind_to(Landing *landing);

#elif defined(_WIN64)
#define TN_RT_MARKED_GUARDS 0

/* The same idea in Windows' tables, where the mark is the data of the frame's handler. Libraries
 * that users have built read it, so it never changes. */
#define GUARD_MAGIC "Tenon guard, v1"

typedef struct GuardMark {
    char magic[sizeof GUARD_MAGIC];
    uint32_t room_offset; /* from the frame's base */
    uint32_t landing;     /* from the file's start */
} GuardMark;

/* In the guard's frame, since cleanups reuse the stack below. */
typedef struct GuardRoom {
    tn_problem *problem; /* or NULL */
    _Alignas(16) uint64_t exception[8];
} GuardRoom;

/* Ends a function in assembly, and marks it. A panic lands at the label .Llanding_OFFSET. The
 * handler lets every exception pass. */
#define END_MARKED_FUNCTION(room_offset)                \
    ".seh_handler .Lpass_on_" room_offset ", @except\n" \
    ".seh_handlerdata\n"                                \
    ".asciz \"" GUARD_MAGIC "\"\n"                      \
    ".long " room_offset "\n"                           \
    ".rva .Llanding_" room_offset "\n"                  \
    ".text\n"                                           \
    ".seh_endproc\n"                                    \
    ".Lpass_on_" room_offset ":\n"                      \
    "   mov $1, %eax\n"                                 \
    "   ret\n"

#else
#define TN_RT_MARKED_GUARDS 0

/* Without DWARF's tables, each copy of the runtime keeps a chain of its own guards. */
typedef struct ChainedGuard {
    void (*leave)(struct ChainedGuard *guard, const char *message);
} ChainedGuard;

extern _Thread_local ChainedGuard *tn_rt_innermost_guard;

#endif
