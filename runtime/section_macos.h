/* A section of a file that dyld has loaded. Not every copy of Apple's headers has getsect.h. */
#pragma once

#include <mach-o/loader.h>

uint8_t *getsectiondata(const struct mach_header_64 *file, const char *segment, const char *name,
                        unsigned long *size);

/* NULL if the file has none of that name. */
static inline const void *tn_rt_section_of(const void *file, const char *segment,
                                           const char *name) {
    return getsectiondata(file, segment, name, &(unsigned long){0});
}
