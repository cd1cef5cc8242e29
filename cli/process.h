/* What the command asks of its own process, which a library could not. */
#pragma once

#include "cli/arguments.h"

/* Before anything is printed, and then once the command is known. */
void process_start(void);
void process_prepare(Action action);
/* Without exit handlers, and without flushing. */
_Noreturn void process_end(int status);

/* Whether standard error goes to a terminal that obeys escape sequences. */
bool process_has_terminal(void);
char **process_environment(void);

/* Has `run(data)` called if this thread ends while the process goes on. */
void process_at_thread_end(void (*run)(void *data), void *data);

/* Exits with the status that `tests` returns. If it never does, because a test crashes or ends the
 * process, that is EXIT_ERRORS after complaining. */
_Noreturn void process_run_tests(int (*tests)(void *data), void *data);

#define TESTS_WERE_CUT_SHORT "a test ended the process, so the rest have not run"
