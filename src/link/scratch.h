/* A private folder for a linker's inputs and its product. While it is open, an interrupt that
 * would end the process waits, so that the folder is not left behind. */
#pragma once

#include "types/context.h"

#include <signal.h>

typedef struct Scratch {
    tn_context *cx;
    Arena arena;
    const char *folder;
    sigset_t held; /* the interrupts that wait */
} Scratch;

/* These return false or NULL after recording an error. The paths live in the arena. */
bool scratch_open(Scratch *scratch, tn_context *cx);
/* `name` may have folders in it, which are made. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);

/* Removes the folder and all that is in it. Only for one that was opened. */
void scratch_close(Scratch *scratch);
