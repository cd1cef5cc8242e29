/* Arithmetic that is written as a builtin. */
#include "lang/builtin/invocation.h"

/* Analyses the right operand, which for a shift has a result type. */
static Value second_operand(Sema *s, const Invocation *call, Value left) {
    bool has_type = call->variant >= OPERATOR_SHL && type_scalar(left.type)->kind == TYPE_INT;
    return analyze(s, call->arguments[1], has_type ? shift_count_type(s, left.type) : NULL);
}

/* As Zig has it, a negative dividend's remainder is brought into range by a second division. */
static Value emit_float_modulus(Sema *s, Value x, Value y) {
    Value remainder = arithmetic(s, OPERATOR_REM, x, y);
    Type *type = remainder.type;
    Value raised = arithmetic(s, OPERATOR_REM, arithmetic(s, OPERATOR_ADD, remainder, y), y);
    Value zero = value_real(s, type_scalar(type), 0);
    if (type->kind == TYPE_VECTOR) zero = value_repeated(s, type, zero);
    tn_value is_negative = emit(s, compare(s, OPERATOR_LT, coerce(s, x, type), zero));
    tn_value if_negative = emit(s, raised), otherwise = emit(s, remainder);
    return value_runtime(type, tn_select(builder(s), is_negative, if_negative, otherwise));
}

Value builtin_operator(Sema *s, const Invocation *call) {
    Value left = analyze(s, call->arguments[0], NULL), right = second_operand(s, call, left);
    if (call->variant == OPERATOR_MOD && !(is_constant(left) && is_constant(right)) &&
        (type_is_float(type_scalar(left.type)) || type_is_float(type_scalar(right.type))))
        return emit_float_modulus(s, left, right);
    return arithmetic(s, (Operator)call->variant, left, right);
}

/* ---- @min and @max, whose type is the narrowest that the operands' ranges allow ---- */

typedef struct Range {
    Value low, high;
} Range;

static Value pick(Operator op, Value a, Value b) {
    return (integer_compare(a, b) < 0) == (op == OPERATOR_MIN) ? a : b;
}

static Range hull(Range a, Range b) {
    return (Range){pick(OPERATOR_MIN, a.low, b.low), pick(OPERATOR_MAX, a.high, b.high)};
}

static Range range_of(Sema *s, Value value) {
    Type *scalar = type_scalar(value.type);
    if (value.kind == VALUE_INTEGER || value.kind == VALUE_BIG) return (Range){value, value};
    if (value.kind == VALUE_UNDEFINED && scalar->kind == TYPE_COMPTIME_INT)
        require_defined(s, value);
    if (!is_constant(value) || value.kind == VALUE_UNDEFINED || value.type->length == 0)
        return (Range){integer_minimum(s, scalar), integer_maximum(s, scalar)};
    Range range = range_of(s, value_item(s, value, 0));
    for (uint64_t i = 1; i < value.type->length; i++)
        range = hull(range, range_of(s, value_item(s, value, i)));
    return range;
}

static Type *type_fitting(Sema *s, Range range) {
    uint32_t bits = integer_sign(range.high) > 0 ? integer_bit_length(range.high) : 0;
    if (integer_sign(range.low) >= 0) return make_int_type(s, false, bits);
    uint32_t low_bits =
        integer_bit_length(integer_exact(s, OPERATOR_ADD, range.low, literal_value(s, 1)));
    return make_int_type(s, true, 1 + (uint32_t)max_u64(bits, low_bits));
}

static Value integer_extreme(Sema *s, Operator op, const Value *operands, uint32_t count) {
    Range result = range_of(s, operands[0]), all = result;
    for (uint32_t i = 1; i < count; i++) {
        Range range = range_of(s, operands[i]);
        result = (Range){pick(op, result.low, range.low), pick(op, result.high, range.high)};
        all = hull(all, range);
    }
    Type *type = type_shaped(s, type_fitting(s, result), operands[0].type);
    if (type->kind == TYPE_INT && integer_compare(result.low, result.high) == 0)
        return value_retyped(result.low, type);

    Type *common = type_shaped(s, type_fitting(s, all), type);
    Value best = integer_cast(s, common, operands[0], TN_UNCHECKED);
    for (uint32_t i = 1; i < count; i++)
        best = arithmetic(s, op, best, integer_cast(s, common, operands[i], TN_UNCHECKED));
    return integer_cast(s, type, best, TN_UNCHECKED);
}

Value builtin_extreme(Sema *s, const Invocation *call) {
    Value *operands = SCRATCH_ARRAY(s, Value, call->count);
    bool has_float = false, has_sized_integer = false;
    for (uint32_t i = 0; i < call->count; i++) {
        operands[i] = analyze(s, call->arguments[i], NULL);
        Type *scalar = type_scalar(operands[i].type);
        if (!type_is_number(scalar)) fail_expected(s, "number", operands[i].type);
        check_same_shape(s, operands[0].type, operands[i].type);
        has_float |= type_is_float(scalar);
        has_sized_integer |= scalar->kind == TYPE_INT;
    }
    Operator op = (Operator)call->variant;
    if (has_sized_integer && !has_float) return integer_extreme(s, op, operands, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        if (operands[i].type->kind == TYPE_INT && is_constant(operands[i]))
            operands[i].type = s->types.comptime_int; /* which any float has for a peer */
    Value best = operands[0];
    for (uint32_t i = 1; i < call->count; i++) best = arithmetic(s, op, best, operands[i]);
    return best;
}

/* ---- Overflow ---- */

static void fold_with_overflow(Sema *s, Operator op, Value a, Value b, Type *flag,
                               Value results[2]) {
    if (a.kind == VALUE_UNDEFINED || b.kind == VALUE_UNDEFINED) {
        results[0] = value_undefined(a.type);
        results[1] = value_undefined(flag);
    } else if (a.type->kind == TYPE_VECTOR) {
        results[0] = value_items(a.type, items_new(s, a.type->length));
        results[1] = value_items(flag, items_new(s, a.type->length));
        for (uint64_t i = 0; i < a.type->length; i++) {
            Value lanes[2];
            fold_with_overflow(s, op, value_item(s, a, i), value_item(s, b, i), flag->child, lanes);
            results[0].items[i] = lanes[0];
            results[1].items[i] = lanes[1];
        }
    } else {
        Value exact = integer_exact(s, op, a, b);
        results[0] = integer_wrap(s, a.type, exact);
        results[1] = value_integer(flag, !integer_fits(exact, a.type));
    }
}

Value builtin_with_overflow(Sema *s, const Invocation *call) {
    Operator op = (Operator)call->variant;
    Value left = analyze(s, call->arguments[0], NULL);
    Value operands[2] = {left, second_operand(s, call, left)}, results[2];
    Type *type = op == OPERATOR_SHL ? operands[0].type : peer_type(s, operands, 2);
    if (type_scalar(type)->kind != TYPE_INT)
        fail_expected(s, "fixed-width integer or vector", type);
    Value a = coerce(s, operands[0], type),
          b = coerce(s, operands[1], op == OPERATOR_SHL ? shift_count_type(s, type) : type);
    Type *flag = type_shaped(s, make_int_type(s, false, 1), type);
    if (is_constant(a) && is_constant(b)) {
        fold_with_overflow(s, op, a, b, flag, results);
    } else {
        tn_op lowered = op == OPERATOR_ADD   ? TN_ADD
                        : op == OPERATOR_SUB ? TN_SUB
                        : op == OPERATOR_MUL ? TN_MUL
                                             : TN_SHL_EXACT;
        tn_value x = emit(s, a), y = emit(s, b), fault = {0};
        results[0] = value_runtime(type, tn_binary_flagged(builder(s), lowered, x, y, &fault));
        results[1] =
            value_runtime(flag, tn_cast(builder(s), TN_UNCHECKED, lower_type(s, flag), fault));
    }
    Field fields[] = {{.type = type}, {.type = flag}};
    return aggregate_of(s, make_tuple_type(s, fields, 2), results, 2);
}

/* ---- Floats ---- */

static Value fold_multiply_add(Sema *s, Value x, Value y, Value z) {
    if (x.kind == VALUE_UNDEFINED || y.kind == VALUE_UNDEFINED || z.kind == VALUE_UNDEFINED)
        return value_undefined(x.type);
    if (x.type->kind != TYPE_VECTOR) return real_multiply_add(s, x, y, z);
    Value *lanes = items_new(s, x.type->length);
    for (uint64_t i = 0; i < x.type->length; i++)
        lanes[i] =
            fold_multiply_add(s, value_item(s, x, i), value_item(s, y, i), value_item(s, z, i));
    return value_items(x.type, lanes);
}

Value builtin_multiply_add(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (!type_is_float(type_scalar(type))) fail_expected(s, "vector of floats or float type", type);
    Value x = analyze_as(s, call->arguments[1], type), y = analyze_as(s, call->arguments[2], type);
    Value z = analyze_as(s, call->arguments[3], type);
    if (is_constant(x) && is_constant(y) && is_constant(z)) return fold_multiply_add(s, x, y, z);
    if (is_soft_float(s, type)) return soft_float_call(s, "mulAdd", type, (Value[]){x, y, z}, 3);
    tn_value a = emit(s, x), b = emit(s, y), c = emit(s, z);
    return value_runtime(type, tn_multiply_add(builder(s), a, b, c));
}

/* As in Zig, a soft float's trigonometry, powers and logarithms are only as precise as an f64. */
static Value soft_unary(Sema *s, const Invocation *call, Value operand) {
    if (call->variant < TN_SIN) return soft_float_call(s, call->name, operand.type, &operand, 1);
    Value wide = emit_conversion(s, type_shaped(s, make_float_type(s, 64), operand.type), operand,
                                 TN_UNCHECKED);
    wide.runtime = tn_unary(builder(s), (tn_unary_op)call->variant, wide.runtime);
    return emit_conversion(s, operand.type, wide, TN_UNCHECKED);
}

static Value unary(Sema *s, const Invocation *call, Type *type, Value operand, LaneFunction fold) {
    if (is_constant(operand)) return map_lanes(s, type, operand, fold, call->variant);
    if (is_soft_float(s, type)) return soft_unary(s, call, operand);
    return value_runtime(type, tn_unary(builder(s), (tn_unary_op)call->variant, operand.runtime));
}

/* Zig works out a literal's roots and logarithms, and the like, only as precisely as an f64's. */
static Value fold_float_function(Sema *s, Type *type, Value lane, int op) {
    bool is_literal = type->kind == TYPE_COMPTIME_FLOAT;
    if (op >= TN_SIN ? is_literal || is_soft_float(s, type) : op == TN_SQRT && is_literal)
        return value_real(s, type, (double)real_function((tn_unary_op)op, (double)*lane.real));
    return value_real(s, type, real_function((tn_unary_op)op, *lane.real));
}

Value builtin_float_function(Sema *s, const Invocation *call) {
    Value operand = analyze(s, call->arguments[0], NULL);
    if (!type_is_float(type_scalar(operand.type)))
        fail_expected(s, "vector of floats or float type", operand.type);
    return unary(s, call, operand.type, operand, fold_float_function);
}

static Value fold_abs(Sema *s, Type *type, Value lane, int op) {
    if (lane.kind == VALUE_FLOAT) return fold_float_function(s, type, lane, op);
    return value_retyped(
        integer_sign(lane) < 0 ? integer_exact(s, OPERATOR_SUB, literal_value(s, 0), lane) : lane,
        type);
}

Value builtin_abs(Sema *s, const Invocation *call) {
    Value operand = analyze(s, call->arguments[0], NULL);
    Type *scalar = type_scalar(operand.type);
    if (!type_is_number(scalar))
        fail_expected(s, "integer, float, or vector of either", operand.type);
    if (scalar->kind == TYPE_INT && !scalar->is_signed) return operand;
    if (scalar->kind == TYPE_INT) scalar = make_int_type(s, false, scalar->bits);
    return unary(s, call, type_shaped(s, scalar, operand.type), operand, fold_abs);
}

/* ---- Bits ---- */

static Value sized_integer_operand(Sema *s, const Invocation *call) {
    Value operand = analyze(s, call->arguments[0], NULL);
    if (type_scalar(operand.type)->kind != TYPE_INT)
        fail_expected(s, "integer or vector", operand.type);
    return operand;
}

static Value unsigned_bits(Sema *s, Value integer) {
    return integer_wrap(s, make_int_type(s, false, integer.type->bits), integer);
}

static Value fold_count(Sema *s, Type *type, Value lane, int op) {
    Value bits = unsigned_bits(s, lane);
    uint32_t width = lane.type->bits, length = integer_bit_length(bits), ones = 0;
    if (op == TN_LEADING_ZEROS) return value_integer(type, width - length);
    if (op == TN_TRAILING_ZEROS)
        return value_integer(type, length ? integer_trailing_zeros(bits) : width);
    for (uint32_t i = 0; i < length; i++) ones += integer_bit(bits, i);
    return value_integer(type, ones);
}

Value builtin_count_bits(Sema *s, const Invocation *call) {
    Value operand = sized_integer_operand(s, call);
    uint32_t width = type_scalar(operand.type)->bits;
    Type *wide = type_shaped(s, make_int_type(s, false, width), operand.type);
    Value count = unary(s, call, wide, operand, fold_count);
    return integer_cast(s, type_shaped(s, type_holding(s, width), operand.type), count,
                        TN_UNCHECKED);
}

static Value fold_reverse(Sema *s, Type *type, Value lane, int op) {
    Value bits = unsigned_bits(s, lane);
    size_t size = type->bits / 8 + 1;
    uint8_t *bytes = memset(SCRATCH_ARRAY(s, uint8_t, size), 0, size);
    for (uint32_t from = 0; from < type->bits; from++) {
        uint32_t to = (type->bits - 1 - from) ^ (op == TN_BYTE_SWAP ? 7 : 0);
        bytes[to / 8] |= (uint8_t)(integer_bit(bits, from) << to % 8);
    }
    return integer_wrap(s, type, integer_from_bytes(s, bytes, size));
}

Value builtin_reverse(Sema *s, const Invocation *call) {
    Value operand = sized_integer_operand(s, call);
    Type *scalar = type_scalar(operand.type);
    if (call->variant == TN_BYTE_SWAP && scalar->bits % 8)
        fail(
            s,
            "@byteSwap requires the number of bits to be evenly divisible by 8, but %s has %u bits",
            type_text(s, scalar), scalar->bits);
    return unary(s, call, operand.type, operand, fold_reverse);
}
