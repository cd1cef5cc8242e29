/* Scalars of any width, in the IR's few machine types.
 *
 * An integer lives in the narrowest machine integer that holds it, and is kept normal there:
 * extended with its sign or with zeros. So comparing, dividing and widening need no care for its
 * width, and only what can carry out of it must be made normal again. */
#pragma once

#include "builder/builder.h"

/* What arithmetic needs to know of a type. Of a vector it describes a lane, though `machine` is the
 * vector's own while that is worked on whole. */
typedef struct Scalar {
    Machine machine;
    uint8_t bits;
    bool is_signed;
} Scalar;

/* A type without a size is an integer of no bits, whose value is a byte that is zero. */
static inline Scalar scalar_of(const Type *type) {
    if (type->form == FORM_EMPTY) return (Scalar){MACHINE_I8, 0, false};
    if (type->kind == TN_KIND_VECTOR) type = type->child;
    return (Scalar){type->machine, type->bits, type->is_signed};
}

static inline bool scalar_is_odd(Scalar scalar) {
    return machine_is_integer(machine_lane(scalar.machine)) &&
           scalar.bits != machine_integer_bits(scalar.machine);
}

/* Both are extended to 128 bits. */
static inline uint128 scalar_highest(Scalar scalar) {
    return low_bits(scalar.bits - scalar.is_signed);
}

static inline uint128 scalar_lowest(Scalar scalar) {
    return scalar.is_signed ? ~scalar_highest(scalar) : 0;
}

IrRef scalar_normalize_odd(Builder *b, Scalar scalar, IrRef x);

/* Keeps the scalar's own bits of `x`, and extends them. */
static inline IrRef scalar_normalize(Builder *b, Scalar scalar, IrRef x) {
    return UNLIKELY(scalar_is_odd(scalar)) ? scalar_normalize_odd(b, scalar, x) : x;
}

/* As constant_bits, and also of a vector with one constant in every lane. */
bool uniform_bits(const Builder *b, IrRef ref, uint128 *bits);

/* An integer or a bool as the machine integer `to`; a vector of them with the lanes of `to`. */
IrRef scalar_resize(Builder *b, IrRef x, Machine to, bool is_signed);

/* The bits of any scalar, in the machine integer that holds them. */
IrRef scalar_to_bits(Builder *b, IrRef x);
/* The scalar whose bits are the lowest of the integer `bits`. */
IrRef scalar_from_bits(Builder *b, Scalar scalar, IrRef bits);

/* The `width` bits at `offset` in the integer `host`, as a value of the type. */
IrRef scalar_extract(Builder *b, const Type *type, IrRef host, uint32_t offset, uint32_t width);
/* The lowest `width` bits of `x`, moved to `offset` in a `host` that is otherwise zero. */
IrRef scalar_deposit(Builder *b, IrRef x, Machine host, uint32_t offset, uint32_t width);

IrRef scalar_float(Builder *b, Machine type, double number);
