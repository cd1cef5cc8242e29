#include "host/memory_file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Such a file counts against the limit on the size of files, and to pass that would end the process
 * with a signal. */
int memory_file_new(const char *name, size_t size) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) return errno = EFBIG, -1;
    int file = memfd_create(name, MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)size) == 0) return file;
    int error = errno;
    close(file);
    return errno = error, -1;
}

void *memory_file_map(size_t size, char *path, size_t capacity) {
    int file = memory_file_new("tenon", size);
    if (file < 0) return NULL;
    snprintf(path, capacity, "/proc/self/fd/%d", file);
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (bytes != MAP_FAILED) return bytes;
    close(file);
    return NULL;
}
