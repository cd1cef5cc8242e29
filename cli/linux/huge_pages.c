/* A compiler touches most of its memory only once or twice, so with small pages a quarter of its
 * time goes to page faults. Linux gives huge ones to a range that asks for them. Arenas, tables and
 * long lists are cut from such a range, and the rest is left to malloc, which stays as it is for
 * the program that `tenon run` goes on to call. */
#include "cli/huge_pages.h"

#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    RANGE_SIZE = 1 << 30,
    ON_SMALL_PAGES = 512 << 10, /* at its start, since a small program needs no more */
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_BLOCK = 32 << 20, /* malloc grows a larger one without a copy, and gives it back */
    CACHE_LINE = 64,
};

typedef struct Block {
    size_t size;        /* with this header */
    struct Block *next; /* of a free one */
    _Alignas(CACHE_LINE) char bytes[];
} Block;

static char *range;
static Block *free_blocks; /* by rising address; no two touch */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void drop_lock(void) {
    pthread_mutex_unlock(&lock);
}

/* ---- Blocks. The lock is held. ---- */

static Block *end_of(Block *block) {
    return (Block *)((char *)block + block->size);
}

/* Takes `size` bytes off the front of a free block. */
static Block *cut(Block **link, size_t size) {
    Block *block = *link, whole = *block;
    block->size = size;
    *link = size < whole.size ? end_of(block) : whole.next;
    if (size < whole.size) **link = (Block){whole.size - size, whole.next};
    return block;
}

static Block *take_block(size_t size) {
    Block **link = &free_blocks;
    while (*link && (*link)->size < size) link = &(*link)->next;
    return *link ? cut(link, size) : NULL;
}

static bool grow_in_place(Block *block, size_t size) {
    if (size <= block->size) return true;
    Block **link = &free_blocks;
    while (*link && *link < block) link = &(*link)->next;
    if (!*link || *link != end_of(block) || block->size + (*link)->size < size) return false;
    block->size += cut(link, size - block->size)->size;
    return true;
}

static void join_with_next(Block *block) {
    if (block->next && block->next == end_of(block))
        *block = (Block){block->size + block->next->size, block->next->next};
}

static void give_block(Block *block) {
    Block *before = NULL, **link = &free_blocks;
    for (; *link && *link < block; link = &before->next) before = *link;
    block->next = *link;
    *link = block;
    join_with_next(block);
    if (before) join_with_next(before);
}

/* ---- The allocator ---- */

/* NULL for what is malloc's. */
static Block *block_of(void *bytes) {
    return (uintptr_t)bytes - (uintptr_t)range < RANGE_SIZE ? (Block *)bytes - 1 : NULL;
}

/* Where that many bytes can be in the range, or NULL. It is `block` itself if that has the room. */
static Block *find_room(Block *block, size_t size) {
    if (size < SMALLEST_BLOCK || size > LARGEST_BLOCK) return NULL;
    size = (sizeof(Block) + size + CACHE_LINE - 1) & -(size_t)CACHE_LINE;
    take_lock();
    Block *found = block && grow_in_place(block, size) ? block : take_block(size);
    drop_lock();
    return found;
}

static void release(void *bytes) {
    Block *block = block_of(bytes);
    if (!block) {
        free(bytes);
        return;
    }
    take_lock();
    give_block(block);
    drop_lock();
}

static void *reallocate(void *data, void *bytes, size_t size) {
    (void)data;
    if (size == 0) {
        release(bytes);
        return NULL;
    }
    Block *block = block_of(bytes), *room = find_room(block, size);
    if (room == block) return block ? bytes : realloc(bytes, size);
    void *moved = room ? room->bytes : malloc(size);
    if (!moved || !bytes) return moved;
    size_t held = block ? block->size - sizeof *block : malloc_usable_size(bytes);
    memcpy(moved, bytes, held < size ? held : size);
    release(bytes);
    return moved;
}

/* ---- The range ---- */

/* A sanitizer sees only malloc's blocks, and the whole range would count against a limit. */
static bool must_use_malloc(void) {
#ifdef TENON_SANITIZED
    return true;
#else
    struct rlimit space, data;
    return getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur != RLIM_INFINITY ||
           getrlimit(RLIMIT_DATA, &data) != 0 || data.rlim_cur != RLIM_INFINITY;
#endif
}

/* Even the smallest program takes this much from the range and from malloc, and one call maps pages
 * sooner than a fault for each. */
static void populate_first_pages(void) {
    enum { OF_RANGE = 96 << 10, OF_MALLOC = 120 << 10 };
    madvise(range, OF_RANGE, MADV_POPULATE_WRITE);
    char *bytes = malloc(OF_MALLOC);
    if (bytes) madvise(bytes - (uintptr_t)bytes % PAGE, OF_MALLOC, MADV_POPULATE_WRITE);
    free(bytes);
}

static bool map_range(void) {
    char *pages = mmap(NULL, (size_t)RANGE_SIZE + HUGE_PAGE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED || pthread_atfork(take_lock, drop_lock, drop_lock) != 0) return false;
    range = pages + (-(uintptr_t)(pages + ON_SMALL_PAGES) & (HUGE_PAGE - 1));
    madvise(range + ON_SMALL_PAGES, RANGE_SIZE - ON_SMALL_PAGES, MADV_HUGEPAGE);
    populate_first_pages();
    free_blocks = (Block *)range;
    free_blocks->size = RANGE_SIZE;
    return true;
}

tn_allocator huge_page_allocator(void) {
    return range || (!must_use_malloc() && map_range()) ? reallocate : NULL;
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

void prepare_pages(void) {
    enum { ENOUGH_FOR_A_SCRIPT = 12 << 20 };
    if (huge_page_allocator()) madvise(range, ENOUGH_FOR_A_SCRIPT, MADV_POPULATE_WRITE);
    dl_iterate_phdr(map_program, NULL);
}
