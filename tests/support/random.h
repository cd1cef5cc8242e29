/* Seeded random numbers: SplitMix64. */
#pragma once

#include <stdint.h>

static inline uint64_t next_random(uint64_t *seed) {
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}
