/* What moves lanes: into a vector of up to 16 bytes, out of one, and about within one. */
#include "backend/a64/mir/select.h"

/* One that stands for any of the value's class. */
static Register kind_of(const Selection *s, ValueId value) {
    return mir_value(s->mir, value)->class == CLASS_FLOAT ? V0 : X0;
}

/* ---- Shuffles ---- */

typedef struct Shuffle {
    const uint32_t *picks;
    uint32_t count, source_count; /* of lanes */
    Shape shape;                  /* of each source */
    bool has_one_source;
} Shuffle;

/* The lane that the instruction puts at that position. */
static uint32_t permuted(VectorOp op, uint32_t at, uint32_t count) {
    switch (op) {
    case V_ZIP1: return at / 2 + at % 2 * count;
    case V_ZIP2: return count / 2 + at / 2 + at % 2 * count;
    case V_UZP1: return 2 * at;
    case V_UZP2: return 2 * at + 1;
    case V_TRN1: return at / 2 * 2 + at % 2 * count;
    default: return at / 2 * 2 + 1 + at % 2 * count;
    }
}

static bool picks(const Shuffle *h, uint32_t at, uint32_t lane) {
    return h->has_one_source ? h->picks[at] % h->source_count == lane % h->source_count
                             : h->picks[at] == lane;
}

/* Of the two sources, or zero. */
static uint32_t single_instruction(const Shuffle *h) {
    static const VectorOp ops[] = {V_ZIP1, V_ZIP2, V_UZP1, V_UZP2, V_TRN1, V_TRN2};
    uint32_t at = 0, first = h->picks[0];
    if (h->count > h->source_count || h->source_count * h->shape.lane_size < 8 ||
        h->source_count == 1)
        return 0;
    while (at < h->count && picks(h, at, first + at)) at++;
    if (at == h->count && first < h->source_count)
        return WORD_OF(a64_vector_window, h->shape.is_whole, V0, V0, V0,
                       first * h->shape.lane_size);
    for (const VectorOp *op = ops; op < ops + COUNT_OF(ops); op++) {
        for (at = 0; at < h->count && picks(h, at, permuted(*op, at, h->source_count));) at++;
        if (at == h->count) return WORD_OF(a64_vector, *op, h->shape, V0, V0, V0);
    }
    return 0;
}

/* Where each byte is in that source. One that is elsewhere is beyond the table. */
static ValueId byte_numbers(Selection *s, const Shuffle *h, uint32_t source) {
    uint32_t size = h->shape.lane_size;
    uint128 numbers = 0;
    for (uint32_t byte = 0; byte < h->count * size; byte++) {
        uint32_t pick = h->picks[byte / size];
        bool is_there = h->has_one_source || pick / h->source_count == source;
        numbers |= (uint128)(is_there ? pick % h->source_count * size + byte % size : UINT8_MAX)
                   << 8 * byte;
    }
    return constant_value(s, MACHINE_F128, numbers);
}

static void choose_shuffle(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    Shuffle h = {&s->g->lists.items[f.c],
                 machine_lanes(f.type),
                 machine_lanes(from),
                 {(uint8_t)type_size(machine_lane(from)), type_size(from) == 16},
                 true};
    for (uint32_t at = 0; at < h.count; at++)
        h.has_one_source &= h.picks[at] < h.source_count || f.a == f.b;
    ValueId result = value_of(s, ref), first = value_of(s, f.a),
            second = h.has_one_source ? first : value_of(s, f.b);
    uint32_t word = single_instruction(&h);
    if (word) {
        a64_add_word(s, word, result, first, second);
        return;
    }
    ValueId part = h.has_one_source ? result : new_vector(s);
    a64_add_word(s, WORD_OF(a64_vector, V_TBL, WHOLE_BYTES, V0, V0, V0), part, first,
                 byte_numbers(s, &h, 0));
    if (!h.has_one_source)
        a64_add_update(s, WORD_OF(a64_vector, V_TBX, WHOLE_BYTES, V0, V0, V0), result, part, second,
                       byte_numbers(s, &h, 1));
}

/* ---- Single lanes ---- */

bool a64_choose_lanes(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    if (f.op == IR_REDUCE || f.op == IR_FIRST_WHERE || (f.op != IR_SPLAT && !is_packed(from)) ||
        (f.op != IR_EXTRACT && !is_packed(f.type)))
        return false;
    if (f.op == IR_SHUFFLE) {
        choose_shuffle(s, ref);
        return true;
    }
    uint32_t size = type_size(machine_lane(f.type));
    ValueId result = value_of(s, ref), first = value_of(s, f.a);
    if (f.op == IR_SPLAT) {
        Shape shape = {(uint8_t)size, true};
        a64_add_word(s, WORD_OF(a64_duplicate, shape, V0, kind_of(s, first), 0), result, first, 0);
    } else if (f.op == IR_EXTRACT) {
        a64_add_word(s, WORD_OF(a64_extract_lane, size, kind_of(s, result), V0, f.b), result, first,
                     0);
    } else {
        ValueId lane = value_of(s, f.b);
        a64_add_update(s, WORD_OF(a64_insert_lane, size, V0, f.c, kind_of(s, lane), 0), result,
                       first, lane, 0);
    }
    return true;
}
