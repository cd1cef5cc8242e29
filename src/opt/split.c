/* Cuts an aggregate's slot wherever an access begins or ends, and gives each piece its own slot. An
 * access that spans several pieces is put together from them, or taken apart. */
#include "opt/slots.h"

/* In bytes: the largest slot that is split, and the largest that is if it is only ever copied. */
enum { LARGEST_SPLIT = 1024, LARGEST_FEATURELESS = 32 };
enum { MOST_COPIED_PIECES = 24, MOST_FILLED_PIECES = 64 };

typedef struct Piece {
    uint32_t offset, size;
    Machine type;
    Ref slot; /* made at first need */
} Piece;

typedef struct Byte {
    Machine type; /* of the narrowest access that begins here */
    bool is_cut;  /* before it */
    uint16_t piece;
} Byte;

typedef struct Layout {
    Ref slot;
    uint32_t size;
    Byte *bytes; /* with one for the end; NULL if the slot is not split */
    Piece *pieces;
} Layout;

typedef struct Splitter {
    Graph *g;
    SlotSurvey *survey;
    Layout *layouts;
    Ref at; /* the access that is being rewritten */
} Splitter;

/* An address that a copy uses. */
typedef struct Side {
    Layout *layout; /* NULL for memory that stays */
    uint32_t offset;
    Ref address;
} Side;

static Side side_at(const Splitter *s, Ref address) {
    SlotPlace place = place_in_slot(s->g, address);
    Layout *layout = place.slot ? &s->layouts[slot_number(s->g, place.slot)] : NULL;
    return (Side){layout && layout->bytes ? layout : NULL, (uint32_t)place.offset, address};
}

static Piece *piece_at(const Layout *layout, uint32_t offset) {
    return &layout->pieces[layout->bytes[offset].piece];
}

/* ---- Types ---- */

/* Whether its bytes can be had as an integer. */
static bool is_composable(Machine type) {
    if (!machine_lanes(type)) return is_short_scalar(type);
    return machine_lane(type) != MACHINE_BOOL && type_size(type) <= 8 &&
           is_power_of_two(type_size(type));
}

static bool fills_vector_register(Machine type) {
    return machine_lanes(type) && machine_lane(type) != MACHINE_BOOL && type_size(type) == 16 &&
           type_bits(type) <= 64;
}

static bool can_convert(Machine from, Machine to) {
    return from == to || (fills_vector_register(from) && fills_vector_register(to));
}

static Ref emit(Splitter *s, uint32_t op, Machine type, Ref a, Ref b) {
    return graph_insert(s->g, s->at, form_of(op, type, a, b));
}

/* Between types of one size. */
static Ref convert(Splitter *s, Ref value, Machine to) {
    Machine from = type_at(s->g, value);
    if (from == to) return value;
    if (from == MACHINE_BOOL) return convert(s, emit(s, IR_ZERO_EXTEND, MACHINE_I8, value, 0), to);
    if (to == MACHINE_BOOL) {
        Ref byte = convert(s, value, MACHINE_I8), zero = graph_constant(s->g, MACHINE_I8, 0);
        return graph_insert(s->g, s->at, compare_form(IR_NE, byte, zero));
    }
    if (!machine_is_integer(from) && !machine_is_integer(to) && type_size(to) <= 8)
        return convert(s, convert(s, value, machine_integer(8 * type_size(to))), to);
    return emit(s, machine_lanes(from) || machine_lanes(to) ? OP_REINTERPRET : IR_BIT_CAST, to,
                value, 0);
}

static Ref as_integer(Splitter *s, Ref value) {
    return convert(s, value, machine_integer(8 * type_size(type_at(s->g, value))));
}

static Ref resized(Splitter *s, Ref value, uint32_t size) {
    uint32_t own = type_size(type_at(s->g, value));
    if (own == size) return value;
    return emit(s, own < size ? IR_ZERO_EXTEND : IR_TRUNCATE, machine_integer(8 * size), value, 0);
}

static Ref shifted(Splitter *s, IrOp op, Ref value, uint32_t bytes) {
    Machine type = type_at(s->g, value);
    return bytes ? emit(s, op, type, value, graph_constant(s->g, type, 8 * bytes)) : value;
}

/* ---- Finding the pieces ---- */

/* A copy may bring a byte that is no bool, so a piece is never one. */
static void suggest_type(Byte *byte, Machine type) {
    if (!type) return;
    if (type == MACHINE_BOOL) type = MACHINE_I8;
    uint32_t size = type_size(type), held = byte->type ? type_size(byte->type) : UINT32_MAX;
    if (size < held || (size == held && machine_is_integer(byte->type))) byte->type = type;
}

static void mark_accesses(Splitter *s, Layout *layout, uint32_t number) {
    layout->bytes = SCRATCH_ARRAY(s->g, Byte, layout->size + 1);
    layout->bytes[layout->size].is_cut = true;
    EACH_USE (use, s->survey, number) {
        layout->bytes[use->offset].is_cut = layout->bytes[use->offset + use->size].is_cut = true;
        suggest_type(&layout->bytes[use->offset], type_at(s->g, use->node));
    }
}

/* Both sides of a copy get the same cuts, as far as two rounds take them. */
static void share_cuts(const Splitter *s, const SlotUse *use) {
    NodeForm copy = form_at(s->g, use->node);
    if (copy.op != IR_COPY) return;
    Side to = side_at(s, copy.a), from = side_at(s, copy.b);
    for (uint32_t i = 0; to.layout && from.layout && i < use->size; i++) {
        Byte *left = &to.layout->bytes[to.offset + i],
             *right = &from.layout->bytes[from.offset + i];
        left->is_cut = right->is_cut = left->is_cut | right->is_cut;
        suggest_type(left, right->type);
        right->type = left->type;
    }
}

/* False if no access says what it holds, and it is too large to guess. */
static bool cut_pieces(Splitter *s, Layout *layout) {
    bool has_types = false;
    uint16_t count = 0;
    layout->pieces = SCRATCH_ROOM(s->g, Piece, layout->size);
    for (uint32_t offset = 0; offset < layout->size; count++) {
        Machine type = layout->bytes[offset].type;
        uint32_t size = 1;
        while (!layout->bytes[offset + size].is_cut && (type || size < 8)) size++;
        has_types |= type != MACHINE_NONE;
        if (!type || type_size(type) != size) {
            size = alignment_at(1U << floor_log2(min_u64(size, 8)), offset);
            type = machine_integer(8 * size);
        }
        layout->pieces[count] = (Piece){offset, size, type, 0};
        while (size-- > 0) layout->bytes[offset++].piece = count;
    }
    return has_types || layout->size <= LARGEST_FEATURELESS;
}

static bool can_access(const Layout *layout, uint32_t offset, Machine type) {
    const Piece *piece = piece_at(layout, offset),
                *last = piece_at(layout, offset + type_size(type) - 1);
    if (piece->offset == offset && can_convert(piece->type, type)) return true;
    while (piece <= last && is_composable(piece->type)) piece++;
    return piece > last && is_composable(type);
}

/* A piece that is a vector of bools would not carry other bytes unchanged. */
static bool can_copy(const Splitter *s, const Layout *layout, const SlotUse *use) {
    NodeForm copy = form_at(s->g, use->node);
    const Piece *piece = piece_at(layout, use->offset);
    const Piece *last = piece_at(layout, use->offset + use->size - 1);
    if (last - piece >= (copy.op == IR_FILL ? MOST_FILLED_PIECES : MOST_COPIED_PIECES))
        return false;
    Side to = side_at(s, copy.a), from = copy.op == IR_COPY ? side_at(s, copy.b) : (Side){0};
    bool is_target = to.layout == layout && to.offset == use->offset;
    for (; piece <= last; piece++) {
        if (machine_lane(piece->type) == MACHINE_BOOL) return false;
        if (copy.op == IR_FILL && !is_composable(piece->type)) return false;
        if (is_target && from.layout &&
            !can_access(from.layout, from.offset + piece->offset - to.offset, piece->type))
            return false;
    }
    return true;
}

static bool can_split(const Splitter *s, const Layout *layout, uint32_t number) {
    EACH_USE (use, s->survey, number) {
        Machine type = type_at(s->g, use->node);
        if (use->size && !(type ? can_access(layout, use->offset, type) : can_copy(s, layout, use)))
            return false;
    }
    return true;
}

/* ---- Rewriting ---- */

static Ref slot_of(Splitter *s, const Layout *layout, Piece *piece) {
    if (piece->slot) return piece->slot;
    Node whole = *node_at(s->g, layout->slot);
    piece->slot = graph_slot(s->g, (uint32_t)align_up(piece->size, 8), 8);
    node_at(s->g, piece->slot)->c = whole.c;
    node_at(s->g, piece->slot)->variable_offset = whole.variable_offset + piece->offset;
    return piece->slot;
}

static Ref load_piece(Splitter *s, const Layout *layout, Piece *piece) {
    return emit(s, IR_LOAD, piece->type, slot_of(s, layout, piece), 0);
}

static void store_piece(Splitter *s, const Layout *layout, Piece *piece, Ref value) {
    value = convert(s, value, piece->type);
    emit(s, IR_STORE, piece->type, slot_of(s, layout, piece), value);
}

static Ref read_side(Splitter *s, Side side, uint32_t distance, Machine type) {
    if (!side.layout)
        return graph_insert(s->g, s->at, with_c(form_of(IR_LOAD, type, side.address, 0), distance));
    uint32_t offset = side.offset + distance, size = type_size(type);
    Piece *piece = piece_at(side.layout, offset), *last = piece_at(side.layout, offset + size - 1);
    if (piece->offset == offset && piece->size == size)
        return convert(s, load_piece(s, side.layout, piece), type);
    Ref whole = 0;
    for (; piece <= last; piece++) {
        Ref part = as_integer(s, load_piece(s, side.layout, piece));
        uint32_t start = (uint32_t)max_u64(piece->offset, offset);
        part = resized(s, shifted(s, IR_SHR_UNSIGNED, part, start - piece->offset), size);
        part = shifted(s, IR_SHL, part, start - offset);
        whole = whole ? emit(s, IR_OR, type_at(s->g, part), whole, part) : part;
    }
    return convert(s, whole, type);
}

/* It begins and ends at cuts. */
static void write_side(Splitter *s, Side side, uint32_t distance, Ref value) {
    Machine type = type_at(s->g, value);
    if (!side.layout) {
        graph_insert(s->g, s->at, with_c(form_of(IR_STORE, type, side.address, value), distance));
        return;
    }
    uint32_t offset = side.offset + distance;
    Piece *piece = piece_at(side.layout, offset);
    Piece *last = piece_at(side.layout, offset + type_size(type) - 1);
    if (piece == last) {
        store_piece(s, side.layout, piece, value);
        return;
    }
    for (value = as_integer(s, value); piece <= last; piece++) {
        Ref part = shifted(s, IR_SHR_UNSIGNED, value, piece->offset - offset);
        store_piece(s, side.layout, piece, resized(s, part, piece->size));
    }
}

/* All is read before anything is written, for the two may overlap. */
static void rewrite_copy(Splitter *s, Side own, Side to, Side from, uint32_t size) {
    Side guide = to.layout ? to : own;
    const Piece *first = piece_at(guide.layout, guide.offset);
    uint32_t count = (uint32_t)(piece_at(guide.layout, guide.offset + size - 1) - first) + 1;
    Ref values[MOST_COPIED_PIECES];
    for (uint32_t i = 0; i < count; i++)
        values[i] = read_side(s, from, first[i].offset - guide.offset, first[i].type);
    for (uint32_t i = 0; i < count; i++)
        write_side(s, to, first[i].offset - guide.offset, values[i]);
}

static void rewrite_fill(Splitter *s, const Layout *layout, const SlotUse *use, Ref byte) {
    Piece *last = piece_at(layout, use->offset + use->size - 1);
    for (Piece *piece = piece_at(layout, use->offset); piece <= last; piece++) {
        Ref wide = resized(s, byte, piece->size);
        Machine type = type_at(s->g, wide);
        Ref ones = graph_constant(s->g, type, UINT64_MAX / UINT8_MAX);
        store_piece(s, layout, piece, emit(s, IR_MUL, type, wide, ones));
    }
}

/* The pieces that anything touches have their slots by now. */
static void rewrite_beginning(Splitter *s, const Layout *layout) {
    for (Piece *piece = layout->pieces; piece <= piece_at(layout, layout->size - 1); piece++)
        if (piece->slot) emit(s, IR_SLOT_BEGIN, MACHINE_NONE, piece->slot, 0);
}

static void rewrite_access(Splitter *s, Layout *layout, const SlotUse *use) {
    NodeForm access = form_at(s->g, s->at = use->node);
    Side own = {layout, use->offset, 0};
    if (access.op == IR_LOAD) {
        graph_replace(s->g, use->node, read_side(s, own, 0, access.type));
        return;
    }
    if (access.op == IR_NOTHING || access.op == IR_SLOT_BEGIN) return;
    if (access.op == IR_STORE) write_side(s, own, 0, resolved(s->g, access.b));
    if (access.op == IR_FILL && use->size) rewrite_fill(s, layout, use, resolved(s->g, access.b));
    if (access.op == IR_COPY && use->size)
        rewrite_copy(s, own, side_at(s, access.a), side_at(s, access.b), use->size);
    graph_remove(s->g, use->node);
}

static void rewrite_beginnings(Splitter *s, const Layout *layout, uint32_t number) {
    EACH_USE (use, s->survey, number) {
        if (op_at(s->g, s->at = use->node) != IR_SLOT_BEGIN) continue;
        rewrite_beginning(s, layout);
        graph_remove(s->g, use->node);
    }
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `layout` is being declared */
#define EACH_LAYOUT(layout, s)                                                                     \
    for (Layout *layout = (s)->layouts; layout < (s)->layouts + (s)->survey->slot_count; layout++) \
        if (layout->bytes)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool choose_layouts(Splitter *s) {
    const SlotSurvey *survey = s->survey;
    bool has_any = false;
    for (uint32_t i = 0; i < survey->slot_count; i++) {
        Ref slot = s->g->slots.items[i];
        uint32_t size = node_at(s->g, slot)->b;
        if (survey->slots[i].is_held || !survey->slots[i].is_aggregate || size - 1 >= LARGEST_SPLIT)
            continue;
        s->layouts[i] = (Layout){.slot = slot, .size = size};
        mark_accesses(s, &s->layouts[i], i);
        has_any = true;
    }
    if (!has_any) return false;
    for (uint32_t i = survey->uses.count; i-- > 1;) share_cuts(s, &survey->uses.items[i]);
    for (uint32_t i = 1; i < survey->uses.count; i++) share_cuts(s, &survey->uses.items[i]);
    EACH_LAYOUT (layout, s)
        if (!cut_pieces(s, layout)) layout->bytes = NULL;
    EACH_LAYOUT (layout, s)
        if (!can_split(s, layout, (uint32_t)(layout - s->layouts))) layout->bytes = NULL;
    return true;
}

bool split_aggregates(SlotSurvey *survey) {
    Splitter s = {survey->g, survey, SCRATCH_ARRAY(survey->g, Layout, survey->slot_count), 0};
    if (!choose_layouts(&s)) return false;
    bool has_split = false;
    EACH_LAYOUT (layout, &s) {
        EACH_USE (use, survey, layout - s.layouts) rewrite_access(&s, layout, use);
        has_split = true;
    }
    EACH_LAYOUT (layout, &s) rewrite_beginnings(&s, layout, (uint32_t)(layout - s.layouts));
    return has_split;
}
