/* Opening a built library, or only reading it. A file is read before it is loaded, so that none of
 * its code runs unless it has a table that this runtime understands. */
#include "runtime/problem.h"
#include "runtime/table_copy.h"

#include <stdlib.h>
#include <string.h>

struct tn_library {
    const tn_table *table;
    void *handle;        /* of an opened library */
    Image image;         /* of one that was read */
    CopiedBlock *blocks; /* likewise */
};

/* ---- The system's loader. `load` returns NULL, or why it failed. ---- */

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static const char *load(tn_library *library, const char *path) {
    char full[MAX_PATH];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    if (length == 0 || length >= sizeof full) return "its path is too long";
    library->handle = LoadLibraryA(full);
    if (!library->handle) return "it is for another machine, or a library that it needs is missing";
    library->table = (const tn_table *)(uintptr_t)GetProcAddress(library->handle, TN_TABLE_SYMBOL);
    return library->table ? NULL : "it does not export its table";
}

static void unload(void *handle) {
    FreeLibrary(handle);
}

#elif defined(__wasm__)

static const char *load(tn_library *library, const char *path) {
    (void)library, (void)path;
    return "WebAssembly has no loader";
}

static void unload(void *handle) {
    (void)handle;
}

#else
#include <dlfcn.h>

/* Given a bare name, dlopen would search for some other file than the one that was read. */
static const char *load(tn_library *library, const char *path) {
    char local[FILENAME_MAX];
    snprintf(local, sizeof local, "./%s", path);
    library->handle = dlopen(strchr(path, '/') ? path : local, RTLD_NOW | RTLD_LOCAL);
    if (!library->handle) return dlerror();
    library->table = dlsym(library->handle, TN_TABLE_SYMBOL);
    return library->table ? NULL : "it does not export its table";
}

static void unload(void *handle) {
    dlclose(handle);
}
#endif

/* ---- Libraries ---- */

tn_library *tn_library_read(const char *path, tn_problem *problem) {
    tn_library *library = calloc(1, sizeof *library);
    if (!library) {
        tn_rt_fail_memory(problem);
        return NULL;
    }
    tn_rt_succeed(problem);
    tn_status status = tn_rt_image_open(&library->image, path, problem);
    if (!status) library->table = tn_rt_copy_table(&library->image, &library->blocks);
    if (library->table) return library;
    if (!status) tn_rt_image_status(&library->image, path, problem);
    tn_library_close(library);
    return NULL;
}

static void forget_copy(tn_library *library) {
    tn_rt_image_close(&library->image);
    tn_rt_free_blocks(library->blocks);
    library->blocks = NULL;
}

tn_library *tn_library_open(const char *path, tn_problem *problem) {
    tn_library *library = tn_library_read(path, problem);
    if (!library) return NULL;
    const char *target = library->table->target, *reason = load(library, path);
    if (!reason) {
        forget_copy(library);
        return library;
    }
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "cannot load '%s', which is built for %s: %s", path,
               target, reason);
    tn_library_close(library);
    return NULL;
}

void tn_library_close(tn_library *library) {
    if (!library) return;
    if (library->handle) unload(library->handle);
    forget_copy(library);
    free(library);
}

const tn_table *tn_library_table(const tn_library *library) {
    return library ? library->table : NULL;
}
