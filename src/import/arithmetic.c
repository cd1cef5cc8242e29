/* Arithmetic, comparisons and choices. A shift that gives poison gives Tenon's undefined value. */
#include "import/importer.h"

tn_value not_value(Importer *im, tn_value x) {
    return tn_unary(im->b, TN_NOT, x);
}

tn_value wrapping(Importer *im, tn_op op, tn_value x, tn_value y) {
    return tn_binary(im->b, op, TN_WRAPPING, x, y);
}

/* ---- Integers ---- */

static bool sign_for(const Importer *im, const Node *node, const Held *x, const Held *y) {
    if (node->flags & (NODE_SIGNED | NODE_UNSIGNED)) return node->flags & NODE_SIGNED;
    return sign_held(im, x->as == AS_NUMBER ? y : x);
}

static Held shift(Importer *im, const Node *node, const Held *x, const Held *count) {
    if (count->as == AS_NUMBER && count->number >= type_at(im, node->type)->bits)
        return held_zero(im, node->type);
    bool is_signed = sign_for(im, node, x, x);
    tn_value shifted = as_integer(im, x, is_signed);
    shifted = tn_binary(im->b, node->detail, TN_UNCHECKED, shifted, as_integer(im, count, false));
    return held_integer(im, node->type, shifted, is_signed);
}

Held import_integer(Importer *im, const Node *node) {
    const Held *x = operand(im, node, 0), *y = operand(im, node, 1);
    ListedKind kind = type_at(im, node->type)->kind;
    tn_op op = node->detail;
    if (kind == KIND_WIDE) return wide_binary(im, op, node->flags & NODE_SIGNED, x, y);
    if (op == TN_SHL || op == TN_SHR) return shift(im, node, x, y);
    if (kind == KIND_BOOL && (op == TN_AND || op == TN_OR || op == TN_XOR)) {
        tn_value left = as_plain(im, x);
        return held_plain(node->type, wrapping(im, op, left, as_plain(im, y)));
    }
    bool is_signed = sign_for(im, node, x, y);
    tn_value left = as_integer(im, x, is_signed), right = as_integer(im, y, is_signed);
    tn_mode mode = node->flags & NODE_EXACT ? TN_UNCHECKED : TN_WRAPPING;
    return held_integer(im, node->type, tn_binary(im->b, op, mode, left, right), is_signed);
}

static uint8_t hint_of_test(tn_comparison comparison, const Held *x, const Held *y) {
    if (!x->hint || y->as != AS_NUMBER || y->number != 0 || comparison > TN_NE) return TN_HINT_NONE;
    return (x->hint == TN_HINT_LIKELY) == (comparison == TN_NE) ? TN_HINT_LIKELY : TN_HINT_UNLIKELY;
}

Held import_compare(Importer *im, const Node *node) {
    const Held *x = operand(im, node, 0), *y = operand(im, node, 1);
    tn_comparison comparison = node->detail;
    ListedKind kind = type_at(im, x->type)->kind;
    bool is_signed = sign_for(im, node, x, y);
    if (kind == KIND_WIDE)
        return held_plain(node->type, wide_compare(im, comparison, is_signed, x, y));
    bool is_plain =
        (kind == KIND_POINTER && !is_signed) || (kind == KIND_BOOL && comparison <= TN_NE);
    tn_value left = is_plain ? as_plain(im, x) : as_integer(im, x, is_signed);
    tn_value right = is_plain ? as_plain(im, y) : as_integer(im, y, is_signed);
    return (Held){tn_compare(im->b, comparison, left, right), .type = node->type,
                  .hint = hint_of_test(comparison, x, y)};
}

/* ---- Floats, which are always held plain ---- */

Held import_float(Importer *im, const Node *node) {
    return held_plain(node->type, wrapping(im, node->detail, operand(im, node, 0)->value,
                                           operand(im, node, 1)->value));
}

Held import_negate(Importer *im, const Node *node) {
    return held_plain(node->type, tn_negate(im->b, TN_WRAPPING, operand(im, node, 0)->value));
}

/* The outcomes are some, and not that of a NaN. */
static tn_value compare_ordered(Importer *im, uint32_t outcomes, tn_value x, tn_value y) {
    static const uint8_t comparisons[] = {[IF_EQUAL] = TN_EQ,
                                          [IF_GREATER] = TN_GT,
                                          [IF_GREATER | IF_EQUAL] = TN_GE,
                                          [IF_LESS] = TN_LT,
                                          [IF_LESS | IF_EQUAL] = TN_LE};
    if (outcomes < COUNT_OF(comparisons)) return tn_compare(im->b, comparisons[outcomes], x, y);
    tn_value is_less = tn_compare(im->b, TN_LT, x, y);
    return wrapping(im, TN_OR, is_less, compare_ordered(im, outcomes - IF_LESS, x, y));
}

Held import_float_compare(Importer *im, const Node *node) {
    enum { ANY = IF_EQUAL | IF_GREATER | IF_LESS | IF_NAN };
    tn_value x = operand(im, node, 0)->value, y = operand(im, node, 1)->value;
    if (node->detail == (ANY ^ IF_EQUAL))
        return held_plain(node->type, tn_compare(im->b, TN_NE, x, y));
    bool is_inverted = node->detail & IF_NAN;
    uint32_t outcomes = is_inverted ? node->detail ^ ANY : node->detail;
    Held result = outcomes ? held_plain(node->type, compare_ordered(im, outcomes, x, y))
                           : held_zero(im, node->type);
    return is_inverted ? held_plain(node->type, not_value(im, as_plain(im, &result))) : result;
}

/* ---- Any type ---- */

Held select_held(Importer *im, tn_value condition, const Held *x, const Held *y) {
    uint32_t count = type_at(im, x->type)->leaf_count;
    Held *chosen = SCRATCH(im, Held, count);
    for (uint32_t i = 0; i < count; i++) {
        tn_value first = as_plain(im, &leaves_in(x)[i]), second = as_plain(im, &leaves_in(y)[i]);
        chosen[i] = held_plain(leaves_in(x)[i].type, tn_select(im->b, condition, first, second));
    }
    return held_leaves(im, x->type, chosen);
}

Held import_select(Importer *im, const Node *node) {
    return select_held(im, as_plain(im, operand(im, node, 0)), operand(im, node, 1),
                       operand(im, node, 2));
}

static Held freeze(Importer *im, const Held *x) {
    uint32_t lanes = type_at(im, x->type)->lanes;
    if (x->as == AS_NUMBER) return *x;
    if (!lanes) return held_plain(x->type, tn_freeze(im->b, as_plain(im, x)));
    tn_value *frozen = SCRATCH(im, tn_value, lanes);
    for (uint32_t i = 0; i < lanes; i++) frozen[i] = tn_freeze(im->b, held_lane(im, x, i).value);
    return held_plain(x->type,
                      tn_make_aggregate(im->b, shape_at(im, x->type)->plain, frozen, lanes));
}

Held import_freeze(Importer *im, const Node *node) {
    uint32_t count = type_at(im, node->type)->leaf_count;
    Held *frozen = SCRATCH(im, Held, count);
    for (uint32_t i = 0; i < count; i++)
        frozen[i] = freeze(im, &leaves_in(operand(im, node, 0))[i]);
    return held_leaves(im, node->type, frozen);
}
