/* Writing a value in Borsh. */
#include "runtime/borsh.h"
#include "runtime/problem.h"
#include "runtime/value.h"

#include <stdlib.h>

typedef struct Encoder {
    tn_bytes output;
    size_t capacity;
    tn_problem *problem;
    Nest *nest;
} Encoder;

/* Room for `count` more bytes, which is not zero; or NULL. */
static uint8_t *append(Encoder *e, size_t count) {
    if (count > e->capacity - e->output.length) {
        if (count > SIZE_MAX / 4 || e->capacity > SIZE_MAX / 4) return NULL;
        size_t capacity = 2 * e->capacity + count + 32;
        uint8_t *grown = realloc(e->output.bytes, capacity);
        if (!grown) return NULL;
        e->output.bytes = grown;
        e->capacity = capacity;
    }
    e->output.length += count;
    return e->output.bytes + e->output.length - count;
}

static tn_status put_bytes(Encoder *e, const uint8_t *bytes, size_t count) {
    if (count == 0) return TN_STATUS_OK;
    uint8_t *room = append(e, count);
    if (!room) return tn_rt_fail_memory(e->problem);
    memcpy(room, bytes, count);
    return TN_STATUS_OK;
}

static tn_status put_number(Encoder *e, tn_wide number, size_t size) {
    uint8_t bytes[16];
    for (size_t i = 0; i < size && i < sizeof bytes; i++)
        bytes[i] = (uint8_t)((i < 8 ? number.low : number.high) >> i % 8 * 8);
    return put_bytes(e, bytes, size);
}

static tn_status encode_scalar(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    tn_wide number = tn_rt_integer(type, value);
    if (type->kind == TN_KIND_FLOAT && tn_rt_is_nan(type, number.low))
        return tn_rt_fail(e->problem, TN_STATUS_INVALID_VALUE, "Borsh has no NaN");
    return put_number(e, number, tn_rt_wire_size(type));
}

/* ---- Values with parts. Each function writes what comes before them. ---- */

static tn_status await_encoding(Encoder *e, const tn_descriptor *type, const uint8_t *start,
                                size_t first, size_t end) {
    return nest_push(e->nest, type, start, first, end, e->output.length)
               ? TN_STATUS_OK
               : tn_rt_fail_memory(e->problem);
}

static tn_status encode_items(Encoder *e, const tn_descriptor *type, Span span) {
    if (!tn_rt_is_byte(type->child) || tn_rt_holds_sentinel(type))
        return await_encoding(e, type, span.items, 0, span.count);
    return put_bytes(e, span.items, span.count);
}

static tn_status encode_slice(Encoder *e, const tn_descriptor *type, Span span) {
    uint64_t count = span.count;
    if (count > UINT32_MAX)
        return tn_rt_fail(e->problem, TN_STATUS_TOO_LARGE, "a %s is too long for a u32 length",
                          type->name);
    tn_status status = put_number(e, (tn_wide){count, 0}, 4);
    return status ? status : encode_items(e, type, span);
}

static tn_status encode_variant(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    size_t variant = tn_rt_variant(type, value);
    if (variant == NO_VARIANT)
        return tn_rt_fail(e->problem, TN_STATUS_INVALID_VALUE, "a %s holds none of its variants",
                          type->name);
    tn_status status = put_number(e, (tn_wide){variant, 0}, 1);
    return status ? status : await_encoding(e, type, value, variant, variant + 1);
}

/* ---- Errors ---- */

static tn_status encode_error(Encoder *e, const tn_descriptor *set, const uint8_t *value) {
    size_t member = tn_rt_variant(set, value);
    if (member == NO_VARIANT)
        return tn_rt_fail(e->problem, TN_STATUS_INVALID_VALUE, "%s names no error with code %lu",
                          set->name, (unsigned long)tn_rt_integer(set, value).low);
    const char *name = set->fields.ptr[member].name;
    tn_status status = put_number(e, (tn_wide){ERROR_MARK, 0}, ERROR_MARK_SIZE);
    if (!status) status = put_number(e, (tn_wide){strlen(name), 0}, 4);
    return status ? status : put_bytes(e, (const uint8_t *)name, strlen(name));
}

static tn_status put_blank(void *state, uint8_t byte, size_t count) {
    uint8_t *room = append(state, count);
    if (room) memset(room, byte, count);
    return room ? TN_STATUS_OK : TN_STATUS_NO_MEMORY;
}

static tn_status encode_error_union(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    const tn_field_descriptor *fields = type->fields.ptr;
    tn_status status = await_encoding(e, type, value, FIELD_PAYLOAD, FIELD_PAYLOAD + 1);
    if (status || !tn_rt_holds_error(type, value)) return status;
    status =
        tn_rt_blank(&(Blank){put_blank, e, &e->output.length, e->nest}, fields[FIELD_PAYLOAD].type);
    e->nest->depth--;
    if (status == TN_STATUS_TOO_LARGE) return tn_rt_fail_depth(e->problem, type);
    if (status) return tn_rt_fail_memory(e->problem);
    return encode_error(e, fields[FIELD_ERROR].type, value + fields[FIELD_ERROR].offset);
}

/* ---- Any value ---- */

static tn_status begin_encoding(Encoder *e, const tn_descriptor *type, const uint8_t *value) {
    if (nest_is_full(e->nest)) return tn_rt_fail_depth(e->problem, type);
    switch (type->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return encode_items(e, type, tn_rt_span(type, value));
    case TN_KIND_SLICE: return encode_slice(e, type, tn_rt_span(type, value));
    case TN_KIND_STRUCT:
        if (tn_rt_is_error_union(type)) return encode_error_union(e, type, value);
        return await_encoding(e, type, value, 0, type->fields.len);
    case TN_KIND_ENUM:
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION:
        if (tn_rt_is_error_set(type)) return encode_error(e, type, value);
        if (type->flags & TN_TRAIT_NON_EXHAUSTIVE) return encode_scalar(e, type, value);
        return encode_variant(e, type, value);
    default: return encode_scalar(e, type, value);
    }
}

/* A sentinel comes from the type, since an array that began as undefined may not hold it. */
static tn_status encode_next(Encoder *e, Level *level) {
    Part part = level_take(level);
    if (!tn_rt_holds_sentinel(level->type) || level->next < level->end)
        return begin_encoding(e, part.type, part.value);
    if (part.type->kind == TN_KIND_OPTIONAL) return put_number(e, (tn_wide){0, 0}, 1);
    tn_rt_store_sentinel(level->type, level->room.bytes);
    return begin_encoding(e, part.type, level->room.bytes);
}

static tn_status end_encoding(Encoder *e, const tn_descriptor *type) {
    e->nest->depth--;
    return tn_rt_is_error_union(type) ? put_number(e, (tn_wide){0, 0}, ERROR_MARK_SIZE)
                                      : TN_STATUS_OK;
}

tn_status tn_rt_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                       tn_problem *problem) {
    Nest nest;
    Encoder e = {.problem = problem, .nest = &nest};
    nest_begin(&nest);
    tn_status status = begin_encoding(&e, type, value);
    while (!status && nest.depth > 0) {
        Level *level = nest_top(&nest);
        status = level_has_next(level, e.output.length) ? encode_next(&e, level)
                                                        : end_encoding(&e, level->type);
    }
    nest_end(&nest);
    if (status) free(e.output.bytes);
    *encoded = status ? (tn_bytes){NULL, 0} : e.output;
    return status;
}
