/* Comparisons, and the choice between two values. */
#include "backend/a64/select.h"
#include "backend/native/fold.h"

/* Those for floats are false of a NaN, but for "not equal". */
const uint8_t a64_conditions[IR_PREDICATE_COUNT] = {
    [IR_EQ] = IF_EQUAL,          [IR_NE] = IF_NOT_EQUAL,
    [IR_UNSIGNED_LT] = IF_BELOW, [IR_UNSIGNED_LE] = IF_BELOW_OR_EQUAL,
    [IR_UNSIGNED_GT] = IF_ABOVE, [IR_UNSIGNED_GE] = IF_ABOVE_OR_EQUAL,
    [IR_SIGNED_LT] = IF_LESS,    [IR_SIGNED_LE] = IF_LESS_OR_EQUAL,
    [IR_SIGNED_GT] = IF_GREATER, [IR_SIGNED_GE] = IF_GREATER_OR_EQUAL,
    [IR_FLOAT_EQ] = IF_EQUAL,    [IR_FLOAT_NE] = IF_NOT_EQUAL,
    [IR_FLOAT_LT] = IF_BELOW,    [IR_FLOAT_LE] = IF_BELOW_OR_EQUAL,
    [IR_FLOAT_GT] = IF_GREATER,  [IR_FLOAT_GE] = IF_GREATER_OR_EQUAL};

static bool looks_at_sign(Condition condition) {
    return condition >= IF_GREATER_OR_EQUAL;
}

static inline void compare_values(Compiler *c, IrRef left, IrRef right, bool is_signed) {
    uint32_t size = working_size(type_of(c, left));
    Register reg = use_extended(c, left, is_signed, 4);
    if (is_constant_value(c, right))
        a64_immediate(&c->code, SUBS, size, ZR, reg, constant_bits(c, right, is_signed));
    else
        a64_compare(&c->code, size, reg, use_extended(c, right, is_signed, 4));
}

static Condition emit_comparison(Compiler *c, const IrInstruction *in) {
    if (ir_predicates[in->flags].is_float) return a64_compare_floats(c, in);
    if (type_of(c, in->a) == MACHINE_I128) return a64_compare_wide(c, in);
    bool swaps = is_constant_value(c, in->a);
    Condition condition = a64_conditions[swaps ? ir_predicates[in->flags].swapped : in->flags];
    compare_values(c, swaps ? in->b : in->a, swaps ? in->a : in->b, looks_at_sign(condition));
    return condition;
}

void a64_select_compare(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = emit_comparison(c, in);
    Register reg = destination(c);
    a64_set_if(&c->code, condition, reg);
    c->values[result].is_zero_extended = true;
    define_register(c, result, reg);
}

/* Sets the flags by the bool `a` of the instruction, and tells what then means true. */
static Condition set_flags(Compiler *c, const IrInstruction *in, IrRef user) {
    if (!c->values[user].fuses_condition) {
        a64_immediate(&c->code, ANDS, 4, ZR, use_register(c, in->a), 1);
        return IF_NOT_EQUAL;
    }
    IrRef opposite = negation_of(c, in->a);
    const IrInstruction *source = &c->instructions[opposite ? opposite : in->a];
    Condition condition =
        source->op == IR_COMPARE ? emit_comparison(c, source) : a64_of(c)->overflow;
    return opposite ? negated(condition) : condition;
}

uint32_t a64_test_condition(Compiler *c, const IrInstruction *in, IrRef user) {
    if (!c->values[user].fuses_condition && c->values[in->a].is_zero_extended)
        return branch_if_zero(4, use_register(c, in->a), false);
    return branch_if(set_flags(c, in, user));
}

static void choose(Compiler *c, Condition condition, IrRef if_true, IrRef otherwise, IrRef result) {
    Machine type = type_of(c, result);
    Register first = use_register(c, if_true), second = use_register(c, otherwise);
    Register to = result_register(c, bank_for(c, type));
    if (is_vector_register(to))
        a64_float_select(&c->code, size_of(type), to, first, second, condition);
    else
        a64_conditional(&c->code, CSEL, 8, to, first, second, condition);
    define_register(c, result, to);
}

void a64_select_choice(Compiler *c, const IrInstruction *in, IrRef result) {
    choose(c, set_flags(c, in, result), in->b, in->c, result);
}

void a64_select_memory_choice(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = set_flags(c, in, result);
    Pair chosen = a64_take_pair(c, in->b), otherwise = a64_take_pair(c, in->c);
    a64_conditional(&c->code, CSEL, 8, chosen.low, chosen.low, otherwise.low, condition);
    a64_conditional(&c->code, CSEL, 8, chosen.high, chosen.high, otherwise.high, condition);
    a64_define_pair(c, result, chosen);
}

void a64_select_extreme(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition is_further = in->op == IR_MIN_UNSIGNED   ? IF_BELOW
                           : in->op == IR_MAX_UNSIGNED ? IF_ABOVE
                           : in->op == IR_MIN_SIGNED   ? IF_LESS
                                                       : IF_GREATER;
    compare_values(c, in->a, in->b, looks_at_sign(is_further));
    choose(c, is_further, in->a, in->b, result);
}
