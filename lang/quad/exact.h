/* Within this folder: floats taken apart, and integers of any size. */
#pragma once

#include "lang/quad/soft.h"

#include <stdlib.h>
#include <tommath.h>

/* A finite number is its significand times 2 to the exponent. */
typedef struct Parts {
    bool is_negative, is_finite;
    int exponent;
    uint128 significand; /* of a NaN, the payload */
} Parts;

Parts parts_of(FloatFormat format, uint128 bits);
/* An inexact significand has at least 115 bits, of which the lowest is set. */
uint128 rounded_parts(FloatFormat format, Parts parts);

static inline bool is_ordinary(Quad x) {
    Parts parts = parts_of(QUADRUPLE, x);
    return parts.is_finite && parts.significand;
}

/* Doubles settle the cases with a zero, an infinity or a NaN. Any other number stands as 1 or -1.
 */
double stand_in_for(Quad x);
Quad quad_of(double number);

/* An operator of C cannot fail, and these numbers take a few kilobytes at most. */
static inline void surely(mp_err status) {
    if (status != MP_OKAY) abort();
}

/* Declares a zero, which is freed at the end of its scope. */
#define NUMBER(name) __attribute__((cleanup(mp_clear))) mp_int name = new_zero()

static inline mp_int new_zero(void) {
    mp_int number;
    surely(mp_init(&number));
    return number;
}

/* To the right if `count` is negative, toward zero. */
void shift(mp_int *number, int count);
/* The signed significand, shifted by that much. */
void set_to_parts(mp_int *number, Parts parts, int count);
/* The nearest to the quotient times 2 to the exponent. Both change, and `below` may be NULL. */
Quad nearest_quad(mp_int *above, mp_int *below, int exponent);
