/* A private folder for a linker's inputs and its product. */
#pragma once

#include "types/context.h"

typedef struct Scratch {
    tn_context *cx;
    Arena *arena;
    const char *folder;
} Scratch;

/* These return false or NULL after recording an error. The paths live in the arena. */
bool scratch_open(Scratch *scratch, tn_context *cx, Arena *arena);
/* `name` may have folders in it, which are made. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);

/* Removes the folder and all that is in it. */
void scratch_close(Scratch *scratch);
