/* What the files that write a module share. Nothing here stops at a failure: it shows at the end.
 */
#pragma once

#include "saved/format.h"
#include "saved/saved.h"
#include "types/alias.h"

/* Things are numbered as they are first met, so the bytes do not depend on a context's history. */
typedef struct Numbering {
    Map numbers;
    VECTOR(uintptr_t) keys;
} Numbering;

typedef struct Writer {
    const tn_module *m;
    Encoding encoding;
    Heap *heap;
    Buffer *out;
    Numbering files, types, plans, symbols; /* the last only if some are chosen */
    VECTOR(IrRef) renumbered;               /* empty unless the current body loses instructions */
    const char *failure;
} Writer;

void put_wide(Writer *w, uint128 number);
void put_signed(Writer *w, int64_t number);
void put_text(Writer *w, const char *text);
void put_location(Writer *w, tn_location location);
void put_symbol(Writer *w, SymbolId id);
/* One from the vocabulary. */
void put_word(Writer *w, uint32_t word);

static inline void put_number(Writer *w, uint64_t number) {
    Buffer *out = w->out;
    if (LIKELY(number < 0x80 && out->length + 1 < out->capacity))
        out->bytes[out->length++] = (char)number;
    else
        put_wide(w, number);
}

uint32_t writer_number(Writer *w, Numbering *numbering, uintptr_t key);
void writer_run_out(Writer *w);

/* write_type.c. Either of `type` and `spelling` may be NULL. */
void put_type(Writer *w, const Type *type, const Alias *spelling);
void put_plan(Writer *w, const AbiPlan *plan);
/* These write all that have been met, plans first, for they meet more types. */
void write_plans(Writer *w);
void write_types(Writer *w, Buffer *witnesses);

/* write_body.c */
void write_body(Writer *w, const IrFunction *function);
