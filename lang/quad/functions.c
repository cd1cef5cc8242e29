/* Powers, logarithms and the circular functions, by their series. A number here is an integer that
 * has `point` bits after the point. */
#include "lang/quad/exact.h"

#include <math.h>

enum { POINT = 400 };

static void set_ratio(mp_int *number, mp_digit above, mp_digit below, int point) {
    mp_set(number, above);
    shift(number, point);
    surely(mp_div_d(number, below, number, NULL));
}

static void multiply(mp_int *number, const mp_int *factor, int point) {
    surely(mp_mul(number, factor, number));
    shift(number, -point);
}

/* Makes x its arctangent, or its inverse hyperbolic tangent. */
static void take_arc(mp_int *x, bool is_hyperbolic, int point) {
    NUMBER(power);
    NUMBER(square);
    NUMBER(term);
    surely(mp_copy(x, &power));
    surely(mp_copy(x, &square));
    multiply(&square, x, point);
    if (!is_hyperbolic) surely(mp_neg(&square, &square));
    for (mp_digit n = 3; !mp_iszero(&power); n += 2) {
        multiply(&power, &square, point);
        surely(mp_div_d(&power, n, &term, NULL));
        surely(mp_add(x, &term, x));
    }
}

/* The terms of e to the x, each added to `even` or `odd`. For the circular functions, every other
 * one of each is taken away. */
static void add_terms(const mp_int *x, bool is_circular, mp_int *even, mp_int *odd, int point) {
    NUMBER(term);
    set_ratio(&term, 1, 1, point);
    for (mp_digit n = 0; !mp_iszero(&term); n++) {
        mp_int *sum = n % 2 ? odd : even;
        surely((is_circular && n % 4 >= 2 ? mp_sub : mp_add)(sum, &term, sum));
        multiply(&term, x, point);
        surely(mp_div_d(&term, n + 1, &term, NULL));
    }
}

/* ---- Logarithms and powers ---- */

/* That of m, from 1 to 2, is twice the inverse hyperbolic tangent of (m - 1) / (m + 1). */
static void set_logarithm(mp_int *result, Quad x) {
    int exponent = soft_exponent(x);
    Parts parts = parts_of(QUADRUPLE, x);
    NUMBER(m);
    NUMBER(other);
    set_to_parts(&m, parts, POINT + parts.exponent - exponent);
    set_ratio(&other, 1, 1, POINT);
    surely(mp_sub(&m, &other, result));
    surely(mp_add(&m, &other, &m));
    shift(result, POINT);
    surely(mp_div(result, &m, result, NULL));
    take_arc(result, true, POINT);

    set_ratio(&other, 1, 3, POINT);
    take_arc(&other, true, POINT);
    mp_set_i32(&m, exponent);
    multiply(&other, &m, 0);
    surely(mp_add(result, &other, result));
    shift(result, 1);
}

static void set_logarithm_of_base(mp_int *result, Base base) {
    if (base == BASE_E)
        set_ratio(result, 1, 1, POINT);
    else
        set_logarithm(result, soft_from_magnitude(false, base));
}

Quad soft_logarithm(Base base, Quad x) {
    if (!is_ordinary(x) || x & QUAD_SIGN) return quad_of(log(stand_in_for(x)));
    NUMBER(above);
    NUMBER(below);
    set_logarithm(&above, x);
    set_logarithm_of_base(&below, base);
    return nearest_quad(&above, &below, 0);
}

/* The whole doublings go to the exponent. */
Quad soft_power(Base base, Quad x) {
    enum { PAST_ALL_EXPONENT = 15 };
    if (!is_ordinary(x)) return quad_of(exp(stand_in_for(x)));
    if (soft_exponent(x) >= PAST_ALL_EXPONENT) return quad_of(x & QUAD_SIGN ? 0 : INFINITY);
    Parts parts = parts_of(QUADRUPLE, x);
    NUMBER(rest);
    NUMBER(other);
    NUMBER(doublings);
    set_to_parts(&rest, parts, POINT + parts.exponent);
    set_logarithm_of_base(&other, base);
    multiply(&rest, &other, POINT);
    set_logarithm_of_base(&other, BASE_2);
    surely(mp_div(&rest, &other, &doublings, &rest));
    mp_zero(&other);
    add_terms(&rest, false, &other, &other, POINT);
    return nearest_quad(&other, NULL, mp_get_i32(&doublings) - POINT);
}

/* ---- The circular functions ---- */

/* By Machin's formula, a whole turn is 32 atan(1/5) - 8 atan(1/239). */
static void set_turn(mp_int *turn, int point) {
    NUMBER(less);
    set_ratio(turn, 1, 5, point);
    take_arc(turn, false, point);
    shift(turn, 2);
    set_ratio(&less, 1, 239, point);
    take_arc(&less, false, point);
    surely(mp_sub(turn, &less, turn));
    shift(turn, 3);
}

Quad soft_circular(Circular function, Quad x) {
    if (!parts_of(QUADRUPLE, x).is_finite) return quad_of(NAN);
    int exponent = is_ordinary(x) ? soft_exponent(x) : -POINT;
    if (exponent < -POINT / 4) return function == COSINE ? QUAD_ONE : x;
    int point = POINT + (exponent > 0 ? exponent : 0);
    Parts parts = parts_of(QUADRUPLE, x);
    NUMBER(angle);
    NUMBER(turn);
    NUMBER(sine);
    NUMBER(cosine);
    set_to_parts(&angle, parts, point + parts.exponent);
    set_turn(&turn, point);
    surely(mp_div(&angle, &turn, NULL, &angle));
    shift(&angle, POINT - point);
    add_terms(&angle, true, &cosine, &sine, POINT);
    if (function == TANGENT) return nearest_quad(&sine, &cosine, 0);
    return nearest_quad(function == SINE ? &sine : &cosine, NULL, -POINT);
}
