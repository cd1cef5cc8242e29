/* Leaving a piece of work early: when memory runs out, when the input is refused, and when LLVM
 * would otherwise end the process. */
#pragma once

#include "code/job.h"

typedef enum Outcome {
    OUTCOME_FINISHED,
    OUTCOME_STOPPED, /* by llvm_stop, between calls into LLVM */
    OUTCOME_FATAL,   /* within LLVM, whose objects must now be left untouched */
} Outcome;

/* Unless the work finishes, the job has failed. */
Outcome llvm_guard(Job *job, void (*work)(void *state), void *state);

/* These fail the job of this thread's guard, and return from the guard. */
_Noreturn void llvm_stop(tn_error_code code, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void llvm_on_exhausted(void *owner);
