/* The files that a program's text names, whether or not analysis ever comes to them. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"

/* Start one as `(Paths){.arena.heap = heap}`. */
typedef struct Paths {
    Arena arena;
    VECTOR(const char *) list;
    bool failed; /* for want of memory */
} Paths;

void paths_add(Paths *paths, const char *path, size_t length);
void paths_free(Paths *paths);

/* Adds the source at `root`, and each file that it names by a string literal in @import or
 * @embedFile, through every import. A file that is missing or has errors is no error here. */
void find_named_files(const char *root, Paths *paths);
