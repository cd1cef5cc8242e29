/* Leaving a piece of work early: when memory runs out, when the input is refused, and when LLVM
 * would otherwise end the process. */
#pragma once

#include "base/buffer.h"
#include "tenon/context.h"

typedef enum Outcome {
    OUTCOME_FINISHED,
    OUTCOME_STOPPED, /* by llvm_stop, between calls into LLVM */
    OUTCOME_FATAL,   /* within LLVM, whose objects must now be left untouched */
} Outcome;

typedef struct Stop {
    tn_error_code code;
    char message[1024];
} Stop;

/* Unless the work finishes, `stop` says why. */
Outcome llvm_guard(Stop *stop, void (*work)(void *state), void *state);

/* These return from this thread's guard. */
_Noreturn void llvm_stop(tn_error_code code, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void llvm_on_exhausted(void *owner);
