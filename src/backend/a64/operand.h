/* The allocator's registers and homes, as the operands of AArch64's instructions. */
#pragma once

#include "backend/a64/compiler.h"
#include "backend/native/allocator.h"

/* For a place where ZR is not taken for SP. */
static inline Register use_or_zero(Compiler *c, IrRef ref) {
    return is_constant_value(c, ref) && !constant_bits(c, ref, false) ? ZR : use_register(c, ref);
}

/* A register to read an integer from, extended to at least `size` bytes. */
static inline Register use_extended(Compiler *c, IrRef ref, bool is_signed, uint32_t size) {
    const Value *value = &c->values[ref];
    Register from = use_register(c, ref);
    if (LIKELY(size_of(value->type) >= size) ||
        (!is_signed && (value->is_zero_extended || value->kind == VALUE_CONSTANT)))
        return from;
    Register to = temporary(c, GENERAL_REGISTERS);
    a64_extend(&c->code, size_of(value->type), is_signed, to, from);
    return to;
}

/* The register for the result of an instruction whose operands have all been used. */
static inline Register destination(Compiler *c) {
    return result_register(c, GENERAL_REGISTERS);
}

static inline Address use_memory(Compiler *c, IrRef ref) {
    return memory(FP, use_in_frame(c, ref));
}

static inline Address define_memory(Compiler *c, IrRef ref) {
    return memory(FP, define_in_frame(c, ref));
}

/* ---- 128 bits live in memory, and pass through a pair of registers. ---- */

typedef struct Pair {
    Register low, high;
} Pair;

static inline Pair temporary_pair(Compiler *c) {
    Register low = temporary(c, GENERAL_REGISTERS);
    return (Pair){low, temporary(c, GENERAL_REGISTERS)};
}

/* Both may be overwritten. */
Pair a64_take_pair(Compiler *c, IrRef ref);
void a64_define_pair(Compiler *c, IrRef result, Pair pair);
