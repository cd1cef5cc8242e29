/* Casts: those that keep a number's meaning, and those that keep its bits. */
#include "base/number.h"
#include "import/importer.h"

static Held to_bool(Importer *im, const Node *node, const Held *x) {
    bool is_signed = sign_held(im, x);
    tn_value bits = as_integer(im, x, is_signed);
    if (!(node->flags & NODE_EXACT))
        bits = wrapping(im, TN_AND, bits, integer_constant(im, x->type, is_signed, 1));
    tn_value zero = integer_constant(im, x->type, is_signed, 0);
    return held_plain(node->type, tn_compare(im->b, TN_NE, bits, zero));
}

/* A bool is cast as it is, which spares a step. */
static tn_value as_number(Importer *im, const Held *x, bool is_signed) {
    bool is_truth = type_at(im, x->type)->kind == KIND_BOOL && x->as != AS_NUMBER && !is_signed;
    return is_truth ? x->value : as_integer(im, x, is_signed);
}

static Held resize(Importer *im, const Node *node, const Held *x) {
    const ListedType *from = type_at(im, x->type), *to = type_at(im, node->type);
    const Shape *shape = shape_at(im, node->type);
    if (to->kind == KIND_BOOL) return to_bool(im, node, x);
    bool is_signed = to->bits > from->bits ? node->flags & NODE_SIGNED : sign_held(im, x);
    tn_value value =
        tn_cast(im->b, TN_WRAPPING, shape->integers[shape->is_signed], as_number(im, x, is_signed));
    Held resized = held_integer(im, node->type, value, shape->is_signed);
    resized.hint = x->hint;
    return resized;
}

Held import_convert(Importer *im, const Node *node) {
    const Held *x = operand(im, node, 0);
    ListedKind from = type_at(im, x->type)->kind, to = type_at(im, node->type)->kind;
    const Shape *shape = shape_at(im, node->type);
    bool is_signed = node->flags & NODE_SIGNED, is_real = from == KIND_FLOAT || to == KIND_FLOAT;
    if (from == KIND_WIDE || to == KIND_WIDE) {
        if (is_real)
            import_refuse(im, "a conversion between a float and an integer of over 128 bits");
        return wide_resize(im, node->type, x, is_signed);
    }
    if (!is_real) return resize(im, node, x);
    if (to != KIND_FLOAT)
        return held_integer(im, node->type,
                            tn_cast(im->b, TN_UNCHECKED, shape->integers[is_signed], x->value),
                            is_signed);
    tn_value number = from == KIND_FLOAT ? x->value : as_integer(im, x, is_signed);
    return held_plain(node->type, tn_cast(im->b, TN_UNCHECKED, shape->plain, number));
}

Held import_bit_cast(Importer *im, const Node *node) {
    const Held *x = operand(im, node, 0);
    const ListedType *from = type_at(im, x->type), *to = type_at(im, node->type);
    if (x->type == node->type) return *x;
    if (from->kind != KIND_WIDE && to->kind != KIND_WIDE)
        return held_plain(node->type,
                          tn_bit_cast(im->b, shape_at(im, node->type)->plain, as_plain(im, x)));
    Access bytes = {held_temporary(im, max_u64(from->size, to->size), 8), .alignment = 8};
    store_held(im, &bytes, x);
    return load_held(im, &bytes, node->type);
}
