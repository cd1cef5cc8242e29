/* The names by which one version of a module knows another's symbols, and a table's variables. */
#include "reflect/table.h"
#include "tenon/tenon.h"

#include <stdlib.h>

/* ---- Names ---- */

static const char *keep_name(tn_module *m, const char *name) {
    return name ? arena_string(&m->arena, name, strlen(name)) : NULL;
}

void tn_set_table_name(tn_module *m, tn_symbol symbol, const char *name) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    Symbol *named = state ? module_symbol_from_handle(m, symbol) : NULL;
    if (!named) return;
    if (name && !name[0]) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the name is empty");
        return;
    }
    named->is_unlisted = !name;
    if (!name) return;
    NamedSymbol entry = {named, keep_name(m, name), state->table_names.count};
    const NamedSymbol *kept = entry.name ? arena_copy(&m->arena, &entry, sizeof entry) : NULL;
    if (kept) map_put(state->heap, &state->table_names, named->id, (uintptr_t)kept);
}

void tn_add_rename(tn_module *m, const char *owner, const char *from, const char *to) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    if (!state) return;
    if (!from || !from[0]) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the former name is empty");
        return;
    }
    tn_table_rename rename = {keep_name(m, owner), keep_name(m, from), keep_name(m, to)};
    if (!m->cx->site->failed) vector_push(state->heap, &state->renames, rename);
}

NamedSymbol table_name(const TableDraft *draft, const Symbol *symbol) {
    if (symbol->is_unlisted) return (NamedSymbol){.symbol = symbol};
    const Map *names = &draft->state->table_names;
    const NamedSymbol *given = (const NamedSymbol *)map_get(names, symbol->id);
    return given ? *given
                 : (NamedSymbol){symbol, symbol->name ? symbol->name : symbol->source_name,
                                 names->count + symbol->id};
}

static int compare_names(const NamedSymbol *a, const NamedSymbol *b) {
    return a->name && b->name ? strcmp(a->name, b->name) : !a->name - !b->name;
}

static int compare_symbols(const void *a, const void *b) {
    int order = compare_names(a, b);
    return order ? order : ((const NamedSymbol *)a)->rank < ((const NamedSymbol *)b)->rank ? -1 : 1;
}

/* A number tells how many there are, so that a new one cannot be taken for an old one. */
static bool number_namesakes(tn_module *m, NamedSymbol *first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *name = context_phrase(m->cx, "%s#%u/%u", first[i].name, i + 1, count);
        if (!(first[i].name = keep_name(m, name))) return false;
    }
    return true;
}

bool table_sort_names(TableDraft *draft, NamedSymbols *symbols) {
    NamedSymbol *all = symbols->items;
    if (!symbols->count) return true;
    qsort(all, symbols->count, sizeof *all, compare_symbols);
    for (uint32_t at = 0, end = 0; at < symbols->count && all[at].name; at = end) {
        while (end < symbols->count && compare_names(&all[at], &all[end]) == 0) end++;
        if (end - at > 1 && !number_namesakes(draft->m, all + at, end - at)) return false;
    }
    qsort(all, symbols->count, sizeof *all, compare_symbols);
    return true;
}

/* ---- Variables ---- */

static const Symbol *define_locator(tn_module *m, const Symbol *variable) {
    tn_context *cx = m->cx;
    OuterCall outer = outer_call(cx);
    tn_type address = tn_pointer(cx, type_handle(cx, variable->type), 0);
    tn_func locator = tn_declare(m, NULL, tn_signature(cx, address, NULL, 0, 0));
    tn_builder *b = tn_begin(m, locator);
    tn_place place = tn_global_place(b, (tn_global){symbol_handle(m, variable)});
    tn_return(b, tn_address(b, place));
    bool is_defined = tn_end(b);
    outer_call_resume(&outer, !is_defined);
    return is_defined ? module_symbol(m, locator.symbol.index) : NULL;
}

static bool list_variable(tn_module *m, const NamedSymbol *named, tn_table_variable *entry) {
    const Symbol *variable = named->symbol;
    *entry = (tn_table_variable){named->name, subject_descriptor(m, subject_of_symbol(m, variable)),
                                 .fingerprint = table_fingerprint(variable->value)};
    if (!entry->type) return false;
    if (!variable->is_thread_local) return (entry->address = (void *)table_address(m, variable));
    const Symbol *locator = define_locator(m, variable);
    return locator && (entry->locate = (tn_function_pointer)table_address(m, locator));
}

static bool collect_variables(TableDraft *draft, NamedSymbols *variables) {
    for (SymbolId id = 1; id < draft->m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(draft->m, id);
        if (symbol->kind != SYMBOL_GLOBAL || symbol->state != SYMBOL_DEFINED || symbol->is_const ||
            symbol->is_startup || symbol->is_support)
            continue;
        NamedSymbol named = table_name(draft, symbol);
        if (named.name && !vector_push(draft->state->heap, variables, named)) return false;
    }
    return table_sort_names(draft, variables);
}

bool table_list_variables(TableDraft *draft) {
    NamedSymbols variables = {0};
    bool done = collect_variables(draft, &variables);
    tn_table_variable *entries = ARENA_ARRAY(&draft->m->arena, tn_table_variable, variables.count);
    for (uint32_t i = 0; entries && done && i < variables.count; i++)
        done = list_variable(draft->m, &variables.items[i], &entries[i]);
    draft->table.variables.ptr = entries;
    draft->table.variables.len = variables.count;
    vector_free(draft->state->heap, &variables);
    return entries && done;
}
