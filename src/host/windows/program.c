/* The C library's exit handlers have no owners and cannot be withdrawn, so one of them runs a list
 * of Tenon's. */
#include "host/program.h"

#include "base/heap.h"
#include "host/thread.h"

#include <stdlib.h>
#include <string.h>

typedef struct ExitHandler {
    struct ExitHandler *earlier;
    void (*run)(void *data);
    void *data, *owner;
} ExitHandler;

static Heap heap;
static Lock lock; /* guards the next two */
static ExitHandler *latest;
static bool is_registered;

void program_run_constructor(void (*constructor)(void)) {
    constructor();
}

/* A null owner stands for any. */
static ExitHandler *take_latest_of(const void *owner) {
    lock_take(&lock);
    ExitHandler **link = &latest;
    while (*link && owner && (*link)->owner != owner) link = &(*link)->earlier;
    ExitHandler *taken = *link;
    if (taken) *link = taken->earlier;
    lock_drop(&lock);
    return taken;
}

/* A handler may add another. */
void program_finish(void *owner) {
    for (ExitHandler *handler; (handler = take_latest_of(owner)); heap_free(&heap, handler))
        handler->run(handler->data);
}

static void finish_all(void) {
    program_finish(NULL);
}

bool program_at_exit(void (*run)(void *data), void *data, void *owner) {
    ExitHandler *handler = heap_allocate(&heap, sizeof *handler);
    if (!handler) return false;
    lock_take(&lock);
    bool is_added = is_registered = is_registered || atexit(finish_all) == 0;
    *handler = (ExitHandler){latest, run, data, owner};
    if (is_added) latest = handler;
    lock_drop(&lock);
    if (!is_added) heap_free(&heap, handler);
    return is_added;
}

static int owned_atexit(void (*run)(void *), void *owner) {
    return program_at_exit(run, NULL, owner) ? 0 : -1;
}

const OwnedFunction *program_owned_function(const char *name) {
    static const OwnedFunction function = {"atexit", (void (*)(void))owned_atexit, 1};
    return strcmp(name, function.name) == 0 ? &function : NULL;
}
