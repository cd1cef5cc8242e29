/* The libraries that are open. Whoever opens an unchanged file gets the one library, with the one
 * set of variables. */
#include "runtime/loader.h"
#include "runtime/problem.h"

#include <stdlib.h>
#include <string.h>

static struct {
    bool is_locked;
    Loaded *first;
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

Version tn_rt_version_of(const Image *image) {
    return (Version){image->device, image->inode, image->size,
                     tn_rt_hash_bytes(image->bytes, image->size)};
}

/* ---- The list, which any thread may change ---- */

static Loaded *find_shared(const Version *version) {
    Loaded *library = open_libraries.first;
    while (library && (library->sharing == LOAD_PRIVATE ||
                       memcmp(&library->version, version, sizeof *version) != 0))
        library = library->next;
    return library;
}

Loaded *tn_rt_share_library(const Version *version) {
    tn_rt_lock(&open_libraries.is_locked);
    Loaded *library = find_shared(version);
    if (library) library->users++;
    tn_rt_unlock(&open_libraries.is_locked);
    return library;
}

bool tn_rt_lists_inode(uint64_t inode) {
    tn_rt_lock(&open_libraries.is_locked);
    const Loaded *library = open_libraries.first;
    while (library && library->version.inode != inode) library = library->next;
    tn_rt_unlock(&open_libraries.is_locked);
    return library;
}

/* Another thread may have loaded the same file meanwhile. Then this copy becomes private, and the
 * result is that one, which gets as many more users as this has. */
static Loaded *list_library(Loaded *library) {
    tn_rt_lock(&open_libraries.is_locked);
    Loaded *earlier = library->sharing == LOAD_SHARED ? find_shared(&library->version) : NULL;
    if (earlier) earlier->users += library->users, library->sharing = LOAD_PRIVATE;
    library->next = open_libraries.first;
    open_libraries.first = library;
    tn_rt_unlock(&open_libraries.is_locked);
    return earlier;
}

/* True for the last user, whereupon it is no longer listed. */
static bool leave_library(Loaded *library) {
    tn_rt_lock(&open_libraries.is_locked);
    bool is_last = --library->users == 0;
    Loaded **link = &open_libraries.first;
    while (is_last && *link != library) link = &(*link)->next;
    if (is_last) *link = library->next;
    tn_rt_unlock(&open_libraries.is_locked);
    return is_last;
}

/* ---- Loading ---- */

static void free_library(Loaded *library) {
    tn_rt_owner_end(library->owner);
    tn_rt_loader_remove_copy(library->copy);
    free(library);
}

Loaded *tn_rt_load_library(Image *image, const char *path, Sharing sharing, tn_problem *problem) {
    Version version = sharing == LOAD_SHARED ? tn_rt_version_of(image) : (Version){0};
    Loaded *library = sharing == LOAD_SHARED ? tn_rt_share_library(&version) : NULL;
    if (library) return library;
    library = calloc(1, sizeof *library + tn_rt_copy_size);
    Life *owner = library ? tn_rt_owner_new() : NULL;
    if (!owner) {
        free(library);
        tn_rt_fail_memory(problem);
        return NULL;
    }
    *library = (Loaded){NULL, version, 1, sharing, owner, .copy = (Copy *)(library + 1)};
    if (!(library->handle = tn_rt_loader_open(library, image, path, problem))) {
        free_library(library);
        return NULL;
    }
    /* To wait for another thread's loading instead could deadlock with the system's own lock. */
    Loaded *earlier = list_library(library);
    if (earlier) tn_rt_unload_library(library);
    return earlier ? earlier : library;
}

/* A system keeps a library that asks to stay, or that another has bound to. So does this. */
void tn_rt_unload_library(Loaded *library) {
    if (!leave_library(library)) return;
    if ((library->handle = tn_rt_loader_close(library)))
        list_library(library);
    else
        free_library(library);
}
