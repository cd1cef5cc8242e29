/* A unit is the part of a module that becomes one object file. Each SYMBOL_DEFINED symbol is
 * defined in exactly one, together with its aliases. */
#pragma once

#include "ir/symbol.h"

/* An internal symbol that several units share is hidden rather than local, and its name ends in
 * this and its SymbolId. Merging the objects makes it local, and takes the ending off. */
#define SHARED_NAME_MARK ".tn."

/* Appends such a name. A beginning that means something to LLVM or to an assembler is defused. */
void spell_marked_name(const Target *target, const Symbol *symbol, Buffer *name);

/* The symbol that has such a name, or NULL. If there is one and `stem_length` is not NULL, that
 * gets the length without the ending. */
const Symbol *marked_symbol(const tn_module *m, const char *name, size_t *stem_length);

typedef struct Unit {
    uint32_t index;
    const SymbolId *defined; /* rising; aliases are among them */
    uint32_t defined_count;
    /* Small functions and constants of other units, all shared, for the optimiser to look into. */
    const SymbolId *borrowed;
    uint32_t borrowed_count;
    /* By SymbolId: whether another unit refers to it. NULL when there is no other unit. */
    const bool *is_shared;
} Unit;

static inline bool unit_shares(const Unit *unit, SymbolId id) {
    return unit->is_shared && unit->is_shared[id];
}
