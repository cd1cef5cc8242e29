/* The witnesses that a record supplies, and what copying, taking and destroying a type demand. */
#include "metadata/pattern.h"

/* Among a Type's `demands` once they have been worked out. */
enum { DEMANDS_KNOWN = 128 };

static const char *const operation_names[] = {"copy", "take", "destroy"};

/* An instance has its origin's. */
static Type *witness_owner(const Type *type) {
    return type_is_instance(type) ? type->generic->origin : (Type *)type;
}

const OwnWitness *own_witness(const Type *type, uint32_t operation) {
    const Witnesses *witnesses = witness_owner(type)->witnesses;
    if (!witnesses || operation > OPERATION_DESTROY) return NULL;
    return witnesses->own[operation].symbol ? &witnesses->own[operation] : NULL;
}

Symbol *own_witness_symbol(tn_module *m, const Type *type, const OwnWitness *witness) {
    if (witness_owner(type)->witnesses->module == m->serial)
        return module_symbol(m, witness->symbol);
    if (witness->name) return module_support(m, SYMBOL_FUNCTION, witness->name, witness->signature);
    context_fail(m->cx, TN_ERROR_SYMBOL, "a witness of %s is an unnamed function of another module",
                 type->name);
    return NULL;
}

uint32_t own_demands(const Type *type) {
    const Witnesses *witnesses = witness_owner(type)->witnesses;
    uint32_t demands =
        type_is_raw(type) || (witnesses && witnesses->is_non_copyable) ? FORBIDS_COPY : 0;
    for (uint32_t operation = 0; operation <= OPERATION_DESTROY; operation++)
        if (own_witness(type, operation)) demands |= 1U << operation;
    return demands;
}

/* Nothing tells which field of a bare union is in use, and a packed field has no address. */
uint32_t inherited_demands(const Type *type) {
    bool is_bytes = type->kind == TN_KIND_UNION ? !(type->flags & RAW_MOVES_AS_LIKE)
                                                : type->layout == TN_LAYOUT_PACKED;
    uint32_t inherited = is_bytes ? FORBIDS_COPY : ALL_DEMANDS;
    return own_witness(type, OPERATION_COPY) ? inherited & ~FORBIDS_COPY : inherited;
}

static bool demands_of_parts(tn_context *cx, Type *type, uint32_t *demands) {
    *demands = 0;
    if (type->kind == TN_KIND_ARRAY) return type_demands(cx, type->child, demands);
    for (uint32_t i = 0, part; type->kind != TN_KIND_ENUM && i < type->field_count; i++) {
        if (!type_demands(cx, type->fields[i].type, &part)) return false;
        *demands |= part;
    }
    return true;
}

bool type_demands(tn_context *cx, Type *type, uint32_t *demands) {
    if (!(type->demands & DEMANDS_KNOWN)) {
        Type *owner = witness_owner(type);
        uint32_t parts;
        if (!check_stack_for(cx, type) || !type_lay_out(cx, type) ||
            !type_resolve_witnesses(cx, owner) || !demands_of_parts(cx, type, &parts))
            return false;
        if (type->kind == TN_KIND_PARAMETER) parts = DEMANDS_OPERATIONS;
        owner->has_used_witnesses = true;
        type->demands = DEMANDS_KNOWN | own_demands(type) | (parts & inherited_demands(type));
    }
    *demands = type->demands & ALL_DEMANDS;
    return true;
}

uint32_t tn_witness_flags(tn_context *cx, tn_type type) {
    Type *asked = type_enter(cx, __func__, type);
    uint32_t demands;
    return asked && type_demands(cx, asked, &demands) ? demands_to_flags(demands) : 0;
}

/* ---- Supplying witnesses ---- */

static bool takes_records(tn_context *cx, const Type *signature, Type *record, uint32_t count) {
    Type *pointer = type_plain_pointer(cx, record, 0);
    if (!pointer || signature->param_count != count || signature->child != cx->void_type ||
        signature->flags & TN_SIGNATURE_VARIADIC)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!type_accepts(cx, signature->params[i], pointer)) return false;
    return true;
}

static bool read_witness(tn_module *m, Type *record, uint32_t operation, tn_func handle,
                         OwnWitness *witness) {
    tn_context *cx = m->cx;
    if (!handle.symbol.owner) return true;
    const Symbol *function = module_function_from_handle(m, handle);
    if (!function) return false;
    Type *signature = function->type;
    if (!takes_records(cx, signature, record, operation == OPERATION_DESTROY ? 1 : 2))
        return context_fail_types(
            cx, NULL, signature,
            "the %s witness of %s must take %s to it and return void, but is %s",
            operation_names[operation], record->name,
            operation == OPERATION_DESTROY ? "a pointer" : "two pointers",
            type_name(cx, signature));
    for (uint32_t i = 0; signature->generic && i < signature->generic->parameters.count; i++)
        if (!type_check_mentions(cx, signature->generic->parameters.items[i], record)) return false;
    const char *name = function->name ? context_format(cx, "%s", function->name) : NULL;
    *witness = (OwnWitness){function->id, name, signature};
    return name || !function->name;
}

static bool check_can_supply(tn_context *cx, const Type *record, const tn_witnesses *given) {
    if (!type_is_record(record) || !record->name || type_is_instance(record))
        return context_fail_types(cx, NULL, record, "%s is not a record that was declared itself",
                                  type_name(cx, record));
    if (record->has_used_witnesses)
        return context_fail(cx, TN_ERROR_STATE, "the witnesses of %s are already in use",
                            record->name);
    return !given->non_copyable || !given->copy.symbol.owner ||
           context_fail(cx, TN_ERROR_ARGUMENT, "a non-copyable type has no copy witness");
}

bool tn_set_witnesses(tn_module *m, tn_type record, const tn_witnesses *witnesses) {
    Type *type = module_enter(m, __func__) ? type_from_handle(m->cx, record) : NULL;
    tn_witnesses given;
    if (!type || !context_read_options(m->cx, &given, sizeof given, witnesses, "tn_witnesses") ||
        !check_can_supply(m->cx, type, &given))
        return false;
    Witnesses read = {.module = m->serial, .is_non_copyable = given.non_copyable};
    const tn_func functions[] = {given.copy, given.take, given.destroy};
    for (uint32_t i = 0; i < COUNT_OF(functions); i++)
        if (!read_witness(m, type, i, functions[i], &read.own[i])) return false;
    Witnesses *kept = arena_copy(&m->cx->arena, &read, sizeof read);
    if (kept) type->witnesses = kept;
    return kept;
}
