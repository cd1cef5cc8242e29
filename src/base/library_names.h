/* The files that -lNAME may mean to a linker. */
#pragma once

#include <string.h>

/* Pairs of what goes before NAME and what after, and then NULL. `system` is as tn_target has it.
 * A name that begins with a colon is the file's own, so `name` is moved past that. */
static inline const char *const *library_affixes(const char *system, const char **name) {
    static const char *const windows[] = {"lib", ".dll.a", "",     ".dll.a", "lib",
                                          ".a",  "",       ".lib", "lib",    ".lib",
                                          "lib", ".dll",   "",     ".dll",   NULL};
    static const char *const macos[] = {"lib", ".tbd", "lib", ".dylib", "lib",
                                        ".so", "lib",  ".a",  NULL};
    static const char *const others[] = {"lib", ".so", "lib", ".a", NULL};
    static const char *const none[] = {"", "", NULL};
    if (**name == ':') return ++*name, none;
    return strcmp(system, "windows") == 0 ? windows : strcmp(system, "macos") == 0 ? macos : others;
}
