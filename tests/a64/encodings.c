/* Prints what each of the assembler's encoders writes, for encodings.py to put before LLVM. A line
 * has the words, a tab, and then the same in assembly, or "x3 = NUMBER" or "[] = NUMBER" for a
 * sequence that must leave that in a register or reach that address. */
#include "backend/a64/backend.h"
#include "backend/a64/neon.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static uint8_t bytes[64];
static Assembler assembler = {.next = bytes, .start = bytes};
static Assembler *const a = &assembler;

static __attribute__((format(printf, 1, 2))) void is(const char *format, ...) {
    for (const uint8_t *at = bytes; at < a->next; at += INSTRUCTION_SIZE)
        printf("%08x ", word_at(at));
    a->next = bytes;
    va_list arguments;
    va_start(arguments, format);
    putchar('\t');
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

typedef struct Op {
    uint32_t word;
    const char *name;
} Op;

#define OP(name) {name, #name}
#define V(name) {V_##name, #name}
#define EACH(op, ...) for (const Op *op = (const Op[]){__VA_ARGS__, {0}}; (op)->name; (op)++)

/* Between them the registers set each bit of each field. */
enum { TO = X21, LEFT = 10, RIGHT = LR, THIRD = X9 };
enum { V_TO = V0 + TO, V_LEFT = V0 + LEFT, V_RIGHT = V0 + RIGHT, V_THIRD = V0 + THIRD };

static const char *const conditions[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                         "vc", "hi", "ls", "ge", "lt", "gt", "le"};

static char general(uint32_t size) {
    return size == 8 ? 'x' : 'w';
}

static char scalar(uint32_t size) {
    return "bhsdq"[floor_log2(size)];
}

static const char *suffix(uint32_t size) {
    return size == 1 ? "b" : size == 2 ? "h" : "";
}

/* ---- Integers ---- */

static void three_registers(uint32_t size, char r) {
    EACH(op, OP(ADC), OP(ADCS), OP(SBC), OP(SBCS), OP(LSLV), OP(LSRV), OP(ASRV), OP(RORV), OP(UDIV),
         OP(SDIV), OP(MUL)) {
        a64_binary(a, op->word, size, TO, LEFT, RIGHT);
        is("%s %c21, %c10, %c30", op->name, r, r, r);
    }
    EACH(op, OP(ADD), OP(ADDS), OP(SUB), OP(SUBS), OP(AND), OP(ORR), OP(EOR), OP(ANDS), OP(BIC),
         OP(ORN), OP(EON), OP(BICS)) {
        EACH(shift, OP(LSL), OP(LSR), OP(ASR)) {
            a64_shifted(a, op->word, size, TO, LEFT, RIGHT, shift->word, 8 * size - 1);
            is("%s %c21, %c10, %c30, %s %u", op->name, r, r, r, shift->name, 8 * size - 1);
        }
    }
    EACH(op, OP(UXTB), OP(UXTH), OP(UXTW), OP(UXTX), OP(SXTB), OP(SXTH), OP(SXTW), OP(SXTX)) {
        a64_extended(a, SUBS, size, TO, LEFT, RIGHT, op->word, 3);
        is("subs %c21, %c10, %c30, %s 3", r, r, op->name[3] == 'X' ? r : 'w', op->name);
    }
    EACH(op, OP(MADD), OP(MSUB)) {
        a64_ternary(a, op->word, size, TO, LEFT, RIGHT, THIRD);
        is("%s %c21, %c10, %c30, %c9", op->name, r, r, r, r);
    }
    a64_extract(a, size, TO, LEFT, RIGHT, 8 * size - 3);
    is("extr %c21, %c10, %c30, %u", r, r, r, 8 * size - 3);
}

static void long_products(void) {
    EACH(op, OP(SMULL), OP(UMULL), OP(SMULH), OP(UMULH)) {
        char r = op->name[4] == 'L' ? 'w' : 'x';
        a64_binary(a, op->word, 8, TO, LEFT, RIGHT);
        is("%s x21, %c10, %c30", op->name, r, r);
    }
    EACH(op, OP(SMADDL), OP(UMADDL)) {
        a64_ternary(a, op->word, 8, TO, LEFT, RIGHT, THIRD);
        is("%s x21, w10, w30, x9", op->name);
    }
}

static void bits(uint32_t size, char r) {
    EACH(op, OP(RBIT), OP(REV16), OP(REV), OP(CLZ)) {
        a64_unary(a, op->word, size, TO, LEFT);
        is("%s %c21, %c10", op->name, r, r);
    }
    EACH(op, OP(SBFM), OP(BFM), OP(UBFM)) {
        a64_bit_field(a, op->word, size, TO, LEFT, 8 * size - 2, 8 * size - 1);
        is("%s %c21, %c10, %u, %u", op->name, r, r, 8 * size - 2, 8 * size - 1);
    }
    EACH(op, OP(LSL), OP(LSR), OP(ASR), OP(ROR)) {
        for (uint32_t count = 0; count < 8 * size; count++) {
            a64_shift(a, op->word, size, TO, LEFT, count);
            is("%s %c21, %c10, %u", op->name, r, r, count);
        }
    }
    EACH(op, OP(MOVN), OP(MOVZ), OP(MOVK)) {
        a64_wide_move(a, op->word, size, TO, 0xabcd, 8 * size - 16);
        is("%s %c21, 0xabcd, lsl %u", op->name, r, 8 * size - 16);
    }
}

static void choices(uint32_t size, char r) {
    for (Condition condition = IF_EQUAL; condition < ALWAYS; condition++) {
        const char *name = conditions[condition];
        EACH(op, OP(CSEL), OP(CSINC), OP(CSINV), OP(CSNEG)) {
            a64_conditional(a, op->word, size, TO, LEFT, RIGHT, condition);
            is("%s %c21, %c10, %c30, %s", op->name, r, r, r, name);
        }
        a64_set_if(a, condition, TO);
        is("cset w21, %s", name);
        a64_compare_if(a, size, LEFT, RIGHT, condition, 13);
        is("ccmp %c10, %c30, 13, %s", r, r, name);
    }
}

/* All that a logical instruction can hold. */
static void masks(uint32_t size, char r) {
    for (uint32_t element = 2; element <= 8 * size; element *= 2) {
        for (uint32_t ones = 1; ones < element; ones++) {
            for (uint32_t turn = 0; turn < element; turn++) {
                uint64_t mask = 0;
                for (uint32_t bit = 0; bit < 8 * size; bit++)
                    mask |= (uint64_t)((bit + turn) % element < ones) << bit;
                a64_immediate(a, EOR, size, TO, LEFT, mask);
                is("eor %c21, %c10, 0x%" PRIx64, r, r, mask);
            }
        }
    }
}

static void immediates(uint32_t size, char r) {
    static const int32_t numbers[] = {0, 1, 4095, 4096, 0xfff000, -1, -4095, -0xfff000};
    EACH(op, OP(ADD), OP(ADDS), OP(SUB), OP(SUBS)) {
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            a64_immediate(a, op->word, size, TO, LEFT, (uint64_t)numbers[i]);
            is("%s %c21, %c10, %d", op->name, r, r, numbers[i]);
        }
    }
    EACH(op, OP(AND), OP(ORR), OP(ANDS)) {
        a64_immediate(a, op->word, size, TO, LEFT, 0xff0);
        is("%s %c21, %c10, 0xff0", op->name, r, r);
    }
    masks(size, r);
}

/* ---- Moving ---- */

static void constants(void) {
    static const uint64_t halves[] = {0, 0xffff, 0x00ff, 0x8001, 0x5555, 0x1234, 0x3ff0};
    enum { KINDS = COUNT_OF(halves) };
    for (uint32_t choice = 0; choice < KINDS * KINDS * KINDS * KINDS; choice++) {
        uint64_t number = 0;
        for (uint32_t left = choice, i = 0; i < 4; i++, left /= KINDS)
            number = number << 16 | halves[left % KINDS];
        a64_constant(a, X3, number);
        is("x3 = %" PRIu64, number);
    }
    for (int sixteenths = 16; sixteenths < 32; sixteenths++) {
        for (int exponent = -3; exponent <= 4; exponent++) {
            double real = (exponent % 2 ? sixteenths : -sixteenths) / 128.0 * (1 << (exponent + 3));
            uint64_t wide, narrow = 0;
            memcpy(&wide, &real, 8);
            memcpy(&narrow, &(float){(float)real}, 4);
            a64_constant(a, V_TO, wide);
            a64_constant(a, V_TO, narrow);
            is("fmov d21, %.8f; fmov s21, %.8f", real, real);
        }
    }
}

static void moves(void) {
    a64_move(a, TO, LEFT);
    a64_move(a, V_TO, V_LEFT);
    a64_move(a, TO, V_LEFT);
    a64_move(a, V_TO, LEFT);
    is("mov x21, x10; mov v21.16b, v10.16b; fmov x21, d10; fmov d21, x10");
    a64_extend(a, 1, true, TO, LEFT);
    a64_extend(a, 4, false, TO, LEFT);
    a64_thread_pointer(a, TO);
    is("sxtb x21, w10; ubfx x21, x10, 0, 32; mrs x21, tpidr_el0");
    a64_address(a, SP, memory(LEFT, 0));
    a64_immediate(a, SUB, 8, SP, SP, 0x1001);
    is("mov sp, x10; mov w17, 0x1001; sub sp, sp, x17");
    EACH(op, OP(NOP), OP(RET), {BRK, "brk 1"}, {DMB_ISH, "dmb ish"}, {DMB_ISHLD, "dmb ishld"}) {
        a64_word(a, op->word);
        is("%s", op->name);
    }
}

/* ---- Memory ---- */

static void accesses(uint32_t size) {
    a64_load(a, size, V_TO, memory(SP, 4095 * (int32_t)size));
    a64_store(a, size, memory(LEFT, -256), V_TO);
    is("ldr %c21, [sp, %u]; stur %c21, [x10, -256]", scalar(size), 4095 * size, scalar(size));
    a64_access_and_step(a, LOAD, size, V_TO, LEFT, -3, PRE_INDEX);
    a64_access_and_step(a, STORE, size, V_TO, LEFT, 255, POST_INDEX);
    is("ldr %c21, [x10, -3]!; str %c21, [x10], 255", scalar(size), scalar(size));
    if (size >= 4) {
        a64_pair(a, LOAD, size, V_TO, V_THIRD, LEFT, -64 * (int32_t)size, NO_INDEX);
        is("ldp %c21, %c9, [x10, -%u]", scalar(size), scalar(size), 64 * size);
        a64_word(a, a64_aimed(load_literal(size, V_TO), -8));
        is("ldr %c21, #-8", scalar(size));
    }
    if (size == 16) return;
    char r = general(size);
    a64_load(a, size, TO, memory(LEFT, (int32_t)size));
    a64_store(a, size, indexed(LEFT, RIGHT, 0, 0), TO);
    is("ldr%s %c21, [x10, %u]; str%s %c21, [x10, x30]", suffix(size), r, size, suffix(size), r);
    if (size >= 4) {
        a64_pair(a, STORE, size, TO, THIRD, SP, 63 * (int32_t)size, PRE_INDEX);
        a64_pair(a, LOAD, size, TO, THIRD, SP, 16, POST_INDEX);
        is("stp %c21, %c9, [sp, %u]!; ldp %c21, %c9, [sp], 16", r, r, 63 * size, r, r);
        a64_word(a, a64_aimed(load_literal(size, TO), 8));
        is("ldr %c21, #8", r);
    }
    if (size == 8) return;
    a64_access_extended(a, LOAD_SIGNED, size, TO, LEFT, RIGHT, SXTW, floor_log2(size));
    is("ldrs%c x21, [x10, w30, sxtw%s]", "bhw"[floor_log2(size)],
       size == 1   ? ""
       : size == 2 ? " 1"
                   : " 2");
}

/* Each register starts as its number, 40 bits up. */
static void far_accesses(uint32_t size) {
    static const int32_t offsets[] = {0,      1,     255,     257,      4095,      4097,
                                      0x8000, 65535, 0x12340, 0x123457, 0x1000010, 0x3fffffff};
    for (size_t i = 0; i < 2 * COUNT_OF(offsets); i++) {
        int32_t offset = i % 2 ? -offsets[i / 2] : offsets[i / 2];
        for (Register base = FP; base <= SP; base += SP - FP) {
            uint64_t sum = ((uint64_t)base << 40) + (uint64_t)offset;
            a64_load(a, size, V_TO, memory(base, offset));
            is("[] = %" PRIu64, sum);
            a64_pair(a, STORE, 8, TO, THIRD, base, offset, NO_INDEX);
            is("[] = %" PRIu64, sum);
            for (uint32_t scale_log2 = 0; scale_log2 <= 4; scale_log2 += 2) {
                Address address = indexed(base, X3, scale_log2, offset);
                uint64_t whole = sum + ((uint64_t)X3 << 40 << scale_log2);
                a64_store(a, size, address, V_TO);
                is("[] = %" PRIu64, whole);
                a64_address(a, X3, address);
                is("x3 = %" PRIu64, whole);
            }
        }
    }
}

static void atomics(uint32_t size, char r) {
    EACH(op, OP(LDAR), OP(STLR), OP(LDXR), OP(LDAXR)) {
        a64_ordered(a, op->word, size, TO, LEFT);
        is("%s%s %c21, [x10]", op->name, suffix(size), r);
    }
    EACH(order, {0, ""}, {ACQUIRES, "a"}, {RELEASES, "l"}, {ACQUIRES | RELEASES, "al"}) {
        const char *acquires = order->word & ACQUIRES ? "a" : "";
        const char *releases = order->word & RELEASES ? "l" : "";
        EACH(op, OP(LDADD), OP(LDCLR), OP(LDEOR), OP(LDSET), OP(LDSMAX), OP(LDSMIN), OP(LDUMAX),
             OP(LDUMIN), OP(SWP)) {
            a64_update(a, op->word, order->word, size, TO, RIGHT, LEFT);
            is("%s%s%s %c30, %c21, [x10]", op->name, order->name, suffix(size), r, r);
        }
        a64_compare_and_swap(a, order->word, size, RIGHT, TO, LEFT);
        is("cas%s%s %c30, %c21, [x10]", order->name, suffix(size), r, r);
        a64_store_exclusive(a, order->word, size, RIGHT, TO, LEFT);
        is("st%sxr%s w30, %c21, [x10]", releases, suffix(size), r);
        a64_load_exclusive_pair(a, order->word, TO, THIRD, LEFT);
        a64_store_exclusive_pair(a, order->word, RIGHT, TO, THIRD, LEFT);
        is("ld%sxp x21, x9, [x10]; st%sxp w30, x21, x9, [x10]", acquires, releases);
    }
}

/* ---- Floats ---- */

static void floats(uint32_t size, char f) {
    EACH(op, OP(FMUL), OP(FDIV), OP(FADD), OP(FSUB), OP(FMAXNM), OP(FMINNM)) {
        a64_float_binary(a, op->word, size, V_TO, V_LEFT, V_RIGHT);
        is("%s %c21, %c10, %c30", op->name, f, f, f);
    }
    EACH(op, OP(FABS), OP(FNEG), OP(FSQRT), OP(FRINTP), OP(FRINTM), OP(FRINTZ), OP(FRINTA)) {
        a64_float_unary(a, op->word, size, V_TO, V_LEFT);
        is("%s %c21, %c10", op->name, f, f);
    }
    EACH(op, OP(FMADD), OP(FMSUB)) {
        a64_float_ternary(a, op->word, size, V_TO, V_LEFT, V_RIGHT, V_THIRD);
        is("%s %c21, %c10, %c30, %c9", op->name, f, f, f, f);
    }
    a64_float_compare(a, size, V_LEFT, V31);
    a64_float_compare(a, size, V_LEFT, ZR);
    a64_float_select(a, size, V_TO, V_LEFT, V_RIGHT, IF_LESS);
    is("fcmp %c10, %c31; fcmp %c10, 0.0; fcsel %c21, %c10, %c30, lt", f, f, f, f, f, f);
    for (uint32_t other = 2; other < size; other *= 2) {
        a64_float_resize(a, size, V_TO, other, V_LEFT);
        a64_float_resize(a, other, V_TO, size, V_LEFT);
        is("fcvt %c21, %c10; fcvt %c21, %c10", f, scalar(other), scalar(other), f);
    }
    for (uint32_t integer = 4; integer <= 8; integer += 4) {
        EACH(op, OP(SCVTF), OP(UCVTF)) {
            a64_convert(a, op->word, integer, size, V_TO, LEFT);
            is("%s %c21, %c10", op->name, f, general(integer));
        }
        EACH(op, OP(FCVTZS), OP(FCVTZU)) {
            a64_convert(a, op->word, integer, size, TO, V_LEFT);
            is("%s %c21, %c10", op->name, general(integer), f);
        }
    }
}

/* ---- Vectors ---- */

static const char *spelled(Shape shape) {
    static const char *const names[][2] = {{"8b", "16b"}, {"4h", "8h"}, {"2s", "4s"}, {"1d", "2d"}};
    return names[floor_log2(shape.lane_size)][shape.is_whole];
}

static void binary(const Op *op, Shape shape) {
    const char *s = spelled(shape);
    a64_vector(a, op->word, shape, V_TO, V_LEFT, V_RIGHT);
    is("%s v21.%s, v10.%s, v30.%s", op->name, s, s, s);
}

static void unary(const Op *op, Shape shape) {
    a64_vector_unary(a, op->word, shape, V_TO, V_LEFT);
    is("%s v21.%s, v10.%s", op->name, spelled(shape), spelled(shape));
}

static void any_lanes(Shape shape, const char *s) {
    uint32_t size = shape.lane_size, last = 16 / size - 1, width = 8 * size;
    char f = scalar(size), r = general(size);
    EACH(op, V(ADD), V(SUB), V(ADDP), V(SQADD), V(UQADD), V(SQSUB), V(UQSUB), V(CMEQ), V(CMTST),
         V(CMGT), V(CMHI), V(CMGE), V(CMHS), V(SSHL), V(USHL), V(UZP1), V(TRN1), V(ZIP1), V(UZP2),
         V(TRN2), V(ZIP2))
    binary(op, shape);
    EACH(op, V(ABS), V(NEG)) unary(op, shape);
    EACH(op, V(SSHR), V(USHR), V(SHL)) {
        a64_vector_shift(a, op->word, shape, V_TO, V_LEFT, width - 1);
        is("%s v21.%s, v10.%s, %u", op->name, s, s, width - 1);
    }
    a64_duplicate(a, shape, V_TO, LEFT, 0);
    a64_duplicate(a, shape, V_TO, V_LEFT, last);
    is("dup v21.%s, %c10; dup v21.%s, v10.%c[%u]", s, r, s, f, last);
    a64_insert_lane(a, size, V_TO, last, LEFT, 0);
    a64_insert_lane(a, size, V_TO, 1, V_LEFT, last);
    is("ins v21.%c[%u], %c10; ins v21.%c[1], v10.%c[%u]", f, last, r, f, f, last);
    a64_extract_lane(a, size, TO, V_LEFT, last);
    a64_extract_lane(a, size, V_TO, V_LEFT, last);
    is("umov %c21, v10.%c[%u]; dup %c21, v10.%c[%u]", r, f, last, f, f, last);
}

static void narrow_lanes(Shape shape, const char *s) {
    uint32_t size = shape.lane_size;
    const char *wide = spelled((Shape){(uint8_t)(2 * size), true}),
               *half = shape.is_whole ? "2" : "";
    EACH(op, V(MUL), V(MLA), V(SMAX), V(UMAX), V(SMIN), V(UMIN)) binary(op, shape);
    EACH(op, V(CLZ), V(REV64)) unary(op, shape);
    if (size <= 2) unary(&(Op)V(REV32), shape);
    EACH(op, V(SMULL), V(UMULL)) {
        a64_vector(a, op->word, shape, V_TO, V_LEFT, V_RIGHT);
        is("%s%s v21.%s, v10.%s, v30.%s", op->name, half, wide, s, s);
    }
    EACH(op, V(SSHLL), V(USHLL)) {
        a64_vector_shift(a, op->word, shape, V_TO, V_LEFT, 3);
        is("%s%s v21.%s, v10.%s, 3", op->name, half, wide, s);
    }
    a64_vector_shift(a, V_SHRN, shape, V_TO, V_LEFT, 3);
    a64_vector_unary(a, V_XTN, shape, V_TO, V_LEFT);
    is("shrn%s v21.%s, v10.%s, 3; xtn%s v21.%s, v10.%s", half, s, wide, half, s, wide);
    a64_vector_unary(a, V_UADDLP, shape, V_TO, V_LEFT);
    is("uaddlp v21.%s, v10.%s", spelled((Shape){(uint8_t)(2 * size), shape.is_whole}), s);
    if (size > 1) {
        a64_vector_unary(a, V_FCVTN, shape, V_TO, V_LEFT);
        a64_vector_unary(a, V_FCVTL, shape, V_TO, V_LEFT);
        is("fcvtn%s v21.%s, v10.%s; fcvtl%s v21.%s, v10.%s", half, s, wide, half, wide, s);
    }
    if (size == 4 && !shape.is_whole) return;
    EACH(op, V(ADDV), V(SMAXV), V(UMAXV), V(SMINV), V(UMINV)) {
        a64_vector_unary(a, op->word, shape, V_TO, V_LEFT);
        is("%s %c21, v10.%s", op->name, scalar(size), s);
    }
}

static void byte_lanes(Shape shape, const char *s) {
    EACH(op, V(AND), V(BIC), V(ORR), V(ORN), V(EOR), V(BSL), V(BIT), V(BIF)) binary(op, shape);
    EACH(op, V(CNT), V(NOT), V(RBIT), V(REV16)) unary(op, shape);
    EACH(op, V(TBL), V(TBX)) {
        a64_vector(a, op->word, shape, V_TO, V_LEFT, V_RIGHT);
        is("%s v21.%s, {v10.16b}, v30.%s", op->name, s, s);
    }
    a64_vector_window(a, shape.is_whole, V_TO, V_LEFT, V_RIGHT, 7);
    a64_repeat_byte(a, V_TO, 0xd9);
    is("ext v21.%s, v10.%s, v30.%s, 7; movi v21.16b, 0xd9", s, s, s);
}

static void float_lanes(Shape shape) {
    EACH(op, V(FADD), V(FSUB), V(FMUL), V(FDIV), V(FMAXNM), V(FMINNM), V(FCMEQ), V(FCMGE), V(FCMGT),
         V(FMLA))
    binary(op, shape);
    EACH(op, V(FABS), V(FNEG), V(FSQRT), V(FRINTM), V(FRINTP), V(FRINTZ), V(FRINTA), V(SCVTF),
         V(UCVTF), V(FCVTZS), V(FCVTZU))
    unary(op, shape);
}

static void vectors(Shape shape) {
    any_lanes(shape, spelled(shape));
    if (shape.lane_size < 8) narrow_lanes(shape, spelled(shape));
    if (shape.lane_size == 1) byte_lanes(shape, spelled(shape));
    if (shape.lane_size >= 4) float_lanes(shape);
}

/* ---- Branches ---- */

/* One step further it must refuse. */
static void at_both_ends(uint32_t word, const char *text, int64_t reach, int64_t step) {
    a64_word(a, a64_aimed(word, -reach));
    a64_word(a, a64_aimed(word, reach - step));
    a64_word(a, a64_aimed(word, reach) | a64_aimed(word, -reach - step));
    is("%s #%" PRId64 "; %s #%" PRId64 "; udf 0", text, -reach, text, reach - step);
}

static void branches(void) {
    at_both_ends(B, "b", JUMP_REACH, 4);
    at_both_ends(BL, "bl", JUMP_REACH, 4);
    at_both_ends(ADR | TO, "adr x21,", BRANCH_REACH, 1);
    at_both_ends(ADRP | TO, "adrp x21,", (int64_t)1 << 32, ISA_PAGE_SIZE);
    at_both_ends(branch_if(IF_LESS), "b.lt", BRANCH_REACH, 4);
    at_both_ends(opposite_branch(branch_if(IF_ABOVE)), "b.ls", BRANCH_REACH, 4);
    at_both_ends(branch_if_zero(4, TO, true), "cbz w21,", BRANCH_REACH, 4);
    at_both_ends(opposite_branch(branch_if_zero(8, TO, true)), "cbnz x21,", BRANCH_REACH, 4);
    at_both_ends(branch_if_bit(TO, 61, true), "tbnz x21, 61,", BIT_BRANCH_REACH, 4);
    at_both_ends(opposite_branch(branch_if_bit(TO, 2, true)), "tbz w21, 2,", BIT_BRANCH_REACH, 4);
    a64_call_indirect(a, true, TO);
    a64_call_indirect(a, false, TO);
    is("br x21; blr x21");
}

static void labels(void) {
    for (int is_large = false; is_large <= true; is_large++) {
        Label label = {0};
        a->is_large = is_large;
        a64_jump(a, IF_EQUAL, &label);
        a64_jump(a, ALWAYS, &label);
        a64_branch(a, branch_if_zero(8, TO, true), &label);
        a64_place(a, &label);
        a64_jump(a, IF_LESS, &label);
        is("%s; 1: b.lt 1b",
           is_large ? "b.ne #8; b 1f; b 1f; cbnz x21, #8; b 1f" : "b.eq 1f; b 1f; cbz x21, 1f");
    }
}

/* ---- What is written or changed after compiling ---- */

static void settled(void) {
    a64_word(a, ADRP | TO);
    a64_load(a, 8, TO, memory(TO, 0));
    a64_isa.settle(bytes, FIXUP_ADDRESS, -0x12008);
    is("adrp x21, #-0x13000; ldr x21, [x21, 0xff8]");
    a->next += 2 * INSTRUCTION_SIZE;
    a64_isa.settle(bytes, a64_isa.bypass_table(bytes), 0x7fff0123);
    is("adrp x21, #0x7fff0000; add x21, x21, 0x123");
    for (uint32_t size = 1; size <= 16; size *= 2) {
        a64_store(a, size, memory(LEFT, 0), V_TO);
        a64_isa.settle(bytes, FIXUP_WITHIN_PAGE, 0x5ff0);
        is("str %c21, [x10, 0xff0]", scalar(size));
    }
    a64_isa.write_jump(bytes, -0xffff8);
    a->next += 2 * INSTRUCTION_SIZE;
    is("ldr x16, #-0xffff8; br x16");
    a64_isa.write_jump(bytes, -0x1230008);
    a->next += 4 * INSTRUCTION_SIZE;
    is("adr x16, #0xfff8; mov w17, -0x1240000; ldr x16, [x16, w17, sxtw]; br x16");
}

int main(void) {
    for (uint32_t size = 4; size <= 8; size += 4) {
        three_registers(size, general(size));
        bits(size, general(size));
        choices(size, general(size));
        immediates(size, general(size));
        floats(size, scalar(size));
    }
    for (uint32_t size = 1; size <= 16; size *= 2) {
        accesses(size);
        far_accesses(size);
        if (size <= 8) atomics(size, general(size));
        if (size <= 8) vectors((Shape){(uint8_t)size, true});
        if (size <= 4) vectors((Shape){(uint8_t)size, false});
    }
    long_products();
    constants();
    moves();
    branches();
    labels();
    settled();
    return 0;
}
