/* Whole files, read and written. Each function returns zero, or the errno value of its failure. */
#pragma once

#include "base/buffer.h"

#include <sys/types.h>

enum { FILE_PLAIN = 0666, FILE_EXECUTABLE = 0777 };

/* Appends all that there is to read. */
int file_read(const char *path, Buffer *contents);

/* Afterwards the file has either all the new bytes or all the old ones. A symbolic link is
 * followed, and a device or a pipe is simply written to. */
int file_replace(const char *path, const void *bytes, size_t size, mode_t mode);
