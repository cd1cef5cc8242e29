/* Integers of 128 bits. They live in memory, and pass through a pair of registers. */
#include "backend/x64/select.h"

typedef struct Pair {
    Register low, high;
} Pair;

static Operand high_half(Operand wide) {
    return displaced(wide, 8);
}

static Pair take_pair(Compiler *c, IrRef ref) {
    Register low = temporary(c, c->machine.general), high = temporary(c, c->machine.general);
    fetch_into(c, low, ref, 0);
    fetch_into(c, high, ref, 8);
    note_read(c, ref);
    return (Pair){low, high};
}

static void define_pair(Compiler *c, IrRef result, Pair pair) {
    Operand home = define_memory(c, result);
    asm_store(&c->code, 8, home, pair.low);
    asm_store(&c->code, 8, high_half(home), pair.high);
}

/* ---- Adding, logic and comparing ---- */

static void emit_on_pair(Assembler *a, Arithmetic op, Pair left, Operand right) {
    asm_arithmetic(a, op, 8, left.low, right);
    asm_arithmetic(a, op == ADD ? ADC : op == SUB ? SBB : op, 8, left.high, high_half(right));
}

void select_wide_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t ops[] = {
        [IR_ADD] = ADD, [IR_SUB] = SUB,          [IR_AND] = AND,         [IR_OR] = OR,
        [IR_XOR] = XOR, [IR_ADD_OVERFLOW] = ADD, [IR_SUB_OVERFLOW] = SUB};
    Pair left = take_pair(c, in->a);
    emit_on_pair(&c->code, ops[in->op], left, use_memory(c, in->b));
    define_pair(c, result, left);
    x64_of(c)->overflow = in->flags ? IF_OVERFLOW : IF_BELOW;
}

/* A subtraction in two steps leaves the zero flag to the second, so it only tells "less". */
Condition compare_wide(Compiler *c, const IrInstruction *in) {
    static const uint8_t conditions[IR_PREDICATE_COUNT] = {
        [IR_EQ] = IF_EQUAL,          [IR_NE] = IF_NOT_EQUAL,
        [IR_UNSIGNED_LT] = IF_BELOW, [IR_UNSIGNED_GE] = IF_ABOVE_OR_EQUAL,
        [IR_SIGNED_LT] = IF_LESS,    [IR_SIGNED_GE] = IF_GREATER_OR_EQUAL};
    bool swaps = !conditions[in->flags];
    IrPredicate predicate = swaps ? ir_predicates[in->flags].swapped : in->flags;
    Pair left = take_pair(c, swaps ? in->b : in->a);
    emit_on_pair(&c->code, SUB, left, use_memory(c, swaps ? in->a : in->b));
    if (predicate == IR_EQ || predicate == IR_NE)
        asm_arithmetic(&c->code, OR, 8, left.low, direct(left.high));
    return conditions[predicate];
}

/* ---- Multiplying and dividing ---- */

/* Into rdx and rax. */
static void multiply_halves(Assembler *a, Operand left, Operand right) {
    asm_load(a, 8, RAX, left);
    asm_unary(a, MUL, 8, right);
}

static void add_low_product(Assembler *a, Register sum, Operand left, Operand right) {
    asm_load(a, 8, SCRATCH, left);
    asm_op(a, sized(IMUL_BY, 8), SCRATCH, right);
    asm_arithmetic(a, ADD, 8, sum, direct(SCRATCH));
}

void select_wide_multiply(Compiler *c, const IrInstruction *in, IrRef result) {
    claim_registers(c, REGISTER_BIT(RAX) | REGISTER_BIT(RDX));
    Operand left = use_memory(c, in->a), right = use_memory(c, in->b);
    multiply_halves(&c->code, left, right);
    add_low_product(&c->code, RDX, high_half(left), right);
    add_low_product(&c->code, RDX, left, high_half(right));
    define_pair(c, result, (Pair){RAX, RDX});
}

/* Read as unsigned, a negative `factor` is 2^128 too large, and the product's top half `other`. */
static void correct_for_sign(Assembler *a, Pair top, Operand factor, Operand other) {
    asm_immediate(a, CMP, 8, high_half(factor), 0);
    Skip not_negative = asm_skip(a, IF_GREATER_OR_EQUAL);
    emit_on_pair(a, SUB, top, other);
    asm_land(a, not_negative);
}

/* Makes all 256 bits of the product. It fits when the top half only extends the bottom one. */
void select_wide_multiply_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    claim_registers(c, REGISTER_BIT(RAX) | REGISTER_BIT(RDX));
    Operand left = use_memory(c, in->a), right = use_memory(c, in->b);
    Pair bottom, top;
    Register *words[] = {&bottom.low, &bottom.high, &top.low, &top.high};
    for (size_t index = 0; index < COUNT_OF(words); index++)
        *words[index] = temporary(c, c->machine.general);

    multiply_halves(a, left, right);
    asm_move(a, bottom.low, RAX);
    asm_move(a, bottom.high, RDX);
    multiply_halves(a, high_half(left), high_half(right));
    asm_move(a, top.low, RAX);
    asm_move(a, top.high, RDX);
    for (uint32_t offset = 0; offset <= 8; offset += 8) {
        multiply_halves(a, displaced(left, offset), displaced(right, 8 - offset));
        asm_arithmetic(a, ADD, 8, bottom.high, direct(RAX));
        asm_arithmetic(a, ADC, 8, top.low, direct(RDX));
        asm_immediate(a, ADC, 8, direct(top.high), 0);
    }
    define_pair(c, result, bottom);

    if (in->flags) {
        correct_for_sign(a, top, left, right);
        correct_for_sign(a, top, right, left);
        asm_shift(a, SAR, 8, bottom.high, 63);
        asm_arithmetic(a, XOR, 8, top.low, direct(bottom.high));
        asm_arithmetic(a, XOR, 8, top.high, direct(bottom.high));
    }
    asm_arithmetic(a, OR, 8, top.low, direct(top.high));
    x64_of(c)->overflow = IF_NOT_EQUAL;
}

void select_wide_divide(Compiler *c, const IrInstruction *in, IrRef result) {
    call_helper(c, division_helper(in->op), result, in->operands, 2);
}

/* ---- Bits. The machine takes a count modulo 64, so its next bit moves whole halves. ---- */

static Pair take_shifted(Compiler *c, const IrInstruction *in) {
    claim_registers(c, REGISTER_BIT(RCX));
    use_in(c, RCX, in->b);
    return take_pair(c, in->a);
}

static Skip skip_unless_whole_half(Assembler *a) {
    asm_test_byte(a, direct(RCX), 64);
    return asm_skip(a, IF_EQUAL);
}

/* Shifts `receiver` by cl, filling it with bits of `giver`. */
static void shift_from(Assembler *a, bool is_left, Register receiver, Register giver) {
    asm_op(a, sized(is_left ? SHLD_CL : SHRD_CL, 8), giver, direct(receiver));
}

void select_wide_shift(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair pair = take_shifted(c, in);
    Shift op = in->op == IR_SHL ? SHL : in->op == IR_SHR_SIGNED ? SAR : SHR;
    Register giver = op == SHL ? pair.low : pair.high, receiver = op == SHL ? pair.high : pair.low;
    shift_from(a, op == SHL, receiver, giver);
    asm_shift_by_cl(a, op, 8, giver);
    Skip done = skip_unless_whole_half(a);
    asm_move(a, receiver, giver);
    if (op == SAR)
        asm_shift(a, SAR, 8, giver, 63);
    else
        asm_constant(a, giver, 0);
    asm_land(a, done);
    define_pair(c, result, pair);
}

void select_wide_rotate(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair pair = take_shifted(c, in);
    asm_move(a, SCRATCH, pair.high);
    shift_from(a, in->op == IR_ROTATE_LEFT, pair.high, pair.low);
    shift_from(a, in->op == IR_ROTATE_LEFT, pair.low, SCRATCH);
    Skip done = skip_unless_whole_half(a);
    asm_op(a, sized(XCHG, 8), pair.low, direct(pair.high));
    asm_land(a, done);
    define_pair(c, result, pair);
}

void select_wide_count(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair pair = take_pair(c, in->a);
    bool is_leading = in->op == IR_LEADING_ZEROS;
    Register first = is_leading ? pair.high : pair.low, second = is_leading ? pair.low : pair.high;
    if (in->op == IR_POPULATION) {
        asm_op(a, sized(POPCNT, 8), first, direct(first));
        asm_op(a, sized(POPCNT, 8), second, direct(second));
    } else {
        count_zeros_in(c, first, 64, is_leading);
        count_zeros_in(c, second, 64, is_leading);
        asm_immediate(a, CMP, 4, direct(first), 64);
        Skip all_zeros = asm_skip(a, IF_EQUAL);
        asm_constant(a, second, 0);
        asm_land(a, all_zeros);
    }
    asm_arithmetic(a, ADD, 4, first, direct(second));
    asm_constant(a, second, 0);
    define_pair(c, result, (Pair){first, second});
}

void select_wide_byte_swap(Compiler *c, const IrInstruction *in, IrRef result) {
    Pair pair = take_pair(c, in->a);
    asm_byte_swap(&c->code, 8, pair.low);
    asm_byte_swap(&c->code, 8, pair.high);
    define_pair(c, result, (Pair){pair.high, pair.low});
}
