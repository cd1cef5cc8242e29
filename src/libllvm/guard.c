/* Jumps out of failed work. LLVM's handler of fatal errors is one for the process and is given no
 * state, so each thread keeps its own guard. */
#include "libllvm/guard.h"

#include "libllvm/fatal.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

typedef struct Guard {
    Stop *stop;
    jmp_buf exit;
} Guard;

static _Thread_local Guard *current;

/* Without a guard the error is from the host's own use of LLVM. */
static void on_fatal_error(const char *reason) {
    if (!current) return;
    Stop *stop = current->stop;
    stop->code = TN_ERROR_BACKEND;
    snprintf(stop->message, sizeof stop->message, "LLVM: %.*s", (int)strcspn(reason, "\n"), reason);
    longjmp(current->exit, OUTCOME_FATAL);
}

Outcome llvm_guard(Stop *stop, void (*work)(void *state), void *state) {
    Guard guard = {.stop = stop};
    current = &guard;
    llvm_borrow_fatal_handler(on_fatal_error);
    Outcome outcome = OUTCOME_FATAL;
    switch (setjmp(guard.exit)) {
    case OUTCOME_FINISHED:
        work(state);
        outcome = OUTCOME_FINISHED;
        break;
    case OUTCOME_STOPPED: outcome = OUTCOME_STOPPED; break;
    default: outcome = OUTCOME_FATAL; break;
    }
    llvm_return_fatal_handler();
    current = NULL;
    return outcome;
}

void llvm_stop(tn_error_code code, const char *format, ...) {
    Stop *stop = current->stop;
    stop->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stop->message, sizeof stop->message, format, arguments);
    va_end(arguments);
    longjmp(current->exit, OUTCOME_STOPPED);
}

void llvm_on_exhausted(void *owner) {
    (void)owner;
    llvm_stop(TN_ERROR_MEMORY, "out of memory");
}
