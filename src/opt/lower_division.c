/* Division by a constant as multiplication, after Granlund and Montgomery. */
#include "opt/lower.h"

typedef struct Division {
    Expander *e;
    Graph *g;
    Ref dividend;
    Machine type;
    uint32_t width;
} Division;

/* For dividends below 2^precision, the quotient is their product with `factor`, shifted right by
 * `precision + shift`. */
typedef struct Reciprocal {
    uint128 factor;
    uint32_t shift;
} Reciprocal;

/* The divisor is no power of two, and is below 2^63. */
static Reciprocal reciprocal_of(uint64_t divisor, uint32_t precision) {
    for (uint32_t shift = 1;; shift++) {
        uint128 power = (uint128)1 << (precision + shift), factor = power / divisor + 1;
        if (factor * divisor - power <= (uint128)1 << shift) return (Reciprocal){factor, shift};
    }
}

static Ref apply(Division d, uint32_t op, Ref a, Ref b) {
    return expand(d.e, form_of(op, type_at(d.g, a), a, b));
}

static Ref shifted(Division d, uint32_t op, Ref a, uint32_t count) {
    return count ? expand(d.e, form_with_number(d.g, op, a, count)) : a;
}

static Ref times(Division d, Ref a, uint64_t factor) {
    return expand(d.e, form_with_number(d.g, IR_MUL, a, factor));
}

static Ref convert(Division d, IrOp op, Ref a, Machine to) {
    return expand(d.e, form_of(op, to, a, 0));
}

static Ref upper_product(Division d, Ref a, uint64_t factor, bool is_signed) {
    Ref number = graph_constant(d.g, MACHINE_I64, factor);
    return expand(d.e, flagged(form_of(OP_MULTIPLY_HIGH, MACHINE_I64, a, number), is_signed));
}

static Ref narrow_unsigned_quotient(Division d, Reciprocal r) {
    Ref wide = convert(d, IR_ZERO_EXTEND, d.dividend, MACHINE_I64);
    uint32_t shift = d.width + r.shift;
    if (r.factor >> (64 - d.width))
        wide = upper_product(d, wide, (uint64_t)r.factor << (64 - shift), false);
    else
        wide = shifted(d, IR_SHR_UNSIGNED, times(d, wide, (uint64_t)r.factor), shift);
    return convert(d, IR_TRUNCATE, wide, d.type);
}

/* A factor of 65 bits has its top one added in, without overflow. */
static Ref unsigned_quotient(Division d, uint64_t divisor) {
    if (is_power_of_two(divisor))
        return shifted(d, IR_SHR_UNSIGNED, d.dividend, floor_log2(divisor));
    if (divisor & sign_bit(d.type)) {
        NodeForm test =
            compare_form(IR_UNSIGNED_GE, d.dividend, graph_constant(d.g, d.type, divisor));
        return convert(d, IR_ZERO_EXTEND, expand(d.e, test), d.type);
    }
    Reciprocal r = reciprocal_of(divisor, d.width);
    if (d.width < 64) return narrow_unsigned_quotient(d, r);
    Ref upper = upper_product(d, d.dividend, (uint64_t)r.factor, false);
    if (!(r.factor >> 64)) return shifted(d, IR_SHR_UNSIGNED, upper, r.shift);
    Ref half = shifted(d, IR_SHR_UNSIGNED, apply(d, IR_SUB, d.dividend, upper), 1);
    return shifted(d, IR_SHR_UNSIGNED, apply(d, IR_ADD, half, upper), r.shift - 1);
}

/* Rounded down. */
static Ref signed_floor(Division d, Reciprocal r) {
    if (d.width < 64) {
        Ref wide = convert(d, IR_SIGN_EXTEND, d.dividend, MACHINE_I64);
        wide = times(d, wide, (uint64_t)r.factor);
        return convert(d, IR_TRUNCATE, shifted(d, IR_SHR_SIGNED, wide, d.width - 1 + r.shift),
                       d.type);
    }
    Ref upper = upper_product(d, d.dividend, (uint64_t)r.factor, true);
    if (r.factor >> 63) upper = apply(d, IR_ADD, upper, d.dividend);
    return shifted(d, IR_SHR_SIGNED, upper, r.shift - 1);
}

/* A negative dividend is rounded up. */
static Ref signed_quotient(Division d, uint64_t magnitude) {
    if (magnitude == 1) return d.dividend;
    if (!is_power_of_two(magnitude)) {
        Ref floor = signed_floor(d, reciprocal_of(magnitude, d.width - 1));
        return apply(d, IR_ADD, floor, shifted(d, IR_SHR_UNSIGNED, d.dividend, d.width - 1));
    }
    uint32_t shift = floor_log2(magnitude);
    Ref signs = shift == 1 ? d.dividend : shifted(d, IR_SHR_SIGNED, d.dividend, d.width - 1);
    Ref bias = shifted(d, IR_SHR_UNSIGNED, signs, d.width - shift);
    return shifted(d, IR_SHR_SIGNED, apply(d, IR_ADD, d.dividend, bias), shift);
}

/* An odd number has an inverse, of which each step of Newton's doubles the right bits. */
static Ref exact_quotient(Division d, int64_t divisor) {
    uint32_t zeros = (uint32_t)__builtin_ctzll((uint64_t)divisor);
    uint64_t odd = (uint64_t)(divisor >> zeros), inverse = odd;
    while (inverse * odd != 1) inverse *= 2 - inverse * odd;
    return times(d, shifted(d, IR_SHR_SIGNED, d.dividend, zeros), inverse);
}

static Ref quotient_of(Division d, NodeForm f) {
    uint64_t divisor = number_at(d.g, f.b);
    if (f.op == IR_DIV_UNSIGNED || f.op == IR_REM_UNSIGNED) return unsigned_quotient(d, divisor);
    int64_t with_sign = signed_value(d.type, divisor);
    if (f.op == IR_DIV_SIGNED && f.flags & IR_EXACT) return exact_quotient(d, with_sign);
    if (with_sign > 0) return signed_quotient(d, divisor);
    Ref opposite = signed_quotient(d, -(uint64_t)with_sign);
    return apply(d, IR_SUB, graph_constant(d.g, d.type, 0), opposite);
}

Ref lower_division(Expander *e) {
    NodeForm f = form_at(e->g, e->at);
    Division d = {e, e->g, f.a, f.type, type_bits(f.type)};
    Ref quotient = quotient_of(d, f);
    uint64_t divisor = number_at(e->g, f.b);
    if (f.op == IR_DIV_UNSIGNED || f.op == IR_DIV_SIGNED) return quotient;
    return apply(d, IR_SUB, f.a,
                 is_power_of_two(divisor) ? shifted(d, IR_SHL, quotient, floor_log2(divisor))
                                          : apply(d, IR_MUL, quotient, f.b));
}
