/* The range of each word, from those of its operands. */
#include "ir/symbol.h"
#include "opt/simplifier.h"

/* Bounds in whole numbers, before anything wraps. */
typedef struct Bounds {
    int128 low, high;
} Bounds;

static Range any_of(Machine type) {
    uint64_t mask = type_mask(type);
    return (Range){0, mask, -(int64_t)(mask >> 1) - 1, (int64_t)(mask >> 1), mask};
}

static uint64_t filled_below(uint64_t number) {
    return number ? UINT64_MAX >> __builtin_clzll(number) : 0;
}

/* Each part narrows the others. What is impossible can only be in code that never runs. */
Range range_tightened(Range r, Machine type) {
    r.high = min_u64(r.high, r.bits);
    if (r.least >= 0 || r.most < 0) {
        r.low = max_u64(r.low, (uint64_t)r.least & type_mask(type));
        r.high = min_u64(r.high, (uint64_t)r.most & type_mask(type));
    }
    if (!((r.low ^ r.high) & sign_bit(type))) {
        int64_t least = signed_value(type, r.low), most = signed_value(type, r.high);
        if (least > r.least) r.least = least;
        if (most < r.most) r.most = most;
    }
    r.bits &= filled_below(r.high);
    return r.low <= r.high && r.least <= r.most ? r : any_of(type);
}

static bool is_surely_an_object(const Graph *g, const Node *leaf) {
    if (leaf->op == IR_PARAM) return leaf->flags & PARAM_IS_NONNULL;
    if (leaf->op != IR_SYMBOL) return leaf->op == IR_SLOT;
    const Symbol *symbol = module_symbol(g->program->module, leaf->a);
    return symbol->linkage != TN_LINKAGE_WEAK || !symbol_is_import(symbol);
}

Range range_of_node(const Simplifier *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    if (n->block) return s->ranges[ref];
    if (n->op == IR_CONSTANT) {
        uint64_t bits = ir_number(&n->form);
        return (Range){bits, bits, signed_value(n->type, bits), signed_value(n->type, bits), bits};
    }
    Range range = any_of(n->type);
    range.low = n->type == MACHINE_POINTER && is_surely_an_object(s->g, n);
    return range;
}

/* ---- Arithmetic ---- */

static Bounds bounds_of(Range range, bool is_signed) {
    return is_signed ? (Bounds){range.least, range.most} : (Bounds){range.low, range.high};
}

static Bounds product_of(Bounds x, Bounds y) {
    const int128 beyond = (int128)1 << 100;
    if (x.high > INT64_MAX && y.high > INT64_MAX) return (Bounds){0, beyond};
    int128 corners[] = {x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high};
    Bounds product = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        if (corners[i] < product.low) product.low = corners[i];
        if (corners[i] > product.high) product.high = corners[i];
    }
    return product;
}

static Bounds exact_result(IrOp op, Range a, Range b, bool is_signed) {
    Bounds x = bounds_of(a, is_signed), y = bounds_of(b, is_signed);
    if (op == IR_ADD) return (Bounds){x.low + y.low, x.high + y.high};
    return op == IR_SUB ? (Bounds){x.low - y.high, x.high - y.low} : product_of(x, y);
}

static bool is_within(Bounds inner, Bounds outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

bool may_wrap(const Simplifier *s, IrOp op, Ref a, Ref b, bool is_signed) {
    Bounds exact = exact_result(op, range_at(s, a), range_at(s, b), is_signed);
    return !is_within(exact, bounds_of(any_of(type_at(s->g, a)), is_signed));
}

/* If all of it wraps, once, it is as narrow as before. */
static Bounds wrapped(Bounds exact, Bounds room, bool is_promised) {
    int128 span = room.high - room.low + 1;
    if (is_promised)
        return (Bounds){exact.low < room.low || exact.low > room.high ? room.low : exact.low,
                        exact.high > room.high || exact.high < room.low ? room.high : exact.high};
    int128 shift = exact.low > room.high ? -span : exact.high < room.low ? span : 0;
    Bounds moved = {exact.low + shift, exact.high + shift};
    return is_within(moved, room) ? moved : room;
}

static uint32_t low_zeros(uint64_t bits) {
    return bits ? (uint32_t)__builtin_ctzll(bits) : 63;
}

static Range of_arithmetic(IrOp op, Machine type, Range a, Range b, uint8_t *promises) {
    Range r = any_of(type);
    Bounds plain = exact_result(op, a, b, false), with_sign = exact_result(op, a, b, true);
    if (is_within(plain, bounds_of(r, false))) *promises |= IR_NO_UNSIGNED_WRAP;
    if (is_within(with_sign, bounds_of(r, true))) *promises |= IR_NO_SIGNED_WRAP;
    plain = wrapped(plain, bounds_of(r, false), *promises & IR_NO_UNSIGNED_WRAP);
    with_sign = wrapped(with_sign, bounds_of(r, true), *promises & IR_NO_SIGNED_WRAP);
    uint32_t zeros = op == IR_MUL ? (uint32_t)min_u64(low_zeros(a.bits) + low_zeros(b.bits), 63)
                                  : low_zeros(a.bits | b.bits);
    return (Range){(uint64_t)plain.low, (uint64_t)plain.high, (int64_t)with_sign.low,
                   (int64_t)with_sign.high, r.bits >> zeros << zeros};
}

static Range of_division(const Node *n, Range a, Range b) {
    Range r = any_of(n->type);
    if (n->op == IR_DIV_UNSIGNED) r.high = a.high / max_u64(b.low, 1);
    if (n->op == IR_REM_UNSIGNED) r.high = min_u64(a.high, b.high - 1);
    if (n->op == IR_DIV_SIGNED && b.least > 0) {
        r.least = a.least < 0 ? a.least / b.least : 0;
        r.most = a.most > 0 ? a.most / b.least : 0;
    }
    if (n->op == IR_REM_SIGNED && b.least > 0) r.least = -(r.most = b.most - 1);
    return r;
}

static Range of_shift(Node *n, Range a, Range b) {
    Range r = any_of(n->type);
    if (b.low >= type_bits(n->type)) return r;
    bool is_fixed = b.low == b.high;
    if (n->op == IR_SHR_UNSIGNED) {
        r.high = a.high >> b.low;
        if (is_fixed) r.low = a.low >> b.low, r.bits = a.bits >> b.low;
    } else if (n->op == IR_SHR_SIGNED) {
        r.least = is_fixed || a.least < 0 ? a.least >> b.low : 0;
        r.most = is_fixed || a.most >= 0 ? a.most >> b.low : -1;
    } else if (is_fixed && b.low + 1 < type_bits(n->type)) {
        uint64_t factor = (uint64_t)1 << b.low;
        Range scale = {factor, factor, (int64_t)factor, (int64_t)factor, factor};
        r = of_arithmetic(IR_MUL, n->type, a, scale, &n->flags);
        r.bits &= a.bits << b.low;
    }
    return r;
}

static Range joined(Range a, Range b) {
    return (Range){min_u64(a.low, b.low), max_u64(a.high, b.high),
                   a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most,
                   a.bits | b.bits};
}

static Range of_two(const Simplifier *s, Node *n) {
    Range a = range_at(s, n->a), b = range_at(s, n->b), r = any_of(n->type);
    switch (n->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL: return of_arithmetic(n->op, n->type, a, b, &n->flags);
    case IR_AND: r.high = min_u64(a.high, b.high), r.bits = a.bits & b.bits; return r;
    case IR_OR: r.low = max_u64(a.low, b.low); /* fall through */
    case IR_XOR: r.bits = a.bits | b.bits; return r;
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: return of_shift(n, a, b);
    default: return of_division(n, a, b);
    }
}

static Range of_conversion(const Simplifier *s, const Node *n) {
    Range r = any_of(n->type);
    if (!is_word(type_at(s->g, n->a))) return r;
    Range a = range_at(s, n->a);
    bool keeps_sign = n->op != IR_ZERO_EXTEND && a.least >= r.least && a.most <= r.most;
    if (keeps_sign) r.least = a.least, r.most = a.most;
    if (n->op == IR_SIGN_EXTEND) return r;
    if (a.high <= r.high) r.low = a.low, r.high = a.high;
    r.bits &= a.bits;
    return r;
}

/* ---- Phis ---- */

/* Whether no use in a later block can see it wrapped. */
static bool is_checked(const Graph *g, Ref ref) {
    enum { FARTHEST_CHECK = 4 };
    Ref flag = overflow_flag_of(g, ref), next = flag;
    for (int step = 0; next && step < FARTHEST_CHECK; step++) {
        next = node_at(g, next)->next;
        if (op_at(g, next) == IR_CHECK && node_at(g, next)->flags && list_of(g, next)[0] == flag)
            return true;
    }
    return false;
}

/* A counter that never wraps goes only one way from where it starts. */
static Range stepped(const Simplifier *s, Range range, Ref phi, Ref next) {
    const Graph *g = s->g;
    NodeForm step = form_at(g, next);
    Range any = any_of(step.type);
    bool adds = step.op == IR_ADD || step.op == IR_ADD_OVERFLOW;
    bool subtracts = step.op == IR_SUB || step.op == IR_SUB_OVERFLOW;
    if ((!adds && !subtracts) || resolved(g, step.a) != phi) return next == phi ? range : any;
    uint32_t promises = !is_overflow_op(step.op) ? step.flags
                        : !is_checked(g, next)   ? 0
                        : step.flags             ? IR_NO_SIGNED_WRAP
                                                 : IR_NO_UNSIGNED_WRAP;
    if (promises & IR_NO_UNSIGNED_WRAP) adds ? (any.low = range.low) : (any.high = range.high);
    Ref amount = resolved(g, step.b);
    if (!(promises & IR_NO_SIGNED_WRAP) || !is_made_before(s, amount, UINT32_MAX)) return any;
    Range amounts = range_at(s, amount);
    if (amounts.least < 0 && amounts.most > 0) return any;
    bool rises = adds == (amounts.least >= 0);
    rises ? (any.least = range.least) : (any.most = range.most);
    return any;
}

static Range of_phi(const Simplifier *s, Ref phi) {
    const Graph *g = s->g;
    Refs values = operands_of(g, phi);
    Range range = {UINT64_MAX, 0, INT64_MAX, INT64_MIN, 0};
    bool has_start = false, has_cycle = false;
    for (uint32_t i = 0; i < values.count; i++) {
        bool is_known = is_made_before(s, values.items[i], i);
        if (is_known) range = joined(range, range_of_node(s, values.items[i]));
        has_start |= is_known;
        has_cycle |= !is_known;
    }
    if (!has_start) return any_of(type_at(g, phi));
    for (uint32_t i = 0; has_cycle && i < values.count; i++)
        if (!is_made_before(s, values.items[i], i)) range = stepped(s, range, phi, values.items[i]);
    return range;
}

/* ---- Any node ---- */

static Range of_node(const Simplifier *s, Ref ref) {
    enum { NEAR = 4096 };
    Node *n = node_at(s->g, ref);
    Range r = any_of(n->type);
    switch (n->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED:
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED: return range_tightened(of_two(s, n), n->type);
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND:
    case IR_BIT_CAST: return range_tightened(of_conversion(s, n), n->type);
    case IR_SELECT: return joined(range_at(s, n->b), range_at(s, n->c));
    case OP_PHI: return range_tightened(of_phi(s, ref), n->type);
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION: r.high = type_bits(n->type); return range_tightened(r, n->type);
    case IR_OFFSET:
        r.low = number_at(s->g, ref) < NEAR && op_at(s->g, n->a) != IR_PARAM &&
                is_surely_an_object(s->g, node_at(s->g, n->a));
        return r;
    default: return r;
    }
}

void find_range(Simplifier *s, Ref ref) {
    s->ranges[ref] = of_node(s, ref);
}
