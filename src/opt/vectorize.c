/* Builds a planned loop of vectors between a preheader and its loop:
 *
 *     preheader: count the turns that can go at once   if there are none, to resume
 *     guard:     compare the addresses of each hazard  if they meet, to resume
 *     body:      those turns
 *     after:     the values that the phis then have
 *     resume:    on to the original loop */
#include "opt/vectorize.h"

#include "opt/passes.h"

typedef struct Builder {
    VectorPlan *p;
    Graph *g;
    BlockId before; /* where values of the first turn go: the preheader, and then the guard */
    BlockId body;
    Ref count, done; /* of turns */
} Builder;

static Ref apply(Graph *g, BlockId block, uint32_t op, Ref a, Ref b) {
    return graph_append(g, block, form_of(op, type_at(g, a), a, b));
}

static Ref choice(Graph *g, BlockId block, NodeForm test, Ref if_true, Ref if_false) {
    NodeForm form = form_of(IR_SELECT, type_at(g, if_true), graph_append(g, block, test), if_true);
    return graph_append(g, block, with_c(form, if_false));
}

static Ref copy_of(Graph *g, BlockId block, Ref original, NodeForm form) {
    Ref copy = graph_append(g, block, form);
    node_at(g, copy)->alias_class = node_at(g, original)->alias_class;
    drop_promises(g, copy);
    return copy;
}

/* ---- Before the turns ---- */

/* Of what moves steadily. */
static Ref first_value(const Builder *b, Ref ref) {
    Graph *g = b->g;
    if (node_at(g, ref)->block != b->p->block) return ref;
    if (op_at(g, ref) == OP_PHI) return list_of(g, ref)[b->p->entry];
    Motion *m = &b->p->motions[ref];
    if (m->first) return m->first;
    NodeForm form = form_at(g, ref);
    for (uint32_t i = 0; i < node_kinds[form.op].ref_count; i++)
        form.operands[i] = first_value(b, form.operands[i]);
    return m->first = copy_of(g, b->before, ref, form);
}

static Ref first_number(const Builder *b, Ref ref) {
    Ref value = first_value(b, ref);
    if (type_at(b->g, ref) != MACHINE_POINTER) return value;
    return graph_append(b->g, b->before, form_of(IR_BIT_CAST, MACHINE_I64, value, 0));
}

/* No more than will pass the limit. */
static Ref turns_within(const Builder *b, Limit limit) {
    Graph *g = b->g;
    int64_t stride = motion_of(b->p, limit.moving).stride;
    Ref start = first_number(b, limit.moving), bound = first_number(b, limit.bound);
    Ref low = stride > 0 ? start : bound, high = stride > 0 ? bound : start;
    Ref gap = apply(g, b->before, IR_SUB, high, low);
    if (!is_about_equality(limit.relation.outcomes)) {
        NodeForm has_room =
            compare_form(limit.relation.is_signed ? IR_SIGNED_LT : IR_UNSIGNED_LT, low, high);
        gap = choice(g, b->before, has_room, gap, graph_constant(g, type_at(g, gap), 0));
    }
    if (type_at(g, gap) != MACHINE_I64)
        gap = graph_append(g, b->before, form_of(IR_ZERO_EXTEND, MACHINE_I64, gap, 0));
    return append_with_number(g, b->before, IR_DIV_UNSIGNED, gap,
                              (uint64_t)(stride > 0 ? stride : -stride));
}

/* The mask also keeps so many strides from wrapping around all of memory. */
static Ref count_turns(const Builder *b) {
    const uint64_t most_turns = (uint64_t)1 << 40;
    Ref count = turns_within(b, b->p->limits[0]);
    for (uint32_t i = 1; i < b->p->limit_count; i++) {
        Ref other = turns_within(b, b->p->limits[i]);
        count = choice(b->g, b->before, compare_form(IR_UNSIGNED_LT, other, count), other, count);
    }
    return append_with_number(b->g, b->before, IR_AND, count,
                              b->p->hazard_count ? most_turns - b->p->lanes
                                                 : -(uint64_t)b->p->lanes);
}

static Ref first_address(const Builder *b, Ref access) {
    NodeForm f = form_at(b->g, access);
    return append_with_number(b->g, b->before, IR_ADD, first_number(b, f.a),
                              (uint64_t)(int32_t)f.c);
}

static uint64_t stride_of(const Builder *b, Ref access) {
    return (uint64_t)motion_of(b->p, node_at(b->g, access)->a).stride;
}

/* Whether the bytes of all its turns take in that address. */
static Ref reaches(const Builder *b, Ref access, Ref start, Ref address) {
    Graph *g = b->g;
    uint64_t stride = stride_of(b, access);
    Ref extent = stride ? append_with_number(g, b->before, IR_MUL, b->count, stride)
                        : graph_constant(g, MACHINE_I64, type_size(type_at(g, access)));
    return graph_append(
        g, b->before,
        compare_form(IR_UNSIGNED_LT, apply(g, b->before, IR_SUB, address, start), extent));
}

/* Two that move together clash only if the later is ahead, by less than a vector. */
static Ref may_clash(const Builder *b, Hazard hazard) {
    Graph *g = b->g;
    Ref earlier = first_address(b, hazard.earlier), later = first_address(b, hazard.later);
    uint64_t stride = stride_of(b, hazard.earlier);
    if (stride != stride_of(b, hazard.later)) {
        Ref one_way = reaches(b, hazard.earlier, earlier, later);
        return apply(g, b->before, IR_OR, one_way, reaches(b, hazard.later, later, earlier));
    }
    Ref lead =
        append_with_number(g, b->before, IR_SUB, apply(g, b->before, IR_SUB, later, earlier), 1);
    Ref least = graph_constant(g, MACHINE_I64, stride * b->p->lanes - 1);
    return graph_append(g, b->before, compare_form(IR_UNSIGNED_LT, lead, least));
}

/* A debugger is not told what the loop's variables are meanwhile. */
static void hide_variables(const Builder *b) {
    EACH_NODE (ref, b->g, b->p->block) {
        NodeForm bind = form_at(b->g, ref);
        if (bind.op != OP_BIND) continue;
        bind.a = graph_undefined(b->g, type_at(b->g, bind.a));
        graph_append(b->g, b->before, bind);
    }
}

/* ---- The turns ---- */

static Machine vector_type(const Builder *b, Machine lane) {
    return machine_vector(lane == MACHINE_I32 && b->p->halves_lanes ? MACHINE_I16 : lane,
                          b->p->lanes);
}

static Ref splat(const Builder *b, Ref scalar) {
    Machine type = vector_type(b, type_at(b->g, scalar));
    b->g->source = 0;
    if (machine_lane(type) != type_at(b->g, scalar))
        scalar = graph_append(b->g, b->before, form_of(IR_TRUNCATE, machine_lane(type), scalar, 0));
    return graph_append(b->g, b->before, form_of(IR_SPLAT, type, scalar, 0));
}

static Ref vector_of(const Builder *b, Ref ref) {
    Motion m = motion_of(b->p, ref);
    return m.behaviour == BEHAVES_BY_LANES ? m.vector : splat(b, first_value(b, ref));
}

/* What is gathered by adding must not have its first value in every lane. */
static Ref widen_phi(const Builder *b, Ref phi) {
    Graph *g = b->g;
    uint32_t op = gathering_op(op_at(g, next_value_of(b->p, phi)));
    Ref start = splat(b, op == IR_ADD || op == IR_XOR ? graph_constant(g, type_at(g, phi), 0)
                                                      : first_value(b, phi));
    Ref vector = graph_phi(g, b->body, type_at(g, start));
    phi_add(g, vector, start);
    return vector;
}

static Ref widen(const Builder *b, Ref ref) {
    Graph *g = b->g;
    NodeForm form = form_at(g, ref);
    if (form.op == OP_PHI) return widen_phi(b, ref);
    bool accesses = form.op == IR_LOAD || form.op == IR_STORE;
    for (uint32_t i = accesses; i < node_kinds[form.op].ref_count; i++)
        form.operands[i] = vector_of(b, form.operands[i]);
    if (accesses) {
        NodeForm address = form_of(IR_INDEX, MACHINE_POINTER, first_value(b, form.a), b->done);
        form.a = graph_append(g, b->body, with_c(address, type_size(form.type)));
    }
    form.type = vector_type(b, form.type);
    bool resizes = form.op == IR_TRUNCATE || form.op == IR_ZERO_EXTEND || form.op == IR_SIGN_EXTEND;
    if (resizes && type_at(g, form.a) == form.type) return form.a;
    graph_follow_source(g, ref);
    return copy_of(g, b->body, ref, form);
}

static void branch(Graph *g, BlockId from, Ref condition, BlockId if_true, BlockId if_false) {
    graph_append(g, from, form_of(IR_BRANCH, MACHINE_NONE, condition, 0));
    graph_add_edge(g, from, if_true);
    graph_add_edge(g, from, if_false);
}

/* Gives the condition for going round again. The guard is to be the body's first predecessor. */
static Ref fill_body(Builder *b) {
    Graph *g = b->g;
    Motion *motions = b->p->motions;
    b->done = graph_phi(g, b->body, MACHINE_I64);
    phi_add(g, b->done, graph_constant(g, MACHINE_I64, 0));
    EACH_NODE (ref, g, b->p->block)
        if (motions[ref].behaviour == BEHAVES_BY_LANES) motions[ref].vector = widen(b, ref);
    EACH_PHI (phi, g, b->p->block)
        if (motions[phi].is_carried)
            phi_add(g, motions[phi].vector, motions[next_value_of(b->p, phi)].vector);
    graph_follow_source(g, block_at(g, b->p->block)->last);
    Ref next = append_with_number(g, b->body, IR_ADD, b->done, b->p->lanes);
    phi_add(g, b->done, next);
    return graph_append(g, b->body, compare_form(IR_NE, next, b->count));
}

/* ---- After the turns ---- */

static Ref gathered(const Builder *b, BlockId after, Ref phi) {
    Graph *g = b->g;
    Ref next = next_value_of(b->p, phi), result = first_value(b, phi);
    NodeForm step = form_at(g, next);
    for (uint32_t i = 0; i < b->p->lanes; i++) {
        Ref lane =
            graph_append(g, after, form_of(IR_EXTRACT, step.type, b->p->motions[next].vector, i));
        if (step.op != IR_SELECT) {
            result = apply(g, after, gathering_op(step.op), result, lane);
            continue;
        }
        NodeForm test = form_at(g, step.a);
        bool keeps_first = test.a == step.b;
        result = choice(g, after, compare_form(test.flags, result, lane),
                        keeps_first ? result : lane, keeps_first ? lane : result);
    }
    return result;
}

static Ref advanced(const Builder *b, BlockId after, Ref phi) {
    Graph *g = b->g;
    Machine type = type_at(g, phi);
    Ref start = first_value(b, phi),
        distance =
            append_with_number(g, after, IR_MUL, b->count, (uint64_t)b->p->motions[phi].stride);
    if (type == MACHINE_POINTER)
        return graph_append(g, after, with_c(form_of(IR_INDEX, type, start, distance), 1));
    if (type != MACHINE_I64)
        distance = graph_append(g, after, form_of(IR_TRUNCATE, type, distance, 0));
    return apply(g, after, IR_ADD, start, distance);
}

/* Of its three predecessors, `after` is to be the last. */
static void resume_from(const Builder *b, BlockId after, BlockId resume) {
    Graph *g = b->g;
    EACH_PHI (phi, g, b->p->block) {
        Ref start = first_value(b, phi),
            reached = (b->p->motions[phi].is_carried ? gathered : advanced)(b, after, phi);
        Ref merged = graph_phi(g, resume, type_at(g, phi));
        phi_add(g, merged, start), phi_add(g, merged, start), phi_add(g, merged, reached);
        list_of(g, phi)[b->p->entry] = merged;
    }
    graph_jump(g, after, resume);
}

/* ---- The pass ---- */

static void build(VectorPlan *p) {
    Graph *g = p->g;
    BlockId resume = graph_split_edge(g, p->preheader, 0), guard = graph_block(g),
            after = graph_block(g);
    Builder b = {p, g, p->preheader, graph_block(g), 0, 0};
    graph_remove(g, block_at(g, p->preheader)->last);
    graph_drop_successors(g, p->preheader);
    b.count = count_turns(&b);
    Ref has_none = graph_append(g, p->preheader,
                                compare_form(IR_EQ, b.count, graph_constant(g, MACHINE_I64, 0)));
    branch(g, p->preheader, has_none, resume, guard);
    b.before = guard;
    Ref clashes = graph_constant(g, MACHINE_BOOL, false);
    for (uint32_t i = 0; i < p->hazard_count; i++)
        clashes = apply(g, guard, IR_OR, clashes, may_clash(&b, p->hazards[i]));
    hide_variables(&b);
    Ref goes_round = fill_body(&b);
    branch(g, guard, clashes, resume, b.body);
    branch(g, b.body, goes_round, b.body, after);
    g->source = 0;
    resume_from(&b, after, resume);
}

static bool is_candidate(const Graph *g, const Loop *loop) {
    const BasicBlock *block = block_at(g, loop->header);
    return loop->end - loop->first == 1 && block->predecessors.count == 2 && !block->is_cold &&
           terminator_of(g, loop->header)->op == IR_BRANCH;
}

bool pass_vectorize(Graph *g) {
    if (g->program->prefers_size) return false;
    bool has_changed = add_preheaders(g);
    Motion *motions = NULL;
    VECTOR(VectorPlan) plans = {0};
    EACH_LOOP (loop, g) {
        if (!is_candidate(g, loop)) continue;
        if (!motions) motions = SCRATCH_ROOM(g, Motion, g->nodes.count);
        EACH_NODE (ref, g, loop->header) motions[ref] = (Motion){0};
        VectorPlan plan = {g,
                           motions,
                           loop->header,
                           preheader_of(g, loop),
                           entry_index(g, loop),
                           latch_index(g, loop),
                           .lanes = 0};
        if (plan_vector_loop(&plan)) scratch_add(g, &plans, plan);
    }
    VECTOR_EACH (plan, &plans) build(plan);
    return has_changed || plans.count > 0;
}
