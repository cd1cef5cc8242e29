/* The operators, on constant scalars. */
#include "lang/analysis/sema.h"

static bool is_nan(Real real) {
    return __builtin_isnan(real);
}

static _Noreturn void fail_division_by_zero(Sema *s) {
    fail(s, "division by zero here causes illegal behavior");
}

static _Noreturn void fail_inexact(Sema *s) {
    fail(s, "exact division produced remainder");
}

static Value checked(Sema *s, Type *type, Value exact) {
    if (integer_fits(exact, type)) return value_retyped(exact, type);
    fail(s, "overflow of integer type '%s' with value '%s'", type_text(s, type),
         integer_text(s, exact));
}

static Value saturated(Sema *s, Type *type, Value exact) {
    if (integer_fits(exact, type)) return value_retyped(exact, type);
    return integer_sign(exact) < 0 ? integer_minimum(s, type) : integer_maximum(s, type);
}

static Value fold_division(Sema *s, Operator op, Value a, Value b) {
    if (integer_sign(b) == 0) fail_division_by_zero(s);
    if (op == OPERATOR_DIV_EXACT && integer_sign(integer_exact(s, OPERATOR_REM, a, b)))
        fail_inexact(s);
    if (op == OPERATOR_REMAINDER) {
        op = OPERATOR_REM;
        if (integer_compare(integer_exact(s, op, a, b), integer_exact(s, OPERATOR_MOD, a, b)))
            fail(s,
                 "remainder division with '%s' and '%s': signed integers and floats must use @rem "
                 "or @mod",
                 type_text(s, a.type), type_text(s, b.type));
    }
    if (op == OPERATOR_DIV || op == OPERATOR_DIV_EXACT) op = OPERATOR_DIV_TRUNC;
    return checked(s, a.type, integer_exact(s, op, a, b));
}

static Value fold_shift(Sema *s, Operator op, Value a, Value count) {
    if (op == OPERATOR_SHR || op == OPERATOR_SHR_EXACT) {
        Value zeros = value_integer(count.type, integer_trailing_zeros(a));
        if (op == OPERATOR_SHR_EXACT && integer_sign(a) && integer_compare(zeros, count) < 0)
            fail(s, "exact shift shifted out 1 bits");
        return value_retyped(integer_exact(s, OPERATOR_SHR, a, count), a.type);
    }
    /* Shifting by the width already moves every bit out. */
    Value width = value_integer(count.type, a.type->bits);
    if (a.type->kind == TYPE_INT && integer_compare(count, width) > 0) count = width;
    Value exact = integer_exact(s, OPERATOR_SHL, a, count);
    if (op == OPERATOR_SHL) return integer_wrap(s, a.type, exact);
    return op == OPERATOR_SHL_SATURATE ? saturated(s, a.type, exact) : checked(s, a.type, exact);
}

static Value fold_integers(Sema *s, Operator op, Value a, Value b) {
    Type *type = a.type;
    switch (op) {
    case OPERATOR_ADD:
    case OPERATOR_SUB:
    case OPERATOR_MUL: return checked(s, type, integer_exact(s, op, a, b));
    case OPERATOR_ADD_WRAP: return integer_wrap(s, type, integer_exact(s, OPERATOR_ADD, a, b));
    case OPERATOR_SUB_WRAP: return integer_wrap(s, type, integer_exact(s, OPERATOR_SUB, a, b));
    case OPERATOR_MUL_WRAP: return integer_wrap(s, type, integer_exact(s, OPERATOR_MUL, a, b));
    case OPERATOR_ADD_SATURATE: return saturated(s, type, integer_exact(s, OPERATOR_ADD, a, b));
    case OPERATOR_SUB_SATURATE: return saturated(s, type, integer_exact(s, OPERATOR_SUB, a, b));
    case OPERATOR_MUL_SATURATE: return saturated(s, type, integer_exact(s, OPERATOR_MUL, a, b));
    case OPERATOR_AND:
    case OPERATOR_OR:
    case OPERATOR_XOR: return value_retyped(integer_exact(s, op, a, b), type);
    case OPERATOR_MIN: return integer_compare(a, b) <= 0 ? a : b;
    case OPERATOR_MAX: return integer_compare(a, b) >= 0 ? a : b;
    default: return op >= OPERATOR_SHL ? fold_shift(s, op, a, b) : fold_division(s, op, a, b);
    }
}

static Real fold_float_division(Sema *s, Operator op, Type *type, Real x, Real y) {
    if (y == 0 && (type->kind == TYPE_COMPTIME_FLOAT || op == OPERATOR_DIV_EXACT))
        fail_division_by_zero(s);
    if (op == OPERATOR_DIV) return x / y;
    Real quotient = *value_real(s, type, x / y).real, remainder = real_remainder(x, y);
    bool signs_differ = remainder != 0 && (remainder < 0) != (y < 0);
    switch (op) {
    case OPERATOR_DIV_TRUNC: return real_function(TN_TRUNC, quotient);
    case OPERATOR_DIV_FLOOR: return real_function(TN_FLOOR, quotient);
    case OPERATOR_DIV_EXACT:
        if (real_function(TN_TRUNC, quotient) != quotient) fail_inexact(s);
        return quotient;
    case OPERATOR_MOD:
        return x < 0 ? real_remainder(*value_real(s, type, remainder + y).real, y) : remainder;
    case OPERATOR_REM: return remainder;
    default:
        if (!signs_differ) return remainder;
        fail(s,
             "remainder division with '%s' and '%s': signed integers and floats must use @rem or "
             "@mod",
             type_text(s, type), type_text(s, type));
    }
}

static Real fold_floats(Sema *s, Operator op, Type *type, Real x, Real y) {
    switch (op) {
    case OPERATOR_ADD: return x + y;
    case OPERATOR_SUB: return x - y;
    case OPERATOR_MUL: return x * y;
    case OPERATOR_MIN:
        return is_nan(x) || y < x || (y == x && __builtin_signbit((double)y)) ? y : x;
    case OPERATOR_MAX:
        return is_nan(x) || y > x || (y == x && __builtin_signbit((double)x)) ? y : x;
    default: return fold_float_division(s, op, type, x, y);
    }
}

Value fold_arithmetic(Sema *s, Operator op, Value a, Value b) {
    if (!type_is_float(a.type)) return fold_integers(s, op, a, b);
    Real result = fold_floats(s, op, a.type, number_to_real(a), number_to_real(b));
    /* The sign of a new NaN is the host's whim; no output may depend on that. */
    return value_real(s, a.type, is_nan(result) ? real_function(TN_ABS, result) : result);
}

static bool order_satisfies(Operator op, int order) {
    switch (op) {
    case OPERATOR_EQ: return order == 0;
    case OPERATOR_NE: return order != 0;
    case OPERATOR_LT: return order < 0;
    case OPERATOR_LE: return order <= 0;
    case OPERATOR_GT: return order > 0;
    default: return order >= 0;
    }
}

bool fold_comparison(Operator op, Value a, Value b) {
    if (a.kind != VALUE_FLOAT && b.kind != VALUE_FLOAT)
        return order_satisfies(op, integer_compare(a, b));
    Real x = number_to_real(a), y = number_to_real(b);
    if (is_nan(x) || is_nan(y)) return op == OPERATOR_NE;
    return order_satisfies(op, (x > y) - (x < y));
}

Value fold_complement(Sema *s, Value integer) {
    if (integer.type->kind == TYPE_BOOL) return value_bool(s, !integer.integer);
    Value exact = integer_exact(s, OPERATOR_SUB, value_integer(integer.type, -1), integer);
    return integer_wrap(s, integer.type, exact);
}

Value fold_float_negation(Sema *s, Value real) {
    return value_real(s, real.type, -*real.real);
}
