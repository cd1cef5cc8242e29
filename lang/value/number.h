/* Arithmetic on constants. A fault, such as an overflow, is an error at the current position. */
#pragma once

#include "lang/value/value.h"
#include "tenon/operation.h"

enum { LIMIT_INTEGER_BITS = 1 << 20, LIMIT_INTEGER_DIGITS = 100000 };

/* ---- integer.c: these take VALUE_INTEGER and VALUE_BIG, of any type ---- */

Value integer_from_digits(Sema *s, const char *digits, uint32_t base); /* a comptime_int */
Value integer_from_u64(Sema *s, Type *type, uint64_t number);
/* The lowest 128 bits, in two's complement. */
uint128 integer_bits(Value integer);
/* Negative, zero or positive. */
int integer_compare(Value a, Value b);
/* `type` is an integer type or comptime_int. */
bool integer_fits(Value integer, const Type *type);
/* The bounds of an integer type. */
Value integer_minimum(Sema *s, Type *type);
Value integer_maximum(Sema *s, Type *type);
Value integer_from_magnitude(Sema *s, Type *type, bool is_negative, uint128 magnitude);
/* From `count` bytes, least significant first; a comptime_int that is not negative. */
Value integer_from_bytes(Sema *s, const uint8_t *bytes, size_t count);
/* Bit `index` of a magnitude, and the number of bits up to its highest one. */
bool integer_bit(Value integer, uint32_t index);
uint32_t integer_bit_length(Value integer);
/* The number of zeros below the lowest one of an integer that is not zero. */
uint32_t integer_trailing_zeros(Value integer);
/* As a comptime_int. `op` is add, subtract, multiply, a rounding division or its remainder, a
 * bitwise operator or a plain shift. A divisor is not zero, and a shift's count is not negative. */
Value integer_exact(Sema *s, Operator op, Value a, Value b);
/* The value of the integer type `type` that has the same low bits. */
Value integer_wrap(Sema *s, Type *type, Value integer);
/* In decimal. */
const char *integer_text(Sema *s, Value integer);

static inline int integer_sign(Value integer) {
    return integer_compare(integer, value_integer(NULL, 0));
}

/* ---- real.c ---- */

Value real_from_text(Sema *s, const char *text); /* a comptime_float */
/* Rounded to `type`, which is a float type or comptime_float. */
Value value_real(Sema *s, Type *type, Real real);
/* The nearest to an integer or float constant. */
Real number_to_real(Value number);
/* A float as an integer of `type`, rounded toward zero. */
Value real_to_integer(Sema *s, Type *type, Value real);
/* A float in the IEEE format of its type, and back. */
uint128 real_bits(Value real);
Value real_from_bits(Sema *s, Type *type, uint128 bits);
/* The shortest text that reads back as the same float. */
const char *real_text(Sema *s, Value real);
/* `op` is TN_ABS or one of the library's float operations. */
Real real_function(tn_unary_op op, Real x);
/* Has the sign of `x`. */
Real real_remainder(Real x, Real y);
Value real_multiply_add(Sema *s, Value x, Value y, Value z);

/* ---- fold.c: on scalars that are not undefined ---- */

/* Both have one type, but a shift's count is any integer that is not negative. The bitwise
 * operators also take bools. */
Value fold_arithmetic(Sema *s, Operator op, Value a, Value b);
/* Integers and floats, of any two types. */
bool fold_comparison(Operator op, Value a, Value b);
Value fold_complement(Sema *s, Value integer);
/* The negation of a float, which for a zero or a NaN is not a subtraction. */
Value fold_float_negation(Sema *s, Value real);
