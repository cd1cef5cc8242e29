/* The Itanium C++ ABI's section 3.3.6, and glibc's additions to it. */
#include "host/program.h"

#include "base/heap.h"

#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __cxa_atexit(void (*run)(void *), void *data, void *owner);
int __cxa_at_quick_exit(void (*run)(void *), void *owner);
int __register_atfork(void (*before)(void), void (*parent)(void), void (*child)(void), void *owner);
void __cxa_finalize(void *owner);
/* NOLINTEND(bugprone-reserved-identifier) */

static int argument_count;
static char **arguments;

__attribute__((constructor)) static void note_arguments(int count, char **words) {
    argument_count = count;
    arguments = words;
}

void program_run_constructor(void (*constructor)(void)) {
    ((void (*)(int, char **, char **))constructor)(argument_count, arguments, environ);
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

const OwnedFunction *program_owned_function(const char *name) {
    static const OwnedFunction functions[] = {
        {"atexit", (void (*)(void))owned_atexit, 1},
        {"at_quick_exit", (void (*)(void))__cxa_at_quick_exit, 1},
        {"pthread_atfork", (void (*)(void))__register_atfork, 3},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(functions[i].name, name) == 0) return &functions[i];
    return NULL;
}
