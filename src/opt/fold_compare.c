/* Rules for comparisons of words, and for choices. */
#include "opt/simplifier.h"

static Ref compare(Simplifier *s, Relation relation, Ref a, Ref b) {
    return make(s, compare_form(relation_predicate(relation), a, b));
}

static Ref compare_number(Simplifier *s, Relation relation, Ref a, uint64_t number) {
    return compare(s, relation, a, constant(s, type_at(s->g, a), number));
}

static Ref negation(Simplifier *s, Ref condition) {
    return apply_number(s, IR_XOR, condition, 1);
}

static bool is_extension(const Graph *g, NodeForm form) {
    return (form.op == IR_ZERO_EXTEND || form.op == IR_SIGN_EXTEND) && is_word(type_at(g, form.a));
}

/* Extending with a sign keeps both orders, and extending with zeros leaves no signs. */
static Ref fold_extended(Simplifier *s, Relation relation, NodeForm x, Ref other) {
    Machine narrow = type_at(s->g, x.a);
    NodeForm y = form_at(s->g, other);
    if (narrow == MACHINE_BOOL && !is_about_equality(relation.outcomes)) return 0;
    if (x.op == IR_ZERO_EXTEND) relation.is_signed = false;
    if (y.op == x.op && type_at(s->g, y.a) == narrow) return compare(s, relation, x.a, y.a);
    if (y.op != IR_CONSTANT) return 0;
    uint64_t number = ir_number(&y), cut = number & type_mask(narrow);
    uint64_t extended =
        x.op == IR_ZERO_EXTEND ? cut : (uint64_t)signed_value(narrow, cut) & type_mask(x.type);
    return extended == number ? compare_number(s, relation, x.a, cut) : 0;
}

static Ref fold_equality_to_number(Simplifier *s, Relation relation, Ref a, uint64_t number) {
    const Graph *g = s->g;
    NodeForm x = form_at(g, a);
    uint64_t inner;
    if (x.type == MACHINE_BOOL) return (relation.outcomes == EQUAL) == number ? a : negation(s, a);
    if (is_with_number(g, x, IR_ADD, &inner) && has_one_use(g, a))
        return compare_number(s, relation, x.a, number - inner);
    if (is_with_number(g, x, IR_XOR, &inner))
        return compare_number(s, relation, x.a, number ^ inner);
    if (x.op == IR_BIT_CAST && is_word(type_at(g, x.a)))
        return compare_number(s, relation, x.a, number);
    if (number && is_with_number(g, x, IR_AND, &inner) && inner == number &&
        is_power_of_two(number))
        return compare_number(s, (Relation){relation.outcomes ^ ANY_OUTCOME, false}, a, 0);
    if (number) return 0;
    if (x.op == IR_XOR || (x.op == IR_SUB && has_one_use(g, a)))
        return compare(s, relation, x.a, x.b);
    bool is_exact = op_is(x.op, NODE_MAKES_PROMISES) && x.flags & IR_EXACT;
    if (is_exact) return compare_number(s, relation, x.a, 0);
    NodeForm shift = form_at(g, x.op == IR_AND ? x.a : 0);
    uint64_t count;
    bool tests_field = is_with_number(g, x, IR_AND, &inner) &&
                       is_with_number(g, shift, IR_SHR_UNSIGNED, &count) && count < 31 &&
                       inner <= (uint64_t)INT32_MAX >> count && has_one_use(g, a);
    return tests_field
               ? compare_number(s, relation, apply_number(s, IR_AND, shift.a, inner << count), 0)
               : 0;
}

static Ref fold_compared_choice(Simplifier *s, Relation relation, NodeForm choice, Ref number) {
    if (!is_constant(s->g, choice.b) || !is_constant(s->g, choice.c)) return 0;
    NodeForm form =
        form_of(IR_SELECT, MACHINE_BOOL, choice.a, compare(s, relation, choice.b, number));
    return make(s, with_c(form, compare(s, relation, choice.c, number)));
}

static Ref fold_equal_addresses(Simplifier *s, Relation relation, NodeForm f) {
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    Ref left = x.op == IR_OFFSET ? x.a : f.a, right = y.op == IR_OFFSET ? y.a : f.b;
    if (left == right) return constant(s, MACHINE_BOOL, relation.outcomes != EQUAL);
    bool are_cast = x.op == IR_BIT_CAST && y.op == IR_BIT_CAST && is_word(type_at(s->g, x.a)) &&
                    type_at(s->g, x.a) == type_at(s->g, y.a);
    return are_cast ? compare(s, relation, x.a, y.a) : 0;
}

/* Where only one side is possible, a test of order is one of equality. */
Ref fold_compare(Simplifier *s, NodeForm f) {
    Relation relation = predicate_relation(f.flags);
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    bool is_equality = is_about_equality(relation.outcomes);
    uint32_t possible = possible_outcomes(s, f.a, f.b, relation.is_signed);
    if (!(possible & relation.outcomes)) return constant(s, MACHINE_BOOL, false);
    if (!(possible & ~relation.outcomes)) return constant(s, MACHINE_BOOL, true);
    if (is_extension(s->g, x)) return fold_extended(s, relation, x, f.b);
    if (y.op != IR_CONSTANT) {
        bool are_offsets_equal =
            x.op == IR_OFFSET && y.op == IR_OFFSET && ir_number(&x) == ir_number(&y);
        if (is_equality && are_offsets_equal) return compare(s, relation, x.a, y.a);
        bool has_no_offset =
            (x.op == IR_OFFSET && !ir_number(&x)) || (y.op == IR_OFFSET && !ir_number(&y));
        return is_equality && !has_no_offset ? fold_equal_addresses(s, relation, f) : 0;
    }
    if (x.op == IR_SELECT) return fold_compared_choice(s, relation, x, f.b);
    if (is_equality) return fold_equality_to_number(s, relation, f.a, ir_number(&y));
    if (ir_number(&y) || relation.is_signed) return 0;
    return compare(s, (Relation){relation.outcomes & EQUAL ? EQUAL : BELOW | ABOVE, false}, f.a,
                   f.b);
}

/* ---- Choices ---- */

/* A bool that is not chosen may be undefined, and so be any byte. */
static bool is_zero_or_one(const Graph *g, Ref ref, uint32_t depth) {
    NodeForm form = form_at(g, ref);
    if (form.op == IR_COMPARE || form.op == IR_OVERFLOWED || form.op == IR_CONSTANT) return true;
    if (depth == 0 || (form.op != IR_AND && form.op != IR_OR && form.op != IR_XOR)) return false;
    bool is_first = is_zero_or_one(g, form.a, depth - 1);
    return is_first == (form.op == IR_AND) ? is_first : is_zero_or_one(g, form.b, depth - 1);
}

static Ref fold_choice_of_bools(Simplifier *s, NodeForm f) {
    enum { DEEPEST = 4 };
    bool is_second_fixed = is_constant(s->g, f.c);
    Ref fixed = is_second_fixed ? f.c : f.b, other = is_second_fixed ? f.b : f.c;
    if (!is_constant(s->g, fixed)) return 0;
    bool is_true = number_at(s->g, fixed);
    if (is_true && !is_zero_or_one(s->g, other, DEEPEST)) return 0;
    return apply(s, is_true ? IR_OR : IR_AND, is_true == is_second_fixed ? negation(s, f.a) : f.a,
                 other);
}

static Ref fold_choice_of_numbers(Simplifier *s, NodeForm f) {
    uint64_t if_true = number_at(s->g, f.b), if_false = number_at(s->g, f.c);
    if (((if_true - if_false) & type_mask(f.type)) == 1)
        return apply(s, IR_ADD, resize(s, f.a, f.type), f.c);
    if (((if_false - if_true) & type_mask(f.type)) != 1) return 0;
    return apply(s, IR_ADD, resize(s, negation(s, f.a), f.type), f.b);
}

Ref fold_select(Simplifier *s, NodeForm f) {
    const Graph *g = s->g;
    NodeForm test = form_at(g, f.a), if_true = form_at(g, f.b), if_false = form_at(g, f.c);
    if (test.op == IR_CONSTANT) return ir_number(&test) ? f.b : f.c;
    if (f.b == f.c) return f.b;
    if (test.op == IR_XOR && is_number(g, test.b, 1))
        return make(s, with_c(form_of(IR_SELECT, f.type, test.a, f.c), f.b));
    if (if_true.op == IR_SELECT && if_true.a == f.a)
        return make(s, with_c(form_of(IR_SELECT, f.type, f.a, if_true.b), f.c));
    if (if_false.op == IR_SELECT && if_false.a == f.a) return make(s, with_c(f, if_false.c));
    if (f.type == MACHINE_BOOL) return fold_choice_of_bools(s, f);
    if (!machine_is_in(f.type, MACHINE_SMALL_INTEGERS)) return 0;
    if (if_true.op == IR_CONSTANT && if_false.op == IR_CONSTANT)
        return fold_choice_of_numbers(s, f);
    if (is_number(g, if_true.op == IR_ADD ? if_true.b : 0, 1) && if_true.a == f.c)
        return apply(s, IR_ADD, f.c, resize(s, f.a, f.type));
    bool is_between_compared = test.op == IR_COMPARE && ((test.a == f.b && test.b == f.c) ||
                                                         (test.a == f.c && test.b == f.b));
    if (!is_between_compared || (test.flags != IR_EQ && test.flags != IR_NE)) return 0;
    return test.flags == IR_EQ ? f.c : f.b;
}
