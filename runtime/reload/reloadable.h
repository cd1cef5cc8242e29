/* What a reloadable library keeps from one version to the next. */
#pragma once

#include "runtime/reload/blocks.h"
#include "runtime/reload/jumps.h"
#include "runtime/reload/release.h"
#include "runtime/reload/system.h"

struct tn_object {
    Block block;
    tn_reloadable *library;
    tn_object *previous, *next;
    size_t count;
    void *allocation, *next_allocation; /* NULL for the host's memory; the second during a reload */
    bool is_registered;
    bool is_released; /* by a witness, during a reload that then frees it */
};

/* A copy of a constant that data pointed to, and that the next version had no name for. Each
 * reload copies those that are still pointed to, and frees the rest. */
typedef struct Orphan {
    Block block;
    struct Orphan *next;
} Orphan;

typedef struct Lookup {
    const char *name;
    const tn_descriptor *signature; /* NULL for the function's own */
    Jump jump;
} Lookup;

typedef struct Converter {
    const char *name;
    tn_converter convert;
    void *data;
} Converter;

/* A release, with its index. */
typedef struct Running {
    Release release;
    Catalog catalog;
} Running;

struct tn_reloadable {
    Running *running;
    Pile pile;
    LIST(Lookup) lookups;
    Jumps jumps;
    Renames renames;
    LIST(Converter) converters;

    Blocks objects;
    tn_object *first_object, *last_object;
    Orphan *orphans;

    tn_changes *changes; /* or NULL */
    bool is_reloading;   /* or being closed */

    /* Of one that comes from a file. */
    char *path;
    Stamp stamp; /* the latest with which the file held the running version */
    uint64_t hash;
};

/* Whether the table has all that the host has looked up, as the host expects it. */
bool tn_rt_meets_lookups(const tn_reloadable *library, const tn_table *table, tn_problem *problem);
/* False during a reload, in which a converter or a witness has made the call. */
bool tn_rt_is_idle(const tn_reloadable *library, tn_problem *problem);

/* ---- objects.c ---- */

/* Zeroed room for the values after a header, all of which is freed through `allocation`. */
uint8_t *tn_rt_allocate_values(const tn_descriptor *type, size_t count, size_t header,
                               void **allocation);
/* Without destroying its values. */
void tn_rt_free_object(tn_object *object);
void tn_rt_free_orphans(Orphan *orphans);

/* ---- migrate.c ---- */

/* Carries all the data over to the new version, whose variables are as it was loaded, and calls
 * `switch_over` before any of its code runs. Or changes only those variables, and is false. */
bool tn_rt_migrate(tn_reloadable *library, Diff *diff, void (*switch_over)(void *data), void *data,
                   tn_problem *problem);
