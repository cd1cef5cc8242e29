#include "host/pages.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

int pages_map(uint8_t **pages, size_t size, uintptr_t wish) {
    void *mapped = mmap((void *)wish, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) return errno;
    *pages = mapped;
    return 0;
}

void pages_unmap(uint8_t *pages, size_t size) {
    munmap(pages, size);
}

int pages_make_executable(uint8_t *pages, size_t size) {
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0 ? 0 : errno;
}

void pages_discard(uint8_t *pages, size_t size) {
    madvise(pages, size, MADV_DONTNEED);
}
