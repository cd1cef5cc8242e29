/* The Itanium C++ ABI's section 3.3.6, as libSystem has it. */
#include "host/program.h"

#include <crt_externs.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __cxa_atexit(void (*run)(void *), void *data, void *owner);
void __cxa_finalize(const void *owner);
/* NOLINTEND(bugprone-reserved-identifier) */

void program_run_constructor(void (*constructor)(void)) {
    ((void (*)(int, char **, char **))constructor)(*_NSGetArgc(), *_NSGetArgv(), *_NSGetEnviron());
}

bool program_at_exit(void (*run)(void *data), void *data, void *owner) {
    return __cxa_atexit(run, data, owner) == 0;
}

void program_finish(void *owner) {
    __cxa_finalize(owner);
}

static int owned_atexit(void (*run)(void *), void *owner) {
    return __cxa_atexit(run, NULL, owner);
}

/* The handlers of a fork or of a quick exit have no owner, and cannot be taken back. */
const OwnedFunction *program_owned_function(const char *name) {
    static const OwnedFunction function = {"atexit", (void (*)(void))owned_atexit, 1};
    return strcmp(name, function.name) == 0 ? &function : NULL;
}
