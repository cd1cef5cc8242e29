/* Comparing two values. What pointers reach is queued and compared once for each pair of addresses,
 * so a long list takes no stack and a cycle ends. */
#include "runtime/value.h"
#include "runtime/walk.h"
#include "tenon/runtime.h"

static bool equal(Walk *walk, const tn_descriptor *type, const uint8_t *a, const uint8_t *b);

static bool equal_items(Walk *walk, const tn_descriptor *element, const uint8_t *a,
                        const uint8_t *b, size_t count) {
    size_t size = element->size;
    if (count == 0 || size == 0) return true;
    if (element->kind == TN_KIND_INT && element->bits == 8 * size)
        return memcmp(a, b, count * size) == 0;
    for (size_t i = 0; i < count; i++)
        if (!equal(walk, element, a + i * size, b + i * size)) return false;
    return true;
}

static bool equal_field(Walk *walk, const tn_field_descriptor *field, const uint8_t *a,
                        const uint8_t *b) {
    Unpacked room_a, room_b;
    return !field->name ||
           equal(walk, field->type, tn_rt_field(field, a, &room_a), tn_rt_field(field, b, &room_b));
}

static bool equal_fields(Walk *walk, const tn_descriptor *type, const uint8_t *a,
                         const uint8_t *b) {
    for (size_t i = 0; i < type->fields.len; i++)
        if (!equal_field(walk, &type->fields.ptr[i], a, b)) return false;
    return true;
}

static bool equal_variants(Walk *walk, const tn_descriptor *type, const uint8_t *a,
                           const uint8_t *b) {
    size_t variant = tn_rt_variant(type, a);
    return variant != NO_VARIANT && variant == tn_rt_variant(type, b) &&
           equal_field(walk, &type->fields.ptr[variant], a, b);
}

static bool equal_pointers(Walk *walk, const tn_descriptor *type, Span a, Span b) {
    if (type->flags & TN_TRAIT_STRING)
        return strcmp((const char *)a.items, (const char *)b.items) == 0;
    if (type->kind == TN_KIND_POINTER && !tn_rt_is_reference(type)) return a.items == b.items;
    if (a.count != b.count) return false;
    if (type->child->kind <= TN_KIND_FLOAT)
        return equal_items(walk, type->child, a.items, b.items, a.count);
    Visit visit = {.type = type->child, .a = a.items, .b = b.items, .count = a.count};
    return tn_rt_walk_add(walk, visit);
}

static bool equal(Walk *walk, const tn_descriptor *type, const uint8_t *a, const uint8_t *b) {
    if (type->size == 0) return true;
    switch (type->kind) {
    case TN_KIND_BOOL:
    case TN_KIND_INT:
    case TN_KIND_ENUM: return tn_rt_same_number(tn_rt_integer(type, a), tn_rt_integer(type, b));
    case TN_KIND_FLOAT: return tn_rt_float(type, a) == tn_rt_float(type, b);
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return equal_pointers(walk, type, tn_rt_span(type, a), tn_rt_span(type, b));
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return equal_items(walk, type->child, a, b, type->length);
    case TN_KIND_STRUCT: return equal_fields(walk, type, a, b);
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION: return equal_variants(walk, type, a, b);
    default: return memcmp(a, b, type->size) == 0;
    }
}

bool tn_values_equal(const tn_descriptor *type, const void *a, const void *b) {
    Walk walk;
    tn_rt_walk_begin(&walk);
    bool same = equal(&walk, type, a, b);
    for (size_t i = 0; same && i < walk.count; i++) {
        Visit next = walk.visits[i];
        same = equal_items(&walk, next.type, next.a, next.b, next.count);
    }
    tn_rt_walk_end(&walk);
    return same;
}
