/* The first of a reload's three steps: what in one version's types stands for what in the other's.
 * It reads descriptors and no data, so it serves tables that were only read too. */
#pragma once

#include "runtime/reload/catalog.h"

typedef enum Relation {
    RELATION_NONE, /* no value of the one is a value of the other */
    RELATION_NEW,  /* the old type has no size, and so nothing to give */
    RELATION_OPAQUE,
    RELATION_NUMBER,
    RELATION_RECORD,   /* a struct; the other may be a value that it wraps */
    RELATION_VARIANTS, /* enums, error sets, tagged unions, or two optionals */
    RELATION_OVERLAY,  /* unions without a tag */
    RELATION_RESULT,   /* error unions */
    RELATION_ITEMS,
    RELATION_WRAP,   /* from T to ?T */
    RELATION_UNWRAP, /* and back */
    RELATION_POINTER,
    RELATION_FUNCTION,
} Relation;

/* A field, a variant or a parameter. A field may lie within others of the pair's type. */
typedef struct Member {
    const tn_field_descriptor *field; /* NULL on the side that lacks it */
    const tn_descriptor *owner;       /* NULL where `field` stands for a whole wrapped value */
    size_t offset;                    /* of the owner */
    size_t root;                      /* the position of the outermost field */
    const char *path;
} Member;

typedef enum Grounds { BY_NAME, BY_DECLARATION, BY_INFERENCE, BY_NESTING } Grounds;

typedef struct Pair Pair;

typedef struct Link {
    Member from, to;
    Pair *pair; /* NULL unless both have a type */
    Grounds grounds;
    bool is_opened; /* the links that follow carry its fields, and this only tells where it goes */
    bool is_repeated; /* the pair of an opened link has it too */

    /* From the plan. */
    const tn_table_default *preset; /* the new field's default, or NULL */
    tn_witness destroy;             /* for a field that is removed, or NULL */
} Link;

/* What plan.h adds to a pair. */
typedef struct Plan {
    bool is_made;
    bool is_verbatim;  /* the old bytes mean the same as the new type, but for pointers */
    bool has_pointers; /* of the old type, by value */
    bool has_takes;    /* of the new type, by value */
    size_t height;
    tn_witness take;         /* the new type's own */
    tn_witness destroy_item; /* for the elements that an array loses */
} Plan;

struct Pair {
    const tn_descriptor *from, *to;
    Relation relation;
    Pair *child; /* of elements, pointees, results, or what an optional wraps */
    /* In the old type's order. Variants and parameters have one each; the links of field N begin at
     * starts[N], and end where the next one's do. */
    LIST(Link) links;
    size_t *starts;
    LIST(Link) additions;
    const char *doubt; /* why the fields cannot be matched, or NULL */
    Plan plan;
};

typedef LIST(tn_table_rename) Renames;

/* It must not move. */
typedef struct Diff {
    const Catalog *from, *to;
    Renames renames; /* the host's and the new table's */
    Pile pile;
    Walk pairs;      /* `type` is the old one, `a` the new one, and `result` their Pair */
    size_t settled;  /* how many have their links */
    Walk successors; /* by an old type: its Pair, or NULL if it is in several */
    Pair *variables;
} Diff;

/* Pairs the variables and the exports' signatures. Each call here leaves `pile` marked if memory
 * runs out, and the diff can then only be closed. `renames` may be NULL. */
void tn_rt_diff_open(Diff *diff, const Catalog *from, const Catalog *to, const Renames *renames);
void tn_rt_diff_close(Diff *diff);

/* The same one each time, and with all that it reaches. */
Pair *tn_rt_pair(Diff *diff, const tn_descriptor *from, const tn_descriptor *to);
/* For data that has a type but no place in a variable. NULL when the type is gone. */
Pair *tn_rt_successor(Diff *diff, const tn_descriptor *from);
/* What an entry of the old version's index has become in the new one's, or NULL. */
const void *tn_rt_namesake(const Diff *diff, const NameIndex *from, const NameIndex *to,
                           const char *name);

/* Whether both would be written the same way, whatever has changed within the named types. */
bool tn_rt_is_same_type(const tn_descriptor *from, const tn_descriptor *to);

/* ---- Between diff.c and members.c ---- */

Relation tn_rt_relation(const tn_descriptor *from, const tn_descriptor *to);
/* A pair that has still to be given its links. */
Pair *tn_rt_queue_pair(Diff *diff, const tn_descriptor *from, const tn_descriptor *to);
void tn_rt_link_members(Diff *diff, Pair *pair);

/* ---- changes.c ---- */

/* NULL when memory runs out. */
tn_changes *tn_rt_list_changes(Diff *diff);
