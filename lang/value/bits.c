/* Constants as the target's bits, for @bitCast and for memory that is seen as another type.
 *
 * A value of any type is treated as one long integer. Its parts are placed by their lowest bit, so
 * on a big-endian target the part at the lowest address has the highest position. */
#include "lang/analysis/analysis.h"

/* Where a value lies. A scalar takes the low bits of a span that is wider than it is. */
typedef struct Span {
    int64_t at, width;
} Span;

/* A value that has no bits before the program is linked. It can be moved, but only whole. */
typedef struct Symbolic {
    const struct Symbolic *next;
    Span span;
    Value value;
} Symbolic;

/* Positions 0 to `width` of such an integer; what falls outside is ignored. */
typedef struct Window {
    Sema *s;
    uint8_t *bits, *undefined;
    int64_t width;
    const Symbolic *symbolics;
    bool needs_run_time; /* a part of one of them was asked for */
} Window;

static Window window_new(Sema *s, uint64_t width) {
    if (width / 8 > LIMIT_CONSTANT_ITEMS)
        fail(s, "compile-time reinterpretation of more than the limit of %d bytes",
             LIMIT_CONSTANT_ITEMS);
    size_t size = width / 8 + 1;
    uint8_t *bytes = memset(SCRATCH_ARRAY(s, uint8_t, 2 * size), 0, 2 * size);
    return (Window){.s = s, .bits = bytes, .undefined = bytes + size, .width = (int64_t)width};
}

static bool bit_at(const uint8_t *bytes, int64_t at) {
    return bytes[at / 8] >> at % 8 & 1;
}

static void set_bit(uint8_t *bytes, int64_t at, bool bit) {
    bytes[at / 8] = (uint8_t)((bytes[at / 8] & ~(1 << at % 8)) | bit << at % 8);
}

static bool overlaps(const Window *window, Span span) {
    return span.width > 0 && span.at < window->width && span.at + span.width > 0;
}

static Span clipped(const Window *window, Span span) {
    int64_t start = span.at < 0 ? 0 : span.at, end = span.at + span.width;
    return (Span){start, (end < window->width ? end : window->width) - start};
}

static bool is_big_endian(Sema *s) {
    return tn_context_target(s->cx)->big_endian;
}

/* The `width` bits that lie `offset` bits after the lowest address of `whole`. */
static Span span_within(Sema *s, Span whole, int64_t offset, int64_t width) {
    return (Span){whole.at + (is_big_endian(s) ? whole.width - offset - width : offset), width};
}

static int64_t memory_width(Sema *s, Type *type) {
    return 8 * (int64_t)type_size(s, type);
}

/* A vector's lanes are packed only when it is bit cast, which shows in the width of its span. */
static int64_t stride_of(Sema *s, Type *sequence, Span span) {
    bool is_packed =
        sequence->kind == TYPE_VECTOR && span.width == (int64_t)type_bit_size(s, sequence);
    return is_packed ? (int64_t)type_bit_size(s, sequence->child)
                     : memory_width(s, sequence->child);
}

static Span span_of_part(Sema *s, Type *whole, Span span, uint64_t index) {
    if (type_is_sequence(whole)) {
        int64_t stride = stride_of(s, whole, span);
        return span_within(s, span, (int64_t)index * stride, stride);
    }
    Type *field = field_type(s, whole, (uint32_t)index);
    if (whole->record->fields[index].is_comptime) return (Span){0};
    int64_t offset = (int64_t)field_offset_in_bits(s, whole, (uint32_t)index);
    if (whole->record->layout == LAYOUT_PACKED)
        return (Span){span.at + offset, (int64_t)type_bit_size(s, field)};
    int64_t width = (int64_t)tn_field_bit_size(s->cx, lower_type(s, whole), (uint32_t)index);
    bool is_bit_field = width < (int64_t)type_bit_size(s, field);
    return span_within(s, span, offset, is_bit_field ? width : memory_width(s, field));
}

/* The first and the end of the items that may overlap the window. */
static uint64_t items_in_window(const Window *window, Type *whole, Span span, uint64_t *end) {
    *end = item_count(whole);
    if (!type_is_sequence(whole)) return 0;
    Span seen = clipped(window, span);
    int64_t stride = stride_of(window->s, whole, span), from = seen.at - span.at;
    if (is_big_endian(window->s)) from = span.width - from - seen.width;
    *end =
        min_u64((uint64_t)((from + seen.width + stride - 1) / stride), type_stored_length(whole));
    return (uint64_t)(from / stride);
}

/* ---- From constants to bits ---- */

static void put_integer(Window *window, Span span, Value integer) {
    /* The bits of a negative number are those of its complement, inverted. */
    bool is_negative = integer_sign(integer) < 0;
    if (is_negative)
        integer = integer_exact(window->s, OPERATOR_SUB, value_integer(integer.type, -1), integer);
    Span seen = clipped(window, span);
    for (int64_t at = seen.at; at < seen.at + seen.width; at++) {
        set_bit(window->bits, at, integer_bit(integer, (uint32_t)(at - span.at)) != is_negative);
        set_bit(window->undefined, at, false);
    }
}

static bool scalar_as_integer(Sema *s, Value value, Value *integer) {
    uint64_t address = 0;
    if (value.kind == VALUE_INTEGER || value.kind == VALUE_BIG) {
        *integer = value;
    } else if (value.kind == VALUE_FLOAT) {
        *integer = integer_from_magnitude(s, s->types.comptime_int, false, real_bits(value));
    } else {
        if (!type_is_address(value.type)) return false;
        if (value.kind == VALUE_VARIANT) value = value.variant->payload;
        if (value.kind != VALUE_NULL &&
            !(value.kind == VALUE_POINTER && pointer_address(s, value.pointer, &address)))
            return false;
        *integer = integer_from_u64(s, s->types.usize, address);
    }
    return true;
}

static void put_symbolic(Window *window, Span span, Value value) {
    Symbolic symbolic = {window->symbolics, span, value};
    window->symbolics = arena_copy(&window->s->scratch, &symbolic, sizeof symbolic);
}

static void put(Window *window, Span span, Value value) {
    Sema *s = window->s;
    if (!overlaps(window, span)) return;
    check_stack(&s->syntax, s->at);
    Value integer;
    if (value.kind == VALUE_UNDEFINED) {
        Span seen = clipped(window, span);
        for (int64_t at = seen.at; at < seen.at + seen.width; at++)
            set_bit(window->undefined, at, true);
    } else if (value.type->kind == TYPE_STRUCT || type_is_sequence(value.type)) {
        for (uint64_t end, i = items_in_window(window, value.type, span, &end); i < end; i++)
            put(window, span_of_part(s, value.type, span, i), value_item(s, value, i));
    } else if (type_is_overlay(value.type)) {
        put(window, span_of_part(s, value.type, span, value.variant->index),
            value.variant->payload);
    } else if (scalar_as_integer(s, value, &integer)) {
        put_integer(window, span, integer);
    } else {
        put_symbolic(window, span, value);
    }
}

/* ---- From bits to constants ---- */

/* Only a scalar with no defined bit is undefined, so that one can be filled in byte by byte. */
static bool is_undefined(const Window *window, Span span) {
    Span seen = clipped(window, span);
    for (int64_t at = seen.at; at < seen.at + seen.width; at++)
        if (!bit_at(window->undefined, at)) return false;
    return seen.width > 0;
}

static Value get_unsigned(const Window *window, Span span) {
    size_t size = (size_t)span.width / 8 + 1;
    uint8_t *bytes = memset(SCRATCH_ARRAY(window->s, uint8_t, size), 0, size);
    Span seen = clipped(window, span);
    for (int64_t at = seen.at; at < seen.at + seen.width; at++)
        set_bit(bytes, at - span.at, bit_at(window->bits, at));
    return integer_from_bytes(window->s, bytes, (size_t)(span.width + 7) / 8);
}

static const Symbolic *symbolic_within(const Window *window, Span span) {
    const Symbolic *each = window->symbolics;
    while (each &&
           (each->span.at >= span.at + span.width || span.at >= each->span.at + each->span.width))
        each = each->next;
    return each;
}

static Value get_scalar(Window *window, Span span, Type *type) {
    Sema *s = window->s;
    const Symbolic *symbolic = symbolic_within(window, span);
    if (symbolic && symbolic->span.at == span.at && types_alike(s, symbolic->value.type, type))
        return value_recast(s, symbolic->value, type);
    window->needs_run_time |= symbolic != NULL;
    span.width = (int64_t)min_u64((uint64_t)span.width, type_bit_size(s, type));
    if (is_undefined(window, span)) return value_undefined(type);
    Value bits = get_unsigned(window, span);
    if (type_is_address(type))
        return value_recast(
            s, value_pointer(NULL, pointer_to_address(s, (uint64_t)integer_bits(bits))), type);
    switch (type->kind) {
    case TYPE_FLOAT: return real_from_bits(s, type, integer_bits(bits));
    case TYPE_ENUM:
    case TYPE_INT: {
        bool is_signed = (type->kind == TYPE_ENUM ? record_tag(s, type) : type)->is_signed;
        return value_retyped(
            integer_wrap(s, make_int_type(s, is_signed, (uint32_t)span.width), bits), type);
    }
    case TYPE_VOID:
    case TYPE_BOOL: return value_retyped(bits, type);
    default: window->needs_run_time = true; return value_undefined(type);
    }
}

/* The field that stands for all of a union's bits. */
static uint32_t widest_field(Sema *s, Type *type) {
    uint32_t widest = 0;
    for (uint32_t i = 1; i < type->record->field_count; i++)
        if (type_bit_size(s, field_type(s, type, i)) >
            type_bit_size(s, field_type(s, type, widest)))
            widest = i;
    return widest;
}

static Value get(Window *window, Span span, Type *type) {
    Sema *s = window->s;
    check_stack(&s->syntax, s->at);
    if (type_is_overlay(type) && type->record->field_count) {
        uint32_t index = widest_field(s, type);
        return value_variant(
            s, type, index,
            get(window, span_of_part(s, type, span, index), field_type(s, type, index)));
    }
    if (type->kind != TYPE_STRUCT && !type_is_sequence(type)) return get_scalar(window, span, type);
    uint64_t count = item_count(type);
    Value *items = items_new(s, count);
    for (uint64_t i = 0; i < count; i++) {
        bool is_fixed = type->kind == TYPE_STRUCT && type->record->fields[i].is_comptime;
        items[i] = is_fixed ? *field_default(s, type, (uint32_t)i)
                            : get(window, span_of_part(s, type, span, i), item_type(s, type, i));
    }
    return value_items(type, items);
}

static void require_known_bits(const Window *window) {
    if (window->needs_run_time)
        fail(window->s,
             "unable to evaluate comptime expression: its bits are known only at run time");
}

Value constant_bit_cast(Sema *s, Type *type, Value constant) {
    if (constant.kind == VALUE_UNDEFINED) return value_undefined(type);
    Span from = {0, (int64_t)type_bit_size(s, constant.type)},
         to = {0, (int64_t)type_bit_size(s, type)};
    Window window = window_new(s, (uint64_t)to.width);
    put(&window, from, constant);
    Value result = get(&window, to, type);
    require_known_bits(&window);
    return result;
}

/* Where `whole` lies, when its `width` bits at `offset` bytes are the window. */
static Span span_around(Sema *s, Type *whole, int64_t offset, int64_t width) {
    Span span = {0, memory_width(s, whole)};
    span.at = -span_within(s, span, 8 * offset, width).at;
    return span;
}

bool constant_extract(Sema *s, Value whole, int64_t offset, Type *type, Value *part) {
    Span span = {0, memory_width(s, type)};
    Window window = window_new(s, (uint64_t)span.width);
    put(&window, span_around(s, whole.type, offset, span.width), whole);
    *part = get(&window, span, type);
    return !window.needs_run_time;
}

/* Lays the window over `old`, which lies at `span`, and leaves alone the items that it misses. */
static Value overlay(Window *window, Span span, Value old) {
    Sema *s = window->s;
    if (!overlaps(window, span)) return old;
    if (old.type->kind == TYPE_STRUCT || type_is_sequence(old.type)) {
        uint64_t count = item_count(old.type);
        Value *items = items_new(s, count);
        for (uint64_t i = 0; i < count; i++)
            items[i] = overlay(window, span_of_part(s, old.type, span, i), value_item(s, old, i));
        return value_items(old.type, items);
    }
    Window merged = window_new(s, (uint64_t)span.width);
    Span seen = clipped(window, span);
    if (seen.width < span.width) put(&merged, (Span){0, span.width}, old);
    for (int64_t at = seen.at; at < seen.at + seen.width; at++) {
        set_bit(merged.bits, at - span.at, bit_at(window->bits, at));
        set_bit(merged.undefined, at - span.at, bit_at(window->undefined, at));
    }
    for (const Symbolic *each = window->symbolics; each; each = each->next)
        put_symbolic(&merged, (Span){each->span.at - span.at, each->span.width}, each->value);
    Value result = get(&merged, (Span){0, span.width}, old.type);
    require_known_bits(&merged);
    return result;
}

Value constant_insert(Sema *s, Value whole, int64_t offset, Value part) {
    bool is_packed_field =
        type_is_overlay(whole.type) && whole.type->record->layout == LAYOUT_PACKED;
    Span span = {0, is_packed_field ? (int64_t)type_bit_size(s, part.type)
                                    : memory_width(s, part.type)};
    Window window = window_new(s, (uint64_t)span.width);
    put(&window, span, part);
    if (is_packed_field && offset == 0)
        return overlay(&window, (Span){0, memory_width(s, whole.type)}, whole);
    return overlay(&window, span_around(s, whole.type, offset, span.width), whole);
}
