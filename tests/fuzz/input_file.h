/* A fuzzer's input as a file, for code that takes a path. */
#pragma once

#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

/* The file is in memory, and holds the bytes until the next call. */
static inline const char *input_file(const uint8_t *bytes, size_t size) {
    static char path[32];
    static int file;
    if (!path[0]) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    require(ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size,
            "the input cannot be written");
    return path;
}
