/* Within this folder: file.c's reading and writing, for a file that is open already. Each gives
 * zero or an errno value. */
#pragma once

#include "base/buffer.h"

int descriptor_read(int descriptor, size_t limit, Buffer *contents);
/* It raises no signal. */
int descriptor_write(int descriptor, const void *bytes, size_t size);
