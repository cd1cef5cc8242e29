/* Modules as bytes, for the rest of the library. Saving, copying, joining, lending a helper's body
 * and a cache's key all go through the one writer, so none can forget what another knows. */
#pragma once

#include "ir/module.h"

typedef struct Chosen {
    SymbolId id;
    bool is_whole; /* otherwise it is only declared */
} Chosen;

/* A zeroed one writes all that a file holds. */
typedef struct Encoding {
    /* The symbols, in their new order, with all that the whole ones refer to; or NULL. */
    const Chosen *chosen;
    uint32_t chosen_count;
    bool shares_types; /* it will be read in the module's own context */
    /* Classes that are unrelated within a module say nothing of another module's accesses. */
    bool omits_alias_classes;
} Encoding;

/* Appends the body of format.h for a module that has passed module_check. It only reads the module
 * and its context, and allocates from the buffer's heap, so many threads may do this at once. NULL,
 * or else why it failed. */
const char *module_encode(const tn_module *m, Encoding encoding, Buffer *bytes);

typedef struct Decoding {
    bool is_trusted; /* module_encode has just made it */
    Arena *kept;     /* for definitions and their texts; the default is the new module's own */
} Decoding;

/* A new module whose symbols are in the stored order, or NULL after recording an error. */
tn_module *module_decode(tn_context *cx, const void *bytes, size_t size, Decoding decoding);

/* Both at once. */
tn_module *module_transcribe(tn_context *cx, const tn_module *m, Encoding encoding, Arena *kept);

/* A checked copy with the same SymbolIds, in a new context like the module's, which only the copy
 * keeps alive. NULL after recording an error in the module's context. */
tn_module *module_copy(const tn_module *m);

/* Appends a whole file, within the caller's own public call. */
bool module_save(tn_module *m, Buffer *file);

/* Makes `to` a bare declaration with all the traits of `from`. It keeps its name, its type and its
 * uses. */
void symbol_take_traits(Symbol *to, const Symbol *from);
/* Defines `to` as `from` is, which module_transcribe made with the arena of `m`, and which is then
 * spoilt. `homes` has, by the SymbolIds beside `from`, the symbol of `m` that each has become. */
void module_adopt(tn_module *m, Symbol *to, const tn_module *source, const Symbol *from,
                  const SymbolId *homes);
