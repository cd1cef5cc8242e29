/* Encodes AArch64 instructions. It knows nothing of the IR.
 *
 * Sizes are in bytes, and the destination comes first, as in Arm's manual. An integer instruction
 * works on 8 bytes, or else on 4 and then clears the rest of its register. Only comparisons and the
 * instructions whose names end in S change the flags. What takes "any" number or offset makes it
 * in SPARE if no instruction holds it. */
#pragma once

#include "backend/native/assembler.h"
#include "base/number.h"

/* clang-format off */
/* SP and ZR share a number: a base, and what a number is added to, is SP. */
enum {
    X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X15 = 15, X16, X17, X18,
    X19, X20, X21, X22, X23, X24, X25, X26, X27, X28, FP, LR, SP, ZR = SP,
    V0, V8 = V0 + 8, V16 = V0 + 16, V31 = V0 + 31,
    SPARE = X17,
};

/* In the order of their encodings, so that flipping the lowest bit negates one. */
typedef enum Condition {
    IF_EQUAL, IF_NOT_EQUAL, IF_ABOVE_OR_EQUAL, IF_BELOW,
    IF_SIGN, IF_NO_SIGN, IF_OVERFLOW, IF_NO_OVERFLOW,
    IF_ABOVE, IF_BELOW_OR_EQUAL, IF_GREATER_OR_EQUAL, IF_LESS,
    IF_GREATER, IF_LESS_OR_EQUAL, ALWAYS,
} Condition;

typedef enum Shift { LSL, LSR, ASR, ROR } Shift;
typedef enum Extend { UXTB, UXTH, UXTW, UXTX, SXTB, SXTH, SXTW, SXTX } Extend;

/* Each of the rest is an instruction whose fields are all zero. */
typedef enum Binary {
    /* These may shift their right operand, and the first eight may have a number for it. */
    ADD = 0x0b000000, ADDS = 0x2b000000, SUB = 0x4b000000, SUBS = 0x6b000000,
    AND = 0x0a000000, ORR = 0x2a000000, EOR = 0x4a000000, ANDS = 0x6a000000,
    BIC = 0x0a200000, ORN = 0x2a200000, EON = 0x4a200000, BICS = 0x6a200000,

    ADC = 0x1a000000, ADCS = 0x3a000000, SBC = 0x5a000000, SBCS = 0x7a000000,
    LSLV = 0x1ac02000, LSRV = 0x1ac02400, ASRV = 0x1ac02800, RORV = 0x1ac02c00,
    UDIV = 0x1ac00800, SDIV = 0x1ac00c00, MUL = 0x1b007c00,
    /* Their size is 8. */
    SMULL = 0x1b207c00, UMULL = 0x1ba07c00, SMULH = 0x1b407c00, UMULH = 0x1bc07c00,
} Binary;

typedef enum Unary {
    RBIT = 0x5ac00000, REV16 = 0x5ac00400, REV = 0x5ac00800, CLZ = 0x5ac01000,
} Unary;
typedef enum Ternary {
    MADD = 0x1b000000, MSUB = 0x1b008000, SMADDL = 0x1b200000, UMADDL = 0x1ba00000,
} Ternary;
typedef enum Conditional {
    CSEL = 0x1a800000, CSINC = 0x1a800400, CSINV = 0x5a800000, CSNEG = 0x5a800400,
} Conditional;
typedef enum BitField { SBFM = 0x13000000, BFM = 0x33000000, UBFM = 0x53000000 } BitField;
typedef enum WideMove { MOVN = 0x12800000, MOVZ = 0x52800000, MOVK = 0x72800000 } WideMove;

/* A signed load fills all 8 bytes. */
typedef enum Access { STORE = 0, LOAD = 1 << 22, LOAD_SIGNED = 2 << 22 } Access;
/* Whether the offset is added to the base for good, and when. */
typedef enum Indexing { POST_INDEX = 1, NO_INDEX, PRE_INDEX } Indexing;

typedef enum Ordered {
    LDAR = 0x08dffc00, STLR = 0x089ffc00, LDXR = 0x085f7c00, LDAXR = 0x085ffc00,
} Ordered;
/* Of the Large System Extensions. */
typedef enum Update {
    LDADD = 0x38200000, LDCLR = 0x38201000, LDEOR = 0x38202000, LDSET = 0x38203000,
    LDSMAX = 0x38204000, LDSMIN = 0x38205000, LDUMAX = 0x38206000, LDUMIN = 0x38207000,
    SWP = 0x38208000,
} Update;
typedef enum Barriers { ACQUIRES = 1, RELEASES = 2 } Barriers;

typedef enum FloatBinary {
    FMUL = 0x1e200800, FDIV = 0x1e201800, FADD = 0x1e202800, FSUB = 0x1e203800,
    FMAXNM = 0x1e206800, FMINNM = 0x1e207800,
} FloatBinary;
typedef enum FloatUnary {
    FABS = 0x1e20c000, FNEG = 0x1e214000, FSQRT = 0x1e21c000,
    FRINTP = 0x1e24c000, FRINTM = 0x1e254000, FRINTZ = 0x1e25c000, FRINTA = 0x1e264000,
} FloatUnary;
typedef enum FloatTernary { FMADD = 0x1f000000, FMSUB = 0x1f008000 } FloatTernary;
typedef enum Conversion {
    SCVTF = 0x1e220000, UCVTF = 0x1e230000, FCVTZS = 0x1e380000, FCVTZU = 0x1e390000,
} Conversion;

/* These are whole. */
typedef enum Plain {
    NOP = 0xd503201f, RET = 0xd65f03c0, BRK = 0xd4200020,
    DMB_ISH = 0xd5033bbf, DMB_ISHLD = 0xd50339bf,
} Plain;

/* Each leads to itself until it is aimed. */
typedef enum Relative {
    B = 0x14000000, BL = 0x94000000, ADR = 0x10000000, ADRP = 0x90000000,
} Relative;
/* clang-format on */

enum { INSTRUCTION_SIZE = 4 };

/* In bytes, either way. */
enum { BIT_BRANCH_REACH = 1 << 15, BRANCH_REACH = 1 << 20, JUMP_REACH = 1 << 27 };

/* The memory at base + (index << scale_log2) + displacement. Any of those will do. */
typedef struct Address {
    int32_t displacement;
    uint8_t base, index, scale_log2;
} Address;

/* A forward branch within one short sequence. */
typedef struct Skip {
    uint32_t from;
} Skip;

static inline bool is_vector_register(Register reg) {
    return reg >= V0;
}

static inline Condition negated(Condition condition) {
    return (Condition)(condition ^ 1);
}

static inline Extend extension(uint32_t size, bool is_signed) {
    return (Extend)(floor_log2(size) + (is_signed ? SXTB : UXTB));
}

static inline Address indexed(Register base, Register index, uint32_t scale_log2, int32_t offset) {
    return (Address){offset, (uint8_t)base, (uint8_t)index, (uint8_t)scale_log2};
}

static inline Address memory(Register base, int32_t displacement) {
    return indexed(base, NO_REGISTER, 0, displacement);
}

static inline Address displaced(Address address, uint32_t bytes) {
    address.displacement += (int32_t)bytes;
    return address;
}

/* ---- Any instruction ---- */

static inline void a64_word(Assembler *a, uint32_t word) {
    uint8_t *next = a->next;
    memcpy(next, &word, sizeof word);
    a->next = next + sizeof word;
}

static inline uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void put_word(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}

/* The fields that the manual calls Rd, Rn and Rm. */
static inline uint32_t operands(Register to, Register left, Register right) {
    return (to & 31) | (left & 31) << 5 | (right & 31) << 16;
}

static inline uint32_t integer_size(uint32_t size) {
    return (uint32_t)(size == 8) << 31;
}

static inline uint32_t float_size(uint32_t size) {
    return (size == 4 ? 0 : size == 8 ? 1U : 3U) << 22;
}

/* ---- Integers ---- */

static inline void a64_shifted(Assembler *a, Binary op, uint32_t size, Register to, Register left,
                               Register right, Shift shift, uint32_t count) {
    a64_word(a, op | integer_size(size) | operands(to, left, right) | shift << 22 | count << 10);
}

static inline void a64_binary(Assembler *a, Binary op, uint32_t size, Register to, Register left,
                              Register right) {
    a64_shifted(a, op, size, to, left, right, LSL, 0);
}

/* An addition or a subtraction, which may be of SP. The count is at most 4. */
static inline void a64_extended(Assembler *a, Binary op, uint32_t size, Register to, Register left,
                                Register right, Extend extend, uint32_t count) {
    a64_shifted(a, (Binary)(op | 1 << 21), size, to, left, right, LSL, extend << 3 | count);
}

static inline void a64_ternary(Assembler *a, Ternary op, uint32_t size, Register to, Register left,
                               Register right, Register added) {
    a64_word(a, op | integer_size(size) | operands(to, left, right) | added << 10);
}

static inline void a64_unary(Assembler *a, Unary op, uint32_t size, Register to, Register from) {
    uint32_t whole = op == REV && size == 8 ? 1 << 10 : 0;
    a64_word(a, op | whole | integer_size(size) | operands(to, from, 0));
}

/* The instruction, without its registers, that has this number for its right operand, or zero. To
 * add a negative number it subtracts, which gives the same flags. */
uint32_t a64_with_immediate(Binary op, uint32_t size, uint64_t number);
/* With any number. */
void a64_immediate(Assembler *a, Binary op, uint32_t size, Register to, Register left,
                   uint64_t number);

static inline void a64_bit_field(Assembler *a, BitField op, uint32_t size, Register to,
                                 Register from, uint32_t rotation, uint32_t highest_bit) {
    a64_word(a, op | (size == 8 ? 0x80400000 : 0) | operands(to, from, 0) | rotation << 16 |
                    highest_bit << 10);
}

/* The bits of `high` and `low` side by side, from bit `lowest_bit` up. */
static inline void a64_extract(Assembler *a, uint32_t size, Register to, Register high,
                               Register low, uint32_t lowest_bit) {
    a64_word(a, (size == 8 ? 0x93c00000 : 0x13800000) | operands(to, high, low) | lowest_bit << 10);
}

/* From `size` bytes to all 8. */
static inline void a64_extend(Assembler *a, uint32_t size, bool is_signed, Register to,
                              Register from) {
    a64_bit_field(a, is_signed ? SBFM : UBFM, 8, to, from, 0, 8 * size - 1);
}

/* The count is below the width. */
void a64_shift(Assembler *a, Shift shift, uint32_t size, Register to, Register from,
               uint32_t count);

static inline void a64_conditional(Assembler *a, Conditional op, uint32_t size, Register to,
                                   Register if_true, Register otherwise, Condition condition) {
    a64_word(a, op | integer_size(size) | operands(to, if_true, otherwise) | condition << 12);
}

static inline void a64_set_if(Assembler *a, Condition condition, Register to) {
    a64_conditional(a, CSINC, 4, to, ZR, ZR, negated(condition));
}

static inline void a64_compare(Assembler *a, uint32_t size, Register left, Register right) {
    a64_binary(a, SUBS, size, ZR, left, right);
}

/* Compares if the condition holds, and otherwise sets the flags to `nzcv`. */
static inline void a64_compare_if(Assembler *a, uint32_t size, Register left, Register right,
                                  Condition condition, uint32_t nzcv) {
    a64_word(a, 0x7a400000 | integer_size(size) | operands(nzcv, left, right) | condition << 12);
}

/* ---- Moving ---- */

/* Between any two registers but SP, and nothing if they are the same. It moves 8 bytes, or 16
 * between two vector registers. */
void a64_move(Assembler *a, Register to, Register from);

static inline void a64_wide_move(Assembler *a, WideMove op, uint32_t size, Register to,
                                 uint32_t half, uint32_t position) {
    a64_word(a, op | integer_size(size) | to | half << 5 | position / 16 << 21);
}

/* Any 64 bits, to any register but SP. The rest of a vector register is cleared. */
void a64_constant(Assembler *a, Register to, uint64_t bits);
/* Of a float of that size: the instruction, without its register, that makes it, or zero. */
uint32_t a64_float_immediate(uint32_t size, uint64_t bits);

static inline void a64_thread_pointer(Assembler *a, Register to) {
    a64_word(a, 0xd53bd040 | to);
}

/* ---- Memory. A vector register takes 1 to 16 bytes, and a load clears the rest. ---- */

/* Whether one instruction reaches it. */
bool a64_reaches(Address address, uint32_t size);
void a64_access(Assembler *a, Access access, uint32_t size, Register reg, Address address);
/* `to` may be SP, or one of the address's own registers. */
void a64_address(Assembler *a, Register to, Address address);

static inline void a64_load(Assembler *a, uint32_t size, Register to, Address from) {
    a64_access(a, LOAD, size, to, from);
}

static inline void a64_store(Assembler *a, uint32_t size, Address to, Register from) {
    a64_access(a, STORE, size, from, to);
}

/* The offset is from -256 to 255, and the indexing is not NO_INDEX. */
void a64_access_and_step(Assembler *a, Access access, uint32_t size, Register reg, Register base,
                         int32_t offset, Indexing indexing);
/* At base + (index << scale_log2), where the scale is 1 or the size. */
void a64_access_extended(Assembler *a, Access access, uint32_t size, Register reg, Register base,
                         Register index, Extend extend, uint32_t scale_log2);
/* Each register has `size` bytes, at least 4. With NO_INDEX it takes any offset, and otherwise a
 * multiple of the size from -64 to 63. */
void a64_pair(Assembler *a, Access access, uint32_t size, Register first, Register second,
              Register base, int32_t offset, Indexing indexing);

/* ---- Atomics ---- */

static inline void a64_ordered(Assembler *a, Ordered op, uint32_t size, Register reg,
                               Register address) {
    a64_word(a, op | floor_log2(size) << 30 | operands(reg, address, 0));
}

/* `failed` becomes 0 or 1, and is none of the others. */
static inline void a64_store_exclusive(Assembler *a, Barriers barriers, uint32_t size,
                                       Register failed, Register from, Register address) {
    a64_word(a, 0x08007c00 | (barriers & RELEASES) << 14 | floor_log2(size) << 30 |
                    operands(from, address, failed));
}

static inline void a64_load_exclusive_pair(Assembler *a, Barriers barriers, Register low,
                                           Register high, Register address) {
    a64_word(a, 0xc87f0000 | (barriers & ACQUIRES) << 15 | operands(low, address, 0) | high << 10);
}

static inline void a64_store_exclusive_pair(Assembler *a, Barriers barriers, Register failed,
                                            Register low, Register high, Register address) {
    a64_word(a, 0xc8200000 | (barriers & RELEASES) << 14 | operands(low, address, failed) |
                    high << 10);
}

static inline void a64_update(Assembler *a, Update op, Barriers barriers, uint32_t size,
                              Register old, Register operand, Register address) {
    a64_word(a, op | (barriers & ACQUIRES) << 23 | (barriers & RELEASES) << 21 |
                    floor_log2(size) << 30 | operands(old, address, operand));
}

/* Of the same extensions. `expected` gets the old value. */
static inline void a64_compare_and_swap(Assembler *a, Barriers barriers, uint32_t size,
                                        Register expected, Register desired, Register address) {
    a64_word(a, 0x08a07c00 | floor_log2(size) << 30 | (barriers & ACQUIRES) << 22 |
                    (barriers & RELEASES) << 14 | operands(desired, address, expected));
}

/* ---- Floats ---- */

static inline void a64_float_binary(Assembler *a, FloatBinary op, uint32_t size, Register to,
                                    Register left, Register right) {
    a64_word(a, op | float_size(size) | operands(to, left, right));
}

static inline void a64_float_unary(Assembler *a, FloatUnary op, uint32_t size, Register to,
                                   Register from) {
    a64_word(a, op | float_size(size) | operands(to, from, 0));
}

static inline void a64_float_ternary(Assembler *a, FloatTernary op, uint32_t size, Register to,
                                     Register left, Register right, Register added) {
    a64_word(a, op | float_size(size) | operands(to, left, right) | (added & 31) << 10);
}

/* With zero if `right` is ZR. A NaN makes it IF_OVERFLOW, IF_ABOVE and IF_LESS. */
static inline void a64_float_compare(Assembler *a, uint32_t size, Register left, Register right) {
    a64_word(a, 0x1e202000 | float_size(size) |
                    (right == ZR ? operands(8, left, 0) : operands(0, left, right)));
}

static inline void a64_float_select(Assembler *a, uint32_t size, Register to, Register if_true,
                                    Register otherwise, Condition condition) {
    a64_word(a, 0x1e200c00 | float_size(size) | operands(to, if_true, otherwise) | condition << 12);
}

/* Between two sizes among 2, 4 and 8. */
static inline void a64_float_resize(Assembler *a, uint32_t to_size, Register to, uint32_t from_size,
                                    Register from) {
    a64_word(a,
             0x1e224000 | float_size(from_size) | float_size(to_size) >> 7 | operands(to, from, 0));
}

static inline void a64_convert(Assembler *a, Conversion op, uint32_t of_integer, uint32_t of_float,
                               Register to, Register from) {
    a64_word(a, op | integer_size(of_integer) | float_size(of_float) | operands(to, from, 0));
}

/* ---- Branches. Those that give a word give one that is still to be aimed. ---- */

static inline uint32_t branch_if(Condition condition) {
    return condition == ALWAYS ? B : 0x54000000 | condition;
}

static inline uint32_t branch_if_zero(uint32_t size, Register reg, bool is_zero) {
    return (is_zero ? 0x34000000 : 0x35000000) | integer_size(size) | reg;
}

static inline uint32_t branch_if_bit(Register reg, uint32_t bit, bool is_set) {
    return (is_set ? 0x37000000 : 0x36000000) | bit >> 5 << 31 | (bit & 31) << 19 | reg;
}

/* Of any of those three that has a condition. */
static inline uint32_t opposite_branch(uint32_t branch) {
    return branch ^ (branch & 1 << 29 ? 1 << 24 : 1);
}

/* Into a register, of 4 to 16 bytes. */
static inline uint32_t load_literal(uint32_t size, Register to) {
    uint32_t form = is_vector_register(to) ? 0x1c000000 : 0x18000000;
    return form | (floor_log2(size) - 2) << 30 | (to & 31);
}

/* Any of the above, or a Relative, now leading `distance` bytes from itself, or for ADRP from the
 * start of its page. Zero if it does not reach. */
uint32_t a64_aimed(uint32_t word, int64_t distance);

/* A B, or a branch on a condition or on zero. Unless the code `is_large`, a label that is still to
 * be placed is taken to be within BRANCH_REACH. */
void a64_branch(Assembler *a, uint32_t branch, Label *target);
void a64_place(Assembler *a, Label *label);

static inline void a64_jump(Assembler *a, Condition condition, Label *target) {
    a64_branch(a, branch_if(condition), target);
}

static inline Skip a64_skip(Assembler *a, uint32_t branch) {
    a64_word(a, branch);
    return (Skip){asm_offset(a) - INSTRUCTION_SIZE};
}

static inline void a64_land(Assembler *a, Skip skip) {
    uint8_t *branch = a->start + skip.from;
    put_word(branch, a64_aimed(word_at(branch), a->next - branch));
}

static inline void a64_call_indirect(Assembler *a, bool is_jump, Register target) {
    a64_word(a, (is_jump ? 0xd61f0000 : 0xd63f0000) | target << 5);
}
