/* Windows. */
#include "runtime/reload/system.h"

#ifdef _WIN32
#include "runtime/path_windows.h"

#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

/* ---- Files ---- */

char *tn_rt_whole_path(const char *path) {
    wchar_t *wide = tn_rt_wide_path(path);
    char *whole = wide ? tn_rt_narrow_text(wide) : NULL;
    free(wide);
    return whole;
}

/* In tenths of a microsecond. */
static uint64_t ticks(FILETIME time) {
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

/* The coarsest file system's tick is two seconds. */
Stamp tn_rt_stamp(const char *path) {
    FILETIME now;
    BY_HANDLE_FILE_INFORMATION facts;
    GetSystemTimeAsFileTime(&now);
    HANDLE file = tn_rt_open_path(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) return (Stamp){0};
    bool is_known = GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    if (!is_known) return (Stamp){0};
    uint64_t written = ticks(facts.ftLastWriteTime);
    return (Stamp){(uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                   {written, facts.nFileSizeHigh, facts.nFileSizeLow, facts.dwVolumeSerialNumber},
                   ticks(now) - written > 20000000};
}

/* ---- Memory that is not ours ---- */

AddressRange tn_rt_library_range(const void *address) {
    DWORD how =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module;
    MODULEINFO facts;
    if (!GetModuleHandleExW(how, address, &module) ||
        !K32GetModuleInformation(GetCurrentProcess(), module, &facts, sizeof facts))
        return (AddressRange){(uintptr_t)address, 0};
    return (AddressRange){(uintptr_t)facts.lpBaseOfDll, facts.SizeOfImage};
}

Peek tn_rt_peek(void *to, uintptr_t from, size_t size) {
    bool is_read = ReadProcessMemory(GetCurrentProcess(), (const void *)from, to, size, NULL);
    return is_read ? PEEK_DONE : PEEK_NO_SUCH_MEMORY;
}

/* ---- Pages ---- */

size_t tn_rt_page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

uint8_t *tn_rt_map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

bool tn_rt_make_executable(uint8_t *pages, size_t size) {
    DWORD former;
    return VirtualProtect(pages, size, PAGE_EXECUTE_READ, &former) &&
           FlushInstructionCache(GetCurrentProcess(), pages, size);
}

void tn_rt_unmap_pages(uint8_t *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}
#endif
