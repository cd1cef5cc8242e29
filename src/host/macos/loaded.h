/* Within this folder: the images that dyld has loaded. */
#pragma once

#include <mach-o/loader.h>

/* NULL if the address is in no image's sections. */
const struct section_64 *loaded_section_at(const void *address);
