/* The arithmetic, bitwise and shift operators, on scalars, vectors and pointers. */
#include "lang/analysis/forms.h"
#include "lang/generic/generic.h"

typedef enum Overflow { IS_FAULT, WRAPS, SATURATES, CANNOT_OCCUR } Overflow;
typedef enum Domain { NUMBERS, INTEGERS, BITS /* integers and bools */ } Domain;

typedef struct Operation {
    tn_op op;
    Overflow overflow;
    Domain domain;
} Operation;

static const Operation OPERATIONS[] = {
    [OPERATOR_ADD] = {TN_ADD, IS_FAULT, NUMBERS},
    [OPERATOR_ADD_WRAP] = {TN_ADD, WRAPS, INTEGERS},
    [OPERATOR_ADD_SATURATE] = {TN_ADD, SATURATES, INTEGERS},
    [OPERATOR_SUB] = {TN_SUB, IS_FAULT, NUMBERS},
    [OPERATOR_SUB_WRAP] = {TN_SUB, WRAPS, INTEGERS},
    [OPERATOR_SUB_SATURATE] = {TN_SUB, SATURATES, INTEGERS},
    [OPERATOR_MUL] = {TN_MUL, IS_FAULT, NUMBERS},
    [OPERATOR_MUL_WRAP] = {TN_MUL, WRAPS, INTEGERS},
    [OPERATOR_MUL_SATURATE] = {TN_MUL, SATURATES, INTEGERS},
    [OPERATOR_DIV] = {TN_DIV, IS_FAULT, NUMBERS},
    [OPERATOR_REMAINDER] = {TN_REM, IS_FAULT, NUMBERS},
    [OPERATOR_AND] = {TN_AND, CANNOT_OCCUR, BITS},
    [OPERATOR_OR] = {TN_OR, CANNOT_OCCUR, BITS},
    [OPERATOR_XOR] = {TN_XOR, CANNOT_OCCUR, BITS},
    [OPERATOR_DIV_TRUNC] = {TN_DIV, IS_FAULT, NUMBERS},
    [OPERATOR_DIV_FLOOR] = {TN_DIV_FLOOR, IS_FAULT, NUMBERS},
    [OPERATOR_DIV_EXACT] = {TN_DIV_EXACT, IS_FAULT, NUMBERS},
    [OPERATOR_REM] = {TN_REM, IS_FAULT, NUMBERS},
    [OPERATOR_MOD] = {TN_MOD, IS_FAULT, NUMBERS},
    [OPERATOR_MIN] = {TN_MIN, CANNOT_OCCUR, NUMBERS},
    [OPERATOR_MAX] = {TN_MAX, CANNOT_OCCUR, NUMBERS},
    [OPERATOR_SHL] = {TN_SHL, IS_FAULT, INTEGERS},
    [OPERATOR_SHL_SATURATE] = {TN_SHL, SATURATES, INTEGERS},
    [OPERATOR_SHL_EXACT] = {TN_SHL_EXACT, IS_FAULT, INTEGERS},
    [OPERATOR_SHR] = {TN_SHR, IS_FAULT, INTEGERS},
    [OPERATOR_SHR_EXACT] = {TN_SHR_EXACT, IS_FAULT, INTEGERS},
};

static tn_mode mode_of(const Sema *s, Operator op) {
    static const tn_mode modes[] = {
        [WRAPS] = TN_WRAPPING, [SATURATES] = TN_SATURATING, [CANNOT_OCCUR] = TN_UNCHECKED};
    return OPERATIONS[op].overflow == IS_FAULT ? checking_mode(s) : modes[OPERATIONS[op].overflow];
}

static bool is_in_domain(Operator op, const Type *scalar) {
    if (type_is_integer(scalar)) return true;
    return OPERATIONS[op].domain == NUMBERS
               ? type_is_float(scalar)
               : OPERATIONS[op].domain == BITS && scalar->kind == TYPE_BOOL;
}

static bool is_division(Operator op) {
    return OPERATIONS[op].op >= TN_DIV && OPERATIONS[op].op <= TN_MOD;
}

static bool is_negative(Value number) {
    return number.kind == VALUE_FLOAT ? *number.real < 0 : integer_sign(number) < 0;
}

void check_shapes(Sema *s, Type *left, Type *right) {
    if ((left->kind == TYPE_VECTOR) != (right->kind == TYPE_VECTOR) &&
        !type_is_sequence(left->kind == TYPE_VECTOR ? right : left))
        fail(s, "mixed scalar and vector operands: '%s' and '%s'", type_text(s, left),
             type_text(s, right));
    if (left->kind == TYPE_VECTOR && left->length != right->length)
        fail(s, "vector length mismatch");
}

/* ---- On constants ---- */

static _Noreturn void fail_for_sign(Sema *s, Operator op, Type *left, Type *right) {
    fail(s,
         op == OPERATOR_DIV ? "division with '%s' and '%s': signed integers must use @divTrunc, "
                              "@divFloor, or @divExact"
                            : "remainder division with '%s' and '%s': signed integers and floats "
                              "must use @rem or @mod",
         type_text(s, left), type_text(s, right));
}

/* An undefined operand could be one that makes the operation overflow. */
static void check_undefined(Sema *s, Operator op, Type *type) {
    if (OPERATIONS[op].overflow == IS_FAULT && type_is_integer(type_scalar(type)))
        require_defined(s, value_undefined(type));
}

static Value fold(Sema *s, Operator op, Value left, Value right) {
    Type *type = left.type;
    if (type->kind == TYPE_VECTOR) {
        Value *lanes = items_new(s, type->length);
        for (uint64_t i = 0; i < type->length; i++)
            lanes[i] = fold(s, op, value_item(s, left, i), value_item(s, right, i));
        return value_items(type, lanes);
    }
    if (left.kind == VALUE_UNDEFINED || right.kind == VALUE_UNDEFINED) {
        check_undefined(s, op, type);
        return value_undefined(type);
    }
    if (op >= OPERATOR_SHL && is_negative(right))
        fail(s, "shift by negative amount '%s'", value_name(s, right));
    return fold_arithmetic(s, op, left, right);
}

/* ---- At run time ---- */

static Value emit_operation(Sema *s, Operator op, tn_mode mode, Value left, Value right) {
    Type *type = left.type;
    if (is_soft_float(s, type)) return soft_float_operation(s, op, left, right);
    tn_value x = emit(s, left), y = emit(s, right);
    tn_builder *b = builder_for(s, mode);
    tn_value result = tn_binary(b, OPERATIONS[op].op, mode, x, y);
    if (op == OPERATOR_DIV_TRUNC && type_scalar(type)->kind == TYPE_FLOAT)
        result = tn_unary(b, TN_TRUNC, result);
    return value_runtime(type, result);
}

static bool may_be_negative(Value number) {
    Type *scalar = type_scalar(number.type);
    return scalar->is_signed &&
           !(is_constant(number) && scalar == number.type && !is_negative(number));
}

static void check_division(Sema *s, Operator op, const Value *given, Value divisor) {
    Type *scalar = type_scalar(divisor.type);
    if (divisor.kind == VALUE_INTEGER && divisor.integer == 0)
        fail(s, "division by zero here causes illegal behavior");
    require_defined(s, given[0]);
    require_defined(s, given[1]);
    bool is_ambiguous =
        op == OPERATOR_DIV
            ? scalar->kind == TYPE_INT && scalar->is_signed
            : op == OPERATOR_REMAINDER && (may_be_negative(given[0]) || may_be_negative(given[1]));
    if (is_ambiguous) fail_for_sign(s, op, given[0].type, given[1].type);
}

/* ---- Shifts ---- */

Type *shift_count_type(Sema *s, Type *type) {
    Type *scalar = type_scalar(type);
    if (scalar->kind == TYPE_COMPTIME_INT) return scalar;
    if (scalar->kind != TYPE_INT)
        fail(s, "bit shifting operation expected integer type, found '%s'", type_text(s, type));
    return type_shaped(s, type_holding(s, scalar->bits ? scalar->bits - 1 : 0), type);
}

Type *shift_operand_type(Sema *s, Operator op, Type *left) {
    return op == OPERATOR_SHL_SATURATE ? NULL : shift_count_type(s, left);
}

static Value shift_count(Sema *s, Operator op, Type *type, Value count) {
    Type *count_type = shift_count_type(s, type), *scalar = type_scalar(count.type);
    if (type->kind == TYPE_COMPTIME_INT && !is_constant(count))
        fail(s, "LHS of shift must be a fixed-width integer type, or RHS must be comptime-known");
    if (op == OPERATOR_SHL_SATURATE) {
        if (!type_is_integer(scalar) || (scalar->is_signed && !is_constant(count)))
            fail(s, "shift by signed or non-integer type '%s'", type_text(s, count.type));
        check_shapes(s, type, count.type);
        return count;
    }
    count = coerce(s, count, count_type);
    if (type->kind == TYPE_INT && count.kind == VALUE_INTEGER && count.integer > 0 &&
        count.integer >= type->bits)
        fail(s, "shift amount '%s' is too large for operand type '%s'", value_name(s, count),
             type_text(s, type));
    return count;
}

static Value shift(Sema *s, Operator op, Value left, Value right) {
    Value count = shift_count(s, op, left.type, right);
    if (is_constant(left) && is_constant(count)) return fold(s, op, left, count);
    if (op != OPERATOR_SHL_SATURATE) require_defined(s, count);
    uint32_t bits = type_scalar(left.type)->bits;
    if (bits == 0) return left;
    if (op == OPERATOR_SHL_SATURATE && count.type->kind != TYPE_VECTOR && is_constant(count)) {
        if (is_negative(require_defined(s, count)))
            fail(s, "shift by negative amount '%s'", value_name(s, count));
        count =
            value_integer(s->types.usize, integer_fits(count, s->types.u8) ? count.integer : bits);
    }
    bool is_plain = op == OPERATOR_SHL || op == OPERATOR_SHR;
    bool cannot_fault = is_plain && (is_power_of_two(bits) || count.kind == VALUE_INTEGER);
    return emit_operation(s, op, cannot_fault ? TN_UNCHECKED : mode_of(s, op), left, count);
}

/* ---- Pointers ---- */

static Type *counted_element(Type *pointer) {
    return pointer->pointer_size == POINTER_ONE && pointer->child->kind == TYPE_ARRAY
               ? pointer->child->child
               : pointer->child;
}

static Value pointer_difference(Sema *s, Value left, Value right) {
    Type *element = counted_element(left.type), *usize = s->types.usize;
    if (element != counted_element(right.type))
        fail(s, "incompatible pointer arithmetic operands '%s' and '%s'", type_text(s, left.type),
             type_text(s, right.type));
    int64_t count;
    if (left.kind == VALUE_POINTER && right.kind == VALUE_POINTER &&
        pointer_distance(s, left.pointer, right.pointer, element, &count))
        return coerce(s, value_integer(s->types.comptime_int, count), usize);
    Value bytes = arithmetic(s, OPERATOR_SUB_WRAP, emit_bit_cast(s, usize, emit(s, left)),
                             emit_bit_cast(s, usize, emit(s, right)));
    return arithmetic(s, OPERATOR_DIV, bytes, size_value(s, element));
}

static Value pointer_arithmetic(Sema *s, Operator op, Value left, Value right) {
    if (op == OPERATOR_SUB && right.type->kind == TYPE_POINTER && type_is_address(left.type) &&
        type_is_address(right.type))
        return pointer_difference(s, left, right);
    if ((op != OPERATOR_ADD && op != OPERATOR_SUB) || left.type->pointer_size == POINTER_ONE ||
        left.type->pointer_size == POINTER_SLICE)
        fail(s, "invalid pointer arithmetic on type '%s'", type_text(s, left.type));
    if (left.type->child->kind == TYPE_VOID)
        fail(s, "pointer arithmetic requires element type 'void' to have runtime bits");
    return advance_pointer(s, left, require_defined(s, coerce(s, right, s->types.usize)),
                           op == OPERATOR_SUB);
}

/* ---- Any operands ---- */

/* Between untyped literals `/` must say which division it means, unless both agree. */
static void check_literal_division(Sema *s, const Value *given, Value left, Value right) {
    TypeKind a = given[0].type->kind, b = given[1].type->kind;
    bool is_mixed = (a == TYPE_COMPTIME_INT && b == TYPE_COMPTIME_FLOAT) ||
                    (a == TYPE_COMPTIME_FLOAT && b == TYPE_COMPTIME_INT);
    if (is_mixed && left.kind == VALUE_FLOAT && right.kind == VALUE_FLOAT &&
        real_remainder(*left.real, *right.real) != 0 && *right.real != 0)
        fail(s, "ambiguous coercion of division operands '%s' and '%s'; non-zero remainder",
             type_text(s, given[0].type), type_text(s, given[1].type));
}

/* Loops at compile time spend most of their turns on sums and products that fit a machine word. */
static bool fold_in_a_word(Operator op, Value left, Value right, Value *result) {
    Type *type = left.type;
    if (right.kind != VALUE_INTEGER || !type_is_integer(type) || op >= OPERATOR_DIV ||
        (right.type != type &&
         (right.type->kind != TYPE_COMPTIME_INT || !integer_fits(right, type))))
        return false;
    int64_t x = left.integer, y = right.integer, exact;
    bool overflows = op >= OPERATOR_MUL   ? __builtin_mul_overflow(x, y, &exact)
                     : op >= OPERATOR_SUB ? __builtin_sub_overflow(x, y, &exact)
                                          : __builtin_add_overflow(x, y, &exact);
    *result = value_integer(type, exact);
    return !overflows && integer_fits(*result, type);
}

Value arithmetic(Sema *s, Operator op, Value left, Value right) {
    Value folded;
    if (left.kind == VALUE_INTEGER && fold_in_a_word(op, left, right, &folded)) return folded;
    if (op >= OPERATOR_SHL) return shift(s, op, left, right);
    if (left.type->kind == TYPE_POINTER) return pointer_arithmetic(s, op, left, right);
    const Value given[] = {left, right};
    Type *type = left.type;
    if (type != right.type) {
        check_shapes(s, type, right.type);
        if (type->kind != TYPE_INT || right.type->kind != TYPE_COMPTIME_INT)
            type = peer_type(s, given, COUNT_OF(given));
        left = coerce(s, left, type);
        right = coerce(s, right, type);
    }
    if (!is_in_domain(op, type_scalar(type)))
        fail(s, "invalid operands to binary expression: '%s' and '%s'", type_text(s, given[0].type),
             type_text(s, given[1].type));
    if (is_constant(left) && is_constant(right)) {
        if (op == OPERATOR_DIV) check_literal_division(s, given, left, right);
        return fold(s, op, left, right);
    }
    if (is_division(op)) check_division(s, op, given, right);
    if (left.kind == VALUE_UNDEFINED || right.kind == VALUE_UNDEFINED) check_undefined(s, op, type);
    return emit_operation(s, op, mode_of(s, op), left, right);
}

/* Most operations are on one run-time integer and another, or a small literal. Given those, and an
 * operator with nothing to check first, this gives the right operand for the builder. */
static bool plain_operand(Sema *s, Operator op, Value left, Value right, tn_value *operand) {
    Type *type = left.type;
    if (left.kind != VALUE_RUNTIME || type->kind != TYPE_INT || op >= OPERATOR_SHL ||
        is_division(op))
        return false;
    if (right.kind == VALUE_RUNTIME) {
        *operand = right.runtime;
        return right.type == type;
    }
    if (right.kind != VALUE_INTEGER || right.type->kind != TYPE_COMPTIME_INT ||
        !integer_fits(right, type))
        return false;
    *operand = tn_int_value(builder(s), lower_type(s, type), right.integer);
    return true;
}

/* Reports at the right operand what is wrong with it alone. */
static Value checked_right_operand(Sema *s, const Binary *node, Value left, Value right) {
    Operator op = node->node.detail;
    s->at = node->right->at;
    if (op >= OPERATOR_SHL) right = shift_count(s, op, left.type, right);
    if (is_division(op) && right.kind == VALUE_INTEGER && right.integer == 0 &&
        type_is_integer(left.type))
        fail(s, "division by zero here causes illegal behavior");
    s->at = node->node.at;
    return right;
}

Value analyze_arithmetic(Sema *s, const Binary *node) {
    Position outer = enter_node(s, &node->node);
    Operator op = node->node.detail;
    Value left = analyze(s, node->left, NULL);
    Type *want = op >= OPERATOR_SHL ? shift_operand_type(s, op, left.type) : NULL;
    Value right = analyze(s, node->right, want == s->types.comptime_int ? NULL : want);
    tn_value operand;
    if (plain_operand(s, op, left, right, &operand)) {
        tn_mode mode = mode_of(s, op);
        tn_value result =
            tn_binary(builder_for(s, mode), OPERATIONS[op].op, mode, left.runtime, operand);
        s->at = outer;
        return value_runtime(left.type, result);
    }
    Value result = arithmetic(s, op, left, checked_right_operand(s, node, left, right));
    s->at = outer;
    return result;
}

/* ---- One operand ---- */

static Value fold_lanes(Sema *s, Value operand, Value (*fold_scalar)(Sema *s, Value scalar)) {
    Type *type = operand.type;
    if (operand.kind == VALUE_UNDEFINED) return operand;
    if (type->kind != TYPE_VECTOR) return fold_scalar(s, operand);
    Value *lanes = items_new(s, type->length);
    for (uint64_t i = 0; i < type->length; i++)
        lanes[i] = fold_lanes(s, value_item(s, operand, i), fold_scalar);
    return value_items(type, lanes);
}

Value analyze_negation(Sema *s, const Unary *node) {
    Operator op = node->node.detail;
    Value operand = analyze(s, node->operand, NULL);
    Type *type = operand.type, *scalar = type_scalar(type);
    if (!is_in_domain(op, scalar) ||
        (scalar->kind == TYPE_INT && !scalar->is_signed && op == OPERATOR_SUB))
        fail(s, "negation of type '%s'", type_text(s, type));
    if (!is_constant(operand) && is_soft_float(s, type))
        return soft_float_call(s, "negate", type, &operand, 1);
    if (!is_constant(operand))
        return value_runtime(
            type, tn_negate(builder_for(s, mode_of(s, op)), mode_of(s, op), operand.runtime));
    if (type_is_float(scalar)) return fold_lanes(s, operand, fold_float_negation);
    Value zero = value_integer(scalar, 0);
    return fold(s, op, scalar == type ? zero : value_repeated(s, type, zero), operand);
}

static Value fold_inversion(Sema *s, Value scalar) {
    return scalar.type->kind == TYPE_BOOL ? value_bool(s, !scalar.integer)
                                          : fold_complement(s, scalar);
}

Value invert(Sema *s, Value operand) {
    if (is_constant(operand)) return fold_lanes(s, operand, fold_inversion);
    return value_runtime(operand.type, tn_unary(builder(s), TN_NOT, operand.runtime));
}

Value analyze_complement(Sema *s, const Unary *node) {
    Value operand = analyze(s, node->operand, NULL);
    TypeKind kind = type_scalar(operand.type)->kind;
    if (node->node.kind == NODE_NOT && kind != TYPE_BOOL)
        operand = coerce(s, operand, s->types.bool_type);
    if (node->node.kind == NODE_COMPLEMENT && kind != TYPE_INT && kind != TYPE_BOOL)
        fail(s, "bitwise not operation on type '%s'", type_text(s, operand.type));
    return invert(s, operand);
}
