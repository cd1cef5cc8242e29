/* Readers take no lock, for an entry arrives whole, by a rename. Writers take turns by a lock on
 * the tally, a file that holds no less than what the entries take. So the folder is listed only
 * when it is full, or the tally is lost. */
#include "host/store.h"

#include "base/number.h"
#include "base/vector.h"
#include "host/folder.h"
#include "host/path.h"
#include "host/shelf.h"

#include <errno.h>
#include <stdlib.h>

static const char suffix[] = ".tnc", tally_name[] = "tally.tnc", incoming_name[] = "incoming.tnc";

enum {
    BLOCK = 4096, /* the least that a file takes */
    KEY_DIGITS = 2 * DIGEST_SIZE,
    /* A process that is stopped while it writes must not stop the others. */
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

/* ---- The folder ---- */

/* Upwards, since a path may begin with a server's name, which is no folder. */
static int make_folders(char *path) {
    int error = folder_make(path, FOLDER_PRIVATE);
    char *end = path + path_folder_length(path);
    if (error == ENOENT && end > path + path_drive_length(path) + 1) {
        char separator = *--end;
        *end = '\0';
        error = make_folders(path);
        *end = separator;
        if (!error) error = folder_make(path, FOLDER_PRIVATE);
    }
    return error == EEXIST ? 0 : error;
}

static int open_or_make_folder(const Store *store, Shelf *shelf) {
    int error = shelf_open(shelf, store->folder);
    if (error != ENOENT) return error;
    Heap heap = {0};
    Buffer path = {.heap = &heap};
    buffer_add(&path, store->folder);
    error = path.failed ? ENOMEM : make_folders((char *)buffer_text(&path));
    buffer_free(&path);
    return error ? error : shelf_open(shelf, store->folder);
}

int store_prepare(const Store *store) {
    Shelf shelf;
    int error = open_or_make_folder(store, &shelf);
    if (!error) shelf_close(&shelf);
    return error;
}

bool store_get(const Store *store, const Digest *key, Buffer *entry) {
    Shelf shelf;
    if (shelf_open(&shelf, store->folder) != 0) return false;
    bool is_read = shelf_read(&shelf, name_of(key).text, store->limit, entry);
    shelf_close(&shelf);
    return is_read;
}

/* ---- Making room ---- */

typedef struct Listed {
    uint64_t used, size;
    EntryName name;
} Listed;

typedef struct Listing {
    Heap *heap;
    VECTOR(Listed) entries;
    bool failed;
} Listing;

static void list_entry(void *data, const char *name, uint64_t size, uint64_t used) {
    Listing *listing = data;
    if (listing->failed || !is_entry_name(name)) return;
    Listed listed = {.used = used, .size = align_up(size, BLOCK)};
    memcpy(listed.name.text, name, sizeof listed.name.text);
    listing->failed = !vector_push(listing->heap, &listing->entries, listed);
}

static int compare_latest_first(const void *left, const void *right) {
    uint64_t a = ((const Listed *)left)->used, b = ((const Listed *)right)->used;
    return (a < b) - (a > b);
}

/* Keeps the latest entries that fit in `room`, and says what they take. */
static bool trim(const Shelf *shelf, Heap *heap, uint64_t room, uint64_t *taken) {
    Listing listing = {.heap = heap};
    bool is_listed = shelf_list(shelf, list_entry, &listing) && !listing.failed;
    if (listing.entries.count)
        qsort(listing.entries.items, listing.entries.count, sizeof(Listed), compare_latest_first);
    *taken = 0;
    VECTOR_EACH (listed, &listing.entries) {
        if (*taken + listed->size <= room || !shelf_remove(shelf, listed->name.text))
            *taken += listed->size;
    }
    vector_free(heap, &listing.entries);
    return is_listed;
}

/* The tally holds its number and then the complement, which damage is unlikely to keep so. A full
 * folder loses a quarter, so that it is seldom listed. */
static bool reserve(const Store *store, const Shelf *shelf, const Buffer *entry) {
    uint64_t size = align_up(entry->length, BLOCK), numbers[2];
    if (size + BLOCK > store->limit) return false;
    uint64_t room = store->limit - BLOCK - size;
    bool is_known = shelf_read_tally(shelf, numbers, sizeof numbers) && numbers[0] == ~numbers[1];
    if ((!is_known || numbers[0] > room) &&
        !trim(shelf, entry->heap, is_known ? room - room / 4 : room, &numbers[0]))
        return false;
    numbers[0] += size;
    numbers[1] = ~numbers[0];
    return shelf_write_tally(shelf, numbers, sizeof numbers);
}

/* ---- Writing ---- */

/* What a killed writer has left goes with the next turn. */
void store_put(const Store *store, const Digest *key, const Buffer *entry) {
    Shelf shelf;
    if (open_or_make_folder(store, &shelf) != 0) return;
    if (shelf_take_turn(&shelf, tally_name, MOST_MILLISECONDS_TO_WAIT)) {
        shelf_remove(&shelf, incoming_name);
        if (reserve(store, &shelf, entry) &&
            !shelf_write(&shelf, incoming_name, name_of(key).text, entry))
            shelf_remove(&shelf, incoming_name);
        shelf_end_turn(&shelf);
    }
    shelf_close(&shelf);
}
