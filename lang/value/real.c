/* Floats at compile time. Each is held in IEEE quadruple precision, rounded to its own type. */
#include "lang/analysis/sema.h"
#include "lang/value/quad.h"

#include <math.h>

typedef struct Format {
    int fraction_bits, bias;
    bool stores_leading_one;
} Format;

static const Format quadruple = {112, 16383, false};

static Format format_of(const Type *type) {
    switch (type->kind == TYPE_FLOAT ? type->bits : 128) {
    case 16: return (Format){10, 15, false};
    case 32: return (Format){23, 127, false};
    case 64: return (Format){52, 1023, false};
    case 80: return (Format){63, 16383, true};
    default: return quadruple;
    }
}

static bool is_finite(Real real) {
    return real - real == 0; /* NOLINT(misc-redundant-expression): not so for infinity or NaN */
}

static Real round_to(Format format, Real real) {
    if (format.fraction_bits == 52) return (double)real;
    if (format.fraction_bits == 23) return (float)real;
    if (format.fraction_bits == quadruple.fraction_bits || real == 0 || !is_finite(real))
        return real;
    int exponent = QUAD(ilogb)(real);
    int unit = (exponent < 1 - format.bias ? 1 - format.bias : exponent) - format.fraction_bits;
    Real rounded = QUAD(ldexp)(QUAD(rint)(QUAD(ldexp)(real, -unit)), unit);
    return rounded != 0 && QUAD(ilogb)(rounded) > format.bias ? rounded * INFINITY : rounded;
}

static Value boxed(Sema *s, Type *type, Real real) {
    Real *box = arena_copy(&s->syntax.arena, &real, sizeof real);
    return (Value){.type = type, .kind = VALUE_FLOAT, .real = box};
}

Value value_real(Sema *s, Type *type, Real real) {
    return boxed(s, type, round_to(format_of(type), real));
}

Value real_from_text(Sema *s, const char *text) {
    return boxed(s, s->types.comptime_float, quad_from_text(text));
}

Real number_to_real(Value number) {
    if (number.kind == VALUE_FLOAT) return *number.real;
    if (number.kind == VALUE_INTEGER) return (Real)number.integer;
    uint32_t length = integer_bit_length(number), dropped = length > 128 ? length - 128 : 0;
    uint128 top = 0;
    for (uint32_t i = length; i > dropped; i--) top = top << 1 | integer_bit(number, i - 1);
    /* The dropped bits matter only in breaking a tie. */
    top |= integer_trailing_zeros(number) < dropped;
    return integer_sign(number) * QUAD(ldexp)((Real)top, (int)dropped);
}

Value real_to_integer(Sema *s, Type *type, Value real) {
    Real whole = QUAD(trunc)(*real.real);
    if (is_finite(whole)) {
        int excess = whole != 0 && QUAD(ilogb)(whole) > 127 ? QUAD(ilogb)(whole) - 127 : 0;
        Value top = integer_from_magnitude(s, type, whole < 0,
                                           (uint128)QUAD(ldexp)(QUAD(fabs)(whole), -excess));
        Value result = integer_exact(s, OPERATOR_SHL, top, value_integer(type, excess));
        if (integer_fits(result, type)) return value_retyped(result, type);
    }
    fail(s, "float value '%s' cannot be stored in integer type '%s'", real_text(s, real),
         type_text(s, type));
}

static int exponent_position(Format format) {
    return format.fraction_bits + format.stores_leading_one;
}

static int sign_position(Format format) {
    return exponent_position(format) + (int)floor_log2((uint64_t)format.bias) + 2;
}

uint128 real_bits(Value real) {
    Format format = format_of(real.type);
    uint128 wide;
    memcpy(&wide, real.real, sizeof wide);
    int biased = (int)(wide >> quadruple.fraction_bits & 0x7fff) - quadruple.bias + format.bias;
    uint128 fraction = (wide & low_bits(112)) >> (quadruple.fraction_bits - format.fraction_bits);
    if (!is_finite(*real.real)) {
        biased = 2 * format.bias + 1;
    } else if (biased <= 0) {
        biased = 0;
        fraction =
            (uint128)QUAD(ldexp)(QUAD(fabs)(*real.real), format.bias - 1 + format.fraction_bits);
    }
    if (format.stores_leading_one && biased) fraction |= (uint128)1 << format.fraction_bits;
    return wide >> 127 << sign_position(format) | (uint128)biased << exponent_position(format) |
           fraction;
}

Value real_from_bits(Sema *s, Type *type, uint128 bits) {
    Format format = format_of(type);
    int all_ones = 2 * format.bias + 1,
        biased = (int)(bits >> exponent_position(format)) & all_ones;
    uint128 fraction = bits & low_bits((uint32_t)format.fraction_bits);
    bool is_negative = bits >> sign_position(format) & 1;
    Real real;
    if (biased == 0) {
        real = QUAD(ldexp)((Real)fraction, 1 - format.bias - format.fraction_bits);
    } else {
        uint128 exponent =
            biased == all_ones ? 0x7fff : (uint32_t)(biased - format.bias + quadruple.bias);
        uint128 wide = exponent << 112 | fraction
                                             << (quadruple.fraction_bits - format.fraction_bits);
        memcpy(&real, &wide, sizeof real);
    }
    return boxed(s, type, is_negative ? -real : real);
}

const char *real_text(Sema *s, Value real) {
    Real number = *real.real;
    /* With fewer digits than the whole part has, %g would write 100 as 1e+02. */
    int digits = QUAD(fabs)(number) >= 1 && QUAD(fabs)(number) < 1e21
                     ? (int)log10((double)QUAD(fabs)(number)) + 1
                     : 1;
    char text[64];
    do {
        quad_to_text(text, sizeof text, digits, number);
    } while (digits++ < 36 && round_to(format_of(real.type), quad_from_text(text)) != number);
    return syntax_format(&s->syntax, "%s", text);
}

Real real_function(tn_unary_op op, Real x) {
    switch (op) {
    case TN_SQRT: return QUAD(sqrt)(x);
    case TN_FLOOR: return QUAD(floor)(x);
    case TN_CEIL: return QUAD(ceil)(x);
    case TN_TRUNC: return QUAD(trunc)(x);
    case TN_ROUND: return QUAD(round)(x);
    case TN_SIN: return QUAD(sin)(x);
    case TN_COS: return QUAD(cos)(x);
    case TN_TAN: return QUAD(tan)(x);
    case TN_EXP: return QUAD(exp)(x);
    case TN_EXP2: return QUAD(exp2)(x);
    case TN_LOG: return QUAD(log)(x);
    case TN_LOG2: return QUAD(log2)(x);
    case TN_LOG10: return QUAD(log10)(x);
    default: return QUAD(fabs)(x);
    }
}

Real real_remainder(Real x, Real y) {
    return QUAD(fmod)(x, y);
}

/* The product of two doubles is exact. An inexact sum is given an odd last digit, after which
 * rounding again is the same as rounding once. MinGW's fma would not do. */
static Real sum_rounded_to_odd(Real product, Real addend) {
    Real sum = product + addend, taken = sum - product;
    Real error = (product - (sum - taken)) + (addend - taken);
    uint128 bits;
    memcpy(&bits, &sum, sizeof bits);
    if (!is_finite(sum) || error == 0 || bits & 1) return sum;
    bits = (error < 0) == (sum < 0) ? bits + 1 : bits - 1;
    memcpy(&sum, &bits, sizeof sum);
    return sum;
}

Value real_multiply_add(Sema *s, Value x, Value y, Value z) {
    Real a = *x.real, b = *y.real, c = *z.real;
    bool is_narrow = 2 * (format_of(x.type).fraction_bits + 1) <= quadruple.fraction_bits;
    return value_real(s, x.type, is_narrow ? sum_rounded_to_odd(a * b, c) : QUAD(fma)(a, b, c));
}
