/* Encodes x86-64 instructions. It knows nothing of the IR.
 *
 * Sizes are in bytes, and the destination comes first, as in Intel's manuals. Moves, loads,
 * stores and constants never change the flags. */
#pragma once

#include "backend/native/assembler.h"

/* clang-format off */
enum {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM15 = XMM0 + 15,
};

/* In the order of their encodings, so that flipping the lowest bit negates one. */
typedef enum Condition {
    IF_OVERFLOW, IF_NO_OVERFLOW, IF_BELOW, IF_ABOVE_OR_EQUAL,
    IF_EQUAL, IF_NOT_EQUAL, IF_BELOW_OR_EQUAL, IF_ABOVE,
    IF_SIGN, IF_NO_SIGN, IF_PARITY, IF_NO_PARITY,
    IF_LESS, IF_GREATER_OR_EQUAL, IF_LESS_OR_EQUAL, IF_GREATER,
    ALWAYS,
} Condition;

/* Families of instructions that differ in three bits. */
typedef enum Arithmetic { ADD, OR, ADC, SBB, AND, SUB, XOR, CMP } Arithmetic;
typedef enum Shift { ROL, ROR, SHL = 4, SHR, SAR = 7 } Shift;
typedef enum Rounding { ROUND_DOWN = 9, ROUND_UP, ROUND_TOWARD_ZERO } Rounding;
typedef enum Unary { NOT = 2, NEG, MUL, IMUL, DIV, IDIV } Unary;

/* An instruction with a register and an operand: its last byte, and what comes before that. */
typedef enum Opcode {
    ESCAPE_0F = 1 << 8, ESCAPE_38 = 1 << 9, REX_W = 1 << 10, BYTE_REGISTERS = 1 << 11,
    ESCAPE_3A = 1 << 12, LOCKED = 1 << 13,
    PREFIX_66 = 0x66 << 16, PREFIX_F2 = 0xf2 << 16, PREFIX_F3 = 0xf3 << 16,

    /* These take their size from `sized`. */
    TEST = 0x85, XCHG = 0x87, MOV_STORE = 0x89, MOV_LOAD = 0x8b,
    MOVE_IF = ESCAPE_0F | 0x40, /* plus a Condition */
    IMUL_BY = ESCAPE_0F | 0xaf, CMPXCHG = ESCAPE_0F | 0xb1, XADD = ESCAPE_0F | 0xc1,
    BSF = ESCAPE_0F | 0xbc, BSR = ESCAPE_0F | 0xbd, POPCNT = PREFIX_F3 | ESCAPE_0F | 0xb8,
    SHLD_CL = ESCAPE_0F | 0xa5, SHRD_CL = ESCAPE_0F | 0xad,

    /* These become an instruction on one float through `scalar`, or on several through `packed`. */
    SSE_FROM_INTEGER = ESCAPE_0F | 0x2a, SSE_TO_INTEGER = ESCAPE_0F | 0x2c,
    SSE_COMPARE = ESCAPE_0F | 0x2e, SSE_SQRT = ESCAPE_0F | 0x51, SSE_RESIZE = ESCAPE_0F | 0x5a,
    SSE_ADD = ESCAPE_0F | 0x58, SSE_MUL = ESCAPE_0F | 0x59,
    SSE_SUB = ESCAPE_0F | 0x5c, SSE_DIV = ESCAPE_0F | 0x5e,

    ANDPS = ESCAPE_0F | 0x54, ORPS = ESCAPE_0F | 0x56, XORPS = ESCAPE_0F | 0x57,
    PADDB = PREFIX_66 | ESCAPE_0F | 0xfc, PADDW = PREFIX_66 | ESCAPE_0F | 0xfd,
    PADDD = PREFIX_66 | ESCAPE_0F | 0xfe, PADDQ = PREFIX_66 | ESCAPE_0F | 0xd4,
    PSUBB = PREFIX_66 | ESCAPE_0F | 0xf8, PSUBW = PREFIX_66 | ESCAPE_0F | 0xf9,
    PSUBD = PREFIX_66 | ESCAPE_0F | 0xfa, PSUBQ = PREFIX_66 | ESCAPE_0F | 0xfb,
    PMULLW = PREFIX_66 | ESCAPE_0F | 0xd5, PUNPCKLQDQ = PREFIX_66 | ESCAPE_0F | 0x6c,
} Opcode;

/* Instructions without operands, as their bytes in a little-endian word. */
typedef enum Plain {
    CDQ = 0x99, CQO = 0x9948, LEAVE = 0xc9, RET = 0xc3, UD2 = 0x0b0f, INT3 = 0xcc,
    NOP = 0x90, LOCK = 0xf0, MFENCE = 0xf0ae0f,
    /* The x87 ones that pop compute st1 = st1 OP st0. */
    FADDP = 0xc1de, FSUBP = 0xe9de, FMULP = 0xc9de, FDIVP = 0xf9de,
    FCHS = 0xe0d9, FABS = 0xe1d9, FSQRT = 0xfad9, FUCOMIP = 0xe9df, FPOP = 0xd8dd,
} Plain;
/* clang-format on */

/* The register `base`, or the memory at base + (index << scale_log2) + displacement. */
typedef struct Operand {
    int32_t displacement;
    uint8_t base, index, scale_log2;
    bool is_memory;
} Operand;

/* A forward jump over at most 127 bytes. */
typedef struct Skip {
    uint32_t from;
} Skip;

static inline bool is_xmm(Register reg) {
    return reg >= XMM0;
}

static inline Condition negated(Condition condition) {
    return (Condition)(condition ^ 1);
}

static inline bool fits_int8(int64_t number) {
    return number == (int8_t)number;
}

static inline bool fits_int32(int64_t number) {
    return number == (int32_t)number;
}

static inline Operand direct(Register reg) {
    return (Operand){.base = (uint8_t)reg, .index = NO_REGISTER};
}

static inline Operand indexed(Register base, Register index, uint32_t scale_log2, int32_t offset) {
    return (Operand){offset, (uint8_t)base, (uint8_t)index, (uint8_t)scale_log2, true};
}

static inline Operand memory(Register base, int32_t displacement) {
    return indexed(base, NO_REGISTER, 0, displacement);
}

static inline Operand displaced(Operand operand, uint32_t bytes) {
    operand.displacement += (int32_t)bytes;
    return operand;
}

/* The byte form of an instruction is the even opcode below it. */
static inline Opcode sized(uint32_t opcode, uint32_t size) {
    if (size == 1) return (Opcode)((opcode - 1) | BYTE_REGISTERS);
    return (Opcode)(opcode | (size == 8 ? REX_W : size == 2 ? PREFIX_66 : 0));
}

static inline Opcode scalar(uint32_t opcode, uint32_t float_size) {
    return (Opcode)(opcode | (float_size == 4 ? PREFIX_F3 : PREFIX_F2));
}

static inline Opcode packed(uint32_t opcode, uint32_t float_size) {
    return (Opcode)(opcode | (float_size == 4 ? 0 : PREFIX_66));
}

/* ---- Any instruction ---- */

static inline void asm_plain(Assembler *a, Plain instruction) {
    asm_bytes(a, instruction, instruction > 0xffff ? 3 : instruction > 0xff ? 2 : 1);
}

/* `reg` is a Register, or the three bits that extend some opcodes. */
void asm_op(Assembler *a, Opcode opcode, uint32_t reg, Operand operand);
/* The same, which also knows ESCAPE_38, ESCAPE_3A and LOCKED. */
void asm_any(Assembler *a, Opcode opcode, uint32_t reg, Operand operand);
/* Likewise, and it ends in a displacement from the next instruction, for the caller to fill in. */
void asm_op_relative(Assembler *a, Opcode opcode, uint32_t reg);

/* ---- Moving ---- */

/* All 64 bits, between any two registers; nothing if they are the same. */
void asm_move(Assembler *a, Register to, Register from);
/* Clears the rest of the register. An XMM register takes 4, 8 or 16 bytes of memory, or
 * with AVX 32 or 64, which overwrites r11. */
void asm_load(Assembler *a, uint32_t size, Register to, Operand from);
void asm_load_signed(Assembler *a, uint32_t size, Register to, Operand from);
void asm_store(Assembler *a, uint32_t size, Operand to, Register from);
void asm_store_immediate(Assembler *a, uint32_t size, Operand to, int32_t number);
void asm_constant(Assembler *a, Register to, uint64_t number);
void asm_move_if(Assembler *a, Condition condition, Register to, Operand from);
void asm_set_if(Assembler *a, Condition condition, Register to);
void asm_push(Assembler *a, Register reg);
void asm_pop(Assembler *a, Register reg);

static inline void asm_lea(Assembler *a, Register to, Operand address) {
    asm_op(a, REX_W | 0x8d, to, address);
}

/* Both end in a displacement from the next instruction, for the caller to fill in. */
void asm_load_relative(Assembler *a, Register to);
void asm_lea_relative(Assembler *a, Register to);

/* ---- Computing ---- */

static inline void asm_arithmetic(Assembler *a, Arithmetic op, uint32_t size, Register left,
                                  Operand right) {
    asm_op(a, sized(op << 3 | 3, size), left, right);
}

static inline void asm_unary(Assembler *a, Unary op, uint32_t size, Operand operand) {
    asm_op(a, sized(0xf7, size), op, operand);
}

static inline void asm_test(Assembler *a, uint32_t size, Register reg) {
    asm_op(a, sized(TEST, size), reg, direct(reg));
}

static inline void asm_shift_by_cl(Assembler *a, Shift op, uint32_t size, Register reg) {
    asm_op(a, sized(0xd3, size), op, direct(reg));
}

void asm_immediate(Assembler *a, Arithmetic op, uint32_t size, Operand left, int32_t right);
void asm_test_byte(Assembler *a, Operand operand, uint8_t mask);
void asm_multiply(Assembler *a, uint32_t size, Register to, Operand left, int32_t right);
void asm_shift(Assembler *a, Shift op, uint32_t size, Register reg, uint32_t count);
void asm_byte_swap(Assembler *a, uint32_t size, Register reg);
void asm_round(Assembler *a, Rounding rounding, uint32_t size, Register reg);
void asm_round_lanes(Assembler *a, Rounding rounding, uint32_t size, Register reg);
/* BMI2's, which changes no flags. */
void asm_shift_by(Assembler *a, Shift op, uint32_t size, Register to, Register from,
                  Register count);
/* After a comparison of floats, clears the zero flag if one was a NaN. */
void asm_exclude_unordered(Assembler *a);

static inline void asm_packed(Assembler *a, uint32_t opcode, uint32_t reg, Register other) {
    asm_any(a, (Opcode)opcode, reg, direct(other));
}

/* Pushes a float of 4, 8 or 10 bytes on the x87 stack, or pops one from it. */
void asm_x87_load(Assembler *a, uint32_t size, Operand from);
void asm_x87_store(Assembler *a, uint32_t size, Operand to);

/* ---- Jumping ---- */

void asm_jump(Assembler *a, Condition condition, Label *target);
/* Four bytes that hold the distance from their own end to the label. */
void asm_distance(Assembler *a, Label *target);
void asm_place(Assembler *a, Label *label);
void asm_lea_label(Assembler *a, Register to, Label *target);

Skip asm_skip(Assembler *a, Condition condition);
void asm_land(Assembler *a, Skip skip);

/* A call, or a jump in its stead. The first ends in a displacement for the caller to fill in. */
static inline void asm_call_relative(Assembler *a, bool is_jump) {
    asm_bytes(a, is_jump ? 0xe9 : 0xe8, 5);
}

/* By its idle REX.W, Windows' unwinder tells a jump that ends an epilogue from any other. */
static inline void asm_call_indirect(Assembler *a, bool is_jump, Register target) {
    asm_op(a, is_jump ? REX_W | 0xff : (Opcode)0xff, is_jump ? 4 : 2, direct(target));
}

/* Within the function. */
static inline void asm_jump_indirect(Assembler *a, Register target) {
    asm_op(a, (Opcode)0xff, 4, direct(target));
}
