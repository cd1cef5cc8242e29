/* Tenon's types for LLVM's, the ways that a value is held, and constants. */
#include "base/number.h"
#include "import/importer.h"

/* ---- Types ---- */

tn_type with_lanes(Importer *im, tn_type lane, uint32_t lanes) {
    return lanes ? tn_vector(im->cx, lane, lanes) : lane;
}

tn_type bytes_type(Importer *im, uint64_t size) {
    return tn_array(im->cx, shape_at(im, LISTED_BYTE)->plain, size);
}

static tn_type plain_lane(Importer *im, const ListedType *type, bool is_signed) {
    tn_context *cx = im->cx;
    switch (type->kind) {
    case KIND_BOOL: return tn_bool(cx);
    case KIND_INTEGER: return (is_signed ? tn_int : tn_uint)(cx, type->bits);
    case KIND_FLOAT: return tn_float(cx, type->bits);
    default: return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO);
    }
}

/* System V's x86-64 takes C's shortest vectors for integers. LLVM's are in an SSE register, unless
 * they have one lane. */
static tn_type carrier_for(Importer *im, const ListedType *type, const Shape *shape) {
    if (!type->lanes || !shape->is_whole || im->target->convention != CONVENTION_X86_64_SYSV)
        return shape->plain;
    if (type->lanes == 1) return tn_child_type(im->cx, shape->plain);
    return type->size < 8 ? tn_float(im->cx, 8 * (uint32_t)type->size) : shape->plain;
}

/* The plain sign is the one that C's code most often wants. */
static Shape shape_for(Importer *im, const ListedType *type) {
    if (type->kind == KIND_VOID) return (Shape){.plain = tn_void(im->cx)};
    if (!type->is_usable || has_leaves(type)) return (Shape){0};
    bool is_even = type->bits >= 8 && is_power_of_two(type->bits);
    bool is_signed = type->kind == KIND_INTEGER && is_even && type->bits >= 32;
    Shape shape = {
        .plain = with_lanes(im, plain_lane(im, type, is_signed), type->lanes),
        .integers = {with_lanes(im, tn_uint(im->cx, type->bits), type->lanes),
                     with_lanes(im, tn_int(im->cx, type->bits), type->lanes)},
        .is_signed = is_signed,
        .is_whole = type->lanes ? is_even && is_power_of_two(type->lanes)
                                : is_even || type->kind != KIND_INTEGER,
    };
    shape.carrier = carrier_for(im, type, &shape);
    return shape;
}

void import_types(Importer *im) {
    while (im->shapes.count < im->listing.types.count)
        vector_push(&im->heap, &im->shapes, shape_for(im, type_at(im, im->shapes.count)));
    if (!im->null.owner) im->null = tn_const_zero(im->m, shape_at(im, LISTED_POINTER)->plain);
}

static void gather_limbs(const Importer *im, const ListedType *type, uint64_t offset, Leaf *next) {
    uint32_t size = (type->bits + 7) / 8;
    for (uint32_t first = 0; first < type->bits; first += LIMB_BITS) {
        uint32_t bits = (uint32_t)min_u64(type->bits - first, LIMB_BITS);
        uint32_t at = im->target->facts.big_endian ? size - (first + bits + 7) / 8 : first / 8;
        *next++ = (Leaf){LISTED_LIMB, bits, offset + at};
    }
}

static void gather_leaves(const Importer *im, uint32_t number, uint64_t offset, Leaf *next) {
    const ListedType *type = type_at(im, number), *element = type_at(im, type->element);
    if (type->leaf_count == 0) return;
    if (!has_leaves(type)) *next = (Leaf){number, 0, offset};
    if (type->kind == KIND_WIDE) gather_limbs(im, type, offset, next);
    for (uint64_t i = 0; type->kind == KIND_ARRAY && i < type->count; i++)
        gather_leaves(im, type->element, offset + i * element->size,
                      next + i * element->leaf_count);
    for (uint64_t i = 0; type->kind == KIND_STRUCT && i < type->count; i++) {
        const ListedMember *member = &im->listing.members.items[type->first_member + i];
        gather_leaves(im, member->type, offset + member->offset, next + member->first_leaf);
    }
}

const Leaf *import_leaves(Importer *im, uint32_t type) {
    Shape *shape = shape_at(im, type);
    if (shape->leaves) return shape->leaves;
    Leaf *leaves = ARENA_ARRAY(&im->lasting, Leaf, type_at(im, type)->leaf_count + 1);
    gather_leaves(im, type, 0, leaves);
    return shape->leaves = leaves;
}

/* ---- Taking values ---- */

static tn_value number_value(Importer *im, const Held *held, bool is_signed) {
    tn_type type = shape_at(im, held->type)->integers[is_signed];
    uint32_t spare = 64 - type_at(im, held->type)->bits;
    return is_signed ? tn_int_value(im->b, type, (int64_t)(held->number << spare) >> spare)
                     : tn_uint_value(im->b, type, held->number);
}

static tn_value moved_pointer(Importer *im, const Held *held) {
    tn_value pointer = held->value;
    if (held->as == AS_POINTER)
        pointer = tn_bit_cast(im->b, shape_at(im, LISTED_POINTER)->plain, pointer);
    if (!held->offset) return pointer;
    return tn_advance(im->b, pointer,
                      tn_int_value(im->b, shape_at(im, LISTED_LIMB)->plain, held->offset));
}

tn_value as_plain(Importer *im, const Held *held) {
    const Shape *shape = shape_at(im, held->type);
    if (held->type == LISTED_POINTER) return moved_pointer(im, held);
    if (LIKELY(held->as == AS_PLAIN)) return held->value;
    if (held->as != AS_NUMBER) return tn_bit_cast(im->b, shape->plain, held->value);
    return held->type == LISTED_BOOL ? tn_bool_value(im->b, held->number)
                                     : number_value(im, held, shape->is_signed);
}

bool sign_held(const Importer *im, const Held *held) {
    return shape_at(im, held->type)->is_signed != (held->as == AS_OPPOSITE);
}

tn_value as_integer(Importer *im, const Held *held, bool is_signed) {
    if (held->as == AS_NUMBER) return number_value(im, held, is_signed);
    tn_type wanted = shape_at(im, held->type)->integers[is_signed];
    switch (type_at(im, held->type)->kind) {
    case KIND_INTEGER:
        if (sign_held(im, held) == is_signed) return held->value;
        return tn_bit_cast(im->b, wanted, held->value);
    case KIND_BOOL: return tn_cast(im->b, TN_WRAPPING, wanted, held->value);
    default: return tn_bit_cast(im->b, wanted, as_plain(im, held));
    }
}

/* ---- Making values ---- */

tn_value integer_constant(Importer *im, uint32_t type, bool is_signed, int64_t number) {
    const ListedType *listed = type_at(im, type);
    tn_type lane = shape_at(im, listed->lanes ? listed->element : type)->integers[is_signed];
    tn_value value = tn_int_value(im->b, lane, number);
    return listed->lanes ? tn_splat(im->b, shape_at(im, type)->integers[is_signed], value) : value;
}

Held held_integer(Importer *im, uint32_t type, tn_value value, bool is_signed) {
    const Shape *shape = shape_at(im, type);
    switch (type_at(im, type)->kind) {
    case KIND_INTEGER:
        return (Held){value, .type = type,
                      .as = is_signed == shape->is_signed ? AS_PLAIN : AS_OPPOSITE};
    case KIND_BOOL:
        return held_plain(
            type, tn_compare(im->b, TN_NE, value, integer_constant(im, type, is_signed, 0)));
    default: return held_plain(type, tn_bit_cast(im->b, shape->plain, value));
    }
}

Held held_leaves(const Importer *im, uint32_t type, Held *leaves) {
    if (!has_leaves(type_at(im, type))) return *leaves;
    return (Held){.leaves = leaves, .type = type, .as = AS_LEAVES};
}

static bool is_small_integer(const ListedType *type) {
    return (type->kind == KIND_BOOL || type->kind == KIND_INTEGER) && !type->lanes &&
           type->bits <= 64;
}

Held held_zero(Importer *im, uint32_t type) {
    const ListedType *listed = type_at(im, type);
    if (is_small_integer(listed)) return held_number(type, 0);
    if (listed->kind == KIND_VOID) return NO_VALUE;
    if (has_leaves(listed)) {
        Held *zeros = SCRATCH(im, Held, listed->leaf_count);
        const Leaf *leaves = import_leaves(im, type);
        for (uint32_t i = 0; i < listed->leaf_count; i++) zeros[i] = held_zero(im, leaves[i].type);
        return held_leaves(im, type, zeros);
    }
    tn_type plain = shape_at(im, type)->plain;
    if (!listed->lanes) return held_plain(type, tn_const_value(im->b, tn_const_zero(im->m, plain)));
    Held lane = held_zero(im, listed->element);
    return held_plain(type, tn_splat(im->b, plain, as_plain(im, &lane)));
}

Held held_lane(Importer *im, const Held *vector, uint32_t lane) {
    tn_value index = integer_constant(im, LISTED_I32, false, lane);
    return held_plain(type_at(im, vector->type)->element,
                      tn_item(im->b, as_plain(im, vector), index));
}

Held held_temporary(Importer *im, uint64_t size, uint32_t alignment) {
    tn_place local = tn_local_aligned(im->b, bytes_type(im, size), NULL, alignment);
    return (Held){tn_address(im->b, local), .type = LISTED_POINTER, .as = AS_POINTER};
}

/* ---- Constants ---- */

static tn_const scalar_constant(Importer *im, const Node *node) {
    const uint32_t *words = words_of(im, node);
    const Shape *shape = shape_at(im, node->type);
    tn_wide bits = {two_words(words), node->words.count > 2 ? two_words(words + 2) : 0};
    switch (type_at(im, node->type)->kind) {
    case KIND_BOOL: return tn_const_bool(im->m, bits.low);
    case KIND_FLOAT: return tn_const_float_bits(im->m, shape->plain, bits);
    default: return tn_const_wide(im->m, shape->integers[false], bits);
    }
}

static Held held_constant(Importer *im, uint32_t type, tn_const constant) {
    tn_value value = tn_const_value(im->b, constant);
    return type_at(im, type)->kind == KIND_INTEGER ? held_integer(im, type, value, false)
                                                   : held_plain(type, value);
}

Held import_number(Importer *im, const Node *node) {
    const ListedType *type = type_at(im, node->type);
    const uint32_t *words = words_of(im, node);
    if (LIKELY(is_small_integer(type))) return held_number(node->type, two_words(words));
    if (type->kind != KIND_WIDE) return held_constant(im, node->type, scalar_constant(im, node));
    Held *limbs = SCRATCH(im, Held, type->leaf_count);
    for (uint32_t i = 0; i < type->leaf_count; i++)
        limbs[i] = held_number(LISTED_LIMB, two_words(words + 2 * i));
    return held_leaves(im, node->type, limbs);
}

Held import_address(Importer *im, const Node *node) {
    Held address = node->extra ? symbol_address(im, node->extra)
                               : held_plain(LISTED_POINTER, tn_const_value(im->b, im->null));
    address.offset = (int64_t)two_words(words_of(im, node));
    return address;
}

Held import_zero(Importer *im, const Node *node) {
    return held_zero(im, node->type);
}

static Held make_vector(Importer *im, const Node *node) {
    const Node *nodes = im->listing.nodes.items + im->definition->nodes.first;
    const uint32_t *lanes = words_of(im, node), count = node->words.count;
    const Shape *shape = shape_at(im, node->type);
    bool is_uniform = true, is_numbers = true;
    for (uint32_t i = 0; i < count; i++) {
        is_uniform &= lanes[i] == lanes[0];
        is_numbers &= nodes[lanes[i]].op == NODE_NUMBER;
    }
    if (is_uniform)
        return held_plain(node->type,
                          tn_splat(im->b, shape->plain, as_plain(im, &im->held[*lanes])));
    if (is_numbers) {
        tn_const *items = SCRATCH(im, tn_const, count);
        for (uint32_t i = 0; i < count; i++) items[i] = scalar_constant(im, &nodes[lanes[i]]);
        tn_type type = with_lanes(im, tn_const_type(im->m, items[0]), count);
        return held_constant(im, node->type, tn_const_aggregate(im->m, type, items, count));
    }
    tn_value *items = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < count; i++) items[i] = as_plain(im, &im->held[lanes[i]]);
    return held_plain(node->type, tn_make_aggregate(im->b, shape->plain, items, count));
}

Held import_aggregate(Importer *im, const Node *node) {
    if (type_at(im, node->type)->lanes) return make_vector(im, node);
    Held *leaves = SCRATCH(im, Held, type_at(im, node->type)->leaf_count), *next = leaves;
    for (uint32_t i = 0; i < node->words.count; i++) {
        const Held *part = operand(im, node, i);
        for (uint32_t leaf = 0; leaf < type_at(im, part->type)->leaf_count; leaf++)
            *next++ = leaves_in(part)[leaf];
    }
    return held_leaves(im, node->type, leaves);
}
