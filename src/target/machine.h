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

static inline bool machine_is_integer(Machine type) {
    return type >= MACHINE_I8 && type <= MACHINE_I128;
}

static inline bool machine_is_float(Machine type) {
    return type >= MACHINE_F32 && type <= MACHINE_F128;
}

/* The narrowest integer of at least `bits` bits, which are at most 128. */
static inline Machine machine_integer(uint32_t bits) {
    return bits <= 8 ? MACHINE_I8 : (Machine)(MACHINE_I8 + 29 - __builtin_clz(bits - 1));
}

static inline uint32_t machine_integer_bits(Machine type) {
    return 8U << (type - MACHINE_I8);
}

/* The bytes that a load or a store touches. */
static inline uint32_t machine_size(Machine type, uint32_t pointer_size) {
    static const uint8_t sizes[16] = {0, 1, 1, 2, 4, 8, 16, 0, 4, 8, 10, 16};
    Machine lane = machine_lane(type);
    uint32_t size = lane == MACHINE_POINTER ? pointer_size : sizes[lane];
    return machine_lanes(type) ? size * machine_lanes(type) : size;
}
