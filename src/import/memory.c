/* Locals, addresses, loads and stores, and atomics. */
#include "base/number.h"
#include "import/importer.h"

/* ---- Locals and addresses ---- */

/* One that was made in an inlined scope would end with that. */
Held import_local(Importer *im, const Node *node) {
    if (im->frame) leave_frames(im);
    return held_temporary(im, two_words(words_of(im, node)), 1U << node->alignment_log2);
}

Held import_allocate(Importer *im, const Node *node) {
    tn_value count = as_integer(im, leaves_in(operand(im, node, 0)), false);
    tn_value memory = tn_stack_allocate_aligned(
        im->b, bytes_type(im, type_at(im, node->extra)->size), count, 1U << node->alignment_log2);
    return (Held){memory, .type = LISTED_POINTER, .as = AS_POINTER};
}

Held import_lifetime(Importer *im, const Node *node) {
    if (im->definition->has_lifetimes)
        (node->detail ? tn_begin_lifetime
                      : tn_end_lifetime)(im->b, tn_deref(im->b, operand(im, node, 0)->value));
    return NO_VALUE;
}

/* In each lane of the pointers' type, as a signed integer of their width. */
static tn_value in_lanes(Importer *im, uint32_t pointers, const Held *x) {
    tn_type all = shape_at(im, pointers)->integers[true];
    tn_value number = as_integer(im, leaves_in(x), true);
    if (type_at(im, x->type)->lanes) return tn_cast(im->b, TN_WRAPPING, all, number);
    return tn_splat(im->b, all, tn_cast(im->b, TN_WRAPPING, tn_child_type(im->cx, all), number));
}

static Held step_lanes(Importer *im, const Node *node) {
    const uint32_t *words = words_of(im, node);
    Held offset = held_number(LISTED_LIMB, two_words(words + 1));
    tn_value sum = in_lanes(im, node->type, operand(im, node, 0));
    sum = wrapping(im, TN_ADD, sum, in_lanes(im, node->type, &offset));
    for (uint32_t at = 3; at < node->words.count; at += 2) {
        Held size = held_number(LISTED_LIMB, type_at(im, words[at + 1])->size);
        tn_value index = in_lanes(im, node->type, operand(im, node, at));
        sum =
            wrapping(im, TN_ADD, sum, wrapping(im, TN_MUL, index, in_lanes(im, node->type, &size)));
    }
    return held_integer(im, node->type, sum, true);
}

static tn_type stepper_for(Importer *im, uint32_t type) {
    Shape *shape = shape_at(im, type);
    if (!shape->stepper.owner)
        shape->stepper = tn_pointer(im->cx, bytes_type(im, type_at(im, type)->size),
                                    TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO);
    return shape->stepper;
}

Held import_step(Importer *im, const Node *node) {
    if (node->type != LISTED_POINTER) return step_lanes(im, node);
    const uint32_t *words = words_of(im, node);
    Held pointer = *operand(im, node, 0);
    pointer.offset = (int64_t)((uint64_t)pointer.offset + two_words(words + 1));
    for (uint32_t at = 3; at < node->words.count; at += 2) {
        tn_value index = as_integer(im, leaves_in(operand(im, node, at)), true);
        pointer.value = tn_advance(
            im->b, tn_bit_cast(im->b, stepper_for(im, words[at + 1]), pointer.value), index);
        pointer.as = AS_POINTER;
    }
    return pointer;
}

/* ---- Accesses ---- */

tn_place accessed_place(Importer *im, const Access *access, tn_type type) {
    tn_place place =
        tn_place_at(im->b, access->pointer.value, access->pointer.offset, type, access->alignment);
    return access->is_volatile ? tn_volatile(im->b, place) : place;
}

static Access access_at(const Access *access, uint64_t offset) {
    Access inner = *access;
    inner.pointer.offset = (int64_t)((uint64_t)inner.pointer.offset + offset);
    inner.alignment = alignment_at(access->alignment, offset);
    return inner;
}

static tn_value load_whole(Importer *im, const Access *access, tn_type type) {
    return tn_load_in_class(im->b, accessed_place(im, access, type), access->alias_class);
}

static void store_whole(Importer *im, const Access *access, tn_type type, tn_value value) {
    tn_store_in_class(im->b, accessed_place(im, access, type), value, access->alias_class);
}

/* ---- Integers of odd widths, whose bytes are taken in pieces so that no other is touched ---- */

typedef struct Piece {
    uint32_t offset, size;
    tn_value shift; /* zeroed for none */
} Piece;

static Piece piece_at(Importer *im, uint32_t bits, uint32_t offset) {
    uint32_t whole = (bits + 7) / 8, size = offset < whole ? 1U << floor_log2(whole - offset) : 0;
    uint32_t shift = 8 * (im->target->facts.big_endian ? whole - offset - size : offset);
    return (Piece){offset, size,
                   size && shift ? integer_constant(im, LISTED_I32, false, shift) : (tn_value){0}};
}

static tn_value load_bits(Importer *im, const Access *access, uint32_t bits) {
    tn_type type = tn_uint(im->cx, bits);
    tn_value all = {0};
    for (Piece piece = piece_at(im, bits, 0); piece.size;
         piece = piece_at(im, bits, piece.offset + piece.size)) {
        Access inner = access_at(access, piece.offset);
        tn_value part = tn_cast(im->b, TN_WRAPPING, type,
                                load_whole(im, &inner, tn_uint(im->cx, 8 * piece.size)));
        if (piece.shift.owner) part = wrapping(im, TN_SHL, part, piece.shift);
        all = piece.offset ? wrapping(im, TN_OR, all, part) : part;
    }
    return all;
}

/* The value is unsigned. */
static void store_bits(Importer *im, const Access *access, uint32_t bits, tn_value value) {
    for (Piece piece = piece_at(im, bits, 0); piece.size;
         piece = piece_at(im, bits, piece.offset + piece.size)) {
        Access inner = access_at(access, piece.offset);
        tn_type type = tn_uint(im->cx, 8 * piece.size);
        tn_value part = piece.shift.owner ? wrapping(im, TN_SHR, value, piece.shift) : value;
        store_whole(im, &inner, type, tn_cast(im->b, TN_WRAPPING, type, part));
    }
}

/* ---- Any type ---- */

/* Lanes that are no whole bytes lie as the bits of one integer. */
static uint32_t packed_bits(Importer *im, const ListedType *type) {
    if (!type->lanes) return type->bits;
    if (type->bits % 8 == 0) return 0;
    if (type->lanes * type->bits > 128)
        import_refuse(im,
                      "a vector in memory with over 128 bits in lanes that are not whole bytes");
    return type->lanes * type->bits;
}

static Held load_leaf(Importer *im, const Access *access, uint32_t number) {
    const ListedType *type = type_at(im, number);
    const Shape *shape = shape_at(im, number);
    if (LIKELY(shape->is_whole)) return held_plain(number, load_whole(im, access, shape->plain));
    uint32_t bits = packed_bits(im, type);
    if (bits)
        return held_plain(number, tn_bit_cast(im->b, shape->plain, load_bits(im, access, bits)));
    tn_value *lanes = SCRATCH(im, tn_value, type->lanes);
    for (uint32_t i = 0; i < type->lanes; i++) {
        Access inner = access_at(access, i * type->bits / 8);
        lanes[i] = load_leaf(im, &inner, type->element).value;
    }
    return held_plain(number, tn_make_aggregate(im->b, shape->plain, lanes, type->lanes));
}

static void store_leaf(Importer *im, const Access *access, const Held *value) {
    const ListedType *type = type_at(im, value->type);
    const Shape *shape = shape_at(im, value->type);
    if (LIKELY(shape->is_whole)) {
        bool is_opposite = value->as == AS_OPPOSITE;
        store_whole(im, access, is_opposite ? shape->integers[!shape->is_signed] : shape->plain,
                    is_opposite ? value->value : as_plain(im, value));
        return;
    }
    uint32_t bits = packed_bits(im, type);
    if (bits)
        store_bits(im, access, bits,
                   tn_bit_cast(im->b, tn_uint(im->cx, bits), as_plain(im, value)));
    for (uint32_t i = 0; !bits && i < type->lanes; i++) {
        Access inner = access_at(access, i * type->bits / 8);
        Held lane = held_lane(im, value, i);
        store_leaf(im, &inner, &lane);
    }
}

Held load_held(Importer *im, const Access *access, uint32_t type) {
    if (LIKELY(!has_leaves(type_at(im, type)))) return load_leaf(im, access, type);
    const Leaf *leaves = import_leaves(im, type);
    Held *values = SCRATCH(im, Held, type_at(im, type)->leaf_count);
    for (uint32_t i = 0; i < type_at(im, type)->leaf_count; i++) {
        Access inner = access_at(access, leaves[i].offset);
        values[i] = leaves[i].bits % LIMB_BITS == 0
                        ? load_leaf(im, &inner, leaves[i].type)
                        : held_plain(LISTED_LIMB,
                                     tn_cast(im->b, TN_WRAPPING, shape_at(im, LISTED_LIMB)->plain,
                                             load_bits(im, &inner, leaves[i].bits)));
    }
    return held_leaves(im, type, values);
}

void store_held(Importer *im, const Access *access, const Held *value) {
    if (LIKELY(value->as != AS_LEAVES)) {
        store_leaf(im, access, value);
        return;
    }
    const Leaf *leaves = import_leaves(im, value->type);
    for (uint32_t i = 0; i < type_at(im, value->type)->leaf_count; i++) {
        Access inner = access_at(access, leaves[i].offset);
        if (leaves[i].bits % LIMB_BITS == 0)
            store_leaf(im, &inner, &value->leaves[i]);
        else
            store_bits(im, &inner, leaves[i].bits, as_integer(im, &value->leaves[i], false));
    }
}

/* ---- The nodes ---- */

static Access access_of(const Importer *im, const Node *node, uint32_t pointer) {
    return (Access){*operand(im, node, pointer), 1U << node->alignment_log2,
                    .is_volatile = node->flags & NODE_VOLATILE};
}

/* A vector is moved as an integer of its size. */
static tn_type cell_type(Importer *im, uint32_t number) {
    const ListedType *type = type_at(im, number);
    if (has_leaves(type)) import_refuse(im, "an atomic of over 128 bits");
    return type->lanes ? tn_uint(im->cx, type->lanes * type->bits) : shape_at(im, number)->plain;
}

static tn_value to_cell(Importer *im, const Held *value) {
    tn_type cell = cell_type(im, value->type);
    return tn_bit_cast(im->b, cell, as_plain(im, value));
}

Held import_load(Importer *im, const Node *node) {
    Access access = access_of(im, node, 0);
    access.alias_class = im->classes.items[node->extra];
    if (LIKELY(!(node->flags & NODE_ATOMIC))) return load_held(im, &access, node->type);
    tn_value cell =
        tn_atomic_load(im->b, accessed_place(im, &access, cell_type(im, node->type)), node->detail);
    return held_plain(node->type, tn_bit_cast(im->b, shape_at(im, node->type)->plain, cell));
}

Held import_store(Importer *im, const Node *node) {
    Access access = access_of(im, node, 1);
    const Held *value = operand(im, node, 0);
    access.alias_class = im->classes.items[node->extra];
    if (UNLIKELY(node->flags & NODE_ATOMIC)) {
        tn_value cell = to_cell(im, value);
        tn_atomic_store(im->b, accessed_place(im, &access, cell_type(im, value->type)), cell,
                        node->detail);
    } else {
        store_held(im, &access, value);
    }
    return NO_VALUE;
}

Held import_range(Importer *im, const Node *node) {
    tn_value first = as_plain(im, operand(im, node, 1)), last = as_plain(im, operand(im, node, 2));
    tn_assume_range(im->b, operand(im, node, 0)->value, first, last);
    return NO_VALUE;
}

Held import_update(Importer *im, const Node *node) {
    if (type_at(im, node->type)->lanes) import_refuse(im, "an atomic update of a vector");
    Access access = access_of(im, node, 0);
    const Held *given = operand(im, node, 1);
    bool has_sign = node->flags & (NODE_SIGNED | NODE_UNSIGNED),
         is_signed = node->flags & NODE_SIGNED;
    tn_value value = to_cell(im, given);
    if (has_sign) value = as_integer(im, given, is_signed);
    tn_place place = accessed_place(im, &access, tn_value_type(im->b, value));
    tn_value old = tn_atomic_update(im->b, node->extra, place, value, node->detail);
    return has_sign ? held_integer(im, node->type, old, is_signed) : held_plain(node->type, old);
}

Held import_exchange(Importer *im, const Node *node) {
    Access access = access_of(im, node, 0);
    uint32_t type = operand(im, node, 1)->type;
    tn_value expected = to_cell(im, operand(im, node, 1)),
             desired = to_cell(im, operand(im, node, 2));
    tn_value exchanged,
        old = tn_atomic_compare_exchange(im->b, accessed_place(im, &access, cell_type(im, type)),
                                         expected, desired, node->detail, node->extra, &exchanged);
    Held *parts = SCRATCH(im, Held, 2);
    parts[0] = held_plain(type, old);
    parts[1] = held_plain(LISTED_BOOL, exchanged);
    return held_leaves(im, node->type, parts);
}

Held import_fence(Importer *im, const Node *node) {
    tn_atomic_fence(im->b, node->detail);
    return NO_VALUE;
}

Held import_next_argument(Importer *im, const Node *node) {
    const ListedType *type = type_at(im, node->type);
    if (has_leaves(type)) import_refuse(im, "va_arg of an aggregate");
    Access list = {*operand(im, node, 0), .alignment = 0};
    tn_place place = accessed_place(im, &list, tn_c(im->cx, TN_C_VA_LIST));
    if (type->kind > KIND_INTEGER || type->lanes || type->bits >= 32)
        return held_plain(node->type, tn_va_arg(im->b, place, shape_at(im, node->type)->plain));
    tn_value promoted = tn_va_arg(im->b, place, shape_at(im, LISTED_I32)->plain);
    return held_integer(
        im, node->type,
        tn_cast(im->b, TN_WRAPPING, shape_at(im, node->type)->integers[false], promoted), false);
}

/* ---- Runs of bytes ---- */

static tn_place first_byte(Importer *im, const Held *pointer, bool is_volatile) {
    Access access = {*pointer, 1, .is_volatile = is_volatile};
    return accessed_place(im, &access, shape_at(im, LISTED_BYTE)->plain);
}

void import_copy(Importer *im, const Held *arguments[3], bool may_overlap, bool is_volatile) {
    tn_place to = first_byte(im, arguments[0], is_volatile),
             from = first_byte(im, arguments[1], is_volatile);
    (may_overlap ? tn_memory_move : tn_memory_copy)(im->b, to, from,
                                                    as_integer(im, leaves_in(arguments[2]), false));
}

void import_fill(Importer *im, const Held *arguments[3], bool is_volatile) {
    tn_place to = first_byte(im, arguments[0], is_volatile);
    tn_value byte =
        tn_cast(im->b, TN_WRAPPING, shape_at(im, LISTED_BYTE)->plain, as_plain(im, arguments[1]));
    tn_memory_fill(im->b, to, byte, as_integer(im, leaves_in(arguments[2]), false));
}
