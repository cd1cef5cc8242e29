/* Orders them as GNU ld's default script does, and runs them as glibc does. */
#include "jit/startup.h"

#include "host/program.h"
#include "ir/names.h"

#include <stdlib.h>

enum { LAST_PRIORITY = 65535 };

typedef struct Family {
    const char *name;
    bool is_destructor;
    /* An older form, whose entries and priorities count the other way. */
    bool is_reversed;
    int64_t plain_priority; /* of the section with no number in its name */
} Family;

static const Family families[] = {
    {".preinit_array", false, false, -1}, {".init_array", false, false, INT32_MAX},
    {".ctors", false, true, INT32_MAX},   {".fini_array", true, false, INT32_MAX},
    {".dtors", true, true, INT32_MAX},
};

typedef struct Listing {
    const Section *section;
    const Family *family;
    int64_t priority;
} Listing;

static Listing listing_of(const Section *section) {
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        if (!section_is_in_family(section->name, family->name)) continue;
        const char *ending = section->name + strlen(family->name);
        if (!*ending) return (Listing){section, family, family->plain_priority};
        int64_t number = (int64_t)min_u64(strtoull(ending + 1, NULL, 10), LAST_PRIORITY);
        return (Listing){section, family, family->is_reversed ? LAST_PRIORITY - number : number};
    }
    return (Listing){0};
}

static int compare_listings(const void *left, const void *right) {
    const Listing *a = left, *b = right;
    if (a->priority != b->priority) return a->priority < b->priority ? -1 : 1;
    return (a->section > b->section) - (a->section < b->section);
}

/* An absent weak function leaves a null entry. */
static void add_entries(FunctionList *list, const Listing *listing) {
    size_t count = listing->section->size / sizeof *list->items;
    for (size_t i = 0; i < count; i++) {
        size_t index = listing->family->is_reversed ? count - 1 - i : i;
        memcpy((void *)&list->items[list->count],
               listing->section->address + index * sizeof *list->items, sizeof *list->items);
        list->count += list->items[list->count] != NULL;
    }
}

bool startup_read(Startup *startup, Object *object, Arena *arena) {
    if (object->section_names.count == 0) return true;
    Listing *listings = ARENA_ARRAY(&object->arena, Listing, object->sections.count);
    if (!listings) return false;
    size_t count = 0, size = 0;
    for (uint32_t number = 1; number < object->sections.count; number++) {
        listings[count] = listing_of(&object->sections.items[number]);
        if (listings[count].section) size += listings[count++].section->size;
    }
    if (count == 0) return true;
    qsort(listings, count, sizeof *listings, compare_listings);
    startup->constructors.items = arena_allocate(arena, size);
    startup->destructors.items = arena_allocate(arena, size);
    if (!startup->constructors.items || !startup->destructors.items) return false;
    for (const Listing *listing = listings; listing < listings + count; listing++)
        add_entries(listing->family->is_destructor ? &startup->destructors : &startup->constructors,
                    listing);
    return true;
}

static void run_constructors(void *startup) {
    const FunctionList *list = &((const Startup *)startup)->constructors;
    for (size_t i = 0; i < list->count; i++) program_run_constructor(list->items[i]);
}

bool startup_construct(Startup *startup, tn_problem *problem) {
    if (!startup->is_guarded) return run_constructors(startup), true;
    if (tn_call_guarded(run_constructors, startup, problem) == TN_STATUS_OK) return true;
    startup->destructors.count = 0;
    return false;
}

static void run_destructor(void *item) {
    (*(void (**)(void))item)();
}

void startup_destruct(void *data) {
    const Startup *startup = data;
    for (size_t i = startup->destructors.count; i-- > 0;) {
        if (startup->is_guarded)
            tn_call_guarded(run_destructor, &startup->destructors.items[i], NULL);
        else
            startup->destructors.items[i]();
    }
}
