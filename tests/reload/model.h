/* A simple model of a program's data: types as lists of names, and values as trees. It knows
 * nothing of layout, and an edit says itself where each part goes. */
#pragma once

#include "tests/reload/script.h"
#include "tests/support/random.h"

enum { RECORD_COUNT = 4, MOST_PARTS = 6, ROOT_COUNT = 10, VARIABLE_COUNT = 3 };

typedef enum Sort { INTEGER, OPTIONAL, ARRAY, POINTER, SLICE, STRUCT, ENUM, UNION } Sort;

typedef struct Part {
    int id;   /* the same in every version */
    int name; /* which a rename changes */
    const struct Shape *shape;
    int64_t preset; /* an integer field's default */
} Part;

/* A record holds only earlier records by value, and points to any. */
typedef struct Shape {
    Sort sort;
    int bits, length, record; /* a pointer's or a slice's record, or a record's own number */
    bool is_signed;
    const struct Shape *child;
    Part parts[MOST_PARTS];
    int part_count;
} Shape;

/* A pointer is to one item of a root, or null; a slice is of `length` items from there. */
typedef struct Tree {
    int64_t number; /* an integer, a variant's id, or whether an optional has a payload */
    int root, item, length;
    struct Tree *children[MOST_PARTS]; /* by position */
} Tree;

/* A variable or an object: an array of one of the records. */
typedef struct Root {
    int record, count;
    Tree *items[3];
} Root;

typedef struct Model {
    Shape *records;
    Root roots[ROOT_COUNT];
} Model;

static inline const Shape *shape_of(const Shape *shape, const Model *model) {
    return shape->sort >= STRUCT ? &model->records[shape->record] : shape;
}

/* All that the model makes lasts until the next seed. */
Model model_new(uint64_t seed);
/* Makes random edits, and declares their renames. False if a value would be lost. */
bool model_edit(const Model *from, Model *to, tn_reloadable *library);
