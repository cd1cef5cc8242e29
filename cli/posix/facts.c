/* The part of lookout.h that POSIX has. */
#include "cli/lookout.h"

#include "host/posix/system.h"

#include <sys/stat.h>
#include <time.h>

static uint64_t nanoseconds_of(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

Facts facts_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return (Facts){0};
    return (Facts){file.st_dev, file.st_ino, (uint64_t)file.st_size, file.st_mode,
                   nanoseconds_of(file.st_mtim)};
}

uint64_t file_clock(void) {
    struct timespec now;
    clock_gettime(FILE_CLOCK, &now);
    return nanoseconds_of(now);
}

uint64_t file_change_time(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? nanoseconds_of(file.st_ctim) : 0;
}
