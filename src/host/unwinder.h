/* Telling the process's unwinder of code in memory, so that exceptions and backtraces pass it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The unwinder's own record, which must not move while it is known. */
typedef struct UnwinderEntry {
    void *storage[8];
} UnwinderEntry;

/* On Windows, the entries of a .pdata section, whose addresses count from `base`. Elsewhere, the
 * contents of an .eh_frame section, with four zero bytes after them. */
typedef struct UnwindTables {
    const void *start;
    size_t size;
    const void *base;
} UnwindTables;

/* False when memory runs out. */
bool unwinder_add(UnwinderEntry *entry, UnwindTables tables);
void unwinder_remove(const void *start);
