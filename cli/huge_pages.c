/* A compiler touches most of its memory only once or twice, so with small pages a quarter of its
 * time goes to page faults. Linux gives huge ones to a range that asks for them: here a long, still
 * untouched stretch at the top of malloc's heap. */
#include "cli/huge_pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    STRETCH = 1 << 30,
    USUAL_PADDING = 128 << 10,
    LARGEST_ON_HEAP = 32 << 20, /* as large as glibc allows */
};

static int is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

void prefer_huge_pages(void) {
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return; /* the stretch would count */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_ON_HEAP);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_TOP_PAD, STRETCH);
    uintptr_t start = (uintptr_t)sbrk(0) & -(uintptr_t)PAGE;
    void *volatile makes_heap_grow = malloc(2 * USUAL_PADDING);
    free(makes_heap_grow);
    mallopt(M_TOP_PAD, USUAL_PADDING);
    madvise((void *)start, (uintptr_t)sbrk(0) - start, MADV_HUGEPAGE);
}
