/* Windows has no symbols that a whole process shares, so its libraries are searched in turn. */
#include "host/library.h"

#include "host/path.h"
#include "host/windows/system.h"

#include <psapi.h>
#include <stdio.h>
#include <wchar.h>

static _Thread_local char reason[512];

static void note_failure(const char *name) {
    DWORD error = GetLastError();
    const char *cause = error == ERROR_MOD_NOT_FOUND || error == ERROR_FILE_NOT_FOUND
                            ? "it is missing, or a library that it needs is"
                        : error == ERROR_BAD_EXE_FORMAT ? "it is no library for this machine"
                        : error == ERROR_PROC_NOT_FOUND ? "a function is missing"
                                                        : NULL;
    if (cause)
        snprintf(reason, sizeof reason, "%s: %s", name, cause);
    else
        snprintf(reason, sizeof reason, "%s: Windows' error %lu", name, error);
}

const char *library_error(void) {
    return reason;
}

/* Windows would otherwise report a failure in a window. */
static HMODULE load_and_free(wchar_t *name, DWORD how) {
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE module = name ? LoadLibraryExW(name, NULL, how) : NULL;
    DWORD error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    wide_free(name);
    SetLastError(error);
    return module;
}

/* A bare name is looked for beside the program, among the system's, and on the PATH; never in the
 * current folder, which may be a stranger's. */
Library *library_open(const char *name) {
    bool is_bare = !path_folder_length(name);
    HMODULE module = is_bare ? load_and_free(wide_text(name), LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                             : load_and_free(wide_path(name), LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!module && is_bare && GetLastError() == ERROR_MOD_NOT_FOUND)
        module = load_and_free(find_on_path(name), LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!module) note_failure(name);
    return (Library *)module;
}

void library_close(Library *library) {
    FreeLibrary((HMODULE)library);
}

bool libraries_can_be_opened(void) {
    return true;
}

/* ---- Symbols ---- */

static void *exported_by(HMODULE module, const char *name) {
    return module ? (void *)(uintptr_t)GetProcAddress(module, name) : NULL;
}

/* In the order of loading. Each is held while it is read, for another thread may unload it. */
static void *exported_by_any(const char *name, size_t room) {
    HMODULE modules[room], held;
    DWORD size = 0;
    K32EnumProcessModules(GetCurrentProcess(), modules, (DWORD)sizeof modules, &size);
    if (size > sizeof modules) return exported_by_any(name, size / sizeof *modules + 16);
    void *address = NULL;
    for (size_t i = 0; !address && i < size / sizeof *modules; i++) {
        if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)modules[i], &held))
            continue;
        address = exported_by(held, name);
        FreeLibrary(held);
    }
    return address;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the import table's entry for the C library's own */
extern void *__imp_malloc;

/* A process may have several C libraries, whose files and memory do not mix, and ntdll has parts of
 * one. So all of C's names come from the one that Tenon was linked with. */
static void *find_in_process(const char *name) {
    enum { USUAL_MODULES = 128 };
    void *address = exported_by(GetModuleHandleW(NULL), name);
    if (!address) address = linked_in_find(name);
    if (!address) address = exported_by(module_at(__imp_malloc), name);
    return address ? address : exported_by_any(name, USUAL_MODULES);
}

void *library_find(Library *library, const char *name) {
    void *address = library ? exported_by((HMODULE)library, name) : find_in_process(name);
    if (!address) snprintf(reason, sizeof reason, "it has no symbol %s", name);
    return address;
}

/* No library can export a thread-local. */
AddressKind library_address_kind(const void *address, bool is_likely_function) {
    enum {
        EXECUTABLE =
            PAGE_EXECUTE | PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY
    };
    (void)is_likely_function;
    MEMORY_BASIC_INFORMATION pages;
    return VirtualQuery(address, &pages, sizeof pages) && pages.Protect & EXECUTABLE
               ? ADDRESS_FUNCTION
               : ADDRESS_VARIABLE;
}

/* ---- The system's libraries ---- */

void *system_find(SystemLibraries *system, const char *name) {
    /* Those that gcc gives every link, besides kernel32 and the C library. */
    static const char *const names[COUNT_OF(system->opened)] = {"advapi32.dll", "user32.dll",
                                                                "shell32.dll"};
    void *address = library_find(NULL, name);
    /* Opening them is slow, and their functions have capitals where C's have none. */
    bool may_be_theirs = strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    for (size_t i = 0; !address && may_be_theirs && i < COUNT_OF(names); i++) {
        if (!system->opened[i]) system->opened[i] = library_open(names[i]);
        if (system->opened[i]) address = library_find(system->opened[i], name);
    }
    return address;
}

void system_close(SystemLibraries *system) {
    for (size_t i = 0; i < COUNT_OF(system->opened); i++)
        if (system->opened[i]) library_close(system->opened[i]);
}
