/* The list of open libraries, which any thread may change. */
#include "runtime/open_list.h"

#include "runtime/life.h"

#include <string.h>

static struct {
    bool is_locked;
    Listing *first;
} open_libraries;

uint64_t tn_rt_hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * 0xff51afd7ed558ccdU;
        hash ^= hash >> 32;
    }
    return hash;
}

Loaded *tn_rt_share_library(const Version *version) {
    tn_rt_lock(&open_libraries.is_locked);
    Listing *library = open_libraries.first;
    while (library && (library->sharing == LOAD_PRIVATE ||
                       memcmp(&library->version, version, sizeof *version) != 0))
        library = library->next;
    if (library) library->users++;
    tn_rt_unlock(&open_libraries.is_locked);
    return (Loaded *)library;
}

bool tn_rt_lists_inode(uint64_t inode) {
    tn_rt_lock(&open_libraries.is_locked);
    const Listing *library = open_libraries.first;
    while (library && library->version.inode != inode) library = library->next;
    tn_rt_unlock(&open_libraries.is_locked);
    return library;
}

void tn_rt_list_library(Listing *library) {
    tn_rt_lock(&open_libraries.is_locked);
    library->next = open_libraries.first;
    open_libraries.first = library;
    tn_rt_unlock(&open_libraries.is_locked);
}

bool tn_rt_leave_library(Listing *library) {
    tn_rt_lock(&open_libraries.is_locked);
    bool is_last = --library->users == 0;
    Listing **link = &open_libraries.first;
    while (is_last && *link != library) link = &(*link)->next;
    if (is_last) *link = library->next;
    tn_rt_unlock(&open_libraries.is_locked);
    return is_last;
}
