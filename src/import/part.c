/* The parts of aggregates, which cost no code, and the lanes of vectors. */
#include "import/importer.h"

static Held *copy_leaves(Importer *im, const Held *leaves, uint32_t count) {
    Held *copy = SCRATCH(im, Held, count);
    for (uint32_t i = 0; i < count; i++) copy[i] = leaves[i];
    return copy;
}

Held import_extract(Importer *im, const Node *node) {
    return held_leaves(im, node->type, operand(im, node, 0)->leaves + node->extra);
}

Held import_insert(Importer *im, const Node *node) {
    const Held *whole = operand(im, node, 0), *part = operand(im, node, 1);
    Held *leaves = node->flags & NODE_IN_PLACE
                       ? whole->leaves
                       : copy_leaves(im, whole->leaves, type_at(im, node->type)->leaf_count);
    for (uint32_t i = 0; i < type_at(im, part->type)->leaf_count; i++)
        leaves[node->extra + i] = leaves_in(part)[i];
    return held_leaves(im, node->type, leaves);
}

/* One past the end gives poison, and must touch no memory, so it picks some lane. */
static tn_value lane_index(Importer *im, const Held *vector, const Held *index) {
    uint32_t lanes = type_at(im, vector->type)->lanes;
    index = leaves_in(index);
    if (index->as == AS_NUMBER)
        return integer_constant(im, LISTED_I32, false, (int64_t)(index->number % lanes));
    tn_value number = tn_cast(im->b, TN_WRAPPING, shape_at(im, LISTED_I32)->integers[false],
                              as_integer(im, index, false));
    return wrapping(im, TN_MIN, tn_freeze(im->b, number),
                    integer_constant(im, LISTED_I32, false, lanes - 1));
}

Held import_extract_lane(Importer *im, const Node *node) {
    const Held *vector = operand(im, node, 0);
    tn_value index = lane_index(im, vector, operand(im, node, 1));
    return held_plain(node->type, tn_item(im->b, as_plain(im, vector), index));
}

Held import_insert_lane(Importer *im, const Node *node) {
    const Held *vector = operand(im, node, 0);
    tn_value index = lane_index(im, vector, operand(im, node, 2));
    tn_value lane = as_plain(im, operand(im, node, 1));
    return held_plain(node->type, tn_replace_lane(im->b, as_plain(im, vector), index, lane));
}

Held import_shuffle(Importer *im, const Node *node) {
    const uint32_t *lanes = words_of(im, node) + 2, count = node->words.count - 2;
    const Held *first = operand(im, node, 0);
    bool is_splat = true;
    for (uint32_t i = 0; i < count; i++) is_splat &= lanes[i] == 0;
    if (is_splat)
        return held_plain(node->type, tn_splat(im->b, shape_at(im, node->type)->plain,
                                               held_lane(im, first, 0).value));
    tn_value x = as_plain(im, first), y = as_plain(im, operand(im, node, 1));
    return held_plain(node->type, tn_shuffle(im->b, x, y, lanes, count));
}
