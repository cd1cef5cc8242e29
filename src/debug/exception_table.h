/* A function's exception table, which its personality reads: the language-specific data of GCC and
 * of the Itanium C++ ABI. */
#pragma once

#include "base/arena.h"
#include "code/code.h"
#include "ir/exception.h"

/* A call whose exceptions land in the function. Offsets are from the start of its code. */
typedef struct CallSiteEntry {
    uint32_t returns_at, lands_at;
    uint32_t landing;
    bool adjoins; /* no other call comes between the site before and this one */
} CallSiteEntry;

/* What the sites' landings catch. */
typedef struct Landings {
    SymbolId personality;
    const IrInstruction *landings; /* each an IR_LANDING; one that no site has may be anything */
    const IrClause *clauses;
    const SymbolId *types; /* zero for one that matches anything */
    uint32_t landing_count, type_count;
} Landings;

/* What a catch clause for `types[type]` gives. */
static inline uint32_t exception_selector(uint32_t type) {
    return type + 1;
}

/* The sites are in the order of the code. Both arenas are on a SureHeap. */
const ExceptionTable *exception_table_write(Arena *arena, Arena *scratch, const Landings *landings,
                                            const CallSiteEntry *sites, uint32_t site_count,
                                            uint32_t code_size);
