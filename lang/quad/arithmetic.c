/* The operations whose exact result is an integer or a quotient of two. */
#include "lang/quad/exact.h"

#include <math.h>

enum { KEPT_BITS = 120 };

void shift(mp_int *number, int count) {
    surely(count < 0 ? mp_div_2d(number, -count, number, NULL) : mp_mul_2d(number, count, number));
}

void set_to_parts(mp_int *number, Parts parts, int count) {
    surely(mp_unpack(number, 1, MP_LSB_FIRST, sizeof parts.significand, MP_NATIVE_ENDIAN, 0,
                     &parts.significand));
    if (parts.is_negative) surely(mp_neg(number, number));
    shift(number, count);
}

Quad nearest_quad(mp_int *above, mp_int *below, int exponent) {
    NUMBER(one);
    NUMBER(rest);
    if (!below) mp_set(below = &one, 1);
    int scale = KEPT_BITS - mp_count_bits(above) + mp_count_bits(below);
    shift(scale > 0 ? above : below, abs(scale));
    surely(mp_div(above, below, above, &rest));
    Parts parts = {mp_isneg(above), true, exponent - scale, 0};
    surely(mp_pack(&parts.significand, 1, NULL, MP_LSB_FIRST, sizeof parts.significand,
                   MP_NATIVE_ENDIAN, 0, above));
    parts.significand |= !mp_iszero(&rest);
    return rounded_parts(QUADRUPLE, parts);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

Quad soft_multiply_add(Quad x, Quad y, Quad z) {
    Parts a = parts_of(QUADRUPLE, x), b = parts_of(QUADRUPLE, y), c = parts_of(QUADRUPLE, z);
    bool is_zero_product = !a.significand || !b.significand;
    if (!a.is_finite || !b.is_finite || !c.is_finite || (is_zero_product && !c.significand))
        return quad_of(stand_in_for(x) * stand_in_for(y) + stand_in_for(z));
    int exponent =
        c.significand ? least(a.exponent + b.exponent, c.exponent) : a.exponent + b.exponent;
    NUMBER(sum);
    NUMBER(other);
    set_to_parts(&sum, a, 0);
    set_to_parts(&other, b, a.exponent + b.exponent - exponent);
    surely(mp_mul(&sum, &other, &sum));
    set_to_parts(&other, c, c.significand ? c.exponent - exponent : 0);
    surely(mp_add(&sum, &other, &sum));
    return nearest_quad(&sum, NULL, exponent);
}

Quad soft_divide(Quad x, Quad y) {
    if (!is_ordinary(x) || !is_ordinary(y)) return quad_of(stand_in_for(x) / stand_in_for(y));
    Parts a = parts_of(QUADRUPLE, x), b = parts_of(QUADRUPLE, y);
    NUMBER(above);
    NUMBER(below);
    set_to_parts(&above, a, 0);
    set_to_parts(&below, b, 0);
    return nearest_quad(&above, &below, a.exponent - b.exponent);
}

Quad soft_remainder(Quad x, Quad y) {
    if (is_ordinary(x) && isinf(stand_in_for(y))) return x;
    if (!is_ordinary(x) || !is_ordinary(y)) return quad_of(fmod(stand_in_for(x), stand_in_for(y)));
    Parts a = parts_of(QUADRUPLE, x), b = parts_of(QUADRUPLE, y);
    int exponent = least(a.exponent, b.exponent);
    NUMBER(rest);
    NUMBER(divisor);
    set_to_parts(&rest, a, a.exponent - exponent);
    set_to_parts(&divisor, b, b.exponent - exponent);
    surely(mp_div(&rest, &divisor, NULL, &rest));
    return (x & QUAD_SIGN) | nearest_quad(&rest, NULL, exponent);
}

/* No root is so near to a tie that the bits which this loses could matter. */
Quad soft_root(Quad x) {
    if (!is_ordinary(x) || x & QUAD_SIGN) return quad_of(sqrt(stand_in_for(x)));
    Parts parts = parts_of(QUADRUPLE, x);
    int count = 4 * KEPT_BITS + (parts.exponent & 1);
    NUMBER(root);
    set_to_parts(&root, parts, count);
    surely(mp_sqrt(&root, &root));
    return nearest_quad(&root, NULL, (parts.exponent - count) / 2);
}
