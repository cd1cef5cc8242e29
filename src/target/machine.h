/* The types that fit in a machine's registers. Call plans and the IR know no others. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A scalar below, or a vector: the lane's scalar, and above it the number of lanes. */
typedef uint16_t Machine;

enum {
    MACHINE_NONE,
    MACHINE_BOOL, /* in memory, a byte that is 0 or 1 */
    MACHINE_I8,
    MACHINE_I16,
    MACHINE_I32,
    MACHINE_I64,
    MACHINE_I128,
    MACHINE_POINTER,
    MACHINE_F32,
    MACHINE_F64,
    MACHINE_F80,
    MACHINE_F128,
    MACHINE_F16,
    MACHINE_SCALAR_COUNT,
};

enum { MACHINE_LANE_SHIFT = 4, MACHINE_MAX_LANES = 2048 };

static inline Machine machine_vector(Machine lane, uint32_t lanes) {
    return (Machine)(lane | lanes << MACHINE_LANE_SHIFT);
}

/* Zero for a scalar. */
static inline uint32_t machine_lanes(Machine type) {
    return type >> MACHINE_LANE_SHIFT;
}

/* A scalar is its own lane. */
static inline Machine machine_lane(Machine type) {
    return type & ((1 << MACHINE_LANE_SHIFT) - 1);
}

/* `lane`, in a vector if `shape` is one, of the same length. */
static inline Machine machine_like(Machine shape, Machine lane) {
    return machine_vector(lane, machine_lanes(shape));
}

/* A set of scalars. */
#define MACHINE_BIT(name) (1U << MACHINE_##name)

enum {
    MACHINE_SMALL_INTEGERS =
        MACHINE_BIT(I8) | MACHINE_BIT(I16) | MACHINE_BIT(I32) | MACHINE_BIT(I64),
    MACHINE_INTEGERS = MACHINE_SMALL_INTEGERS | MACHINE_BIT(I128),
    MACHINE_SMALL_FLOATS = MACHINE_BIT(F32) | MACHINE_BIT(F64),
    MACHINE_FLOATS = MACHINE_SMALL_FLOATS | MACHINE_BIT(F16) | MACHINE_BIT(F80) | MACHINE_BIT(F128),
};

/* No vector is in any set. */
static inline bool machine_is_in(Machine type, uint32_t set) {
    return type < 1 << MACHINE_LANE_SHIFT && set >> type & 1;
}

static inline bool machine_is_integer(Machine type) {
    return machine_is_in(type, MACHINE_INTEGERS);
}

static inline bool machine_is_integer_or_bool(Machine type) {
    return machine_is_in(type, MACHINE_INTEGERS | MACHINE_BIT(BOOL));
}

static inline bool machine_is_float(Machine type) {
    return machine_is_in(type, MACHINE_FLOATS);
}

/* The narrowest integer of at least `bits` bits, which are at most 128. */
static inline Machine machine_integer(uint32_t bits) {
    if (bits <= 16) return bits <= 8 ? MACHINE_I8 : MACHINE_I16;
    return bits <= 32 ? MACHINE_I32 : bits <= 64 ? MACHINE_I64 : MACHINE_I128;
}

/* Of a lane. Zero for a pointer, whose width is the target's. */
static inline uint32_t machine_bits(Machine type) {
    static const uint8_t bits[1 << MACHINE_LANE_SHIFT] = {
        [MACHINE_BOOL] = 1, [MACHINE_I8] = 8,     [MACHINE_I16] = 16, [MACHINE_I32] = 32,
        [MACHINE_I64] = 64, [MACHINE_I128] = 128, [MACHINE_F32] = 32, [MACHINE_F64] = 64,
        [MACHINE_F80] = 80, [MACHINE_F128] = 128, [MACHINE_F16] = 16};
    return bits[machine_lane(type)];
}

static inline uint32_t machine_integer_bits(Machine type) {
    return machine_bits(type);
}

/* Neither is a pointer. */
static inline bool machine_is_narrower(Machine type, Machine other) {
    return machine_bits(type) < machine_bits(other);
}

/* The bytes that a load or a store touches. */
static inline uint32_t machine_size(Machine type, uint32_t pointer_size) {
    static const uint8_t sizes[1 << MACHINE_LANE_SHIFT] = {
        [MACHINE_BOOL] = 1, [MACHINE_I8] = 1,    [MACHINE_I16] = 2, [MACHINE_I32] = 4,
        [MACHINE_I64] = 8,  [MACHINE_I128] = 16, [MACHINE_F32] = 4, [MACHINE_F64] = 8,
        [MACHINE_F80] = 10, [MACHINE_F128] = 16, [MACHINE_F16] = 2};
    uint32_t size =
        machine_lane(type) == MACHINE_POINTER ? pointer_size : sizes[machine_lane(type)];
    return machine_lanes(type) ? size * machine_lanes(type) : size;
}
