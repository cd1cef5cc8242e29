/* Calling generated code so that a panic, such as a failed safety check, is an error for the host
 * instead of the end of its process. It is in the runtime library and in libtenon.
 *
 *     tn_guard guard;
 *     int32_t quotient = TN_GUARDED(&guard, divide)(7, 0);
 *     if (guard.problem.status == TN_STATUS_PANIC)
 *         puts(guard.problem.message);  // "math.zig:1:48: panic: division by zero: 7 / 0"
 *
 * The code may be in a JIT, a library or an object, and needs no preparation. A panic goes to the
 * innermost guard on its thread, and prints nothing. The generated functions that it leaves go no
 * further, so what they had changed or allocated stays so. A module that has a handler of its own
 * (tn_set_panic_handler) calls that instead.
 *
 * A callback of the host's that calls generated code again must guard that call too. A panic does
 * not cross the callback to reach a guard further out, but aborts. docs/panics.md has the limits.
 */
#ifndef TENON_GUARD_H
#define TENON_GUARD_H

#include "tenon/runtime.h"

/* Calls `function(data)`, and returns TN_STATUS_OK or TN_STATUS_PANIC. On WASI a panic still
 * traps. */
TN_API tn_status tn_call_guarded(void (*function)(void *data), void *data, tn_problem *problem);

#if ((defined(__ELF__) || defined(__APPLE__)) && (defined(__x86_64__) || defined(__aarch64__))) || \
    (defined(_WIN64) && (defined(__x86_64__) || defined(_M_X64)))

/* It needs no setting up or releasing, and serves one call at a time. */
typedef struct tn_guard {
    tn_problem problem; /* after the call: TN_STATUS_OK, or TN_STATUS_PANIC and its message */
    uint64_t state_[64];
} tn_guard;

/* Gives a stand-in for `function`, whatever its signature. Cast it to that signature and call it
 * once, at once and on this thread. After a panic it returns too: a number or a pointer is then
 * zero, and any other result means nothing. No frame of the caller's is skipped, so this is the
 * form for Rust, Python and their like. On Windows the function may take up to 255 arguments. */
TN_API tn_function_pointer tn_guard_next(tn_guard *guard, tn_function_pointer function);

/* The same with the cast, for a function or a pointer to one. */
#define TN_GUARDED(guard, function) \
    ((__typeof__(&*(function)))tn_guard_next(guard, (tn_function_pointer)(function)))

#endif

#endif
