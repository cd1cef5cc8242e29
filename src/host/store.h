/* A folder of entries that only this user can change, of a bounded size. Any number of threads and
 * processes may share one, and be killed at any moment. The least recently used entries go first,
 * and a file that the store did not name is never touched. */
#pragma once

#include "base/buffer.h"
#include "base/digest.h"

typedef struct Store {
    const char *folder; /* an absolute path */
    uint64_t limit;     /* in bytes */
} Store;

enum { STORE_NOT_PRIVATE = -1 };

/* Makes the folder and those above it, as needed. Zero, STORE_NOT_PRIVATE or an errno value. */
int store_prepare(const Store *store);

/* Appends the entry. What it holds is for the caller to check. */
bool store_get(const Store *store, const Digest *key, Buffer *entry);
/* It may do nothing, as when the entry is over the limit or the disk is full. */
void store_put(const Store *store, const Digest *key, const Buffer *entry);
