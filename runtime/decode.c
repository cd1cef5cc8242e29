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
    size_t depth;
    uint64_t needed;  /* the first pass's sum, which stops at UINT64_MAX */
    uint8_t *storage; /* the second pass's unused memory, which is zeroed */
    tn_problem *problem;
} Decoder;

static tn_status decode(Decoder *d, const tn_descriptor *type, uint8_t *value);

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

static tn_status decode_items(Decoder *d, const tn_descriptor *type, uint8_t *items, size_t count) {
    const tn_descriptor *element = type->child;
    if (count > 0 && tn_rt_is_byte(element)) {
        tn_status status = require(d, type, count);
        if (status) return status;
        if (items) memcpy(items, d->input + d->position, count);
        d->position += count;
        return TN_STATUS_OK;
    }
    for (size_t i = 0; i < count; i++) {
        size_t before = d->position;
        tn_status status = decode(d, element, part_at(items, i * element->size));
        /* If one element takes no input, none does, however many there are. */
        if (status || d->position == before) return status;
    }
    return TN_STATUS_OK;
}

/* Memory for what a pointer or a slice reaches. A slice of integers has a zero after its end, for
 * a front end whose type promises one. */
static uint8_t *reserve(Decoder *d, const tn_descriptor *pointer, size_t count) {
    const tn_descriptor *element = pointer->child;
    size_t alignment = pointer->length > element->alignment ? pointer->length : element->alignment;
    uint64_t slots =
        (uint64_t)count + (pointer->kind == TN_KIND_SLICE && element->kind == TN_KIND_INT);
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
    return decode_items(d, type, items, (size_t)count.low);
}

static tn_status decode_bit_range(Decoder *d, const tn_field_descriptor *field, uint8_t *record) {
    const tn_descriptor *type = field->type;
    Unpacked room = {{0}};
    uint8_t *value = record ? room.bytes : NULL;
    bool is_number = type->kind == TN_KIND_INT || type->flags & TN_TRAIT_NON_EXHAUSTIVE;
    tn_status status =
        is_number ? decode_scalar(d, type, field->bit_width, value) : decode(d, type, value);
    if (record) tn_rt_pack(field, record, &room);
    return status;
}

static tn_status decode_field(Decoder *d, const tn_field_descriptor *field, uint8_t *record) {
    if (!field->name || !field->type) return TN_STATUS_OK;
    if (field->host_size) return decode_bit_range(d, field, record);
    return decode(d, field->type, part_at(record, field->offset));
}

static tn_status decode_fields(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    tn_status status = TN_STATUS_OK;
    for (size_t i = 0; !status && i < type->fields.len; i++)
        status = decode_field(d, &type->fields.ptr[i], value);
    return status;
}

static tn_status decode_variant(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    tn_wide tag;
    tn_status status = take_number(d, type, 1, &tag);
    if (status) return status;
    if (tag.low >= type->fields.len) return reject(d, type);
    status = decode_field(d, &type->fields.ptr[tag.low], value);
    if (value) tn_rt_set_variant(type, value, (size_t)tag.low);
    return status;
}

static tn_status decode_by_kind(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    switch (type->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return decode_pointer(d, type, value);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return decode_items(d, type, value, type->length);
    case TN_KIND_STRUCT: return decode_fields(d, type, value);
    case TN_KIND_ENUM:
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION:
        if (type->flags & TN_TRAIT_NON_EXHAUSTIVE) return decode_scalar(d, type, type->bits, value);
        return decode_variant(d, type, value);
    default: return decode_scalar(d, type, type->bits, value);
    }
}

static tn_status decode(Decoder *d, const tn_descriptor *type, uint8_t *value) {
    if (d->depth == TN_MAX_VALUE_DEPTH) return tn_rt_fail_depth(d->problem, type);
    d->depth++;
    tn_status status = decode_by_kind(d, type, value);
    d->depth--;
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

tn_status tn_rt_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length, void *value,
                       tn_storage **storage, tn_problem *problem) {
    Decoder decoder = {.input = bytes, .length = length, .problem = problem};
    *storage = NULL;
    tn_status status = check_input(&decoder, type);
    if (status) return status;
    if (decoder.needed && !(decoder.storage = calloc((size_t)decoder.needed, 1)))
        return tn_rt_fail_memory(problem);
    *storage = (tn_storage *)decoder.storage;
    if (type->size) memset(value, 0, type->size);
    decoder.position = 0;
    return decode(&decoder, type, value);
}

void tn_storage_release(tn_storage *storage) {
    free(storage);
}
