/* The standard library's sources, which the build copies into the compiler. */
#pragma once

#include <stddef.h>

/* The text of a file such as "fmt/value.zig", or NULL. */
const char *library_file(const char *path, size_t *length);
