/* Lists of the places that an optimised variable is in: section 2.6. */
#include "debug/dwarf_unit.h"

enum {
    OP_UNSIGNED = 0x10,
    OP_REGISTER_NUMBERED = 0x90,
    OP_FROM_FRAME_BASE = 0x91,
    OP_PIECE = 0x93,
    OP_STACK_VALUE = 0x9f,
    MOST_PIECES = 64,
};

/* The spans that hold at some offset of the code, by their rising offsets in the variable. */
typedef struct Present {
    const VariableSpan *spans[MOST_PIECES];
    uint32_t count;
} Present;

static void put_operation(Stream *out, uint8_t operation, uint64_t operand) {
    stream_put(out, operation, 1);
    put_unsigned_leb(&out->bytes, operand);
}

static void put_place(Stream *out, const VariableSpan *span) {
    if (span->kind == SPAN_IN_FRAME) {
        stream_put(out, OP_FROM_FRAME_BASE, 1);
        put_signed_leb(&out->bytes, span->number);
        return;
    }
    put_operation(out, span->kind == SPAN_CONSTANT ? OP_UNSIGNED : OP_REGISTER_NUMBERED,
                  (uint64_t)span->number);
    if (span->kind == SPAN_CONSTANT) stream_put(out, OP_STACK_VALUE, 1);
}

/* A piece without a place is one that is not there. */
static void put_pieces(Stream *out, const Present *present, uint64_t size) {
    uint64_t done = 0;
    for (uint32_t i = 0; i < present->count && present->spans[i]->offset < size; i++) {
        const VariableSpan *span = present->spans[i];
        if (span->offset > done) put_operation(out, OP_PIECE, span->offset - done);
        put_place(out, span);
        done = min_u64((uint64_t)span->offset + span->size, size);
        if (done - span->offset < size) put_operation(out, OP_PIECE, done - span->offset);
    }
    if (done < size) put_operation(out, OP_PIECE, size - done);
}

static void put_entry(Stream *out, const Present *present, uint64_t size, uint32_t begin,
                      uint32_t end) {
    stream_put(out, begin, sizeof(uint64_t));
    stream_put(out, end, sizeof(uint64_t));
    size_t position = stream_offset(out);
    stream_put(out, 0, 2);
    put_pieces(out, present, size);
    stream_patch(out, position, stream_offset(out) - position - 2, 2);
}

static void add_present(Present *present, const VariableSpan *span) {
    if (present->count == MOST_PIECES) return;
    uint32_t at = present->count++;
    for (; at > 0 && present->spans[at - 1]->offset > span->offset; at--)
        present->spans[at] = present->spans[at - 1];
    present->spans[at] = span;
}

/* Gives the earliest end of those that are left. */
static uint32_t drop_ended(Present *present, uint32_t offset) {
    uint32_t count = 0, end = UINT32_MAX;
    for (uint32_t i = 0; i < present->count; i++) {
        if (present->spans[i]->end <= offset) continue;
        end = (uint32_t)min_u64(end, present->spans[i]->end);
        present->spans[count++] = present->spans[i];
    }
    present->count = count;
    return end;
}

/* Its first entry makes the others count from the function's start. */
void entry_locations(DwarfUnit *unit, SymbolId function, const VariablePlace *place,
                     uint64_t size) {
    Stream *out = unit->locations;
    const VariableSpan *next = place->spans, *last = next + place->span_count;
    if (next == last) return;
    entry_attribute(unit, AT_LOCATION, FORM_SECTION_OFFSET);
    put_section_offset(unit, DWARF_LOCATIONS, stream_offset(out));
    stream_put(out, UINT64_MAX, sizeof(uint64_t));
    stream_put_reference(out, FIXUP_POINTER, function, 0);
    Present present = {.count = 0};
    for (uint32_t begin = next->begin, end; begin != UINT32_MAX; begin = end) {
        for (; next < last && next->begin <= begin; next++) add_present(&present, next);
        end =
            (uint32_t)min_u64(drop_ended(&present, begin), next < last ? next->begin : UINT32_MAX);
        if (present.count) put_entry(out, &present, size, begin, end);
    }
    stream_put(out, 0, sizeof(uint64_t));
    stream_put(out, 0, sizeof(uint64_t));
}
