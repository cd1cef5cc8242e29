/* What the selectors for vectors share. They work 16 bytes at a time, and may touch the whole of
 * the last 16, because a vector's home is aligned to that and is a multiple of it. */
#pragma once

#include "backend/a64/select.h"
#include "backend/native/lanes.h"

enum { CHUNK = 16 };

static inline Shape whole(uint32_t lane_size) {
    return (Shape){(uint8_t)lane_size, true};
}

/* A vector may have any number of chunks, so each load finds room for what follows it. */
static inline void load_chunk(Assembler *a, uint32_t size, Register to, Address vector,
                              uint32_t offset) {
    asm_reserve(a);
    a64_load(a, size, to, displaced(vector, offset));
}

/* select_resize.c, for lanes of up to 8 bytes */
Selector a64_select_vector_conversion, a64_select_vector_compare, a64_select_blend;
