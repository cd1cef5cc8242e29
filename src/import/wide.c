/* Integers of over 128 bits, a limb at a time. The spare bits of the highest limb are zeros. */
#include "import/importer.h"

typedef struct Wide {
    Importer *im;
    uint32_t type, bits, count;
} Wide;

static Wide wide_of(Importer *im, uint32_t type) {
    uint32_t bits = type_at(im, type)->bits;
    return (Wide){im, type, bits, (bits + LIMB_BITS - 1) / LIMB_BITS};
}

static tn_type limb_type(const Wide *w, bool is_signed) {
    return shape_at(w->im, LISTED_LIMB)->integers[is_signed];
}

static tn_value limb(const Wide *w, uint64_t number) {
    return tn_uint_value(w->im->b, limb_type(w, false), number);
}

static tn_value shifted(const Wide *w, tn_op op, tn_value x, uint32_t count) {
    return count ? wrapping(w->im, op, x, limb(w, count)) : x;
}

static tn_value cast(const Wide *w, tn_type type, tn_value x) {
    return tn_cast(w->im->b, TN_WRAPPING, type, x);
}

/* ---- Limbs ---- */

/* All its bits are the highest one of `x`. */
static tn_value sign_of(const Wide *w, tn_value x) {
    x = shifted(w, TN_SHR, cast(w, limb_type(w, true), x), LIMB_BITS - 1);
    return cast(w, limb_type(w, false), x);
}

static tn_value is_negative(const Wide *w, const tn_value *x) {
    return tn_compare(w->im->b, TN_NE, sign_of(w, x[w->count - 1]), limb(w, 0));
}

/* Its limbs, with the spare bits filled by its sign if it has one. */
static tn_value *unpack(const Wide *w, const Held *x, bool is_signed) {
    tn_value *limbs = SCRATCH(w->im, tn_value, w->count);
    for (uint32_t i = 0; i < w->count; i++) limbs[i] = as_integer(w->im, &x->leaves[i], false);
    uint32_t spare = w->count * LIMB_BITS - w->bits;
    if (!is_signed) return limbs;
    tn_value top = cast(w, limb_type(w, true), shifted(w, TN_SHL, limbs[w->count - 1], spare));
    limbs[w->count - 1] = cast(w, limb_type(w, false), shifted(w, TN_SHR, top, spare));
    return limbs;
}

static Held pack(const Wide *w, const tn_value *limbs) {
    Held *leaves = SCRATCH(w->im, Held, w->count);
    uint32_t spare = w->count * LIMB_BITS - w->bits;
    for (uint32_t i = 0; i < w->count; i++) {
        tn_value own = limbs[i];
        if (i == w->count - 1 && spare)
            own = wrapping(w->im, TN_AND, own, limb(w, UINT64_MAX >> spare));
        leaves[i] = held_integer(w->im, LISTED_LIMB, own, false);
    }
    return held_leaves(w->im, w->type, leaves);
}

static tn_value *zeros(const Wide *w) {
    tn_value *limbs = SCRATCH(w->im, tn_value, w->count);
    for (uint32_t i = 0; i < w->count; i++) limbs[i] = limb(w, 0);
    return limbs;
}

static tn_value *choose(const Wide *w, tn_value condition, const tn_value *x, const tn_value *y) {
    tn_value *limbs = SCRATCH(w->im, tn_value, w->count);
    for (uint32_t i = 0; i < w->count; i++) limbs[i] = tn_select(w->im->b, condition, x[i], y[i]);
    return limbs;
}

/* ---- Sums and products ---- */

static tn_value *add(const Wide *w, tn_op op, const tn_value *x, const tn_value *y) {
    tn_builder *b = w->im->b;
    tn_value *sum = SCRATCH(w->im, tn_value, w->count), carry = limb(w, 0), first, second;
    for (uint32_t i = 0; i < w->count; i++) {
        sum[i] =
            tn_binary_flagged(b, op, tn_binary_flagged(b, op, x[i], y[i], &first), carry, &second);
        carry = cast(w, limb_type(w, false), wrapping(w->im, TN_OR, first, second));
    }
    return sum;
}

static tn_value *multiply(const Wide *w, const tn_value *x, const tn_value *y) {
    Importer *im = w->im;
    tn_type twice = tn_uint(im->cx, 2 * LIMB_BITS);
    tn_value *product = zeros(w);
    for (uint32_t i = 0; i < w->count; i++) {
        tn_value carry = tn_uint_value(im->b, twice, 0), factor = cast(w, twice, x[i]);
        for (uint32_t j = 0; i + j < w->count; j++) {
            carry = wrapping(im, TN_ADD, carry, wrapping(im, TN_MUL, factor, cast(w, twice, y[j])));
            carry = wrapping(im, TN_ADD, carry, cast(w, twice, product[i + j]));
            product[i + j] = cast(w, limb_type(w, false), carry);
            carry = shifted(w, TN_SHR, carry, LIMB_BITS);
        }
    }
    return product;
}

/* ---- Shifts ---- */

/* Limb `i` of the result is the bits from `64 i + distance` on; `fill` lies above them all. */
static tn_value *move_bits(const Wide *w, const tn_value *x, int64_t distance, tn_value fill) {
    tn_value *moved = SCRATCH(w->im, tn_value, w->count);
    uint32_t within = (uint32_t)(distance & (LIMB_BITS - 1));
    for (int64_t i = 0, from = (distance - within) / LIMB_BITS; i < w->count; i++, from++) {
        tn_value pair[2];
        for (int64_t at = from; at < from + 2; at++)
            pair[at - from] = at < 0 ? limb(w, 0) : at < w->count ? x[at] : fill;
        moved[i] = shifted(w, TN_SHR, pair[0], within);
        if (within)
            moved[i] =
                wrapping(w->im, TN_OR, moved[i], shifted(w, TN_SHL, pair[1], LIMB_BITS - within));
    }
    return moved;
}

static tn_value *shift(const Wide *w, tn_op op, bool is_signed, tn_value *x, const Held *count) {
    int64_t direction = op == TN_SHL ? -1 : 1;
    tn_value fill = is_signed ? sign_of(w, x[w->count - 1]) : limb(w, 0);
    if (count->as == AS_NUMBER)
        return move_bits(w, x, direction * (int64_t)(count->number % w->bits), fill);
    for (uint32_t step = 1; step < w->bits; step *= 2) {
        tn_value bit = wrapping(w->im, TN_AND, as_integer(w->im, count, false), limb(w, step));
        tn_value is_set = tn_compare(w->im->b, TN_NE, bit, limb(w, 0));
        x = choose(w, is_set, move_bits(w, x, direction * step, fill), x);
    }
    return x;
}

/* ---- Comparing and dividing ---- */

/* The highest limb in which they differ decides. */
static tn_value compare(const Wide *w, tn_comparison comparison, bool is_signed, const tn_value *x,
                        const tn_value *y) {
    tn_builder *b = w->im->b;
    tn_value answer = tn_compare(b, comparison, x[0], y[0]);
    for (uint32_t i = 1; i < w->count; i++) {
        tn_type type = limb_type(w, is_signed && i == w->count - 1);
        tn_value left = cast(w, type, x[i]), right = cast(w, type, y[i]);
        tn_value is_same = tn_compare(b, TN_EQ, left, right);
        answer = tn_select(b, is_same, answer, tn_compare(b, comparison, left, right));
    }
    return answer;
}

tn_value wide_compare(Importer *im, tn_comparison comparison, bool is_signed, const Held *x,
                      const Held *y) {
    Wide w = wide_of(im, x->type);
    const tn_value *left = unpack(&w, x, is_signed);
    return compare(&w, comparison, is_signed, left, unpack(&w, y, is_signed));
}

/* One step of long division. The state is the limbs of the quotient, into which the dividend turns,
 * then those of the remainder, and then how many steps are left. */
static void divide_step(const Wide *w, tn_value *state, const tn_value *divisor) {
    Importer *im = w->im;
    Wide both = {im, .count = 2 * w->count};
    tn_value *moved = move_bits(&both, state, -1, limb(w, 0)), *rest = moved + w->count;
    tn_value has_carried = is_negative(w, state + w->count);
    tn_value fits = wrapping(im, TN_OR, has_carried, compare(w, TN_GE, false, rest, divisor));
    const tn_value *left = choose(w, fits, add(w, TN_SUB, rest, divisor), rest);
    moved[0] = wrapping(im, TN_OR, moved[0], cast(w, limb_type(w, false), fits));
    for (uint32_t i = 0; i < w->count; i++) {
        state[i] = moved[i];
        state[w->count + i] = left[i];
    }
    state[both.count] = wrapping(im, TN_SUB, state[both.count], limb(w, 1));
}

/* Gives the limbs of the quotient, and then those of the remainder. */
static tn_value *divide_unsigned(const Wide *w, const tn_value *x, const tn_value *y) {
    tn_builder *b = w->im->b;
    uint32_t last = 2 * w->count;
    tn_value *state = SCRATCH(w->im, tn_value, last + 1);
    tn_type *types = SCRATCH(w->im, tn_type, last + 1);
    for (uint32_t i = 0; i <= last; i++) {
        types[i] = limb_type(w, false);
        state[i] = i < w->count ? x[i] : limb(w, i < last ? 0 : w->count * LIMB_BITS);
    }
    tn_block step = tn_block_new_with(b, types, last + 1), again = tn_block_new(b),
             done = tn_block_new(b);
    tn_jump_with(b, step, state, last + 1);
    tn_position(b, step);
    for (uint32_t i = 0; i <= last; i++) state[i] = tn_block_param(b, step, i);
    divide_step(w, state, y);
    tn_branch(b, tn_compare(b, TN_EQ, state[last], limb(w, 0)), done, again);
    tn_position(b, again);
    tn_jump_with(b, step, state, last + 1);
    tn_position(b, done);
    return state;
}

static tn_value *negate_if(const Wide *w, tn_value condition, const tn_value *x) {
    return choose(w, condition, add(w, TN_SUB, zeros(w), x), x);
}

static tn_value *divide(const Wide *w, tn_op op, bool is_signed, const tn_value *x,
                        const tn_value *y) {
    uint32_t first = op == TN_REM ? w->count : 0;
    if (!is_signed) return divide_unsigned(w, x, y) + first;
    tn_value left = is_negative(w, x), right = is_negative(w, y);
    x = negate_if(w, left, x);
    const tn_value *result = divide_unsigned(w, x, negate_if(w, right, y)) + first;
    return negate_if(w, op == TN_REM ? left : wrapping(w->im, TN_XOR, left, right), result);
}

/* ---- What the importer calls ---- */

Held wide_binary(Importer *im, tn_op op, bool is_signed, const Held *x, const Held *y) {
    Wide w = wide_of(im, x->type);
    tn_value *left = unpack(&w, x, is_signed), *right = unpack(&w, y, is_signed);
    switch (op) {
    case TN_ADD:
    case TN_SUB: return pack(&w, add(&w, op, left, right));
    case TN_MUL: return pack(&w, multiply(&w, left, right));
    case TN_SHL:
    case TN_SHR: return pack(&w, shift(&w, op, is_signed, left, y->leaves));
    case TN_AND:
    case TN_OR:
    case TN_XOR:
        for (uint32_t i = 0; i < w.count; i++) left[i] = wrapping(im, op, left[i], right[i]);
        return pack(&w, left);
    default: return pack(&w, divide(&w, op, is_signed, left, right));
    }
}

static Held narrow(const Wide *from, uint32_t type, const tn_value *limbs) {
    Importer *im = from->im;
    tn_type wanted = shape_at(im, type)->integers[false];
    tn_value bits = cast(from, wanted, limbs[0]);
    if (type_at(im, type)->bits > LIMB_BITS)
        bits = wrapping(im, TN_OR, bits,
                        shifted(from, TN_SHL, cast(from, wanted, limbs[1]), LIMB_BITS));
    return held_integer(im, type, bits, false);
}

/* A narrower integer, as two limbs. */
static tn_value *widen(const Wide *w, const Held *x, bool is_signed) {
    tn_type twice = (is_signed ? tn_int : tn_uint)(w->im->cx, 2 * LIMB_BITS);
    tn_value bits = cast(w, twice, as_integer(w->im, x, is_signed)),
             *limbs = SCRATCH(w->im, tn_value, 2);
    limbs[0] = cast(w, limb_type(w, false), bits);
    limbs[1] = cast(w, limb_type(w, false), shifted(w, TN_SHR, bits, LIMB_BITS));
    return limbs;
}

Held wide_resize(Importer *im, uint32_t type, const Held *x, bool is_signed) {
    Wide from = wide_of(im, x->type), to = wide_of(im, type);
    bool is_wide = x->as == AS_LEAVES;
    const tn_value *given = is_wide ? unpack(&from, x, is_signed) : widen(&from, x, is_signed);
    if (type_at(im, type)->kind != KIND_WIDE) return narrow(&from, type, given);
    uint32_t count = is_wide ? from.count : 2;
    tn_value fill = is_signed ? sign_of(&from, given[count - 1]) : limb(&from, 0);
    tn_value *limbs = SCRATCH(im, tn_value, to.count);
    for (uint32_t i = 0; i < to.count; i++) limbs[i] = i < count ? given[i] : fill;
    return pack(&to, limbs);
}
