/* Makes stubs a page at a time. A page of jumps is written once and then only executed; the page
 * after it holds their targets, each exactly one page from its jump. */
#include "jit/stubs.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STUB_SIZE = 16 };

typedef struct StubPage {
    struct StubPage *next;
    char *memory;
    size_t size; /* of each of its two halves */
    Stub stubs[];
} StubPage;

/* Writes a jump through the pointer that lies `distance` after it. False for an unknown machine. */
static bool write_jump(Architecture architecture, char *stub, uint32_t distance) {
    uint32_t words[STUB_SIZE / 4] = {0};
    if (architecture == ARCH_X86_64) {
        words[0] = 0x25ff9066; /* nop; jmp *rel32(%rip) */
        words[1] = distance - 8;
    } else if (architecture == ARCH_AARCH64) {
        words[0] = 0x58000010 | distance / 4 << 5; /* ldr x16, distance */
        words[1] = 0xd61f0200;                     /* br x16 */
    } else if (architecture == ARCH_RISCV64) {
        words[0] = 0x00000317 | distance; /* auipc t1, distance */
        words[1] = 0x00033303;            /* ld t1, 0(t1) */
        words[2] = 0x00030067;            /* jr t1 */
    }
    memcpy(stub, words, sizeof words);
    return words[0];
}

static bool fill_page(tn_context *cx, char *memory, size_t size) {
    for (size_t offset = 0; offset < size; offset += STUB_SIZE)
        if (!write_jump(cx->target->architecture, memory + offset, (uint32_t)size))
            return context_fail(cx, TN_ERROR_TARGET, "a JIT for %s has no replaceable functions",
                                cx->target->facts.triple);
    __builtin___clear_cache(memory, memory + size);
    return mprotect(memory, size, PROT_READ | PROT_EXEC) == 0 ||
           context_fail(cx, TN_ERROR_BACKEND, "cannot make memory executable: %s", strerror(errno));
}

static char *map_page(tn_context *cx, size_t size) {
    char *memory = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return heap_refuse(&cx->heap);
    if (fill_page(cx, memory, size)) return memory;
    munmap(memory, 2 * size);
    return NULL;
}

static bool add_page(tn_context *cx, StubPool *pool) {
    size_t size = (size_t)sysconf(_SC_PAGESIZE), count = size / STUB_SIZE;
    StubPage *page = heap_allocate(&cx->heap, sizeof *page + count * sizeof(Stub));
    char *memory = page ? map_page(cx, size) : NULL;
    if (!memory) {
        heap_free(&cx->heap, page);
        return false;
    }
    *page = (StubPage){pool->pages, memory, size};
    pool->pages = page;
    for (size_t i = 0; i < count; i++) {
        char *entry = memory + i * STUB_SIZE;
        page->stubs[i] = (Stub){.entry = entry, .target = (_Atomic(void *) *)(entry + size)};
        stub_free(pool, &page->stubs[i]);
    }
    return true;
}

Stub *stub_new(tn_context *cx, StubPool *pool) {
    if (!pool->first_unused && !add_page(cx, pool)) return NULL;
    Stub *stub = pool->first_unused;
    if (stub) pool->first_unused = stub->next_unused;
    return stub;
}

void stub_free(StubPool *pool, Stub *stub) {
    stub->owner = NULL;
    stub->next_unused = pool->first_unused;
    pool->first_unused = stub;
}

void stub_pool_free(Heap *heap, StubPool *pool) {
    for (StubPage *page; (page = pool->pages);) {
        pool->pages = page->next;
        munmap(page->memory, 2 * page->size);
        heap_free(heap, page);
    }
}
