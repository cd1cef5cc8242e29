/* The compiler's own quadruple precision, as this folder's bits and back. */
#pragma once

#include "lang/quad/soft.h"
#include "lang/value/quad.h"

#define BITS_AS(Type, value)                   \
    (union {                                   \
        __typeof__(value) given;               \
        Type taken; /* NOLINT: it is a type */ \
    }){value}                                  \
        .taken

static inline Quad bits(Real x) {
    return BITS_AS(Quad, x);
}

static inline Real real(Quad x) {
    return BITS_AS(Real, x);
}
