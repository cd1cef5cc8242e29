/* Conversions between numbers and bools, and @bitCast. */
#include "lang/builtin/invocation.h"

Value builtin_as(Sema *s, const Invocation *call) {
    return analyze_as(s, call->arguments[1], evaluate_type(s, call->arguments[0]));
}

typedef enum Numbers { INTEGERS, FLOATS } Numbers;

static void check_numbers(Sema *s, Type *type, Numbers numbers) {
    if (numbers == FLOATS ? !type_is_float(type_scalar(type)) : !type_is_integer(type_scalar(type)))
        fail_expected(s, numbers == FLOATS ? "float or vector" : "integer or vector", type);
}

static Type *cast_result(Sema *s, const Invocation *call, Numbers numbers) {
    Type *type = result_type(s, call);
    check_numbers(s, type, numbers);
    return type;
}

/* A comptime_int passes for a float too. */
static Value cast_operand(Sema *s, const Invocation *call, Numbers numbers, Type *result) {
    Value operand = analyze(s, call->arguments[0], NULL);
    check_same_shape(s, result, operand.type);
    if (operand.type->kind != TYPE_COMPTIME_INT) check_numbers(s, operand.type, numbers);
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
    Type *type = cast_result(s, call, INTEGERS);
    Value operand = cast_operand(s, call, INTEGERS, type);
    return integer_cast(s, type, operand, checking_mode(s));
}

Value builtin_truncate(Sema *s, const Invocation *call) {
    Type *type = cast_result(s, call, INTEGERS);
    Value operand = cast_operand(s, call, INTEGERS, type);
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
    Type *type = cast_result(s, call, FLOATS);
    Value operand = cast_operand(s, call, FLOATS, type);
    return convert(s, type, operand, TN_UNCHECKED, fold_to_float);
}

Value builtin_float_from_int(Sema *s, const Invocation *call) {
    Type *type = cast_result(s, call, FLOATS);
    Value operand = cast_operand(s, call, INTEGERS, type);
    return convert(s, type, operand, TN_UNCHECKED, fold_to_float);
}

Value builtin_int_from_float(Sema *s, const Invocation *call) {
    Type *type = cast_result(s, call, INTEGERS);
    Value operand = cast_operand(s, call, FLOATS, type);
    return convert(s, type, operand, checking_mode(s), fold_from_float);
}

Value builtin_int_from_bool(Sema *s, const Invocation *call) {
    Value operand = analyze(s, call->arguments[0], NULL);
    operand = coerce(s, operand, type_shaped(s, s->types.bool_type, operand.type));
    return integer_cast(s, type_shaped(s, make_int_type(s, false, 1), operand.type), operand,
                        TN_UNCHECKED);
}

static bool has_bits(Type *type) {
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_VECTOR: return true;
    case TYPE_ARRAY:
        return has_bits(type->child) || type->child->kind == TYPE_ENUM ||
               type_is_address(type->child);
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
