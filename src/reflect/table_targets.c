/* The functions and constants that data may point to when a call has returned. Listing one keeps it
 * from the optimiser, so a table has only those that the types of its data allow. */
#include "ir/addressed.h"
#include "reflect/table.h"
#include "runtime/descriptor.h"
#include "types/kind.h"

/* How a type is pointed to. A pointer to many items does not tell where they end. */
enum { POINTED_TO = 1, POINTED_INTO = 2, SEARCHED = 4 };

typedef struct Targets {
    TableDraft *draft;
    Heap *heap;
    Descriptors held;     /* the types of data that can outlast a call */
    Map pointees;         /* a type's index to how it is pointed to */
    Map signatures;       /* a type's index to the descriptor that a pointer has for it */
    Map reaches;          /* a type's index to how it or its parts are pointed to */
    uint32_t to_anything; /* how a constant of any type may be */
    bool to_any_function;
} Targets;

/* ---- What is pointed to ---- */

/* A pointer that is passed in is gone after the call, but what it points to is not. */
static bool hold_signature(Targets *t, const tn_descriptor *signature) {
    for (size_t i = 0; i < signature->fields.len; i++) {
        const tn_descriptor *type = signature->fields.ptr[i].type;
        if (type->kind == TN_KIND_OPTIONAL) type = type->child;
        if (!descriptors_add(t->heap, &t->held, tn_rt_is_pointer(type) ? type->child : type))
            return false;
    }
    return descriptors_add(t->heap, &t->held, signature->child);
}

static bool note_pointer(Targets *t, const tn_descriptor *pointer) {
    const Type *pointee = described_type(pointer->child);
    if (pointee->kind == TN_KIND_FUNCTION) {
        t->to_any_function = true;
        return map_put(t->heap, &t->signatures, pointee->index, (uintptr_t)pointer->child);
    }
    bool is_shapeless = kind_is_in(pointee->kind, KIND(VOID) | KIND(OPAQUE));
    t->to_any_function |= is_shapeless;
    if (!(pointer->flags & TN_POINTER_CONST)) return true;
    if (is_shapeless) t->to_anything = POINTED_TO | POINTED_INTO;
    while (pointee->kind == TN_KIND_ARRAY) pointee = pointee->child;
    bool is_endless = pointer->kind == TN_KIND_POINTER && pointer->flags & TN_POINTER_MANY;
    return map_put(t->heap, &t->pointees, pointee->index,
                   map_get(&t->pointees, pointee->index) | POINTED_TO |
                       (is_endless ? POINTED_INTO : 0));
}

static bool hold_parts(Targets *t, const tn_descriptor *type) {
    if (type->kind == TN_KIND_FUNCTION) return hold_signature(t, type);
    if (tn_rt_is_pointer(type) && !note_pointer(t, type)) return false;
    for (size_t i = 0; i < type->fields.len; i++)
        if (!descriptors_add(t->heap, &t->held, type->fields.ptr[i].type)) return false;
    return descriptors_add(t->heap, &t->held, type->child);
}

static bool find_pointees(Targets *t) {
    const tn_table *table = &t->draft->table;
    for (size_t i = 0; i < table->functions.len; i++)
        if (!hold_signature(t, table->functions.ptr[i].signature)) return false;
    for (size_t i = 0; i < table->variables.len; i++)
        if (!descriptors_add(t->heap, &t->held, table->variables.ptr[i].type)) return false;
    VECTOR_EACH (type, &t->draft->state->published)
        if (!descriptors_add(t->heap, &t->held, *type)) return false;
    for (uint32_t next = 0; next < t->held.items.count; next++)
        if (!hold_parts(t, t->held.items.items[next])) return false;
    return true;
}

/* ---- Functions ---- */

/* One that is only called is listed too if a pointer could hold it, since an earlier version may
 * have taken its address. */
static bool collect_callbacks(Targets *t, NamedSymbols *callbacks) {
    const tn_module *m = t->draft->m;
    bool *is_addressed = module_find_addressed(m, t->heap), done = is_addressed;
    for (SymbolId id = 1; done && id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state != SYMBOL_DEFINED || !symbol->body || symbol->type->generic ||
            symbol->is_stand_in ||
            !(is_addressed[id] || map_get(&t->signatures, symbol->type->index)))
            continue;
        NamedSymbol named = table_name(t->draft, symbol);
        done = !named.name || vector_push(t->heap, callbacks, named);
    }
    heap_free(t->heap, is_addressed);
    return done && table_sort_names(t->draft, callbacks);
}

static bool list_callbacks(Targets *t, const NamedSymbols *callbacks) {
    tn_module *m = t->draft->m;
    tn_table_function *entries = ARENA_ARRAY(&m->arena, tn_table_function, callbacks->count);
    t->draft->table.callbacks.ptr = entries;
    t->draft->table.callbacks.len = callbacks->count;
    for (uint32_t i = 0; entries && i < callbacks->count; i++) {
        const Symbol *function = callbacks->items[i].symbol;
        entries[i] = (tn_table_function){
            callbacks->items[i].name,
            (const tn_descriptor *)map_get(&t->signatures, function->type->index),
            (tn_function_pointer)table_address(m, function)};
        if (!entries[i].address) return false;
    }
    return entries;
}

/* ---- Constants ---- */

static uint32_t ways_into(Targets *t, const Type *type) {
    uint32_t ways = (uint32_t)map_get(&t->reaches, type->index);
    if (ways) return ways;
    ways = SEARCHED | (uint32_t)map_get(&t->pointees, type->index);
    if (type_is_sequence(type)) ways |= ways_into(t, type->child);
    bool has_fields = type_is_record(type) || type->kind == TN_KIND_OPTIONAL;
    for (uint32_t i = 0; has_fields && i < type->field_count; i++)
        ways |= ways_into(t, type->fields[i].type);
    map_put(t->heap, &t->reaches, type->index, ways);
    return ways;
}

/* One without a name is listed only to say where it ends. The library's own are not. */
static bool collect_constants(Targets *t, const Map *own, NamedSymbols *constants) {
    const tn_module *m = t->draft->m;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state != SYMBOL_DEFINED || !symbol->value || !symbol->is_const ||
            symbol->is_literal || symbol->is_thread_local || symbol->is_startup ||
            !symbol->type->size || map_get(own, id))
            continue;
        if (!type_check_walk(m->cx, symbol->type)) return false;
        NamedSymbol named = table_name(t->draft, symbol);
        uint32_t ways = t->to_anything | ways_into(t, symbol->type);
        if (ways & (named.name ? POINTED_TO : POINTED_INTO) &&
            !vector_push(t->heap, constants, named))
            return false;
    }
    return !m->cx->site->failed && table_sort_names(t->draft, constants);
}

static bool list_constant(tn_module *m, const NamedSymbol *named, tn_table_constant *entry) {
    const Symbol *constant = named->symbol;
    const Type *type = constant->type;
    *entry = (tn_table_constant){named->name, NULL, (void *)table_address(m, constant), type->size};
    bool is_bytes = type->kind == TN_KIND_ARRAY && type->child == m->cx->byte_type;
    if (!entry->address || (is_bytes && !named->name)) return entry->address;
    return (entry->type = subject_descriptor(m, subject_of_symbol(m, constant)));
}

static bool list_constants(Targets *t) {
    tn_module *m = t->draft->m;
    Map own = {0};
    NamedSymbols constants = {0};
    bool done = true;
    VECTOR_EACH (copy, &t->draft->state->copies.list)
        done = done && map_put(t->heap, &own, copy->global.symbol.index, 1);
    done = done && collect_constants(t, &own, &constants);
    tn_table_constant *entries = ARENA_ARRAY(&m->arena, tn_table_constant, constants.count);
    for (uint32_t i = 0; entries && done && i < constants.count; i++)
        done = list_constant(m, &constants.items[i], &entries[i]);
    t->draft->table.constants.ptr = entries;
    t->draft->table.constants.len = constants.count;
    map_free(t->heap, &own);
    vector_free(t->heap, &constants);
    return entries && done;
}

bool table_list_targets(TableDraft *draft) {
    Targets t = {draft, .heap = draft->state->heap};
    NamedSymbols callbacks = {0};
    bool done = find_pointees(&t) && (!t.pointees.count || list_constants(&t)) &&
                (!t.to_any_function ||
                 (collect_callbacks(&t, &callbacks) && list_callbacks(&t, &callbacks)));
    vector_free(t.heap, &callbacks);
    descriptors_free(t.heap, &t.held);
    map_free(t.heap, &t.pointees);
    map_free(t.heap, &t.signatures);
    map_free(t.heap, &t.reaches);
    return done;
}
