/* Loading, storing, and the way between locations and pointers, now and at run time. */
#include "lang/analysis/function.h"
#include "lang/generic/generic.h"

static Value load_from_cell(Sema *s, Value location, Cell *cell) {
    if (cell->declaration && cell->declaration->progress != FINISHED)
        declaration_finish(s, cell->declaration);
    bool is_whole = location.pointer->kind == POINTER_TO_CELL && cell->value.type == location.type;
    if (is_whole && !cell->value.is_owned) return cell->value;
    if (s->now.comptime || cell->is_mutable) return memory_load(s, location.pointer, location.type);
    Value value;
    if (memory_try_load(s, location.pointer, location.type, &value)) return value;
    return value_runtime(location.type, tn_load(builder(s), emit_place(s, location)));
}

bool is_known_by_type(Sema *s, Value whole, Type *part, Value *value) {
    return s->now.comptime && (whole.kind == VALUE_RUNTIME || whole.kind == VALUE_PLACE) &&
           type_only_value(s, part, value);
}

Value load_location(Sema *s, Value location) {
    Type *type = location.type;
    if (location.kind == VALUE_REFERENCE) {
        const Pointer *pointer = location.pointer;
        if (type_is_dyn_count(type)) return dyn_count_value(s, type);
        if (pointer->kind == POINTER_TO_FUNCTION)
            return (Value){.type = type, .kind = VALUE_FUNCTION, .function = pointer->function};
        Cell *cell = pointer->kind == POINTER_TO_CELL ? pointer->cell : pointer_cell(pointer);
        if (cell && type->kind != TYPE_OPAQUE) return load_from_cell(s, location, cell);
    }
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_FUNCTION)
        fail(s, "cannot load a value of type '%s'", type_text(s, type));
    Value only;
    if (s->now.comptime && type_only_value(s, type, &only)) return only;
    /* Such a union can still be asked for its tag. */
    if (s->now.comptime && type->kind == TYPE_UNION && type->record->is_tagged &&
        type_only_value(s, record_tag(s, type), &only))
        return value_stub(type);
    if (type->kind == TYPE_VOID) return value_void(s);
    return emit_unpacked(s, type, tn_load(builder(s), emit_place(s, location)));
}

static void store_in_cell(Sema *s, Value location, Cell *cell, Value value) {
    if (!cell->is_mutable) fail(s, "cannot assign to constant");
    if (!is_constant(value) && !type_only_value(s, value.type, &value))
        fail(s, "cannot store runtime value in compile time variable");
    if (s->now.runtime_depth > cell->runtime_depth)
        fail(s, "store to comptime variable depends on runtime condition");
    s->variable_changes += cell->number <= s->watched_variables;
    if (location.pointer->kind == POINTER_TO_CELL && location.pointer->type == value.type &&
        !value.is_owned)
        cell->value = value;
    else
        memory_store(s, location.pointer, value);
}

void store(Sema *s, Value location, Value value) {
    if (!is_location(location) || location.access.is_const) fail(s, "cannot assign to constant");
    value = coerce(s, value, location.type);
    Cell *cell = location_cell(location);
    if (cell) {
        store_in_cell(s, location, cell, value);
    } else if (value.type->kind != TYPE_VOID) {
        tn_place place = emit_place(s, location);
        if (constant_is_sparse(s, value))
            write_sparse(s, place, value);
        else
            tn_store(builder(s), place, emit_part(s, value, location.access.host_size));
    }
}

/* ---- Giving a value an address ---- */

typedef struct ConstantKey {
    Sema *s;
    Value value;
} ConstantKey;

static bool holds_constant(const void *key, const void *item) {
    const ConstantKey *wanted = key;
    return value_same(wanted->s, ((const Pointer *)item)->cell->value, wanted->value);
}

static const Pointer *interned_cell(Sema *s, Value constant) {
    /* Interning takes time at each step of an array's growth, and lowering merges equal cells. */
    enum { LONGEST_INTERNED = 256 };
    Type *type = constant.type;
    if (type->kind == TYPE_ARRAY && type->length > LONGEST_INTERNED)
        return pointer_to_cell(s, constant, false);
    if (constant.kind == VALUE_BYTES && type->sentinel && integer_bits(*type->sentinel) == 0)
        return value_string(s, intern(&s->syntax.names, constant.bytes, type->length)).pointer;
    uint64_t hash = value_hash(s, constant);
    const Pointer *pointer =
        pool_find(&s->cells, hash, holds_constant, &(ConstantKey){s, constant});
    if (pointer) return pointer;
    pointer = pointer_to_cell(s, constant, false);
    pool_add(s, &s->cells, hash, (void *)pointer);
    return pointer;
}

/* Equal constants share a cell. A table that is indexed again and again is hashed only once. */
static const Pointer *constant_cell(Sema *s, Value constant) {
    if (constant.kind != VALUE_ITEMS && constant.kind != VALUE_BYTES)
        return interned_cell(s, constant);
    const Pointer *pointer = (const Pointer *)map_get(&s->constants, (uintptr_t)constant.items);
    if (pointer && pointer->type == constant.type) return pointer;
    pointer = interned_cell(s, constant);
    map_set(&s->syntax.heap, &s->constants, (uintptr_t)constant.items, (uintptr_t)pointer);
    return pointer;
}

Value locate(Sema *s, Value value) {
    Access access = {.is_const = true};
    if (value.kind == VALUE_REFERENCE && value.type->kind == TYPE_FUNCTION &&
        pointer_cell(value.pointer))
        value = load(s, value); /* a constant that names a function */
    if (is_location(value)) return value;
    bool is_empty = value.type->kind == TYPE_ARRAY && value.type->length == 0;
    if (is_constant(value) && !s->now.comptime && !is_empty && type_is_dynamic(s, value.type))
        value = value_runtime(value.type, emit(s, value));
    if (value.kind == VALUE_RUNTIME)
        return value_place(value.type, tn_value_place(builder(s), value.runtime), access);
    if (value.kind != VALUE_FUNCTION)
        return value_reference(value.type, constant_cell(s, value), access);
    function_require(s, value.function);
    return value_reference(value.type, pointer_to_function(s, value.function),
                           access_aligned(access, value.function->alignment));
}

Value runtime_location(Sema *s, Value value) {
    if (value.kind != VALUE_REFERENCE || s->now.comptime || pointer_cell(value.pointer))
        return value;
    return value_place(value.type, emit_place(s, value), value.access);
}

/* On a little-endian target, a packed field that is whole bytes has an address of its own. */
static bool lies_in_whole_bytes(Sema *s, Value field) {
    uint64_t bits = type_bit_size(s, field.type);
    return field.access.bit_offset % 8 == 0 && bits > 0 && bits == 8 * type_size(s, field.type) &&
           !tn_context_target(s->cx)->big_endian;
}

static Value address_of_bytes(Sema *s, Value field) {
    Access access = field.access;
    uint32_t offset = access.bit_offset / 8;
    access.bit_offset = access.host_size = 0;
    access = access_aligned(access, alignment_at(access_alignment(s, access, field.type), offset));
    Type *type = make_pointer_type(s, POINTER_ONE, field.type, access, NULL);
    if (field.kind == VALUE_REFERENCE)
        return value_pointer(type, pointer_moved(s, field.pointer, offset, field.type));
    Type *bytes = make_pointer_type(s, POINTER_MANY, s->types.u8, (Access){0}, NULL);
    Value host = emit_bit_cast(s, bytes, tn_address(builder(s), field.place));
    return emit_bit_cast(
        s, type, advance_pointer(s, host, value_integer(s->types.usize, offset), false).runtime);
}

Value outside_host(Sema *s, Value location) {
    bool is_apart = location.access.host_size && lies_in_whole_bytes(s, location);
    return is_apart ? dereference(s, address_of_bytes(s, location)) : location;
}

Value address_of(Sema *s, Value value) {
    Value location = locate(s, value);
    if (location.access.is_bit_field) fail(s, "cannot take the address of a C bit-field");
    if (location.access.host_size && lies_in_whole_bytes(s, location))
        return address_of_bytes(s, location);
    Type *type = make_pointer_type(s, POINTER_ONE, location.type, location.access, NULL);
    if (location.kind == VALUE_REFERENCE) return value_pointer(type, location.pointer);
    return emit_bit_cast(s, type, tn_address(builder(s), location.place));
}

Value dereference(Sema *s, Value pointer) {
    Type *type = pointer.type;
    Access access = type->access;
    if (type->pointer_size == POINTER_C) access.allows_zero = false;
    if (pointer.kind == VALUE_UNDEFINED) {
        Value only;
        if (!type_only_value(s, type->child, &only)) fail(s, "cannot dereference undefined value");
        return locate(s, only);
    }
    if (pointer.kind == VALUE_POINTER) return value_reference(type->child, pointer.pointer, access);
    if (type->pointer_size == POINTER_C && s->now.safety)
        emit_check(s, optional_has_value(s, pointer).runtime, "attempt to use null value");
    return value_place(type->child, tn_deref(builder(s), pointer.runtime), access);
}

Value recast_address(Sema *s, Value pointer, Type *type) {
    return is_constant(pointer) ? value_recast(s, pointer, type)
                                : emit_bit_cast(s, type, pointer.runtime);
}
