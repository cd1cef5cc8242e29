/* Rules for vectors. A constant one is a splat if it can be, and otherwise a wide constant. */
#include "opt/simplifier.h"

bool can_be_vector_constant(Machine type) {
    return machine_lanes(type) > 1 && machine_lane(type) != MACHINE_BOOL && type_bits(type) <= 64 &&
           (type_size(type) == 8 || type_size(type) == 16);
}

/* Of the splat of a constant. */
static uint128 splat_bits(const Graph *g, Machine type, Ref lane) {
    return in_each_lane(number_at(g, lane), type_bits(type) / 8) & low_bits(8 * type_size(type));
}

Ref vector_constant(Simplifier *s, Machine type, uint128 bits) {
    Ref first = constant(s, machine_lane(type), (uint64_t)bits);
    if (bits != splat_bits(s->g, type, first)) return graph_wide(s->g, type, bits);
    return make(s, form_of(IR_SPLAT, type, first, 0));
}

static bool is_vector_constant(const Graph *g, Ref ref, uint128 *bits) {
    NodeForm f = form_at(g, ref);
    if (!can_be_vector_constant(f.type) ||
        (f.op != IR_WIDE && (f.op != IR_SPLAT || !is_constant(g, f.a))))
        return false;
    *bits = f.op == IR_WIDE ? g->wides.items[f.a] : splat_bits(g, f.type, f.a);
    return true;
}

/* ---- Single lanes ---- */

static Ref fold_extract(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    uint128 bits;
    if (x.op == IR_SPLAT) return x.a;
    if (is_vector_constant(s->g, f.a, &bits))
        return constant(s, f.type, (uint64_t)(bits >> f.b * type_bits(f.type)));
    if (x.op == IR_INSERT) return x.c == f.b ? x.b : make(s, form_of(IR_EXTRACT, f.type, x.a, f.b));
    if (x.op != OP_REINTERPRET || !is_short_scalar(type_at(s->g, x.a))) return 0;
    return part_of(s, x.a, f.b * type_size(f.type), f.type);
}

/* Whether it ends a run that gives one value to each lane in turn. */
static bool fills_lanes(const Graph *g, NodeForm f) {
    Ref value = f.b;
    for (uint32_t lane = machine_lanes(f.type); lane-- > 0; f = form_at(g, f.a))
        if (f.op != IR_INSERT || f.b != value || f.c != lane) return false;
    return true;
}

static Ref fold_insert(Simplifier *s, NodeForm f) {
    uint128 bits;
    if (!is_constant(s->g, f.b) || !is_vector_constant(s->g, f.a, &bits))
        return fills_lanes(s->g, f) ? make(s, form_of(IR_SPLAT, f.type, f.b, 0)) : 0;
    uint32_t shift = f.c * type_bits(f.type);
    bits &= ~(low_bits(type_bits(f.type)) << shift);
    return vector_constant(s, f.type, bits | (uint128)number_at(s->g, f.b) << shift);
}

/* ---- Whole vectors ---- */

static Ref fold_reinterpret(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    uint128 bits;
    if (x.op == f.op && type_at(s->g, x.a) == f.type) return x.a;
    if (x.op == f.op && machine_lanes(f.type)) return convert(s, f.op, x.a, f.type);
    return can_be_vector_constant(f.type) && is_vector_constant(s->g, f.a, &bits)
               ? vector_constant(s, f.type, bits)
               : 0;
}

static bool is_splat_of(const Graph *g, Ref ref, uint64_t number) {
    return op_at(g, ref) == IR_SPLAT && is_number(g, node_at(g, ref)->a, number);
}

/* The bools that a vector has as 0 and -1, or zero. */
static Ref spread_bools(const Graph *g, NodeForm f) {
    NodeForm x = form_at(g, f.a);
    uint32_t top = type_bits(f.type) - 1;
    Ref ones = 0;
    if (f.op == IR_SUB && is_splat_of(g, f.a, 0)) ones = f.b;
    if (f.op == IR_SHR_SIGNED && x.op == IR_SHL && x.b == f.b && is_splat_of(g, f.b, top))
        ones = x.a;
    Ref bools = op_at(g, ones) == IR_ZERO_EXTEND ? node_at(g, ones)->a : 0;
    return machine_lane(type_at(g, bools)) == MACHINE_BOOL ? bools : 0;
}

static Ref spread(Simplifier *s, Ref bools, Machine type) {
    if (!bools || type_bits(type) > 64) return 0;
    Ref zeros = make(s, form_of(IR_SPLAT, type, constant(s, machine_lane(type), 0), 0));
    return apply(s, IR_SUB, zeros, convert(s, IR_ZERO_EXTEND, bools, type));
}

Ref fold_lanes(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    switch (f.op) {
    case IR_EXTRACT: return fold_extract(s, f);
    case IR_INSERT: return fold_insert(s, f);
    case OP_REINTERPRET: return fold_reinterpret(s, f);
    case IR_SHR_SIGNED: return spread(s, spread_bools(s->g, f), f.type);
    case IR_SIGN_EXTEND: return x.op == IR_SUB ? spread(s, spread_bools(s->g, x), f.type) : 0;
    default: return 0;
    }
}
