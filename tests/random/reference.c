/* Integers are worked in 128 bits and then cut to their width; floats in their own C type. */
#include "reference.h"

#include "tenon/operation.h"
#include "tenon/place.h"

#include <math.h>
#include <string.h>

typedef __int128 Signed;

static uint32_t class_of(Shape shape) {
    return shape >> 16;
}

static uint32_t width_of(Shape shape) {
    return shape >> 8 & 0xff;
}

static uint32_t lanes_of(Shape shape) {
    return shape & 0xff;
}

/* ---- Integers ---- */

/* A wrapped result, and what else the modes need to know. */
typedef struct Answer {
    Bits wrapped;
    bool is_fault;
    bool is_too_low; /* rather than too high */
} Answer;

static Bits mask_of(Shape shape) {
    return width_of(shape) < 128 ? ((Bits)1 << width_of(shape)) - 1 : ~(Bits)0;
}

static Bits highest(Shape shape) {
    return mask_of(shape) >> (class_of(shape) == SIGNED);
}

static Bits lowest(Shape shape) {
    return class_of(shape) == SIGNED ? ~highest(shape) : 0;
}

static Bits wrap(Shape shape, Bits bits) {
    bits &= mask_of(shape);
    return bits > highest(shape) ? bits | lowest(shape) : bits;
}

static bool is_negative(Shape shape, Bits x) {
    return class_of(shape) == SIGNED && (Signed)x < 0;
}

static bool is_less(Shape shape, Bits x, Bits y) {
    return class_of(shape) == SIGNED ? (Signed)x < (Signed)y : x < y;
}

static Bits magnitude(Shape shape, Bits x) {
    return is_negative(shape, x) ? -x : x;
}

/* The number with that sign and magnitude; `is_huge` adds a multiple of 2^128 to the magnitude. */
static Answer fit(Shape shape, bool negative, Bits size, bool is_huge) {
    bool fits = !is_huge && size <= (negative ? -lowest(shape) : highest(shape));
    return (Answer){wrap(shape, negative ? -size : size), !fits, negative};
}

static Answer sum(Shape shape, Bits x, Bits y, bool subtracts) {
    bool x_negative = is_negative(shape, x), y_negative = is_negative(shape, y) != subtracts;
    Bits a = magnitude(shape, x), b = magnitude(shape, y);
    if (x_negative == y_negative) return fit(shape, x_negative, a + b, a + b < a);
    return a >= b ? fit(shape, x_negative, a - b, false) : fit(shape, y_negative, b - a, false);
}

static Answer product(Shape shape, Bits x, Bits y) {
    Bits a = magnitude(shape, x), b = magnitude(shape, y);
    return fit(shape, is_negative(shape, x) != is_negative(shape, y), a * b, a && a * b / a != b);
}

static Answer division(Shape shape, tn_op op, Bits x, Bits y) {
    if (y == 0) return (Answer){x, true, false};
    Bits a = magnitude(shape, x), b = magnitude(shape, y), rest = a % b;
    bool signs_differ = is_negative(shape, x) != is_negative(shape, y);
    bool rounds = signs_differ && rest != 0;
    if (op == TN_REM) return fit(shape, is_negative(shape, x), rest, false);
    if (op == TN_MOD) return fit(shape, is_negative(shape, y), rounds ? b - rest : rest, false);
    Answer answer = fit(shape, signs_differ, a / b + (op == TN_DIV_FLOOR && rounds), false);
    answer.is_fault |= op == TN_DIV_EXACT && rest != 0;
    return answer;
}

static Bits shifted_right(Shape shape, Bits x, uint32_t count) {
    return is_negative(shape, x) ? ~(~x >> count) : x >> count;
}

static Answer shift(Shape shape, tn_op op, tn_mode mode, Bits x, Bits y) {
    uint32_t count = (uint32_t)(y % width_of(shape));
    bool is_far = y >= width_of(shape);
    if (op == TN_SHR || op == TN_SHR_EXACT) {
        Bits result = shifted_right(shape, x, count);
        return (Answer){result, is_far || (op == TN_SHR_EXACT && result << count != x), false};
    }
    Bits result = wrap(shape, x << count);
    bool loses = shifted_right(shape, result, count) != x;
    bool is_fault = mode == TN_SATURATING ? x != 0 && (is_far || loses)
                                          : is_far || (op == TN_SHL_EXACT && loses);
    return (Answer){result, is_fault, is_negative(shape, x)};
}

static Bits rotated_left(Shape shape, Bits x, uint32_t count) {
    x &= mask_of(shape);
    count %= width_of(shape);
    return wrap(shape, count ? x << count | x >> (width_of(shape) - count) : x);
}

static Bits without_fault(Shape shape, tn_op op, Bits x, Bits y) {
    uint32_t count = (uint32_t)(y % width_of(shape));
    switch (op) {
    case TN_MIN: return is_less(shape, x, y) ? x : y;
    case TN_MAX: return is_less(shape, x, y) ? y : x;
    case TN_AND: return x & y;
    case TN_OR: return x | y;
    case TN_XOR: return x ^ y;
    case TN_ROTATE_LEFT: return rotated_left(shape, x, count);
    default: return rotated_left(shape, x, width_of(shape) - count);
    }
}

static bool divides(tn_op op) {
    return op == TN_DIV || op == TN_DIV_FLOOR || op == TN_DIV_EXACT || op == TN_REM || op == TN_MOD;
}

static Answer integer_binary(Shape shape, tn_op op, tn_mode mode, Bits x, Bits y) {
    if (op == TN_ADD || op == TN_SUB) return sum(shape, x, y, op == TN_SUB);
    if (op == TN_MUL) return product(shape, x, y);
    if (divides(op)) return division(shape, op, x, y);
    if (op == TN_SHL || op == TN_SHR || op == TN_SHL_EXACT || op == TN_SHR_EXACT)
        return shift(shape, op, mode, x, y);
    return (Answer){without_fault(shape, op, x, y), false, false};
}

/* A broken promise panics too, so a program that makes one cannot pass. */
static Bits settle(Shape shape, Answer answer, tn_mode mode, Cell *fault, uint32_t line) {
    if (fault) fault->bits = answer.is_fault;
    if (fault || !answer.is_fault || mode == TN_WRAPPING) return answer.wrapped;
    if (mode != TN_SATURATING) reference_panic(line);
    return answer.is_too_low ? lowest(shape) : highest(shape);
}

static Bits integer_unary(Shape shape, tn_unary_op op, Bits x) {
    if (op == TN_NOT) return wrap(shape, ~x);
    if (op == TN_ABS) return magnitude(shape, x);
    uint32_t width = width_of(shape), ones = 0, leading = width, trailing = width;
    Bits reversed = 0, swapped = 0;
    for (uint32_t at = 0; at < width; at++) {
        if (!(x >> at & 1)) continue;
        if (ones++ == 0) trailing = at;
        leading = width - 1 - at;
        reversed |= (Bits)1 << leading;
        swapped |= (Bits)1 << (leading / 8 * 8 + at % 8);
    }
    if (op == TN_LEADING_ZEROS) return leading;
    if (op == TN_TRAILING_ZEROS) return trailing;
    return op == TN_POPULATION ? ones : wrap(shape, op == TN_BYTE_SWAP ? swapped : reversed);
}

/* ---- Floats ---- */

/* glibc declares these only to gcc. */
#if !__HAVE_FLOAT128
Quad fabsf128(Quad), floorf128(Quad), ceilf128(Quad), truncf128(Quad), roundf128(Quad),
    sqrtf128(Quad), sinf128(Quad), cosf128(Quad), tanf128(Quad), expf128(Quad), exp2f128(Quad),
    logf128(Quad), log2f128(Quad), log10f128(Quad), fmodf128(Quad, Quad), fminf128(Quad, Quad),
    fmaxf128(Quad, Quad), copysignf128(Quad, Quad), fmaf128(Quad, Quad, Quad);
#endif

#define IN_TYPE(Type, ...)         \
    ({                             \
        typedef Type Real;         \
        (Quad)(Real)(__VA_ARGS__); \
    })

/* The expression, with `Real` as the shape's own C type. */
#define IN_PRECISION(shape, ...)                                 \
    (width_of(shape) == 16   ? IN_TYPE(_Float16, __VA_ARGS__)    \
     : width_of(shape) == 32 ? IN_TYPE(float, __VA_ARGS__)       \
     : width_of(shape) == 64 ? IN_TYPE(double, __VA_ARGS__)      \
     : width_of(shape) == 80 ? IN_TYPE(long double, __VA_ARGS__) \
                             : IN_TYPE(Quad, __VA_ARGS__))

/* For a function whose result is exact, and so the same at any width. */
#define EXACT(function, ...) function##f128(__VA_ARGS__)

/* The C library's function for the shape, which for an f16 is a float's. */
#define FROM_LIBRARY(shape, function, ...)                              \
    (width_of(shape) == 16   ? (Quad)(_Float16)function##f(__VA_ARGS__) \
     : width_of(shape) == 32 ? (Quad)function##f(__VA_ARGS__)           \
     : width_of(shape) == 64 ? (Quad)function(__VA_ARGS__)              \
     : width_of(shape) == 80 ? (Quad)function##l(__VA_ARGS__)           \
                             : EXACT(function, __VA_ARGS__))

static Quad modulo(Shape shape, Quad x, Quad y) {
    Quad rest = EXACT(fmod, x, y);
    if (rest == 0) return EXACT(copysign, rest, y);
    return (rest < 0) == (y < 0) ? rest : IN_PRECISION(shape, (Real)rest + (Real)y);
}

static Quad real_binary(Shape shape, tn_op op, Quad x, Quad y) {
    switch (op) {
    case TN_ADD: return IN_PRECISION(shape, (Real)x + (Real)y);
    case TN_SUB: return IN_PRECISION(shape, (Real)x - (Real)y);
    case TN_MUL: return IN_PRECISION(shape, (Real)x * (Real)y);
    case TN_DIV_FLOOR: return EXACT(floor, real_binary(shape, TN_DIV, x, y));
    case TN_REM: return EXACT(fmod, x, y);
    case TN_MOD: return modulo(shape, x, y);
    case TN_MIN: return EXACT(fmin, x, y);
    case TN_MAX: return EXACT(fmax, x, y);
    default: return IN_PRECISION(shape, (Real)x / (Real)y);
    }
}

static Quad real_unary(Shape shape, tn_unary_op op, Quad x) {
    switch (op) {
    case TN_ABS: return EXACT(fabs, x);
    case TN_FLOOR: return EXACT(floor, x);
    case TN_CEIL: return EXACT(ceil, x);
    case TN_TRUNC: return EXACT(trunc, x);
    case TN_ROUND: return EXACT(round, x);
    case TN_SQRT: return FROM_LIBRARY(shape, sqrt, x);
    case TN_SIN: return FROM_LIBRARY(shape, sin, x);
    case TN_COS: return FROM_LIBRARY(shape, cos, x);
    case TN_TAN: return FROM_LIBRARY(shape, tan, x);
    case TN_EXP: return FROM_LIBRARY(shape, exp, x);
    case TN_EXP2: return FROM_LIBRARY(shape, exp2, x);
    case TN_LOG: return FROM_LIBRARY(shape, log, x);
    case TN_LOG2: return FROM_LIBRARY(shape, log2, x);
    default: return FROM_LIBRARY(shape, log10, x);
    }
}

/* Of three f16s the exact result fits an f128, so it is rounded once. */
static Quad fused(Shape shape, Quad x, Quad y, Quad z) {
    return width_of(shape) == 16 ? (_Float16)(x * y + z) : FROM_LIBRARY(shape, fma, x, y, z);
}

/* Even its wrapped result is the nearest that fits. */
static Answer truncated(Shape to, Quad x) {
    if (__builtin_isnan(x)) return (Answer){0, true, false};
    bool is_huge = EXACT(fabs, x) >= 0x1p128L;
    Answer answer = fit(to, x < 0, is_huge ? 0 : (Bits)EXACT(fabs, x), is_huge);
    if (answer.is_fault) answer.wrapped = x < 0 ? lowest(to) : highest(to);
    return answer;
}

static Quad converted(Shape to, Shape from, Cell x) {
    if (class_of(from) == REAL) return IN_PRECISION(to, x.real);
    return class_of(from) == SIGNED ? IN_PRECISION(to, (Signed)x.bits) : IN_PRECISION(to, x.bits);
}

typedef union Pun {
    Bits bits;
    _Float16 half;
    float narrow;
    double usual;
    long double wide;
    Quad quad;
} Pun;

static Bits encoding(Shape shape, Cell x) {
    Pun pun = {x.bits};
    if (class_of(shape) == REAL && width_of(shape) == 32) pun.narrow = (float)x.real;
    if (class_of(shape) == REAL && width_of(shape) == 64) pun.usual = (double)x.real;
    if (class_of(shape) == REAL && width_of(shape) == 16) pun.half = (_Float16)x.real;
    if (class_of(shape) == REAL && width_of(shape) == 80) pun.wide = (long double)x.real;
    return pun.bits & mask_of(shape);
}

static Cell decoded(Shape shape, Bits bits) {
    if (class_of(shape) != REAL) return (Cell){wrap(shape, bits)};
    Pun pun = {bits & mask_of(shape)};
    switch (width_of(shape)) {
    case 16: return (Cell){.real = pun.half};
    case 32: return (Cell){.real = pun.narrow};
    case 64: return (Cell){.real = pun.usual};
    case 80: return (Cell){.real = pun.wide};
    default: return (Cell){.real = pun.quad};
    }
}

/* ---- Lane by lane ---- */

void reference_binary(Cell *result, Cell *faults, Shape shape, int op, int mode, const Cell *x,
                      const Cell *y, uint32_t line) {
    for (uint32_t i = 0; i < lanes_of(shape); i++) {
        if (class_of(shape) == REAL) {
            result[i].real = real_binary(shape, op, x[i].real, y[i].real);
            continue;
        }
        if (!faults && divides(op) && y[i].bits == 0) reference_panic(line);
        Answer answer = integer_binary(shape, op, mode, x[i].bits, y[i].bits);
        result[i].bits = settle(shape, answer, mode, faults ? &faults[i] : NULL, line);
    }
}

void reference_cast(Cell *result, Cell *faults, Shape to, Shape from, int mode, const Cell *x,
                    uint32_t line) {
    for (uint32_t i = 0; i < lanes_of(to); i++) {
        Cell *fault = faults ? &faults[i] : NULL;
        if (class_of(to) == REAL) {
            result[i].real = converted(to, from, x[i]);
            if (fault) fault->bits = false;
        } else if (class_of(from) == REAL) {
            tn_mode own = mode == TN_SATURATING ? TN_WRAPPING : mode;
            result[i].bits = settle(to, truncated(to, x[i].real), own, fault, line);
        } else {
            Answer answer =
                fit(to, is_negative(from, x[i].bits), magnitude(from, x[i].bits), false);
            result[i].bits = settle(to, answer, mode, fault, line);
        }
    }
}

void reference_negate(Cell *result, Shape shape, int mode, const Cell *x, uint32_t line) {
    for (uint32_t i = 0; i < lanes_of(shape); i++) {
        if (class_of(shape) == REAL)
            result[i].real = -x[i].real;
        else
            result[i].bits = settle(shape, sum(shape, 0, x[i].bits, true), mode, NULL, line);
    }
}

void reference_unary(Cell *result, Shape shape, int op, const Cell *x) {
    for (uint32_t i = 0; i < lanes_of(shape); i++) {
        if (class_of(shape) == REAL)
            result[i].real = real_unary(shape, op, x[i].real);
        else
            result[i].bits = integer_unary(shape, op, x[i].bits);
    }
}

void reference_multiply_add(Cell *result, Shape shape, const Cell *x, const Cell *y,
                            const Cell *z) {
    for (uint32_t i = 0; i < lanes_of(shape); i++)
        result[i].real = fused(shape, x[i].real, y[i].real, z[i].real);
}

void reference_compare(Cell *result, Shape shape, int comparison, const Cell *x, const Cell *y) {
    for (uint32_t i = 0; i < lanes_of(shape); i++) {
        bool is_real = class_of(shape) == REAL;
        bool equal = is_real ? x[i].real == y[i].real : x[i].bits == y[i].bits;
        bool less = is_real ? x[i].real < y[i].real : is_less(shape, x[i].bits, y[i].bits);
        bool greater = is_real ? x[i].real > y[i].real : is_less(shape, y[i].bits, x[i].bits);
        const bool truths[] = {
            [TN_EQ] = equal,         [TN_NE] = !equal,  [TN_LT] = less,
            [TN_LE] = less || equal, [TN_GT] = greater, [TN_GE] = greater || equal};
        result[i].bits = truths[comparison];
    }
}

/* The first lane has the lowest bits. */
void reference_bit_cast(Cell *result, Shape to, Shape from, const Cell *x) {
    Bits bits = 0;
    for (uint32_t i = 0, at = 0; i < lanes_of(from) && at < 128; i++, at += width_of(from))
        bits |= encoding(from, x[i]) << at;
    for (uint32_t i = 0, at = 0; i < lanes_of(to) && at < 128; i++, at += width_of(to))
        result[i] = decoded(to, bits >> at);
}

void reference_reduce(Cell *result, Shape shape, int op, const Cell *x) {
    Shape lane = SHAPE(class_of(shape), width_of(shape), 1);
    *result = x[0];
    for (uint32_t i = 1; i < lanes_of(shape); i++)
        reference_binary(result, NULL, lane, op, TN_WRAPPING, result, &x[i], 0);
}

void reference_atomic_update(Cell *place, Shape shape, int op, const Cell *operand) {
    static const tn_op ops[] = {
        [TN_ATOMIC_ADD] = TN_ADD,  [TN_ATOMIC_SUB] = TN_SUB, [TN_ATOMIC_AND] = TN_AND,
        [TN_ATOMIC_NAND] = TN_AND, [TN_ATOMIC_OR] = TN_OR,   [TN_ATOMIC_XOR] = TN_XOR,
        [TN_ATOMIC_MIN] = TN_MIN,  [TN_ATOMIC_MAX] = TN_MAX};
    if (op == TN_ATOMIC_EXCHANGE)
        *place = *operand;
    else
        reference_binary(place, NULL, shape, ops[op], TN_WRAPPING, place, operand, 0);
    if (op == TN_ATOMIC_NAND) reference_unary(place, shape, TN_NOT, place);
}

/* ---- Choosing and copying ---- */

bool reference_any(const Cell *truths, uint32_t count) {
    return count > 0 && (truths->bits || reference_any(truths + 1, count - 1));
}

bool reference_within(Shape shape, const Cell *x, const Cell *first, const Cell *last) {
    return !is_less(shape, x->bits, first->bits) && !is_less(shape, last->bits, x->bits);
}

void reference_select(Cell *result, uint32_t count, const Cell *conditions,
                      uint32_t condition_count, const Cell *x, const Cell *y) {
    for (uint32_t i = 0; i < count; i++)
        result[i] = conditions[i * condition_count / count].bits ? x[i] : y[i];
}

void reference_move(Cell *to, const Cell *from, uint64_t count) {
    memmove(to, from, count * sizeof *to);
}

void reference_fill(Cell *to, const Cell *item, uint32_t item_size, uint64_t count) {
    for (uint64_t i = 0; i < count * item_size; i++) to[i] = item[i % item_size];
}
