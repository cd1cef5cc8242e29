/* Rules for logic and shifts. Among other things they take apart again what split.c has put
 * together, and put together what it has taken apart. */
#include "opt/simplifier.h"

Ref under_mask(const Simplifier *s, Ref ref, uint64_t mask) {
    enum { MOST_STEPS = 8 };
    for (int step = 0; step < MOST_STEPS; step++) {
        NodeForm form = form_at(s->g, ref);
        uint64_t number;
        bool merges = form.op == IR_OR || form.op == IR_XOR;
        if (is_with_number(s->g, form, IR_AND, &number)
                ? !(mask & ~number)
                : merges && !(possible_bits(s, form.b) & mask))
            ref = form.a;
        else if (merges && !(possible_bits(s, form.a) & mask))
            ref = form.b;
        else
            break;
    }
    return ref;
}

/* ---- Logic ---- */

/* Two bools that are widened and then combined are combined first. */
static Ref fold_widened_logic(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    if (x.op != IR_ZERO_EXTEND || type_at(s->g, x.a) != MACHINE_BOOL) return 0;
    if (is_number(s->g, f.b, 1) && f.op == IR_XOR)
        return resize(s, apply_number(s, IR_XOR, x.a, 1), f.type);
    if (y.op != IR_ZERO_EXTEND || type_at(s->g, y.a) != MACHINE_BOOL) return 0;
    return resize(s, apply(s, f.op, x.a, y.a), f.type);
}

Ref fold_and(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    uint64_t inner;
    if (f.a == f.b) return f.a;
    if (!is_constant(s->g, f.b)) return fold_widened_logic(s, f);
    uint64_t mask = number_at(s->g, f.b);
    if (!(range_at(s, f.a).bits & ~mask)) return f.a;
    if (is_with_number(s->g, x, IR_AND, &inner)) return apply_number(s, IR_AND, x.a, mask & inner);
    if (is_with_number(s->g, x, IR_OR, &inner) && !(mask & ~inner)) return f.b;
    if (x.op == IR_SIGN_EXTEND && mask <= type_mask(type_at(s->g, x.a)))
        return apply(s, IR_AND, resize(s, x.a, f.type), f.b);
    if (is_with_number(s->g, x, IR_SHR_SIGNED, &inner) && mask <= type_mask(f.type) >> (inner & 63))
        return apply(s, IR_AND, apply(s, IR_SHR_UNSIGNED, x.a, x.b), f.b);
    Ref simpler = under_mask(s, f.a, mask);
    return simpler != f.a ? apply(s, IR_AND, simpler, f.b) : 0;
}

/* What a count is made of, as far as a rotation of that width can tell. */
static Ref count_core(const Simplifier *s, Ref count, uint32_t width) {
    for (;;) {
        count = under_mask(s, count, width - 1);
        NodeForm form = form_at(s->g, count);
        bool resizes =
            form.op == IR_ZERO_EXTEND || form.op == IR_SIGN_EXTEND || form.op == IR_TRUNCATE;
        if (!resizes || !machine_is_in(type_at(s->g, form.a), MACHINE_SMALL_INTEGERS)) return count;
        count = form.a;
    }
}

static bool is_opposite_count(const Simplifier *s, Ref count, Ref other, uint32_t width) {
    NodeForm form = form_at(s->g, count_core(s, count, width));
    return form.op == IR_SUB && is_constant(s->g, form.a) && number_at(s->g, form.a) % width == 0 &&
           count_core(s, form.b, width) == count_core(s, other, width);
}

static Ref fold_rotation(Simplifier *s, NodeForm left, NodeForm right) {
    if (left.op != IR_SHL || right.op != IR_SHR_UNSIGNED || left.a != right.a) return 0;
    uint32_t width = type_bits(left.type);
    bool is_whole =
        is_constant(s->g, left.b) && is_number(s->g, right.b, width - number_at(s->g, left.b));
    if (is_whole || is_opposite_count(s, right.b, left.b, width))
        return apply(s, IR_ROTATE_LEFT, left.a, left.b);
    return is_opposite_count(s, left.b, right.b, width) ? apply(s, IR_ROTATE_RIGHT, left.a, right.b)
                                                        : 0;
}

Ref fold_or(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    uint64_t left, right;
    if (f.a == f.b || is_number(s->g, f.b, 0)) return f.a;
    if (is_constant(s->g, f.b)) {
        right = number_at(s->g, f.b);
        if (!(possible_bits(s, f.a) & ~right)) return f.b;
        return is_with_number(s->g, x, IR_OR, &left) ? apply_number(s, IR_OR, x.a, left | right)
                                                     : 0;
    }
    if (is_with_number(s->g, x, IR_AND, &left) && is_with_number(s->g, y, IR_AND, &right) &&
        x.a == y.a)
        return apply_number(s, IR_AND, x.a, left | right);
    Ref rotation = x.op == IR_SHL ? fold_rotation(s, x, y) : fold_rotation(s, y, x);
    Ref simpler = rotation ? rotation : fold_bytes(s, f);
    return simpler ? simpler : fold_widened_logic(s, f);
}

/* Zero if no one comparison is the opposite. */
static Ref opposite_comparison(Simplifier *s, NodeForm test) {
    if (test.flags == IR_FLOAT_EQ || test.flags == IR_FLOAT_NE)
        return make(s, flagged(test, test.flags == IR_FLOAT_EQ ? IR_FLOAT_NE : IR_FLOAT_EQ));
    if (ir_predicates[test.flags].is_float) return 0;
    Relation relation = predicate_relation(test.flags);
    relation.outcomes ^= ANY_OUTCOME;
    return make(s, flagged(test, relation_predicate(relation)));
}

Ref fold_xor(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    uint64_t inner;
    if (f.a == f.b) return constant(s, f.type, 0);
    if (is_number(s->g, f.b, 0)) return f.a;
    if (y.op == IR_CONSTANT && is_with_number(s->g, x, IR_XOR, &inner))
        return apply_number(s, IR_XOR, x.a, inner ^ ir_number(&y));
    if (y.op == IR_CONSTANT && x.op == IR_COMPARE) return opposite_comparison(s, x);
    if (x.op == IR_XOR && (x.a == f.b || x.b == f.b)) return x.a == f.b ? x.b : x.a;
    if (y.op == IR_XOR && (y.a == f.a || y.b == f.a)) return y.a == f.a ? y.b : y.a;
    return fold_widened_logic(s, f);
}

/* ---- Shifts ---- */

/* By a count that may be negative, which is to the right, or as large as the width. */
static Ref shifted_left(Simplifier *s, Ref value, int64_t count) {
    uint64_t distance = (uint64_t)(count < 0 ? -count : count);
    if (distance >= type_bits(type_at(s->g, value))) return constant(s, type_at(s->g, value), 0);
    return apply_number(s, count < 0 ? IR_SHR_UNSIGNED : IR_SHL, value, distance);
}

static bool is_shift_by(const Graph *g, NodeForm form, uint32_t op, uint64_t *count) {
    return is_with_number(g, form, op, count) && *count < type_bits(form.type);
}

static bool undoes_shift(const Graph *g, Ref ref, Ref count) {
    NodeForm form = form_at(g, ref);
    return (form.op == IR_SHR_UNSIGNED || form.op == IR_SHR_SIGNED) && form.b == count;
}

Ref fold_shift_left(Simplifier *s, NodeForm f) {
    const Graph *g = s->g;
    NodeForm x = form_at(g, f.a);
    uint64_t count, inner, mask = type_mask(f.type);
    if (!is_shift_by(g, f, IR_SHL, &count)) return 0;
    if (count == 0) return f.a;
    if (is_shift_by(g, x, IR_SHL, &inner)) return shifted_left(s, x.a, (int64_t)(count + inner));
    if (undoes_shift(g, f.a, f.b))
        return x.flags & IR_EXACT ? x.a : apply_number(s, IR_AND, x.a, mask << count);
    if (is_with_number(g, x, IR_AND, &inner) && undoes_shift(g, x.a, f.b))
        return apply_number(s, IR_AND, node_at(g, x.a)->a, inner << count);
    if (is_with_number(g, x, IR_MUL, &inner) && has_one_use(g, f.a))
        return apply_number(s, IR_MUL, x.a, inner << count);
    Ref simpler = under_mask(s, f.a, mask >> count);
    return simpler != f.a ? apply(s, IR_SHL, simpler, f.b) : 0;
}

static Ref fold_signed_shift(Simplifier *s, NodeForm f, uint64_t count) {
    NodeForm x = form_at(s->g, f.a);
    uint64_t inner;
    if (is_shift_by(s->g, x, IR_SHR_SIGNED, &inner))
        return apply_number(s, IR_SHR_SIGNED, x.a, min_u64(count + inner, type_bits(f.type) - 1));
    if (x.op != IR_SHL || x.b != f.b) return 0;
    if (x.flags & IR_NO_SIGNED_WRAP) return x.a;
    uint64_t kept = type_bits(f.type) - count;
    if (kept != 8 && kept != 16 && kept != 32) return 0;
    return convert(s, IR_SIGN_EXTEND, resize(s, x.a, machine_integer((uint32_t)kept)), f.type);
}

Ref fold_shift_right(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    uint64_t count, inner, mask = type_mask(f.type);
    if (f.op == IR_SHR_SIGNED && is_natural(s, f.a))
        return make(s, flagged(form_of(IR_SHR_UNSIGNED, f.type, f.a, f.b), f.flags));
    if (!is_shift_by(s->g, f, f.op, &count)) return 0;
    if (count == 0) return f.a;
    if (f.op == IR_SHR_SIGNED) return fold_signed_shift(s, f, count);
    if (is_shift_by(s->g, x, IR_SHR_UNSIGNED, &inner))
        return shifted_left(s, x.a, -(int64_t)(count + inner));
    if (is_shift_by(s->g, x, IR_SHL, &inner) && (inner == count || x.flags & IR_NO_UNSIGNED_WRAP))
        return apply_number(s, IR_AND, shifted_left(s, x.a, (int64_t)(inner - count)),
                            mask >> count);
    Ref simpler = under_mask(s, f.a, mask >> count << count);
    return simpler != f.a ? apply(s, IR_SHR_UNSIGNED, simpler, f.b) : 0;
}
