/* The start and the end of the process, as code that is loaded into it takes part in them. An
 * owner is any address that stands for such code, as `__dso_handle` does for a shared library. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Calls a constructor as the system's loader would, with the program's arguments. */
void program_run_constructor(void (*constructor)(void));

/* Has `run(data)` called at the process's exit, or sooner by program_finish. */
bool program_at_exit(void (*run)(void *data), void *data, void *owner);
/* Runs the owner's exit handlers, the latest first, and forgets all its other handlers. */
void program_finish(void *owner);

/* A function such as atexit, which every shared library has a copy of: the copy calls `function`
 * with its own arguments, and then its owner. */
typedef struct OwnedFunction {
    const char *name;
    void (*function)(void);
    uint32_t argument_count;
} OwnedFunction;

/* NULL unless the name is of one. */
const OwnedFunction *program_owned_function(const char *name);
