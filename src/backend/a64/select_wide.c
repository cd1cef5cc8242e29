/* Integers of 128 bits. */
#include "backend/a64/select.h"

Pair a64_take_pair(Compiler *c, IrRef ref) {
    Pair pair = temporary_pair(c);
    if (c->values[ref].kind == VALUE_COMPUTED) {
        a64_pair(&c->code, LOAD, 8, pair.low, pair.high, FP, use_in_frame(c, ref), NO_INDEX);
    } else {
        fetch_into(c, pair.low, ref, 0);
        fetch_into(c, pair.high, ref, 8);
    }
    return pair;
}

void a64_define_pair(Compiler *c, IrRef result, Pair pair) {
    a64_pair(&c->code, STORE, 8, pair.low, pair.high, FP, define_in_frame(c, result), NO_INDEX);
}

/* ---- Adding, logic and comparing ---- */

static void emit_on_pair(Assembler *a, Binary op, Pair left, Pair right) {
    a64_binary(a, op, 8, left.low, left.low, right.low);
    a64_binary(a, op == ADDS ? ADCS : op == SUBS ? SBCS : op, 8, left.high, left.high, right.high);
}

void a64_select_wide_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const Binary ops[] = {
        [IR_ADD] = ADDS, [IR_SUB] = SUBS,          [IR_AND] = AND,          [IR_OR] = ORR,
        [IR_XOR] = EOR,  [IR_ADD_OVERFLOW] = ADDS, [IR_SUB_OVERFLOW] = SUBS};
    Binary op = ops[in->op];
    Pair left = a64_take_pair(c, in->a);
    emit_on_pair(&c->code, op, left, a64_take_pair(c, in->b));
    a64_define_pair(c, result, left);
    a64_of(c)->overflow = in->flags ? IF_OVERFLOW : op == ADDS ? IF_ABOVE_OR_EQUAL : IF_BELOW;
}

static void test_equality(Assembler *a, Pair left, Pair right) {
    a64_compare(a, 8, left.low, right.low);
    a64_compare_if(a, 8, left.high, right.high, IF_EQUAL, 0);
}

/* A subtraction in two steps leaves the zero flag to the second, so it only tells "less". */
Condition a64_compare_wide(Compiler *c, const IrInstruction *in) {
    IrPredicate predicate = in->flags;
    bool swaps = predicate == IR_UNSIGNED_GT || predicate == IR_UNSIGNED_LE ||
                 predicate == IR_SIGNED_GT || predicate == IR_SIGNED_LE;
    Pair left = a64_take_pair(c, swaps ? in->b : in->a);
    Pair right = a64_take_pair(c, swaps ? in->a : in->b);
    if (predicate == IR_EQ || predicate == IR_NE)
        test_equality(&c->code, left, right);
    else
        emit_on_pair(&c->code, SUBS, left, right);
    return a64_conditions[swaps ? ir_predicates[predicate].swapped : predicate];
}

/* ---- Multiplying and dividing ---- */

static void multiply_halves(Assembler *a, Pair product, Register left, Register right) {
    a64_binary(a, MUL, 8, product.low, left, right);
    a64_binary(a, UMULH, 8, product.high, left, right);
}

void a64_select_wide_multiply(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair left = a64_take_pair(c, in->a), right = a64_take_pair(c, in->b);
    Pair product = temporary_pair(c);
    multiply_halves(a, product, left.low, right.low);
    a64_ternary(a, MADD, 8, product.high, left.high, right.low, product.high);
    a64_ternary(a, MADD, 8, product.high, left.low, right.high, product.high);
    a64_define_pair(c, result, product);
}

/* Of a product of 256 bits, one that belongs in the middle. */
static void add_cross_product(Assembler *a, Pair bottom, Pair top, Register left, Register right) {
    Pair cross = {SCRATCH, SPARE};
    multiply_halves(a, cross, left, right);
    emit_on_pair(a, ADDS, (Pair){bottom.high, top.low}, cross);
    a64_binary(a, ADC, 8, top.high, top.high, ZR);
}

/* Read as unsigned, a negative `factor` is 2^128 too large, and the product's top half `other`. */
static void correct_for_sign(Assembler *a, Pair top, Pair factor, Pair other) {
    Skip not_negative = a64_skip(a, branch_if_bit(factor.high, 63, false));
    emit_on_pair(a, SUBS, top, other);
    a64_land(a, not_negative);
}

/* Makes all 256 bits of the product. It fits when the top half only extends the bottom one. */
void a64_select_wide_multiply_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair left = a64_take_pair(c, in->a), right = a64_take_pair(c, in->b);
    Pair bottom = temporary_pair(c), top = temporary_pair(c), extended = {ZR, ZR};
    multiply_halves(a, bottom, left.low, right.low);
    multiply_halves(a, top, left.high, right.high);
    add_cross_product(a, bottom, top, left.low, right.high);
    add_cross_product(a, bottom, top, left.high, right.low);
    a64_define_pair(c, result, bottom);
    if (in->flags) {
        correct_for_sign(a, top, left, right);
        correct_for_sign(a, top, right, left);
        a64_shift(a, ASR, 8, SCRATCH, bottom.high, 63);
        extended = (Pair){SCRATCH, SCRATCH};
    }
    test_equality(a, top, extended);
    a64_of(c)->overflow = IF_NOT_EQUAL;
}

void a64_select_wide_divide(Compiler *c, const IrInstruction *in, IrRef result) {
    a64_call_helper(c, division_helper(in->op), result, in->operands, 2);
}

/* ---- Bits. The machine takes a count modulo 64, so its next bit moves whole halves. ---- */

/* Shifts `receiver`, and fills it with bits of `giver`. Those move by 64 less the count, which is
 * done as one and then the count's complement, since it may be 64. */
static void shift_from(Assembler *a, bool is_left, Register to, Register receiver, Register giver,
                       Register count) {
    a64_binary(a, ORN, 4, SPARE, ZR, count);
    a64_shift(a, is_left ? LSR : LSL, 8, SCRATCH, giver, 1);
    a64_binary(a, is_left ? LSRV : LSLV, 8, SCRATCH, SCRATCH, SPARE);
    a64_binary(a, is_left ? LSLV : LSRV, 8, to, receiver, count);
    a64_binary(a, ORR, 8, to, to, SCRATCH);
}

static Condition test_whole_half(Assembler *a, Register count) {
    a64_immediate(a, ANDS, 4, ZR, count, 64);
    return IF_NOT_EQUAL;
}

void a64_select_wide_shift(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    bool is_left = in->op == IR_SHL, is_signed = in->op == IR_SHR_SIGNED;
    Pair pair = a64_take_pair(c, in->a);
    Register count = a64_take_pair(c, in->b).low;
    Register giver = is_left ? pair.low : pair.high, receiver = is_left ? pair.high : pair.low;
    shift_from(a, is_left, receiver, receiver, giver, count);
    a64_binary(a, is_left ? LSLV : is_signed ? ASRV : LSRV, 8, giver, giver, count);
    if (is_signed) a64_shift(a, ASR, 8, SCRATCH, giver, 63);
    Condition is_far = test_whole_half(a, count);
    a64_conditional(a, CSEL, 8, receiver, giver, receiver, is_far);
    a64_conditional(a, CSEL, 8, giver, is_signed ? SCRATCH : ZR, giver, is_far);
    a64_define_pair(c, result, pair);
}

void a64_select_wide_rotate(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair pair = a64_take_pair(c, in->a), turned = temporary_pair(c);
    Register count = a64_take_pair(c, in->b).low;
    shift_from(a, in->op == IR_ROTATE_LEFT, turned.low, pair.low, pair.high, count);
    shift_from(a, in->op == IR_ROTATE_LEFT, turned.high, pair.high, pair.low, count);
    Condition is_far = test_whole_half(a, count);
    a64_conditional(a, CSEL, 8, pair.low, turned.high, turned.low, is_far);
    a64_conditional(a, CSEL, 8, pair.high, turned.low, turned.high, is_far);
    a64_define_pair(c, result, pair);
}

static void count_leading_zeros(Assembler *a, Register to, Pair pair) {
    a64_unary(a, CLZ, 8, SCRATCH, pair.low);
    a64_compare(a, 8, pair.high, ZR);
    a64_conditional(a, CSEL, 8, SCRATCH, SCRATCH, ZR, IF_EQUAL);
    a64_unary(a, CLZ, 8, to, pair.high);
    a64_binary(a, ADD, 8, to, to, SCRATCH);
}

/* Gives the halves exchanged. */
static Pair reverse(Assembler *a, Unary op, Pair pair) {
    a64_unary(a, op, 8, pair.low, pair.low);
    a64_unary(a, op, 8, pair.high, pair.high);
    return (Pair){pair.high, pair.low};
}

void a64_select_wide_count(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Pair pair = a64_take_pair(c, in->a);
    if (in->op == IR_POPULATION) {
        a64_move(a, SCRATCH_VECTOR, pair.low);
        a64_insert_lane(a, 8, SCRATCH_VECTOR, 1, pair.high, 0);
        a64_count_ones(a, WHOLE_BYTES, pair.low);
    } else {
        count_leading_zeros(a, pair.low,
                            in->op == IR_LEADING_ZEROS ? pair : reverse(a, RBIT, pair));
    }
    a64_define_pair(c, result, (Pair){pair.low, ZR});
}

void a64_select_wide_byte_swap(Compiler *c, const IrInstruction *in, IrRef result) {
    a64_define_pair(c, result, reverse(&c->code, REV, a64_take_pair(c, in->a)));
}
