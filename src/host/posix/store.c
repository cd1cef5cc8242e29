/* Readers take no lock, for an entry arrives whole, by a rename. Writers take turns by a lock on
 * the tally, a file that holds no less than what the entries take. So the folder is listed only
 * when it is full, or the tally is lost. */
#include "host/store.h"

#include "base/number.h"
#include "base/vector.h"
#include "host/descriptor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char suffix[] = ".tnc", tally_name[] = "tally.tnc", incoming_name[] = "incoming.tnc";

enum {
    BLOCK = 4096, /* the least that a file takes */
    KEY_DIGITS = 2 * DIGEST_SIZE,
    OPENING = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
    MOST_MILLISECONDS_TO_WAIT = 100,
};

typedef struct EntryName {
    char text[KEY_DIGITS + sizeof suffix];
} EntryName;

static EntryName name_of(const Digest *key) {
    EntryName name;
    for (int i = 0; i < KEY_DIGITS; i++)
        name.text[i] = "0123456789abcdef"[key->bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    memcpy(name.text + KEY_DIGITS, suffix, sizeof suffix);
    return name;
}

static bool is_entry_name(const char *name) {
    return strspn(name, "0123456789abcdef") == KEY_DIGITS && strcmp(name + KEY_DIGITS, suffix) == 0;
}

/* ---- The folder. It is judged once it is open, so that no change of its path can matter. ---- */

static bool is_private(int descriptor, mode_t kind, struct stat *status) {
    return fstat(descriptor, status) == 0 && (status->st_mode & S_IFMT) == kind &&
           status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

static int open_folder(const Store *store, int *folder) {
    if ((*folder = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0) return errno;
    if (is_private(*folder, S_IFDIR, &(struct stat){0})) return 0;
    close(*folder);
    return STORE_NOT_PRIVATE;
}

static int open_or_make_folder(const Store *store, int *folder) {
    int error = open_folder(store, folder);
    char path[PATH_MAX];
    if (error != ENOENT || snprintf(path, sizeof path, "%s/", store->folder) >= PATH_MAX)
        return error;
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) return errno;
    }
    return open_folder(store, folder);
}

int store_prepare(const Store *store) {
    int folder, error = open_or_make_folder(store, &folder);
    if (!error) close(folder);
    return error;
}

bool store_get(const Store *store, const Digest *key, Buffer *entry) {
    int folder;
    if (open_folder(store, &folder) != 0) return false;
    int file = openat(folder, name_of(key).text, O_RDONLY | OPENING);
    close(folder);
    if (file < 0) return false;
    struct stat status;
    bool is_read =
        is_private(file, S_IFREG, &status) && descriptor_read(file, store->limit, entry) == 0;
    if (is_read) futimens(file, NULL);
    close(file);
    return is_read;
}

/* ---- Making room ---- */

typedef struct Listed {
    struct timespec used;
    uint64_t size;
    EntryName name;
} Listed;

typedef VECTOR(Listed) Listing;

static bool list_entries(int folder, Heap *heap, Listing *listing) {
    int own = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = own < 0 ? NULL : fdopendir(own);
    if (!stream) {
        if (own >= 0) close(own);
        return false;
    }
    bool is_whole = true;
    for (const struct dirent *found; is_whole && (found = readdir(stream));) {
        struct stat status;
        if (!is_entry_name(found->d_name) ||
            fstatat(folder, found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        Listed listed = {.used = status.st_mtim, .size = align_up((uint64_t)status.st_size, BLOCK)};
        memcpy(listed.name.text, found->d_name, sizeof listed.name.text);
        is_whole = vector_push(heap, listing, listed);
    }
    closedir(stream);
    return is_whole;
}

static int compare_latest_first(const void *left, const void *right) {
    struct timespec a = ((const Listed *)left)->used, b = ((const Listed *)right)->used;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
                                : (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* Keeps the latest entries that fit in `room`, and says what they take. */
static bool trim(int folder, Heap *heap, uint64_t room, uint64_t *taken) {
    Listing listing = {0};
    bool is_listed = list_entries(folder, heap, &listing);
    if (listing.count) qsort(listing.items, listing.count, sizeof(Listed), compare_latest_first);
    *taken = 0;
    VECTOR_EACH (listed, &listing) {
        if (*taken + listed->size <= room || unlinkat(folder, listed->name.text, 0) != 0)
            *taken += listed->size;
    }
    vector_free(heap, &listing);
    return is_listed;
}

/* The tally holds its number and then the complement, which damage is unlikely to keep so. A full
 * folder loses a quarter, so that it is seldom listed. */
static bool reserve(const Store *store, int folder, int tally, const Buffer *entry) {
    uint64_t size = align_up(entry->length, BLOCK), numbers[2];
    if (size + BLOCK > store->limit) return false;
    uint64_t room = store->limit - BLOCK - size;
    bool is_known =
        pread(tally, numbers, sizeof numbers, 0) == sizeof numbers && numbers[0] == ~numbers[1];
    if ((!is_known || numbers[0] > room) &&
        !trim(folder, entry->heap, is_known ? room - room / 4 : room, &numbers[0]))
        return false;
    numbers[0] += size;
    numbers[1] = ~numbers[0];
    return descriptor_write(tally, numbers, sizeof numbers) == 0;
}

/* ---- Writing ---- */

/* A process that is stopped while it writes must not stop the others. */
static bool take_turn(int tally) {
    for (int waited = 0; flock(tally, LOCK_EX | LOCK_NB) != 0; waited++) {
        if (errno != EWOULDBLOCK || waited == MOST_MILLISECONDS_TO_WAIT) return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

/* What a killed writer has left goes with the next turn. */
static void write_entry(int folder, const Digest *key, const Buffer *entry) {
    int file =
        openat(folder, incoming_name, O_WRONLY | O_CREAT | O_EXCL | OPENING, S_IRUSR | S_IWUSR);
    if (file < 0) return;
    bool is_written = descriptor_write(file, entry->bytes, entry->length) == 0;
    is_written &= close(file) == 0;
    if (!is_written || renameat(folder, incoming_name, folder, name_of(key).text) != 0)
        unlinkat(folder, incoming_name, 0);
}

void store_put(const Store *store, const Digest *key, const Buffer *entry) {
    int folder;
    if (open_or_make_folder(store, &folder) != 0) return;
    int tally = openat(folder, tally_name, O_RDWR | O_CREAT | OPENING, S_IRUSR | S_IWUSR);
    if (tally >= 0 && take_turn(tally)) {
        unlinkat(folder, incoming_name, 0);
        if (reserve(store, folder, tally, entry)) write_entry(folder, key, entry);
        flock(tally, LOCK_UN); /* a child that was forked meanwhile has the descriptor too */
    }
    if (tally >= 0) close(tally);
    close(folder);
}
