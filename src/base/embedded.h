/* Files that the build copies into the program, with tenon_embed in cmake/Functions.cmake. */
#pragma once

#include <stddef.h>

/* An array of them ends with one that has no name. */
typedef struct EmbeddedFile {
    const char *name;  /* a relative path */
    const char *bytes; /* followed by a zero byte */
    size_t size;
} EmbeddedFile;
