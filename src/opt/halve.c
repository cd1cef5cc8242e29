/* Does an i128's arithmetic on its halves. What is rare stays whole, between PAIRs and HALFs. */
#include "opt/passes.h"

typedef struct Halves {
    Ref low, high;
} Halves;

typedef struct Halver {
    Graph *g;
    Ref at;
} Halver;

static Ref word(Halver h, uint32_t op, Ref a, Ref b) {
    return graph_insert(h.g, h.at, form_of(op, MACHINE_I64, a, b));
}

static Ref number(Halver h, uint64_t bits) {
    return graph_constant(h.g, MACHINE_I64, bits);
}

static Ref test(Halver h, IrPredicate predicate, Ref a, Ref b) {
    return graph_insert(h.g, h.at, compare_form(predicate, a, b));
}

static Ref either(Halver h, Ref condition, Ref if_true, Ref if_false) {
    NodeForm form = form_of(IR_SELECT, type_at(h.g, if_true), condition, if_true);
    return graph_insert(h.g, h.at, with_c(form, if_false));
}

static Halves halves_of(Halver h, Ref wide) {
    Ref low = word(h, OP_HALF, wide, 0);
    return (Halves){low, word(h, OP_HALF, wide, 1)};
}

static Halves add_or_subtract(Halver h, IrOp op, Halves x, Halves y) {
    Ref low = word(h, op, x.low, y.low), high = word(h, op, x.high, y.high);
    Ref carries =
        op == IR_ADD ? test(h, IR_UNSIGNED_LT, low, y.low) : test(h, IR_UNSIGNED_LT, x.low, y.low);
    return (Halves){low, word(h, op, high, word(h, IR_ZERO_EXTEND, carries, 0))};
}

static Halves multiply(Halver h, Halves x, Halves y) {
    Ref high = word(h, OP_MULTIPLY_HIGH, x.low, y.low), low = word(h, IR_MUL, x.low, y.low);
    high = word(h, IR_ADD, high, word(h, IR_MUL, x.low, y.high));
    return (Halves){low, word(h, IR_ADD, high, word(h, IR_MUL, x.high, y.low))};
}

/* Bits go from the giver to the receiver. They cross in two steps, lest a count be 64. */
static Halves shift(Halver h, IrOp op, Halves x, Ref count) {
    bool is_left = op == IR_SHL;
    IrOp along = is_left ? IR_SHL : IR_SHR_UNSIGNED, against = is_left ? IR_SHR_UNSIGNED : IR_SHL;
    Ref giver = is_left ? x.low : x.high, receiver = is_left ? x.high : x.low;
    Ref within = word(h, IR_AND, count, number(h, 63)),
        whole = word(h, IR_AND, count, number(h, 64));
    Ref is_far = test(h, IR_NE, whole, number(h, 0)), given = word(h, op, giver, within);
    Ref crossing = word(h, against, giver, number(h, 1));
    crossing = word(h, against, crossing, word(h, IR_XOR, within, number(h, 63)));
    Ref received = word(h, IR_OR, word(h, along, receiver, within), crossing);
    Ref emptied = op == IR_SHR_SIGNED ? word(h, op, giver, number(h, 63)) : number(h, 0);
    received = either(h, is_far, given, received);
    given = either(h, is_far, emptied, given);
    return is_left ? (Halves){given, received} : (Halves){received, given};
}

static Ref compare(Halver h, IrPredicate predicate, Halves x, Halves y) {
    Relation relation = predicate_relation(predicate);
    if (is_about_equality(relation.outcomes)) {
        Ref low = word(h, IR_XOR, x.low, y.low), high = word(h, IR_XOR, x.high, y.high);
        Ref difference = word(h, IR_OR, low, high);
        return test(h, predicate, difference, number(h, 0));
    }
    relation.is_signed = false;
    Ref by_low = test(h, relation_predicate(relation), x.low, y.low);
    Ref by_high = test(h, predicate, x.high, y.high);
    return either(h, test(h, IR_EQ, x.high, y.high), by_low, by_high);
}

static Halves extend(Halver h, NodeForm form) {
    Ref low = type_at(h.g, form.a) == MACHINE_I64 ? form.a : word(h, form.op, form.a, 0);
    if (form.op == IR_ZERO_EXTEND) return (Halves){low, number(h, 0)};
    return (Halves){low, word(h, IR_SHR_SIGNED, low, number(h, 63))};
}

static Ref access_half(Halver h, NodeForm form, uint32_t half, Ref value) {
    AliasId class = node_at(h.g, h.at)->alias_class;
    form = flagged(with_c(form_of(form.op, MACHINE_I64, form.a, value), form.c + 8 * half),
                   form.flags & IR_VOLATILE);
    Ref access = graph_insert(h.g, h.at, form);
    node_at(h.g, access)->alias_class = class;
    return access;
}

static Halves of_two(Halver h, NodeForm form) {
    Halves x = halves_of(h, form.a), y = halves_of(h, form.b);
    switch (form.op) {
    case IR_ADD:
    case IR_SUB: return add_or_subtract(h, form.op, x, y);
    case IR_MUL: return multiply(h, x, y);
    case IR_AND:
    case IR_OR:
    case IR_XOR: x.low = word(h, form.op, x.low, y.low); break;
    default: return shift(h, form.op, x, y.low);
    }
    return (Halves){x.low, word(h, form.op, x.high, y.high)};
}

/* Zeros if it stays whole. */
static Halves halve_value(Halver h, NodeForm form) {
    Halves x, y;
    switch (form.op) {
    case IR_LOAD:
        x.low = access_half(h, form, 0, 0);
        return (Halves){x.low, access_half(h, form, 1, 0)};
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND: return extend(h, form);
    case IR_FREEZE:
        x = halves_of(h, form.a);
        x.low = word(h, IR_FREEZE, x.low, 0);
        return (Halves){x.low, word(h, IR_FREEZE, x.high, 0)};
    case IR_SELECT:
        x = halves_of(h, form.b), y = halves_of(h, form.c);
        x.low = either(h, form.a, x.low, y.low);
        return (Halves){x.low, either(h, form.a, x.high, y.high)};
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: return of_two(h, form);
    default: return (Halves){0};
    }
}

static Ref halve_node(Halver h, NodeForm form) {
    if (form.type == MACHINE_I128) {
        Halves result = halve_value(h, form);
        NodeForm pair = form_of(OP_PAIR, MACHINE_I128, result.low, result.high);
        return result.low ? graph_insert(h.g, h.at, pair) : 0;
    }
    if ((form.op != IR_COMPARE && form.op != IR_TRUNCATE) || type_at(h.g, form.a) != MACHINE_I128)
        return 0;
    Halves x = halves_of(h, form.a);
    if (form.op == IR_COMPARE) return compare(h, form.flags, x, halves_of(h, form.b));
    form.a = x.low;
    return form.type == MACHINE_I64 ? x.low : graph_insert(h.g, h.at, form);
}

bool pass_halve(Graph *g) {
    if (!g->has_wide_integers) return false;
    graph_order(g);
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block) {
            Halver h = {g, ref};
            NodeForm form = form_at(g, ref);
            if (form.op == IR_STORE && form.type == MACHINE_I128) {
                Halves value = halves_of(h, form.b);
                access_half(h, form, 0, value.low);
                access_half(h, form, 1, value.high);
                graph_remove(g, ref);
                continue;
            }
            Ref replacement = halve_node(h, form);
            if (replacement) graph_replace(g, ref, replacement);
        }
    }
    return true;
}
