/* Finds a file of the standard library. */
#include "lang/std/library.h"

#include "base/embedded.h"

#include <string.h>

extern const EmbeddedFile embedded_std[];

const char *library_file(const char *path, size_t *length) {
    for (const EmbeddedFile *file = embedded_std; file->name; file++) {
        if (strcmp(file->name, path) != 0) continue;
        *length = file->size;
        return file->bytes;
    }
    return NULL;
}
