/* Windows. */
#include "runtime/reload/system.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

/* ---- Files ---- */

char *tn_rt_whole_path(const char *path) {
    return _fullpath(NULL, path, 0);
}

/* In tenths of a microsecond. */
static uint64_t ticks(FILETIME time) {
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

/* The coarsest file system's tick is two seconds. */
Stamp tn_rt_stamp(const char *path) {
    FILETIME now;
    WIN32_FILE_ATTRIBUTE_DATA file;
    GetSystemTimeAsFileTime(&now);
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &file)) return (Stamp){0};
    uint64_t written = ticks(file.ftLastWriteTime);
    return (Stamp){ticks(file.ftCreationTime),
                   {written, file.nFileSizeHigh, file.nFileSizeLow},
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
