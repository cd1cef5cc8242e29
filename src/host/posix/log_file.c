#include "host/log_file.h"

#include "host/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* To pass the limit on the size of files would end the process with a signal. */
static int check_file(int file, size_t size, LogMode mode) {
    struct stat facts;
    struct rlimit limit;
    if (fstat(file, &facts) != 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0) return errno;
    if (!S_ISREG(facts.st_mode) || facts.st_uid != geteuid() || facts.st_nlink != 1) return EACCES;
    return (mode == LOG_APPEND ? (uint64_t)facts.st_size : 0) + size > limit.rlim_cur ? EFBIG : 0;
}

static int fill(int file, const void *bytes, size_t size, LogMode mode) {
    int error = check_file(file, size, mode);
    if (error) return error;
    if (mode == LOG_START_MAPPED && ftruncate(file, 0) != 0) return errno;
    if (size == 0) return 0;
    ssize_t written = write(file, bytes, size);
    if (written != (ssize_t)size) return written < 0 ? errno : ENOSPC;
    if (mode == LOG_APPEND) return 0;
    return mmap(NULL, size, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0) == MAP_FAILED ? errno : 0;
}

int log_write(const char *path, const void *bytes, size_t size, LogMode mode) {
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                    S_IRUSR | S_IWUSR);
    if (file < 0) return errno;
    int error = fill(file, bytes, size, mode);
    close(file);
    return error;
}

uint32_t process_number(void) {
    return (uint32_t)getpid();
}

const char *environment_value(const char *name) {
    const char *value = trusted_environment_value(name);
    return value && *value ? value : NULL;
}
