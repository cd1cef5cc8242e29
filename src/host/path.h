/* How this host spells paths. Nothing here looks at the disk. */
#pragma once

#include <stdbool.h>
#include <string.h>

static inline bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

/* What follows the last folder. */
static inline const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Of all that comes before the name, for "%.*s". */
static inline int path_folder_length(const char *path) {
    return (int)(path_name(path) - path);
}

/* `suffixes` end with NULL. */
static inline bool path_has_suffix(const char *path, const char *const *suffixes) {
    const char *suffix = strrchr(path_name(path), '.');
    for (; suffix && *suffixes; suffixes++)
        if (strcmp(suffix, *suffixes) == 0) return true;
    return false;
}
