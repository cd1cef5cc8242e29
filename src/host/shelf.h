/* Within this folder: a store's folder while it is open. It is judged then, so that no change of
 * its path can matter. No link in it is followed. */
#pragma once

#include "base/buffer.h"

typedef struct Shelf {
    const char *path;
    intptr_t folder, tally; /* the system's handles; the second is -1 until a turn is asked for */
} Shelf;

/* Zero, STORE_NOT_PRIVATE or an errno value. Only after zero is it closed. */
int shelf_open(Shelf *shelf, const char *path);
void shelf_close(const Shelf *shelf);

/* Appends a file that nobody else could have changed, which then counts as used. */
bool shelf_read(const Shelf *shelf, const char *name, uint64_t limit, Buffer *contents);
/* Writes the new file `draft`, and then gives it the name. A failure may leave the draft. */
bool shelf_write(const Shelf *shelf, const char *draft, const char *name, const Buffer *contents);
bool shelf_remove(const Shelf *shelf, const char *name);

/* A later use has a higher number. */
typedef void (*ShelfVisitor)(void *data, const char *name, uint64_t size, uint64_t used);
bool shelf_list(const Shelf *shelf, ShelfVisitor visit, void *data);

/* Makes the tally if there is none, and locks it, unless that would take longer than the time. */
bool shelf_take_turn(Shelf *shelf, const char *tally_name, int milliseconds);
void shelf_end_turn(const Shelf *shelf);
/* Each at most once in a turn, and from the tally's start. */
bool shelf_read_tally(const Shelf *shelf, void *bytes, size_t size);
bool shelf_write_tally(const Shelf *shelf, const void *bytes, size_t size);
