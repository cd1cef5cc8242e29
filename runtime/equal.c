/* Comparing two values. What pointers reach is queued and compared once for each pair of addresses,
 * so a long list takes no stack and a cycle ends. So is what lies deep within a value. */
#include "runtime/value.h"
#include "runtime/walk.h"
#include "tenon/runtime.h"

enum { MOST_NESTED_CALLS = 32 };

typedef struct Comparer {
    Walk walk;
    size_t depth;
} Comparer;

static bool equal(Comparer *c, const tn_descriptor *type, const uint8_t *a, const uint8_t *b);

static bool equal_items(Comparer *c, const tn_descriptor *element, const uint8_t *a,
                        const uint8_t *b, size_t count) {
    size_t size = element->size;
    if (count == 0 || size == 0) return true;
    if (element->kind == TN_KIND_INT && element->bits == 8 * size && !tn_rt_is_float(element))
        return memcmp(a, b, count * size) == 0;
    for (size_t i = 0; i < count; i++)
        if (!equal(c, element, a + i * size, b + i * size)) return false;
    return true;
}

static bool equal_field(Comparer *c, const tn_field_descriptor *field, const uint8_t *a,
                        const uint8_t *b) {
    Unpacked room_a, room_b;
    return !field->name ||
           equal(c, field->type, tn_rt_field(field, a, &room_a), tn_rt_field(field, b, &room_b));
}

static bool equal_fields(Comparer *c, const tn_descriptor *type, const uint8_t *a,
                         const uint8_t *b) {
    for (size_t i = 0; i < type->fields.len; i++)
        if (!equal_field(c, &type->fields.ptr[i], a, b)) return false;
    return true;
}

static bool equal_variants(Comparer *c, const tn_descriptor *type, const uint8_t *a,
                           const uint8_t *b) {
    size_t variant = tn_rt_variant(type, a);
    return variant != NO_VARIANT && variant == tn_rt_variant(type, b) &&
           equal_field(c, &type->fields.ptr[variant], a, b);
}

static bool equal_pointers(Comparer *c, const tn_descriptor *type, Span a, Span b) {
    if (type->flags & TN_TRAIT_STRING)
        return strcmp((const char *)a.items, (const char *)b.items) == 0;
    if (type->kind == TN_KIND_POINTER && !tn_rt_is_reference(type)) return a.items == b.items;
    if (a.count != b.count) return false;
    if (type->child->kind <= TN_KIND_FLOAT)
        return equal_items(c, type->child, a.items, b.items, a.count);
    Visit visit = {.type = type->child, .a = a.items, .b = b.items, .count = a.count};
    return tn_rt_walk_add(&c->walk, visit);
}

static bool equal_error_unions(Comparer *c, const tn_descriptor *type, const uint8_t *a,
                               const uint8_t *b) {
    return equal_field(c, &type->fields.ptr[FIELD_ERROR], a, b) &&
           (tn_rt_holds_error(type, a) || equal_field(c, &type->fields.ptr[FIELD_PAYLOAD], a, b));
}

static bool equal_floats(const tn_descriptor *type, const uint8_t *a, const uint8_t *b) {
    FloatParts x = tn_rt_float_parts(tn_rt_integer(type, a), type->bits);
    FloatParts y = tn_rt_float_parts(tn_rt_integer(type, b), type->bits);
    if (x.is_nan || y.is_nan || x.is_zero || y.is_zero) return x.is_zero && y.is_zero;
    return x.is_negative == y.is_negative && x.exponent == y.exponent &&
           tn_rt_same_number(x.significand, y.significand);
}

static bool equal_by_kind(Comparer *c, const tn_descriptor *type, const uint8_t *a,
                          const uint8_t *b) {
    if (tn_rt_is_float(type)) return equal_floats(type, a, b);
    if (tn_rt_is_error_union(type)) return equal_error_unions(c, type, a, b);
    switch (type->kind) {
    case TN_KIND_BOOL:
    case TN_KIND_INT:
    case TN_KIND_ENUM: return tn_rt_same_number(tn_rt_integer(type, a), tn_rt_integer(type, b));
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return equal_pointers(c, type, tn_rt_span(type, a), tn_rt_span(type, b));
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return equal_items(c, type->child, a, b, tn_rt_item_count(type));
    case TN_KIND_STRUCT: return equal_fields(c, type, a, b);
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION: return equal_variants(c, type, a, b);
    default: return memcmp(a, b, type->size) == 0;
    }
}

/* Whatever may be a bit range may be a copy on the stack, and so cannot wait in the queue. */
static bool can_wait(const tn_descriptor *type) {
    if (type->kind == TN_KIND_OPTIONAL) return type->child->kind != TN_KIND_POINTER;
    return type->kind == TN_KIND_ARRAY ||
           (type->kind >= TN_KIND_STRUCT && !(type->flags & TN_TRAIT_PACKED));
}

/* Packed records that lie very deep in one another are compared by their bits. */
static bool equal(Comparer *c, const tn_descriptor *type, const uint8_t *a, const uint8_t *b) {
    if (type->size == 0) return true;
    if (c->depth >= MOST_NESTED_CALLS && can_wait(type))
        return tn_rt_walk_add(&c->walk, (Visit){.type = type, .a = a, .b = b, .count = 1});
    if (c->depth >= 4 * MOST_NESTED_CALLS && type->flags & TN_TRAIT_PACKED)
        return tn_rt_same_number(tn_rt_integer(type, a), tn_rt_integer(type, b));
    c->depth++;
    bool same = equal_by_kind(c, type, a, b);
    c->depth--;
    return same;
}

bool tn_values_equal(const tn_descriptor *type, const void *a, const void *b) {
    Comparer c;
    c.depth = 0;
    tn_rt_walk_begin(&c.walk);
    bool same = equal(&c, type, a, b);
    for (size_t i = 0; same && i < c.walk.count; i++) {
        Visit next = c.walk.visits[i];
        same = equal_items(&c, next.type, next.a, next.b, next.count);
    }
    tn_rt_walk_end(&c.walk);
    return same;
}
