/* How a back end loads a module into this process. The JIT finds every name beforehand, so a back
 * end keeps no table of names, and code of either back end can call the other's. */
#pragma once

#include "code/symbol.h"

typedef struct Binding {
    /* By SymbolId. A reference to an import, or to any symbol that has an address here, goes to
     * that address, which may be far away. So a module's own calls to a replaceable function leave
     * through a stub, and are never inlined. Only a weak or an unused import has NULL. */
    void *const *bound;
    /* By SymbolId, zeroed. The back end enters where it put each SYMBOL_DEFINED symbol that is
     * exported, aliased or bound. */
    void **defined;

    /* A thread-local is always bound, to a key, and `thread_local_address(key)` is this thread's
     * copy. Its definition is laid out as plain data, from which each thread's copy is made. */
    void *(*thread_local_address)(void *key);

    /* Finds what a back end calls by itself, such as memcpy, fmod or __divti3. NULL if absent. */
    void *(*find_helper)(void *jit, const char *name);
    void *jit;
} Binding;
