/* Structs and unions as the target's C compiler lays them out, bit-fields included.
 *
 * There are three dialects: System V's, which ARM varies a little; Microsoft's; and MinGW's, which
 * is System V's with Microsoft's bit-fields. docs/layout.md states their rules. No alignment
 * depends on a size, so the same walk finds a record's alignment before any size is known. */
#include "types/internal.h"

#include <stdlib.h>

typedef struct Cursor {
    const Target *target;
    Type *record;
    bool knows_sizes;
    uint64_t end; /* in bytes, of all that is placed */
    /* The bits before `end` that a further bit-field may use, and under Microsoft's rules the size
     * of the unit they are in. Both are zero after any other field. */
    uint32_t spare_bits, unit_size;
    uint32_t alignment, required_alignment;
} Cursor;

static bool is_union(const Cursor *cursor) {
    return cursor->record->kind == TN_KIND_UNION;
}

static void raise_alignment(uint32_t *alignment, uint32_t at_least) {
    if (*alignment < at_least) *alignment = at_least;
}

static uint32_t capped(uint32_t alignment, uint32_t cap) {
    return cap && cap < alignment ? cap : alignment;
}

static void reach(Cursor *cursor, uint64_t offset, uint64_t size) {
    cursor->end = max_u64(cursor->end, layout_end(offset, size));
}

/* Only through an array's elements can a typedef lower an alignment for Microsoft's compiler. */
static uint32_t msvc_natural_alignment(const Field *field) {
    const Alias *alias = field->alias;
    while (alias && alias->name) alias = alias->child;
    return alias_alignment(alias) ? alias->alignment : field->type->alignment;
}

/* Microsoft's compiler lets no packing lower an alignment that was asked for, at any depth, and
 * ignores a packing wider than a pointer. */
static uint32_t msvc_alignment(Cursor *cursor, const Field *field) {
    const Type *record = cursor->record;
    uint32_t required = field_asked_alignment(field);
    raise_alignment(&required, alias_alignment(field->alias));
    raise_alignment(&required, field->type->required_alignment);
    if (!field->is_bit_field) raise_alignment(&cursor->required_alignment, required);
    uint32_t cap = record->max_alignment;
    if (cap > cursor->target->facts.pointer_size) cap = 0;
    if (field_is_packed(record, field)) cap = 1;
    return (uint32_t)max_u64(capped(msvc_natural_alignment(field), cap), required);
}

static void place_field(Cursor *cursor, Field *field) {
    field->alignment = cursor->target->is_msvc ? msvc_alignment(cursor, field)
                                               : field_packed_alignment(cursor->record, field);
    if (field->has_offset)
        field->alignment = alignment_at(field->alignment, field->offset);
    else
        field->offset = is_union(cursor) ? 0 : align_up(cursor->end, field->alignment);
    reach(cursor, field->offset, cursor->knows_sizes ? field->type->size : 0);
    raise_alignment(&cursor->alignment, field->alignment);
    cursor->spare_bits = cursor->unit_size = 0;
}

/* ---- Bit-fields. Each function returns the field's offset in bits. ---- */

static uint64_t next_bit(const Cursor *cursor) {
    return is_union(cursor) ? 0 : 8 * cursor->end - cursor->spare_bits;
}

/* Ends the record's contents at bit `end`, whose byte a further bit-field may share. */
static void reach_bit(Cursor *cursor, uint64_t end) {
    uint64_t bytes = layout_end(0, (end + 7) / 8);
    cursor->end = is_union(cursor) ? max_u64(cursor->end, bytes) : bytes;
    cursor->spare_bits = (uint32_t)(-end % 8);
    cursor->unit_size = 0;
}

/* A bit-field takes the next free bits, unless it would then span more units of its type's
 * alignment than the type itself does. Packing lifts that rule, except at width zero. */
static uint64_t place_sysv_bits(Cursor *cursor, const Field *field) {
    const Type *record = cursor->record;
    uint32_t width = field->bits.width, stated = field_asked_alignment(field);
    uint32_t cap = record->max_alignment;
    uint32_t alignment = (uint32_t)max_u64(field_type_alignment(field), stated);
    bool is_packed = width && !cap && field_is_packed(record, field);
    if (width) alignment = is_packed ? (uint32_t)max_u64(stated, 1) : capped(alignment, cap);

    uint64_t bit = next_bit(cursor), unit = 8 * (uint64_t)alignment;
    bool straddles = !cap && !is_packed && bit % unit + width > 8 * field->type->size;
    if (width == 0 || straddles)
        bit = align_up(bit, unit);
    else if (stated && capped(stated, cap) == stated)
        bit = align_up(bit, 8 * (uint64_t)stated);
    reach_bit(cursor, bit + width);
    if (field->name || cursor->target->bit_fields == BIT_FIELDS_ARM)
        raise_alignment(&cursor->alignment, alignment);
    return bit;
}

/* Under Microsoft's rules, neighbours share a unit only if their types are of one size. */
static bool fits_in_unit(const Cursor *cursor, const Field *field) {
    return !is_union(cursor) && cursor->unit_size == field->type->size &&
           field->bits.width <= cursor->spare_bits;
}

static uint64_t take_from_unit(Cursor *cursor, const Field *field) {
    uint64_t bit = next_bit(cursor);
    cursor->spare_bits -= field->bits.width;
    return bit;
}

static uint64_t open_unit(Cursor *cursor, const Field *field, uint32_t alignment) {
    uint64_t offset = is_union(cursor) ? 0 : align_up(cursor->end, alignment);
    reach(cursor, offset, field->type->size);
    cursor->unit_size = (uint32_t)field->type->size;
    cursor->spare_bits = 8 * cursor->unit_size - field->bits.width;
    return 8 * offset;
}

static uint64_t place_msvc_bits(Cursor *cursor, const Field *field) {
    uint32_t alignment = msvc_alignment(cursor, field), width = field->bits.width;
    if (width == 0 && cursor->unit_size == 0) return next_bit(cursor);
    if (width && fits_in_unit(cursor, field)) return take_from_unit(cursor, field);
    if (!is_union(cursor)) raise_alignment(&cursor->alignment, alignment);
    if (width) return open_unit(cursor, field, alignment);
    cursor->end = is_union(cursor) ? max_u64(cursor->end, field->type->size)
                                   : align_up(cursor->end, alignment);
    cursor->spare_bits = cursor->unit_size = 0;
    return next_bit(cursor);
}

/* As clang has it, the `packed` attribute does not reach these bit-fields; `#pragma pack` does. */
static uint64_t place_mingw_bits(Cursor *cursor, const Field *field) {
    uint32_t width = field->bits.width;
    if (is_union(cursor)) {
        reach(cursor, 0, width ? field->type->size : 1);
        return 0;
    }
    uint32_t alignment = width || cursor->unit_size ? (uint32_t)field->type->size : 1;
    raise_alignment(&alignment, field_asked_alignment(field));
    if (width) alignment = capped(alignment, cursor->record->max_alignment);
    raise_alignment(&cursor->alignment, alignment);

    bool fits = fits_in_unit(cursor, field);
    if (width) return fits ? take_from_unit(cursor, field) : open_unit(cursor, field, alignment);
    uint64_t bit = align_up(fits ? next_bit(cursor) : 8 * cursor->end, 8 * (uint64_t)alignment);
    reach_bit(cursor, bit);
    return bit;
}

/* Makes the `size` bytes at `offset` the host of a bit-field that begins at `bit`. */
static void set_host(const Target *target, Field *field, uint64_t bit, uint64_t offset,
                     uint64_t size) {
    uint64_t before = bit - 8 * offset, after = 8 * size - before - field->bits.width;
    field->offset = offset;
    field->bits.host_size = (uint16_t)size;
    field->bits.offset = (uint16_t)(target->facts.big_endian ? after : before);
}

static void place_bit_field(Cursor *cursor, Field *field) {
    const Target *target = cursor->target;
    uint64_t bit = target->bit_fields != BIT_FIELDS_MICROSOFT ? place_sysv_bits(cursor, field)
                   : target->is_msvc                          ? place_msvc_bits(cursor, field)
                                                              : place_mingw_bits(cursor, field);
    set_host(target, field, bit, bit / 8, (bit % 8 + field->bits.width + 7) / 8);
}

uint64_t field_bit_offset(const Target *target, const Type *record, const Field *field) {
    tn_bit_range bits = field->bits;
    if (record->layout == TN_LAYOUT_PACKED) return bits.offset;
    return 8 * field->offset +
           (target->facts.big_endian ? 8 * bits.host_size - bits.offset - bits.width : bits.offset);
}

uint64_t field_bit_size(const Type *record, const Field *field) {
    bool is_bits = field->is_bit_field || record->layout == TN_LAYOUT_PACKED;
    return is_bits ? field->bits.width : 8 * field->type->size;
}

/* ---- The whole record ---- */

static Cursor walk(const Target *target, Type *record, bool knows_sizes) {
    Cursor cursor = {target, record, knows_sizes, .alignment = 1};
    for (uint32_t i = 0; i < record->field_count; i++) {
        Field *field = &record->fields[i];
        if (field->is_bit_field)
            place_bit_field(&cursor, field);
        else
            place_field(&cursor, field);
    }
    if (!knows_sizes) record->member_alignment = cursor.alignment;
    raise_alignment(&cursor.alignment, record->stated_alignment);
    raise_alignment(&cursor.required_alignment, record->stated_alignment);
    return cursor;
}

void c_record_align(const Target *target, Type *record) {
    Cursor cursor = walk(target, record, false);
    record->alignment = cursor.alignment;
    record->required_alignment =
        record->stated_alignment ? cursor.alignment : cursor.required_alignment;
}

/* A bit-field's host is a whole unit of its type where that lies within its run of adjacent
 * bit-fields: the access C would make, and a quick one. The run ends before byte `limit`. */
static void widen_hosts(const Target *target, const Type *record, Field *run, const Field *end,
                        uint64_t limit) {
    uint64_t start = run->offset;
    for (Field *field = run; field < end; field++) {
        uint64_t size = field->type->size, offset = field->offset & -size;
        if (offset >= start && offset + size <= limit &&
            field->offset + field->bits.host_size <= offset + size)
            set_host(target, field, field_bit_offset(target, record, field), offset, size);
    }
}

static void choose_hosts(const Target *target, Type *record, uint64_t size) {
    Field *end = record->fields + record->field_count;
    for (Field *run = record->fields, *next; run < end; run = next + (next < end)) {
        for (next = run; next < end && next->bits.width;) next++;
        bool is_last = next == end || record->kind == TN_KIND_UNION;
        widen_hosts(target, record, run, next, is_last ? size : next->offset);
    }
}

static int compare_offsets(const void *left, const void *right) {
    const Field *a = *(const Field *const *)left, *b = *(const Field *const *)right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (a > b) - (a < b);
}

static bool report_overlap(tn_context *cx, const Type *record, const Field *const *sorted,
                           uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const Field *a = sorted[i - 1], *b = sorted[i];
        if (field_bit_offset(cx->target, record, a) + field_bit_size(record, a) >
            field_bit_offset(cx->target, record, b))
            return context_fail_at(cx, b->location, TN_ERROR_ARGUMENT,
                                   "fields '%s' and '%s' of %s overlap", a->name, b->name,
                                   record->name);
    }
    return true;
}

static bool check_disjoint(tn_context *cx, const Type *record) {
    const Field **sorted = heap_allocate(&cx->heap, record->field_count * sizeof *sorted);
    if (!sorted) return false;
    uint32_t count = 0;
    for (const Field *field = record->fields; field < record->fields + record->field_count; field++)
        if (field->name && field->type->size) sorted[count++] = field;
    qsort(sorted, count, sizeof *sorted, compare_offsets);
    bool is_disjoint = report_overlap(cx, record, sorted, count);
    heap_free(&cx->heap, sorted);
    return is_disjoint;
}

bool c_record_place(tn_context *cx, Type *record, LayoutShape *shape) {
    enum { MSVC_EMPTY_SIZE = 4 };
    Cursor cursor = walk(cx->target, record, true);
    Niche niche = {0};
    bool has_offsets = false, has_bit_fields = false;
    for (uint32_t i = 0; i < record->field_count; i++) {
        Field *field = &record->fields[i];
        has_offsets |= field->has_offset;
        has_bit_fields |= field->is_bit_field;
        if (!field->is_bit_field && record->kind == TN_KIND_STRUCT)
            layout_offer_niche(&niche, &field->type->niche, field->offset);
    }
    *shape = layout_shape(cursor.end, record->alignment, niche);
    if (shape->size == 0 && cx->target->is_msvc)
        shape->size =
            cursor.required_alignment >= MSVC_EMPTY_SIZE ? record->alignment : MSVC_EMPTY_SIZE;
    if (has_bit_fields && !has_offsets) choose_hosts(cx->target, record, shape->size);
    for (uint32_t i = 0; has_bit_fields && i < record->field_count; i++)
        if (record->fields[i].is_bit_field)
            record->fields[i].alignment = alignment_at(record->alignment, record->fields[i].offset);
    return !has_offsets || check_disjoint(cx, record);
}
