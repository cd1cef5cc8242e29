/* How this host spells paths. Nothing here looks at the disk. */
#pragma once

#include <stdbool.h>
#include <string.h>

#ifdef _WIN32
static inline bool path_is_separator(char character) {
    return character == '/' || character == '\\';
}

/* Of a beginning such as "C:". */
static inline size_t path_drive_length(const char *path) {
    return (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':' ? 2 : 0;
}
#else
static inline bool path_is_separator(char character) {
    return character == '/';
}

static inline size_t path_drive_length(const char *path) {
    (void)path;
    return 0;
}
#endif

/* Whether it would mean nothing after a folder's path. */
static inline bool path_is_absolute(const char *path) {
    return path_is_separator(path[0]) || path_drive_length(path);
}

/* What follows the last folder. */
static inline const char *path_name(const char *path) {
    const char *start = path + path_drive_length(path), *name = start + strlen(start);
    while (name > start && !path_is_separator(name[-1])) name--;
    return name;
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
