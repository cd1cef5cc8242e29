/* The intrinsics that reduce a vector, and those that touch memory under a mask. */
#include "import/intrinsic.h"

/* ---- Reductions ---- */

static Held reduce_integers(const Use *use) {
    Importer *im = use->im;
    tn_op op = use->row->op;
    if (use->type == LISTED_BOOL && (op == TN_AND || op == TN_OR))
        return held_plain(use->type, tn_reduce(im->b, op, use->arguments[0]->value));
    tn_value lanes = as_integer(im, use->arguments[0], use->row->is_signed);
    return held_integer(im, use->type, tn_reduce(im->b, op, lanes), use->row->is_signed);
}

/* From a first value, and in the order of the lanes. */
static Held reduce_in_order(const Use *use) {
    tn_value result = use->arguments[0]->value;
    for (uint32_t i = 0; i < type_at(use->im, use->arguments[1]->type)->lanes; i++)
        result =
            wrapping(use->im, use->row->op, result, held_lane(use->im, use->arguments[1], i).value);
    return held_plain(use->type, result);
}

static Held reduce_to_extreme(const Use *use) {
    return held_plain(use->type, tn_reduce(use->im->b, use->row->op, use->arguments[0]->value));
}

static Held reduce_to_extreme_or_nan(const Use *use) {
    tn_builder *b = use->im->b;
    tn_value lanes = use->arguments[0]->value, extreme = reduce_to_extreme(use).value;
    tn_value has_nan = tn_reduce(b, TN_OR, tn_compare(b, TN_NE, lanes, lanes));
    return held_plain(use->type, tn_select(b, has_nan, tn_reduce(b, TN_ADD, lanes), extreme));
}

/* ---- Masks. A lane that is off goes to a temporary, so that none needs a branch. ---- */

/* Before LLVM 22 an alignment stands before the mask, which a load's fallback follows. */
static const Held *mask_of(const Use *use, bool is_load) {
    return use->arguments[use->node->words.count - 1 - is_load];
}

static Access lane_access(const Use *use, const Held *pointer, const Held *spare,
                          uint32_t lane_type, uint32_t lane) {
    Importer *im = use->im;
    const ListedType *type = type_at(im, lane_type);
    if (type->bits != 8 * type->size) import_refuse(im, "llvm.%s of odd lanes", use->row->name);
    Held own = type_at(im, pointer->type)->lanes ? held_lane(im, pointer, lane) : *pointer;
    if (!type_at(im, pointer->type)->lanes) own.offset += (int64_t)(lane * type->size);
    tn_value is_on = held_lane(im, mask_of(use, use->type != LISTED_VOID), lane).value;
    return (Access){select_held(im, is_on, &own, spare), .alignment = 1};
}

static Held load_masked(const Use *use) {
    Importer *im = use->im;
    const ListedType *type = type_at(im, use->type);
    Access spare = {held_temporary(im, type_at(im, type->element)->size, 1), .alignment = 1};
    tn_value *lanes = SCRATCH(im, tn_value, type->lanes);
    for (uint32_t i = 0; i < type->lanes; i++) {
        Access access = lane_access(use, use->arguments[0], &spare.pointer, type->element, i);
        Held fallback = held_lane(im, use->arguments[use->node->words.count - 1], i);
        store_held(im, &spare, &fallback);
        lanes[i] = load_held(im, &access, type->element).value;
    }
    return held_plain(use->type,
                      tn_make_aggregate(im->b, shape_at(im, use->type)->plain, lanes, type->lanes));
}

static Held store_masked(const Use *use) {
    Importer *im = use->im;
    const ListedType *type = type_at(im, use->arguments[0]->type);
    Held spare = held_temporary(im, type_at(im, type->element)->size, 1);
    for (uint32_t i = 0; i < type->lanes; i++) {
        Access access = lane_access(use, use->arguments[1], &spare, type->element, i);
        Held lane = held_lane(im, use->arguments[0], i);
        store_held(im, &access, &lane);
    }
    return NO_VALUE;
}

const Intrinsic vector_intrinsics[] = {
    {"vector.reduce.add", reduce_integers, TN_ADD, false},
    {"vector.reduce.mul", reduce_integers, TN_MUL, false},
    {"vector.reduce.and", reduce_integers, TN_AND, false},
    {"vector.reduce.or", reduce_integers, TN_OR, false},
    {"vector.reduce.xor", reduce_integers, TN_XOR, false},
    {"vector.reduce.smin", reduce_integers, TN_MIN, true},
    {"vector.reduce.smax", reduce_integers, TN_MAX, true},
    {"vector.reduce.umin", reduce_integers, TN_MIN, false},
    {"vector.reduce.umax", reduce_integers, TN_MAX, false},
    {"vector.reduce.fadd", reduce_in_order, .op = TN_ADD},
    {"vector.reduce.fmul", reduce_in_order, .op = TN_MUL},
    {"vector.reduce.fmin", reduce_to_extreme, .op = TN_MIN},
    {"vector.reduce.fmax", reduce_to_extreme, .op = TN_MAX},
    {"vector.reduce.fminimum", reduce_to_extreme_or_nan, .op = TN_MIN},
    {"vector.reduce.fmaximum", reduce_to_extreme_or_nan, .op = TN_MAX},
    {"masked.load", .build = load_masked},
    {"masked.gather", .build = load_masked},
    {"masked.store", .build = store_masked},
    {"masked.scatter", .build = store_masked},
    {0},
};
