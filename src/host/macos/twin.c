/* Code is in pages that were mapped with MAP_JIT, as Apple's "Porting just-in-time compilers to
 * Apple silicon" asks. There a thread can either write all such pages or run them. So code is made
 * in a draft, and the thread writes only while it copies that: nothing of the host's, such as an
 * allocator that is itself generated code, runs meanwhile. */
#include "host/pages.h"

#include <errno.h>
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_TRIES = 16 };

/* MAP_JIT cannot replace pages, and data cannot be in such pages. So this maps the whole as data,
 * and asks for code where it has let go of the start. Another thread may get there first. */
static int try_placing(uint8_t **pages, size_t code_size, size_t size) {
    uint8_t *start;
    int error = pages_map(&start, size, 0);
    if (error) return error;
    pages_unmap(start, code_size);
    uint8_t *code = mmap(start, code_size, PROT_READ | PROT_WRITE | PROT_EXEC,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_JIT, -1, 0);
    if (code == start) {
        *pages = start;
        return 0;
    }
    error = code == MAP_FAILED ? errno : EAGAIN;
    if (code != MAP_FAILED) pages_unmap(code, code_size);
    pages_unmap(start + code_size, size - code_size);
    return error;
}

int pages_map_twinned(uint8_t **pages, size_t code_size, size_t size, uint8_t **writable) {
    uint8_t *draft;
    int error = pages_map(&draft, code_size, 0);
    if (error) return error;
    error = EAGAIN;
    for (int tries = 0; error == EAGAIN && tries < MOST_TRIES; tries++)
        error = try_placing(pages, code_size, size);
    if (error)
        pages_unmap(draft, code_size);
    else
        *writable = draft;
    return error;
}

bool pages_twins_are_drafts(void) {
    return true;
}

void pages_publish_code(uint8_t *code, const uint8_t *written, size_t size) {
    pthread_jit_write_protect_np(false);
    memcpy(code, written, size);
    pthread_jit_write_protect_np(true);
    sys_icache_invalidate(code, size);
}
