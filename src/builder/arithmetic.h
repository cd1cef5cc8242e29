/* Arithmetic on one scalar, or on a whole vector where the IR can, and what becomes of its faults.
 */
#pragma once

#include "builder/panic.h"
#include "builder/real.h"
#include "builder/value.h"
#include "tenon/operation.h"

/* Beside the public modes: faults are gathered in a flag, and the result wraps. */
#define MODE_FLAGGED ((tn_mode)(TN_SATURATING + 1))

/* What a public operation takes and does. */
enum {
    TAKES_INTEGERS = 1 << 0,
    TAKES_FLOATS = 1 << 1,
    TAKES_BOOLS = 1 << 2,
    TAKES_NUMBERS = TAKES_INTEGERS | TAKES_FLOATS,
    TAKES_BITS = TAKES_INTEGERS | TAKES_BOOLS,
    TAKES_COUNT = 1 << 3, /* on its right, of any unsigned type */
    SATURATES = 1 << 4,
    REDUCES = 1 << 5,
    GIVES_UNSIGNED = 1 << 6, /* of an integer */
    CALLS_LIBRARY = 1 << 7,  /* on every machine, once for each lane */
};

/* For a value that is a tn_op. */
uint32_t traits_of_op(tn_op op);
/* Whether the type, or its lane, is of a kind that `traits` takes. */
bool check_taken(Builder *b, uint32_t traits, Type *type);

typedef struct Arithmetic {
    Builder *b;
    Scalar scalar; /* of the result */
    tn_mode mode;
    IrRef faults; /* a bool, or IR_NO_REF while there can be none */
} Arithmetic;

/* Whether the mode needs to know of a fault that the result can wrap around. */
static inline bool minds_faults(const Arithmetic *a) {
    return a->mode != TN_UNCHECKED && a->mode != TN_WRAPPING;
}

/* Panics, or adds to the flag. */
void report_fault(Arithmetic *a, IrRef is_fault, const char *cause, const PanicDetail *detail);
/* Either bool may be IR_NO_REF, for false. */
IrRef either(Builder *b, IrRef x, IrRef y);

/* The IR's operation for one of a vector's that cannot fault, or that wraps. */
IrOp integer_operation(tn_op op, bool is_signed);
IrRef integer_binary(Arithmetic *a, tn_op op, IrRef x, IrRef y);
IrRef integer_shift(Arithmetic *a, tn_op op, IrRef x, IrRef count, Scalar count_scalar);
IrRef float_binary(Builder *b, tn_op op, IrRef x, IrRef y);
IrRef emit_math(Builder *b, IrMath function, IrRef x, IrRef y, IrRef z);
/* As the IR's conversions, on a target that cannot do them for 128 bits too. */
IrRef emit_integer_to_float(Builder *b, Machine type, IrRef x, bool is_signed);
IrRef emit_float_to_integer(Builder *b, Machine type, IrRef x, bool is_signed);

/* ---- Vectors ---- */

/* Gives the result from the operands, which are scalars, or vectors that are worked on whole. */
typedef IrRef (*LaneOperation)(Arithmetic *a, const void *details, const IrRef *operands);

/* Applies it to scalars once, and to vectors once for each lane; `faults` then is a vector too.
 * There are at most three operands. */
IrRef each_lane(Arithmetic *a, LaneOperation operation, const void *details, const IrRef *operands,
                uint32_t count);

/* The same, but once for whole vectors of the kind that machines have instructions for: several
 * lanes of up to 8 bytes. */
IrRef all_lanes(Arithmetic *a, LaneOperation operation, const void *details, const IrRef *operands,
                uint32_t count);
/* Whether a bool is true, or any of a vector of them. */
IrRef any_lane(Builder *b, IrRef truths);
/* Panics if any lane has a fault, and shows the values in the first that has. */
void emit_panic_for_lanes(Builder *b, IrRef faults, const char *cause, const PanicDetail *detail);

static inline Type *lane_type(Type *type) {
    return type->kind == TN_KIND_VECTOR ? type->child : type;
}

/* Whether both are scalars, or both vectors of one length. */
static inline bool same_shape(const Type *x, const Type *y) {
    bool is_vector = x->kind == TN_KIND_VECTOR;
    return is_vector == (y->kind == TN_KIND_VECTOR) && (!is_vector || x->length == y->length);
}

/* `lane`, in a vector of as many lanes as `shape` has, if it is one. Laid out, or NULL. */
Type *shaped_like(Builder *b, Type *shape, Type *lane);
/* Publishes a result that may be a scalar where its type is a vector. That is so when the operands
 * were vectors without a size, each of which is held as one zero. */
tn_value publish_lanes(Builder *b, Type *type, IrRef ref);
/* The gathered faults of an operation on a `shape`, as a value. */
tn_value publish_faults(Arithmetic *a, Type *shape);
bool check_same_operands(Builder *b, const Value *x, const Value *y);
