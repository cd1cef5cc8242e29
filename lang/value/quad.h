/* The functions of quadruple precision: glibc's, and elsewhere those of lang/quad. */
#pragma once

#include "lang/analysis/sema.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32) || defined(__APPLE__)
#define QUAD(name) name##q
#else
#define QUAD(name) name##f128
#endif

/* glibc has these whatever the compiler, but declares them only for gcc. */
#if !__HAVE_FLOAT128
Real QUAD(sqrt)(Real), QUAD(floor)(Real), QUAD(ceil)(Real), QUAD(trunc)(Real), QUAD(round)(Real);
Real QUAD(sin)(Real), QUAD(cos)(Real), QUAD(tan)(Real), QUAD(exp)(Real), QUAD(exp2)(Real);
Real QUAD(fabs)(Real), QUAD(log)(Real), QUAD(log2)(Real), QUAD(log10)(Real), QUAD(rint)(Real);
Real QUAD(fmod)(Real, Real), QUAD(fma)(Real, Real, Real), QUAD(ldexp)(Real, int);
Real strtof128(const char *, char **);
int QUAD(ilogb)(Real), strfromf128(char *, size_t, const char *, Real);
#endif

#if defined(_WIN32) || defined(__APPLE__)
Real quad_from_text(const char *text);
void quad_to_text(char *text, size_t capacity, int digits, Real number);
#else
static inline Real quad_from_text(const char *text) {
    return strtof128(text, NULL);
}

/* As %g does, with that many digits. */
static inline void quad_to_text(char *text, size_t capacity, int digits, Real number) {
    char format[16];
    snprintf(format, sizeof format, "%%.%dg", digits);
    strfromf128(text, capacity, format, number);
}
#endif
