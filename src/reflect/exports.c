/* Listing a module's exports. */
#include "reflect/exports.h"

#include <stdlib.h>

static bool is_export(const tn_module *m, const Symbol *symbol) {
    const Symbol *definition = symbol;
    while (definition->state == SYMBOL_ALIAS) definition = module_symbol(m, definition->aliased);
    /* A generic function has no one signature to list. */
    bool is_generic = symbol->kind == SYMBOL_FUNCTION && symbol->type->generic;
    return definition->state == SYMBOL_DEFINED && symbol->name && !is_generic &&
           (symbol->linkage != TN_LINKAGE_DISCARDABLE || symbol->is_kept) &&
           symbol->linkage != TN_LINKAGE_INTERNAL && symbol->visibility != TN_VISIBILITY_HIDDEN;
}

bool exports_collect(tn_module *m, SymbolKind kind, Exports *exports) {
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        Symbol *symbol = module_symbol(m, id);
        if (symbol->kind != kind || !is_export(m, symbol)) continue;
        if (!vector_push(&m->cx->heap, exports, symbol)) return false;
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Symbol *const *)a)->name, (*(Symbol *const *)b)->name);
}

void exports_sort(Exports *exports) {
    if (exports->count) qsort(exports->items, exports->count, sizeof(Symbol *), compare_names);
}
