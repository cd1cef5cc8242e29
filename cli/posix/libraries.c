/* A linker takes libNAME.so, which may be a script or lie in a compiler's own folder. What runs is
 * libNAME.so.N, so that is tried next. */
#include "cli/libraries.h"

#include "cli/terminal.h"
#include "host/file.h"
#include "host/posix/system.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

enum { HIGHEST_VERSION = 20 };

static bool load(const char *path) {
    return dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
}

static bool load_library(const Words *folders, const char *name) {
    char path[PATH_MAX], reason[512] = "";
    for (size_t i = 0; i < folders->count; i++) {
        snprintf(path, sizeof path, "%s/lib%s" SHARED_SUFFIX, folders->items[i], name);
        if (load(path)) return true;
        if (file_is_regular(path)) snprintf(reason, sizeof reason, "%s", dlerror());
    }
    snprintf(path, sizeof path, "lib%s" SHARED_SUFFIX, name);
    if (load(path)) return true;
    if (!reason[0]) snprintf(reason, sizeof reason, "%s", dlerror());
    for (int version = HIGHEST_VERSION; version >= 0; version--) {
        snprintf(path, sizeof path, "lib%s.so.%d", name, version);
        if (load(path)) return true;
    }
    return complain("cannot load '-l%s': %s", name, reason);
}

bool load_libraries(const Arguments *arguments) {
    for (size_t i = 0; i < arguments->libraries.count; i++)
        if (!load_library(&arguments->library_folders, arguments->libraries.items[i])) return false;
    return true;
}
