/* What a table says of a type beyond its descriptor: its fields' defaults, and its witnesses. */
#include "builder/generic.h"
#include "reflect/table.h"
#include "tenon/reflect.h"
#include "types/kind.h"

static uint64_t field_key(const Type *record, uint32_t index) {
    return (uint64_t)record->index << 32 | index;
}

static bool check_field(tn_context *cx, Type *record, uint32_t index) {
    if (record->kind != TN_KIND_STRUCT)
        return context_fail_types(cx, NULL, record, "%s is not a struct", type_name(cx, record));
    if (!type_lay_out(cx, record) || !type_check_static(cx, record)) return false;
    return index < record->field_count ||
           context_fail(cx, TN_ERROR_ARGUMENT, "%s has no field %u", type_name(cx, record), index);
}

void tn_set_default(tn_module *m, tn_type record, uint32_t index, tn_const value) {
    HostState *state = module_enter(m, __func__) ? host_state(m) : NULL;
    Type *type = state ? type_from_handle(m->cx, record) : NULL;
    if (!type || !check_field(m->cx, type, index)) return;
    OuterCall outer = outer_call(m->cx);
    tn_const given = host_coerce(m, type->fields[index].type, value);
    outer_call_resume(&outer, !given.owner);
    if (given.owner)
        map_put(state->heap, &state->defaults, field_key(type, index),
                (uintptr_t)module_constant_from_handle(m, given));
}

static bool list_default(tn_module *m, Constant *value, tn_table_default *entry) {
    entry->fingerprint = table_fingerprint(value);
    if (constant_is_zeros(value)) return true;
    const Symbol *literal = module_literal(m, value);
    entry->value.len = value->type->size;
    return literal && (entry->value.ptr = (const uint8_t *)table_address(m, literal));
}

static bool list_defaults(TableDraft *draft, const Type *type, tn_table_detail *detail) {
    tn_table_default *entries = NULL;
    for (uint32_t i = 0; type->kind == TN_KIND_STRUCT && i < type->field_count; i++) {
        Constant *value = (Constant *)map_get(&draft->state->defaults, field_key(type, i));
        if (!value) continue;
        if (!entries) entries = ARENA_ARRAY(&draft->m->arena, tn_table_default, type->field_count);
        if (!(detail->defaults.ptr = entries)) return false;
        tn_table_default *entry = &entries[detail->defaults.len++];
        entry->field = i;
        if (!list_default(draft->m, value, entry)) return false;
    }
    return true;
}

static bool list_witness(tn_module *m, Type *type, Operation operation,
                         tn_function_pointer *entry) {
    const Symbol *function = generated_function(m, type, operation);
    return function && module_define_owed_functions(m) &&
           (*entry = (tn_function_pointer)table_address(m, function));
}

static bool list_witnesses(tn_module *m, Type *type, tn_table_detail *detail) {
    if (!kind_is_in(type->kind, RECORD_KINDS | KIND(ARRAY) | KIND(OPTIONAL))) return true;
    const TypeList *parameters = type_parameters(m->cx, type);
    if (!parameters || parameters->count) return parameters;
    uint32_t demands;
    if (!type_demands(m->cx, type, &demands)) return false;
    bool has_take = own_witness(type, OPERATION_TAKE) ||
                    (type->kind == TN_KIND_UNION && demands & DEMANDS_TAKE);
    return (!has_take || list_witness(m, type, OPERATION_TAKE, &detail->take)) &&
           (!(demands & DEMANDS_DESTROY) ||
            list_witness(m, type, OPERATION_DESTROY, &detail->destroy));
}

/* A type that was asked for by itself is listed in any case, since nothing else may lead to it. */
bool table_list_details(TableDraft *draft) {
    tn_table_detail *entries =
        ARENA_ARRAY(&draft->m->arena, tn_table_detail, draft->types.items.count);
    if (!(draft->table.details.ptr = entries)) return false;
    VECTOR_EACH (described, &draft->types.items) {
        Type *type = described_type(*described);
        tn_table_detail detail = {.type = *described};
        if (!list_defaults(draft, type, &detail) || !list_witnesses(draft->m, type, &detail))
            return false;
        if (detail.defaults.len || detail.take || detail.destroy ||
            descriptor_is_published(*described))
            entries[draft->table.details.len++] = detail;
    }
    return true;
}
