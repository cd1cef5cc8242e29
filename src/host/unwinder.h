/* Telling the process's unwinder of code in memory, so that exceptions and backtraces pass it. */
#pragma once

/* The unwinder's own record, which must not move while it is known. */
typedef struct UnwinderEntry {
    void *storage[8];
} UnwinderEntry;

/* `frames` has the contents of an .eh_frame section, with four zero bytes after them. */
void unwinder_add(UnwinderEntry *entry, const void *frames);
void unwinder_remove(const void *frames);
