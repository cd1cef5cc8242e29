/* The encodings are those of chapter C4 of the Arm Architecture Reference Manual. */
#include "backend/a64/assembler.h"

#include "backend/a64/neon.h"

/* ---- Numbers in instructions ---- */

static uint64_t rotated_right(uint64_t bits, uint32_t count) {
    return bits >> (count & 63) | bits << (-count & 63);
}

/* A logical instruction holds a run of ones, rotated within an element that is repeated. This gives
 * the fields N, immr and imms, with a bit above them that is set, or else zero. */
static uint32_t mask_fields(uint64_t mask) {
    if (mask + 1 <= 1) return 0;
    uint64_t without_low_run = mask & (mask + 1);
    uint32_t start = without_low_run ? (uint32_t)__builtin_ctzll(without_low_run) : 0;
    uint64_t from_run = rotated_right(mask, start);
    uint32_t ones = (uint32_t)__builtin_ctzll(~from_run);
    uint32_t element = ones + (uint32_t)__builtin_clzll(from_run);
    if (rotated_right(mask, element) != mask) return 0;
    return 1 << 13 | element >> 6 << 12 | (-start & (element - 1)) << 6 |
           ((-2 * element | (ones - 1)) & 63);
}

uint32_t a64_with_immediate(Binary op, uint32_t size, uint64_t number) {
    enum { VARIANT = 3 << 29, ADDS_OR_SUBTRACTS = 1 << 24, SUBTRACTS = 1 << 30, SHIFTED = 1 << 22 };
    uint32_t word = (op & VARIANT) | integer_size(size);
    if (!(op & ADDS_OR_SUBTRACTS)) {
        uint32_t fields = mask_fields(size == 8 ? number : (uint32_t)number * 0x100000001U);
        return fields ? word | 0x12000000 | (fields & 0x1fff) << 10 : 0;
    }
    if (size < 8) number = (uint64_t)(int32_t)number;
    if ((int64_t)number < 0) number = -number, word ^= SUBTRACTS;
    if (number < 1 << 12) return word | 0x11000000 | (uint32_t)number << 10;
    return number & ~(uint64_t)0xfff000 ? 0 : word | 0x11000000 | SHIFTED | (uint32_t)number >> 2;
}

void a64_immediate(Assembler *a, Binary op, uint32_t size, Register to, Register left,
                   uint64_t number) {
    uint32_t word = a64_with_immediate(op, size, number);
    if (LIKELY(word)) {
        a64_word(a, word | operands(to, left, 0));
        return;
    }
    a64_constant(a, SPARE, size == 8 ? number : (uint32_t)number);
    if ((op == ADD || op == SUB) && (to == SP || left == SP))
        a64_extended(a, op, size, to, left, SPARE, UXTX, 0);
    else
        a64_binary(a, op, size, to, left, SPARE);
}

void a64_shift(Assembler *a, Shift shift, uint32_t size, Register to, Register from,
               uint32_t count) {
    uint32_t top = size == 8 ? 63 : 31;
    if (shift == ROR)
        a64_extract(a, size, to, from, from, count);
    else if (shift == LSL)
        a64_bit_field(a, UBFM, size, to, from, -count & top, top - count);
    else
        a64_bit_field(a, shift == ASR ? SBFM : UBFM, size, to, from, count, top);
}

/* ---- Moving ---- */

void a64_move(Assembler *a, Register to, Register from) {
    enum { FMOV_TO_GENERAL = 0x9e660000, FMOV_FROM_GENERAL = 0x9e670000 };
    if (to == from) return;
    if (!is_vector_register(to | from))
        a64_binary(a, ORR, 8, to, ZR, from);
    else if (is_vector_register(to & from))
        a64_vector(a, V_ORR, WHOLE_BYTES, to, from, from);
    else
        a64_word(a, (to < from ? FMOV_TO_GENERAL : FMOV_FROM_GENERAL) | operands(to, from, 0));
}

static uint32_t nonzero_halves(uint64_t bits) {
    uint32_t count = 0;
    for (; bits; bits >>= 16) count += (uint16_t)bits != 0;
    return count;
}

/* It starts from all zeros or all ones, whichever leaves fewer halves to set. */
static void integer_constant(Assembler *a, Register to, uint64_t bits) {
    uint32_t size = bits >> 32 ? 8 : 4;
    uint64_t inverse = size == 8 ? ~bits : (uint32_t)~bits;
    bool inverts = nonzero_halves(inverse) < nonzero_halves(bits);
    uint64_t left = inverts ? inverse : bits;
    uint32_t mask = nonzero_halves(left) > 1 ? a64_with_immediate(ORR, size, bits) : 0;
    if (mask) {
        a64_word(a, mask | operands(to, ZR, 0));
        return;
    }
    WideMove op = inverts ? MOVN : MOVZ;
    do {
        uint32_t position = left ? (uint32_t)__builtin_ctzll(left) & 48 : 0;
        a64_wide_move(a, op, size, to, (uint16_t)((op == MOVK ? bits : left) >> position),
                      position);
        left &= ~((uint64_t)0xffff << position);
        op = MOVK;
    } while (left);
}

/* It has a sign, an exponent from -3 to 4, and four bits of fraction. */
uint32_t a64_float_immediate(uint32_t size, uint64_t bits) {
    uint32_t fraction_bits = size == 8 ? 52 : 23, bias = size == 8 ? 1023 : 127;
    uint32_t exponent = (uint32_t)(bits >> fraction_bits) & (2 * bias + 1);
    if (bits << (68 - fraction_bits) || exponent - (bias - 3) > 7) return 0;
    uint32_t sign = bits >> (8 * size - 1) & 1, rest = bits >> (fraction_bits - 4) & 0x7f;
    return 0x1e201000 | float_size(size) | (sign << 7 | rest) << 13;
}

static void vector_constant(Assembler *a, Register to, uint64_t bits) {
    uint32_t word = a64_float_immediate(bits >> 32 ? 8 : 4, bits);
    if (word) {
        a64_word(a, word | (to & 31));
    } else if (bits == 0) {
        a64_repeat_byte(a, to, 0);
    } else {
        integer_constant(a, SPARE, bits);
        a64_move(a, to, SPARE);
    }
}

void a64_constant(Assembler *a, Register to, uint64_t bits) {
    if (UNLIKELY(is_vector_register(to)))
        vector_constant(a, to, bits);
    else if (bits >> 16)
        integer_constant(a, to, bits);
    else
        a64_wide_move(a, MOVZ, 4, to, (uint32_t)bits, 0);
}

/* ---- Memory ---- */

static bool fits_scaled(int32_t offset, uint32_t size) {
    return !((uint32_t)offset & ~(0xfff * size));
}

static bool fits_unscaled(int32_t offset) {
    return (uint32_t)offset + 256 < 512;
}

static bool suits_index(uint32_t scale_log2, uint32_t size) {
    return scale_log2 == 0 || 1U << scale_log2 == size;
}

bool a64_reaches(Address address, uint32_t size) {
    if (address.index != NO_REGISTER)
        return address.displacement == 0 && suits_index(address.scale_log2, size);
    return fits_unscaled(address.displacement) || fits_scaled(address.displacement, size);
}

static uint32_t access_word(Access access, uint32_t size, Register reg, Register base) {
    uint32_t size_log2 = floor_log2(size);
    return 0x38000000 | access | size_log2 << 30 | size_log2 >> 2 << 23 | reg >> 5 << 26 |
           operands(reg, base, 0);
}

static inline bool try_offset(Assembler *a, uint32_t word, uint32_t size, int32_t offset) {
    if (fits_scaled(offset, size))
        a64_word(a, word | 1 << 24 | (uint32_t)offset >> floor_log2(size) << 10);
    else if (fits_unscaled(offset))
        a64_word(a, word | ((uint32_t)offset & 0x1ff) << 12);
    else
        return false;
    return true;
}

void a64_access_extended(Assembler *a, Access access, uint32_t size, Register reg, Register base,
                         Register index, Extend extend, uint32_t scale_log2) {
    a64_word(a, access_word(access, size, reg, base) | 0x200800 | index << 16 | extend << 13 |
                    (uint32_t)(scale_log2 != 0) << 12);
}

static void add_index(Assembler *a, Register to, Register base, Address address) {
    if (base == SP || to == SP)
        a64_extended(a, ADD, 8, to, base, address.index, UXTX, address.scale_log2);
    else
        a64_shifted(a, ADD, 8, to, base, address.index, LSL, address.scale_log2);
}

void a64_address(Assembler *a, Register to, Address address) {
    Register base = address.base, sum = address.index == NO_REGISTER ? to : SPARE;
    if (address.displacement || (address.index == NO_REGISTER && to != base)) {
        a64_immediate(a, ADD, 8, sum, base, (uint64_t)address.displacement);
        base = sum;
    }
    if (address.index != NO_REGISTER) add_index(a, to, base, address);
}

static __attribute__((noinline)) void access_in_steps(Assembler *a, Access access, uint32_t size,
                                                      Register reg, Address address) {
    Address rest = memory(SPARE, 0);
    if (address.index != NO_REGISTER && suits_index(address.scale_log2, size)) {
        Register base = address.displacement ? SPARE : address.base;
        a64_address(a, base, memory(address.base, address.displacement));
        a64_access_extended(a, access, size, reg, base, address.index, UXTX, address.scale_log2);
        return;
    }
    if (a64_reaches(displaced(rest, (uint32_t)address.displacement), size))
        rest.displacement = address.displacement;
    else if (!a64_with_immediate(ADD, 8, (uint64_t)address.displacement))
        rest.displacement = address.displacement & (int32_t)(0x1000 - size);
    a64_address(a, SPARE, displaced(address, -(uint32_t)rest.displacement));
    try_offset(a, access_word(access, size, reg, SPARE), size, rest.displacement);
}

void a64_access(Assembler *a, Access access, uint32_t size, Register reg, Address address) {
    if (address.index != NO_REGISTER ||
        !try_offset(a, access_word(access, size, reg, address.base), size, address.displacement))
        access_in_steps(a, access, size, reg, address);
}

void a64_access_and_step(Assembler *a, Access access, uint32_t size, Register reg, Register base,
                         int32_t offset, Indexing indexing) {
    a64_word(a, access_word(access, size, reg, base) | ((uint32_t)offset & 0x1ff) << 12 |
                    indexing << 10);
}

void a64_pair(Assembler *a, Access access, uint32_t size, Register first, Register second,
              Register base, int32_t offset, Indexing indexing) {
    uint32_t size_log2 = floor_log2(size);
    if (((uint32_t)offset + 64 * size) & ~(127 * size)) {
        a64_address(a, SPARE, memory(base, offset));
        base = SPARE, offset = 0;
    }
    uint32_t form = is_vector_register(first) ? 0x2c000000 | (size_log2 - 2) << 30
                                              : 0x28000000 | integer_size(size);
    a64_word(a, form | access | indexing << 23 | ((uint32_t)offset >> size_log2 & 127) << 15 |
                    (second & 31) << 10 | operands(first, base, 0));
}

/* ---- Branches ---- */

/* Where an instruction keeps its distance, which counts instructions. */
typedef struct Field {
    uint32_t lowest_bit, width;
} Field;

static Field distance_field(uint32_t word) {
    if ((word & 0x7c000000) == B) return (Field){0, 26};
    return (Field){5, (word & 0x7e000000) == 0x36000000 ? 14 : 19};
}

static uint32_t with_field(uint32_t word, Field field, uint64_t number) {
    uint32_t mask = ((1U << field.width) - 1) << field.lowest_bit;
    return (word & ~mask) | ((uint32_t)number << field.lowest_bit & mask);
}

uint32_t a64_aimed(uint32_t word, int64_t distance) {
    Field field = distance_field(word);
    if ((word & 0x1f000000) == ADR) {
        if (word >> 31) distance >>= 12;
        word = with_field(word, (Field){29, 2}, (uint64_t)distance);
    }
    uint64_t count = (uint64_t)(distance >> 2);
    bool reaches = (count + (1U << (field.width - 1))) >> field.width == 0;
    return reaches ? with_field(word, field, count) : 0;
}

/* A branch that waits holds how far back the one before it is, or zero for none. If that is too far
 * to tell, the code is large after all, and will be written again. */
static void await_label(Assembler *a, uint32_t branch, Label *target) {
    uint32_t end = asm_offset(a) + INSTRUCTION_SIZE;
    uint32_t linked = target->offset ? a64_aimed(branch, end - target->offset) : 0;
    a64_word(a, linked ? linked : branch);
    target->offset = end;
}

void a64_branch(Assembler *a, uint32_t branch, Label *target) {
    if (target->is_placed) {
        uint32_t aimed = a64_aimed(branch, (int64_t)target->offset - asm_offset(a));
        if (LIKELY(aimed) || branch == B) {
            a64_word(a, aimed);
            return;
        }
    } else if (LIKELY(!a->is_large) || branch == B) {
        await_label(a, branch, target);
        return;
    }
    a64_word(a, a64_aimed(opposite_branch(branch), 2 * INSTRUCTION_SIZE));
    a64_branch(a, B, target);
}

void a64_place(Assembler *a, Label *label) {
    uint32_t here = asm_offset(a);
    for (uint32_t end = label->offset; end;) {
        uint32_t at = end - INSTRUCTION_SIZE, branch = word_at(a->start + at);
        Field field = distance_field(branch);
        uint32_t back = branch >> field.lowest_bit & ((1U << field.width) - 1);
        put_word(a->start + at, with_field(branch, field, (here - at) / INSTRUCTION_SIZE));
        end = back ? end - back * INSTRUCTION_SIZE : 0;
    }
    *label = (Label){here, true};
}
