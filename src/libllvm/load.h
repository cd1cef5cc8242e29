/* LLVM's shared library. Nothing links it, so a program that never needs it never loads it. */
#pragma once

#include "host/library.h"

/* A function of the C API, and where its address goes in a table of pointers. */
typedef struct LlvmFunction {
    const char *name;
    size_t offset;
} LlvmFunction;

enum { LLVM_FAILURE_SIZE = 512 };

/* Loads LLVM, once for the process and from any thread, and fills in the table. On failure it gives
 * NULL, and writes the reason. */
Library *llvm_load(void *table, const LlvmFunction *functions, size_t count,
                   char failure[LLVM_FAILURE_SIZE]);
