/* A linker takes an import library. What runs is NAME.dll, libNAME.dll or libNAME-N.dll. */
#include "cli/libraries.h"

#include "cli/terminal.h"
#include "host/file.h"
#include "host/library.h"

#include <string.h>

enum { HIGHEST_VERSION = 20 };

/* With an empty folder, wherever the system finds it. The first real failure stays in `reason`. */
static bool load_from(const char *folder, const char *name, Buffer *reason) {
    enum { BARE = HIGHEST_VERSION + 2 };
    Buffer path = {.heap = reason->heap};
    bool is_loaded = false;
    for (int version = BARE; version >= 0 && !is_loaded; version--) {
        path.length = 0;
        buffer_format(&path, "%s%s%s%s", folder, *folder ? "/" : "", version == BARE ? "" : "lib",
                      name);
        if (version <= HIGHEST_VERSION) buffer_format(&path, "-%d", version);
        buffer_add(&path, ".dll");
        is_loaded = library_open(buffer_text(&path));
        if (!is_loaded && !reason->length && (!*folder || file_is_regular(buffer_text(&path))))
            buffer_add(reason, library_error());
    }
    buffer_free(&path);
    return is_loaded;
}

/* MinGW's libm is empty, for the C library has it all, and its libpthread has another name. */
static bool load_library(const Words *folders, const char *name) {
    if (strcmp(name, "pthread") == 0) name = "winpthread";
    Heap heap = {0};
    Buffer reason = {.heap = &heap};
    bool is_loaded = false;
    for (size_t i = 0; i < folders->count && !is_loaded; i++)
        is_loaded = load_from(folders->items[i], name, &reason);
    is_loaded = is_loaded || strcmp(name, "m") == 0 || load_from("", name, &reason) ||
                complain("cannot load '-l%s': %s", name, buffer_text(&reason));
    buffer_free(&reason);
    return is_loaded;
}

bool load_libraries(const Arguments *arguments) {
    for (size_t i = 0; i < arguments->libraries.count; i++)
        if (!load_library(&arguments->library_folders, arguments->libraries.items[i])) return false;
    return true;
}
