/* What branches, checks and promises have shown on the way to a node, and what follows from it. */
#include "opt/simplifier.h"

/* Only so many of the latest facts about a value are looked at. */
enum { MOST_FACTS = 8 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `fact` is being declared */
#define EACH_FACT(fact, s, ref)                                                              \
    for (uint32_t left_ = MOST_FACTS; left_; left_ = 0)                                      \
        for (const Fact *fact = first_fact(s, ref); fact != (s)->facts.items && left_-- > 0; \
             fact = &(s)->facts.items[fact->previous])
/* NOLINTEND(bugprone-macro-parentheses) */

static const Fact *first_fact(const Simplifier *s, Ref ref) {
    return &s->facts.items[ref < s->capacity ? s->latest_fact[ref] : 0];
}

/* ---- Learning ---- */

static void add_fact(Simplifier *s, Ref subject, Relation relation, Ref other) {
    if (subject >= s->capacity || is_constant(s->g, subject)) return;
    scratch_add(s->g, &s->facts, {subject, other, relation, s->block, s->latest_fact[subject]});
    s->latest_fact[subject] = s->facts.count - 1;
}

void learn(Simplifier *s, Ref subject, Relation relation, Ref other) {
    if (op_at(s->g, subject) == OP_UNDEFINED || op_at(s->g, other) == OP_UNDEFINED) return;
    add_fact(s, subject, relation, other);
    add_fact(s, other, (Relation){mirrored(relation.outcomes), relation.is_signed}, subject);
}

/* A sum or a difference that has not wrapped lies on a known side of its operand. */
static void learn_exactness(Simplifier *s, Ref result) {
    NodeForm form = form_at(s->g, result);
    if (form.op == IR_MUL_OVERFLOW || !is_word(form.type)) return;
    Range amount = range_at(s, form.b);
    if (form.flags && amount.least < 0) return;
    uint8_t outcomes = (form.op == IR_ADD_OVERFLOW ? ABOVE : BELOW) | (amount.low ? 0 : EQUAL);
    learn(s, result, (Relation){outcomes, form.flags}, form.a);
    if (!form.flags && !is_constant(s->g, form.b))
        learn(s, form.op == IR_ADD_OVERFLOW ? result : form.a, (Relation){ABOVE | EQUAL, false},
              form.b);
}

static void learn_parts(Simplifier *s, Ref condition, bool is_true, uint32_t depth) {
    NodeForm form = form_at(s->g, condition);
    learn(s, condition, (Relation){EQUAL, false}, constant(s, MACHINE_BOOL, is_true));
    if (form.op == IR_COMPARE && is_word(type_at(s->g, form.a))) {
        Relation relation = predicate_relation(form.flags);
        if (!is_true) relation.outcomes ^= ANY_OUTCOME;
        learn(s, form.a, relation, form.b);
    } else if (form.op == IR_OVERFLOWED && !is_true) {
        learn_exactness(s, form.a);
    } else if (form.op == (is_true ? IR_AND : IR_OR) && depth > 0) {
        learn_parts(s, form.a, is_true, depth - 1);
        learn_parts(s, form.b, is_true, depth - 1);
    }
}

void learn_condition(Simplifier *s, Ref condition, bool is_true) {
    learn_parts(s, condition, is_true, 2);
}

static void learn_case(Simplifier *s, NodeForm choice, uint32_t successor) {
    enum { MOST_CASES = 32 };
    Machine type = type_at(s->g, choice.a);
    if (successor == 0 || choice.c > MOST_CASES || !is_word(type)) return;
    uint64_t low = UINT64_MAX, high = 0;
    for (uint32_t i = choice.b; i < choice.b + choice.c; i++) {
        if (s->g->cases.items[i].block != successor) continue;
        low = min_u64(low, (uint64_t)s->g->cases.items[i].first);
        high = (uint64_t)s->g->cases.items[i].last;
    }
    learn(s, choice.a, (Relation){ABOVE | EQUAL, false}, constant(s, type, low));
    learn(s, choice.a, (Relation){BELOW | EQUAL, false}, constant(s, type, high));
}

void learn_at_entry(Simplifier *s) {
    Graph *g = s->g;
    while (!block_dominates(g, vector_last(&s->facts).block, s->block)) {
        Fact stale = vector_pop(&s->facts);
        s->latest_fact[stale.subject] = stale.previous;
    }
    Edges predecessors = block_at(g, s->block)->predecessors;
    if (predecessors.count != 1 || is_retreat(g, predecessors.items->block, s->block)) return;
    NodeForm terminator = terminator_of(g, predecessors.items->block)->form;
    if (terminator.op == IR_BRANCH)
        learn_condition(s, terminator.a, predecessors.items->index == 0);
    if (terminator.op == IR_SWITCH) learn_case(s, terminator, predecessors.items->index);
}

/* ---- Ranges ---- */

static void narrow_by(Range *r, Relation relation, Range other) {
    uint32_t gap = !(relation.outcomes & EQUAL);
    bool is_equality = relation.outcomes == EQUAL;
    if (!relation.is_signed || is_equality) {
        if (!(relation.outcomes & ABOVE) && other.high >= gap)
            r->high = min_u64(r->high, other.high - gap);
        if (!(relation.outcomes & BELOW) && other.low < UINT64_MAX)
            r->low = max_u64(r->low, other.low + gap);
    }
    if (!relation.is_signed && !is_equality) return;
    if (!(relation.outcomes & ABOVE) && other.most > INT64_MIN && other.most - gap < r->most)
        r->most = other.most - gap;
    if (!(relation.outcomes & BELOW) && other.least < INT64_MAX && other.least + gap > r->least)
        r->least = other.least + gap;
}

static void exclude(Range *r, Range other) {
    if (other.low != other.high) return;
    if (r->low < r->high) r->low += r->low == other.low, r->high -= r->high == other.low;
    if (r->least < r->most) r->least += r->least == other.least, r->most -= r->most == other.least;
}

Range range_at(const Simplifier *s, Ref ref) {
    Range range = range_of_node(s, ref);
    if (LIKELY(first_fact(s, ref) == s->facts.items)) return range;
    EACH_FACT (fact, s, ref) narrow_by(&range, fact->relation, range_of_node(s, fact->other));
    EACH_FACT (fact, s, ref)
        if (fact->relation.outcomes == (BELOW | ABOVE))
            exclude(&range, range_of_node(s, fact->other));
    return range_tightened(range, type_at(s->g, ref));
}

/* ---- Relations ---- */

/* A question about two values, which are both known to be natural or not. */
typedef struct Question {
    const Simplifier *s;
    bool is_signed, ignores_signs;
} Question;

static bool speaks_to(Question q, const Fact *fact) {
    return fact->relation.is_signed == q.is_signed || is_about_equality(fact->relation.outcomes);
}

static uint32_t by_facts(Question q, Ref a, Ref b) {
    uint32_t outcomes = a == b ? EQUAL : ANY_OUTCOME;
    EACH_FACT (fact, q.s, a) {
        if (fact->other != b) continue;
        if (speaks_to(q, fact) || q.ignores_signs)
            outcomes &= fact->relation.outcomes;
        else if (!(fact->relation.outcomes & EQUAL))
            outcomes &= BELOW | ABOVE;
    }
    return outcomes;
}

static uint32_t by_ranges(Range a, Range b, bool is_signed) {
    bool may_be_below = is_signed ? a.least < b.most : a.low < b.high;
    bool may_be_above = is_signed ? a.most > b.least : a.high > b.low;
    bool may_be_equal = a.low <= b.high && b.low <= a.high && a.least <= b.most &&
                        b.least <= a.most && !(b.low == b.high && b.low & ~a.bits);
    return (may_be_below ? BELOW : 0) | (may_be_equal ? EQUAL : 0) | (may_be_above ? ABOVE : 0);
}

static uint32_t upper_bound(Question q, Ref a, Ref b, uint32_t depth);

/* Of a with b, when a is at most `middle`, or below it if the step is strict. */
static uint32_t through(Question q, Ref middle, bool is_strict, Ref b, uint32_t depth) {
    uint32_t rest = upper_bound(q, middle, b, depth - 1);
    if (rest & ABOVE) return ANY_OUTCOME;
    return is_strict ? BELOW : rest | BELOW;
}

/* A small step up from what is below b cannot pass it, and one down that does not wrap falls. */
static uint32_t by_step(Question q, NodeForm sum, Ref b, uint32_t depth) {
    if (!is_constant(q.s->g, sum.b)) return ANY_OUTCOME;
    int64_t step = signed_value(sum.type, number_at(q.s->g, sum.b));
    if (step == 1)
        return upper_bound(q, sum.a, b, depth - 1) == BELOW ? BELOW | EQUAL : ANY_OUTCOME;
    bool falls = step < 0 && (q.is_signed ? sum.op == IR_ADD && sum.flags & IR_NO_SIGNED_WRAP
                                          : range_at(q.s, sum.a).low >= -(uint64_t)step);
    return falls ? through(q, sum.a, true, b, depth) : ANY_OUTCOME;
}

static uint32_t by_form(Question q, Ref a, Ref b, uint32_t depth) {
    NodeForm form = form_at(q.s->g, a);
    if (form.op == IR_ADD || form.op == IR_ADD_OVERFLOW) return by_step(q, form, b, depth);
    if (q.is_signed) return ANY_OUTCOME;
    switch (form.op) {
    case IR_AND: return through(q, form.a, false, b, depth) & through(q, form.b, false, b, depth);
    case IR_SHR_UNSIGNED:
    case IR_DIV_UNSIGNED: return through(q, form.a, false, b, depth);
    case IR_REM_UNSIGNED: return through(q, form.b, true, b, depth);
    case IR_SUB:
        return form.flags & IR_NO_UNSIGNED_WRAP ? through(q, form.a, false, b, depth) : ANY_OUTCOME;
    default: return ANY_OUTCOME;
    }
}

/* Looks for a chain that rises from a to b. Only the ends are known to be natural. */
static uint32_t upper_bound(Question q, Ref a, Ref b, uint32_t depth) {
    uint32_t outcomes = by_facts(q, a, b);
    if (depth == 0 || !(outcomes & ABOVE)) return outcomes;
    q.ignores_signs = false;
    outcomes &= by_form(q, a, b, depth);
    EACH_FACT (fact, q.s, a) {
        uint32_t step = fact->relation.outcomes;
        if (outcomes & ABOVE && !(step & ABOVE) && speaks_to(q, fact) &&
            !is_constant(q.s->g, fact->other))
            outcomes &= through(q, fact->other, step == BELOW, b, depth);
    }
    return outcomes;
}

uint32_t possible_outcomes(const Simplifier *s, Ref a, Ref b, bool is_signed) {
    enum { LONGEST_CHAIN = 2 };
    Range x = range_at(s, a), y = range_at(s, b);
    Question q = {s, is_signed, x.least >= 0 && y.least >= 0};
    uint32_t outcomes = by_ranges(x, y, is_signed);
    if (is_constant(s->g, b)) return outcomes & by_facts(q, a, b);
    return outcomes & upper_bound(q, a, b, LONGEST_CHAIN) &
           mirrored(upper_bound(q, b, a, LONGEST_CHAIN));
}
