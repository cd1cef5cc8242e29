/* Windows knows a loaded library by its path, and locks its file, so what it loads is a copy in the
 * temporary folder. */
#include "runtime/load.h"

#ifdef _WIN32
#include "runtime/life.h"
#include "runtime/problem.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

struct Loaded {
    HMODULE handle;
    Life *owner;
    wchar_t path[MAX_PATH];
};

static bool write_copy(Loaded *library, const Image *image) {
    wchar_t folder[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"tn", 0, library->path))
        return false;
    FILE *file = _wfopen(library->path, L"wb");
    if (!file) return false;
    bool is_written = fwrite(image->bytes, 1, image->size, file) == image->size;
    return fclose(file) == 0 && is_written;
}

static const char *load_copy(Loaded *library, const Image *image) {
    if (!write_copy(library, image)) return "it cannot be copied to the temporary folder";
    if (!(library->handle = LoadLibraryW(library->path)))
        return "it is for another machine, or a library that it needs is missing";
    uintptr_t *owner = tn_rt_library_symbol(library, TN_RT_OWNER_SYMBOL);
    if (owner) *owner = (uintptr_t)library->owner;
    return NULL;
}

Loaded *tn_rt_load_library(Image *image, const char *path, tn_problem *problem) {
    (void)path;
    Loaded *library = calloc(1, sizeof *library);
    if (!library || !(library->owner = tn_rt_owner_new())) {
        free(library);
        tn_rt_fail_memory(problem);
        return NULL;
    }
    const char *reason = load_copy(library, image);
    if (!reason) return library;
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", reason);
    tn_rt_unload_library(library);
    return NULL;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return (void *)(uintptr_t)GetProcAddress(library->handle, name);
}

void tn_rt_unload_library(Loaded *library) {
    if (library->handle) FreeLibrary(library->handle);
    if (!GetModuleHandleW(library->path)) tn_rt_owner_end(library->owner);
    DeleteFileW(library->path);
    free(library);
}
#endif
