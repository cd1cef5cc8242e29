/* What a loader and a reloadable library know of each other. The loader of files is file.c, and a
 * JIT is another. */
#pragma once

#include "tenon/reload.h"

enum { MOST_RELEASE_RANGES = 2 };

/* One version of the code, loaded. */
typedef struct Release {
    const tn_table *table;
    /* All of its memory, which goes with it. */
    struct {
        uintptr_t start;
        size_t size;
    } ranges[MOST_RELEASE_RANGES];
    void *handle;
    void (*unload)(void *handle);
} Release;

/* How much of its memory there is from the address on; zero for an address elsewhere. */
static inline size_t tn_rt_room_in_release(const Release *release, uintptr_t address) {
    for (size_t i = 0; i < MOST_RELEASE_RANGES; i++)
        if (address - release->ranges[i].start < release->ranges[i].size)
            return release->ranges[i].start + release->ranges[i].size - address;
    return 0;
}

/* Both take the release over, and unload it if they fail. */
tn_reloadable *tn_rt_reloadable_new(Release first, tn_problem *problem);
bool tn_rt_reloadable_switch(tn_reloadable *library, Release next, tn_problem *problem);

const Release *tn_rt_current_release(const tn_reloadable *library);
