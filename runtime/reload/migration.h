/* The last of a reload's three steps: carrying the data over. New values are first written where
 * nothing yet sees them, and what cannot be undone is only listed. So until all of that has
 * succeeded, the old data is whole. */
#pragma once

#include "runtime/reload/reloadable.h"

/* A value that is to be destroyed, or one that is to be taken to where its bytes already lie. */
typedef struct Errand {
    tn_witness witness;
    const Block *block;
    uint8_t *from, *to; /* a take's `from` has room for the new type */
    size_t size;
} Errand;

typedef LIST(Errand) Errands;

typedef struct Migration {
    tn_reloadable *library;
    Diff *diff;
    Pile *pile;     /* the diff's; it is marked when any memory runs out */
    Blocks symbols; /* of the old version, with its orphans */
    Block *variables;
    uint8_t **new_variables;
    Orphan *orphans;
    /* What pointers have led to, besides blocks: `count` values at `a`, whose Pair is `b`. The
     * result is where they are written, or NULL for memory that is not the runtime's, and the
     * parent is the Member that held the pointer. */
    Walk reached;
    Errands destroys, takes;

    /* What is being carried. */
    const Block *block;   /* or NULL */
    const Member *member; /* the innermost, or NULL */
    bool is_foreign;      /* it is only looked through, and must come out the same */
    bool is_within_take;
    bool is_repeated; /* this pass follows the destroying, and has nothing left to refuse */

    /* The values that could not be carried, and of the first of them where and why. */
    size_t failures;
    char path[200], *path_start, reason[240];
} Migration;

/* ---- carry.c ---- */

/* Whether `to` holds a first value already, from a variable or a default, or only zeros. */
typedef enum Ground { GROUND_ZEROS, GROUND_VALUE } Ground;

void tn_rt_carry(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to, Ground ground);
void tn_rt_carry_items(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                       size_t count, Ground ground);
/* `from` and `to` are the outermost records. Either is unused if the link lacks that side. */
void tn_rt_carry_link(Migration *m, const Link *link, const uint8_t *from, uint8_t *to,
                      Ground ground);

/* ---- refusal.c ---- */

__attribute__((format(printf, 2, 3))) void tn_rt_refuse_value(Migration *m, const char *format,
                                                              ...);
/* Says in what the first failure lies, from the inside out. */
__attribute__((format(printf, 2, 3))) void tn_rt_failed_within(Migration *m, const char *format,
                                                               ...);
/* Whether a converter for the link, or without one for the types, makes up for all that failed. */
bool tn_rt_offer(Migration *m, const Link *link, const tn_unfit_value *value);
void tn_rt_explain_refusal(const Migration *m, tn_problem *problem);

/* A converter may yet make up for a failure, and then needs the rest of the value. */
static inline bool tn_rt_goes_on(const Migration *m) {
    return m->is_repeated ||
           (!m->pile->has_failed && (m->failures == 0 || m->library->converters.count > 0));
}

/* ---- pointers.c ---- */

void tn_rt_carry_pointer(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to);
/* Whether the word is the address of something that will be elsewhere, or gone. */
bool tn_rt_is_moving(const Migration *m, uintptr_t address);
/* Carries all that the pointers have led to. */
void tn_rt_follow_pointers(Migration *m);

/* ---- locate.c ---- */

/* What a pointer points to: `count` values of a pair, or with no pair something of any type. */
typedef struct Sought {
    const Pair *pair;
    size_t count;
} Sought;

typedef struct Found {
    uint8_t *address; /* where it will be, or NULL if nowhere */
    bool is_exact;    /* otherwise it is only seen as that type, in bytes that stay as they are */
    bool is_in_plain_bytes; /* whose own type has no pointers */
} Found;

Found tn_rt_locate(const Migration *m, const Block *block, uintptr_t address, Sought sought);
