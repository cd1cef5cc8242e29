/* Comparisons, and what reads their flags: choices and branches. */
#include "backend/a64/mir/select.h"

/* Of comparisons that are joined by "and" and "or". */
enum { LONGEST_CHAIN = 4 };

static void add_test(Selection *s, uint32_t word, ValueId left, ValueId right) {
    a64_add_word(s, word | operands(ZR, X0, X0), 0, left, right);
    sets_flags(s);
}

/* ---- Words ---- */

/* Afterwards "not equal" tells that some bit is set in both. */
static void test_mask(Selection *s, Ref word, Ref mask) {
    uint32_t size = working_size(type_at(s->g, word));
    if (is_constant(s->g, mask)) {
        uint64_t bits = number_at(s->g, mask);
        uint32_t test = a64_with_immediate(ANDS, size, bits);
        ValueId left = value_of(s, word);
        add_test(s, test ? test : ANDS | integer_size(size), left, test ? 0 : value_of(s, mask));
        return;
    }
    Modified right = a64_logical_operand(s, mask);
    ValueId left = a64_widened(s, word, false, size);
    add_test(s, ANDS | integer_size(size) | right.fields, left, value_of(s, right.ref));
}

static bool compares_with_zero(const Graph *g, NodeForm f) {
    return f.flags <= IR_NE && is_number(g, f.b, 0);
}

static bool is_signed_test(NodeForm f) {
    return f.flags >= IR_SIGNED_LT && f.flags <= IR_SIGNED_GE;
}

/* As the comparison's operand is extended. */
static uint64_t compared_number(const Graph *g, NodeForm f) {
    uint64_t bits = number_at(g, f.b);
    return is_signed_test(f) ? (uint64_t)signed_value(type_at(g, f.b), bits) : bits;
}

static ValueId compared_value(Selection *s, NodeForm f, Ref operand) {
    Machine type = type_at(s->g, operand);
    if (type_size(type) < 4 && operand == f.b && is_constant(s->g, operand))
        return number_value(s, (uint32_t)compared_number(s->g, f));
    return a64_widened(s, operand, is_signed_test(f), working_size(type));
}

static void compare_narrow(Selection *s, NodeForm f) {
    bool is_signed = is_signed_test(f),
         is_ready = is_constant(s->g, f.b) ||
                    (is_signed ? can_fold_load(s, f.b) : is_zero_extended(s, f.b));
    Extend extend = extension(type_size(type_at(s->g, f.b)), is_signed);
    ValueId left = compared_value(s, f, f.a);
    if (is_ready)
        add_test(s, SUBS, left, compared_value(s, f, f.b));
    else
        add_test(s, WORD_OF(a64_extended, SUBS, 4, X0, X0, X0, extend, 0), left, value_of(s, f.b));
}

static Condition compare_words(Selection *s, NodeForm f) {
    uint32_t size = type_size(type_at(s->g, f.a)), working = size == 8 ? 8 : 4;
    uint32_t with_number =
        is_constant(s->g, f.b) ? a64_with_immediate(SUBS, working, compared_number(s->g, f)) : 0;
    if (compares_with_zero(s->g, f) && can_fold(s, f.a, IR_AND)) {
        test_mask(s, node_at(s->g, f.a)->a, node_at(s->g, f.a)->b);
    } else if (compares_with_zero(s->g, f) && size < 4 && !is_zero_extended(s, f.a)) {
        add_test(s, a64_with_immediate(ANDS, 4, type_mask(type_at(s->g, f.a))), value_of(s, f.a),
                 0);
    } else if (with_number) {
        add_test(s, with_number, compared_value(s, f, f.a), 0);
    } else if (size < 4) {
        compare_narrow(s, f);
    } else {
        Modified right = a64_arithmetic_operand(s, f.b, 0),
                 left = a64_arithmetic_operand(s, f.a, 0);
        if (!right.fields && left.fields)
            right = left, f = compare_form(ir_predicates[f.flags].swapped, f.b, f.a);
        ValueId first = value_of(s, f.a);
        add_test(s, SUBS | integer_size(size) | right.fields, first, value_of(s, right.ref));
    }
    return a64_conditions[f.flags];
}

/* ---- Any bool ---- */

static Condition compare_plainly(Selection *s, NodeForm f) {
    Machine type = type_at(s->g, f.a);
    if (is_word(type)) return compare_words(s, f);
    bool is_with_zero = is_number(s->g, f.b, 0);
    ValueId left = value_of(s, f.a);
    a64_add_word(s, WORD_OF(a64_float_compare, type_size(type), V0, is_with_zero ? ZR : V0), 0,
                 left, is_with_zero ? 0 : value_of(s, f.b));
    sets_flags(s);
    return a64_conditions[f.flags];
}

/* Flags of which it is true. */
static uint32_t flags_for(Condition condition) {
    enum { V = 1, C = 2, Z = 4, N = 8 };
    static const uint8_t flags[ALWAYS] = {
        [IF_EQUAL] = Z, [IF_ABOVE_OR_EQUAL] = C, [IF_SIGN] = N,         [IF_OVERFLOW] = V,
        [IF_ABOVE] = C, [IF_LESS] = N,           [IF_LESS_OR_EQUAL] = Z};
    return flags[condition];
}

/* Compares if the flags meet the condition, and otherwise leaves those of the `presumed` answer. */
static Condition compare_if(Selection *s, Condition condition, NodeForm f, bool presumed) {
    enum { WITH_NUMBER = 1 << 11, NEGATES = 1 << 30, LARGEST = 31 };
    Condition holds = a64_conditions[f.flags];
    uint32_t size = working_size(type_at(s->g, f.a));
    uint32_t word = WORD_OF(a64_compare_if, size, X0, X0, condition,
                            flags_for(presumed ? holds : negated(holds)));
    int64_t number = size == 8 ? (int64_t)number_at(s->g, f.b) : (int32_t)compared_number(s->g, f);
    bool is_small = is_constant(s->g, f.b) && number >= -LARGEST && number <= LARGEST;
    if (is_small)
        word = (word ^ (number < 0 ? NEGATES : 0)) | WITH_NUMBER |
               (uint32_t)(number < 0 ? -number : number) << FIELD_M;
    ValueId left = compared_value(s, f, f.a);
    a64_add_word(s, word, 0, left, is_small ? 0 : compared_value(s, f, f.b));
    latest_instruction(s)->detail = UPDATES_FLAGS;
    return holds;
}

static bool can_compare_here(const Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    return is_plain_comparison(s->g, f) && (is_at_hand(s, ref) || is_constant(s->g, f.b));
}

static bool can_end_chain(const Selection *s, Ref ref) {
    return can_compare_here(s, ref) && is_word(type_at(s->g, node_at(s->g, ref)->a));
}

static bool is_chain(const Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    return (f.op == IR_AND || f.op == IR_OR) && is_spare(s, ref) &&
           (can_end_chain(s, f.a) || can_end_chain(s, f.b));
}

static bool is_negation(const Selection *s, Ref ref) {
    return op_at(s->g, ref) == IR_XOR && is_number(s->g, node_at(s->g, ref)->b, 1) &&
           is_spare(s, ref);
}

static Condition test_afresh(Selection *s, Ref ref, int depth) {
    NodeForm f = form_at(s->g, ref);
    if (can_compare_here(s, ref)) return compare_plainly(s, f);
    if (depth < LONGEST_CHAIN && is_negation(s, ref))
        return negated(test_afresh(s, f.a, depth + 1));
    if (depth < LONGEST_CHAIN && is_chain(s, ref)) {
        bool swaps = !can_end_chain(s, f.b);
        Condition first = test_afresh(s, swaps ? f.b : f.a, depth + 1);
        return compare_if(s, f.op == IR_AND ? first : negated(first),
                          form_at(s->g, swaps ? f.a : f.b), f.op == IR_OR);
    }
    add_test(s, a64_with_immediate(ANDS, 4, 1), value_of(s, ref), 0);
    return IF_NOT_EQUAL;
}

static bool has_flags(const Selection *s, Ref ref) {
    return op_at(s->g, ref) == IR_OVERFLOWED && flags_reach(s, ref);
}

uint8_t a64_test(Selection *s, Ref ref) {
    bool negates = is_negation(s, ref);
    Ref flag = negates ? node_at(s->g, ref)->a : ref;
    if (!has_flags(s, flag)) return test_afresh(s, ref, 0);
    return a64_overflow_condition(form_at(s->g, node_at(s->g, flag)->a)) ^ negates;
}

void a64_add_set(Selection *s, ValueId result, Condition condition) {
    a64_add_word(s, WORD_OF(a64_set_if, condition, X0), result, 0, 0);
}

bool a64_choose_compare(Selection *s, Ref ref) {
    if (!is_plain_comparison(s->g, form_at(s->g, ref))) return false;
    Condition condition = compare_plainly(s, form_at(s->g, ref));
    a64_add_set(s, value_of(s, ref), condition);
    return true;
}

/* ---- Choices ---- */

void a64_add_choice(Selection *s, Conditional op, Ref ref, Condition condition, ValueId if_true,
                    ValueId otherwise) {
    uint32_t size = working_size(type_at(s->g, ref));
    a64_add_word(s, WORD_OF(a64_conditional, op, size, X0, X0, X0, condition), value_of(s, ref),
                 if_true, otherwise);
}

/* What a choice can make of a node, or else of zero. */
typedef struct Alternative {
    Conditional op;
    Ref source;
} Alternative;

static Alternative alternative_for(const Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (is_number(s->g, ref, 1)) return (Alternative){CSINC, 0};
    if (type_size(f.type) < 4) return (Alternative){CSEL, ref};
    if (is_number(s->g, ref, type_mask(f.type))) return (Alternative){CSINV, 0};
    if (can_fold(s, ref, IR_ADD) && is_number(s->g, f.b, 1)) return (Alternative){CSINC, f.a};
    if (can_fold(s, ref, IR_SUB) && is_number(s->g, f.a, 0)) return (Alternative){CSNEG, f.b};
    bool inverts = can_fold(s, ref, IR_XOR) && is_number(s->g, f.b, type_mask(f.type));
    return inverts ? (Alternative){CSINV, f.a} : (Alternative){CSEL, ref};
}

static void choose_word(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool swaps = alternative_for(s, f.c).op == CSEL && alternative_for(s, f.b).op != CSEL;
    Alternative other = alternative_for(s, swaps ? f.b : f.c);
    ValueId kept = value_of(s, swaps ? f.c : f.b),
            changed = other.source ? value_of(s, other.source) : number_value(s, 0);
    a64_add_choice(s, other.op, ref, a64_test(s, f.a) ^ swaps, kept, changed);
}

bool a64_choose_select(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (class_of(f.type) == CLASS_GENERAL) {
        choose_word(s, ref);
        return true;
    }
    if (!is_small_float(f.type)) return false;
    ValueId result = value_of(s, ref), if_true = value_of(s, f.b), if_false = value_of(s, f.c);
    Condition condition = a64_test(s, f.a);
    a64_add_word(s, WORD_OF(a64_float_select, type_size(f.type), V0, V0, V0, condition), result,
                 if_true, if_false);
    return true;
}

/* ---- Branches, which can test a register themselves ---- */

typedef struct RegisterTest {
    Ref word; /* zero if the flags must serve */
    uint8_t condition;
    uint32_t bit;
} RegisterTest;

static RegisterTest testing_bit(const Selection *s, Ref word, uint32_t bit, bool is_set) {
    NodeForm f = form_at(s->g, word);
    uint32_t count;
    if (is_constant_shift(s->g, f, IR_SHR_UNSIGNED, &count) && is_spare(s, word) &&
        bit + count < type_bits(f.type))
        word = f.a, bit += count;
    return (RegisterTest){word, IF_BIT_CLEAR | is_set, bit};
}

static RegisterTest test_against_zero(const Selection *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    bool if_any = f.flags == IR_NE;
    if (x.op == IR_AND && is_spare(s, f.a) && is_constant(s->g, x.b) &&
        is_power_of_two(number_at(s->g, x.b)))
        return testing_bit(s, x.a, floor_log2(number_at(s->g, x.b)), if_any);
    if (can_fold(s, f.a, IR_AND) || (type_size(x.type) < 4 && !is_zero_extended(s, f.a)))
        return (RegisterTest){0};
    return (RegisterTest){f.a, (type_size(x.type) == 8 ? IF_LONG_ZERO : IF_WORD_ZERO) | if_any, 0};
}

static RegisterTest register_test(const Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!can_compare_here(s, ref)) {
        bool uses_flags = is_chain(s, ref) || is_negation(s, ref) || has_flags(s, ref);
        return uses_flags ? (RegisterTest){0} : (RegisterTest){ref, IF_BIT_CLEAR | 1, 0};
    }
    if (!is_constant(s->g, f.b)) return (RegisterTest){0};
    if (compares_with_zero(s->g, f)) return test_against_zero(s, f);
    bool is_from_zero = f.flags == IR_SIGNED_LT || f.flags == IR_SIGNED_GE;
    if (!is_signed_test(f) || compared_number(s->g, f) != (is_from_zero ? 0 : UINT64_MAX))
        return (RegisterTest){0};
    return testing_bit(s, f.a, type_bits(type_at(s->g, f.a)) - 1,
                       f.flags == IR_SIGNED_LT || f.flags == IR_SIGNED_LE);
}

void a64_choose_branch(Selection *s, Ref ref) {
    Ref condition = node_at(s->g, ref)->a;
    RegisterTest test = register_test(s, condition);
    if (!test.word) test.condition = a64_test(s, condition);
    add_instruction(s, (MirInstruction){.kind = MIR_BRANCH,
                                        .detail = test.condition,
                                        .immediate = (int32_t)test.bit});
    if (test.word) add_operand(s, ROLE_USE, value_of(s, test.word));
}
