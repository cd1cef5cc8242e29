/* Apple's libunwind. From macOS 14 it asks a function of ours about an address that is in no image,
 * and on arm64 it crashes at a landing that it has heard of in any other way. Before that it is
 * told of each function's entry by itself. */
#include "host/unwinder.h"

#include "base/vector.h"
#include "host/fork.h"
#include "host/thread.h"

#include <dlfcn.h>
#include <mach-o/loader.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __register_frame(const void *entry);
void __deregister_frame(const void *entry);
extern const struct mach_header_64 __dso_handle;
/* NOLINTEND(bugprone-reserved-identifier) */

/* libunwind's unw_dynamic_unwind_sections. */
typedef struct Sections {
    const void *header;
    const void *frames;
    size_t frames_size;
    const void *compact;
    size_t compact_size;
} Sections;

typedef int (*Finder)(uintptr_t address, Sections *sections);

/* The code lies between its start and its tables. */
typedef struct Known {
    uintptr_t start;
    Sections sections;
} Known;

_Static_assert(sizeof(UnwinderEntry) >= sizeof(struct mach_header_64), "an entry is a header");

static bool has_finder;
static Heap process_heap;
static Lock lock;
static VECTOR(Known) known; /* by falling address, the order in which a JIT mostly adds them */

/* ---- With a finder ---- */

static uint32_t first_not_above(uintptr_t address) {
    uint32_t low = 0, high = known.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (known.items[middle].start > address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int find_sections(uintptr_t address, Sections *sections) {
    lock_enter(&lock);
    uint32_t index = first_not_above(address);
    bool is_found = index < known.count && address < (uintptr_t)known.items[index].sections.frames;
    if (is_found) *sections = known.items[index].sections;
    lock_leave(&lock);
    return is_found;
}

/* A library that has thread-locals is never unloaded, so the finder need never be removed. */
static void add_finder(void) {
    int (*add)(Finder) = dlsym(RTLD_DEFAULT, "__unw_add_find_dynamic_unwind_sections");
    has_finder = add && add(find_sections) == 0;
}

/* The unwinder reads the kind of processor from an image's header, and files by its address all
 * that it remembers of the image. */
static bool list(UnwinderEntry *entry, UnwindTables tables) {
    memcpy(entry, &__dso_handle, sizeof __dso_handle);
    lock_enter(&lock);
    bool has_room = vector_reserve(&process_heap, &known, 1);
    if (has_room) {
        uint32_t index = first_not_above((uintptr_t)tables.base);
        Known *place = &known.items[index];
        memmove(place + 1, place, (known.count++ - index) * sizeof *place);
        *place = (Known){(uintptr_t)tables.base, {entry, tables.start, .frames_size = tables.size}};
    }
    lock_leave(&lock);
    return has_room;
}

static void unlist(const void *frames) {
    lock_enter(&lock);
    uint32_t index = first_not_above((uintptr_t)frames);
    Known *place = &known.items[index];
    const void *header = place->sections.header;
    memmove(place, place + 1, (--known.count - index) * sizeof *place);
    lock_leave(&lock);
    __deregister_frame(header);
}

/* ---- Without one ---- */

/* An entry begins with its length, and then zero if it is a common one. */
static void tell_of_functions(const char *frames, void (*tell)(const void *entry)) {
    for (uint32_t head[2]; memcpy(head, frames, sizeof *head), head[0];) {
        memcpy(head, frames, sizeof head);
        if (head[1]) tell(frames);
        frames += sizeof *head + head[0];
    }
}

bool unwinder_add(UnwinderEntry *entry, UnwindTables tables) {
    static Once once;
    run_once(&once, add_finder);
    if (has_finder) return list(entry, tables);
    tell_of_functions(tables.start, __register_frame);
    return true;
}

void unwinder_remove(const void *start) {
    if (has_finder)
        unlist(start);
    else
        tell_of_functions(start, __deregister_frame);
}
