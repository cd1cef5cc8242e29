#include "base/options.h"

#include <string.h>

enum { LARGEST_OPTIONS = 4096 };

bool options_read(void *known, size_t known_size, const void *given) {
    memset(known, 0, known_size);
    if (!given) return true;
    size_t size = *(const size_t *)given;
    if (size < sizeof size || size > LARGEST_OPTIONS) return false;
    for (size_t i = known_size; i < size; i++)
        if (((const unsigned char *)given)[i]) return false;
    memcpy(known, given, size < known_size ? size : known_size);
    return true;
}
