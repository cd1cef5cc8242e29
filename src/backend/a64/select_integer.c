/* Integers of up to 64 bits. */
#include "backend/a64/select.h"

/* ---- Adding and logic ---- */

static inline void emit_arithmetic(Compiler *c, const IrInstruction *in, IrRef result, Binary op) {
    bool swaps = op != SUB && op != SUBS && is_constant_value(c, in->a);
    IrRef left = swaps ? in->b : in->a, right = swaps ? in->a : in->b;
    uint32_t size = working_size(in->type);
    Register to;
    if (is_constant_value(c, right)) {
        Register from = use_register(c, left);
        a64_immediate(&c->code, op, size, to = destination(c), from, constant_bits(c, right, true));
    } else {
        Register first = use_or_zero(c, left), second = use_register(c, right);
        a64_binary(&c->code, op, size, to = destination(c), first, second);
    }
    define_register(c, result, to);
}

void a64_select_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const Binary ops[] = {
        [IR_ADD] = ADD, [IR_SUB] = SUB, [IR_AND] = AND, [IR_OR] = ORR, [IR_XOR] = EOR};
    emit_arithmetic(c, in, result, ops[in->op]);
}

/* A narrow sum is made in the highest bits, where it sets the flags. A subtraction borrows when it
 * does not carry. */
void a64_select_add_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Binary op = in->op == IR_ADD_OVERFLOW ? ADDS : SUBS;
    a64_of(c)->overflow = in->flags ? IF_OVERFLOW : op == ADDS ? IF_ABOVE_OR_EQUAL : IF_BELOW;
    if (size_of(in->type) >= 4) {
        emit_arithmetic(c, in, result, op);
        return;
    }
    uint32_t unused_bits = 32 - machine_bits(in->type);
    Register left = use_register(c, in->a), right = use_register(c, in->b), to = destination(c);
    a64_shift(a, LSL, 4, SCRATCH, left, unused_bits);
    a64_shifted(a, op, 4, to, SCRATCH, right, LSL, unused_bits);
    a64_shift(a, LSR, 4, to, to, unused_bits);
    define_register(c, result, to);
}

void a64_select_overflowed(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    Register reg = temporary(c, GENERAL_REGISTERS);
    a64_set_if(&c->code, a64_of(c)->overflow, reg);
    c->values[result].is_zero_extended = true;
    define_register(c, result, reg);
}

/* ---- Multiplying and dividing ---- */

void a64_select_multiply(Compiler *c, const IrInstruction *in, IrRef result) {
    Register left = use_register(c, in->a), right = use_register(c, in->b), to = destination(c);
    a64_binary(&c->code, MUL, working_size(in->type), to, left, right);
    define_register(c, result, to);
}

/* It fits when the whole product only extends its lower part. */
void a64_select_multiply_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    bool is_signed = in->flags;
    uint32_t size = size_of(in->type);
    Register left = use_extended(c, in->a, is_signed, 4);
    Register right = use_extended(c, in->b, is_signed, 4), to = destination(c);
    if (size == 8) {
        a64_binary(a, is_signed ? SMULH : UMULH, 8, SCRATCH, left, right);
        a64_binary(a, MUL, 8, to, left, right);
        a64_shifted(a, SUBS, 8, ZR, SCRATCH, is_signed ? to : ZR, ASR, 63);
    } else {
        a64_binary(a, is_signed ? SMULL : UMULL, 8, to, left, right);
        a64_extended(a, SUBS, 8, ZR, to, to, extension(size, is_signed), 0);
    }
    a64_of(c)->overflow = IF_NOT_EQUAL;
    define_register(c, result, to);
}

/* Unsigned. */
static void divide_by_power_of_two(Compiler *c, const IrInstruction *in, IrRef result) {
    uint64_t divisor = constant_bits(c, in->b, false);
    Register from = use_register(c, in->a), to = destination(c);
    if (in->op == IR_DIV_UNSIGNED)
        a64_bit_field(&c->code, UBFM, 8, to, from, floor_log2(divisor), machine_bits(in->type) - 1);
    else
        a64_immediate(&c->code, AND, 8, to, from, divisor - 1);
    define_register(c, result, to);
}

void a64_select_divide(Compiler *c, const IrInstruction *in, IrRef result) {
    bool is_signed = in->op == IR_DIV_SIGNED || in->op == IR_REM_SIGNED;
    bool is_quotient = in->op == IR_DIV_SIGNED || in->op == IR_DIV_UNSIGNED;
    if (!is_signed && is_constant_value(c, in->b) &&
        is_power_of_two(constant_bits(c, in->b, false))) {
        divide_by_power_of_two(c, in, result);
        return;
    }
    uint32_t size = working_size(in->type);
    Register left = use_extended(c, in->a, is_signed, 4);
    Register right = use_extended(c, in->b, is_signed, 4), to = destination(c);
    a64_binary(&c->code, is_signed ? SDIV : UDIV, size, is_quotient ? to : SCRATCH, left, right);
    if (!is_quotient) a64_ternary(&c->code, MSUB, size, to, SCRATCH, right, left);
    define_register(c, result, to);
}

/* ---- Bits ---- */

/* A shift to the right takes just the value's own bits. */
static void shift_by_constant(Compiler *c, const IrInstruction *in, IrRef result, Shift shift) {
    uint32_t size = working_size(in->type), top = machine_bits(in->type) - 1;
    uint64_t number = constant_bits(c, in->b, false);
    uint32_t count = (in->op == IR_ROTATE_LEFT ? -number : number) & top;
    Register from = use_register(c, in->a), to = destination(c);
    if (shift == LSR || shift == ASR)
        a64_bit_field(&c->code, shift == ASR ? SBFM : UBFM, size, to, from, count, top);
    else
        a64_shift(&c->code, shift, size, to, from, count);
    define_register(c, result, to);
}

/* Narrow rotations have been lowered. */
void a64_select_shift(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t shifts[] = {[IR_SHL] = LSL,
                                     [IR_SHR_UNSIGNED] = LSR,
                                     [IR_SHR_SIGNED] = ASR,
                                     [IR_ROTATE_LEFT] = ROR,
                                     [IR_ROTATE_RIGHT] = ROR};
    static const Binary by_register[] = {[LSL] = LSLV, [LSR] = LSRV, [ASR] = ASRV, [ROR] = RORV};
    Shift shift = shifts[in->op];
    if (is_constant_value(c, in->b)) {
        shift_by_constant(c, in, result, shift);
        return;
    }
    Register from = use_extended(c, in->a, shift == ASR, shift == LSL ? 1 : 4);
    Register count = use_register(c, in->b), to = destination(c);
    if (in->op == IR_ROTATE_LEFT) {
        a64_binary(&c->code, SUB, 4, SCRATCH, ZR, count);
        count = SCRATCH;
    }
    a64_binary(&c->code, by_register[shift], working_size(in->type), to, from, count);
    define_register(c, result, to);
}

/* The count is of leading zeros either way, and a bit just past a narrow value ends it. */
void a64_select_count_zeros(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = working_size(in->type), unused_bits = 8 * size - machine_bits(in->type);
    Register from = use_register(c, in->a), to = destination(c);
    if (in->op == IR_TRAILING_ZEROS)
        a64_unary(a, RBIT, size, to, from);
    else
        a64_shift(a, LSL, size, to, from, unused_bits);
    if (unused_bits) a64_immediate(a, ORR, size, to, to, 1U << (unused_bits - 1));
    a64_unary(a, CLZ, size, to, to);
    define_register(c, result, to);
}

void a64_count_ones(Assembler *a, Shape shape, Register to) {
    a64_vector_unary(a, V_CNT, shape, SCRATCH_VECTOR, SCRATCH_VECTOR);
    a64_vector_unary(a, V_ADDV, shape, SCRATCH_VECTOR, SCRATCH_VECTOR);
    a64_move(a, to, SCRATCH_VECTOR);
}

void a64_select_population(Compiler *c, const IrInstruction *in, IrRef result) {
    Register from = use_extended(c, in->a, false, 8), to = destination(c);
    a64_move(&c->code, SCRATCH_VECTOR, from);
    a64_count_ones(&c->code, (Shape){1, false}, to);
    define_register(c, result, to);
}

void a64_select_byte_swap(Compiler *c, const IrInstruction *in, IrRef result) {
    Register from = use_register(c, in->a), to = destination(c);
    a64_unary(&c->code, in->type == MACHINE_I16 ? REV16 : REV, working_size(in->type), to, from);
    define_register(c, result, to);
}
