/* Examines and reads files, and replaces them by renaming a finished copy into place. */
#include "host/file.h"

#include "base/number.h"
#include "base/serial.h"
#include "host/descriptor.h"
#include "host/path.h"
#include "host/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* macOS refuses to read or write more than an int counts. */
enum { MOST_AT_ONCE = 1 << 30 };

/* ---- Examining ---- */

int file_examine(const char *path, FileFacts *facts) {
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    FileKind kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                    : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                              : FILE_SPECIAL;
    *facts = (FileFacts){kind, status.st_dev, status.st_ino, (uint64_t)status.st_size,
                         .is_readable = access(path, R_OK) == 0};
    return 0;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_same_entry(const char *one, const char *other, mode_t kind) {
    struct stat first, second;
    return stat(one, &first) == 0 && (first.st_mode & S_IFMT) == kind &&
           stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_is_same(const char *one, const char *other) {
    return is_same_entry(one, other, S_IFREG);
}

/* Unlike realpath, this goes through a link whose target is yet to be made. */
static int follow_links(const char *path, char end[PATH_MAX]) {
    enum { MOST_LINKS = 40 }; /* as Linux has it */
    if (snprintf(end, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
    for (int links = 0; links <= MOST_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(end, target, sizeof target);
        if (length < 0) return 0;
        int kept = path_is_absolute(target) ? 0 : path_folder_length(end);
        if (kept + length >= PATH_MAX) return ENAMETOOLONG;
        memcpy(end + kept, target, (size_t)length);
        end[kept + length] = '\0';
    }
    return ELOOP;
}

bool file_is_same_place(const char *one, const char *other) {
    if (access(one, F_OK) == 0) return file_is_same(one, other);
    char first[PATH_MAX], second[PATH_MAX];
    if (follow_links(one, first) || follow_links(other, second) || !*path_name(first) ||
        strcmp(path_name(first), path_name(second)) != 0)
        return false;
    memcpy(first + path_folder_length(first), ".", sizeof ".");
    memcpy(second + path_folder_length(second), ".", sizeof ".");
    return is_same_entry(first, second, S_IFDIR);
}

int file_resolve(const char *path, Buffer *resolved) {
    char whole[PATH_MAX];
    if (!realpath(path, whole)) return errno;
    buffer_add(resolved, whole);
    return resolved->failed ? ENOMEM : 0;
}

/* ---- Reading ---- */

/* The size is only a guess: a pipe has none, and a file may grow. */
int descriptor_read(int descriptor, size_t limit, Buffer *contents) {
    enum { BLOCK = 4096 };
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    if (expected > limit) return EFBIG;
    for (size_t room = BLOCK + expected, start = contents->length;;) {
        char *end = buffer_extend(contents, room);
        if (!end) return ENOMEM;
        ssize_t size = read(descriptor, end, min_u64(room, MOST_AT_ONCE));
        size_t unused = size > 0 ? room - (size_t)size : room;
        contents->length -= unused;
        if (size == 0) return 0;
        if (size < 0 && errno != EINTR) return errno;
        if (contents->length - start > limit) return EFBIG;
        room = unused ? unused : contents->length - start;
    }
}

int file_read_within(const char *path, size_t limit, Buffer *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = descriptor_read(descriptor, limit, contents);
    close(descriptor);
    return error;
}

int file_read(const char *path, Buffer *contents) {
    return file_read_within(path, SIZE_MAX, contents);
}

/* ---- Writing ---- */

int descriptor_write_plainly(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, bytes + done, min_u64(size - done, MOST_AT_ONCE));
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) done += (size_t)written;
    }
    return 0;
}

static int write_and_close(int descriptor, const NewFile *file) {
    int error = descriptor_write(descriptor, file->bytes, file->size);
    /* A nameless file keeps no part of the bytes. A device refuses this, and no harm is done. */
    if (error) (void)!ftruncate(descriptor, 0);
    return close(descriptor) != 0 && !error ? errno : error;
}

/* A file on its way into place. `file` is NULL when nothing is left to do. */
typedef struct Replacement {
    const NewFile *file;
    char place[PATH_MAX];
    char copy[PATH_MAX]; /* empty unless it exists */
} Replacement;

/* What cannot be renamed over is written at once: a device, a pipe, or a file with no name. */
static int find_place(Replacement *replacement) {
    const NewFile *file = replacement->file;
    int error = follow_links(file->path, replacement->place);
    if (error || access(file->path, F_OK) != 0 || file_is_same(file->path, replacement->place))
        return error;
    replacement->file = NULL;
    int descriptor = open(file->path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, file);
}

/* In the same folder, since a rename cannot leave its file system. */
static int write_copy(Replacement *replacement) {
    const char *place = replacement->place;
    mode_t mode = replacement->file->mode == FILE_EXECUTABLE ? 0777 : 0666;
    int error = EEXIST;
    while (error == EEXIST) {
        error = ENAMETOOLONG;
        if (snprintf(replacement->copy, PATH_MAX, "%.*s.tenon-%d-%u", path_folder_length(place),
                     place, getpid(), serial_next()) >= PATH_MAX)
            break;
        int descriptor = open(replacement->copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0) return write_and_close(descriptor, replacement->file);
        error = errno;
    }
    replacement->copy[0] = '\0';
    return error;
}

static int rename_copy(Replacement *replacement) {
    if (rename(replacement->copy, replacement->place) != 0) return errno;
    replacement->copy[0] = '\0';
    return 0;
}

static int for_both(int (*step)(Replacement *), Replacement both[2], const char **failed) {
    int error = 0;
    for (int i = 0; i < 2 && !error; i++) {
        if (!both[i].file) continue;
        *failed = both[i].file->path;
        error = step(&both[i]);
    }
    return error;
}

int file_replace_both(const NewFile *first, const NewFile *second, const char **failed) {
    Replacement both[2] = {{.file = first}, {.file = second}};
    int error = for_both(find_place, both, failed);
    if (error) return error;

    /* Signals wait, so that none leaves an unfinished copy behind. */
    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &former);
    error = for_both(write_copy, both, failed);
    if (!error) error = for_both(rename_copy, both, failed);
    for (int i = 0; i < 2; i++)
        if (both[i].copy[0]) unlink(both[i].copy);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}

int file_replace(const char *path, const void *bytes, size_t size, FileMode mode) {
    return file_replace_both(NULL, &(NewFile){path, bytes, size, mode}, &path);
}
