#include "host/pages.h"

#include "host/windows/system.h"

enum { MOST_TRIES = 16 };

size_t page_size(void) {
    return 4096;
}

static uint8_t *allocate(void *address, size_t size) {
    return VirtualAlloc(address, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

int pages_map(uint8_t **pages, size_t size, uintptr_t wish) {
    uint8_t *mapped = wish ? allocate((void *)wish, size) : NULL;
    if (!mapped && !(mapped = allocate(NULL, size))) return ENOMEM;
    *pages = mapped;
    return 0;
}

void pages_unmap(uint8_t *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

int pages_make_executable(uint8_t *pages, size_t size) {
    return VirtualProtect(pages, size, PAGE_EXECUTE_READ, &(DWORD){0}) ? 0 : last_error();
}

/* A view cannot replace pages, so this finds room and lets go of it. Another thread may get there
 * first. */
static uint8_t *try_placing(HANDLE code, size_t code_size, size_t size) {
    uint8_t *pages = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
    if (!pages || !VirtualFree(pages, 0, MEM_RELEASE) ||
        !MapViewOfFileEx(code, FILE_MAP_READ | FILE_MAP_EXECUTE, 0, 0, code_size, pages))
        return NULL;
    if (allocate(pages + code_size, size - code_size)) return pages;
    UnmapViewOfFile(pages);
    return NULL;
}

int pages_map_twinned(Twinned *pages) {
    size_t code_size = pages->code_size, size = code_size + pages->data_size;
    HANDLE code = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_EXECUTE_READWRITE,
                                     (DWORD)(code_size >> 32), (DWORD)code_size, NULL);
    if (!code) return last_error();
    uint8_t *twin = MapViewOfFile(code, FILE_MAP_WRITE, 0, 0, code_size), *placed = NULL;
    for (int tries = 0; twin && !placed && tries < MOST_TRIES; tries++)
        placed = try_placing(code, code_size, size);
    CloseHandle(code);
    if (!placed) {
        if (twin) UnmapViewOfFile(twin);
        return ENOMEM;
    }
    pages->code = placed;
    pages->data = placed + code_size;
    pages->twin = twin;
    return 0;
}

void pages_unmap_twinned(const Twinned *pages) {
    UnmapViewOfFile(pages->code);
    UnmapViewOfFile(pages->twin);
    pages_unmap(pages->data, pages->data_size);
}

void pages_discard(uint8_t *pages, size_t size) {
    VirtualFree(pages, size, MEM_DECOMMIT);
    VirtualAlloc(pages, size, MEM_COMMIT, PAGE_READWRITE);
}

bool pages_twins_are_drafts(void) {
    return false;
}

int pages_publish_code(uint8_t *code, const uint8_t *written, size_t size) {
    (void)written;
    FlushInstructionCache(GetCurrentProcess(), code, size);
    return 0;
}
