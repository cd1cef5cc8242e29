/* Regions of mapped memory, each handed out first fit. */
#include "backend/x64/pool.h"

#include "backend/x64/definition.h"
#include "backend/x64/memory_file.h"
#include "base/vector.h"

#include <pthread.h>
#include <string.h>

enum { PAGE = 4096, GRAIN = 64, USUAL_SIZE = 1 << 20, FRESH_STRIDE = 1 << 28, TRAP_OPCODE = 0xcc };
enum { CODE, DATA };

typedef struct Space {
    uint8_t *start;
    size_t size;
    VECTOR(Extent) free; /* by rising offset, and never touching */
} Space;

/* Its data follows its code. */
struct Region {
    Region *next;
    Space spaces[2];
    uint8_t *writable_code;
    uint32_t lease_count;
    /* It belongs to one image, and goes with it: a large image, or one that is to be debugged. A
     * debugger can put a breakpoint only in a private mapping, which then stops following the
     * writable one. */
    bool is_exclusive;
    unsigned forks; /* how many had happened when it was mapped */
};

/* ---- Forks. Parent and child go on sharing the pages of code, so neither may write to them
 * again. Only a count for the whole process can tell the parent. ---- */

static atomic_uint fork_count;

static void count_fork(void) {
    fork_count++;
}

static void watch_forks(void) {
    pthread_atfork(count_fork, NULL, NULL);
}

static bool is_frozen(const Region *region) {
    return region->forks != fork_count;
}

/* ---- Extents ---- */

static void remove_extent(Space *space, uint32_t index) {
    Extent *extent = &space->free.items[index];
    memmove(extent, extent + 1, (--space->free.count - index) * sizeof *extent);
}

/* With room to align its start. */
static uint64_t extent_size(Demand demand) {
    return demand.size ? align_up(demand.size, GRAIN) + max_u64(demand.alignment, GRAIN) - GRAIN
                       : 0;
}

/* The count of free extents when none is large enough. */
static uint32_t find_extent(const Space *space, uint64_t size) {
    uint32_t index = 0;
    while (index < space->free.count && space->free.items[index].size < size) index++;
    return index;
}

static bool has_room(const Space *space, Demand demand) {
    return !demand.size || find_extent(space, extent_size(demand)) < space->free.count;
}

static Extent take_extent(Space *space, Demand demand) {
    uint32_t size = (uint32_t)extent_size(demand), index = find_extent(space, size);
    if (size == 0) return (Extent){0};
    Extent *free = &space->free.items[index], taken = {free->offset, size};
    *free = (Extent){free->offset + size, free->size - size};
    if (free->size == 0) remove_extent(space, index);
    return taken;
}

/* The vector has room: leases part the free extents, and it has an item for each. */
static void give_extent(Space *space, Extent given) {
    if (given.size == 0) return;
    Extent *all = space->free.items;
    uint32_t index = space->free.count;
    while (index > 0 && all[index - 1].offset > given.offset) index--;
    if (index < space->free.count && given.offset + given.size == all[index].offset) {
        given.size += all[index].size;
        remove_extent(space, index);
    }
    if (index > 0 && all[index - 1].offset + all[index - 1].size == given.offset) {
        all[index - 1].size += given.size;
        return;
    }
    memmove(&all[index + 1], &all[index], (space->free.count++ - index) * sizeof *all);
    all[index] = given;
}

/* ---- Regions ---- */

static void free_region(Pool *pool, Region *region) {
    Space *code = &region->spaces[CODE], *data = &region->spaces[DATA];
    if (code->start) munmap(code->start, code->size + data->size);
    if (region->writable_code) munmap(region->writable_code, code->size);
    vector_free(&pool->heap, &code->free);
    vector_free(&pool->heap, &data->free);
    heap_free(&pool->heap, region);
}

static bool map(uint8_t **mapped, void *address, size_t size, int permissions, int flags,
                int file) {
    void *pages = mmap(address, size, permissions, flags, file, 0);
    if (pages == MAP_FAILED) return false;
    *mapped = pages;
    return true;
}

static bool map_views(Region *region, int file, uintptr_t hint) {
    Space *code = &region->spaces[CODE], *data = &region->spaces[DATA];
    int eagerly = region->is_exclusive ? MAP_POPULATE : 0;
    int sharing = region->is_exclusive ? MAP_PRIVATE : MAP_SHARED;
    if (!map(&code->start, (void *)hint, code->size + data->size, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1))
        return false;
    data->start = code->start + code->size;
    return map(&code->start, code->start, code->size, PROT_READ | PROT_EXEC, sharing | MAP_FIXED,
               file) &&
           map(&region->writable_code, NULL, code->size, PROT_READ | PROT_WRITE,
               MAP_SHARED | eagerly, file);
}

static bool map_region(Job *job, Region *region, uintptr_t hint) {
    int file = memory_file_new("tenon-jit", region->spaces[CODE].size);
    bool is_mapped = file >= 0 && map_views(region, file, hint);
    if (!is_mapped)
        job_fail(job, errno == ENOMEM ? TN_ERROR_MEMORY : TN_ERROR_BACKEND,
                 "cannot map pages for code: %s", strerror(errno));
    if (file >= 0) close(file);
    return is_mapped;
}

static bool size_space(Job *job, Region *region, int which, Demand demand) {
    Space *space = &region->spaces[which];
    space->size = region->is_exclusive ? align_up(extent_size(demand) + 1, PAGE) : USUAL_SIZE;
    return vector_push(&job->heap, &space->free, (Extent){0, (uint32_t)space->size});
}

static Region *add_region(Pool *pool, Job *job, Demand code, Demand data, bool is_exclusive) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    Region *region = heap_allocate_zeroed(&job->heap, 1, sizeof *region);
    if (!region) return NULL;
    region->forks = fork_count;
    region->is_exclusive = is_exclusive;
    if (!size_space(job, region, CODE, code) || !size_space(job, region, DATA, data) ||
        !map_region(job, region, is_exclusive ? pool->fresh_address : 0)) {
        free_region(pool, region);
        return NULL;
    }
    if (is_exclusive) pool->fresh_address = (uintptr_t)region->spaces[CODE].start - FRESH_STRIDE;
    region->next = pool->regions;
    return pool->regions = region;
}

static bool is_reusable(const Region *region) {
    return !region->is_exclusive && !is_frozen(region);
}

/* One empty region is kept for the next image. */
static void drop_empty_regions(Pool *pool) {
    bool has_spare = false;
    for (Region **link = &pool->regions; *link;) {
        Region *region = *link;
        if (region->lease_count == 0 && (has_spare || !is_reusable(region))) {
            *link = region->next;
            free_region(pool, region);
        } else {
            has_spare |= region->lease_count == 0;
            link = &region->next;
        }
    }
}

/* ---- Leases ---- */

static Region *find_region(const Pool *pool, Demand code, Demand data) {
    for (Region *region = pool->regions; region; region = region->next)
        if (is_reusable(region) && has_room(&region->spaces[CODE], code) &&
            has_room(&region->spaces[DATA], data))
            return region;
    return NULL;
}

static uint8_t *aligned_start(const Space *space, Extent extent, Demand demand) {
    uint8_t *start = space->start + extent.offset;
    return start + (-(uintptr_t)start & (demand.alignment - 1));
}

bool pool_lease(Pool *pool, Job *job, Demand code, Demand data, Lease *lease) {
    if (extent_size(code) + extent_size(data) > MAX_IMAGE_SIZE - USUAL_SIZE)
        return job_fail(job, TN_ERROR_LIMIT, "the module's code and data reach 2 GiB");
    bool is_exclusive =
        job->options.debug_info || max_u64(extent_size(code), extent_size(data)) > USUAL_SIZE;
    Region *region = is_exclusive ? NULL : find_region(pool, code, data);
    if (!region && !(region = add_region(pool, job, code, data, is_exclusive))) return false;
    Space *spaces = region->spaces;
    for (Space *space = spaces; space < spaces + 2; space++)
        if (!vector_reserve(&job->heap, &space->free, region->lease_count + 2 - space->free.count))
            return false;
    region->lease_count++;
    *lease =
        (Lease){.region = region,
                .extents = {take_extent(&spaces[CODE], code), take_extent(&spaces[DATA], data)}};
    lease->code = aligned_start(&spaces[CODE], lease->extents[CODE], code);
    lease->data = aligned_start(&spaces[DATA], lease->extents[DATA], data);
    lease->writable_code = region->writable_code + (lease->code - spaces[CODE].start);
    return true;
}

/* Until its place is taken again, a call to released code traps. */
void pool_return(Pool *pool, const Lease *lease) {
    Region *region = lease->region;
    Extent code = lease->extents[CODE], data = lease->extents[DATA];
    if (is_reusable(region)) {
        memset(region->writable_code + code.offset, TRAP_OPCODE, code.size);
        memset(region->spaces[DATA].start + data.offset, 0, data.size);
        give_extent(&region->spaces[CODE], code);
        give_extent(&region->spaces[DATA], data);
    }
    if (--region->lease_count == 0) drop_empty_regions(pool);
}

void pool_free(Pool *pool) {
    for (Region *region; (region = pool->regions);) {
        pool->regions = region->next;
        free_region(pool, region);
    }
}
