/* Reads files, and replaces them by renaming a finished copy into place. */
#include "host/file.h"

#include "base/serial.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_all(int descriptor, Buffer *contents) {
    char block[16384];
    for (ssize_t size; (size = read(descriptor, block, sizeof block)) != 0;) {
        if (size < 0 && errno != EINTR) return errno;
        if (size > 0) buffer_append(contents, block, (size_t)size);
    }
    return contents->failed ? ENOMEM : 0;
}

int file_read(const char *path, Buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = read_all(descriptor, contents);
    close(descriptor);
    return error;
}

static int write_and_close(int descriptor, const char *bytes, size_t size) {
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            error = errno;
    }
    return close(descriptor) != 0 && !error ? errno : error;
}

/* In the same folder as `path`, since a rename cannot leave its file system. */
static int create_beside(const char *path, mode_t mode, char name[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    for (;;) {
        if (snprintf(name, PATH_MAX, "%.*s.tenon-%d-%u", folder_length, path, getpid(),
                     serial_next()) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

static int write_beside_and_rename(const char *path, const void *bytes, size_t size, mode_t mode) {
    char temporary[PATH_MAX];
    int descriptor = create_beside(path, mode, temporary);
    if (descriptor < 0) return errno;
    int error = write_and_close(descriptor, bytes, size);
    if (!error && rename(temporary, path) != 0) error = errno;
    if (error) unlink(temporary);
    return error;
}

int file_replace(const char *path, const void *bytes, size_t size, mode_t mode) {
    struct stat status;
    char resolved[PATH_MAX];
    if (realpath(path, resolved)) path = resolved;
    /* What is still a link leads to nothing with a name, so there is no earlier file to spare. */
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
        return descriptor < 0 ? errno : write_and_close(descriptor, bytes, size);
    }

    /* Signals wait, so that none leaves the unfinished copy behind. */
    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &former);
    int error = write_beside_and_rename(path, bytes, size, mode);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}
