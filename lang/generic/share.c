/* Calls that reach code which is compiled once: functions with `dyn` parameters, and the methods of
 * types that were made by one. */
#include "lang/generic/generic.h"

/* What the caller gives for each of the callee's placeholders. One that it lacks stays as it is. */
typedef struct Bindings {
    Value given[LIMIT_PLACEHOLDERS];
} Bindings;

static Type *placeholder_in(Value value) {
    return value.kind == VALUE_TYPE ? value.as_type : value.type;
}

/* Those that it inherits, and then its own in their order, which is how a host in C passes them. */
static uint32_t list_parameters(Sema *s, const Function *function, Type *list[LIMIT_PLACEHOLDERS]) {
    Type *own[LIMIT_PLACEHOLDERS];
    uint32_t own_count = 0;
    Mentions inherited = function_mentions(s, function);
    for (uint32_t i = 0; function->arguments && i < function->node->parameter_count; i++) {
        if (!function->node->parameters[i].is_dyn) continue;
        own[own_count] = placeholder_in(function->arguments[i]);
        inherited &= ~type_mentions(s, own[own_count++]);
    }
    uint32_t count = list_placeholders(s, inherited, list);
    for (uint32_t i = 0; i < own_count; i++) list[count++] = own[i];
    return count;
}

tn_type generic_signature(Sema *s, const Function *function, tn_type signature) {
    Type *list[LIMIT_PLACEHOLDERS];
    tn_type parameters[LIMIT_PLACEHOLDERS];
    uint32_t count = list_parameters(s, function, list);
    for (uint32_t i = 0; i < count; i++) parameters[i] = lower_type(s, list[i]);
    return count ? tn_generic_signature(s->cx, parameters, count, signature) : signature;
}

/* ---- The call itself ---- */

static tn_type lower_argument(Sema *s, Value given) {
    if (given.kind == VALUE_TYPE) {
        require_runtime_type(s, given.as_type);
        return lower_type(s, given.as_type);
    }
    if (type_is_dyn_count(given.type)) return lower_type(s, given.type);
    return tn_count(s->cx, (uint64_t)integer_bits(given));
}

/* To the library, the `List(i32)` that analysis made is not its own instance of `List(T)`. They
 * have one layout, since the code that made them could not look at T. */
static tn_value same_bytes(Sema *s, tn_value value, tn_type type) {
    tn_builder *b = builder(s);
    if (tn_same_type(s->cx, tn_value_type(b, value), type)) return value;
    tn_kind kind = tn_kind_of(s->cx, type);
    if (kind == TN_KIND_POINTER || kind == TN_KIND_SLICE) return tn_bit_cast(b, type, value);
    tn_value address = tn_address(b, tn_value_place(b, value));
    return tn_load(b,
                   tn_deref(b, tn_bit_cast(b, tn_pointer(s->cx, type, TN_POINTER_CONST), address)));
}

static tn_value emit_shared_call(Sema *s, Function *shared, const Bindings *bindings,
                                 const Value *arguments, uint32_t count) {
    Type *list[LIMIT_PLACEHOLDERS];
    tn_type given[LIMIT_PLACEHOLDERS];
    const void *own[LIMIT_PLACEHOLDERS];
    uint32_t given_count = list_parameters(s, shared, list);
    for (uint32_t i = 0; i < given_count; i++) {
        Value bound = bindings->given[list[i]->bits];
        given[i] = bound.type ? lower_argument(s, bound) : lower_type(s, list[i]);
        own[i] = bound.kind == VALUE_TYPE ? explained_as(s, bound.as_type) : NULL;
    }
    tn_func callee = function_handle(s, shared);
    tn_type signature =
        tn_instantiate(s->cx, tn_symbol_type(s->module, callee.symbol), given, given_count);
    tn_value *values = SCRATCH_ARRAY(s, tn_value, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = same_bytes(s, emit(s, arguments[i]), tn_param_type(s->cx, signature, i));
    return tn_call_explained(builder(s), callee, given, own, given_count, values, count);
}

/* `result` is as the caller sees it, except that only the shared body can infer its errors. */
static Value call_shared(Sema *s, Function *shared, const Bindings *bindings,
                         const Value *arguments, uint32_t count, Type *result) {
    if (shared->node->node.detail & MODIFIER_INFERS_ERRORS)
        result = make_error_union_type(s, shared->type->child->error_set, result->child);
    tn_type lowered = lower_type(s, result);
    tn_value returned =
        s->now.types_only
            ? tn_undefined_value(builder(s), lowered)
            : same_bytes(s, emit_shared_call(s, shared, bindings, arguments, count), lowered);
    check_library(s);
    if (result->kind != TYPE_NORETURN) return value_runtime(result, returned);
    tn_unreachable(builder(s));
    return value_never(s);
}

/* ---- Functions with `dyn` parameters ---- */

static Type *declared_type(const Function *function, uint32_t index) {
    return function->type->signature->parameters[index].type;
}

/* Puts a placeholder in `arguments` for each `dyn` parameter, and notes what it replaced. */
static void bind_placeholders(Sema *s, const Function *function, Value *arguments,
                              Bindings *bindings) {
    const FunctionNode *node = function->node;
    Mentions taken = type_mentions(s, function->space->type);
    for (uint32_t i = 0; i < node->parameter_count; i++)
        if (!node->parameters[i].is_dyn && arguments[i].type)
            taken |= value_mentions(s, arguments[i]);
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        if (!node->parameters[i].is_dyn) continue;
        Value placeholder =
            dyn_placeholder(s, &node->parameters[i], declared_type(function, i), taken);
        bindings->given[placeholder_in(placeholder)->bits] = arguments[i];
        arguments[i] = placeholder;
        taken |= value_mentions(s, placeholder);
    }
}

Value call_dyn_function(Sema *s, Function *function, const Value *given, const Value *bound,
                        Type *result) {
    const FunctionNode *node = function->node;
    Value *arguments = SCRATCH_ARRAY(s, Value, node->parameter_count);
    Value *passed = SCRATCH_ARRAY(s, Value, node->parameter_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->parameter_count; i++) {
        bool is_passed = !is_bound_argument(bound[i]);
        arguments[i] = is_passed && node->parameters[i].type ? (Value){0} : bound[i];
        if (is_passed) passed[count++] = given[i];
    }
    Bindings bindings = {0};
    bind_placeholders(s, function, arguments, &bindings);
    return call_shared(s, function_instance(s, function, arguments), &bindings, passed, count,
                       result);
}

Function *dyn_instance(Sema *s, Function *function) {
    const FunctionNode *node = function->node;
    Value *arguments = arena_allocate_zeroed(&s->scratch, node->parameter_count, sizeof(Value));
    bind_placeholders(s, function, arguments, &(Bindings){0});
    return function_instance(s, function, arguments);
}

/* ---- Methods of the types that they make ---- */

static Type *remake_with_placeholders(Sema *s, const Function *maker, Bindings *bindings) {
    uint32_t count = maker->node->parameter_count;
    Value *arguments = arena_copy(&s->scratch, maker->arguments, count * sizeof(Value));
    bind_placeholders(s, maker->generic, arguments, bindings);
    Value callee = {
        .type = maker->generic->type, .kind = VALUE_FUNCTION, .function = maker->generic};
    Value made = call_with_values(s, callee, arguments, count, CALL_COMPTIME);
    return made.kind == VALUE_TYPE ? made.as_type : NULL;
}

static Value declared_in(Sema *s, Type *type, Name name) {
    Declaration *declaration = type && name ? declaration_find(s, type, name) : NULL;
    return declaration ? load(s, declaration_location(s, declaration)) : (Value){0};
}

/* The container with placeholders: `List(T)` for `List(i32)`, `List(T).Node` for its `Node`. */
static Type *shared_container(Sema *s, const Namespace *space, Bindings *bindings) {
    const Function *maker = space->maker;
    Type *shared = NULL;
    if (maker && maker->generic && space->node->is_returned && has_dyn_parameters(maker->node)) {
        shared = remake_with_placeholders(s, maker, bindings);
    } else if (!maker && space->parent) {
        Value nested =
            declared_in(s, shared_container(s, space->parent, bindings), space->node->name);
        shared = nested.kind == VALUE_TYPE ? nested.as_type : NULL;
    }
    const Namespace *found = shared && type_has_record(shared) ? shared->record->space : NULL;
    return found && found->node == space->node ? shared : NULL;
}

Value call_shared_method(Sema *s, Function *method, const Value *arguments, uint32_t count) {
    if (method->generic || !method->node->body || !method->space->parent) return (Value){0};
    Bindings bindings = {0};
    Value shared =
        declared_in(s, shared_container(s, method->space, &bindings), method->node->binding.name);
    if (shared.kind != VALUE_FUNCTION || shared.function == method ||
        !function_mentions(s, shared.function))
        return (Value){0};
    return call_shared(s, shared.function, &bindings, arguments, count, method->type->child);
}
