/* What Linux and glibc add to POSIX for the process and its descriptors. */
#include "host/child.h"
#include "host/descriptor.h"
#include "host/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

char **current_environment(void) {
    return environ;
}

const char *trusted_environment_value(const char *name) {
    return secure_getenv(name);
}

bool loader_unpacks_relocations(void) {
    return __GLIBC_PREREQ(2, 36);
}

/* ---- Descriptors ---- */

int open_pipe(int ends[2], int capacity) {
    if (pipe2(ends, O_CLOEXEC) != 0) return -1;
    if (capacity) fcntl(ends[0], F_SETPIPE_SZ, capacity);
    return 0;
}

int watch_signals(const sigset_t *signals) {
    return signalfd(-1, signals, SFD_CLOEXEC);
}

void close_descriptors_from(int first) {
    syscall(SYS_close_range, first, ~0U, 0);
}

/* Two errors come with a signal to the writing thread. It is taken back before the host can see it,
 * unless the host had one pending already. */
int descriptor_write(int descriptor, const void *bytes, size_t size) {
    sigset_t signals, former, pending;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, &former);
    sigpending(&pending);
    int error = descriptor_write_plainly(descriptor, bytes, size);
    int raised = error == EPIPE ? SIGPIPE : error == EFBIG ? SIGXFSZ : 0;
    if (raised && !sigismember(&pending, raised)) {
        sigemptyset(&signals);
        sigaddset(&signals, raised);
        while (sigtimedwait(&signals, NULL, &(struct timespec){0}) < 0 && errno == EINTR) continue;
    }
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}

/* ---- Time and memory ---- */

uint64_t cpu_time_of(pid_t id) {
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(id, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

uint64_t address_space_size(void) {
    char pages[64] = "";
    int file = open("/proc/self/statm", O_RDONLY);
    if (file < 0) return 0;
    bool is_read = read(file, pages, sizeof pages - 1) > 0;
    close(file);
    return is_read ? strtoull(pages, NULL, 10) * (uint64_t)getpagesize() : 0;
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

/* The child's malloc is nobody else's, and page faults would be much of its short life. So its heap
 * grows at once by a stretch that asks for huge pages. */
static void prefer_huge_pages(void) {
    enum { STRETCH = 128 << 20, USUAL_PADDING = 128 << 10, LARGEST_ON_HEAP = 4 << 20 };
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return; /* the stretch would count */
    mallopt(M_MMAP_THRESHOLD, LARGEST_ON_HEAP);
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_TOP_PAD, STRETCH);
    uintptr_t start = (uintptr_t)sbrk(0) & -(uintptr_t)getpagesize();
    void *volatile makes_heap_grow = malloc(LARGEST_ON_HEAP / 2);
    free(makes_heap_grow);
    mallopt(M_TOP_PAD, USUAL_PADDING);
    madvise((void *)start, (uintptr_t)sbrk(0) - start, MADV_HUGEPAGE);
}

void prepare_for_short_life(void) {
    prefer_huge_pages();
    prctl(PR_SET_DUMPABLE, 0);
}
