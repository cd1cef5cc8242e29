/* The queue of visits, and the path to one of them. */
#include "runtime/walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void tn_rt_walk_begin(Walk *walk) {
    walk->visits = walk->inline_visits;
    walk->count = 0;
    walk->capacity = WALK_INLINE_VISITS;
    walk->slots = NULL;
}

void tn_rt_walk_end(Walk *walk) {
    if (walk->slots) free(walk->visits);
}

static bool same_visit(const Visit *x, const Visit *y) {
    return x->type == y->type && x->a == y->a && x->b == y->b && x->count == y->count;
}

/* The slot that holds the visit, or the empty one where it belongs. */
static size_t *find_slot(const Walk *walk, const Visit *visit) {
    uint64_t words[] = {(uintptr_t)visit->type, (uintptr_t)visit->a, (uintptr_t)visit->b,
                        visit->count};
    uint64_t hash = 0;
    for (int i = 0; i < 4; i++) hash = ((hash ^ hash >> 32) + words[i]) * 0x9e3779b97f4a7c15U;
    size_t mask = 2 * walk->capacity - 1, at = (size_t)(hash >> 32) & mask;
    while (walk->slots[at] && !same_visit(&walk->visits[walk->slots[at] - 1], visit))
        at = (at + 1) & mask;
    return &walk->slots[at];
}

/* Its position plus one, or zero. */
static size_t find_visit(const Walk *walk, const Visit *visit) {
    if (walk->slots) return *find_slot(walk, visit);
    for (size_t i = 0; i < walk->count; i++)
        if (same_visit(&walk->visits[i], visit)) return i + 1;
    return 0;
}

Visit *tn_rt_walk_find(const Walk *walk, const Visit *visit) {
    size_t known = find_visit(walk, visit);
    return known ? &walk->visits[known - 1] : NULL;
}

/* The visits and twice as many slots share one block. */
static bool grow(Walk *walk) {
    size_t capacity = 2 * walk->capacity;
    Visit *visits = calloc(capacity, sizeof(Visit) + 2 * sizeof(size_t));
    if (!visits) return false;
    memcpy(visits, walk->visits, walk->count * sizeof(Visit));
    tn_rt_walk_end(walk);
    walk->visits = visits;
    walk->capacity = capacity;
    walk->slots = (size_t *)(visits + capacity);
    for (size_t i = 0; i < walk->count; i++) *find_slot(walk, &visits[i]) = i + 1;
    return true;
}

Visit *tn_rt_walk_add(Walk *walk, Visit visit) {
    size_t known = find_visit(walk, &visit);
    if (known) return &walk->visits[known - 1];
    if (walk->count == walk->capacity && !grow(walk)) return NULL;
    if (walk->slots) *find_slot(walk, &visit) = walk->count + 1;
    walk->visits[walk->count] = visit;
    return &walk->visits[walk->count++];
}

/* The step from a visit's parent to it; nothing for one to a pointee or an element. */
static size_t describe_step(const Walk *walk, const Visit *visit, char *text, size_t capacity) {
    const tn_descriptor *owner = walk->visits[visit->parent].type;
    int length = 0;
    if (owner->kind == TN_KIND_FUNCTION && visit->field) {
        size_t number = (size_t)(visit->field - owner->fields.ptr) + 1;
        length = snprintf(text, capacity, "parameter %lu, ", (unsigned long)number);
    } else if (owner->kind == TN_KIND_FUNCTION) {
        length = snprintf(text, capacity, "the result, ");
    } else if (visit->field && visit->field->name && owner->kind != TN_KIND_OPTIONAL) {
        length = snprintf(text, capacity, "field '%.60s' of %.60s, ", visit->field->name,
                          owner->name ? owner->name : "a struct");
    }
    return (size_t)length;
}

const char *tn_rt_walk_path(const Walk *walk, size_t position, char *text, size_t capacity) {
    static const char ellipsis[] = "..., ";
    char *end = text + capacity, *start = end;
    for (; position > 0; position = walk->visits[position].parent) {
        char step[144];
        size_t length = describe_step(walk, &walk->visits[position], step, sizeof step);
        bool fits = (size_t)(start - text) >= length + sizeof ellipsis;
        start -= fits ? length : sizeof ellipsis - 1;
        memcpy(start, fits ? step : ellipsis, fits ? length : sizeof ellipsis - 1);
        if (!fits) break;
    }
    if (start == end) return "";
    end[-2] = '\0';
    return start;
}
