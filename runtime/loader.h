/* What load.c asks of the system's loader. Each system has a file of its own: load_linux.c,
 * load_macos.c, load_windows.c, and load_nowhere.c for the rest. */
#pragma once

#include "runtime/life.h"
#include "runtime/load.h"

/* A file, and what it held when it was read. */
typedef struct Version {
    uint64_t device, inode, size, hash;
} Version;

/* Each system defines it: what it has to know of the copy that it loads. */
typedef struct Copy Copy;
extern const size_t tn_rt_copy_size;

struct Loaded {
    Loaded *next;
    Version version;
    size_t users;
    Sharing sharing;
    Life *owner;
    void *handle;
    Copy *copy; /* it begins as zeros */
};

/* Gives the handle, or NULL with the reason as the problem's message. */
void *tn_rt_loader_open(Loaded *library, Image *image, const char *path, tn_problem *problem);
/* Gives NULL, or a new handle if the system keeps the copy loaded. */
void *tn_rt_loader_close(Loaded *library);
/* After an opening that failed, too. */
void tn_rt_loader_remove_copy(Copy *copy);

/* ---- For a library that needs another ---- */

/* The open library of that very file, which gains a user; or NULL. */
Loaded *tn_rt_share_library(const Version *version);
Version tn_rt_version_of(const Image *image);
bool tn_rt_lists_inode(uint64_t inode);
