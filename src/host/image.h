/* The memory of a library that is loaded in this process. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Words {
    uintptr_t *first;
    size_t count;
} Words;

/* The variables that start as zeros, of the library whose code is at `code`. Empty if none is. */
Words image_zeroed_variables(const void *code);

typedef struct BuildId {
    const void *bytes;
    size_t size;
} BuildId;

/* What the linker made to tell that library, or program, from every other. It may be empty. */
BuildId image_build_id(const void *code);
