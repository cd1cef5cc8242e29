/* What the selectors for vectors share. They work 16 bytes at a time, and may touch the whole of
 * the last 16, because a vector's home is aligned to that and is a multiple of it. */
#pragma once

#include "backend/native/lanes.h"
#include "backend/x64/select.h"

enum { CHUNK = 16 };

#define SSE2(byte) (PREFIX_66 | ESCAPE_0F | (byte))
#define SSE4(byte) (PREFIX_66 | ESCAPE_0F | ESCAPE_38 | (byte))

/* clang-format off */
enum {
    PACKSSWB = SSE2(0x63), PACKSSDW = SSE2(0x6b), PSHUFD = SSE2(0x70), PCMPEQB = SSE2(0x74),
    PMOVMSKB = SSE2(0xd7), ANDNPS = ESCAPE_0F | 0x55,
};
/* clang-format on */

/* The bits that extend the opcode of a shift by a constant. The last moves whole bytes. */
typedef enum LaneShift { LANES_SHR = 2, LANES_SAR = 4, LANES_SHL = 6, BYTES_SHR = 3 } LaneShift;

/* Zero if the processor lacks it. */
static inline uint32_t if_available(Compiler *c, uint32_t opcode) {
    return opcode & ESCAPE_38 && !x64_of(c)->features.has_sse4 ? 0 : opcode;
}

/* A short read is served from the store that has just made it, as a longer one would not be. */
static inline void load_chunk(Assembler *a, Register to, Operand from, uint32_t size) {
    asm_reserve(a);
    asm_load(a, size <= 4 ? 4 : size <= 8 ? 8 : CHUNK, to, from);
}

static inline void shift_lanes(Assembler *a, LaneShift shift, uint32_t size, Register reg,
                               uint32_t count) {
    asm_packed(a, SSE2(0x70 + floor_log2(size)), shift, reg);
    asm_bytes(a, count, 1);
}

/* Each lane of the lower half is followed by that of `other`. */
static inline void interleave(Assembler *a, uint32_t size, Register reg, Register other) {
    asm_packed(a, size == 8 ? PUNPCKLQDQ : SSE2(0x60 + floor_log2(size)), reg, other);
}

/* A temporary register with `bits` in every lane of `size` bytes. */
static inline Register repeated(Compiler *c, uint32_t size, uint64_t bits) {
    Register reg = temporary(c, c->machine.floats);
    asm_constant(&c->code, SCRATCH, bits * (UINT64_MAX / (uint64_t)low_bits(8 * size)));
    asm_move(&c->code, reg, SCRATCH);
    interleave(&c->code, 8, reg, reg);
    return reg;
}

/* The one instruction that does `op` to two vectors with such lanes, or zero. */
uint32_t packed_opcode(Compiler *c, IrOp op, uint32_t flags, Machine lane);

/* The machine asks of integers only "equal" and a signed "greater". */
typedef struct Comparison {
    bool swaps, inverts, is_unsigned;
    uint8_t float_test; /* the last byte of cmpps */
} Comparison;

extern const Comparison packed_comparisons[IR_PREDICATE_COUNT];

/* For lanes of that size. */
uint32_t comparison_opcode(IrPredicate predicate, uint32_t size);
uint32_t greater_opcode(uint32_t size);
/* Between lanes of those types, or zero. */
uint32_t float_conversion(IrOp op, Machine from, Machine to);

/* Each is false, and has done nothing, where the processor has no instructions for it. */
bool try_packed_arithmetic(Compiler *c, const IrInstruction *in, IrRef result);
bool try_packed_choice(Compiler *c, const IrInstruction *in, IrRef result);
bool try_packed_conversion(Compiler *c, const IrInstruction *in, IrRef result);
