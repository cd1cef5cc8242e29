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

/* `tests` ends by calling exit. This ends with zero if that does, and otherwise with EXIT_ERRORS,
 * after complaining of a crash. */
_Noreturn void process_run_tests(void (*tests)(void *data), void *data);
