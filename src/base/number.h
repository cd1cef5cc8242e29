/* Small integer helpers. */
#pragma once

#include "tenon/handle.h"

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

static inline bool is_power_of_two(uint64_t number) {
    return number && (number & (number - 1)) == 0;
}

/* `alignment` is a power of two. */
static inline uint64_t align_up(uint64_t number, uint64_t alignment) {
    return (number + alignment - 1) & -alignment;
}

/* The alignment left to an address of that `alignment` after it moves by `offset`. */
static inline uint32_t alignment_at(uint32_t alignment, uint64_t offset) {
    offset |= alignment;
    return (uint32_t)(offset & -offset);
}

/* `number` is not zero. */
static inline uint32_t floor_log2(uint64_t number) {
    return 63 ^ (uint32_t)__builtin_clzll(number);
}

static inline uint64_t min_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* A number with its lowest `count` bits set. */
static inline uint128 low_bits(uint32_t count) {
    return count >= 128 ? ~(uint128)0 : ((uint128)1 << count) - 1;
}

/* The lowest `count` bits of `number`, extended with their sign or with zeros. */
static inline uint128 extend_bits(uint128 number, uint32_t count, bool is_signed) {
    number &= low_bits(count);
    bool negative = is_signed && count > 0 && number >> (count - 1);
    return negative ? number | ~low_bits(count) : number;
}

static inline uint128 from_wide(tn_wide wide) {
    return (uint128)wide.high << 64 | wide.low;
}

static inline tn_wide to_wide(uint128 number) {
    return (tn_wide){(uint64_t)number, (uint64_t)(number >> 64)};
}
