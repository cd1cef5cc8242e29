/* Calls: finding the callee, analysing the arguments, and calling at run time. */
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"
#include "lang/generic/generic.h"

Value call_argument(Sema *s, const Arguments *arguments, uint32_t index, Type *type,
                    bool at_comptime) {
    if (index >= arguments->value_count) {
        const Node *node = arguments->nodes.items[index - arguments->value_count];
        Value count = at_comptime && s->dyn ? named_dyn_count(s, node) : (Value){0};
        if (count.type && (!type || type_is_integer(type))) return count;
        if (at_comptime) return evaluate(s, node, type);
        return type ? analyze_as(s, node, type) : analyze(s, node, NULL);
    }
    if (type_is_dyn_count(arguments->values[index].type)) return arguments->values[index];
    Value value = type ? coerce(s, arguments->values[index], type) : arguments->values[index];
    if (at_comptime && !is_constant(value) && !type_only_value(s, value.type, &value))
        fail(s, "unable to resolve comptime value: argument %u must be comptime-known", index + 1);
    return value;
}

/* ---- At run time ---- */

static Value variadic_argument(Sema *s, Value value) {
    Type *type = value.type;
    if (type->kind == TYPE_COMPTIME_INT || type->kind == TYPE_COMPTIME_FLOAT)
        fail(s, "integer and float literals passed to variadic function must be casted to a "
                "fixed-size number type");
    if (type->kind == TYPE_FUNCTION) return address_of(s, value);
    refuse_soft_floats_in_c(s, type);
    if (type->kind == TYPE_ARRAY)
        fail(s, "arrays must be passed by reference to variadic function");
    if (type->kind != TYPE_INT && !type_is_extern(s, type))
        fail(s, "cannot pass '%s' to variadic function", type_text(s, type));
    return value;
}

static Type *callee_type(Value callee) {
    return callee.type->kind == TYPE_FUNCTION ? callee.type : callee.type->child;
}

static tn_value emit_invocation(Sema *s, Value callee, const tn_value *arguments, uint32_t count,
                                CallMode mode) {
    tn_builder *b = builder(s);
    if (callee.kind == VALUE_FUNCTION && mode != CALL_TAIL) {
        tn_func handle = function_handle(s, callee.function);
        /* The library can say it only of a function, and not of one call. */
        if (UNLIKELY(mode == CALL_NEVER_INLINE))
            tn_add_attributes(s->module, handle, TN_FUNC_NOINLINE);
        if (UNLIKELY(s->dyn) && function_mentions(s, callee.function))
            return tn_call(b, handle, arguments, count);
        /* An import may have been declared elsewhere with other types. */
        if (tn_symbol_type(s->module, handle.symbol).index == lower_type(s, callee.type).index)
            return tn_call(b, handle, arguments, count);
    }
    tn_value pointer = emit(s, callee.kind == VALUE_FUNCTION ? address_of(s, callee) : callee);
    if (mode != CALL_TAIL) return tn_call_indirect(b, pointer, arguments, count);
    tn_tail_call_indirect(b, pointer, arguments, count);
    return (tn_value){0};
}

static void check_tail_callee(Sema *s, Type *called) {
    Type *own = s->now.function->type;
    if (own != called && !tn_same_type(s->cx, lower_type(s, own), lower_type(s, called)))
        fail(s, "a function of type '%s' cannot tail-call one of '%s'", type_text(s, own),
             type_text(s, called));
}

/* The C `main` has another type than the program's own, and work to do after the call. */
static Value tail_call_from_main(Sema *s, Value callee, const Value *arguments, uint32_t count) {
    return_exit_status(s, call_at_runtime(s, callee, arguments, count, CALL_AUTO));
    return value_never(s);
}

Value call_at_runtime(Sema *s, Value callee, const Value *arguments, uint32_t count,
                      CallMode mode) {
    Type *result = callee_type(callee)->child;
    if (s->now.comptime)
        fail(s, "unable to evaluate comptime expression: this call can be made only at run time");
    if (UNLIKELY(mode == CALL_TAIL) && !s->now.types_only) {
        check_tail_callee(s, callee_type(callee));
        if (s->now.function->is_c_main) return tail_call_from_main(s, callee, arguments, count);
    }
    if (UNLIKELY(s->dyn) && callee.kind == VALUE_FUNCTION && mode != CALL_TAIL) {
        Value shared = call_shared_method(s, callee.function, arguments, count);
        if (shared.type) return shared;
    }
    tn_value returned;
    if (s->now.types_only) {
        returned = tn_undefined_value(builder(s), lower_type(s, result));
    } else {
        tn_value *values = SCRATCH_ARRAY(s, tn_value, count);
        for (uint32_t i = 0; i < count; i++) values[i] = emit(s, arguments[i]);
        returned = emit_invocation(s, callee, values, count, mode);
        if (mode == CALL_TAIL) return value_never(s);
    }
    if (result->kind != TYPE_NORETURN) return value_runtime(result, returned);
    tn_unreachable(builder(s));
    return value_never(s);
}

static Value call_plainly(Sema *s, Value callee, const Arguments *arguments, CallMode mode) {
    const Signature *signature = callee_type(callee)->signature;
    uint32_t count = arguments->value_count + arguments->nodes.count;
    Value *values = SCRATCH_ARRAY(s, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        Type *type = i < signature->count ? signature->parameters[i].type : NULL;
        values[i] = call_argument(s, arguments, i, type, false);
        if (type || s->now.types_only) continue;
        Position at = s->at;
        if (i >= arguments->value_count)
            s->at = arguments->nodes.items[i - arguments->value_count]->at;
        values[i] = variadic_argument(s, values[i]);
        s->at = at;
    }
    return call_at_runtime(s, callee, values, count, mode);
}

/* ---- Any call ---- */

/* A function, or a pointer to one that is not known now. */
static Value callable(Sema *s, Value callee) {
    Type *type = callee.type;
    if (type->kind == TYPE_OPTIONAL && type_is_address(type) &&
        type->child->child->kind == TYPE_FUNCTION)
        fail(s, "cannot call optional type '%s': consider using '.?', 'orelse' or 'if'",
             type_text(s, type));
    if (type->kind != TYPE_FUNCTION &&
        !(type_is_pointer(type, POINTER_ONE) && type->child->kind == TYPE_FUNCTION))
        fail(s, "type '%s' not a function", type_text(s, type));
    require_defined(s, callee);
    if (callee.kind == VALUE_POINTER && callee.pointer->kind == POINTER_TO_FUNCTION &&
        coerces_in_memory(s, type->child, callee.pointer->function->type))
        return load(s, dereference(s, callee));
    return callee;
}

static void check_argument_count(Sema *s, const Signature *signature, uint32_t count,
                                 uint32_t implied) {
    if (count == signature->count || (signature->is_variadic && count > signature->count)) return;
    fail(s, "%sexpected %s%u argument(s), found %u", implied ? "member function " : "",
         signature->is_variadic ? "at least " : "", signature->count - implied, count - implied);
}

static void check_call_mode(Sema *s, Value callee, CallMode mode) {
    if (mode == CALL_NEVER_INLINE &&
        callee_type(callee)->signature->convention == CONVENTION_INLINE)
        fail(s, "cannot perform inline call with 'never_inline' modifier");
    if (mode == CALL_INLINE && callee.kind == VALUE_FUNCTION &&
        (callee.function->node->node.detail & MODIFIER_NOINLINE))
        fail(s, "inline call of noinline function");
}

static Value call(Sema *s, Value callee, const Arguments *arguments, CallMode mode,
                  bool is_method) {
    Position at = s->at;
    if (arguments->callee_at) s->at = arguments->callee_at;
    callee = callable(s, callee);
    Type *type = callee_type(callee);
    check_argument_count(s, type->signature, arguments->value_count + arguments->nodes.count,
                         is_method);
    s->at = at;
    check_call_mode(s, callee, mode);
    bool needs_text = s->now.comptime || mode == CALL_COMPTIME || mode == CALL_INLINE ||
                      !type_is_runtime_function(s, type);
    if (!needs_text) return call_plainly(s, callee, arguments, mode);
    if (callee.kind != VALUE_FUNCTION)
        fail(s,
             "unable to resolve comptime value: the function being called must be comptime-known");
    bool is_shared =
        has_dyn_parameters(callee.function->node) && !s->now.comptime && mode == CALL_AUTO;
    if (!callee.function->node->body && !is_shared)
        fail(s, "%s call of extern function", mode == CALL_INLINE ? "inline" : "comptime");
    Arguments typed = *arguments;
    typed.seen_as = type->signature;
    return call_specially(s, callee.function, &typed, mode);
}

Value call_with_values(Sema *s, Value callee, const Value *arguments, uint32_t count,
                       CallMode mode) {
    return call(s, callee, &(Arguments){.values = arguments, .value_count = count}, mode, false);
}

/* ---- Methods ---- */

static _Noreturn void fail_for_method(Sema *s, Type *home, Name name) {
    fail(s, "no field or member function named '%s' in '%s'", text_of(s, name), type_text(s, home));
}

/* The object as the method's first parameter takes it. */
static Value method_receiver(Sema *s, Value object, Type *first, Name name) {
    Type *type = object.type;
    bool is_pointer = type_is_pointer(type, POINTER_ONE);
    Type *concrete = is_pointer ? type->child : type, *inner = first ? result_payload(first) : NULL;
    if (!inner || (inner->kind == TYPE_POINTER && inner->child == concrete))
        return is_pointer ? load(s, object) : address_of(s, object);
    if (inner != concrete) fail_for_method(s, concrete, name);
    return load(s, is_pointer ? dereference(s, load(s, object)) : object);
}

static Value find_method(Sema *s, Type *home, Name name) {
    Declaration *declaration = visible_declaration(s, home, name);
    if (!declaration) {
        fail_if_in_library(s, home, name);
        fail_for_method(s, home, name);
    }
    Value method = load(s, declaration_location(s, declaration));
    const Type *type = type_is_pointer(method.type, POINTER_ONE) ? method.type->child : method.type;
    if (type->kind != TYPE_FUNCTION || type->signature->count == 0) fail_for_method(s, home, name);
    return method;
}

static Value call_member(Sema *s, const Call *node) {
    const Member *member = AS(const Member, node->callee);
    Arguments arguments = {.nodes = node->arguments, .callee_at = member->node.at};
    Value object = analyze_location(s, member->object, NULL), callee, receiver;
    Type *home = type_is_pointer(object.type, POINTER_ONE) ? object.type->child : object.type;
    bool is_method =
        type_has_record(home) && (home->kind == TYPE_ENUM || field_find(s, home, member->name) < 0);
    s->at = member->node.at;
    if (is_method) {
        callee = find_method(s, home, member->name);
        Type *first = callee_type(callee)->signature->parameters[0].type;
        receiver = method_receiver(s, object, first, member->name);
        if (first) receiver = coerce(s, receiver, first);
        arguments.values = &receiver;
        arguments.value_count = 1;
    } else {
        callee = load(s, member_of(s, object, member->name));
    }
    s->at = node->node.at;
    return call(s, callee, &arguments, CALL_AUTO, is_method);
}

Value analyze_call(Sema *s, const Call *node, Type *want) {
    if (node->callee->kind == NODE_MEMBER) return call_member(s, node);
    Value callee = analyze(s, node->callee, node->callee->kind == NODE_ENUM_LITERAL ? want : NULL);
    return call(s, callee, &(Arguments){.nodes = node->arguments, .callee_at = node->callee->at},
                CALL_AUTO, false);
}
