/* Files that exist only in memory. */
#pragma once

#include <stddef.h>

/* A descriptor of that many zeros, or -1 with errno set. */
int memory_file_new(const char *name, size_t size);
/* The bytes of such a file, which stays for good, and a path to open it by. NULL on failure. */
void *memory_file_map(size_t size, char *path, size_t capacity);
