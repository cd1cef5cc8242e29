/* A queue that takes each item once, for walking a graph that may have cycles without recursion.
 * A small walk allocates nothing. */
#pragma once

#include "tenon/descriptor.h"

typedef struct Visit {
    /* Two visits are the same when these four are. */
    const tn_descriptor *type;
    const void *a, *b;
    size_t count;

    /* How the walk got here: from the visit `parent`, through one of that type's fields or none. */
    size_t parent;
    const tn_field_descriptor *field;
    void *result;
} Visit;

enum { WALK_INLINE_VISITS = 16 };

typedef struct Walk {
    Visit *visits; /* in the order of their arrival; they move as the walk grows */
    size_t count, capacity;
    size_t *slots; /* a hash table of positions plus one, once the inline visits are outgrown */
    Visit inline_visits[WALK_INLINE_VISITS];
} Walk;

void tn_rt_walk_begin(Walk *walk);
/* Adds the visit unless it is there already, and returns the one in the walk. NULL when memory runs
 * out. */
Visit *tn_rt_walk_add(Walk *walk, Visit visit);
/* NULL when the walk lacks it. */
Visit *tn_rt_walk_find(const Walk *walk, const Visit *visit);
void tn_rt_walk_end(Walk *walk);

/* Writes how the walk reached a visit, such as "parameter 1, field 'position', field 'x'", and
 * returns the text. Of a long path it keeps the end. */
const char *tn_rt_walk_path(const Walk *walk, size_t position, char *text, size_t capacity);
