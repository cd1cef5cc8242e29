/* IEEE quadruple precision for a host whose C has none. Each result is worked out exactly, or to
 * hundreds of bits, and then rounded to the nearest. A new NaN has no payload. */
#pragma once

#include "base/number.h"

typedef uint128 Quad; /* its bits */

typedef struct FloatFormat {
    int fraction_bits, exponent_bits;
} FloatFormat;

#define SINGLE ((FloatFormat){23, 8})
#define DOUBLE ((FloatFormat){52, 11})
#define QUADRUPLE ((FloatFormat){112, 15})
#define QUAD_SIGN ((Quad)1 << 127)
#define QUAD_ONE ((Quad)0x3fff << 112)

/* ---- bits.c ---- */

uint128 soft_convert(FloatFormat from, FloatFormat to, uint128 bits);
Quad soft_from_magnitude(bool is_negative, uint128 magnitude);
/* Of the whole part, which fits. */
uint128 soft_magnitude(Quad x);

enum { UNORDERED = 2 };
/* -1, 0, 1 or UNORDERED. */
int soft_compare(Quad x, Quad y);

/* As ldexp, and as ilogb for a finite number that is not zero. */
Quad soft_scale(Quad x, int exponent);
int soft_exponent(Quad x);

typedef enum Rounding { DOWNWARD, UPWARD, TOWARD_ZERO, TIES_AWAY, TIES_TO_EVEN } Rounding;
Quad soft_whole(Quad x, Rounding rounding);

/* ---- arithmetic.c ---- */

Quad soft_multiply_add(Quad x, Quad y, Quad z);
Quad soft_divide(Quad x, Quad y);
Quad soft_remainder(Quad x, Quad y);
Quad soft_root(Quad x);

/* ---- functions.c ---- */

typedef enum Base { BASE_E = 0, BASE_2 = 2, BASE_10 = 10 } Base;
typedef enum Circular { SINE, COSINE, TANGENT } Circular;

Quad soft_power(Base base, Quad x);
Quad soft_logarithm(Base base, Quad x);
Quad soft_circular(Circular function, Quad x);

/* ---- text.c ---- */

/* As strtod, for a whole text that is a number. */
Quad soft_from_text(const char *text);
/* As %g, with at most 40 digits. */
void soft_to_text(char *text, size_t capacity, int digits, Quad x);
