/* Constant pointers: their roots, the steps from them, and the search for steps after a cast.
 *
 * A field, element or payload step always starts from a parent of the right type. A byte step is
 * the last resort, and never has another byte step as its parent. */
#include "lang/analysis/analysis.h"
#include "lang/generic/generic.h"

static const Pointer *keep(Sema *s, Pointer pointer) {
    return arena_copy(&s->syntax.arena, &pointer, sizeof pointer);
}

static const Pointer *step(Sema *s, PointerKind kind, const Pointer *parent, uint64_t index,
                           Type *type) {
    return keep(s, (Pointer){.kind = kind, .type = type, .parent = parent, .index = index});
}

const Pointer *pointer_to_cell(Sema *s, Value value, bool is_mutable) {
    Cell *cell = NEW(s, Cell);
    cell->value = value;
    cell->value.is_owned = false;
    cell->is_mutable = is_mutable;
    return keep(s, (Pointer){.kind = POINTER_TO_CELL, .type = value.type, .cell = cell});
}

const Pointer *pointer_to_global(Sema *s, Declaration *global, Type *type) {
    return keep(s, (Pointer){.kind = POINTER_TO_GLOBAL, .type = type, .global = global});
}

const Pointer *pointer_to_function(Sema *s, Function *function) {
    return keep(
        s, (Pointer){.kind = POINTER_TO_FUNCTION, .type = function->type, .function = function});
}

const Pointer *pointer_to_address(Sema *s, uint64_t address) {
    return keep(
        s, (Pointer){.kind = POINTER_TO_ADDRESS, .type = s->types.anyopaque, .address = address});
}

bool types_alike(Sema *s, Type *a, Type *b) {
    if (LIKELY(a == b)) return true;
    if (type_is_address(a) && type_is_address(b)) return true;
    if (a->kind != b->kind) return false;
    if (a->kind == TYPE_ARRAY)
        return a->length == b->length && !a->sentinel == !b->sentinel &&
               types_alike(s, a->child, b->child);
    if (a->kind == TYPE_ERROR_SET) return true;
    if (a->kind == TYPE_ERROR_UNION) return types_alike(s, a->child, b->child);
    return coerces_in_memory(s, a, b) || coerces_in_memory(s, b, a);
}

/* Something with no run-time form counts as one byte, so that nested arrays of it can be seen in
 * other shapes. */
static int64_t size_of(Sema *s, Type *type) {
    if (type->kind == TYPE_OPAQUE || type_is_dynamic(s, type)) return 0;
    if (!type_is_comptime_only(s, type)) return (int64_t)type_size(s, type);
    if (type->kind != TYPE_ARRAY) return 1;
    return (int64_t)(type_stored_length(type) * (uint64_t)size_of(s, type->child));
}

/* An optional's payload comes first in it. */
static int64_t field_offset(Sema *s, Type *whole, uint64_t index) {
    if (type_is_packed(whole) || whole->kind == TYPE_OPTIONAL || type_is_comptime_only(s, whole))
        return 0;
    if (whole->kind == TYPE_POINTER) return (int64_t)index * size_of(s, s->types.usize);
    return (int64_t)tn_offset_of(s->cx, lower_type(s, whole), (uint32_t)index);
}

/* Offsets wrap, as addresses do. */
static int64_t offset_sum(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

int64_t pointer_step_offset(Sema *s, const Pointer *step) {
    if (step->kind == POINTER_TO_BYTE) return (int64_t)step->index;
    if (step->kind != POINTER_TO_ELEMENT) return field_offset(s, step->parent->type, step->index);
    return step->index ? (int64_t)(step->index * (uint64_t)size_of(s, step->type)) : 0;
}

int64_t pointer_offset(Sema *s, const Pointer *pointer) {
    int64_t offset = 0;
    for (; pointer->parent; pointer = pointer->parent)
        offset = offset_sum(offset, pointer_step_offset(s, pointer));
    return offset;
}

const Pointer *pointer_root(const Pointer *pointer) {
    while (pointer->parent) pointer = pointer->parent;
    return pointer;
}

static bool holds(int64_t room, int64_t offset, int64_t size) {
    return offset >= 0 && offset <= room - size;
}

static bool is_past_its_array(const Pointer *pointer) {
    return pointer->kind == POINTER_TO_ELEMENT && pointer->index >= pointer->parent->type->length;
}

/* The field or element of `base` that holds all of a range, or NULL. */
static const Pointer *part_holding(Sema *s, const Pointer *base, int64_t offset, int64_t size) {
    Type *whole = base->type;
    if (type_is_sequence(whole)) {
        int64_t stride = size_of(s, whole->child);
        if (stride == 0 || offset < 0 || !holds(stride, offset % stride, size)) return NULL;
        if ((uint64_t)(offset / stride) >= type_stored_length(whole)) return NULL;
        return step(s, POINTER_TO_ELEMENT, base, (uint64_t)(offset / stride), whole->child);
    }
    if (whole->kind != TYPE_STRUCT || type_is_packed(whole) || size == 0 ||
        type_is_comptime_only(s, whole))
        return NULL;
    for (uint32_t i = 0; i < whole->record->field_count; i++) {
        Type *field = field_type(s, whole, i);
        if (!whole->record->fields[i].is_comptime &&
            holds(size_of(s, field), offset - field_offset(s, whole, i), size))
            return step(s, POINTER_TO_FIELD, base, i, field);
    }
    return NULL;
}

/* What lies at the very start of `base`, found without asking for any layout. */
static const Pointer *leading_part(Sema *s, const Pointer *base, Type *type) {
    if (types_alike(s, base->type, type)) return base;
    if (!type_is_sequence(base->type)) return NULL;
    return leading_part(s, step(s, POINTER_TO_ELEMENT, base, 0, base->type->child), type);
}

const Pointer *pointer_moved(Sema *s, const Pointer *base, int64_t offset, Type *type) {
    const Pointer *part =
        offset == 0 && base->kind != POINTER_TO_BYTE ? leading_part(s, base, type) : NULL;
    if (part) return part;
    int64_t size = size_of(s, type);
    while (base->parent && (base->kind == POINTER_TO_BYTE || is_past_its_array(base) ||
                            !holds(size_of(s, base->type), offset, size))) {
        offset = offset_sum(offset, pointer_step_offset(s, base));
        base = base->parent;
    }
    while (offset != 0 || !types_alike(s, base->type, type)) {
        part = part_holding(s, base, offset, size);
        if (!part) return step(s, POINTER_TO_BYTE, base, (uint64_t)offset, type);
        offset -= pointer_step_offset(s, part);
        base = part;
    }
    return base;
}

static Type *part_type(Sema *s, Type *record, uint32_t index) {
    if (record->kind != TYPE_POINTER) return field_type(s, record, index);
    return index ? s->types.usize
                 : make_pointer_type(s, POINTER_MANY, record->child, record->access,
                                     record->sentinel);
}

const Pointer *pointer_to_field(Sema *s, const Pointer *base, Type *record, uint32_t index) {
    Type *type = part_type(s, record, index);
    if (base->type != record) base = pointer_moved(s, base, 0, record);
    if (base->kind == POINTER_TO_BYTE && record->kind == TYPE_STRUCT && !type_is_packed(record))
        return pointer_moved(s, base, field_offset(s, record, index), type);
    return step(s, POINTER_TO_FIELD, base, index, type);
}

const Pointer *pointer_to_parent(Sema *s, const Pointer *field, Type *record, uint32_t index) {
    if (field->kind == POINTER_TO_FIELD && field->parent->type == record && field->index == index)
        return field->parent;
    bool is_moved_off_host = type_is_packed(record) && field->kind != POINTER_TO_FIELD;
    int64_t offset = is_moved_off_host ? (int64_t)field_offset_in_bits(s, record, index) / 8
                                       : field_offset(s, record, index);
    return pointer_moved(s, field, -offset, record);
}

const Pointer *pointer_to_element(Sema *s, const Pointer *base, Type *element, int64_t count) {
    if (type_is_sequence(base->type) && base->type->child == element &&
        base->kind != POINTER_TO_BYTE)
        return step(s, POINTER_TO_ELEMENT, base, (uint64_t)count, element);
    const Pointer *first = leading_part(s, base, element);
    if (first && count == 0 && base->kind != POINTER_TO_BYTE) return first;
    if (first && first->kind == POINTER_TO_ELEMENT && base->kind != POINTER_TO_BYTE)
        return step(s, POINTER_TO_ELEMENT, first->parent, first->index + (uint64_t)count,
                    first->type);
    return pointer_moved(s, base, (int64_t)((uint64_t)count * (uint64_t)size_of(s, element)),
                         element);
}

const Pointer *pointer_to_payload(Sema *s, const Pointer *base, Type *wrapper) {
    if (base->type != wrapper) base = pointer_moved(s, base, 0, wrapper);
    if (type_is_address(wrapper) && base->type->kind != TYPE_OPTIONAL) return base;
    return step(s, POINTER_TO_PAYLOAD, base, VARIANT_PAYLOAD, base->type->child);
}

Cell *pointer_cell(const Pointer *pointer) {
    const Pointer *root = pointer_root(pointer);
    return root->kind == POINTER_TO_CELL ? root->cell : NULL;
}

bool pointer_address(Sema *s, const Pointer *pointer, uint64_t *address) {
    const Pointer *root = pointer_root(pointer);
    if (root->kind != POINTER_TO_ADDRESS) return false;
    *address = (root->address + (uint64_t)pointer_offset(s, pointer)) &
               (uint64_t)low_bits(s->types.usize->bits);
    return true;
}

static const Pointer *without_leading_steps(const Pointer *pointer) {
    while (pointer->kind == POINTER_TO_ELEMENT && pointer->index == 0) pointer = pointer->parent;
    return pointer;
}

/* The two have one root. */
static bool paths_same(const Pointer *a, const Pointer *b) {
    for (;; a = a->parent, b = b->parent) {
        a = without_leading_steps(a);
        b = without_leading_steps(b);
        if (!a->parent || !b->parent) return !a->parent && !b->parent;
        if (a->kind != b->kind || a->index != b->index || a->type != b->type) return false;
    }
}

static bool is_packed_field(const Pointer *pointer) {
    return pointer->kind == POINTER_TO_FIELD && type_is_packed(pointer->parent->type);
}

/* In bytes; the two have one root. */
static int64_t distance(Sema *s, const Pointer *a, const Pointer *b) {
    uint64_t from, to;
    if (pointer_address(s, a, &to) && pointer_address(s, b, &from)) return (int64_t)(to - from);
    return (int64_t)((uint64_t)pointer_offset(s, a) - (uint64_t)pointer_offset(s, b));
}

bool pointer_equal(Sema *s, const Pointer *a, const Pointer *b) {
    if (a == b) return true;
    const Pointer *root = pointer_root(a);
    if (!roots_same(s, root, pointer_root(b))) return false;
    if (root->kind == POINTER_TO_ADDRESS) return distance(s, a, b) == 0;
    if (paths_same(a, b)) return true;
    if (type_is_comptime_only(s, root->type) || (is_packed_field(a) && is_packed_field(b)))
        return false;
    return distance(s, a, b) == 0;
}

bool pointer_distance(Sema *s, const Pointer *a, const Pointer *b, Type *element, int64_t *count) {
    if (!roots_same(s, pointer_root(a), pointer_root(b))) return false;
    int64_t stride = size_of(s, element);
    if (stride) {
        *count = distance(s, a, b) / stride;
        return true;
    }
    a = pointer_to_element(s, a, element, 0);
    b = pointer_to_element(s, b, element, 0);
    *count =
        a->kind == POINTER_TO_ELEMENT && b->kind == a->kind ? (int64_t)(a->index - b->index) : 0;
    return true;
}
