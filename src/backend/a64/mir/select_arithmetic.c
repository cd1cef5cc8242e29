/* Sums, products and quotients of up to 64 bits. */
#include "backend/a64/mir/select.h"

static ValueId add_binary(Selection *s, Binary op, uint32_t size, ValueId result, ValueId left,
                          ValueId right) {
    return a64_add_word(s, op | integer_size(size), result, left, right);
}

/* ---- Products ---- */

typedef struct Product {
    uint32_t word; /* which adds it to another */
    ValueId left, right;
} Product;

static bool is_within_word(const Selection *s, Ref ref, bool is_signed) {
    uint64_t number = number_at(s->g, ref);
    if (is_constant(s->g, ref))
        return is_signed ? number == (uint64_t)(int32_t)number : number <= UINT32_MAX;
    Widening w = a64_widening(s, ref);
    if (w.size == 4) return w.is_signed == is_signed;
    return w.size && (is_signed || !w.is_signed);
}

static ValueId lower_half(Selection *s, Ref ref) {
    Widening w = a64_widening(s, ref);
    return value_of(s, w.size == 4 && is_spare(s, ref) ? w.source : ref);
}

/* A long product of two words needs neither of them extended. */
static Product product_of(Selection *s, NodeForm f) {
    for (int is_signed = 0; is_signed < 2 && type_size(f.type) == 8; is_signed++) {
        if (!is_within_word(s, f.a, is_signed) || !is_within_word(s, f.b, is_signed)) continue;
        ValueId left = lower_half(s, f.a);
        return (Product){(is_signed ? SMADDL : UMADDL) | integer_size(8), left, lower_half(s, f.b)};
    }
    ValueId left = value_of(s, f.a);
    return (Product){MADD | integer_size(working_size(f.type)), left, value_of(s, f.b)};
}

static void add_product(Selection *s, ValueId result, Product p, bool subtracts, ValueId other) {
    a64_add_word(s, p.word | (subtracts ? MSUB ^ MADD : 0), result, p.left, p.right);
    a64_add_source(s, other, FIELD_A);
}

/* The shift that makes a product with it one addition, or zero. */
static uint32_t shift_for_factor(const Graph *g, Ref factor) {
    uint64_t rest = number_at(g, factor) - 1;
    return is_constant(g, factor) && rest > 1 && is_power_of_two(rest) ? floor_log2(rest) : 0;
}

void a64_choose_product(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    ValueId result = value_of(s, ref);
    uint32_t count = shift_for_factor(s->g, f.b);
    if (f.op == OP_MULTIPLY_HIGH) {
        ValueId left = value_of(s, f.a);
        add_binary(s, f.flags ? SMULH : UMULH, 8, result, left, value_of(s, f.b));
    } else if (count) {
        a64_add_word(s, WORD_OF(a64_shifted, ADD, working_size(f.type), X0, X0, X0, LSL, count),
                     result, value_of(s, f.a), value_of(s, f.a));
    } else {
        Product p = product_of(s, f);
        add_product(s, result, p, false, number_value(s, 0));
    }
}

/* ---- Sums ---- */

/* Two additions take any number of 24 bits. */
void a64_add_number(Selection *s, ValueId result, uint32_t size, Ref left, int64_t number) {
    int64_t low = number % (1 << 12);
    uint32_t whole = a64_with_immediate(ADD, size, (uint64_t)number),
             upper = a64_with_immediate(ADD, size, (uint64_t)(number - low));
    ValueId from = value_of(s, left);
    if (whole)
        a64_add_word(s, whole, result, from, 0);
    else if (upper && !block_at(s->g, node_at(s->g, s->at)->block)->loop)
        a64_add_word(s, a64_with_immediate(ADD, size, (uint64_t)low), result,
                     a64_add_word(s, upper, new_word(s), from, 0), 0);
    else
        add_binary(s, ADD, size, result, from,
                   number_value(s, size == 8 ? (uint64_t)number : (uint32_t)number));
}

/* Adding a widened comparison is a choice of the other operand, or of that plus one. */
static bool try_counting(Selection *s, Ref ref, Ref counter, Ref step) {
    if (!can_fold(s, step, IR_ZERO_EXTEND)) return false;
    Ref test = node_at(s->g, step)->a;
    if (!can_fold(s, test, IR_COMPARE) || !is_plain_comparison(s->g, form_at(s->g, test)))
        return false;
    ValueId value = value_of(s, counter);
    a64_add_choice(s, CSINC, ref, negated(a64_test(s, test)), value, value);
    return true;
}

static bool is_spare_product(const Selection *s, Ref ref) {
    return can_fold(s, ref, IR_MUL) && !shift_for_factor(s->g, node_at(s->g, ref)->b);
}

/* A scaled product with a constant is a product with a larger one. */
static bool try_scaled_product(Selection *s, Ref ref, uint32_t count) {
    NodeForm f = form_at(s->g, ref), product = form_at(s->g, f.b);
    if (!can_fold(s, f.b, IR_MUL) || !is_constant(s->g, product.b) ||
        number_at(s->g, product.b) > (uint64_t)INT32_MAX >> count)
        return false;
    Widening w = a64_widening(s, product.a);
    uint32_t word = w.size != 4 ? MADD : w.is_signed ? SMADDL : UMADDL;
    ValueId left = lower_half(s, product.a),
            right = number_value(s, number_at(s->g, product.b) << count);
    add_product(s, value_of(s, ref), (Product){word | integer_size(8), left, right}, false,
                value_of(s, f.a));
    return true;
}

static void add_modified(Selection *s, Ref ref, Binary op, uint32_t count) {
    NodeForm f = form_at(s->g, ref);
    Modified right = a64_arithmetic_operand(s, f.b, count);
    if (!right.fields && (op == ADD || op == ADDS)) {
        Modified left = a64_arithmetic_operand(s, f.a, 0);
        if (left.fields) right = left, f.a = f.b;
    }
    ValueId result = value_of(s, ref), left = value_of(s, f.a);
    add_binary(s, op | right.fields, working_size(f.type), result, left, value_of(s, right.ref));
}

void a64_add_sum(Selection *s, Ref ref, Binary op, uint32_t count) {
    NodeForm f = form_at(s->g, ref);
    if (count && try_scaled_product(s, ref, count)) return;
    bool swaps = op == ADD && !is_spare_product(s, f.b);
    if (count || !is_spare_product(s, swaps ? f.a : f.b)) {
        add_modified(s, ref, op, count);
        return;
    }
    Product p = product_of(s, form_at(s->g, swaps ? f.a : f.b));
    ValueId result = value_of(s, ref);
    add_product(s, result, p, op == SUB, value_of(s, swaps ? f.b : f.a));
}

void a64_choose_sum(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == IR_SUB)
        a64_add_sum(s, ref, SUB, 0);
    else if (is_constant(s->g, f.b))
        a64_add_number(s, value_of(s, ref), working_size(f.type), f.a,
                       signed_value(f.type, number_at(s->g, f.b)));
    else if (!try_counting(s, ref, f.a, f.b) && !try_counting(s, ref, f.b, f.a))
        a64_add_sum(s, ref, ADD, 0);
}

/* ---- Quotients ---- */

void a64_choose_quotient(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool is_signed = f.op == IR_DIV_SIGNED || f.op == IR_REM_SIGNED,
         is_rest = f.op == IR_REM_SIGNED || f.op == IR_REM_UNSIGNED;
    uint32_t size = working_size(f.type);
    ValueId dividend = a64_widened(s, f.a, is_signed, size),
            divisor = a64_widened(s, f.b, is_signed, size);
    ValueId quotient = add_binary(s, is_signed ? SDIV : UDIV, size,
                                  is_rest ? new_word(s) : value_of(s, ref), dividend, divisor);
    if (is_rest)
        add_product(s, value_of(s, ref), (Product){MADD | integer_size(size), quotient, divisor},
                    true, dividend);
}

/* ---- Overflows ---- */

Condition a64_overflow_condition(NodeForm form) {
    if (form.op == IR_MUL_OVERFLOW || type_size(form.type) < 4) return IF_NOT_EQUAL;
    return form.flags ? IF_OVERFLOW : form.op == IR_ADD_OVERFLOW ? IF_ABOVE_OR_EQUAL : IF_BELOW;
}

/* The exact result is worked out, and compared with what its type keeps of it. */
static void overflow_by_widening(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(f.type), exact = size == 4 ? 8 : 4;
    Binary op = f.op == IR_ADD_OVERFLOW   ? ADD
                : f.op == IR_SUB_OVERFLOW ? SUB
                : size < 4                ? MUL
                : f.flags                 ? SMULL
                                          : UMULL;
    ValueId left = a64_widened(s, f.a, f.flags, 4), right = a64_widened(s, f.b, f.flags, 4);
    ValueId result = add_binary(s, op, exact, value_of(s, ref), left, right);
    a64_add_word(s, WORD_OF(a64_extended, SUBS, exact, ZR, X0, X0, extension(size, f.flags), 0), 0,
                 result, result);
}

static void overflow_by_halves(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    ValueId left = value_of(s, f.a), right = value_of(s, f.b);
    ValueId high = add_binary(s, f.flags ? SMULH : UMULH, 8, new_word(s), left, right);
    ValueId low = add_binary(s, MUL, 8, value_of(s, ref), left, right);
    a64_add_word(s, WORD_OF(a64_shifted, SUBS, 8, ZR, X0, X0, ASR, 63), 0, high,
                 f.flags ? low : number_value(s, 0));
}

static void overflow_by_flags(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Binary op = f.op == IR_ADD_OVERFLOW ? ADDS : SUBS;
    uint32_t word = is_constant(s->g, f.b)
                        ? a64_with_immediate(op, type_size(f.type), number_at(s->g, f.b))
                        : 0;
    ValueId result = value_of(s, ref);
    word ? (void)a64_add_word(s, word, result, value_of(s, f.a), 0) : add_modified(s, ref, op, 0);
}

void a64_choose_overflow(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(f.type);
    if (f.op != IR_MUL_OVERFLOW && size >= 4)
        overflow_by_flags(s, ref);
    else
        size == 8 ? overflow_by_halves(s, ref) : overflow_by_widening(s, ref);
    sets_flags(s);
    Ref flag = overflow_flag_of(s->g, ref);
    if (flag && is_needed(s, flag)) a64_add_set(s, value_of(s, flag), a64_overflow_condition(f));
}
