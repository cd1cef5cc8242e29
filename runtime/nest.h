/* The values that lie around the one in hand, for going through a value without recursion. A
 * shallow value allocates nothing. */
#pragma once

#include "runtime/value.h"
#include "tenon/runtime.h"

#include <stdlib.h>

/* A value whose parts, from `next` to `end`, are still to come: its fields, or the items that an
 * array, a slice or a reference stands for. */
typedef struct Level {
    const tn_descriptor *type;
    uint8_t *start; /* of the record or of the items; NULL where there is no value */
    size_t next, end;
    size_t mark;   /* how far the text or the bytes had come when it began */
    Unpacked room; /* for the part in hand, if that is a bit range or a sentinel */
} Level;

enum { SHALLOW_LEVELS = 16 };

typedef struct Nest {
    size_t depth;
    Level *deep;
    Level shallow[SHALLOW_LEVELS];
} Nest;

static inline void nest_begin(Nest *nest) {
    nest->depth = 0;
    nest->deep = NULL;
}

static inline void nest_end(Nest *nest) {
    free(nest->deep);
}

static inline Level *nest_level(Nest *nest, size_t depth) {
    return (depth < SHALLOW_LEVELS ? nest->shallow : nest->deep) + depth;
}

static inline Level *nest_top(Nest *nest) {
    return nest_level(nest, nest->depth - 1);
}

static inline bool nest_is_full(const Nest *nest) {
    return nest->depth == TN_MAX_VALUE_DEPTH;
}

/* The nest is not full. False when memory runs out. */
static inline bool nest_push(Nest *nest, const tn_descriptor *type, const uint8_t *start,
                             size_t first, size_t end, size_t mark) {
    if (nest->depth == SHALLOW_LEVELS && !nest->deep &&
        !(nest->deep = malloc(TN_MAX_VALUE_DEPTH * sizeof(Level))))
        return false;
    *nest_level(nest, nest->depth++) = (Level){type, (uint8_t *)start, first, end, mark, {{0}}};
    return true;
}

static inline bool level_has_items(const Level *level) {
    return level->type->kind <= TN_KIND_VECTOR;
}

/* Passes the fields that hold nothing. If one item did not move `position`, none would, however
 * many there are. */
static inline bool level_has_next(Level *level, size_t position) {
    if (level_has_items(level))
        return level->next < level->end && (level->next == 0 || position != level->mark);
    for (const tn_field_descriptor *fields = level->type->fields.ptr; level->next < level->end;
         level->next++)
        if (fields[level->next].name && fields[level->next].type) return true;
    return false;
}

/* A value to read. */
typedef struct Part {
    const tn_descriptor *type;
    const uint8_t *value;
} Part;

static inline const tn_descriptor *level_take_type(Level *level) {
    size_t index = level->next++;
    return level_has_items(level) ? level->type->child : level->type->fields.ptr[index].type;
}

/* For a level that has a value. */
static inline Part level_take(Level *level) {
    size_t index = level->next;
    const tn_descriptor *type = level_take_type(level);
    if (level_has_items(level)) return (Part){type, level->start + index * type->size};
    return (Part){type, tn_rt_field(&level->type->fields.ptr[index], level->start, &level->room)};
}
