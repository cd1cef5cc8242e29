#include "host/memory_file.h"

#include <errno.h>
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
