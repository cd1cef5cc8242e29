/* Regions of mapped memory, of two kinds.
 *
 * The code of a twinned region is mapped twice: executable where it runs, and writable somewhere
 * else. So small images lie close together, and a room serves one after another. In a plain region
 * each image has whole pages, which are written, then made executable, and never used again. That
 * suits a first image, large ones, debuggers, processes that fork often, and systems that refuse a
 * twin. On macOS every region is twinned, and its twin is a draft that sealing copies. */
#include "jit/memory.h"

#include "base/vector.h"
#include "host/fork.h"
#include "host/pages.h"

#include <errno.h>
#include <string.h>

enum { GRAIN = 64, MOST_FROZEN = 16, FRESH_STRIDE = 1 << 28 };
enum { CODE, DATA };

#define PAST_ALL_MEMORY ((uint64_t)1 << 60)

typedef struct Space {
    uint8_t *start;
    size_t size;
    VECTOR(Extent) free; /* by rising offset, and never touching */
} Space;

/* Its data lies above its code. */
struct Region {
    Region *next;
    Space spaces[2];
    uint8_t *twin;   /* or NULL */
    bool is_crowded; /* its images share pages of code */
    uint32_t room_count;
    uint32_t forks; /* how many had happened when it was mapped */
};

/* Drafts' regions are cut from a reserve, which the process's JITs share. */
static size_t usual_size(void) {
    return pages_twins_are_drafts() ? 1 << 18 : 1 << 20;
}

/* Parent and child go on sharing a twin, so neither may write to it again. */
static bool is_frozen(const Region *region) {
    return region->twin && region->forks != fork_counts().all && !pages_twins_are_drafts();
}

uint64_t demand_add(Demand *demand, uint64_t size, uint64_t alignment) {
    uint64_t offset = align_up(demand->size, alignment);
    demand->size = min_u64(offset + min_u64(size, PAST_ALL_MEMORY), PAST_ALL_MEMORY);
    demand->alignment = max_u64(demand->alignment, alignment);
    return offset;
}

/* ---- Extents ---- */

static void remove_extent(Space *space, uint32_t index) {
    Extent *extent = &space->free.items[index];
    memmove(extent, extent + 1, (--space->free.count - index) * sizeof *extent);
}

/* With room to align its start. */
static uint64_t extent_size(Demand demand, uint64_t grain) {
    return demand.size ? align_up(demand.size, grain) + max_u64(demand.alignment, grain) - grain
                       : 0;
}

/* The highest that is large enough, or NULL. Rooms are handed out from the top down, since libgcc
 * before version 13 takes quadratic time to sort unwind tables that came in rising order. */
static Extent *find_extent(const Space *space, uint64_t size) {
    for (uint32_t index = space->free.count; index-- > 0;)
        if (space->free.items[index].size >= size) return &space->free.items[index];
    return NULL;
}

static Extent take_extent(Space *space, uint64_t size) {
    if (size == 0) return (Extent){0};
    Extent *free = find_extent(space, size);
    free->size -= size;
    Extent taken = {free->offset + free->size, size};
    if (free->size == 0) remove_extent(space, (uint32_t)(free - space->free.items));
    return taken;
}

/* The vector has room: taken extents part the free ones, and it has an item for each. */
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

typedef struct Request {
    Demand demands[2];
    bool needs_plain, is_watched;
} Request;

static uint64_t size_in(const Region *region, const Request *request, int which) {
    return extent_size(request->demands[which],
                       which == CODE && !region->is_crowded ? page_size() : GRAIN);
}

static bool has_room(const Region *region, const Request *request, int which) {
    uint64_t size = size_in(region, request, which);
    return size == 0 || find_extent(&region->spaces[which], size);
}

static void free_region(Memory *memory, Region *region) {
    Space *code = &region->spaces[CODE], *data = &region->spaces[DATA];
    if (region->twin)
        pages_unmap_twinned(
            &(Twinned){code->size, data->size, code->start, region->twin, .data = data->start});
    else if (code->start)
        pages_unmap(code->start, code->size + data->size);
    vector_free(&memory->heap, &code->free);
    vector_free(&memory->heap, &data->free);
    heap_free(&memory->heap, region);
}

static bool fail_to_map(Job *job, int error) {
    const char *advice =
        error != ENOMEM && pages_twins_are_drafts()
            ? "; a hardened program needs the entitlement com.apple.security.cs.allow-jit"
            : "";
    return job_fail(job, error == ENOMEM ? TN_ERROR_MEMORY : TN_ERROR_BACKEND,
                    "cannot map pages for the module's code and data: %s%s", strerror(error),
                    advice);
}

/* gdb believes that its breakpoints are still in place when new code appears at the address of old,
 * so each region for a debugger or a profiler is asked for well below the one before. */
static int map_plain(Region *region, bool is_watched) {
    static _Atomic(uintptr_t) fresh_address;
    Space *code = &region->spaces[CODE], *data = &region->spaces[DATA];
    int error = pages_map(&code->start, code->size + data->size, is_watched ? fresh_address : 0);
    if (error) return error;
    if (is_watched) fresh_address = (uintptr_t)code->start - FRESH_STRIDE;
    data->start = code->start + code->size;
    return 0;
}

static int map_region(Memory *memory, Region *region, const Request *request) {
    Space *code = &region->spaces[CODE], *data = &region->spaces[DATA];
    if (request->needs_plain) return map_plain(region, request->is_watched);
    Twinned pages = {.code_size = code->size, .data_size = data->size};
    int error = pages_map_twinned(&pages);
    if (!error) {
        code->start = pages.code, data->start = pages.data;
        region->twin = pages.twin;
        region->is_crowded = !pages.is_by_page;
    }
    if (!error || pages_twins_are_drafts()) return error;
    error = map_plain(region, false);
    memory->lacks_twins = !error;
    return error;
}

static Region *add_region(Memory *memory, Job *job, const Request *request) {
    Region *region = heap_allocate_zeroed(&job->heap, 1, sizeof *region);
    if (!region) return NULL;
    region->forks = fork_counts().all;
    for (int which = CODE; which <= DATA; which++) {
        Space *space = &region->spaces[which];
        space->size = align_up(max_u64(size_in(region, request, which), usual_size()), page_size());
        vector_push(&job->heap, &space->free, (Extent){0, space->size});
    }
    int error = job->error ? 0 : map_region(memory, region, request);
    if (error) fail_to_map(job, error);
    if (job->error) {
        free_region(memory, region);
        return NULL;
    }
    region->next = memory->regions;
    return memory->regions = region;
}

/* Each fork freezes a region, however empty, and a process may have only so many mappings. */
static Region *find_region(const Memory *memory, Request *request) {
    uint32_t frozen_count = 0;
    for (Region *region = memory->regions; region; region = region->next) {
        if (is_frozen(region))
            frozen_count++;
        else if (!region->twin == request->needs_plain && has_room(region, request, CODE) &&
                 has_room(region, request, DATA))
            return region;
    }
    if (request->needs_plain || frozen_count < MOST_FROZEN) return NULL;
    request->needs_plain = true;
    return find_region(memory, request);
}

static bool has_usual_size(const Region *region) {
    return region->spaces[CODE].size + region->spaces[DATA].size == 2 * usual_size();
}

static bool is_worth_keeping(const Region *region) {
    return !is_frozen(region) && region->spaces[CODE].free.count > 0 && has_usual_size(region);
}

/* The newest empty region is kept for the next image. */
static void drop_empty_regions(Memory *memory) {
    bool has_spare = false;
    for (Region **link = &memory->regions; *link;) {
        Region *region = *link;
        if (region->room_count == 0 && (has_spare || !is_worth_keeping(region))) {
            *link = region->next;
            free_region(memory, region);
        } else {
            has_spare |= region->room_count == 0;
            link = &region->next;
        }
    }
}

/* ---- Rooms ---- */

static uint8_t *take_space(Room *room, const Request *request, int which) {
    Space *space = &room->region->spaces[which];
    room->extents[which] = take_extent(space, size_in(room->region, request, which));
    uint8_t *start = space->start + room->extents[which].offset;
    return start + (-(uintptr_t)start & (request->demands[which].alignment - 1));
}

bool memory_take(Memory *memory, Job *job, Demand code, Demand data, Room *room) {
    bool is_large = max_u64(extent_size(code, GRAIN), extent_size(data, GRAIN)) > usual_size() / 2;
    /* A twin is dearer to make than one image's own pages, and many a JIT has only one. */
    bool is_watched = job->options.debug_info || memory->is_profiled;
    bool needs_plain = is_watched || is_large || memory->lacks_twins || !memory->has_served;
    Request request = {{code, data}, needs_plain && !pages_twins_are_drafts(), is_watched};
    memory->has_served = true;
    Region *region = find_region(memory, &request);
    if (!region && !(region = add_region(memory, job, &request))) return false;
    for (Space *space = region->spaces; space < region->spaces + 2; space++)
        if (!vector_reserve(&job->heap, &space->free, region->room_count + 2 - space->free.count))
            return false;
    region->room_count++;
    *room = (Room){.region = region, .is_code_zeros = !region->twin};
    room->code = room->writable_code = take_space(room, &request, CODE);
    room->data = take_space(room, &request, DATA);
    if (region->twin)
        room->writable_code = region->twin + (room->code - region->spaces[CODE].start);
    return true;
}

bool room_seal(const Room *room, Job *job) {
    Extent code = room->extents[CODE];
    uint8_t *start = room->region->spaces[CODE].start + code.offset;
    const uint8_t *twin = room->region->twin;
    int error = twin || !code.size ? 0 : pages_make_executable(start, code.size);
    if (!error) error = pages_publish_code(start, twin ? twin + code.offset : start, code.size);
    return !error || fail_to_map(job, error);
}

/* Only the pages that lie wholly within it. */
static void discard(const Space *space, Extent extent) {
    uint64_t first = align_up(extent.offset, page_size());
    uint64_t end = (extent.offset + extent.size) & -(uint64_t)page_size();
    if (first < end) pages_discard(space->start + first, end - first);
}

/* In a twinned region a call to released code traps, until its room is taken again. */
void memory_return(Memory *memory, const Room *room) {
    Region *region = room->region;
    Space *spaces = region->spaces;
    Extent code = room->extents[CODE], data = room->extents[DATA];
    if (!region->twin) {
        discard(&spaces[CODE], code);
        discard(&spaces[DATA], data);
    } else if (!is_frozen(region) && (region->room_count > 1 || has_usual_size(region))) {
        memset(region->twin + code.offset, memory->isa->trap, code.size);
        pages_publish_code(spaces[CODE].start + code.offset, region->twin + code.offset, code.size);
        memset(spaces[DATA].start + data.offset, 0, data.size);
        give_extent(&spaces[CODE], code);
        give_extent(&spaces[DATA], data);
    }
    if (--region->room_count == 0) drop_empty_regions(memory);
}

void memory_free(Memory *memory) {
    for (Region *region; (region = memory->regions);) {
        memory->regions = region->next;
        free_region(memory, region);
    }
}
