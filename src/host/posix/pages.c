#include "host/pages.h"

#include "host/memory_file.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static int map(uint8_t **mapped, void *address, size_t size, int permissions, int flags, int file) {
    void *pages = mmap(address, size, permissions, flags, file, 0);
    if (pages == MAP_FAILED) return errno;
    *mapped = pages;
    return 0;
}

int pages_map(uint8_t **pages, size_t size, uintptr_t wish) {
    return map(pages, (void *)wish, size, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
}

void pages_unmap(uint8_t *pages, size_t size) {
    munmap(pages, size);
}

int pages_make_executable(uint8_t *pages, size_t size) {
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0 ? 0 : errno;
}

static int make_twin(uint8_t *pages, size_t size, uint8_t **writable) {
    int file = memory_file_new("tenon-jit", size);
    if (file < 0) return errno;
    int error = map(&pages, pages, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file);
    if (!error) error = map(writable, NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file);
    close(file);
    return error;
}

int pages_map_twinned(uint8_t **pages, size_t code_size, size_t size, uint8_t **writable) {
    uint8_t *mapped = NULL;
    int error = pages_map(&mapped, size, 0);
    if (error) return error;
    if ((error = make_twin(mapped, code_size, writable)))
        pages_unmap(mapped, size);
    else
        *pages = mapped;
    return error;
}

void pages_discard(uint8_t *pages, size_t size) {
    madvise(pages, size, MADV_DONTNEED);
}

void pages_publish_code(uint8_t *code, size_t size) {
    __builtin___clear_cache((char *)code, (char *)code + size);
}
