/* What needs no more than 128 bits. */
#include "lang/quad/exact.h"

#include <string.h>

static int bias_of(FloatFormat format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

static int length_of(uint128 number) {
    uint64_t high = (uint64_t)(number >> 64);
    return high ? 65 + (int)floor_log2(high) : number ? 1 + (int)floor_log2((uint64_t)number) : 0;
}

Parts parts_of(FloatFormat format, uint128 bits) {
    int all_ones = 2 * bias_of(format) + 1, biased = (int)(bits >> format.fraction_bits) & all_ones;
    Parts parts = {bits >> (format.fraction_bits + format.exponent_bits) & 1, biased != all_ones,
                   (biased ? biased : 1) - bias_of(format) - format.fraction_bits,
                   bits & low_bits((uint32_t)format.fraction_bits)};
    if (biased && parts.is_finite) parts.significand |= (uint128)1 << format.fraction_bits;
    return parts;
}

/* `count` is positive. */
static uint128 drop_bits(Parts parts, int count, Rounding rounding) {
    uint128 kept = count < 128 ? parts.significand >> count : 0;
    uint128 lost = parts.significand & low_bits((uint32_t)count);
    uint128 half = count <= 128 ? (uint128)1 << (count - 1) : 0;
    switch (rounding) {
    case DOWNWARD: return kept + (lost && parts.is_negative);
    case UPWARD: return kept + (lost && !parts.is_negative);
    case TIES_AWAY: return kept + (half && lost >= half);
    case TIES_TO_EVEN: return kept + (half && (lost > half || (lost == half && kept & 1)));
    default: return kept;
    }
}

/* The leading one is added to the exponent's field, and so is a carry out of the fraction. */
uint128 rounded_parts(FloatFormat format, Parts parts) {
    uint128 sign = (uint128)parts.is_negative << (format.fraction_bits + format.exponent_bits);
    int bias = bias_of(format), top = parts.exponent + length_of(parts.significand) - 1;
    if (parts.is_finite && !parts.significand) return sign;
    if (!parts.is_finite || top > bias)
        return sign | (uint128)(2 * bias + 1) << format.fraction_bits |
               (parts.is_finite ? 0 : parts.significand);
    if (top < 1 - bias) top = 1 - bias;
    int excess = top - format.fraction_bits - parts.exponent;
    uint128 kept =
        excess > 0 ? drop_bits(parts, excess, TIES_TO_EVEN) : parts.significand << (-excess & 127);
    return sign | (((uint128)(top + bias - 1) << format.fraction_bits) + kept);
}

uint128 soft_convert(FloatFormat from, FloatFormat to, uint128 bits) {
    Parts parts = parts_of(from, bits);
    if (!parts.is_finite && parts.significand) {
        uint128 quiet = parts.significand << (128 - from.fraction_bits) | QUAD_SIGN;
        parts.significand = quiet >> (128 - to.fraction_bits);
    }
    return rounded_parts(to, parts);
}

Quad soft_from_magnitude(bool is_negative, uint128 magnitude) {
    return rounded_parts(QUADRUPLE, (Parts){is_negative, true, 0, magnitude});
}

uint128 soft_magnitude(Quad x) {
    Parts parts = parts_of(QUADRUPLE, x);
    if (parts.exponent < 0) return drop_bits(parts, -parts.exponent, TOWARD_ZERO);
    return parts.exponent < 128 ? parts.significand << parts.exponent : 0;
}

int soft_compare(Quad x, Quad y) {
    const int128 infinity = (int128)0x7fff << 112;
    int128 a = (int128)(x & ~QUAD_SIGN), b = (int128)(y & ~QUAD_SIGN);
    if (a > infinity || b > infinity) return UNORDERED;
    if (x & QUAD_SIGN) a = -a;
    if (y & QUAD_SIGN) b = -b;
    return (a > b) - (a < b);
}

Quad soft_scale(Quad x, int exponent) {
    enum { PAST_ALL = 1 << 16 };
    Parts parts = parts_of(QUADRUPLE, x);
    parts.exponent += exponent > PAST_ALL ? PAST_ALL : exponent < -PAST_ALL ? -PAST_ALL : exponent;
    return rounded_parts(QUADRUPLE, parts);
}

int soft_exponent(Quad x) {
    Parts parts = parts_of(QUADRUPLE, x);
    return parts.exponent + length_of(parts.significand) - 1;
}

Quad soft_whole(Quad x, Rounding rounding) {
    Parts parts = parts_of(QUADRUPLE, x);
    if (parts.exponent >= 0) return x;
    return soft_from_magnitude(parts.is_negative, drop_bits(parts, -parts.exponent, rounding));
}

double stand_in_for(Quad x) {
    uint64_t bits =
        (uint64_t)soft_convert(QUADRUPLE, DOUBLE, is_ordinary(x) ? (x & QUAD_SIGN) | QUAD_ONE : x);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

Quad quad_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return soft_convert(DOUBLE, QUADRUPLE, bits);
}
