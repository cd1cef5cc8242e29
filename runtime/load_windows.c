/* Windows knows a loaded library by its path, and locks its file, so what it loads is a copy in the
 * temporary folder. */
#include "runtime/load.h"

#ifdef _WIN32
#include "runtime/life.h"
#include "runtime/open_list.h"
#include "runtime/problem.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

struct Loaded {
    Listing listing;
    HMODULE handle;
    Life *owner;
    wchar_t path[MAX_PATH]; /* of the copy */
};

/* The name of an open file, in the form in which Windows names one that is mapped. */
static bool name_file(const char *path, wchar_t name[MAX_PATH]) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleW(file, name, MAX_PATH, VOLUME_NAME_NT);
    CloseHandle(file);
    return length > 0 && length < MAX_PATH;
}

/* Wine spells the volume of a mapped file in another way: \??\Z: for \Device\HarddiskVolume2. */
static const wchar_t *after_volume(const wchar_t *name) {
    for (int slashes = 0; *name && slashes < 3; name++) slashes += *name == L'\\';
    return name;
}

/* The program's own module of this very file, unless that has since been moved away. */
static HMODULE find_loaded_file(const char *path, const wchar_t *name) {
    char full[MAX_PATH];
    wchar_t mapped[MAX_PATH];
    HMODULE module;
    if (!_fullpath(full, path, sizeof full) || !GetModuleHandleExA(0, full, &module)) return NULL;
    if (K32GetMappedFileNameW(GetCurrentProcess(), module, mapped, MAX_PATH) &&
        _wcsicmp(after_volume(mapped), after_volume(name)) == 0)
        return module;
    FreeLibrary(module);
    return NULL;
}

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

static void free_library(Loaded *library) {
    if (library->handle) FreeLibrary(library->handle);
    if (!GetModuleHandleW(library->path)) tn_rt_owner_end(library->owner);
    DeleteFileW(library->path);
    free(library);
}

/* A file has no inode here, so its name stands for one. */
Loaded *tn_rt_load_library(Image *image, const char *path, Sharing sharing, tn_problem *problem) {
    wchar_t name[MAX_PATH] = {0};
    if (!name_file(path, name)) {
        tn_rt_fail(problem, TN_STATUS_BAD_FILE, "it is gone, or its path is too long");
        return NULL;
    }
    Version version = tn_rt_version_of(image);
    version.inode = tn_rt_hash_bytes(name, wcslen(name) * sizeof *name);
    Loaded *library = sharing == LOAD_SHARED ? tn_rt_share_library(&version) : NULL;
    if (library) return library;
    library = calloc(1, sizeof *library);
    if (!library || !(library->owner = tn_rt_owner_new())) {
        free(library);
        tn_rt_fail_memory(problem);
        return NULL;
    }
    library->listing = (Listing){NULL, version, 1, sharing};
    if (sharing == LOAD_SHARED) library->handle = find_loaded_file(path, name);
    const char *reason = library->handle ? NULL : load_copy(library, image);
    if (reason) {
        tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", reason);
        free_library(library);
        return NULL;
    }
    tn_rt_list_library(&library->listing);
    return library;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return (void *)(uintptr_t)GetProcAddress(library->handle, name);
}

void tn_rt_unload_library(Loaded *library) {
    if (tn_rt_leave_library(&library->listing)) free_library(library);
}
#endif
