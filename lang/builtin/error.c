/* Errors as names and numbers, and casts between their sets. */
#include "lang/analysis/safety.h"
#include "lang/builtin/invocation.h"

static Type *code_type(Sema *s) {
    return make_int_type(s, false, 16);
}

/* A slice of every error's name, by its code. It is defined once all errors are known. */
static Value emit_error_names(Sema *s) {
    Type *type = names_type(s);
    if (s->now.types_only) return value_runtime(type, emit(s, value_undefined(type)));
    if (!s->error_table.symbol.owner)
        s->error_table = tn_declare_global(s->module, NULL, lower_type(s, type), TN_GLOBAL_CONST);
    return value_runtime(type, tn_load(builder(s), tn_global_place(builder(s), s->error_table)));
}

void builtins_finish(Sema *s) {
    if (!s->error_table.symbol.owner) return;
    uint32_t count = s->error_names.count + 1;
    Value *names = items_new(s, count);
    for (uint32_t code = 0; code < count; code++)
        names[code] = name_slice(s, code ? s->error_names.items[code - 1] : name_of(s, ""));
    tn_define_global(s->module, s->error_table,
                     lower_constant(s, slice_over(s, names_type(s), names, count)));
}

/* Between error sets, which are all one type to the library, and their codes. */
static Value retype_code(Sema *s, Value code, Type *type) {
    return is_constant(code) ? value_retyped(code, type) : emit_bit_cast(s, type, code.runtime);
}

Value error_name(Sema *s, Value error) {
    if (is_constant(error))
        return value_string(s, s->error_names.items[require_known(s, error).integer - 1]);
    Value index = coerce(s, retype_code(s, error, code_type(s)), s->types.usize);
    return load(s, element_within(s, emit_error_names(s), index));
}

Value builtin_error_name(Sema *s, const Invocation *call) {
    return error_name(s, analyze_as(s, call->arguments[0], s->types.anyerror));
}

Value builtin_int_from_error(Sema *s, const Invocation *call) {
    Value error = analyze(s, call->arguments[0], NULL);
    const ErrorSet *set = error.type->kind == TYPE_ERROR_SET ? error.type->errors : NULL;
    if (set && !set->is_inferred && set->count == 1)
        return value_integer(code_type(s), set->codes[0]);
    s->at = call->arguments[0]->at;
    return retype_code(s, coerce(s, error, s->types.anyerror), code_type(s));
}

Value builtin_error_from_int(Sema *s, const Invocation *call) {
    Value code = require_defined(s, analyze_as(s, call->arguments[0], code_type(s)));
    if (is_constant(code) && (code.integer == 0 || code.integer > s->error_names.count))
        fail(s, "integer value '%s' represents no error", integer_text(s, code));
    if (!is_constant(code) && s->now.safety) {
        Value one = usize_value(s, 1), count = length_of(s, emit_error_names(s));
        Value is_known = compare(s, OPERATOR_LT, arithmetic(s, OPERATOR_SUB_WRAP, code, one),
                                 arithmetic(s, OPERATOR_SUB_WRAP, count, one));
        emit_check_of(s, is_known.runtime, "invalid error code", code);
    }
    return retype_code(s, code, s->types.anyerror);
}

/* Whether a run-time error is one of a set. */
static Value emit_membership(Sema *s, Type *set, Value error) {
    const ErrorSet *members = set->errors;
    Value code = retype_code(s, error, code_type(s)), is_member = value_bool(s, false);
    if (members->count > FEW_MEMBERS) return emit_is_member(s, set, code);
    for (uint32_t i = 0; i < members->count; i++)
        is_member =
            arithmetic(s, OPERATOR_OR, is_member,
                       compare(s, OPERATOR_EQ, code, value_integer(code.type, members->codes[i])));
    return is_member;
}

/* `is_exempt` may spare the check, for an error union that holds its payload. */
static Value cast_error(Sema *s, Type *set, Value error, Value is_exempt) {
    if (error_set_resolve(s, set)->is_any || error.kind == VALUE_UNDEFINED)
        return retype_code(s, error, set);
    if (is_constant(error) && !error_set_has(s, set, (uint32_t)error.integer))
        fail(s, "'%s' not a member of error set '%s'", value_name(s, error), type_text(s, set));
    if (!is_constant(error) && s->now.safety) {
        Value is_valid = arithmetic(s, OPERATOR_OR, is_exempt, emit_membership(s, set, error));
        emit_check(s, emit(s, is_valid), "invalid error code");
    }
    return retype_code(s, error, set);
}

static void check_common_errors(Sema *s, Type *from, Type *to) {
    const ErrorSet *errors = from->errors;
    if (errors->is_any || errors->is_inferred || errors->count == 0) return;
    for (uint32_t i = 0; i < errors->count; i++)
        if (error_set_has(s, to, errors->codes[i])) return;
    fail(s, "error sets '%s' and '%s' have no common errors", type_text(s, from), type_text(s, to));
}

Value builtin_error_cast(Sema *s, const Invocation *call) {
    Type *type = call->want ? call->want : result_type(s, call);
    if (type->kind == TYPE_OPTIONAL) type = type->child;
    if (type->kind != TYPE_ERROR_SET && type->kind != TYPE_ERROR_UNION)
        fail_expected(s, "error set or error union type", type);
    Type *set = type->kind == TYPE_ERROR_SET ? type : type->error_set;
    Value operand = analyze(s, call->arguments[0], NULL);
    /* A set that is being inferred takes in whatever it is given. */
    if (set->errors->is_inferred && set->errors->function->progress == IN_PROGRESS)
        return coerce(s, operand, type);
    if (operand.type->kind == TYPE_ERROR_SET) {
        if (!is_constant(operand)) check_common_errors(s, operand.type, set);
        return cast_error(s, set, operand, value_bool(s, false));
    }
    if (operand.type->kind != TYPE_ERROR_UNION)
        fail_expected(s, "error set or error union type", operand.type);
    if (type == set) fail(s, "cannot cast an error union type to error set");
    if (type->child != operand.type->child) fail(s, "payload types of error unions must match");

    Value is_payload = error_union_is_payload(s, operand);
    if (is_constant(is_payload) && is_payload.integer)
        return error_union_wrap(s, type, VARIANT_PAYLOAD, error_union_payload(s, operand));
    Value error = cast_error(s, set, error_union_error(s, operand), is_payload);
    if (is_constant(is_payload)) return error_union_wrap(s, type, VARIANT_ERROR, error);
    return emit_bit_cast(s, type, operand.runtime);
}

Value builtin_error_return_trace(Sema *s, const Invocation *call) {
    (void)call;
    return value_null(make_optional_type(
        s, make_pointer_type(s, POINTER_ONE, builtin_type(s, "StackTrace"), (Access){0}, NULL)));
}
