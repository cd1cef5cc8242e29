/* Within this folder: files that exist only in memory. */
#pragma once

#include <stddef.h>

/* A descriptor of that many zeros, or -1 with errno set. */
int memory_file_new(const char *name, size_t size);
