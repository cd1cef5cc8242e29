/* Reading a value from Borsh, in two passes. The first writes nothing: it checks the input and adds
 * up the memory that slices and pointers will need. So bad input allocates nothing, whatever
 * lengths it states, and good input takes one block. In the first pass every `value` is NULL. */
#include "runtime/borsh.h"
#include "runtime/problem.h"
#include "runtime/value.h"

#include <stdlib.h>

typedef struct Decoder {
    const uint8_t *input;
    size_t length, position;
    Nest *nest;
    uint64_t needed;  /* the first pass's sum, which stops at UINT64_MAX */
    uint8_t *storage; /* the second pass's unused memory, which is zeroed */
    tn_problem *problem;
} Decoder;

static uint8_t *part_at(uint8_t *value, size_t offset) {
    return value ? value + offset : NULL;
}

static tn_status require(Decoder *d, const tn_descriptor *type, uint64_t count) {
    if (count <= d->length - d->position) return TN_STATUS_OK;
    return tn_rt_fail(d->problem, TN_STATUS_CUT_SHORT, "the input ends within a %s", type->name);
}

static tn_status reject(Decoder *d, const tn_descriptor *type) {
    return tn_rt_fail(d->problem, TN_STATUS_INVALID_VALUE, "invalid %s before byte %lu", type->name,
                      (unsigned long)d->position);
}

static tn_status take_number(Decoder *d, const tn_descriptor *type, size_t size, tn_wide *number) {
    tn_status status = require(d, type, size);
    uint64_t halves[2] = {0};
    for (size_t i = 0; !status && i < size; i++)
        halves[i / 8] |= (uint64_t)d->input[d->position++] << i % 8 * 8;
    *number = (tn_wide){halves[0], halves[1]};
    return status;
}

/* The number must fit in `bits` bits, which a C bit-field has fewer of than its type. */
static tn_status decode_scalar(Decoder *d, const tn_descriptor *type, size_t bits, uint8_t *value) {
    bool is_signed = type->flags & TN_TRAIT_SIGNED;
    size_t size = tn_rt_wire_size(type);
    tn_wide number;
    tn_status status = take_number(d, type, size, &number);
    if (status) return status;
    number = tn_rt_extend(number, 8 * size, is_signed);
    if (!tn_rt_same_number(number, tn_rt_extend(number, bits, is_signed))) return reject(d, type);
    if (type->kind == TN_KIND_FLOAT && tn_rt_is_nan(type, number.low)) return reject(d, type);
    if (value) tn_rt_store(value, type->size, number);
    return TN_STATUS_OK;
}

/* ---- Values with parts. Each function reads what comes before them. ---- */

static tn_status await_decoding(Decoder *d, const tn_descriptor *type, uint8_t *start, size_t first,
                                size_t end) {
    return nest_push(d->nest, type, start, first, end, d->position) ? TN_STATUS_OK
                                                                    : tn_rt_fail_memory(d->problem);
}

static tn_status decode_items(Decoder *d, const tn_descriptor *type, uint8_t *items, size_t count) {
    if (count == 0 || !tn_rt_is_byte(type->child) || tn_rt_holds_sentinel(type))
        return await_decoding(d, type, items, 0, count);
    tn_status status = require(d, type, count);
    if (status) return status;
    if (items) memcpy(items, d->input + d->position, count);
    d->position += count;
    return TN_STATUS_OK;
}

/* Memory for what a pointer or a slice reaches. A slice has room for its sentinel after its end,
 * and any other slice of integers a zero there. */
static uint8_t *reserve(Decoder *d, const tn_descriptor *pointer, size_t count) {
    const tn_descriptor *element = pointer->child;
    size_t alignment = pointer->length > element->alignment ? pointer->length : element->alignment;
    bool has_end = element->kind == TN_KIND_INT || pointer->flags & TN_TRAIT_SENTINEL;
    uint64_t slots = (uint64_t)count + (pointer->kind == TN_KIND_SLICE && has_end);
    if (d->storage) {
        uint8_t *items = d->storage + (-(uintptr_t)d->storage & (alignment - 1));
        d->storage = items + slots * element->size;
        return items;
    }
    uint64_t room = UINT64_MAX - d->needed;
    bool fits = room >= alignment && slots <= (room - alignment) / element->size;
    d->needed = fits ? d->needed + slots * element->size + alignment : UINT64_MAX;
    return NULL;
}

static tn_status decode_pointer(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    tn_wide count = {1, 0};
    tn_status status = type->kind == TN_KIND_SLICE ? take_number(d, type, 4, &count) : TN_STATUS_OK;
    if (!status) status = require(d, type, count.low);
    if (status) return status;
    uint8_t *items = reserve(d, type, (size_t)count.low);
    if (value) memcpy(value, &(Span){items, (size_t)count.low}, type->size);
    if (items && type->flags & TN_TRAIT_SENTINEL)
        tn_rt_store_sentinel(type, items + count.low * type->child->size);
    return decode_items(d, type, items, (size_t)count.low);
}

static tn_status decode_variant(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    tn_wide tag;
    tn_status status = take_number(d, type, 1, &tag);
    if (status) return status;
    if (tag.low >= type->fields.len) return reject(d, type);
    if (value) tn_rt_set_variant(type, value, (size_t)tag.low);
    return await_decoding(d, type, value, (size_t)tag.low, (size_t)tag.low + 1);
}

/* ---- Errors ---- */

static tn_status decode_error_name(Decoder *d, const tn_descriptor *set, uint8_t *value) {
    tn_wide length;
    tn_status status = take_number(d, set, 4, &length);
    if (!status) status = require(d, set, length.low);
    if (status) return status;
    const char *name = (const char *)d->input + d->position;
    d->position += (size_t)length.low;
    for (size_t i = 0; i < set->fields.len; i++) {
        const char *known = set->fields.ptr[i].name;
        if (strlen(known) != length.low || memcmp(known, name, strlen(known)) != 0) continue;
        if (value) tn_rt_set_variant(set, value, i);
        return TN_STATUS_OK;
    }
    return tn_rt_fail(d->problem, TN_STATUS_INVALID_VALUE,
                      "the error before byte %lu is not one of %s", (unsigned long)d->position,
                      set->name);
}

static tn_status take_mark(Decoder *d, const tn_descriptor *type, uint64_t wanted) {
    tn_wide mark;
    tn_status status = take_number(d, type, ERROR_MARK_SIZE, &mark);
    if (status || mark.low == wanted) return status;
    if (mark.low == 0 || mark.low == ERROR_MARK) return reject(d, type);
    return tn_rt_fail(d->problem, TN_STATUS_INVALID_VALUE,
                      "the %s before byte %lu has a bare error code, which names no error",
                      type->name, (unsigned long)d->position);
}

static tn_status decode_error(Decoder *d, const tn_descriptor *set, uint8_t *value) {
    tn_status status = take_mark(d, set, ERROR_MARK);
    return status ? status : decode_error_name(d, set, value);
}

static tn_status skip_bytes(void *state, uint8_t byte, size_t count) {
    Decoder *d = state;
    for (; count > 0; count--, d->position++)
        if (d->position == d->length || d->input[d->position] != byte)
            return TN_STATUS_INVALID_VALUE;
    return TN_STATUS_OK;
}

/* Unless a blank and an error's mark come next, it is a success. */
static tn_status decode_error_union(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    const tn_field_descriptor *payload = &type->fields.ptr[FIELD_PAYLOAD];
    const tn_field_descriptor *error = &type->fields.ptr[FIELD_ERROR];
    tn_status status = await_decoding(d, type, value, FIELD_PAYLOAD, FIELD_PAYLOAD + 1);
    if (status) return status;
    status = tn_rt_blank(&(Blank){skip_bytes, d, &d->position, d->nest}, payload->type);
    if (status == TN_STATUS_NO_MEMORY) return tn_rt_fail_memory(d->problem);
    if (status || skip_bytes(d, ERROR_MARK & UINT8_MAX, ERROR_MARK_SIZE)) {
        d->position = nest_top(d->nest)->mark;
        return TN_STATUS_OK;
    }
    d->nest->depth--;
    /* An optional around it may keep its tag in the payload. */
    const tn_niche_descriptor *niche = &payload->type->niche;
    if (value)
        tn_rt_store(value + payload->offset + niche->offset, niche->size,
                    (tn_wide){niche->valid, 0});
    return decode_error_name(d, error->type, part_at(value, error->offset));
}

/* ---- Any value ---- */

static tn_status begin_decoding(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    if (nest_is_full(d->nest)) return tn_rt_fail_depth(d->problem, type);
    switch (type->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return decode_pointer(d, type, value);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return decode_items(d, type, value, type->length);
    case TN_KIND_STRUCT:
        if (tn_rt_is_error_union(type)) return decode_error_union(d, type, value);
        return await_decoding(d, type, value, 0, type->fields.len);
    case TN_KIND_ENUM:
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION:
        if (tn_rt_is_error_set(type)) return decode_error(d, type, value);
        if (type->flags & TN_TRAIT_NON_EXHAUSTIVE) return decode_scalar(d, type, type->bits, value);
        return decode_variant(d, type, value);
    default: return decode_scalar(d, type, type->bits, value);
    }
}

static tn_status decode_bit_range(Decoder *d, const tn_field_descriptor *field, Level *record) {
    const tn_descriptor *type = field->type;
    record->room = (Unpacked){{0}};
    uint8_t *value = record->start ? record->room.bytes : NULL;
    bool is_number = type->kind == TN_KIND_INT ||
                     (type->flags & TN_TRAIT_NON_EXHAUSTIVE && !tn_rt_is_error_set(type));
    return is_number ? decode_scalar(d, type, field->bit_width, value)
                     : begin_decoding(d, type, value);
}

/* A bit range or a sentinel goes to the level's room first. A null sentinel is just its tag. */
static tn_status decode_next(Decoder *d, Level *level) {
    const tn_descriptor *type = level->type, *item = type->child;
    size_t index = level->next++;
    if (tn_rt_holds_sentinel(type) && level->next == level->end)
        return begin_decoding(d, item->kind == TN_KIND_OPTIONAL ? TN_DESCRIPTOR(uint8_t) : item,
                              level->room.bytes);
    if (level_has_items(level))
        return begin_decoding(d, item, part_at(level->start, index * item->size));
    const tn_field_descriptor *field = &type->fields.ptr[index];
    if (field->host_size) return decode_bit_range(d, field, level);
    return begin_decoding(d, field->type, part_at(level->start, field->offset));
}

static tn_status check_sentinel(Decoder *d, const Level *array) {
    const tn_descriptor *type = array->type, *item = type->child;
    if (array->start) tn_rt_store_sentinel(type, array->start + (type->length - 1) * item->size);
    tn_wide wanted = tn_rt_extend(tn_rt_sentinel(type), item->bits, item->flags & TN_TRAIT_SIGNED);
    bool is_there = item->kind == TN_KIND_OPTIONAL
                        ? array->room.bytes[0] == 0
                        : tn_rt_same_number(tn_rt_integer(item, array->room.bytes), wanted);
    return is_there ? TN_STATUS_OK : reject(d, type);
}

/* Once the part that the level gave last is whole. */
static tn_status end_part(Decoder *d, const Level *level) {
    if (tn_rt_holds_sentinel(level->type) && level->next == level->end)
        return check_sentinel(d, level);
    if (level_has_items(level)) return TN_STATUS_OK;
    const tn_field_descriptor *field = &level->type->fields.ptr[level->next - 1];
    if (field->host_size && level->start) tn_rt_pack(field, level->start, &level->room);
    return tn_rt_is_error_union(level->type) ? take_mark(d, level->type, 0) : TN_STATUS_OK;
}

static tn_status decode(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    Nest *nest = d->nest;
    tn_status status = begin_decoding(d, type, value);
    while (!status && nest->depth > 0) {
        size_t depth = nest->depth;
        if (level_has_next(nest_top(nest), d->position))
            status = decode_next(d, nest_top(nest));
        else
            nest->depth--;
        if (!status && nest->depth <= depth && nest->depth > 0)
            status = end_part(d, nest_top(nest));
    }
    return status;
}

static tn_status check_input(Decoder *d, const tn_descriptor *type) {
    tn_status status = decode(d, type, NULL);
    if (status) return status;
    if (d->position < d->length)
        return tn_rt_fail(d->problem, TN_STATUS_LEFT_OVER, "the %s takes only %lu of %lu bytes",
                          type->name, (unsigned long)d->position, (unsigned long)d->length);
    uint64_t allowed = TN_DECODE_ALLOWANCE + (uint64_t)TN_DECODE_GROWTH * d->length;
    if (d->needed > allowed || d->needed > SIZE_MAX / 2)
        return tn_rt_fail(d->problem, TN_STATUS_TOO_LARGE,
                          "the %s needs more memory than %lu bytes of input warrant", type->name,
                          (unsigned long)d->length);
    return TN_STATUS_OK;
}

/* The first pass has allocated all that the nest needs, so the second cannot fail. */
static tn_status fill_value(Decoder *d, const tn_descriptor *type, uint8_t *value,
                            tn_storage **storage) {
    if (d->needed && !(d->storage = calloc((size_t)d->needed, 1)))
        return tn_rt_fail_memory(d->problem);
    *storage = (tn_storage *)d->storage;
    if (type->size) memset(value, 0, type->size);
    d->position = 0;
    return decode(d, type, value);
}

tn_status tn_rt_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length, void *value,
                       tn_storage **storage, tn_problem *problem) {
    Nest nest;
    Decoder decoder = {.input = bytes, .length = length, .nest = &nest, .problem = problem};
    *storage = NULL;
    nest_begin(&nest);
    tn_status status = check_input(&decoder, type);
    if (!status) status = fill_value(&decoder, type, value, storage);
    nest_end(&nest);
    return status;
}

void tn_storage_release(tn_storage *storage) {
    free(storage);
}
