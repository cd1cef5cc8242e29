/* Duplicates in a JIT. A discardable symbol that the JIT has already is not loaded again, and then
 * neither are its group's constructors. */
#include "ir/linkage.h"
#include "jit/jit.h"

/* As for a shared library, a variable of the process comes first, such as one that an inline
 * function of a C++ library holds. */
static void share_with_process(Binder *binder, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_GLOBAL || symbol->is_thread_local) return;
    void *address = library_find(NULL, symbol->name);
    if (!address || library_address_kind(address, false) != ADDRESS_VARIABLE) return;
    binder->binding.bound[symbol->id] = address;
    binder->binding.exposures[symbol->id] = EXPOSURE_LOADED;
}

bool bind_groups(Binder *binder) {
    const tn_module *m = binder->module;
    uint8_t *exposures = binder->binding.exposures;
    bool *has_yielded = heap_allocate_zeroed(&m->cx->heap, module_group_count(m) + 1, sizeof(bool));
    if (!has_yielded) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (!symbol->group || symbol->linkage != TN_LINKAGE_DISCARDABLE) continue;
        if (!binder->binding.bound[id]) share_with_process(binder, symbol);
        has_yielded[symbol->group] |= binder->binding.bound[id] && exposures[id] == EXPOSURE_LOADED;
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool is_listed = symbol->value && symbol->section && symbol_is_internal(symbol);
        if (is_listed && symbol->use_count == 0 && has_yielded[symbol->group])
            exposures[id] = EXPOSURE_LOADED;
    }
    heap_free(&m->cx->heap, has_yielded);
    return true;
}
