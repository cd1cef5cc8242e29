/* Calling generic functions and being one; and thunks, for pointers to functions of dynamic types.
 * type_erased says what the hidden arguments are. */
#include "builder/generic.h"
#include "builder/roots.h"
#include "builder/scalar.h"

static const tn_value no_value;

/* ---- Being called ---- */

void generic_receive(Builder *b) {
    const Type *signature = b->function->type;
    const Generic *generic = signature->generic;
    generic_open(b);
    if (b->site.failed) return;
    Value *next = b->values.items;
    for (uint32_t i = 0; i < signature->param_count; i++, next++) {
        Type *type = signature->params[i];
        if (type->is_dynamic) *next = memory_value(type, (Address){next->ref, 0, type->alignment});
    }
    if (signature->child->is_dynamic) b->generic->result = (next++)->ref;
    for (uint32_t i = 0; i < generic->parameters.count; i++)
        generic_provide(b, generic->parameters.items[i], (next++)->ref);
    for (uint32_t i = 0; i < generic->thunked.count; i++)
        generic_provide(b, generic->thunked.items[i], (next++)->ref);
}

/* ---- Calling ---- */

static IrRef lend(Builder *b, const Value *value) {
    return address_ref(b, value_frozen(b, value, value->type->alignment));
}

/* A caller that has no thunk for a dynamic type passes none. It was given no such function either,
 * so the callee is unlikely to call one, and panics if it does. */
static IrRef thunk_for(Builder *b, Type *signature) {
    if (!signature) return IR_NO_REF;
    if (!signature_is_dynamic(b->cx, signature))
        return emit_generated(b, signature, OPERATION_CALL);
    IrRef thunk = generic_source(b, signature);
    return thunk ? thunk : emit_constant(b, MACHINE_POINTER, 0);
}

Value emit_generic_call(Builder *b, Type *signature, IrRef callee, Type *const *arguments,
                        const void *const *own, const Value *values, Type *result) {
    const Generic *generic = signature->generic;
    const AbiPlan *plan = abi_plan(b->cx, signature);
    Value *erased = plan ? ARENA_ARRAY(&b->draft.scratch, Value, plan->param_count) : NULL;
    if (!erased) return scalar_value(result, IR_NO_REF);

    for (uint32_t i = 0; i < generic->parameters.count; i++)
        if (b->cx->has_managed && type_has_size(arguments[i]) && type_lay_out(b->cx, arguments[i]))
            check_no_roots(b, arguments[i], "in generic code");
    Value *next = erased;
    for (uint32_t i = 0; i < signature->param_count; i++)
        *next++ =
            signature->params[i]->is_dynamic ? scalar_value(NULL, lend(b, &values[i])) : values[i];
    Place space = {0};
    if (signature->child->is_dynamic) {
        space = fresh_place(b, result);
        (next++)->ref = space.address.base;
    }
    for (uint32_t i = 0; i < generic->parameters.count; i++)
        (next++)->ref = emit_explained_argument(b, arguments[i], own ? own[i] : NULL);
    for (uint32_t i = 0; i < generic->thunked.count; i++)
        (next++)->ref = thunk_for(
            b, type_substitute(b->cx, generic->thunked.items[i], generic->parameters, arguments));
    for (uint32_t i = 0; i < plan->param_count; i++) erased[i].type = plan->params[i].type;
    if (b->site.failed) return scalar_value(result, IR_NO_REF);

    Value returned = emit_call(b, plan, callee, erased);
    if (space.type) return finish_fresh(b, &space);
    returned.type = result;
    return returned;
}

static bool check_count(Builder *b, const Type *signature, const tn_value *args, size_t count) {
    return builder_check_list(b, args, count) &&
           (count == signature->param_count ||
            builder_fail_count(b, context_phrase(b->cx, "%s takes", name_of(b, signature)),
                               signature->param_count, "argument", count));
}

static Value *use_values(Builder *b, Type *signature, const tn_value *args) {
    if (!signature || !type_lay_out(b->cx, signature->child)) return NULL;
    Value *values = ARENA_ARRAY(&b->draft.scratch, Value, signature->param_count);
    for (uint32_t i = 0; values && i < signature->param_count; i++)
        if (!use_value_as(b, args[i], signature->params[i], "argument", i, &values[i])) return NULL;
    return values;
}

static tn_value call_generic(Builder *b, Type *signature, IrRef callee, Type *const *arguments,
                             const void *const *own, const tn_value *args) {
    const Generic *generic = signature->generic;
    Type *instance = type_substitute(b->cx, generic->origin, generic->parameters, arguments);
    const Value *values = use_values(b, instance, args);
    if (!values) return no_value;
    return publish(
        b, emit_generic_call(b, signature, callee, arguments, own, values, instance->child));
}

static bool infer_arguments(Builder *b, const Type *signature, const tn_value *args,
                            Type **arguments) {
    TypeList parameters = signature->generic->parameters;
    Value value;
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (!peek_value(b, args[i], &value) ||
            !type_infer(b->cx, signature->params[i], value.type, parameters, arguments))
            return false;
    for (uint32_t i = 0; i < parameters.count; i++) {
        Type *parameter = parameters.items[i];
        if (!arguments[i] && !generic_source(b, parameter))
            return builder_fail(
                b, TN_ERROR_TYPE,
                "no argument shows what %s is in this call of %s; give it with tn_call_generic",
                parameter->name, name_of(b, signature));
        if (!arguments[i]) arguments[i] = parameter;
        if (!type_check_argument(b->cx, parameter, arguments[i])) return false;
    }
    return true;
}

static tn_value call_through_thunk(Builder *b, Type *signature, IrRef callee,
                                   const tn_value *args) {
    IrRef thunk = generic_source(b, signature);
    if (!thunk) {
        builder_fail(b, TN_ERROR_TYPE,
                     "calling a %s needs a thunk from the caller, so the signature of '%s' must "
                     "lead to that type",
                     name_of(b, signature), symbol_label(b->function));
        return no_value;
    }
    const Value *values = use_values(b, signature, args);
    if (!values) return no_value;
    const Type *word = b->cx->usize_type;
    Address list = new_slot(b, signature->param_count * word->size, word->alignment);
    for (uint32_t i = 0; i < signature->param_count; i++)
        emit_store(b, address_at(b, list, i * word->size), lend(b, &values[i]), 0);
    Place result = fresh_place(b, signature->child);
    emit_panic_if(b, emit_compare_immediate(b, IR_EQ, thunk, 0), true,
                  "call of a function pointer for which generic code was given no thunk");
    call_with_addresses(b, thunk, callee, result.address.base, list.base);
    return publish(b, finish_fresh(b, &result));
}

bool is_dependent_call(Builder *b, Type *signature) {
    return signature->generic || (!signature->plan && signature_is_dynamic(b->cx, signature));
}

tn_value call_dependent(Builder *b, Type *signature, IrRef callee, const tn_value *args,
                        size_t count) {
    if (!check_count(b, signature, args, count)) return no_value;
    if (!signature->generic) return call_through_thunk(b, signature, callee, args);
    Type *arguments[TN_MAX_PARAMETERS] = {0};
    if (!infer_arguments(b, signature, args, arguments)) return no_value;
    return call_generic(b, signature, callee, arguments, NULL, args);
}

static tn_value call_with_types(Builder *b, tn_func callee, const tn_type *types,
                                const void *const *own, size_t type_count, const tn_value *args,
                                size_t count) {
    Symbol *symbol = b ? module_function_from_handle(b->m, callee) : NULL;
    Type *given[TN_MAX_PARAMETERS];
    if (!symbol || !type_read_arguments(b->cx, symbol->type, types, type_count, given) ||
        !check_count(b, symbol->type, args, count))
        return no_value;
    return call_generic(b, symbol->type, emit_symbol(b, symbol), given, own, args);
}

tn_value tn_call_generic(tn_builder *builder, tn_func callee, const tn_type *types,
                         size_t type_count, const tn_value *args, size_t count) {
    return call_with_types(ENTER(builder), callee, types, NULL, type_count, args, count);
}

tn_value tn_call_explained(tn_builder *builder, tn_func callee, const tn_type *types,
                           const void *const *own, size_t type_count, const tn_value *args,
                           size_t count) {
    return call_with_types(ENTER(builder), callee, types, own, type_count, args, count);
}

/* ---- Thunks ---- */

void build_thunk(Builder *b, Type *signature) {
    IrRef callee = b->values.items[0].ref, result = b->values.items[1].ref;
    const Type *word = b->cx->usize_type;
    Address list = {b->values.items[2].ref, 0, word->alignment};
    const AbiPlan *plan = abi_plan(b->cx, signature);
    Value *values = ARENA_ARRAY(&b->draft.scratch, Value, signature->param_count);
    if (!plan || !values) return;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        Type *type = signature->params[i];
        IrRef address = emit_load(b, MACHINE_POINTER, address_at(b, list, i * word->size), 0);
        values[i] = finish_fresh(b, &(Place){type, .address = {address, 0, type->alignment}});
    }
    Value returned = emit_call(b, plan, callee, values);
    Type *type = signature->child;
    store_value(b, &(Place){type, {result, 0, type->alignment}, .flags = PLACE_FRESH}, &returned);
}
