/* A compiler touches most of its memory only once or twice, so with small pages a quarter of its
 * time goes to page faults. Linux gives huge ones to a range that asks for them: here a long, still
 * untouched stretch at the top of malloc's heap. */
#include "cli/huge_pages.h"

#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    HEAP_PER_SOURCE_BYTE = 12, /* a little under what ordinary code takes */
    STRETCH = 1 << 30,
    USUAL_PADDING = 128 << 10,
    LARGEST_ON_HEAP = 32 << 20, /* as large as glibc allows */
};

static int is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

typedef struct Range {
    uintptr_t start, end;
} Range;

/* A page at a time, since each call keeps other threads from mapping memory. */
static void *clear_pages(void *data) {
    Range range = *(const Range *)data;
    free(data);
    while (range.start < range.end &&
           madvise((void *)range.start, HUGE_PAGE, MADV_POPULATE_WRITE) == 0)
        range.start += HUGE_PAGE;
    return NULL;
}

static void clear_ahead(uintptr_t start, const char *source_path) {
    struct stat status;
    if (stat(source_path, &status) != 0 || status.st_size > STRETCH / HEAP_PER_SOURCE_BYTE) return;
    size_t size = (size_t)status.st_size * HEAP_PER_SOURCE_BYTE;
    Range *range = size > 2 * HUGE_PAGE ? malloc(sizeof *range) : NULL;
    if (!range) return;
    *range = (Range){start, start + size};
    pthread_t thread;
    if (pthread_create(&thread, NULL, clear_pages, range) == 0)
        pthread_detach(thread);
    else
        free(range);
}

void prefer_huge_pages(const char *source_path) {
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return; /* the stretch would count */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, LARGEST_ON_HEAP);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_TOP_PAD, STRETCH);
    uintptr_t start = (uintptr_t)sbrk(0) & -(uintptr_t)PAGE;
    void *volatile makes_heap_grow = malloc(2 * USUAL_PADDING);
    free(makes_heap_grow);
    mallopt(M_TOP_PAD, USUAL_PADDING);
    uintptr_t size = (uintptr_t)sbrk(0) - start;
    if (madvise((void *)start, size, MADV_HUGEPAGE) == 0 && size >= STRETCH)
        clear_ahead(start, source_path);
}

static int map_program(struct dl_phdr_info *file, size_t size, void *data) {
    (void)size, (void)data;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++) {
        uintptr_t start = file->dlpi_addr + part->p_vaddr;
        if (part->p_type == PT_LOAD)
            madvise((void *)(start - start % PAGE), start % PAGE + part->p_memsz,
                    part->p_flags & PF_W ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
    }
    return 0;
}

void prepare_pages(const char *source_path) {
    enum { ENOUGH_FOR_A_SCRIPT = 12 << 20 };
    prefer_huge_pages(source_path);
    volatile char *heap = malloc(ENOUGH_FOR_A_SCRIPT);
    for (size_t at = 0; heap && at < ENOUGH_FOR_A_SCRIPT; at += PAGE) heap[at] = 0;
    free((void *)heap);
    dl_iterate_phdr(map_program, NULL);
}
