/* The libraries that are open. Whoever opens an unchanged file gets the one library, with the one
 * set of variables. */
#pragma once

#include "runtime/load.h"

/* A file, and what it held when it was read. */
typedef struct Version {
    uint64_t device, inode, size, hash;
} Version;

/* The first member of a Loaded. */
typedef struct Listing {
    struct Listing *next;
    Version version;
    size_t users;
    Sharing sharing;
} Listing;

uint64_t tn_rt_hash_bytes(const void *bytes, size_t size);

static inline Version tn_rt_version_of(const Image *image) {
    return (Version){image->device, image->inode, image->size,
                     tn_rt_hash_bytes(image->bytes, image->size)};
}

/* It gains a user. NULL when none has that version. */
Loaded *tn_rt_share_library(const Version *version);
bool tn_rt_lists_inode(uint64_t inode);
void tn_rt_list_library(Listing *library);
/* True for the last user, whereupon it is no longer listed. */
bool tn_rt_leave_library(Listing *library);
