/* Which of a function's managed pointers are live at which of its calls.
 *
 * A root is a value that is a managed pointer, or a slot that holds some. An address that is made
 * from one by IR_OFFSET and IR_INDEX belongs to it, and a use of that is a use of the root. */
#pragma once

#include "base/vector.h"
#include "ir/roots.h"

typedef struct Root {
    IrRef ref;
    Type *type; /* of a slot; NULL for a value */
    /* Something that cannot be seen may read it: its address is passed on, or a call returns twice
     * while it is live. It is then live at every call. */
    bool is_everywhere;
    bool is_reported;      /* it is live at some call */
    bool clears_at_entry;  /* it may be read before it is written */
    bool clears_at_begin;  /* likewise, after its IR_SLOT_BEGIN */
    IrRef last_live;       /* no later instruction needs it */
    uint32_t word;         /* its home in the record, if it is reported */
    uint32_t latest_event; /* the analysis's own */
} Root;

/* A root is live at the calls [first, end). The spans of one root do not overlap. */
typedef struct RootSpan {
    uint32_t root, first, end;
} RootSpan;

typedef struct RootLives {
    VECTOR(Root) roots; /* in the order of their references; position 0 is none */
    VECTOR(RootSpan) spans;
    uint32_t *root_of; /* what each instruction's result belongs to */
    uint32_t
        *calls_before; /* each instruction, and the end: the calls at which a collector may run */
} RootLives;

/* False when memory runs out. The vectors are on the scratch arena's heap, either way. */
bool root_lives_find(const tn_module *m, const IrFunction *function, RootMarks marks,
                     Arena *scratch, RootLives *lives);

static inline bool root_lives_has_call_at(const RootLives *lives, IrRef ref) {
    return lives->calls_before[ref + 1] > lives->calls_before[ref];
}

/* The table for roots that have their words, as a literal of the module. NULL after an error. */
Symbol *root_table_make(tn_module *m, const IrFunction *function, const RootLives *lives);
