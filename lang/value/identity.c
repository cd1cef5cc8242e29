/* When two constants are the same: by what they hold, never by the form it is kept in. */
#include "lang/analysis/analysis.h"

/* A long array is hashed by this many of its elements, evenly spread. */
enum { HASHED_ITEMS = 256 };

static bool is_aggregate(Value value) {
    return value.kind == VALUE_ITEMS || value.kind == VALUE_BYTES || value.kind == VALUE_REPEATED;
}

/* Such a cell was complete when it was made, so no path from it leads back to it. */
static bool is_anonymous_constant(const Pointer *root) {
    return root->kind == POINTER_TO_CELL && !root->cell->is_mutable && !root->cell->declaration;
}

static uint64_t root_hash(Sema *s, const Pointer *root) {
    if (!is_anonymous_constant(root))
        return root->kind == POINTER_TO_ADDRESS ? 0 : (uintptr_t)root->cell;
    if (!root->cell->hash) root->cell->hash = value_hash(s, root->cell->value) | 1;
    return root->cell->hash;
}

/* One address has many paths, so only an element's position is added, and only where no other path
 * could lead to it. */
static uint64_t pointer_hash(Sema *s, const Pointer *pointer) {
    const Pointer *root = pointer_root(pointer);
    uint64_t hash = root_hash(s, root), address;
    if (pointer_address(s, pointer, &address)) return hash_mix(hash, address);
    bool is_in_text = root->type->kind == TYPE_ARRAY && root->type->child == s->types.u8;
    return is_in_text ? hash_mix(hash, (uint64_t)pointer_offset(s, pointer)) : hash;
}

static uint64_t aggregate_hash(Sema *s, Value aggregate) {
    uint64_t count = item_count(aggregate.type), stride = count / HASHED_ITEMS + 1, hash = 0,
             item = 0;
    for (uint64_t i = 0; i < count; i += stride) {
        if (i == 0 || aggregate.kind != VALUE_REPEATED)
            item = value_hash(s, value_item(s, aggregate, i));
        hash = hash_mix(hash, item);
    }
    return hash;
}

static uint64_t content_hash(Sema *s, Value value) {
    check_stack(&s->syntax, s->at);
    switch (value.kind) {
    case VALUE_INTEGER: return (uint64_t)value.integer;
    case VALUE_BIG: return hash_mix(integer_bit_length(value), (uint64_t)integer_bits(value));
    case VALUE_FLOAT: return hash_bytes(value.real, sizeof(Real));
    case VALUE_TYPE: return (uintptr_t)value.as_type;
    case VALUE_NAME: return value.name;
    case VALUE_FUNCTION: return (uintptr_t)value.function;
    case VALUE_REFERENCE:
    case VALUE_POINTER: return pointer_hash(s, value.pointer);
    case VALUE_SLICE: return hash_mix(pointer_hash(s, value.slice->pointer), value.slice->length);
    case VALUE_VARIANT:
        return hash_mix(content_hash(s, value.variant->payload), value.variant->index);
    default: return is_aggregate(value) ? aggregate_hash(s, value) : 0;
    }
}

uint64_t value_hash(Sema *s, Value value) {
    return hash_mix(hash_mix(0, (uintptr_t)value.type), content_hash(s, value));
}

static bool aggregates_same(Sema *s, Value a, Value b) {
    uint64_t count = item_count(a.type);
    if (count == 0) return true;
    if (a.kind == b.kind) {
        if (a.kind == VALUE_BYTES) return memcmp(a.bytes, b.bytes, count) == 0;
        if (a.items == b.items) return true;
        if (a.kind == VALUE_REPEATED) count = 1;
    }
    for (uint64_t i = 0; i < count; i++)
        if (!value_same(s, value_item(s, a, i), value_item(s, b, i))) return false;
    return true;
}

static bool variants_same(Sema *s, const Variant *a, const Variant *b) {
    return a->index == b->index &&
           value_same(s, a->payload, value_recast(s, b->payload, a->payload.type));
}

bool value_same(Sema *s, Value a, Value b) {
    if (a.type != b.type) return false;
    check_stack(&s->syntax, s->at);
    if (is_aggregate(a) && is_aggregate(b)) return aggregates_same(s, a, b);
    if (a.kind != b.kind) return false;
    switch (a.kind) {
    case VALUE_INTEGER:
    case VALUE_BIG: return integer_compare(a, b) == 0;
    case VALUE_FLOAT: return real_bits(a) == real_bits(b);
    case VALUE_TYPE: return a.as_type == b.as_type;
    case VALUE_NAME: return a.name == b.name;
    case VALUE_FUNCTION: return a.function == b.function;
    case VALUE_REFERENCE:
    case VALUE_POINTER: return pointer_equal(s, a.pointer, b.pointer);
    case VALUE_SLICE:
        return a.slice->length == b.slice->length &&
               pointer_equal(s, a.slice->pointer, b.slice->pointer);
    case VALUE_VARIANT: return variants_same(s, a.variant, b.variant);
    default: return true;
    }
}

bool roots_same(Sema *s, const Pointer *a, const Pointer *b) {
    if (a->kind != b->kind) return false;
    switch (a->kind) {
    case POINTER_TO_GLOBAL: return a->global == b->global;
    case POINTER_TO_FUNCTION: return a->function == b->function;
    case POINTER_TO_ADDRESS: return true;
    default:
        return a->cell == b->cell || (is_anonymous_constant(a) && is_anonymous_constant(b) &&
                                      root_hash(s, a) == root_hash(s, b) &&
                                      value_same(s, a->cell->value, b->cell->value));
    }
}

/* A declaration's value is checked when it is made, so the search stops there. */
static bool pointer_is_mutable(Sema *s, const Pointer *pointer) {
    Cell *cell = pointer_cell(pointer);
    if (!cell || cell->declaration) return false;
    if (cell->is_mutable) return true;
    if (!cell->is_searched) cell->reaches_variable = value_is_mutable(s, cell->value);
    cell->is_searched = true;
    return cell->reaches_variable;
}

static bool items_are_mutable(Sema *s, Value aggregate) {
    if (type_is_sequence(aggregate.type) && type_is_number(aggregate.type->child)) return false;
    uint64_t count = aggregate.kind == VALUE_REPEATED ? 1 : item_count(aggregate.type);
    for (uint64_t i = 0; i < count; i++)
        if (value_is_mutable(s, aggregate.items[i])) return true;
    return false;
}

bool value_is_mutable(Sema *s, Value value) {
    check_stack(&s->syntax, s->at);
    switch (value.kind) {
    case VALUE_REFERENCE:
    case VALUE_POINTER: return pointer_is_mutable(s, value.pointer);
    case VALUE_SLICE: return pointer_is_mutable(s, value.slice->pointer);
    case VALUE_VARIANT: return value_is_mutable(s, value.variant->payload);
    case VALUE_ITEMS:
    case VALUE_REPEATED: return items_are_mutable(s, value);
    default: return false;
    }
}
