/* Finds how each node of a loop goes from turn to turn, and whether several turns can go at once.
 */
#include "opt/duplicate.h"
#include "opt/vectorize.h"

enum { ANY_WRAP = IR_NO_SIGNED_WRAP | IR_NO_UNSIGNED_WRAP, LONGEST_STRIDE = 1 << 20 };

typedef struct Survey {
    VectorPlan *p;
    const Graph *g;
    Ref streams[MOST_STREAMS]; /* the loads and stores */
    uint32_t stream_count;
    bool has_checked, has_stored;
    uint32_t narrowest, widest; /* of the lanes, in bytes */
    uint32_t scalar_cost, vector_cost;
} Survey;

static bool is_fixed(Motion m) {
    return m.behaviour == BEHAVES_STEADILY && m.stride == 0;
}

/* ---- What moves steadily ---- */

static int64_t signed_number(const Graph *g, Ref ref) {
    return signed_value(type_at(g, ref), number_at(g, ref));
}

static bool is_short_step(int64_t step) {
    return step > -LONGEST_STRIDE && step < LONGEST_STRIDE;
}

static bool try_counter(const Survey *s, Ref phi, Motion *m) {
    NodeForm step = form_at(s->g, next_value_of(s->p, phi));
    if (step.a != phi) return false;
    if (step.op == IR_OFFSET) m->stride = (int64_t)ir_number(&step);
    if (step.op == IR_ADD && is_constant(s->g, step.b)) m->stride = signed_number(s->g, step.b);
    m->may_wrap = (uint8_t)(~step.flags | (m->stride < 0 ? IR_NO_UNSIGNED_WRAP : 0)) & ANY_WRAP;
    return m->stride != 0 && is_short_step(m->stride);
}

/* Zero unless it multiplies by a small constant. */
static int64_t factor_of(const Graph *g, NodeForm f) {
    if (!is_constant(g, f.b)) return 0;
    int64_t number = signed_number(g, f.b);
    if (number <= 0 || !is_short_step(number)) return 0;
    return f.op == IR_MUL                                  ? number
           : number + 1 < type_bits(f.type) && number < 20 ? 1 << number
                                                           : 0;
}

/* Some operand moves. */
static bool find_stride(const Survey *s, NodeForm f, Motion *m) {
    Motion a = motion_of(s->p, f.a);
    Motion b = node_kinds[f.op].ref_count > 1 ? motion_of(s->p, f.b) : (Motion){0};
    uint32_t kept = op_is(f.op, NODE_MAKES_PROMISES) ? f.flags : 0;
    m->may_wrap = (uint8_t)(a.may_wrap | b.may_wrap | ~kept) & ANY_WRAP;
    switch (f.op) {
    case IR_ADD: m->stride = a.stride + b.stride; break;
    case IR_SUB: m->stride = a.stride - b.stride; break;
    case IR_INDEX: m->stride = a.stride + b.stride * f.c; break;
    case IR_MUL:
    case IR_SHL: m->stride = a.stride * factor_of(s->g, f); break;
    case IR_OFFSET:
    case IR_TRUNCATE: m->stride = a.stride; break;
    case IR_ZERO_EXTEND:
        m->stride = a.may_wrap & IR_NO_UNSIGNED_WRAP ? 0 : a.stride;
        m->may_wrap = 0;
        break;
    case IR_SIGN_EXTEND:
        m->stride = a.may_wrap & IR_NO_SIGNED_WRAP ? 0 : a.stride;
        m->may_wrap = IR_NO_UNSIGNED_WRAP;
        break;
    case IR_COMPARE: m->behaviour = BEHAVES_AS_LIMIT; return is_fixed(a) || is_fixed(b);
    default: break;
    }
    return is_word(f.type) && m->stride != 0 && is_short_step(m->stride) &&
           signed_value(f.type, (uint64_t)m->stride) == m->stride;
}

/* The way on must lead towards the bound, which is worked out before any check is passed. */
static bool add_limit(const Survey *s, Ref condition, bool goes_on_if) {
    VectorPlan *p = s->p;
    Motion m = motion_of(p, condition);
    if (m.behaviour != BEHAVES_AS_LIMIT || m.follows_check || p->limit_count == MOST_LIMITS)
        return false;
    NodeForm test = form_at(s->g, condition);
    Limit limit = {test.a, test.b, predicate_relation(test.flags)};
    if (!goes_on_if) limit.relation.outcomes ^= ANY_OUTCOME;
    if (is_fixed(motion_of(p, test.a)))
        limit =
            (Limit){test.b, test.a, {mirrored(limit.relation.outcomes), limit.relation.is_signed}};
    p->limits[p->limit_count++] = limit;
    return limit.relation.outcomes & (motion_of(p, limit.moving).stride > 0 ? BELOW : ABOVE);
}

/* ---- What goes by lanes ---- */

static bool add_lane_operation(Survey *s, LaneOperation operation) {
    uint32_t cost = s->g->lane_cost(s->g->machine, operation), size = type_size(operation.lane);
    s->vector_cost += cost;
    s->narrowest = (uint32_t)min_u64(s->narrowest, size);
    s->widest = (uint32_t)max_u64(s->widest, size);
    return cost > 0;
}

static bool can_be_vector(const Survey *s, Ref ref) {
    Motion m = motion_of(s->p, ref);
    return (m.behaviour == BEHAVES_BY_LANES || is_fixed(m)) && type_at(s->g, ref) != MACHINE_BOOL;
}

/* A vector of bools is only ever a comparison that its user does. */
static bool add_mask(Survey *s, Ref condition, Machine lane) {
    NodeForm test = form_at(s->g, condition);
    if (test.op != IR_COMPARE || motion_of(s->p, condition).behaviour != BEHAVES_BY_LANES)
        return false;
    Machine compared = type_at(s->g, test.a);
    return add_lane_operation(s, (LaneOperation){IR_COMPARE, test.flags, compared, lane});
}

static bool survey_by_lanes(Survey *s, NodeForm f) {
    Machine from = type_at(s->g, f.a);
    bool takes_mask = from == MACHINE_BOOL && (f.op == IR_SELECT || f.op == IR_ZERO_EXTEND);
    if (takes_mask && !add_mask(s, f.a, f.type)) return false;
    for (uint32_t i = takes_mask; i < node_kinds[f.op].ref_count; i++)
        if (!can_be_vector(s, f.operands[i])) return false;
    bool shifts = f.op == IR_SHL || f.op == IR_SHR_UNSIGNED || f.op == IR_SHR_SIGNED;
    if (shifts && !is_fixed(motion_of(s->p, f.b))) return false;
    return f.op == IR_COMPARE ||
           add_lane_operation(s, (LaneOperation){f.op, f.flags, f.type, from});
}

static bool survey_access(Survey *s, Ref ref, Motion *m) {
    const Node *n = node_at(s->g, ref);
    Motion address = motion_of(s->p, n->a);
    if (is_volatile(n) || address.behaviour != BEHAVES_STEADILY || s->stream_count == MOST_STREAMS)
        return false;
    s->streams[s->stream_count++] = ref;
    if (n->op == IR_LOAD && address.stride == 0) {
        m->follows_check |= s->has_checked;
        m->follows_store = s->has_stored;
        return !address.follows_store;
    }
    m->behaviour = BEHAVES_BY_LANES;
    s->has_stored |= n->op == IR_STORE;
    return address.stride == type_size(n->type) && (n->op == IR_LOAD || can_be_vector(s, n->b)) &&
           add_lane_operation(s, (LaneOperation){n->op, 0, n->type, n->type});
}

/* ---- Nodes ---- */

/* What its operands pass on: it goes by lanes if any does, and moves if any does. */
static Motion inherited_motion(const Survey *s, Ref ref, bool *moves) {
    Motion m = {0};
    Refs operands = operands_of(s->g, ref);
    for (uint32_t i = 0; i < operands.count; i++) {
        Motion operand = motion_of(s->p, operands.items[i]);
        if (operand.behaviour != BEHAVES_STEADILY) m.behaviour = BEHAVES_BY_LANES;
        *moves |= operand.stride != 0;
        m.follows_check |= operand.follows_check;
        m.follows_store |= operand.follows_store;
        m.is_carried |= operand.is_carried;
    }
    return m;
}

static bool survey_node(Survey *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    Motion *m = &s->p->motions[ref];
    if (n->op == IR_RANGE || n->op == IR_ASSUME || n->op == OP_BIND) return true;
    if (n->op == IR_BRANCH) return add_limit(s, n->a, successor_of(s->g, n->block, 0) == n->block);
    if (n->op == IR_CHECK) return s->has_checked = add_limit(s, list_of(s->g, ref)[0], !n->flags);
    if (!is_short_scalar(n->type)) return false;
    if (n->op == OP_PHI) {
        if (!try_counter(s, ref, m))
            *m = (Motion){.behaviour = BEHAVES_BY_LANES, .is_carried = true};
        return true;
    }
    bool moves = false;
    *m = inherited_motion(s, ref, &moves);
    if (n->op == IR_LOAD || n->op == IR_STORE) return survey_access(s, ref, m);
    if (!op_is(n->op, NODE_IS_PURE) || is_overflow_op(n->op) || !can_speculate(s->g, ref))
        return false;
    if (m->behaviour == BEHAVES_BY_LANES) return survey_by_lanes(s, n->form);
    return !moves || find_stride(s, n->form, m);
}

static void count_uses(const VectorPlan *p) {
    EACH_NODE (ref, p->g, p->block) {
        Refs operands = operands_of(p->g, ref);
        for (uint32_t i = 0; i < operands.count && !op_has(op_at(p->g, ref), IR_HINT); i++)
            if (node_at(p->g, operands.items[i])->block == p->block)
                p->motions[operands.items[i]].uses++;
    }
}

/* ---- Results that are gathered, in an order that does not matter ---- */

static bool gathers_extreme(const VectorPlan *p, Ref phi, NodeForm choice) {
    NodeForm test = form_at(p->g, choice.a);
    Ref other = choice.b == phi ? choice.c : choice.c == phi ? choice.b : 0;
    bool is_between_compared =
        (test.a == phi && test.b == other) || (test.a == other && test.b == phi);
    return test.op == IR_COMPARE && is_between_compared && test.flags != IR_EQ &&
           test.flags != IR_NE && !motion_of(p, other).is_carried &&
           motion_of(p, choice.a).uses == 1 && motion_of(p, phi).uses == 2;
}

static bool gathers(const VectorPlan *p, Ref phi) {
    Ref ref = next_value_of(p, phi);
    uint32_t op = gathering_op(op_at(p->g, ref));
    if (!machine_is_in(type_at(p->g, phi), MACHINE_SMALL_INTEGERS) || motion_of(p, ref).uses != 1)
        return false;
    if (op == IR_SELECT) return gathers_extreme(p, phi, form_at(p->g, ref));
    if (op != IR_ADD && op != IR_AND && op != IR_OR && op != IR_XOR) return false;
    while (ref != phi) {
        NodeForm step = form_at(p->g, ref);
        if (gathering_op(step.op) != op) return false;
        bool is_second = motion_of(p, step.b).is_carried;
        if (is_second && (step.op == IR_SUB || motion_of(p, step.a).is_carried)) return false;
        ref = is_second ? step.b : step.a;
        if (!motion_of(p, ref).is_carried || motion_of(p, ref).uses != 1) return false;
    }
    return true;
}

/* ---- Accesses that may meet ---- */

static bool note_hazard(VectorPlan *p, Ref earlier, Ref later) {
    const Graph *g = p->g;
    if (op_at(g, earlier) != IR_STORE && op_at(g, later) != IR_STORE) return true;
    Access first = access_of(g, earlier), second = access_of(g, later);
    if (first.base == second.base) {
        int64_t distance = (int64_t)second.offset - first.offset;
        return distance <= 0 || distance >= (int64_t)p->lanes * first.size;
    }
    if (!may_alias(g, first, second)) return true;
    if (p->hazard_count == MOST_HAZARDS) return false;
    p->hazards[p->hazard_count++] = (Hazard){earlier, later};
    return true;
}

static bool find_hazards(const Survey *s) {
    for (uint32_t later = 0; later < s->stream_count; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++)
            if (!note_hazard(s->p, s->streams[earlier], s->streams[later])) return false;
    return true;
}

/* ---- The plan ---- */

bool plan_vector_loop(VectorPlan *p) {
    enum { MOST_NODES = 128, SHORTEST_VECTOR = 4, COST_OF_A_TURN = 2 };
    Survey s = {.p = p, .g = p->g, .narrowest = VECTOR_BYTES, .vector_cost = COST_OF_A_TURN};
    uint32_t count = 0;
    EACH_NODE (ref, p->g, p->block) {
        count += op_at(p->g, ref) != OP_BIND;
        if (count > MOST_NODES || !survey_node(&s, ref)) return false;
        if (op_at(p->g, ref) != IR_INDEX) s.scalar_cost += node_cost(p->g, ref);
    }
    if (!s.widest) return false;
    p->halves_lanes = s.widest == 4 && s.narrowest < 4 && can_halve_lanes(p);
    p->lanes = VECTOR_BYTES / s.widest << p->halves_lanes;
    count_uses(p);
    EACH_PHI (phi, p->g, p->block)
        if (p->motions[phi].is_carried && !gathers(p, phi)) return false;
    return p->lanes * s.narrowest >= SHORTEST_VECTOR &&
           3 * s.vector_cost <= 2 * p->lanes * s.scalar_cost && find_hazards(&s);
}
