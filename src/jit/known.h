/* Asking about an address in the code of any JIT of the process, from any thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* It holds for as long as that code is loaded. */
typedef struct KnownFunction {
    const char *name;
    const void *start;
    size_t size;
    struct Image *image;
    /* With debug information, an ELF object whose sections have the addresses they are loaded at.
     * Otherwise NULL. */
    const char *debug_file;
    size_t debug_file_size;
} KnownFunction;

/* An address among an image's jumps stands for the function that it leads to. */
bool jit_function_at(const void *address, KnownFunction *found);
/* The same, in one JIT. */
struct Loader;
bool jit_function_in(const struct Loader *loader, const void *address, KnownFunction *found);
