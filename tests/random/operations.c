/* Random arithmetic, comparisons, casts and vector operations, in every mode. */
#include "twin.h"

static tn_kind lane_kind(Generator *g, tn_type type) {
    return kind_of(g, lane_type(g, type));
}

static uint32_t lane_bits(Generator *g, tn_type type) {
    return (uint32_t)tn_bit_size_of(g->cx, lane_type(g, type));
}

static tn_type type_of(Generator *g, tn_value value) {
    return tn_value_type(g->b, value);
}

/* `value`, or that number in the lanes where `fault` is true. */
static tn_value defused(Generator *g, tn_value fault, tn_value value, int number) {
    return twin_select(g, fault, small_number(g, type_of(g, value), number), value);
}

/* A panic ends the program, so most checked operations get operands that pass. */
static bool lets_fault_through(Generator *g, tn_mode mode) {
    return mode != TN_UNCHECKED && one_in(g, 12);
}

/* ---- Two operands ---- */

static tn_value pick_count(Generator *g, tn_type shifted) {
    uint32_t bits = lane_bits(g, shifted);
    tn_type type = with_lanes_of(g, shifted, one_in(g, 2) ? tn_uint(g->cx, bits) : g->u8);
    return one_in(g, 2) ? small_number(g, type, (int)below(g, bits)) : pick(g, type);
}

static tn_value integer_binary(Generator *g, tn_type type) {
    tn_op op = below(g, one_in(g, 3) ? TN_MUL + 1 : TN_ROTATE_RIGHT + 1);
    bool divides = op >= TN_DIV && op <= TN_MOD;
    tn_value x = pick(g, type), y = op >= TN_SHL ? pick_count(g, type) : pick(g, type), fault;
    tn_mode mode = one_in(g, 2) ? TN_WRAPPING : below(g, TN_SATURATING + 1);
    if (mode == TN_SATURATING && op > TN_MUL && op != TN_SHL && op != TN_SHL_EXACT)
        mode = TN_WRAPPING;
    if (one_in(g, 60)) return twin_binary_or_jump(g, op, x, y, g->exit);
    bool may_fault = mode == TN_CHECKED || mode == TN_UNCHECKED || divides;
    if (may_fault && !lets_fault_through(g, mode)) {
        tn_value wrapped = twin_binary_flagged(g, op, x, y, &fault);
        keep(g, fault);
        if (one_in(g, 3)) return wrapped;
        x = defused(g, fault, x, 0);
        y = defused(g, fault, y, divides);
    }
    return twin_binary(g, op, mode, x, y);
}

/* Which of two zeros is the least is left open, so the sign of a zero is dropped there. */
static tn_value float_binary(Generator *g, tn_type type) {
    tn_op op = below(g, one_in(g, 3) ? TN_MAX + 1 : TN_DIV + 1);
    tn_value x = pick(g, type), y = pick(g, type);
    if (one_in(g, 16)) return twin_multiply_add(g, x, y, pick(g, type));
    tn_value result = twin_binary(g, op, TN_CHECKED, x, y);
    return op < TN_MIN ? result
                       : twin_binary(g, TN_ADD, TN_CHECKED, result, small_number(g, type, 0));
}

static tn_value binary(Generator *g, tn_type type) {
    if (lane_kind(g, type) == TN_KIND_INT) return integer_binary(g, type);
    if (lane_kind(g, type) == TN_KIND_FLOAT) return float_binary(g, type);
    tn_value x = pick(g, type), y = pick(g, type);
    return twin_binary(g, TN_AND + below(g, 3), TN_WRAPPING, x, y);
}

/* ---- One operand ---- */

/* An optimiser would compute these for a constant in another precision than the C library. */
static tn_value transcendental(Generator *g, tn_type type) {
    tn_value unknown = twin_cast(g, TN_WRAPPING, lane_type(g, type), g->entropy);
    if (lane_count(g, type)) unknown = twin_splat(g, type, unknown);
    tn_value x = twin_binary(g, TN_DIV, TN_CHECKED, unknown,
                             twin_binary(g, TN_MUL, TN_CHECKED, small_number(g, type, 1 << 30),
                                         small_number(g, type, 1 << 30)));
    return twin_unary(g, TN_SIN + below(g, TN_LOG10 - TN_SIN + 1), x);
}

static tn_value unary(Generator *g, tn_type type) {
    tn_value x = pick(g, type);
    if (lane_kind(g, type) == TN_KIND_BOOL) return twin_unary(g, TN_NOT, x);
    if (one_in(g, 6)) return twin_negate(g, TN_WRAPPING, x);
    if (lane_kind(g, type) == TN_KIND_FLOAT) {
        if (one_in(g, 6)) return transcendental(g, type);
        return twin_unary(g, one_in(g, 6) ? TN_ABS : TN_SQRT + below(g, TN_ROUND - TN_SQRT + 1), x);
    }
    tn_unary_op op = below(g, TN_BIT_REVERSE + 1);
    return twin_unary(g, op == TN_BYTE_SWAP && lane_bits(g, type) % 8 ? TN_NOT : op, x);
}

/* ---- Comparing and choosing ---- */

static tn_value comparison(Generator *g, tn_type type) {
    tn_value x = pick(g, type), y = pick(g, type);
    tn_value truth = twin_compare(g, below(g, lane_kind(g, type) == TN_KIND_BOOL ? 2 : 6), x, y);
    return one_in(g, 4) ? twin_unary(g, TN_NOT, truth) : truth;
}

static tn_value choice(Generator *g, tn_type type) {
    tn_value x = pick(g, type), y = pick(g, type);
    tn_value condition = one_in(g, 2) ? comparison(g, type) : pick(g, tn_bool(g->cx));
    return twin_select(g, condition, x, y);
}

/* ---- Casts ---- */

static tn_value cast(Generator *g, tn_type from) {
    tn_type lane = one_in(g, 3) ? random_number_type(g) : lane_type(g, palette_type(g));
    bool is_possible = kind_of(g, lane) == TN_KIND_INT ||
                       (kind_of(g, lane) == TN_KIND_FLOAT && lane_kind(g, from) != TN_KIND_BOOL &&
                        !(lane_count(g, from) && is_wide_float(g, lane)));
    tn_type to = with_lanes_of(g, from, is_possible ? lane : g->u64);
    tn_value x = pick(g, from), fault;
    tn_mode mode = below(g, TN_SATURATING + 1);
    if (mode <= TN_UNCHECKED && !lets_fault_through(g, mode)) {
        tn_value wrapped = twin_cast_flagged(g, to, x, &fault);
        keep(g, fault);
        if (one_in(g, 3)) return wrapped;
        x = defused(g, fault, x, 0);
    }
    return twin_cast(g, mode, to, x);
}

static tn_value bit_cast(Generator *g, tn_type from) {
    tn_value x = pick(g, from);
    uint32_t lanes = lane_count(g, from), bits = lane_bits(g, from) * (lanes ? lanes : 1);
    if (bits > 128) return x;
    if (lane_kind(g, from) == TN_KIND_FLOAT) x = without_nan(g, x);
    if ((bits == 16 || bits == 32 || bits == 64 || bits == 128) && one_in(g, 2))
        return without_nan(g, twin_bit_cast(g, tn_float(g->cx, bits), x));
    return twin_bit_cast(g, one_in(g, 2) ? tn_int(g->cx, bits) : tn_uint(g->cx, bits), x);
}

/* ---- Vectors ---- */

static tn_value shuffle(Generator *g, tn_type type) {
    uint32_t picks[MAX_LANES], lanes = lane_count(g, type);
    uint32_t count = one_in(g, 3) ? 1 + below(g, 6) : lanes;
    for (uint32_t index = 0; index < count; index++) picks[index] = below(g, 2 * lanes);
    tn_value x = pick(g, type), y = pick(g, type);
    return twin_shuffle(g, x, y, picks, count);
}

static tn_value reduction(Generator *g, tn_type type) {
    static const tn_op ops[] = {TN_ADD, TN_MUL, TN_AND, TN_OR, TN_XOR, TN_MIN, TN_MAX};
    tn_kind kind = lane_kind(g, type);
    uint32_t which = kind == TN_KIND_BOOL ? 2 + below(g, 3) : below(g, kind == TN_KIND_INT ? 7 : 2);
    return twin_reduce(g, ops[which], pick(g, type));
}

static tn_value lane_operation(Generator *g, tn_type type) {
    tn_type lane = lane_type(g, type);
    tn_value position =
        twin_binary(g, TN_REM, TN_CHECKED, pick_masked(g, 15), word(g, lane_count(g, type)));
    if (one_in(g, 2)) position = word(g, below(g, lane_count(g, type)));
    switch (below(g, 5)) {
    case 0: return twin_splat(g, type, pick(g, lane));
    case 1: return twin_item(g, pick(g, type), position);
    case 2: return shuffle(g, type);
    case 3: return reduction(g, type);
    default: break;
    }
    tn_value vector = pick(g, type);
    return twin_replace_lane(g, vector, position, pick(g, lane));
}

void add_operation(Generator *g) {
    static tn_value (*const makers[])(Generator *, tn_type) = {
        binary, binary, binary, binary, binary, binary,   binary,    unary,
        unary,  cast,   cast,   choice, choice, bit_cast, comparison};
    tn_type type = one_in(g, 4) ? type_of(g, pick_any(g)) : palette_type(g);
    if (kind_of(g, type) == TN_KIND_STRUCT) {
        tn_value record = pick(g, type);
        keep(g, twin_member_at(g, record, below(g, tn_field_count(g->cx, type))));
    } else if (lane_count(g, type) && one_in(g, 3)) {
        keep(g, lane_operation(g, type));
    } else {
        keep(g, makers[below(g, sizeof makers / sizeof *makers)](g, type));
    }
}
