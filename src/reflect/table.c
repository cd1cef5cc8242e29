/* A module's symbol table: built as the runtime's own struct, and then converted to a constant. */
#include "metadata/descriptor.h"
#include "reflect/exports.h"
#include "runtime/schema.h"
#include "tenon/reflect.h"
#include "types/kind.h"

typedef struct TypeList {
    Heap *heap;
    Map seen;
    VECTOR(const tn_descriptor *) items;
} TypeList;

/* ---- Functions ---- */

/* A function has no address on the host, so its symbol's stands in until the conversion. */
static bool list_function(tn_module *m, Symbol *function, tn_table_function *entry) {
    OuterCall outer = outer_call(m->cx);
    tn_type any_function = tn_host_type(m->cx, TN_DESCRIPTOR(tn_function_pointer));
    tn_const address =
        tn_const_pointer_cast(m, any_function, tn_const_address(m, symbol_handle(m, function)), 0);
    outer_call_resume(&outer, !address.owner);
    *entry =
        (tn_table_function){function->name, subject_descriptor(m, subject_of_function(m, function)),
                            (tn_function_pointer)(uintptr_t)function};
    return entry->signature && host_bind(m, (uintptr_t)function, address);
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

static bool reach(TypeList *list, const tn_descriptor *type) {
    if (!type || map_get(&list->seen, (uintptr_t)type)) return true;
    return map_put(list->heap, &list->seen, (uintptr_t)type, 1) &&
           vector_push(list->heap, &list->items, type);
}

static bool reach_all(TypeList *list, const tn_table *table) {
    for (size_t i = 0; i < table->functions.len; i++)
        if (!reach(list, table->functions.ptr[i].signature)) return false;
    for (uint32_t next = 0; next < list->items.count; next++) {
        const tn_descriptor *type = list->items.items[next];
        for (size_t i = 0; i < type->fields.len; i++)
            if (!reach(list, type->fields.ptr[i].type)) return false;
        if (!reach(list, type->child)) return false;
    }
    return true;
}

static bool is_named(const tn_descriptor *type) {
    bool is_nominal = kind_is_in(type->kind, KIND(ENUM) | RECORD_KINDS);
    return type->kind == TN_KIND_OPAQUE || (is_nominal && !(type->flags & TN_TRAIT_TUPLE));
}

static bool list_types(tn_module *m, tn_table *table) {
    TypeList list = {.heap = &m->cx->heap};
    bool done = reach_all(&list, table);
    tn_descriptor_pointer *types = ARENA_ARRAY(&m->arena, tn_descriptor_pointer, list.items.count);
    table->types.ptr = types;
    VECTOR_EACH (type, &list.items)
        if (types && is_named(*type)) types[table->types.len++] = *type;
    map_free(list.heap, &list.seen);
    vector_free(list.heap, &list.items);
    return types && done;
}

tn_global tn_add_table(tn_module *m) {
    if (!module_enter(m, __func__)) return (tn_global){0};
    const Target *target = m->cx->target;
    tn_table table = {.magic = TN_TABLE_MAGIC,
                      .version = TN_TABLE_VERSION,
                      .pointer_size = target->facts.pointer_size,
                      .u64_alignment = target->i64_alignment,
                      .target = target->facts.triple};
    if (!list_functions(m, &table) || !list_types(m, &table)) return (tn_global){0};
    tn_const value = host_constant(m, TN_DESCRIPTOR(tn_table), &table, HOST_ONE_VALUE, true);
    const Constant *constant = module_constant_from_handle(m, value);
    Symbol *global =
        constant ? module_add_symbol(m, SYMBOL_GLOBAL, TN_TABLE_SYMBOL, constant->type) : NULL;
    if (!global) return (tn_global){0};
    global->is_const = true;
    module_define_global(m, global, constant);
    return (tn_global){symbol_handle(m, global)};
}
