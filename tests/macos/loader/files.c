/* Files, with the numbers and the record of Apple's <fcntl.h> and <sys/stat.h>. */
#include "loader.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Facts {
    int32_t device;
    uint16_t mode, links;
    uint64_t inode;
    uint32_t user, group, special_device;
    struct timespec read, modified, changed, made;
    int64_t size, rest[5];
} Facts;

static int convert(int result, const struct stat *own, Facts *facts) {
    if (result == 0)
        *facts = (Facts){(int32_t)own->st_dev, (uint16_t)own->st_mode,   (uint16_t)own->st_nlink,
                         own->st_ino,          .modified = own->st_mtim, .changed = own->st_ctim,
                         .size = own->st_size};
    return result;
}

static int examine_path(const char *path, Facts *facts) {
    struct stat own;
    return convert(stat(path, &own), &own, facts);
}

static int examine_file(int file, Facts *facts) {
    struct stat own;
    return convert(fstat(file, &own), &own, facts);
}

static int open_file(const char *path, int flags, ...) {
    static const int meanings[][2] = {{0x4, O_NONBLOCK}, {0x8, O_APPEND}, {0x200, O_CREAT},
                                      {0x400, O_TRUNC},  {0x800, O_EXCL}, {0x1000000, O_CLOEXEC}};
    int own = flags & O_ACCMODE;
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (flags & meanings[i][0]) own |= meanings[i][1];
    START_LIST(list, flags);
    int mode = own & O_CREAT ? va_arg(list, int) : 0;
    va_end(list);
    return open(path, own, mode);
}

const Export file_exports[] = {
    {"open", (void *)open_file},
    {"stat", (void *)examine_path},
    {"fstat", (void *)examine_file},
    {"stat$INODE64", (void *)examine_path},
    {"fstat$INODE64", (void *)examine_file},
    {"realpath$DARWIN_EXTSN", (void *)realpath},
    {0},
};
