/* What must change in a library for a copy of it, loaded from elsewhere, to stand for it. Each call
 * leaves alone a file of another width or byte order, which the loader then refuses. */
#pragma once

#include "runtime/image.h"
#include "runtime/life.h"

/* Has the library's generic metadata go with the owner, so that the library can be unloaded. False
 * if it takes its metadata from a runtime that is not its own, and so must stay. */
bool tn_rt_elf_give_owner(Image *image, Life *owner);

/* Where a library lay, and what has become of those that it needs. */
typedef struct Surroundings {
    const char *folder;
    /* The name of the open copy of the file at `path`, or NULL. */
    const char *(*copy_of)(void *data, const char *path);
    void *data;
} Surroundings;

/* Spells out $ORIGIN in the names and search paths of what the library needs, and has it need the
 * copies that are open in place of their files. False when memory runs out. */
bool tn_rt_elf_keep_surroundings(Image *image, const Surroundings *surroundings);
