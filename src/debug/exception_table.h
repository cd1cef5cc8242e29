/* A function's exception table, which its personality reads: the language-specific data of GCC and
 * of the Itanium C++ ABI. */
#pragma once

#include "base/arena.h"
#include "code/code.h"
#include "ir/exception.h"

/* A call whose exceptions land in the function. Offsets are from the start of its code. */
typedef struct CallSiteEntry {
    uint32_t returns_at, lands_at;
    uint32_t landing; /* the block with its clauses */
} CallSiteEntry;

/* What a catch clause for `types[type]` gives. */
static inline uint32_t exception_selector(uint32_t type) {
    return type + 1;
}

/* The sites are in the order of the code. The arena's heap jumps away when memory runs out. */
const ExceptionTable *exception_table_write(Arena *arena, const IrFunction *function,
                                            const CallSiteEntry *sites, uint32_t site_count,
                                            uint32_t code_size);
