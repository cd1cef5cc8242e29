/* What quad.h declares, where the C library has no quadruple precision. */
#if defined(__APPLE__) || defined(_WIN32)
#include "lang/quad/real.h"

/* clang-format off */
Real QUAD(fabs)(Real x) { return real(bits(x) & ~QUAD_SIGN); }
Real QUAD(floor)(Real x) { return real(soft_whole(bits(x), DOWNWARD)); }
Real QUAD(ceil)(Real x) { return real(soft_whole(bits(x), UPWARD)); }
Real QUAD(trunc)(Real x) { return real(soft_whole(bits(x), TOWARD_ZERO)); }
Real QUAD(round)(Real x) { return real(soft_whole(bits(x), TIES_AWAY)); }
Real QUAD(rint)(Real x) { return real(soft_whole(bits(x), TIES_TO_EVEN)); }
Real QUAD(sqrt)(Real x) { return real(soft_root(bits(x))); }
Real QUAD(sin)(Real x) { return real(soft_circular(SINE, bits(x))); }
Real QUAD(cos)(Real x) { return real(soft_circular(COSINE, bits(x))); }
Real QUAD(tan)(Real x) { return real(soft_circular(TANGENT, bits(x))); }
Real QUAD(exp)(Real x) { return real(soft_power(BASE_E, bits(x))); }
Real QUAD(exp2)(Real x) { return real(soft_power(BASE_2, bits(x))); }
Real QUAD(log)(Real x) { return real(soft_logarithm(BASE_E, bits(x))); }
Real QUAD(log2)(Real x) { return real(soft_logarithm(BASE_2, bits(x))); }
Real QUAD(log10)(Real x) { return real(soft_logarithm(BASE_10, bits(x))); }
Real QUAD(fmod)(Real x, Real y) { return real(soft_remainder(bits(x), bits(y))); }
Real QUAD(fma)(Real x, Real y, Real z) { return real(soft_multiply_add(bits(x), bits(y), bits(z))); }
Real QUAD(ldexp)(Real x, int exponent) { return real(soft_scale(bits(x), exponent)); }
int QUAD(ilogb)(Real x) { return soft_exponent(bits(x)); }
/* clang-format on */

Real quad_from_text(const char *text) {
    return real(soft_from_text(text));
}

void quad_to_text(char *text, size_t capacity, int digits, Real number) {
    soft_to_text(text, capacity, digits, bits(number));
}
#endif
