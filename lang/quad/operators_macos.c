/* A Mac's C has no quadruple precision, so the front end is compiled with a `long double` that has
 * it. These are what the compiler then calls for its operators. */
#ifdef __APPLE__
#include "lang/quad/real.h"

static Real from_integer(int128 x) {
    return real(soft_from_magnitude(x < 0, x < 0 ? -(uint128)x : (uint128)x));
}

/* Each comparison takes a NaN for what makes it false. */
static int order(Real x, Real y, int if_unordered) {
    int found = soft_compare(bits(x), bits(y));
    return found == UNORDERED ? if_unordered : found;
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
Real __addtf3(Real x, Real y) { return real(soft_multiply_add(bits(x), QUAD_ONE, bits(y))); }
Real __subtf3(Real x, Real y) { return __addtf3(x, -y); }
Real __multf3(Real x, Real y) { return real(soft_multiply_add(bits(x), bits(y), QUAD_SIGN)); }
Real __divtf3(Real x, Real y) { return real(soft_divide(bits(x), bits(y))); }

int __eqtf2(Real x, Real y) { return order(x, y, 1); }
int __netf2(Real x, Real y) { return order(x, y, 1); }
int __lttf2(Real x, Real y) { return order(x, y, 1); }
int __letf2(Real x, Real y) { return order(x, y, 1); }
int __gttf2(Real x, Real y) { return order(x, y, -1); }
int __getf2(Real x, Real y) { return order(x, y, -1); }
int __unordtf2(Real x, Real y) { return order(x, y, UNORDERED) == UNORDERED; }

Real __extendsftf2(float x) { return real(soft_convert(SINGLE, QUADRUPLE, BITS_AS(uint32_t, x))); }
Real __extenddftf2(double x) { return real(soft_convert(DOUBLE, QUADRUPLE, BITS_AS(uint64_t, x))); }
float __trunctfsf2(Real x) { return BITS_AS(float, (uint32_t)soft_convert(QUADRUPLE, SINGLE, bits(x))); }
double __trunctfdf2(Real x) { return BITS_AS(double, (uint64_t)soft_convert(QUADRUPLE, DOUBLE, bits(x))); }
Real __floatsitf(int x) { return from_integer(x); }
Real __floatditf(int64_t x) { return from_integer(x); }
Real __floattitf(int128 x) { return from_integer(x); }
Real __floatuntitf(uint128 x) { return real(soft_from_magnitude(false, x)); }
uint128 __fixunstfti(Real x) { return soft_magnitude(bits(x)); }
/* NOLINTEND(bugprone-reserved-identifier) */
/* clang-format on */
#endif
