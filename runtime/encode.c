/* Writing a value in Borsh. */
#include "runtime/borsh.h"
#include "runtime/problem.h"
#include "runtime/value.h"

#include <stdlib.h>

typedef struct Encoder {
    tn_bytes output;
    size_t capacity;
    size_t depth;
    tn_problem *problem;
} Encoder;

static tn_status encode(Encoder *e, const tn_descriptor *type, const uint8_t *value);

static tn_status put_bytes(Encoder *e, const uint8_t *bytes, size_t count) {
    if (count == 0) return TN_STATUS_OK;
    if (count > e->capacity - e->output.length) {
        if (count > SIZE_MAX / 4 || e->capacity > SIZE_MAX / 4)
            return tn_rt_fail_memory(e->problem);
        size_t capacity = 2 * e->capacity + count + 32;
        uint8_t *grown = realloc(e->output.bytes, capacity);
        if (!grown) return tn_rt_fail_memory(e->problem);
        e->output.bytes = grown;
        e->capacity = capacity;
    }
    memcpy(e->output.bytes + e->output.length, bytes, count);
    e->output.length += count;
    return TN_STATUS_OK;
}

static tn_status put_number(Encoder *e, tn_wide number, size_t size) {
    uint8_t bytes[16];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)((i < 8 ? number.low : number.high) >> i % 8 * 8);
    return put_bytes(e, bytes, size);
}

static tn_status encode_scalar(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    tn_wide number = tn_rt_integer(type, value);
    if (type->kind == TN_KIND_FLOAT && tn_rt_is_nan(type, number.low))
        return tn_rt_fail(e->problem, TN_STATUS_INVALID_VALUE, "Borsh has no NaN");
    return put_number(e, number, tn_rt_wire_size(type));
}

static tn_status encode_items(Encoder *e, const tn_descriptor *element, Span span) {
    if (tn_rt_is_byte(element)) return put_bytes(e, span.items, span.count);
    for (size_t i = 0; i < span.count; i++) {
        size_t before = e->output.length;
        tn_status status = encode(e, element, span.items + i * element->size);
        /* If one element takes no bytes, none does, however many there are. */
        if (status || e->output.length == before) return status;
    }
    return TN_STATUS_OK;
}

static tn_status encode_slice(Encoder *e, const tn_descriptor *type, Span span) {
    uint64_t count = span.count;
    if (count > UINT32_MAX)
        return tn_rt_fail(e->problem, TN_STATUS_TOO_LARGE, "a %s is too long for a u32 length",
                          type->name);
    tn_status status = put_number(e, (tn_wide){count, 0}, 4);
    return status ? status : encode_items(e, type->child, span);
}

static tn_status encode_field(Encoder *e, const tn_field_descriptor *field, const uint8_t *record) {
    Unpacked room;
    if (!field->name || !field->type) return TN_STATUS_OK;
    return encode(e, field->type, tn_rt_field(field, record, &room));
}

static tn_status encode_fields(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    tn_status status = TN_STATUS_OK;
    for (size_t i = 0; !status && i < type->fields.len; i++)
        status = encode_field(e, &type->fields.ptr[i], value);
    return status;
}

static tn_status encode_variant(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    size_t variant = tn_rt_variant(type, value);
    if (variant == NO_VARIANT)
        return tn_rt_fail(e->problem, TN_STATUS_INVALID_VALUE, "a %s holds none of its variants",
                          type->name);
    tn_status status = put_number(e, (tn_wide){variant, 0}, 1);
    return status ? status : encode_field(e, &type->fields.ptr[variant], value);
}

static tn_status encode_by_kind(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    switch (type->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return encode_items(e, type->child, tn_rt_span(type, value));
    case TN_KIND_SLICE: return encode_slice(e, type, tn_rt_span(type, value));
    case TN_KIND_STRUCT: return encode_fields(e, type, value);
    case TN_KIND_ENUM:
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION:
        if (type->flags & TN_TRAIT_NON_EXHAUSTIVE) return encode_scalar(e, type, value);
        return encode_variant(e, type, value);
    default: return encode_scalar(e, type, value);
    }
}

static tn_status encode(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    if (e->depth == TN_MAX_VALUE_DEPTH) return tn_rt_fail_depth(e->problem, type);
    e->depth++;
    tn_status status = encode_by_kind(e, type, value);
    e->depth--;
    return status;
}

tn_status tn_rt_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                       tn_problem *problem) {
    Encoder encoder = {.problem = problem};
    tn_status status = encode(&encoder, type, value);
    if (status) free(encoder.output.bytes);
    *encoded = status ? (tn_bytes){NULL, 0} : encoder.output;
    return status;
}
