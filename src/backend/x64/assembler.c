/* The encodings, from volume 2 of Intel's manual. */
#include "backend/x64/assembler.h"

enum { REX = 0x40, MODE_REGISTER = 0xc0, MODE_BYTE = 0x40, MODE_WORD = 0x80, HAS_SIB = 4 };

/* The ModRM byte and what follows it. */
static inline uint8_t *put_operand(uint8_t *next, uint32_t reg, Operand operand) {
    uint32_t base = operand.base & 7, modrm = (reg & 7) << 3;
    if (!operand.is_memory) {
        *next = (uint8_t)(MODE_REGISTER | modrm | base);
        return next + 1;
    }
    /* With no displacement, the number of rbp or r13 would mean "relative to the instruction". */
    uint32_t size = !fits_int8(operand.displacement) ? 4 : operand.displacement || base == RBP;
    modrm |= size == 4 ? MODE_WORD : size * MODE_BYTE;
    if (operand.index != NO_REGISTER || base == RSP) {
        uint32_t index = operand.index == NO_REGISTER ? RSP : operand.index & 7;
        *next++ = (uint8_t)(modrm | HAS_SIB);
        *next++ = (uint8_t)(operand.scale_log2 << 6 | index << 3 | base);
    } else {
        *next++ = (uint8_t)(modrm | base);
    }
    memcpy(next, &operand.displacement, 4);
    return next + size;
}

/* The fourth bit of each register's number, as a REX prefix holds them. */
static inline uint32_t high_bits(uint32_t reg, Operand operand) {
    return (reg & 8) >> 1 | (operand.index & 8U) >> 2 | (operand.base & 8U) >> 3;
}

/* Each optional byte is written, and then kept or not: a branch for each would often miss. */
void asm_op(Assembler *a, Opcode opcode, uint32_t reg, Operand operand) {
    uint8_t *next = a->next;
    uint32_t rex = (opcode & REX_W ? 8 : 0) | high_bits(reg, operand);
    /* Without a prefix, the bytes of registers 4 to 7 are ah, ch, dh and bh. */
    uint32_t named = reg | (operand.is_memory ? 0 : operand.base);
    uint32_t needs_rex = rex | (opcode & BYTE_REGISTERS ? named & 4 : 0);
    *next = (uint8_t)(opcode >> 16);
    next += opcode >> 16 != 0;
    *next = (uint8_t)(REX | rex);
    next += needs_rex != 0;
    *next = 0x0f;
    next += (opcode & ESCAPE_0F) != 0;
    *next++ = (uint8_t)opcode;
    a->next = put_operand(next, reg, operand);
}

void asm_any(Assembler *a, Opcode opcode, uint32_t reg, Operand operand) {
    asm_bytes(a, LOCK, (opcode & LOCKED) != 0);
    if (LIKELY(!(opcode & (ESCAPE_38 | ESCAPE_3A)))) {
        asm_op(a, opcode, reg, operand);
        return;
    }
    uint32_t rex = (opcode & REX_W ? 8 : 0) | high_bits(reg, operand);
    asm_bytes(a, opcode >> 16, opcode >> 16 != 0);
    asm_bytes(a, REX | rex, rex != 0);
    asm_bytes(a, 0x0f | (opcode & ESCAPE_38 ? 0x38 : 0x3a) << 8 | (opcode & 0xff) << 16, 3);
    a->next = put_operand(a->next, reg, operand);
}

/* It is rbp with a long displacement, but for the mode. */
void asm_op_relative(Assembler *a, Opcode opcode, uint32_t reg) {
    asm_any(a, opcode, reg, memory(RBP, INT32_MAX));
    a->next[-5] ^= MODE_WORD;
    memset(a->next - 4, 0, 4);
}

/* For the instructions that keep their register in the opcode's low bits. */
static void put_short_form(Assembler *a, uint32_t opcode, Register reg) {
    uint32_t rex = (opcode & REX_W ? 8 : 0) | reg >> 3;
    asm_bytes(a, REX | rex, rex != 0);
    asm_bytes(a, 0x0f, (opcode & ESCAPE_0F) != 0);
    asm_bytes(a, opcode | (reg & 7), 1);
}

/* ---- Moving ---- */

enum {
    MOVUPS_LOAD = ESCAPE_0F | 0x10,
    MOVUPS_STORE = ESCAPE_0F | 0x11,
    MOVAPS = ESCAPE_0F | 0x28,
    MOVQ_TO_XMM = PREFIX_66 | REX_W | ESCAPE_0F | 0x6e,
    MOVQ_FROM_XMM = PREFIX_66 | REX_W | ESCAPE_0F | 0x7e,
    MOVZX = ESCAPE_0F | 0xb7,
    MOVSX = REX_W | ESCAPE_0F | 0xbf,
    MOVSXD = REX_W | 0x63,
};

void asm_move(Assembler *a, Register to, Register from) {
    if (to == from) return;
    if (is_xmm(to))
        asm_op(a, (Opcode)(is_xmm(from) ? MOVAPS : MOVQ_TO_XMM), to, direct(from));
    else if (is_xmm(from))
        asm_op(a, (Opcode)MOVQ_FROM_XMM, from, direct(to));
    else
        asm_op(a, REX_W | MOV_LOAD, to, direct(from));
}

/* A ymm or zmm register, with a VEX or an EVEX prefix. The address goes through r11, since EVEX
 * would scale a displacement. */
static void move_long_vector(Assembler *a, uint32_t opcode, uint32_t size, Register reg,
                             Operand operand) {
    asm_lea(a, R11, operand);
    uint32_t inverted = (~high_bits(reg, direct(R11)) & 7) << 13;
    asm_bytes(a, (size == 32 ? 0x7c01c4 : 0x487c1162) | inverted, size == 32 ? 3 : 4);
    asm_bytes(a, opcode, 1);
    a->next = put_operand(a->next, reg, memory(R11, 0));
}

static void move_xmm(Assembler *a, uint32_t opcode, uint32_t size, Register reg, Operand operand) {
    if (size > 16)
        move_long_vector(a, opcode, size, reg, operand);
    else
        asm_op(a, size == 16 ? (Opcode)opcode : scalar(opcode, size), reg, operand);
}

void asm_load(Assembler *a, uint32_t size, Register to, Operand from) {
    if (is_xmm(to))
        move_xmm(a, MOVUPS_LOAD, size, to, from);
    else
        asm_op(a, size >= 4 ? sized(MOV_LOAD, size) : sized(MOVZX, size == 1 ? 1 : 4), to, from);
}

void asm_load_signed(Assembler *a, uint32_t size, Register to, Operand from) {
    uint32_t opcode = size == 8 ? REX_W | MOV_LOAD : size == 4 ? MOVSXD : MOVSX - (size == 1);
    asm_op(a, (Opcode)opcode, to, from);
}

void asm_store(Assembler *a, uint32_t size, Operand to, Register from) {
    if (is_xmm(from))
        move_xmm(a, MOVUPS_STORE, size, from, to);
    else
        asm_op(a, sized(MOV_STORE, size), from, to);
}

void asm_store_immediate(Assembler *a, uint32_t size, Operand to, int32_t number) {
    asm_op(a, sized(0xc7, size), 0, to);
    asm_bytes(a, (uint32_t)number, size < 4 ? size : 4);
}

void asm_constant(Assembler *a, Register to, uint64_t number) {
    if (number > UINT32_MAX && fits_int32((int64_t)number)) {
        asm_store_immediate(a, 8, direct(to), (int32_t)number);
        return;
    }
    bool is_long = number > UINT32_MAX;
    put_short_form(a, is_long ? REX_W | 0xb8 : 0xb8, to);
    asm_bytes(a, number, is_long ? 8 : 4);
}

void asm_move_if(Assembler *a, Condition condition, Register to, Operand from) {
    asm_op(a, REX_W | MOVE_IF | condition, to, from);
}

void asm_set_if(Assembler *a, Condition condition, Register to) {
    asm_op(a, BYTE_REGISTERS | ESCAPE_0F | 0x90 | condition, 0, direct(to));
}

void asm_push(Assembler *a, Register reg) {
    put_short_form(a, 0x50, reg);
}

void asm_pop(Assembler *a, Register reg) {
    put_short_form(a, 0x58, reg);
}

static void put_relative(Assembler *a, uint32_t opcode, Register reg) {
    asm_bytes(a, (REX | 8 | (reg & 8) >> 1) | opcode << 8 | ((reg & 7) << 3 | RBP) << 16, 7);
}

void asm_load_relative(Assembler *a, Register to) {
    put_relative(a, MOV_LOAD, to);
}

void asm_lea_relative(Assembler *a, Register to) {
    put_relative(a, 0x8d, to);
}

/* ---- Computing ---- */

void asm_immediate(Assembler *a, Arithmetic op, uint32_t size, Operand left, int32_t right) {
    bool is_short = size > 1 && fits_int8(right);
    asm_op(a, sized(is_short ? 0x83 : 0x81, size), op, left);
    asm_bytes(a, (uint32_t)right, is_short ? 1 : size < 4 ? size : 4);
}

void asm_test_byte(Assembler *a, Operand operand, uint8_t mask) {
    asm_op(a, sized(0xf7, 1), 0, operand);
    asm_bytes(a, mask, 1);
}

void asm_multiply(Assembler *a, uint32_t size, Register to, Operand left, int32_t right) {
    asm_op(a, sized(fits_int8(right) ? 0x6b : 0x69, size), to, left);
    asm_bytes(a, (uint32_t)right, fits_int8(right) ? 1 : 4);
}

void asm_shift(Assembler *a, Shift op, uint32_t size, Register reg, uint32_t count) {
    asm_op(a, sized(0xc1, size), op, direct(reg));
    asm_bytes(a, count, 1);
}

void asm_byte_swap(Assembler *a, uint32_t size, Register reg) {
    if (size == 2)
        asm_shift(a, ROL, 2, reg, 8);
    else
        put_short_form(a, sized(ESCAPE_0F | 0xc8, size), reg);
}

static void put_rounding(Assembler *a, uint32_t byte, Rounding rounding, Register reg) {
    asm_any(a, PREFIX_66 | ESCAPE_0F | ESCAPE_3A | byte, reg, direct(reg));
    asm_bytes(a, rounding, 1);
}

void asm_round(Assembler *a, Rounding rounding, uint32_t size, Register reg) {
    put_rounding(a, size == 4 ? 0x0a : 0x0b, rounding, reg);
}

void asm_round_lanes(Assembler *a, Rounding rounding, uint32_t size, Register reg) {
    put_rounding(a, size == 4 ? 0x08 : 0x09, rounding, reg);
}

/* A VEX prefix holds the count's register, and in place of a prefix byte what tells the three
 * apart. */
void asm_shift_by(Assembler *a, Shift op, uint32_t size, Register to, Register from,
                  Register count) {
    uint32_t kind = op == SHL ? 1 : op == SAR ? 2 : 3;
    uint32_t first = (~high_bits(to, direct(from)) & 7) << 5 | 2,
             second = (size == 8) << 7 | (~count & 15) << 3 | kind;
    asm_bytes(a, 0xc4 | first << 8 | second << 16 | 0xf7U << 24, 4);
    a->next = put_operand(a->next, to, direct(from));
}

void asm_exclude_unordered(Assembler *a) {
    Skip ordered = asm_skip(a, IF_NO_PARITY);
    asm_test(a, 8, RSP);
    asm_land(a, ordered);
}

static Opcode x87_move(uint32_t size) {
    return (Opcode)(size == 4 ? 0xd9 : size == 8 ? 0xdd : 0xdb);
}

void asm_x87_load(Assembler *a, uint32_t size, Operand from) {
    asm_op(a, x87_move(size), size == 10 ? 5 : 0, from);
}

void asm_x87_store(Assembler *a, uint32_t size, Operand to) {
    asm_op(a, x87_move(size), size == 10 ? 7 : 3, to);
}

/* ---- Jumping ---- */

static void put_short_jump(Assembler *a, Condition condition, int64_t distance) {
    asm_bytes(a, (condition == ALWAYS ? 0xeb : 0x70 | condition) | (uint64_t)distance << 8, 2);
}

void asm_jump(Assembler *a, Condition condition, Label *target) {
    int64_t short_distance = (int64_t)target->offset - asm_offset(a) - 2;
    if (target->is_placed && fits_int8(short_distance)) {
        put_short_jump(a, condition, short_distance);
        return;
    }
    if (condition == ALWAYS)
        asm_bytes(a, 0xe9, 1);
    else
        asm_bytes(a, 0x800f | condition << 8, 2);
    asm_distance(a, target);
}

void asm_distance(Assembler *a, Label *target) {
    uint32_t end = asm_offset(a) + 4;
    asm_bytes(a, target->is_placed ? target->offset - end : target->offset, 4);
    if (!target->is_placed) target->offset = end;
}

void asm_place(Assembler *a, Label *label) {
    uint32_t here = asm_offset(a);
    for (uint32_t end = label->offset; end;) {
        uint8_t *field = a->start + end - 4;
        uint32_t distance = here - end;
        memcpy(&end, field, 4);
        memcpy(field, &distance, 4);
    }
    *label = (Label){here, true};
}

Skip asm_skip(Assembler *a, Condition condition) {
    put_short_jump(a, condition, 0);
    return (Skip){asm_offset(a)};
}

void asm_land(Assembler *a, Skip skip) {
    a->start[skip.from - 1] = (uint8_t)(asm_offset(a) - skip.from);
}

void asm_lea_label(Assembler *a, Register to, Label *target) {
    asm_lea_relative(a, to);
    a->next -= 4;
    asm_distance(a, target);
}
