/* Windows knows a loaded library by its path, and locks its file, so what it loads is a copy in the
 * temporary folder. */
#include "runtime/loader.h"

#ifdef _WIN32
#include "runtime/path_windows.h"
#include "runtime/problem.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

enum { LONGEST_PATH = 1 << 15 };

struct Copy {
    wchar_t path[MAX_PATH]; /* or empty */
};

const size_t tn_rt_copy_size = sizeof(Copy);

/* The name of an open file, in the form in which Windows names one that is mapped. */
static bool name_file(const char *path, wchar_t name[LONGEST_PATH]) {
    HANDLE file = tn_rt_open_path(path, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD length = GetFinalPathNameByHandleW(file, name, LONGEST_PATH, VOLUME_NAME_NT);
    CloseHandle(file);
    return length > 0 && length < LONGEST_PATH;
}

/* Wine spells the volume of a mapped file in another way: \??\Z: for \Device\HarddiskVolume2. */
static const wchar_t *after_volume(const wchar_t *name) {
    for (int slashes = 0; *name && slashes < 3; name++) slashes += *name == L'\\';
    return name;
}

static bool is_mapped_from(HMODULE module, const char *path) {
    wchar_t *name = calloc(2 * (size_t)LONGEST_PATH, sizeof *name);
    bool is_same =
        name && name_file(path, name) &&
        K32GetMappedFileNameW(GetCurrentProcess(), module, name + LONGEST_PATH, LONGEST_PATH) &&
        _wcsicmp(after_volume(name + LONGEST_PATH), after_volume(name)) == 0;
    free(name);
    return is_same;
}

/* The program's own module of this very file, unless that has since been moved away. */
static HMODULE find_loaded_file(const char *path) {
    wchar_t *whole = tn_rt_wide_path(path);
    HMODULE module;
    bool is_loaded = whole && GetModuleHandleExW(0, whole, &module);
    free(whole);
    if (!is_loaded) return NULL;
    if (is_mapped_from(module, path)) return module;
    FreeLibrary(module);
    return NULL;
}

/* ---- Copies ---- */

#define COPY_PREFIX L"tenon-loaded-"

/* The path has the temporary folder, in its first `length` characters. */
static void end_path(wchar_t path[MAX_PATH], size_t length, const wchar_t *name) {
    lstrcpynW(path + length, name, (int)(MAX_PATH - length));
}

/* A process that ends with a library open leaves its copy behind. One that is still loaded cannot
 * be deleted, and a young one may be about to be. */
static void sweep_copies(wchar_t path[MAX_PATH], size_t length) {
    enum { MINUTE = 600000000 };
    ULARGE_INTEGER now, written;
    WIN32_FIND_DATAW entry;
    GetSystemTimeAsFileTime((FILETIME *)&now);
    end_path(path, length, COPY_PREFIX L"*.dll");
    HANDLE search = FindFirstFileW(path, &entry);
    if (search == INVALID_HANDLE_VALUE) return;
    do {
        memcpy(&written, &entry.ftLastWriteTime, sizeof written);
        end_path(path, length, entry.cFileName);
        if (written.QuadPart + MINUTE < now.QuadPart) DeleteFileW(path);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

static HANDLE make_copy(wchar_t path[MAX_PATH]) {
    enum { LONGEST_NAME = 40 };
    static unsigned count;
    wchar_t name[LONGEST_NAME] = L"";
    DWORD length = GetTempPathW(MAX_PATH, path);
    if (length == 0 || length > MAX_PATH - LONGEST_NAME) return INVALID_HANDLE_VALUE;
    HANDLE file;
    do {
        unsigned number = __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
        if (number == 0) sweep_copies(path, length);
        _snwprintf(name, LONGEST_NAME - 1, COPY_PREFIX L"%lu-%u.dll", GetCurrentProcessId(),
                   number);
        end_path(path, length, name);
        file =
            CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return file;
}

static bool write_copy(Copy *copy, const Image *image) {
    HANDLE file = make_copy(copy->path);
    if (file == INVALID_HANDLE_VALUE) return copy->path[0] = L'\0', false;
    DWORD written;
    bool is_written = WriteFile(file, image->bytes, (DWORD)image->size, &written, NULL);
    return CloseHandle(file) && is_written && written == image->size;
}

/* Windows would otherwise report a failure in a window. */
static HMODULE load_quietly(const wchar_t *path) {
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE module = LoadLibraryW(path);
    SetThreadErrorMode(mode, NULL);
    return module;
}

static const char *load_copy(Loaded *library, const Image *image) {
    if (!write_copy(library->copy, image)) return "it cannot be copied to the temporary folder";
    if (!(library->handle = load_quietly(library->copy->path)))
        return "it is for another machine, or a library that it needs is missing";
    uintptr_t *owner = tn_rt_library_symbol(library, TN_RT_OWNER_SYMBOL);
    if (owner) *owner = (uintptr_t)library->owner;
    return NULL;
}

/* ---- Libraries ---- */

void *tn_rt_loader_open(Loaded *library, Image *image, const char *path, tn_problem *problem) {
    if (library->sharing == LOAD_SHARED) library->handle = find_loaded_file(path);
    const char *reason = library->handle ? NULL : load_copy(library, image);
    if (reason) tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", reason);
    return library->handle;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return (void *)(uintptr_t)GetProcAddress(library->handle, name);
}

void *tn_rt_loader_close(Loaded *library) {
    HMODULE kept;
    FreeLibrary(library->handle);
    return *library->copy->path && GetModuleHandleExW(0, library->copy->path, &kept) ? kept : NULL;
}

void tn_rt_loader_remove_copy(Copy *copy) {
    DeleteFileW(copy->path);
}
#endif
