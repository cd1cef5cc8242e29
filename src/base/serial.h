/* Serial numbers, which tie a handle to its owner. */
#pragma once

#include <stdint.h>

/* Never zero, and the same number comes again only after 2^32 others. */
uint32_t serial_next(void);
