/* Pages, under the rules that xnu's vm_map.c has for a program that is hardened, and is allowed
 * only the one mapping for a JIT that Apple promises. */
#include "loader.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
enum { PAGE = 1 << 14 };
#else
enum { PAGE = 1 << 12 };
#endif
enum { APPLE_FIXED = 0x10, APPLE_JIT = 0x800, APPLE_ANONYMOUS = 0x1000, INHERIT_NONE = 2 };
enum { PROT_ALL = PROT_READ | PROT_WRITE | PROT_EXEC };
enum { OWN = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

static struct {
    char *start;
    size_t size;
    pid_t process;
    bool is_by_thread; /* each thread can either write it or run it */
} jit;

static bool is_in_jit(const char *address) {
    return address >= jit.start && address < jit.start + jit.size;
}

void *map_zeros(size_t size) {
    size += -size % PAGE;
    char *pages = mmap(NULL, size + PAGE, PROT_READ | PROT_WRITE, OWN, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    size_t before = -(uintptr_t)pages % PAGE;
    munmap(pages, before);
    munmap(pages + before + size, PAGE - before);
    return pages + before;
}

static int fail(int error) {
    errno = error;
    return -1;
}

/* Linux cannot tell threads apart here, so once there are others the pages allow everything. */
static void protect_jit(int is_protected) {
    int protection = PROT_READ | (is_protected ? PROT_EXEC : PROT_WRITE);
    if (jit.is_by_thread)
        mprotect(jit.start, jit.size, has_started_threads() ? PROT_ALL : protection);
}

static void *map(void *wish, size_t size, int protection, int flags) {
    bool is_jit = flags & APPLE_JIT, is_fixed = flags & APPLE_FIXED;
    if (!(flags & APPLE_ANONYMOUS) || (is_jit && (is_fixed || jit.process == getpid())) ||
        (is_fixed && is_in_jit(wish)) || (!is_jit && protection & PROT_EXEC))
        return fail(EINVAL), MAP_FAILED;
    if (flags & MAP_SHARED) return mmap(NULL, size, protection, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    char *pages = wish ? mmap(wish, size, protection, OWN | (is_fixed ? MAP_FIXED : 0), -1, 0)
                       : map_zeros(size);
    if (!pages || pages == MAP_FAILED) return fail(ENOMEM), MAP_FAILED;
    mprotect(pages, size, protection);
    if (!is_jit) return pages;
    jit.start = pages, jit.size = size, jit.process = getpid();
    jit.is_by_thread = PAGE > 1 << 12 && protection == PROT_ALL;
    if (protection == PROT_ALL && !jit.is_by_thread) refuse("pages can be written", "and run");
    protect_jit(true);
    return pages;
}

static int protect(char *pages, size_t size, int protection) {
    if ((uintptr_t)pages % PAGE) return fail(EINVAL);
    if (is_in_jit(pages) && jit.is_by_thread) return fail(EACCES);
    if (protection == PROT_ALL) refuse("pages can be written", "and run");
    if (protection & PROT_EXEC && !jit.start) refuse("a hardened program ends at", "unsigned code");
    return mprotect(pages, size, protection);
}

/* No advice makes pages zeros. */
static int advise(void) {
    return 0;
}

static int inherit(void *pages, size_t size, int inheritance) {
    return madvise(pages, size, inheritance == INHERIT_NONE ? MADV_DONTFORK : MADV_DOFORK);
}

static void invalidate_instructions(char *code, size_t size) {
    __builtin___clear_cache(code, code + size);
}

/* Only as far as it gives signed code a second address. */
static int remap(unsigned task, char **to, size_t size, size_t mask, int flags, unsigned from_task,
                 const char *from, int is_copy, int *protection) {
    (void)task, (void)mask, (void)flags, (void)from_task, (void)is_copy;
    if (((uintptr_t)*to | (uintptr_t)from | size) % PAGE) return EINVAL;
    invalidate_instructions(memcpy(*to, from, size), size);
    return mprotect(*to, size, *protection = PROT_READ | PROT_EXEC);
}

static int read_memory(unsigned task, const void *from, size_t size, void *to, size_t *copied) {
    (void)task;
    memcpy(to, from, *copied = size);
    return 0;
}

static long configuration(int name) {
    enum { APPLE_PAGE_SIZE = 29, APPLE_PROCESSORS = 58 };
    if (name == APPLE_PROCESSORS) return sysconf(_SC_NPROCESSORS_ONLN);
    return name == APPLE_PAGE_SIZE ? PAGE : fail(EINVAL);
}

static unsigned own_task;

const Export memory_exports[] = {
    {"mmap", (void *)map},
    {"mprotect", (void *)protect},
    {"madvise", (void *)advise},
    {"minherit", (void *)inherit},
    {"pthread_jit_write_protect_np", (void *)protect_jit},
    {"sys_icache_invalidate", (void *)invalidate_instructions},
    {"vm_remap", (void *)remap},
    {"vm_read_overwrite", (void *)read_memory},
    {"mach_task_self_", &own_task},
    {"sysconf", (void *)configuration},
    {0},
};
