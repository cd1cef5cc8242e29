/* Conversions between numbers, bools and enums, and @bitCast. */
#include "lang/builtin/invocation.h"

Value builtin_as(Sema *s, const Invocation *call) {
    return analyze_as(s, call->arguments[1], evaluate_type(s, call->arguments[0]));
}

static void check_integer(Sema *s, Type *type) {
    if (!type_is_integer(type_scalar(type))) fail_expected(s, "integer or vector", type);
}

static void check_float(Sema *s, Type *type) {
    if (!type_is_float(type_scalar(type))) fail_expected(s, "float or vector", type);
}

static Value cast_operand(Sema *s, const Invocation *call, Type *result) {
    Value operand = analyze(s, call->arguments[0], NULL);
    check_same_shape(s, result, operand.type);
    if (operand.type->kind == TYPE_INT && operand.type->bits == 0)
        return value_integer(operand.type, 0);
    return operand;
}

static Value emit_cast(Sema *s, Type *type, Value operand, tn_mode mode) {
    if (operand.type == type) return operand;
    if (type->kind == TYPE_COMPTIME_INT || type->kind == TYPE_COMPTIME_FLOAT)
        fail(s, "unable to cast runtime value to '%s'", type_text(s, type));
    Value result = emit_conversion(s, type, operand, mode);
    return type->kind == TYPE_INT && type->bits == 0 ? value_integer(type, 0) : result;
}

static Value convert(Sema *s, Type *type, Value operand, tn_mode mode, LaneFunction fold) {
    return is_constant(operand) ? map_lanes(s, type, operand, fold, 0)
                                : emit_cast(s, type, operand, mode);
}

static Value fold_int_cast(Sema *s, Type *type, Value lane, int variant) {
    (void)variant;
    if (integer_fits(lane, type)) return value_retyped(lane, type);
    fail(s, "type '%s' cannot represent integer value '%s'", type_text(s, type),
         integer_text(s, lane));
}

static Value fold_truncate(Sema *s, Type *type, Value lane, int variant) {
    (void)variant;
    return integer_wrap(s, type, lane);
}

static Value fold_to_float(Sema *s, Type *type, Value lane, int variant) {
    (void)variant;
    return value_real(s, type, number_to_real(lane));
}

static Value fold_from_float(Sema *s, Type *type, Value lane, int variant) {
    return lane.kind == VALUE_FLOAT ? real_to_integer(s, type, lane)
                                    : fold_int_cast(s, type, lane, variant);
}

Value integer_cast(Sema *s, Type *type, Value integer, tn_mode mode) {
    return convert(s, type, integer, mode, fold_int_cast);
}

Value builtin_int_cast(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    check_integer(s, type);
    Value operand = cast_operand(s, call, type);
    check_integer(s, operand.type);
    return integer_cast(s, type, operand, checking_mode(s));
}

Value builtin_truncate(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    check_integer(s, type);
    Value operand = cast_operand(s, call, type);
    check_integer(s, operand.type);
    Type *to = type_scalar(type), *from = type_scalar(operand.type);
    if (to->kind == TYPE_INT && from->kind == TYPE_INT && to->bits && from->bits) {
        if (to->is_signed != from->is_signed)
            fail_at(s, call->arguments[0]->at, "expected %s integer type, found '%s'",
                    to->is_signed ? "signed" : "unsigned", type_text(s, operand.type));
        if (to->bits > from->bits)
            fail(s, "destination type '%s' has more bits than source type '%s'", type_text(s, type),
                 type_text(s, operand.type));
    }
    return convert(s, type, operand, TN_WRAPPING, fold_truncate);
}

Value builtin_float_cast(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    check_float(s, type);
    Value operand = cast_operand(s, call, type);
    if (operand.type->kind != TYPE_COMPTIME_INT) check_float(s, operand.type);
    return convert(s, type, operand, TN_UNCHECKED, fold_to_float);
}

Value builtin_float_from_int(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    check_float(s, type);
    Value operand = cast_operand(s, call, type);
    check_integer(s, operand.type);
    return convert(s, type, operand, TN_UNCHECKED, fold_to_float);
}

Value builtin_int_from_float(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    check_integer(s, type);
    Value operand = cast_operand(s, call, type);
    if (operand.type->kind != TYPE_COMPTIME_INT) check_float(s, operand.type);
    return convert(s, type, operand, checking_mode(s), fold_from_float);
}

Value builtin_int_from_bool(Sema *s, const Invocation *call) {
    Value operand = analyze(s, call->arguments[0], NULL);
    operand = coerce(s, operand, type_shaped(s, s->types.bool_type, operand.type));
    return integer_cast(s, type_shaped(s, make_int_type(s, false, 1), operand.type), operand,
                        TN_UNCHECKED);
}

Value builtin_int_from_enum(Sema *s, const Invocation *call) {
    Value operand = analyze_location(s, call->arguments[0], NULL);
    bool is_union = operand.type->kind == TYPE_UNION && operand.type->record->is_tagged;
    if (!is_union && operand.type->kind != TYPE_ENUM)
        fail_expected(s, "enum or tagged union", operand.type);
    operand = load(s, is_union ? union_tag(s, operand) : operand);
    return integer_cast(s, record_tag(s, operand.type), operand, TN_UNCHECKED);
}

Value builtin_enum_from_int(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    if (type->kind != TYPE_ENUM) fail_expected(s, "enum", type);
    Type *tag = record_tag(s, type);
    Value operand = analyze(s, call->arguments[0], tag);
    if (!type_is_integer(operand.type)) fail_expected(s, "integer type", operand.type);
    if (!is_constant(operand)) return emit_cast(s, type, operand, checking_mode(s));

    Value result = value_retyped(require_defined(s, operand), type);
    if (integer_fits(operand, tag) &&
        (type->record->is_non_exhaustive || enum_index(s, result) >= 0))
        return result;
    fail(s, "enum '%s' has no tag with value '%s'", type_text(s, type), integer_text(s, operand));
}

static bool has_bits(Type *type) {
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_ARRAY:
    case TYPE_VECTOR: return true;
    case TYPE_STRUCT:
    case TYPE_UNION: return type->record->layout != LAYOUT_AUTO;
    default: return false;
    }
}

Value builtin_bit_cast(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    Value operand = analyze(s, call->arguments[0], NULL);
    if (!has_bits(type)) fail(s, "cannot @bitCast to '%s'", type_text(s, type));
    if (!has_bits(operand.type))
        fail_at(s, call->arguments[0]->at, "cannot @bitCast from '%s'", type_text(s, operand.type));
    if (operand.type == type) return operand;
    unsigned long long to = type_bit_size(s, type), from = type_bit_size(s, operand.type);
    if (to != from)
        fail(s,
             "@bitCast size mismatch: destination type '%s' has %llu bits but source type '%s' has "
             "%llu bits",
             type_text(s, type), to, type_text(s, operand.type), from);
    if (!is_constant(operand)) return emit_bit_cast(s, type, operand.runtime);
    if (type->kind == TYPE_INT && operand.type->kind == TYPE_INT)
        return map_lanes(s, type, operand, fold_truncate, 0);
    return constant_bit_cast(s, type, operand);
}
