/* Pages for loaded code. Mapping pages and changing their permissions cost more than compiling a
 * small function, so they are mapped once and shared by many images. Each page of code is mapped
 * twice: executable where it runs, and writable somewhere else. */
#pragma once

#include "code/job.h"

typedef struct Region Region;

/* A zeroed one, with its heap set, is empty. */
typedef struct Pool {
    Heap heap;
    Region *regions;
    /* Where to ask for the next exclusive region. GDB believes that its breakpoints are still in
     * place when new code appears at the address of old, so addresses are better not repeated. */
    uintptr_t fresh_address;
} Pool;

typedef struct Demand {
    uint64_t size, alignment;
} Demand;

typedef struct Extent {
    uint32_t offset, size;
} Extent;

/* The code and data of one image, within 2 GiB of each other. The data begins as zeros. */
typedef struct Lease {
    uint8_t *code, *writable_code, *data;
    Region *region;
    Extent extents[2];
} Lease;

bool pool_lease(Pool *pool, Job *job, Demand code, Demand data, Lease *lease);
void pool_return(Pool *pool, const Lease *lease);
/* Every lease has been returned. */
void pool_free(Pool *pool);
