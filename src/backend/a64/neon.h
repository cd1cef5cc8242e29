/* Encodes the Advanced SIMD instructions, in the manner of assembler.h. */
#pragma once

#include "backend/a64/assembler.h"

/* How a register is divided. An instruction that narrows or widens is told of the narrow lanes, and
 * takes or gives the upper half of those if they fill the register. */
typedef struct Shape {
    uint8_t lane_size;
    bool is_whole; /* 16 bytes, or else the lower 8 */
} Shape;

#define WHOLE_BYTES ((Shape){1, true})

/* clang-format off */
/* In an opcode's lowest bits: how it holds the size of a lane. */
enum { OF_FLOATS = 1, OF_BITS = 2, RESIZES_FLOATS = 3 };

typedef enum VectorOp {
    V_ADD = 0x0e208400, V_SUB = 0x2e208400, V_ADDP = 0x0e20bc00,
    V_SQADD = 0x0e200c00, V_UQADD = 0x2e200c00, V_SQSUB = 0x0e202c00, V_UQSUB = 0x2e202c00,
    V_CMEQ = 0x2e208c00, V_CMTST = 0x0e208c00,
    V_CMGT = 0x0e203400, V_CMHI = 0x2e203400, V_CMGE = 0x0e203c00, V_CMHS = 0x2e203c00,
    V_SSHL = 0x0e204400, V_USHL = 0x2e204400,
    V_UZP1 = 0x0e001800, V_TRN1 = 0x0e002800, V_ZIP1 = 0x0e003800,
    V_UZP2 = 0x0e005800, V_TRN2 = 0x0e006800, V_ZIP2 = 0x0e007800,
    /* These have no lanes of 8 bytes. */
    V_MUL = 0x0e209c00, V_MLA = 0x0e209400, V_SMULL = 0x0e20c000, V_UMULL = 0x2e20c000,
    V_SMAX = 0x0e206400, V_UMAX = 0x2e206400, V_SMIN = 0x0e206c00, V_UMIN = 0x2e206c00,

    V_AND = 0x0e201c00 | OF_BITS, V_BIC = 0x0e601c00 | OF_BITS, V_ORR = 0x0ea01c00 | OF_BITS,
    V_ORN = 0x0ee01c00 | OF_BITS, V_EOR = 0x2e201c00 | OF_BITS, V_BSL = 0x2e601c00 | OF_BITS,
    V_BIT = 0x2ea01c00 | OF_BITS, V_BIF = 0x2ee01c00 | OF_BITS,
    V_TBL = 0x0e000000 | OF_BITS, V_TBX = 0x0e001000 | OF_BITS,

    V_FADD = 0x0e20d400 | OF_FLOATS, V_FSUB = 0x0ea0d400 | OF_FLOATS,
    V_FMUL = 0x2e20dc00 | OF_FLOATS, V_FDIV = 0x2e20fc00 | OF_FLOATS,
    V_FMAXNM = 0x0e20c400 | OF_FLOATS, V_FMINNM = 0x0ea0c400 | OF_FLOATS,
    V_FCMEQ = 0x0e20e400 | OF_FLOATS, V_FCMGE = 0x2e20e400 | OF_FLOATS,
    V_FCMGT = 0x2ea0e400 | OF_FLOATS, V_FMLA = 0x0e20cc00 | OF_FLOATS,

    /* The rest have one operand. */
    V_ABS = 0x0e20b800, V_NEG = 0x2e20b800,
    V_CLZ = 0x2e204800, V_XTN = 0x0e212800, V_UADDLP = 0x2e202800,
    V_ADDV = 0x0e31b800, V_SMAXV = 0x0e30a800, V_UMAXV = 0x2e30a800,
    V_SMINV = 0x0e31a800, V_UMINV = 0x2e31a800,
    V_REV16 = 0x0e201800, V_REV32 = 0x2e200800, V_REV64 = 0x0e200800,
    V_CNT = 0x0e205800 | OF_BITS, V_NOT = 0x2e205800 | OF_BITS, V_RBIT = 0x2e605800 | OF_BITS,

    V_FABS = 0x0ea0f800 | OF_FLOATS, V_FNEG = 0x2ea0f800 | OF_FLOATS,
    V_FSQRT = 0x2ea1f800 | OF_FLOATS,
    V_FRINTM = 0x0e219800 | OF_FLOATS, V_FRINTP = 0x0ea18800 | OF_FLOATS,
    V_FRINTZ = 0x0ea19800 | OF_FLOATS, V_FRINTA = 0x2e218800 | OF_FLOATS,
    V_SCVTF = 0x0e21d800 | OF_FLOATS, V_UCVTF = 0x2e21d800 | OF_FLOATS,
    V_FCVTZS = 0x0ea1b800 | OF_FLOATS, V_FCVTZU = 0x2ea1b800 | OF_FLOATS,
    V_FCVTN = 0x0e216800 | RESIZES_FLOATS, V_FCVTL = 0x0e217800 | RESIZES_FLOATS,
} VectorOp;

/* To the right a count is from 1 to the width, and to the left it is below the width. */
typedef enum VectorShift {
    V_SSHR = 0x0f000400, V_USHR = 0x2f000400, V_SHRN = 0x0f008400,
    V_SHL = 0x0f005400, V_SSHLL = 0x0f00a400, V_USHLL = 0x2f00a400,
} VectorShift;
/* clang-format on */

static inline uint32_t whole_register(Shape shape) {
    return (uint32_t)shape.is_whole << 30;
}

/* `right` is V0 for an operation with one operand. Lanes of 8 bytes need the whole register. */
static inline void a64_vector(Assembler *a, VectorOp op, Shape shape, Register to, Register left,
                              Register right) {
    uint32_t sizes[] = {floor_log2(shape.lane_size), [OF_FLOATS] = shape.lane_size == 8,
                        [OF_BITS] = 0, [RESIZES_FLOATS] = shape.lane_size == 4};
    a64_word(a,
             (op & ~3U) | whole_register(shape) | sizes[op & 3] << 22 | operands(to, left, right));
}

static inline void a64_vector_unary(Assembler *a, VectorOp op, Shape shape, Register to,
                                    Register from) {
    a64_vector(a, op, shape, to, from, V0);
}

static inline void a64_vector_shift(Assembler *a, VectorShift op, Shape shape, Register to,
                                    Register from, uint32_t count) {
    uint32_t width = 8U * shape.lane_size;
    bool is_left = op & 0x3000;
    a64_word(a, op | whole_register(shape) | (is_left ? width + count : 2 * width - count) << 16 |
                    operands(to, from, 0));
}

/* The bytes of `low` and then those of `high`, from `first_byte` on. */
static inline void a64_vector_window(Assembler *a, bool is_whole, Register to, Register low,
                                     Register high, uint32_t first_byte) {
    a64_word(a, 0x2e000000 | (uint32_t)is_whole << 30 | first_byte << 11 | operands(to, low, high));
}

static inline void a64_repeat_byte(Assembler *a, Register to, uint8_t byte) {
    a64_word(a, 0x4f00e400 | operands(to, byte, byte >> 5));
}

/* ---- Lanes ---- */

static inline uint32_t lane_field(uint32_t lane_size, uint32_t lane) {
    return (2 * lane + 1) * lane_size;
}

/* From a general register, or from that lane of a vector one. */
static inline void a64_duplicate(Assembler *a, Shape shape, Register to, Register from,
                                 uint32_t lane) {
    a64_word(a, (is_vector_register(from) ? 0x0e000400 : 0x0e000c00) | whole_register(shape) |
                    operands(to, from, lane_field(shape.lane_size, lane)));
}

/* Likewise. */
static inline void a64_insert_lane(Assembler *a, uint32_t lane_size, Register to, uint32_t lane,
                                   Register from, uint32_t from_lane) {
    uint32_t op = is_vector_register(from) ? 0x6e000400 | from_lane * lane_size << 11 : 0x4e001c00;
    a64_word(a, op | operands(to, from, lane_field(lane_size, lane)));
}

/* To a general register or a vector one, whose rest it clears. */
static inline void a64_extract_lane(Assembler *a, uint32_t lane_size, Register to, Register from,
                                    uint32_t lane) {
    uint32_t op = is_vector_register(to) ? 0x5e000400 : lane_size == 8 ? 0x4e003c00 : 0x0e003c00;
    a64_word(a, op | operands(to, from, lane_field(lane_size, lane)));
}
