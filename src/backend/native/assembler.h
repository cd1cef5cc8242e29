/* What every machine's assembler is built on: numbered registers, labels, and a growing run of
 * bytes. Nothing looks for room: call asm_reserve before each ASM_HEADROOM bytes. */
#pragma once

#include "base/heap.h"

#include <string.h>

/* A machine numbers its registers of all kinds from 0, below NO_REGISTER. */
typedef uint32_t Register;
enum { NO_REGISTER = 64 };

typedef uint64_t RegisterSet;
#define REGISTER_BIT(reg) ((RegisterSet)1 << (reg))

static inline Register first_register(RegisterSet set) {
    return (Register)__builtin_ctzll(set);
}

/* A place in the code that may be jumped to before it is known. A zeroed one is not yet placed;
 * until then `offset` heads a chain that runs through the displacements waiting for it. */
typedef struct Label {
    uint32_t offset;
    bool is_placed;
} Label;

/* Its heap jumps away when memory runs out. */
typedef struct Assembler {
    uint8_t *next, *start, *end;
    Heap *heap;
    bool is_large; /* so a machine's conditional branches may not reach across the code */
} Assembler;

enum { ASM_HEADROOM = 2048 };

void asm_grow(Assembler *a);

static inline void asm_reserve(Assembler *a) {
    if (UNLIKELY((uintptr_t)a->end - (uintptr_t)a->next < ASM_HEADROOM)) asm_grow(a);
}

static inline uint32_t asm_offset(const Assembler *a) {
    return (uint32_t)(a->next - a->start);
}

/* The lowest `size` bytes of `bytes`. */
static inline void asm_bytes(Assembler *a, uint64_t bytes, uint32_t size) {
    uint8_t *next = a->next;
    memcpy(next, &bytes, sizeof bytes);
    a->next = next + size;
}
