/* Helpers: loaded code whose small bodies later modules may inline.
 *
 * The later module is compiled as a private copy, with those bodies added as EXPOSURE_LOADED.
 * Whatever they refer to is bound by its address, to just what the helpers' own code reaches. So a
 * variable stays single, and no name of either module can capture anything of the other. */
#pragma once

#include "jit/jit.h"

/* It never changes once its code is published, so any thread may read it. */
typedef struct Lender {
    tn_module *module; /* a private copy */
    bool *is_lent;     /* both by SymbolId */
    void **addresses;
} Lender;

/* Gives `visit` each symbol that a definition refers to, for as long as that gives true. */
bool each_reference(const Symbol *symbol, bool (*visit)(void *data, SymbolId id), void *data);

/* lend.c. Before compiling: chooses what to lend, and exposes all that it refers to. */
bool lend_begin(Binder *binder);
/* Once the image is loaded: hands the binder's copy to its code. */
void lend_record(Binder *binder);

/* borrow.c. Has the binder compile a copy, with what its loans offer. */
bool borrow_bodies(Binder *binder);
