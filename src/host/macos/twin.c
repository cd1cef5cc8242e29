/* Code is in pages that were mapped with MAP_JIT, as Apple's "Porting just-in-time compilers to
 * Apple silicon" asks. That promises a hardened program one such mapping, so all JITs share a
 * reserve. Only what will not fit in it asks for another.
 *
 * Code is made in a draft, and its pages can be written only while that is copied: nothing of the
 * host's, such as an allocator that is itself generated code, runs meanwhile. */
#include "host/pages.h"

#include "base/heap.h"
#include "base/number.h"
#include "host/fork.h"
#include "host/thread.h"

#include <errno.h>
#include <libkern/OSCacheControl.h>
#include <mach/vm_inherit.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum { SLOT_SIZE = 256 << 10, SLOT_COUNT = 3072, RESERVE_SIZE = SLOT_COUNT * SLOT_SIZE };

/* Slots of code, and then as many of data. They are taken in pairs. */
typedef struct Reserve {
    struct Reserve *next;
    uint8_t *code;
    uint32_t depth; /* of forks, when it was mapped */
    bool is_taken[SLOT_COUNT];
} Reserve;

static Heap process_heap;
static Lock lock;
static Reserve *reserves; /* the newest first */

/* ---- Writing. On arm64 a thread can either write all such pages or run them, and their protection
 * cannot change. An Intel Mac has only the protection. ---- */

#ifdef __aarch64__
enum { CODE_PROTECTION = PROT_READ | PROT_WRITE | PROT_EXEC, IS_BY_PAGE = false };

int pages_publish_code(uint8_t *code, const uint8_t *written, size_t size) {
    pthread_jit_write_protect_np(false);
    memcpy(code, written, size);
    pthread_jit_write_protect_np(true);
    sys_icache_invalidate(code, size);
    return 0;
}
#else
enum { CODE_PROTECTION = PROT_NONE, IS_BY_PAGE = true };

int pages_publish_code(uint8_t *code, const uint8_t *written, size_t size) {
    if (mprotect(code, size, PROT_READ | PROT_WRITE) != 0) return errno;
    memcpy(code, written, size);
    return pages_make_executable(code, size);
}
#endif

bool pages_twins_are_drafts(void) {
    return true;
}

/* ---- Mapping ---- */

/* MAP_JIT cannot replace pages, and data cannot be in such pages. So this maps the whole as data,
 * and asks for code where it has let go of the start. Another thread may get there first. */
static int try_placing(uint8_t **pages, size_t code_size, size_t data_size) {
    uint8_t *start;
    int error = pages_map(&start, code_size + data_size, 0);
    if (error) return error;
    pages_unmap(start, code_size);
    uint8_t *code =
        mmap(start, code_size, CODE_PROTECTION, MAP_PRIVATE | MAP_ANONYMOUS | MAP_JIT, -1, 0);
    if (code == start) {
        *pages = start;
        return 0;
    }
    error = code == MAP_FAILED ? errno : EAGAIN;
    if (code != MAP_FAILED) pages_unmap(code, code_size);
    pages_unmap(start + code_size, data_size);
    return error;
}

static int place(uint8_t **pages, size_t code_size, size_t data_size) {
    enum { MOST_TRIES = 16 };
    int error = EAGAIN;
    for (int tries = 0; error == EAGAIN && tries < MOST_TRIES; tries++)
        error = try_placing(pages, code_size, data_size);
    return error;
}

/* A fork copies such pages at once, used or not, so a child gets only those that are taken. */
static int add_reserve(void) {
    Reserve *reserve = heap_allocate_zeroed(&process_heap, 1, sizeof *reserve);
    int error = reserve ? place(&reserve->code, RESERVE_SIZE, RESERVE_SIZE) : ENOMEM;
    if (error) {
        heap_free(&process_heap, reserve);
        return error;
    }
    minherit(reserve->code, RESERVE_SIZE, VM_INHERIT_NONE);
    reserve->depth = fork_counts().depth;
    reserve->next = reserves;
    reserves = reserve;
    return 0;
}

/* ---- Slots ---- */

static size_t slots_for(const Twinned *pages) {
    return align_up(max_u64(pages->code_size, pages->data_size), SLOT_SIZE) / SLOT_SIZE;
}

/* The first of that many in a row, or SLOT_COUNT. */
static size_t find_slots(const Reserve *reserve, size_t count) {
    if (reserve->depth != fork_counts().depth) return SLOT_COUNT;
    for (size_t slot = 0, run = 0; slot < SLOT_COUNT; slot++) {
        run = reserve->is_taken[slot] ? 0 : run + 1;
        if (run == count) return slot + 1 - count;
    }
    return SLOT_COUNT;
}

static int take_slots(Twinned *pages) {
    size_t count = slots_for(pages), first = 0;
    Reserve *reserve = reserves;
    while (reserve && (first = find_slots(reserve, count)) == SLOT_COUNT) reserve = reserve->next;
    if (!reserve) {
        int error = add_reserve();
        if (error) return error;
        reserve = reserves, first = 0;
    }
    memset(&reserve->is_taken[first], true, count);
    pages->code = reserve->code + first * SLOT_SIZE;
    pages->data = pages->code + RESERVE_SIZE;
    minherit(pages->code, pages->code_size, VM_INHERIT_COPY);
    return 0;
}

/* Only new pages are sure to be zeros. Slots that cannot have them stay taken. */
static void return_slots(const Twinned *pages) {
    madvise(pages->code, pages->code_size, MADV_FREE);
    minherit(pages->code, pages->code_size, VM_INHERIT_NONE);
    if (mmap(pages->data, pages->data_size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
        return;
    Reserve *reserve = reserves;
    while (pages->code < reserve->code || pages->code >= reserve->code + RESERVE_SIZE)
        reserve = reserve->next;
    size_t first = (size_t)(pages->code - reserve->code) / SLOT_SIZE;
    memset(&reserve->is_taken[first], false, slots_for(pages));
}

static int map_pages(Twinned *pages) {
    if (slots_for(pages) > SLOT_COUNT) {
        int error = place(&pages->code, pages->code_size, pages->data_size);
        if (!error) pages->data = pages->code + pages->code_size;
        return error;
    }
    lock_enter(&lock);
    int error = take_slots(pages);
    lock_leave(&lock);
    return error;
}

int pages_map_twinned(Twinned *pages) {
    uint8_t *draft;
    int error = pages_map(&draft, pages->code_size, 0);
    if (error) return error;
    if ((error = map_pages(pages))) {
        pages_unmap(draft, pages->code_size);
        return error;
    }
    pages->twin = draft;
    pages->is_by_page = IS_BY_PAGE;
    return 0;
}

void pages_unmap_twinned(const Twinned *pages) {
    pages_unmap(pages->twin, pages->code_size);
    if (slots_for(pages) > SLOT_COUNT) {
        pages_unmap(pages->code, pages->code_size + pages->data_size);
        return;
    }
    lock_enter(&lock);
    return_slots(pages);
    lock_leave(&lock);
}
