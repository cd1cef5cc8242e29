/* Arithmetic on constants. A fault, such as an overflow, is an error at the current position. */
#pragma once

#include "lang/value/value.h"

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

/* ---- real.c ---- */

Value real_from_text(Sema *s, const char *text); /* a comptime_float */
/* Rounded to `type`, which is a float type or comptime_float. */
Value value_real(Sema *s, Type *type, Real real);
/* The nearest to an integer or float constant. */
Real number_to_real(Value number);
/* A float as an integer of `type`, rounded toward zero. */
Value real_to_integer(Sema *s, Type *type, Value real);

/* ---- fold.c: on scalars that are not undefined ---- */

/* Both have one type, but a shift's count is any integer that is not negative. The bitwise
 * operators also take bools. */
Value fold_arithmetic(Sema *s, Operator op, Value a, Value b);
/* Integers and floats, of any two types. */
bool fold_comparison(Operator op, Value a, Value b);
Value fold_complement(Sema *s, Value integer);
