/* A private folder for a linker's inputs and its product. While it is open, an interrupt that
 * would end the process waits, so that the folder is not left behind. */
#pragma once

#include "host/child.h"
#include "types/context.h"

typedef struct Scratch {
    tn_context *cx;
    Arena arena;
    const char *folder; /* absolute */
    Interrupts held;
} Scratch;

/* These return false or NULL after recording an error. The texts live in the arena. */
bool scratch_open(Scratch *scratch, tn_context *cx);
const char *scratch_format(Scratch *scratch, const char *format, ...) PRINTF_LIKE(2, 3);
const char *scratch_current_folder(Scratch *scratch);
/* `name` may have folders in it, which are made. It may be the NULL of an earlier failure. */
const char *scratch_path(Scratch *scratch, const char *name);
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);
/* Makes `name` lead to the current folder, unless it does already. */
const char *scratch_link_current_folder(Scratch *scratch, const char *name);
/* The last path, anywhere, that a shell would find for `pattern`. Finding none is no error. */
const char *scratch_find_last(Scratch *scratch, const char *pattern);

/* Removes the folder and all that is in it. Only for one that was opened. */
void scratch_close(Scratch *scratch);
