/* Whether two types are the same. Interning settles that at once, unless one of them was made
 * before all its parts were known; those parts are then forced, the cheapest first. */
#include "types/internal.h"

static Type *representative(Type *type) {
    Type *root = type;
    while (root->same_as) root = root->same_as;
    if (root != type) type->same_as = root;
    return root;
}

static bool has_own_alignment(const Type *pointer) {
    return pointer->stated_alignment || type_awaits_number(pointer);
}

static bool same_children(tn_context *cx, Type *a, Type *b) {
    Type *left = type_child(cx, a), *right = left ? type_child(cx, b) : NULL;
    return right && type_same(cx, left, right);
}

/* Of two pointers to the same type. */
static bool alignments_agree(tn_context *cx, Type *to, Type *from, bool may_lose) {
    if (!has_own_alignment(to) && !has_own_alignment(from)) return true;
    uint32_t wanted = type_pointer_alignment(cx, to);
    if (wanted == 0) return false;
    if (wanted == 1 && may_lose) return true;
    uint32_t given = type_pointer_alignment(cx, from);
    /* An alignment that is known only at run time may be greater than any stated one. */
    if (to->child->has_dynamic_alignment && has_own_alignment(to) != has_own_alignment(from))
        return may_lose && has_own_alignment(to) && wanted <= given;
    return may_lose ? wanted <= given : wanted == given;
}

static bool same_params(tn_context *cx, Type *a, Type *b) {
    if (a->param_count != b->param_count) return false;
    for (uint32_t i = 0; i < a->param_count; i++)
        if (!type_same(cx, a->params[i], b->params[i])) return false;
    return true;
}

static bool same_generic_parameters(const Type *a, const Type *b) {
    if (!a->generic || !b->generic) return a->generic == b->generic;
    TypeList left = a->generic->parameters, right = b->generic->parameters;
    return left.count == right.count &&
           memcmp(left.items, right.items, left.count * sizeof(Type *)) == 0;
}

static bool same_parts(tn_context *cx, Type *a, Type *b) {
    switch (a->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE:
        return bit_range_same(a->pointer_bits, b->pointer_bits) && same_children(cx, a, b) &&
               alignments_agree(cx, type_pointer_within(a), type_pointer_within(b), false);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR:
        return same_params(cx, a, b) && same_children(cx, a, b) && type_resolve_length(cx, a) &&
               type_resolve_length(cx, b) && a->length == b->length;
    case TN_KIND_OPTIONAL: return same_children(cx, a, b);
    case TN_KIND_FUNCTION:
        return same_generic_parameters(a, b) && same_params(cx, a, b) && same_children(cx, a, b);
    default:
        return !a->name && !b->name && a->stated_alignment == b->stated_alignment &&
               same_params(cx, a, b);
    }
}

/* The representative is one that is not provisional, where there is such a one. */
static void join(Type *a, Type *b) {
    a = representative(a);
    b = representative(b);
    if (a == b) return;
    if (a->is_provisional && (!b->is_provisional || b->index < a->index))
        a->same_as = b;
    else
        b->same_as = a;
}

bool type_compare(tn_context *cx, Type *a, Type *b) {
    Type *left = representative(a), *right = representative(b);
    if (left == right) return true;
    if (!left->is_provisional && !right->is_provisional) return false;
    if (a->kind != b->kind || a->flags != b->flags || a->layout != b->layout) return false;
    if (!type_descend(cx)) return false;
    bool is_same = same_parts(cx, a, b);
    cx->depth--;
    if (is_same) join(a, b);
    return is_same;
}

bool type_accepts(tn_context *cx, Type *to, Type *from) {
    if (to == from) return true;
    if (to->kind == TN_KIND_OPTIONAL && from->kind == TN_KIND_OPTIONAL &&
        type_is_pointer_or_slice(to->child))
        return type_accepts(cx, to->child, from->child);
    if (to->kind != from->kind || !type_is_pointer_or_slice(to)) return type_compare(cx, to, from);
    uint32_t gained = to->flags & (TN_POINTER_CONST | TN_POINTER_VOLATILE);
    return to->flags == (from->flags | gained) &&
           bit_range_same(to->pointer_bits, from->pointer_bits) && same_children(cx, to, from) &&
           alignments_agree(cx, type_pointer_within(to), type_pointer_within(from), true);
}
