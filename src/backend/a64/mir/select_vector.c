/* Operations on each lane of a vector of up to 16 bytes. What lies above a shorter one is
 * undefined, so most instructions take the whole register. A lane of bools is a byte of 0 or 1. */
#include "backend/a64/mir/select.h"

static uint32_t lane_bytes(Machine type) {
    return type_size(machine_lane(type));
}

/* Each of these takes a result of zero for a temporary one. */
static ValueId add_vector(Selection *s, VectorOp op, Shape shape, ValueId result, ValueId left,
                          ValueId right) {
    return a64_add_word(s, WORD_OF(a64_vector, op, shape, V0, V0, V0),
                        result ? result : new_vector(s), left, right);
}

static ValueId add_shift(Selection *s, VectorShift op, Shape shape, ValueId result, ValueId from,
                         uint32_t count) {
    return a64_add_word(s, WORD_OF(a64_vector_shift, op, shape, V0, V0, count),
                        result ? result : new_vector(s), from, 0);
}

/* The sizes differ. */
static ValueId add_resizing(Selection *s, ValueId result, ValueId value, uint32_t from, uint32_t to,
                            bool is_signed) {
    for (; from < to; from *= 2)
        value = add_shift(s, is_signed ? V_SSHLL : V_USHLL, (Shape){(uint8_t)from, false},
                          2 * from == to ? result : 0, value, 0);
    for (; from > to; from /= 2)
        value = add_vector(s, V_XTN, (Shape){(uint8_t)(from / 2), false},
                           from / 2 == to ? result : 0, value, 0);
    return value;
}

/* ---- What takes one instruction ---- */

static VectorOp math_op(IrMath function) {
    static const VectorOp ops[IR_MATH_COUNT] = {
        [IR_MATH_FLOOR] = V_FRINTM, [IR_MATH_CEIL] = V_FRINTP, [IR_MATH_TRUNC] = V_FRINTZ,
        [IR_MATH_ROUND] = V_FRINTA, [IR_MATH_MIN] = V_FMINNM,  [IR_MATH_MAX] = V_FMAXNM};
    return ops[function];
}

/* Zero if there is none. */
static VectorOp single_op(LaneOperation operation) {
    static const VectorOp of_any_size[OP_COUNT] = {[IR_ADD] = V_ADD,
                                                   [IR_SUB] = V_SUB,
                                                   [IR_AND] = V_AND,
                                                   [IR_OR] = V_ORR,
                                                   [IR_XOR] = V_EOR,
                                                   [IR_ABS] = V_ABS,
                                                   [IR_FLOAT_ADD] = V_FADD,
                                                   [IR_FLOAT_SUB] = V_FSUB,
                                                   [IR_FLOAT_MUL] = V_FMUL,
                                                   [IR_FLOAT_DIV] = V_FDIV,
                                                   [IR_FLOAT_NEGATE] = V_FNEG,
                                                   [IR_FLOAT_ABS] = V_FABS,
                                                   [IR_FLOAT_SQRT] = V_FSQRT,
                                                   [IR_SIGNED_TO_FLOAT] = V_SCVTF,
                                                   [IR_UNSIGNED_TO_FLOAT] = V_UCVTF,
                                                   [IR_FLOAT_TO_SIGNED] = V_FCVTZS,
                                                   [IR_FLOAT_TO_UNSIGNED] = V_FCVTZU};
    static const VectorOp of_short_lanes[OP_COUNT] = {
        [IR_MUL] = V_MUL,           [IR_MIN_UNSIGNED] = V_UMIN, [IR_MIN_SIGNED] = V_SMIN,
        [IR_MAX_UNSIGNED] = V_UMAX, [IR_MAX_SIGNED] = V_SMAX,   [IR_LEADING_ZEROS] = V_CLZ};
    uint32_t size = type_size(operation.lane);
    if (size != type_size(operation.from)) return 0;
    if (operation.op == IR_ADD_SATURATING) return operation.flags ? V_SQADD : V_UQADD;
    if (operation.op == IR_SUB_SATURATING) return operation.flags ? V_SQSUB : V_UQSUB;
    if (operation.op == IR_MATH)
        return math_op(ir_math_function(&(NodeForm){.flags = operation.flags}));
    return size < 8 && of_short_lanes[operation.op] ? of_short_lanes[operation.op]
                                                    : of_any_size[operation.op];
}

/* ---- Masks, which have all the bits of a lane set or none ---- */

typedef struct Mask {
    ValueId value;
    bool is_inverted;
} Mask;

static bool can_compare(Machine type) {
    return is_packed(type) && machine_lane(type) != MACHINE_F16;
}

static bool is_packed_comparison(const Graph *g, Ref ref) {
    return op_at(g, ref) == IR_COMPARE && can_compare(type_at(g, node_at(g, ref)->a));
}

/* With lanes of that size. */
static Mask mask_of(Selection *s, Ref bools, uint32_t size) {
    static const VectorOp ops[IR_PREDICATE_COUNT] = {
        [IR_EQ] = V_CMEQ,          [IR_NE] = V_CMEQ,        [IR_UNSIGNED_GT] = V_CMHI,
        [IR_UNSIGNED_GE] = V_CMHS, [IR_SIGNED_GT] = V_CMGT, [IR_SIGNED_GE] = V_CMGE,
        [IR_FLOAT_EQ] = V_FCMEQ,   [IR_FLOAT_NE] = V_FCMEQ, [IR_FLOAT_GT] = V_FCMGT,
        [IR_FLOAT_GE] = V_FCMGE};
    NodeForm f = form_at(s->g, bools);
    if (!is_packed_comparison(s->g, bools)) {
        ValueId bytes = value_of(s, bools), mask = add_vector(s, V_NEG, WHOLE_BYTES, 0, bytes, 0);
        return (Mask){add_resizing(s, 0, mask, 1, size, true), false};
    }
    if (!ops[f.flags]) f = compare_form(ir_predicates[f.flags].swapped, f.b, f.a);
    uint32_t own = lane_bytes(type_at(s->g, f.a));
    ValueId left = value_of(s, f.a), mask = add_vector(s, ops[f.flags], (Shape){(uint8_t)own, true},
                                                       0, left, value_of(s, f.b));
    return (Mask){add_resizing(s, 0, mask, own, size, true),
                  f.flags == IR_NE || f.flags == IR_FLOAT_NE};
}

static bool has_mask(const Graph *g, Ref bools) {
    return is_packed_comparison(g, bools) || is_packed(type_at(g, bools));
}

/* Each lane becomes `truth` or zero. */
static void spread_mask(Selection *s, Ref ref, Ref bools, uint64_t truth) {
    uint32_t size = lane_bytes(type_at(s->g, ref));
    Mask mask = mask_of(s, bools, size);
    ValueId result = value_of(s, ref);
    add_vector(s, mask.is_inverted ? V_BIC : V_AND, WHOLE_BYTES, result,
               splat_value(s, size, truth), mask.value);
}

/* A choice of the lesser or the greater of two integers is one instruction; any other gives zero.
 */
static VectorOp extreme_op(const Graph *g, NodeForm choice) {
    NodeForm test = form_at(g, choice.a);
    bool keeps_left = test.a == choice.b && test.b == choice.c;
    if (test.op != IR_COMPARE || test.flags <= IR_NE || ir_predicates[test.flags].is_float ||
        lane_bytes(choice.type) == 8 || !(keeps_left || (test.a == choice.c && test.b == choice.b)))
        return 0;
    Relation relation = predicate_relation(test.flags);
    bool is_least = !(relation.outcomes & ABOVE) == keeps_left;
    return relation.is_signed ? (is_least ? V_SMIN : V_SMAX) : (is_least ? V_UMIN : V_UMAX);
}

static bool choose_blend(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!has_mask(s->g, f.a)) return false;
    ValueId result = value_of(s, ref), if_true = value_of(s, f.b), if_false = value_of(s, f.c);
    VectorOp extreme = extreme_op(s->g, f);
    if (extreme) {
        add_vector(s, extreme, (Shape){(uint8_t)lane_bytes(f.type), true}, result, if_true,
                   if_false);
        return true;
    }
    Mask mask = mask_of(s, f.a, lane_bytes(f.type));
    a64_add_update(s, WORD_OF(a64_vector, V_BSL, WHOLE_BYTES, V0, V0, V0), result, mask.value,
                   mask.is_inverted ? if_false : if_true, mask.is_inverted ? if_true : if_false);
    return true;
}

/* ---- The rest ---- */

static bool choose_resizing(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    uint32_t old_size = lane_bytes(from), size = lane_bytes(f.type);
    if (machine_lane(from) == MACHINE_BOOL) {
        if (!has_mask(s->g, f.a)) return false;
        spread_mask(s, ref, f.a, f.op == IR_SIGN_EXTEND ? type_mask(f.type) : 1);
        return true;
    }
    if (!is_packed(from) || machine_lane(f.type) == MACHINE_BOOL) return false;
    ValueId result = value_of(s, ref), value = value_of(s, f.a);
    if (f.op == IR_FLOAT_RESIZE)
        add_vector(s, size == 8 ? V_FCVTL : V_FCVTN, (Shape){4, false}, result, value, 0);
    else
        add_resizing(s, result, value, old_size, size, f.op == IR_SIGN_EXTEND);
    return true;
}

/* The machine shifts by a vector only to the left, by counts that may be negative. */
static void choose_shift(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref), counts = form_at(s->g, f.b);
    Shape shape = {(uint8_t)lane_bytes(f.type), true};
    ValueId result = value_of(s, ref), value = value_of(s, f.a);
    if (counts.op == IR_SPLAT && is_constant(s->g, counts.a)) {
        uint32_t count = (uint32_t)number_at(s->g, counts.a) & (type_bits(f.type) - 1);
        VectorShift op = f.op == IR_SHL || !count ? V_SHL : f.op == IR_SHR_SIGNED ? V_SSHR : V_USHR;
        add_shift(s, op, shape, result, value, count);
        return;
    }
    ValueId left = value_of(s, f.b);
    if (f.op != IR_SHL) left = add_vector(s, V_NEG, shape, 0, left, 0);
    add_vector(s, f.op == IR_SHR_SIGNED ? V_SSHL : V_USHL, shape, result, value, left);
}

static bool is_doubled(const Graph *g, Ref ref) {
    NodeForm f = form_at(g, ref);
    if (f.op != IR_ZERO_EXTEND && f.op != IR_SIGN_EXTEND) return false;
    Machine from = type_at(g, f.a);
    return is_packed(from) && machine_lane(from) != MACHINE_BOOL &&
           2 * lane_bytes(from) == lane_bytes(f.type);
}

static bool try_long_product(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref), x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    if (x.op != y.op || !is_doubled(s->g, f.a) || !is_doubled(s->g, f.b)) return false;
    ValueId result = value_of(s, ref), left = value_of(s, x.a);
    add_vector(s, x.op == IR_SIGN_EXTEND ? V_SMULL : V_UMULL,
               (Shape){(uint8_t)(lane_bytes(f.type) / 2), false}, result, left, value_of(s, y.a));
    return true;
}

static bool choose_single(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    VectorOp op =
        single_op((LaneOperation){f.op, f.flags, machine_lane(f.type), machine_lane(from)});
    if (!op) return false;
    ValueId result = value_of(s, ref), left = value_of(s, f.a);
    add_vector(s, op, (Shape){(uint8_t)lane_bytes(f.type), true}, result, left,
               node_kinds[f.op].ref_count > 1 && f.b ? value_of(s, f.b) : 0);
    return true;
}

bool a64_choose_vector(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_packed(f.type)) return false;
    if (f.op == IR_SELECT) return choose_blend(s, ref);
    if (machine_lane(f.type) == MACHINE_F16 || machine_lane(type_at(s->g, f.a)) == MACHINE_F16)
        return false;
    switch (f.op) {
    case IR_COMPARE:
        if (!is_packed_comparison(s->g, ref)) return false;
        spread_mask(s, ref, ref, 1);
        return true;
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND:
    case IR_FLOAT_RESIZE: return choose_resizing(s, ref);
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: choose_shift(s, ref); return true;
    default: return (f.op == IR_MUL && try_long_product(s, ref)) || choose_single(s, ref);
    }
}

/* ---- What the vectoriser is told ---- */

uint32_t a64_lane_cost(void *compiler, LaneOperation operation) {
    (void)compiler;
    Machine lane = operation.lane;
    if (lane == MACHINE_BOOL || lane == MACHINE_F16 || operation.from == MACHINE_F16) return 0;
    if (lane == MACHINE_POINTER) return operation.op == IR_LOAD || operation.op == IR_STORE;
    uint32_t from = floor_log2(type_size(operation.from)), to = floor_log2(type_size(lane));
    switch (operation.op) {
    case IR_LOAD:
    case IR_STORE:
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED:
    case IR_SELECT:
    case IR_FLOAT_RESIZE: return 1;
    case IR_COMPARE: return 1 + (from > to ? from - to : to - from);
    case IR_TRUNCATE: return from - to;
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND: return operation.from == MACHINE_BOOL ? 1 : to - from;
    default: return single_op(operation) != 0;
    }
}
