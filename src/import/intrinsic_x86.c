/* The integer intrinsics of SSE2, which every x86-64 has and portable libraries therefore use. As
 * operations on vectors they need no LLVM, and so can be inlined by any back end. */
#include "import/intrinsic.h"

enum { MOST_LANES = 16 };

static const ListedType *given_type(const Use *use) {
    return type_at(use->im, use->arguments[0]->type);
}

static tn_type lanes_of(const Use *use, uint32_t count, uint32_t bits, bool is_signed) {
    return with_lanes(use->im, (is_signed ? tn_int : tn_uint)(use->im->cx, bits), count);
}

static tn_value in_each_lane(const Use *use, tn_value like, uint64_t number) {
    tn_builder *b = use->im->b;
    tn_type type = tn_value_type(b, like);
    return tn_splat(b, type, tn_uint_value(b, tn_child_type(use->im->cx, type), number));
}

/* An argument, in lanes that are twice as wide. */
static tn_value widened(const Use *use, uint32_t index) {
    bool is_signed = use->row->is_signed;
    tn_type type = lanes_of(use, given_type(use)->lanes, 2 * given_type(use)->bits, is_signed);
    return tn_cast(use->im->b, TN_WRAPPING, type,
                   as_integer(use->im, use->arguments[index], is_signed));
}

static Held in_result_lanes(const Use *use, tn_value lanes) {
    tn_type type = shape_at(use->im, use->type)->integers[false];
    return held_integer(use->im, use->type, tn_cast(use->im->b, TN_WRAPPING, type, lanes), false);
}

/* Every `step`th lane of the two, from `first` on. */
static tn_value picked(const Use *use, tn_value x, tn_value y, uint32_t first, uint32_t step) {
    uint32_t lanes[MOST_LANES], count = type_at(use->im, use->type)->lanes;
    for (uint32_t i = 0; i < count; i++) lanes[i] = first + i * step;
    return tn_shuffle(use->im->b, x, y, lanes, count);
}

/* A count past the width shifts everything out. */
static Held shift(const Use *use) {
    Importer *im = use->im;
    tn_builder *b = im->b;
    const Shape *shape = shape_at(im, use->type);
    bool is_signed = use->row->is_signed;
    tn_value count = as_integer(im, use->arguments[1], false);
    tn_value most = integer_constant(im, LISTED_I32, false, given_type(use)->bits - 1);
    tn_type lane = tn_child_type(im->cx, shape->integers[false]);
    tn_value each = tn_cast(b, TN_WRAPPING, lane, wrapping(im, TN_MIN, count, most));
    tn_value x = as_integer(im, use->arguments[0], is_signed);
    x = tn_binary(b, use->row->op, TN_UNCHECKED, x, tn_splat(b, shape->integers[false], each));
    if (is_signed) return held_integer(im, use->type, x, true);
    tn_value fits = tn_compare(b, TN_LE, count, most);
    return held_integer(im, use->type, tn_select(b, fits, x, in_each_lane(use, x, 0)), false);
}

static Held pack(const Use *use) {
    Importer *im = use->im;
    tn_value x = as_integer(im, use->arguments[0], true),
             y = as_integer(im, use->arguments[1], true);
    tn_type type = shape_at(im, use->type)->integers[use->row->is_signed];
    tn_value narrowed = tn_cast(im->b, TN_SATURATING, type, picked(use, x, y, 0, 1));
    return held_integer(im, use->type, narrowed, use->row->is_signed);
}

static tn_value combined(const Use *use, tn_op op) {
    tn_value x = widened(use, 0);
    return wrapping(use->im, op, x, widened(use, 1));
}

static tn_value moved_down(const Use *use, tn_value x, uint32_t count) {
    x = tn_bit_cast(use->im->b,
                    lanes_of(use, given_type(use)->lanes, 2 * given_type(use)->bits, false), x);
    return wrapping(use->im, TN_SHR, x, in_each_lane(use, x, count));
}

static Held high_product(const Use *use) {
    return in_result_lanes(use, moved_down(use, combined(use, TN_MUL), given_type(use)->bits));
}

static Held average(const Use *use) {
    tn_value sum = combined(use, TN_ADD);
    sum = wrapping(use->im, TN_ADD, sum, in_each_lane(use, sum, 1));
    return in_result_lanes(use, moved_down(use, sum, 1));
}

/* Each lane of the result is the sum of as many neighbours as it is wider. */
static Held sum_neighbours(const Use *use, tn_value x) {
    uint32_t step = given_type(use)->lanes / type_at(use->im, use->type)->lanes;
    tn_value sum = picked(use, x, x, 0, step);
    for (uint32_t first = 1; first < step; first++)
        sum = wrapping(use->im, TN_ADD, sum, picked(use, x, x, first, step));
    return in_result_lanes(use, sum);
}

static Held sum_products(const Use *use) {
    return sum_neighbours(use, combined(use, TN_MUL));
}

static Held sum_distances(const Use *use) {
    tn_value greater = combined(use, TN_MAX);
    return sum_neighbours(use, wrapping(use->im, TN_SUB, greater, combined(use, TN_MIN)));
}

const Intrinsic x86_intrinsics[] = {
    {"x86.sse2.pslli.w", shift, TN_SHL, false},
    {"x86.sse2.pslli.d", shift, TN_SHL, false},
    {"x86.sse2.pslli.q", shift, TN_SHL, false},
    {"x86.sse2.psrli.w", shift, TN_SHR, false},
    {"x86.sse2.psrli.d", shift, TN_SHR, false},
    {"x86.sse2.psrli.q", shift, TN_SHR, false},
    {"x86.sse2.psrai.w", shift, TN_SHR, true},
    {"x86.sse2.psrai.d", shift, TN_SHR, true},
    {"x86.sse2.packsswb.128", pack, .is_signed = true},
    {"x86.sse2.packssdw.128", pack, .is_signed = true},
    {"x86.sse2.packuswb.128", .build = pack},
    {"x86.sse2.pmulh.w", high_product, .is_signed = true},
    {"x86.sse2.pmulhu.w", .build = high_product},
    {"x86.sse2.pavg.b", .build = average},
    {"x86.sse2.pavg.w", .build = average},
    {"x86.sse2.pmadd.wd", sum_products, .is_signed = true},
    {"x86.sse2.psad.bw", .build = sum_distances},
    {0},
};
