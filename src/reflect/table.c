/* A module's table as a whole, with its functions and types. */
#include "reflect/table.h"

#include "metadata/records.h"
#include "reflect/exports.h"
#include "tenon/reflect.h"
#include "types/kind.h"

uintptr_t table_address(tn_module *m, const Symbol *symbol) {
    OuterCall outer = outer_call(m->cx);
    tn_const address = tn_const_address(m, symbol_handle(m, symbol));
    if (symbol->kind == SYMBOL_FUNCTION)
        address = tn_const_pointer_cast(m, tn_host_type(m->cx, runtime_records.function_pointer),
                                        address, 0);
    outer_call_resume(&outer, !address.owner);
    bool is_bound = address.owner && host_bind(m, (uintptr_t)symbol, address) &&
                    (!symbol->is_literal || host_bind(m, BOUND_ITEMS((uintptr_t)symbol), address));
    return is_bound ? (uintptr_t)symbol : 0;
}

/* Zeros add nothing, so it is the same whether or not the constant spells them out. */
uint64_t table_fingerprint(const Constant *value) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (uint64_t at = 0; value->bytes && at < value->type->size; at++)
        if (value->bytes[at]) hash = (hash ^ (at << 8 | value->bytes[at])) * 0x100000001b3U;
    return hash ? hash : 1;
}

/* ---- Functions ---- */

static bool list_function(tn_module *m, const Symbol *function, tn_table_function *entry) {
    *entry =
        (tn_table_function){function->name, subject_descriptor(m, subject_of_symbol(m, function)),
                            (tn_function_pointer)table_address(m, function)};
    return entry->signature && entry->address;
}

static bool list_functions(tn_module *m, tn_table *table) {
    Exports exports = {0};
    bool done = exports_collect(m, SYMBOL_FUNCTION, &exports);
    exports_sort(&exports);
    tn_table_function *entries = ARENA_ARRAY(&m->arena, tn_table_function, exports.count);
    for (uint32_t i = 0; entries && done && i < exports.count; i++)
        done = list_function(m, exports.items[i], &entries[i]);
    table->functions.ptr = entries;
    table->functions.len = exports.count;
    vector_free(&m->cx->heap, &exports);
    return entries && done;
}

/* ---- Types ---- */

bool descriptors_add(Heap *heap, Descriptors *list, const tn_descriptor *type) {
    if (!type || map_get(&list->seen, (uintptr_t)type)) return true;
    return map_put(heap, &list->seen, (uintptr_t)type, 1) && vector_push(heap, &list->items, type);
}

void descriptors_free(Heap *heap, Descriptors *list) {
    map_free(heap, &list->seen);
    vector_free(heap, &list->items);
}

static bool reach_all(TableDraft *draft) {
    Heap *heap = draft->state->heap;
    Descriptors *list = &draft->types;
    const tn_table *table = &draft->table;
    for (size_t i = 0; i < table->functions.len; i++)
        if (!descriptors_add(heap, list, table->functions.ptr[i].signature)) return false;
    for (size_t i = 0; i < table->variables.len; i++)
        if (!descriptors_add(heap, list, table->variables.ptr[i].type)) return false;
    VECTOR_EACH (type, &draft->state->published)
        if (!descriptors_add(heap, list, *type)) return false;
    for (uint32_t next = 0; next < list->items.count; next++) {
        const tn_descriptor *type = list->items.items[next];
        for (size_t i = 0; i < type->fields.len; i++)
            if (!descriptors_add(heap, list, type->fields.ptr[i].type)) return false;
        if (!descriptors_add(heap, list, type->child)) return false;
    }
    return true;
}

static bool is_named(const tn_descriptor *type) {
    bool is_nominal = kind_is_in(type->kind, KIND(ENUM) | RECORD_KINDS);
    return type->kind == TN_KIND_OPAQUE || (is_nominal && !(type->flags & TN_TRAIT_TUPLE));
}

static bool list_types(TableDraft *draft) {
    if (!reach_all(draft)) return false;
    tn_table *table = &draft->table;
    tn_descriptor_pointer *types =
        ARENA_ARRAY(&draft->m->arena, tn_descriptor_pointer, draft->types.items.count);
    table->types.ptr = types;
    VECTOR_EACH (type, &draft->types.items)
        if (types && is_named(*type)) types[table->types.len++] = *type;
    return types;
}

/* ---- The whole ---- */

static bool list_renames(TableDraft *draft) {
    uint32_t count = draft->state->renames.count;
    draft->table.renames.len = count;
    return !count ||
           (draft->table.renames.ptr = arena_copy(&draft->m->arena, draft->state->renames.items,
                                                  count * sizeof(tn_table_rename)));
}

tn_global tn_add_table(tn_module *m) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    if (!state) return (tn_global){0};
    const Target *target = m->cx->target;
    TableDraft draft = {m, state,
                        .table = {.magic = TN_TABLE_MAGIC,
                                  .version = TN_TABLE_VERSION,
                                  .pointer_size = target->facts.pointer_size,
                                  .u64_alignment = target->i64_alignment,
                                  .target = target->facts.triple}};
    bool is_listed = list_functions(m, &draft.table) && table_list_variables(&draft) &&
                     list_types(&draft) && table_list_details(&draft) &&
                     table_list_targets(&draft) && list_renames(&draft);
    descriptors_free(state->heap, &draft.types);
    if (!is_listed) return (tn_global){0};
    tn_const value = host_constant(m, runtime_records.table, &draft.table, HOST_ONE_VALUE, true);
    const Constant *constant = module_constant_from_handle(m, value);
    Symbol *global =
        constant ? module_add_symbol(m, SYMBOL_GLOBAL, TN_TABLE_SYMBOL, constant->type) : NULL;
    if (!global) return (tn_global){0};
    global->is_const = true;
    module_define_global(m, global, constant);
    return (tn_global){symbol_handle(m, global)};
}
