/* Arithmetic, comparisons and casts. Each takes its sign and width from its operands' type, and
 * works on vectors lane by lane. */
#ifndef TENON_OPERATION_H
#define TENON_OPERATION_H

#include "tenon/handle.h"

/* Both operands have one type, but the count of a shift or rotation is any unsigned integer. */
typedef enum tn_op {
    /* Integers and floats */
    TN_ADD,
    TN_SUB,
    TN_MUL,
    TN_DIV,       /* integers round toward zero */
    TN_DIV_FLOOR, /* rounds down */
    TN_DIV_EXACT, /* for integers, a remainder is a fault */
    TN_REM,       /* has the dividend's sign */
    TN_MOD,       /* has the divisor's sign */
    TN_MIN,       /* of a number and any NaN, the number; -0 is below +0 */
    TN_MAX,
    /* Integers; the first three take bools too */
    TN_AND,
    TN_OR,
    TN_XOR,
    TN_SHL, /* a count as large as the width is a fault */
    TN_SHR,
    TN_SHL_EXACT, /* so is losing a bit that matters */
    TN_SHR_EXACT,
    TN_ROTATE_LEFT, /* by any count */
    TN_ROTATE_RIGHT,
} tn_op;

/* What becomes of a fault, such as an overflow. Float arithmetic has none. */
typedef enum tn_mode {
    TN_CHECKED,   /* it calls the panic handler */
    TN_UNCHECKED, /* the caller promises that there is none */
    /* The result wraps, and a shift count is taken modulo the width. Division by zero panics. */
    TN_WRAPPING,
    /* The result is the nearest that fits. For add, subtract, multiply, shift left and casts. */
    TN_SATURATING,
} tn_mode;

TN_API tn_value tn_binary(tn_builder *b, tn_op op, tn_mode mode, tn_value x, tn_value y);
/* Gives the wrapped result, and in `fault` a bool that tells whether there was one. After a
 * division by zero the result is `x`. */
TN_API tn_value tn_binary_flagged(tn_builder *b, tn_op op, tn_value x, tn_value y, tn_value *fault);
/* Jumps to `on_fault` if there is one, and otherwise goes on in a new block. */
TN_API tn_value tn_binary_or_jump(tn_builder *b, tn_op op, tn_value x, tn_value y,
                                  tn_block on_fault);

/* Short for tn_binary with TN_CHECKED. */
TN_API tn_value tn_add(tn_builder *b, tn_value x, tn_value y);
TN_API tn_value tn_sub(tn_builder *b, tn_value x, tn_value y);
TN_API tn_value tn_mul(tn_builder *b, tn_value x, tn_value y);
TN_API tn_value tn_div(tn_builder *b, tn_value x, tn_value y);
TN_API tn_value tn_rem(tn_builder *b, tn_value x, tn_value y);

TN_API tn_value tn_negate(tn_builder *b, tn_mode mode, tn_value x);

/* The result has the operand's type, except as noted. */
typedef enum tn_unary_op {
    TN_NOT, /* of a bool, or of each bit of an integer */
    TN_ABS, /* of a float; of an integer, as the unsigned type of its width */
    /* Integers */
    TN_LEADING_ZEROS,
    TN_TRAILING_ZEROS,
    TN_POPULATION,
    TN_BYTE_SWAP,
    TN_BIT_REVERSE,
    /* Floats */
    TN_SQRT,
    TN_FLOOR,
    TN_CEIL,
    TN_TRUNC,
    TN_ROUND, /* halves away from zero */
    TN_SIN,
    TN_COS,
    TN_TAN,
    TN_EXP,
    TN_EXP2,
    TN_LOG,
    TN_LOG2,
    TN_LOG10,
} tn_unary_op;

/* The three counts of bits have the unsigned type of the operand's width. */
TN_API tn_value tn_unary(tn_builder *b, tn_unary_op op, tn_value x);
/* x * y + z, rounded once. */
TN_API tn_value tn_multiply_add(tn_builder *b, tn_value x, tn_value y, tn_value z);
/* Lets the optimiser treat the float operations built from now on as exact, finite algebra. */
TN_API void tn_set_fast_math(tn_builder *b, bool fast);

/* ---- Comparing and choosing ---- */

typedef enum tn_comparison { TN_EQ, TN_NE, TN_LT, TN_LE, TN_GT, TN_GE } tn_comparison;

/* Integers, floats and pointers have an order, in which an optional pointer's null comes first;
 * bools, enums and packed records are only equal or not. A NaN is unequal to everything. */
TN_API tn_value tn_compare(tn_builder *b, tn_comparison comparison, tn_value x, tn_value y);
/* The condition is a bool, or for vectors a vector of them. */
TN_API tn_value tn_select(tn_builder *b, tn_value condition, tn_value if_true, tn_value if_false);

/* ---- Casts ---- */

/* Keeps the meaning: between integers and floats, from a bool to an integer, and between an enum
 * and an integer. A float loses its fraction. It is a fault when the type cannot hold the value;
 * TN_WRAPPING keeps an integer's low bits and saturates a float, with 0 for a NaN. */
TN_API tn_value tn_cast(tn_builder *b, tn_mode mode, tn_type type, tn_value x);
TN_API tn_value tn_cast_flagged(tn_builder *b, tn_type type, tn_value x, tn_value *fault);

/* Keeps the bits, between types of one bit size; a vector's is here that of its lanes alone. This
 * is also the cast between pointers, optional pointers and usize, and between slices, whose length
 * it leaves alone. */
TN_API tn_value tn_bit_cast(tn_builder *b, tn_type type, tn_value x);

/* A bool, integer, float or pointer as it is. An undefined one becomes some value of its type, the
 * same at every use. */
TN_API tn_value tn_freeze(tn_builder *b, tn_value x);

/* ---- Vectors ---- */

TN_API tn_value tn_splat(tn_builder *b, tn_type vector, tn_value lane);
TN_API tn_value tn_replace_lane(tn_builder *b, tn_value vector, tn_value index, tn_value lane);
/* Picks `count` lanes. Those of `y`, which has the type of `x`, are numbered after those of `x`. */
TN_API tn_value tn_shuffle(tn_builder *b, tn_value x, tn_value y, const uint32_t *lanes,
                           size_t count);
/* Combines the lanes from first to last with add, multiply (both wrap), min, max, and, or, xor. */
TN_API tn_value tn_reduce(tn_builder *b, tn_op op, tn_value vector);

#endif
