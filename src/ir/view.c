/* Copies what a front end may still change in a module. module.c keeps the rest alive. */
#include "ir/view.h"

#include <string.h>

static bool copy_index(Index *index, Arena *arena) {
    return !index->capacity ||
           (index->slots = arena_copy(arena, index->slots, index->capacity * sizeof(IndexSlot)));
}

/* A table whose chunks lie end to end. */
static Table table_over(Symbol *symbols, uint32_t count) {
    Table table = {.count = count};
    for (uint32_t chunk = 0, first = 0; first < count; first += 1U << (TABLE_FIRST_SHIFT + chunk++))
        table.chunks[chunk] = (char *)&symbols[first];
    return table;
}

static bool copy_symbols(tn_module *view, const tn_module *m, Arena *arena) {
    Symbol *symbols = arena_allocate(arena, m->symbols.count * sizeof *symbols);
    if (!symbols) return false;
    view->symbols = table_over(symbols, m->symbols.count);
    for (SymbolId id = 0; id < m->symbols.count; id++) {
        Symbol *symbol = memcpy(&symbols[id], module_symbol(m, id), sizeof *symbol);
        if (symbol->param_attributes &&
            !(symbol->param_attributes =
                  arena_copy(arena, symbol->param_attributes, symbol->type->param_count)))
            return false;
    }
    return true;
}

bool module_view(tn_module *view, const tn_module *m, Arena *arena) {
    if (!module_require_bodies(m, "compiling in tiers")) return false;
    *view = (tn_module){.cx = m->cx,
                        .serial = m->serial,
                        .name = m->name,
                        .names = m->names,
                        .support_names = m->support_names,
                        .alias_classes = m->alias_classes,
                        .stand_ins = m->stand_ins,
                        .has_thread_locals = m->has_thread_locals,
                        .has_machine_code = m->has_machine_code,
                        .has_dropped = m->has_dropped,
                        .panic_handler = m->panic_handler};
    if (m->groups) {
        if (!(view->groups = ARENA_NEW(arena, Interner))) return false;
        view->groups->entries = m->groups->entries;
    }
    return copy_index(&view->names, arena) && copy_index(&view->support_names, arena) &&
           copy_symbols(view, m, arena);
}
