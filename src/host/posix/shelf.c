/* Files are reached through the folder's descriptor. */
#include "host/shelf.h"

#include "host/descriptor.h"
#include "host/posix/system.h"
#include "host/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool is_private(int descriptor, mode_t kind) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && (status.st_mode & S_IFMT) == kind &&
           status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH));
}

int shelf_open(Shelf *shelf, const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return errno;
    *shelf = (Shelf){path, folder, -1};
    if (is_private(folder, S_IFDIR)) return 0;
    close(folder);
    return STORE_NOT_PRIVATE;
}

void shelf_close(const Shelf *shelf) {
    if (shelf->tally >= 0) close((int)shelf->tally);
    close((int)shelf->folder);
}

static int open_in(const Shelf *shelf, const char *name, int how) {
    return openat((int)shelf->folder, name, how | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                  S_IRUSR | S_IWUSR);
}

bool shelf_read(const Shelf *shelf, const char *name, uint64_t limit, Buffer *contents) {
    int file = open_in(shelf, name, O_RDONLY);
    if (file < 0) return false;
    bool is_read = is_private(file, S_IFREG) && descriptor_read(file, limit, contents) == 0;
    if (is_read) futimens(file, NULL);
    close(file);
    return is_read;
}

bool shelf_write(const Shelf *shelf, const char *draft, const char *name, const Buffer *contents) {
    int file = open_in(shelf, draft, O_WRONLY | O_CREAT | O_EXCL), folder = (int)shelf->folder;
    if (file < 0) return false;
    bool is_written = descriptor_write(file, contents->bytes, contents->length) == 0;
    is_written &= close(file) == 0;
    return is_written && renameat(folder, draft, folder, name) == 0;
}

bool shelf_remove(const Shelf *shelf, const char *name) {
    return unlinkat((int)shelf->folder, name, 0) == 0;
}

bool shelf_list(const Shelf *shelf, ShelfVisitor visit, void *data) {
    int own = open_in(shelf, ".", O_RDONLY | O_DIRECTORY);
    DIR *stream = own < 0 ? NULL : fdopendir(own);
    if (!stream) {
        if (own >= 0) close(own);
        return false;
    }
    for (const struct dirent *found; (found = readdir(stream));) {
        struct stat status;
        if (fstatat((int)shelf->folder, found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        visit(data, found->d_name, (uint64_t)status.st_size,
              (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec);
    }
    closedir(stream);
    return true;
}

/* ---- The tally ---- */

bool shelf_take_turn(Shelf *shelf, const char *tally_name, int milliseconds) {
    if ((shelf->tally = open_in(shelf, tally_name, O_RDWR | O_CREAT)) < 0) return false;
    for (int waited = 0; flock((int)shelf->tally, LOCK_EX | LOCK_NB) != 0; waited++) {
        if (errno != EWOULDBLOCK || waited == milliseconds) return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

/* Closing would not do: a child that was forked meanwhile has the descriptor too. */
void shelf_end_turn(const Shelf *shelf) {
    flock((int)shelf->tally, LOCK_UN);
}

bool shelf_read_tally(const Shelf *shelf, void *bytes, size_t size) {
    return pread((int)shelf->tally, bytes, size, 0) == (ssize_t)size;
}

bool shelf_write_tally(const Shelf *shelf, const void *bytes, size_t size) {
    return descriptor_write((int)shelf->tally, bytes, size) == 0;
}
