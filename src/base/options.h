/* Reading an options struct that a caller of any version filled in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Copies `given`, which begins with its size and may be NULL, to `known`; what it lacks is zero.
 * False when its size was never set, or it sets a member that this version does not know. */
bool options_read(void *known, size_t known_size, const void *given);
