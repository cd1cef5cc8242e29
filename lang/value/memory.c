/* Loading from and storing to cells.
 *
 * A part may change in place only if it and everything around it is owned. Copying an aggregate
 * therefore clears the marks of its items, and loading one clears its own. */
#include "lang/analysis/analysis.h"

enum { UNDEFINED_ADDRESS = 0x2aaaaaa0 };

static _Noreturn void fail_out_of_bounds(Sema *s, const Pointer *pointer, Type *type) {
    fail(s, "dereference of '*%s' exceeds bounds of containing decl of type '%s'",
         type_text(s, type), type_text(s, pointer_root(pointer)->type));
}

static _Noreturn void fail_inactive(Sema *s, Value whole, uint64_t index) {
    const Field *fields = whole.type->record->fields;
    fail(s, "access of union field '%s' while field '%s' is active", text_of(s, fields[index].name),
         text_of(s, fields[whole.variant->index].name));
}

static _Noreturn void fail_run_time_bytes(Sema *s, Type *type) {
    fail(s, "comptime dereference of '%s' needs bytes that are known only at run time",
         type_text(s, type));
}

/* The same place as a `type`, by steps that stay inside their parents. */
static const Pointer *settle(Sema *s, const Pointer *pointer, Type *type) {
    if (pointer->parent && pointer->kind == POINTER_TO_ELEMENT &&
        pointer->index >= type_stored_length(pointer->parent->type)) {
        int64_t offset = pointer_step_offset(s, pointer);
        if (offset == 0) fail_out_of_bounds(s, pointer, type);
        return pointer_moved(s, pointer->parent, offset, type);
    }
    return pointer->type == type ? pointer : pointer_moved(s, pointer, 0, type);
}

static void check_byte_step(Sema *s, const Pointer *step) {
    Type *whole = step->parent->type;
    if (type_is_comptime_only(s, whole) || type_is_comptime_only(s, step->type))
        fail(s, "comptime dereference requires '%s' to have a well-defined layout",
             type_text(s, whole));
    uint64_t size = type_size(s, step->type), room = type_size(s, whole);
    if (size > room || step->index > room - size) fail_out_of_bounds(s, step, step->type);
}

/* ---- Loading ---- */

static bool peek_field(Sema *s, Value whole, const Pointer *step, Value *part) {
    if (whole.type->kind == TYPE_STRUCT) {
        *part = value_item(s, whole, step->index);
    } else if (whole.kind == VALUE_UNDEFINED) {
        *part = value_undefined(step->type);
    } else if (whole.kind == VALUE_SLICE) {
        *part = step->index ? integer_from_u64(s, step->type, whole.slice->length)
                            : value_pointer(step->type, whole.slice->pointer);
    } else if (whole.kind == VALUE_NULL) {
        fail(s, "attempt to use null value");
    } else if (whole.variant->index == step->index) {
        *part = value_recast(s, whole.variant->payload, step->type);
    } else if (whole.type->kind == TYPE_ERROR_UNION) {
        fail(s, "attempt to unwrap error: %s", value_name(s, whole.variant->payload));
    } else if (!type_is_overlay(whole.type)) {
        fail_inactive(s, whole, step->index);
    } else if (whole.type->record->layout == LAYOUT_PACKED) {
        *part = constant_bit_cast(s, step->type, whole);
    } else {
        return constant_extract(s, whole, 0, step->type, part);
    }
    return true;
}

/* The result may share memory that its cell still owns, so it is not to be kept. */
static bool peek(Sema *s, const Pointer *pointer, Value *value) {
    check_stack(&s->syntax, s->at);
    pointer = settle(s, pointer, pointer->type);
    if (!pointer->parent) {
        if (pointer->cell->declaration) declaration_finish(s, pointer->cell->declaration);
        *value = pointer->cell->value;
        return true;
    }
    Value whole;
    if (!peek(s, pointer->parent, &whole)) return false;
    if (pointer->kind == POINTER_TO_ELEMENT) {
        *value = value_item(s, whole, pointer->index);
        return true;
    }
    if (pointer->kind != POINTER_TO_BYTE) return peek_field(s, whole, pointer, value);
    check_byte_step(s, pointer);
    return constant_extract(s, whole, (int64_t)pointer->index, pointer->type, value);
}

/* Where a part lies within a whole that is spelled out, or NULL. */
static Value *slot_within(Value *whole, const Pointer *step) {
    if (step->kind == POINTER_TO_BYTE) return NULL;
    if (whole->kind == VALUE_VARIANT)
        return whole->variant->index == step->index ? &whole->variant->payload : NULL;
    return whole->kind == VALUE_ITEMS && step->index < item_count(whole->type)
               ? &whole->items[step->index]
               : NULL;
}

static bool is_owned_along(const Pointer *pointer, Value **slot) {
    if (!pointer->parent)
        *slot = &pointer->cell->value;
    else if (!is_owned_along(pointer->parent, slot) || !(*slot = slot_within(*slot, pointer)))
        return false;
    return (*slot)->is_owned;
}

static bool load_part(Sema *s, const Pointer *pointer, Type *type, Value *value) {
    if (!peek(s, pointer, value)) return false;
    Value *slot;
    if (value->kind >= VALUE_ITEMS && is_owned_along(pointer, &slot)) slot->is_owned = false;
    *value = value_recast(s, *value, type);
    return true;
}

static bool spans_elements(Sema *s, const Pointer *pointer, Type *type) {
    return type->kind == TYPE_ARRAY && !types_alike(s, pointer->type, type);
}

/* A run of a constant array shares its memory. */
static bool share_elements(Sema *s, const Pointer *first, Type *type, Value *value) {
    if (first->kind != POINTER_TO_ELEMENT || pointer_cell(first)->is_mutable) return false;
    uint64_t length = first->parent->type->length;
    if (first->index > length || type->length > length - first->index) return false;
    if (!peek(s, first->parent, value)) return false;
    if (value->kind == VALUE_BYTES) value->bytes += first->index;
    if (value->kind == VALUE_ITEMS) value->items += first->index;
    *value = value_recast(s, *value, type);
    return true;
}

static bool load_elements(Sema *s, const Pointer *pointer, Type *type, Value *value) {
    const Pointer *first = type->length ? pointer_to_element(s, pointer, type->child, 0) : NULL;
    if (first && share_elements(s, first, type, value)) return true;
    *value = value_items(type, items_new(s, type->length));
    for (uint64_t i = 0; i < type->length; i++)
        if (!memory_try_load(s, pointer_to_element(s, first, type->child, (int64_t)i), type->child,
                             &value->items[i]))
            return false;
    return true;
}

bool memory_try_load(Sema *s, const Pointer *pointer, Type *type, Value *value) {
    if (spans_elements(s, pointer, type)) return load_elements(s, pointer, type, value);
    return load_part(s, settle(s, pointer, type), type, value);
}

Value memory_load(Sema *s, const Pointer *pointer, Type *type) {
    Value value;
    if (!memory_try_load(s, pointer, type, &value)) fail_run_time_bytes(s, type);
    return value;
}

/* ---- Storing ---- */

static void own_items(Sema *s, Value *whole) {
    if (whole->is_owned && whole->kind == VALUE_ITEMS) return;
    uint64_t count = item_count(whole->type);
    Value *items = items_new(s, count);
    for (uint64_t i = 0; i < count; i++) items[i] = value_item(s, *whole, i);
    *whole = value_items(whole->type, items);
    whole->is_owned = true;
}

/* False when the field is not active, and its bytes are to be written over the one that is. */
static bool own_variant(Sema *s, Value *whole, const Pointer *step) {
    bool is_active = whole->kind == VALUE_VARIANT && whole->variant->index == step->index;
    if (is_active && whole->is_owned) return true;
    if (!is_active && whole->kind == VALUE_VARIANT && whole->type->kind == TYPE_UNION) {
        if (type_is_overlay(whole->type)) return false;
        fail_inactive(s, *whole, step->index);
    }
    Value payload = is_active ? value_recast(s, whole->variant->payload, step->type)
                              : value_undefined(step->type);
    *whole = value_variant(s, whole->type, (uint32_t)step->index, payload);
    whole->is_owned = true;
    return true;
}

/* Makes a part ready to change in place. NULL when it has no slot of its own. */
static Value *own_part(Sema *s, Value *whole, const Pointer *step) {
    if (step->kind == POINTER_TO_BYTE || whole->type->kind == TYPE_POINTER) return NULL;
    if (whole->type->kind == TYPE_STRUCT || type_is_sequence(whole->type))
        own_items(s, whole);
    else if (!own_variant(s, whole, step))
        return NULL;
    return slot_within(whole, step);
}

static Value *own_slot(Sema *s, const Pointer *pointer) {
    if (!pointer->parent) return &pointer->cell->value;
    check_stack(&s->syntax, s->at);
    Value *whole = own_slot(s, pointer->parent);
    return whole ? own_part(s, whole, pointer) : NULL;
}

/* Keeps a text or a filled buffer at one byte an element. */
static bool store_byte(Sema *s, Value *whole, uint64_t index, Value byte) {
    bool is_filled = whole->kind == VALUE_REPEATED && whole->items[0].kind == VALUE_INTEGER;
    if (byte.type != s->types.u8 || byte.kind != VALUE_INTEGER || whole->type->kind != TYPE_ARRAY ||
        !(is_filled || whole->kind == VALUE_BYTES))
        return false;
    char *bytes = (char *)whole->bytes;
    if (is_filled || !whole->is_owned) {
        bytes = arena_allocate(&s->syntax.arena, whole->type->length);
        if (is_filled)
            memset(bytes, (int)whole->items[0].integer, whole->type->length);
        else
            memcpy(bytes, whole->bytes, whole->type->length);
        *whole =
            (Value){.type = whole->type, .kind = VALUE_BYTES, .is_owned = true, .bytes = bytes};
    }
    bytes[index] = (char)byte.integer;
    return true;
}

static Value with_slice_field(Sema *s, Value slice, uint64_t index, Value field) {
    Slice parts = slice.kind == VALUE_SLICE ? *slice.slice
                                            : (Slice){pointer_to_address(s, UNDEFINED_ADDRESS), 0};
    if (field.kind != VALUE_UNDEFINED && index) parts.length = (uint64_t)integer_bits(field);
    if (field.kind != VALUE_UNDEFINED && !index) parts.pointer = field.pointer;
    return value_slice(s, slice.type, parts.pointer, parts.length);
}

static void store_within(Sema *s, Value *whole, const Pointer *step, Value value) {
    if (step->kind == POINTER_TO_ELEMENT) {
        bool is_sentinel = step->index == whole->type->length;
        if (is_sentinel || store_byte(s, whole, step->index, value)) return;
    }
    Value *slot = own_part(s, whole, step);
    if (slot) {
        *slot = value;
    } else if (step->kind == POINTER_TO_BYTE) {
        check_byte_step(s, step);
        *whole = constant_insert(s, *whole, (int64_t)step->index, value);
    } else if (whole->type->kind == TYPE_POINTER) {
        *whole = with_slice_field(s, *whole, step->index, value);
    } else if (type_bit_size(s, step->type) >= type_bit_size(s, whole->variant->payload.type)) {
        *whole = value_variant(s, whole->type, (uint32_t)step->index, value);
    } else {
        *whole = constant_insert(s, *whole, 0, value);
    }
}

void memory_store(Sema *s, const Pointer *pointer, Value value) {
    if (spans_elements(s, pointer, value.type)) {
        for (uint64_t i = 0; i < value.type->length; i++)
            memory_store(s, pointer_to_element(s, pointer, value.type->child, (int64_t)i),
                         value_item(s, value, i));
        return;
    }
    pointer = settle(s, pointer, value.type);
    value = value_recast(s, value, pointer->type);
    if (!pointer->parent) {
        pointer->cell->value = value;
        return;
    }
    Value *whole = own_slot(s, pointer->parent);
    if (whole) {
        store_within(s, whole, pointer, value);
        return;
    }
    Value copy = memory_load(s, pointer->parent, pointer->parent->type);
    store_within(s, &copy, pointer, value);
    memory_store(s, pointer->parent, copy);
}
