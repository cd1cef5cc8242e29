/* The intrinsics on integers, and on vectors of them. */
#include "import/intrinsic.h"

static tn_value argument(const Use *use, uint32_t index, bool is_signed) {
    if (use->arguments[index]->as == AS_LEAVES)
        import_refuse(use->im, "llvm.%s of over 128 bits", use->row->name);
    return as_integer(use->im, use->arguments[index], is_signed);
}

/* Each gives an unsigned integer. */
static Held unary(const Use *use) {
    tn_value result = tn_unary(use->im->b, use->row->op, argument(use, 0, use->row->is_signed));
    return held_integer(use->im, use->type, result, false);
}

static Held extreme(const Use *use) {
    Importer *im = use->im;
    const Held *x = use->arguments[0], *y = use->arguments[1];
    bool is_signed = use->row->is_signed;
    if (x->as == AS_LEAVES)
        return select_held(
            im, wide_compare(im, use->row->op == TN_MIN ? TN_LT : TN_GT, is_signed, x, y), x, y);
    tn_value left = argument(use, 0, is_signed), right = argument(use, 1, is_signed);
    return held_integer(im, use->type, wrapping(im, use->row->op, left, right), is_signed);
}

static Held saturating(const Use *use) {
    bool is_signed = use->row->is_signed;
    tn_value x = argument(use, 0, is_signed),
             y = argument(use, 1, is_signed && use->row->op != TN_SHL);
    return held_integer(use->im, use->type,
                        tn_binary(use->im->b, use->row->op, TN_SATURATING, x, y), is_signed);
}

static Held flagged(const Use *use) {
    Importer *im = use->im;
    bool is_signed = use->row->is_signed;
    tn_value x = argument(use, 0, is_signed), y = argument(use, 1, is_signed), has_overflowed;
    tn_value result = tn_binary_flagged(im->b, use->row->op, x, y, &has_overflowed);
    Held *parts = SCRATCH(im, Held, 2);
    parts[0] = held_integer(im, use->arguments[0]->type, result, is_signed);
    parts[1] = held_plain(import_leaves(im, use->type)[1].type, has_overflowed);
    return held_leaves(im, use->type, parts);
}

/* The other half moves in two steps, so that neither is by the whole width. */
static Held funnel(const Use *use) {
    Importer *im = use->im;
    bool is_left = use->row->op == TN_SHL;
    tn_value kept = argument(use, is_left ? 0 : 1, false), count = argument(use, 2, false);
    if (use->arguments[0] == use->arguments[1])
        return held_integer(im, use->type,
                            wrapping(im, is_left ? TN_ROTATE_LEFT : TN_ROTATE_RIGHT, kept, count),
                            false);
    uint32_t bits = type_at(im, use->type)->bits;
    if (bits == 1) return *use->arguments[!is_left];
    tn_op other = is_left ? TN_SHR : TN_SHL;
    tn_value rest, entering = argument(use, is_left ? 1 : 0, false);
    if (use->arguments[2]->as == AS_NUMBER) {
        uint32_t known = (uint32_t)(use->arguments[2]->number % bits);
        if (known == 0) return *use->arguments[!is_left];
        count = integer_constant(im, use->type, false, known);
        rest = integer_constant(im, use->type, false, bits - known);
    } else {
        count = tn_binary(im->b, TN_REM, TN_UNCHECKED, count,
                          integer_constant(im, use->type, false, bits));
        rest = wrapping(im, TN_SUB, integer_constant(im, use->type, false, bits - 1), count);
        entering = wrapping(im, other, entering, integer_constant(im, use->type, false, 1));
    }
    kept = tn_binary(im->b, use->row->op, TN_UNCHECKED, kept, count);
    entering = tn_binary(im->b, other, TN_UNCHECKED, entering, rest);
    return held_integer(im, use->type, wrapping(im, TN_OR, kept, entering), false);
}

static tn_value counted_test(const Use *use, tn_comparison comparison) {
    Importer *im = use->im;
    const Held *x = use->arguments[0], *y = use->arguments[1];
    bool is_signed = use->row->is_signed;
    tn_value holds;
    if (x->as == AS_LEAVES) {
        holds = wide_compare(im, comparison, is_signed, x, y);
    } else {
        tn_value left = argument(use, 0, is_signed);
        holds = tn_compare(im->b, comparison, left, argument(use, 1, is_signed));
    }
    return tn_cast(im->b, TN_WRAPPING, shape_at(im, use->type)->integers[true], holds);
}

static Held three_way(const Use *use) {
    if (has_leaves(type_at(use->im, use->type)))
        import_refuse(use->im, "an order of over 128 bits");
    tn_value is_greater = counted_test(use, TN_GT);
    return held_integer(use->im, use->type,
                        wrapping(use->im, TN_SUB, is_greater, counted_test(use, TN_LT)), true);
}

static Held from_float(const Use *use) {
    if (has_leaves(type_at(use->im, use->type)))
        import_refuse(use->im, "llvm.%s of over 128 bits", use->row->name);
    tn_type type = shape_at(use->im, use->type)->integers[use->row->is_signed];
    tn_value number = tn_cast(use->im->b, TN_SATURATING, type, use->arguments[0]->value);
    return held_integer(use->im, use->type, number, use->row->is_signed);
}

const Intrinsic integer_intrinsics[] = {
    {"abs", unary, TN_ABS, true},
    {"ctlz", unary, TN_LEADING_ZEROS, false},
    {"cttz", unary, TN_TRAILING_ZEROS, false},
    {"ctpop", unary, TN_POPULATION, false},
    {"bswap", unary, TN_BYTE_SWAP, false},
    {"bitreverse", unary, TN_BIT_REVERSE, false},
    {"smin", extreme, TN_MIN, true},
    {"smax", extreme, TN_MAX, true},
    {"umin", extreme, TN_MIN, false},
    {"umax", extreme, TN_MAX, false},
    {"sadd.sat", saturating, TN_ADD, true},
    {"ssub.sat", saturating, TN_SUB, true},
    {"sshl.sat", saturating, TN_SHL, true},
    {"uadd.sat", saturating, TN_ADD, false},
    {"usub.sat", saturating, TN_SUB, false},
    {"ushl.sat", saturating, TN_SHL, false},
    {"sadd.with.overflow", flagged, TN_ADD, true},
    {"ssub.with.overflow", flagged, TN_SUB, true},
    {"smul.with.overflow", flagged, TN_MUL, true},
    {"uadd.with.overflow", flagged, TN_ADD, false},
    {"usub.with.overflow", flagged, TN_SUB, false},
    {"umul.with.overflow", flagged, TN_MUL, false},
    {"fshl", funnel, TN_SHL, false},
    {"fshr", funnel, TN_SHR, false},
    {"scmp", three_way, 0, true},
    {"ucmp", three_way, 0, false},
    {"fptosi.sat", from_float, 0, true},
    {"fptoui.sat", from_float, 0, false},
    {0},
};
