/* Which types are alike in memory, and the coercions among pointers that rest on that. */
#include "lang/analysis/coerce.h"
#include "lang/generic/generic.h"

static bool keeps_sentinel(Sema *s, const Value *to, const Value *from) {
    return !to || same_sentinel(s, to, from);
}

/* The pointers' elements are `to_element` and `from_element`. */
static bool keeps_access(Sema *s, Access to, Type *to_element, Access from, Type *from_element) {
    if ((from.is_const && !to.is_const) || (from.is_volatile && !to.is_volatile)) return false;
    if (from.host_size != to.host_size || from.bit_offset != to.bit_offset) return false;
    if (!to.alignment && !from.alignment) return true;
    if (!from.alignment && type_is_dynamic(s, from_element))
        return access_alignment(s, to, to_element) == 1;
    if (!to.alignment && type_is_dynamic(s, to_element)) return false;
    return access_alignment(s, from, from_element) >= access_alignment(s, to, to_element);
}

/* What is written through the new pointer must be readable through the old one. */
static bool pointee_coerces(Sema *s, const Type *pointer, Type *to, Type *from) {
    if (to == from) return true;
    if (to->kind == TYPE_ARRAY && from->kind == TYPE_ARRAY && !to->sentinel &&
        to->length == from->length)
        return pointee_coerces(s, pointer, to->child, from->child);
    return coerces_in_memory(s, to, from) &&
           (pointer->access.is_const || coerces_in_memory(s, from, to));
}

static bool pointers_alike(Sema *s, Type *to, Type *from, bool to_may_be_null,
                           bool from_may_be_null) {
    bool either_is_c = to->pointer_size == POINTER_C || from->pointer_size == POINTER_C;
    if (to->pointer_size != from->pointer_size &&
        (!either_is_c || to->pointer_size == POINTER_SLICE || from->pointer_size == POINTER_SLICE))
        return false;
    if (from_may_be_null && !to_may_be_null) return false;
    return (from->pointer_size == POINTER_C || keeps_sentinel(s, to->sentinel, from->sentinel)) &&
           pointee_coerces(s, to, to->child, from->child) &&
           keeps_access(s, to->access, to->child, from->access, from->child);
}

static bool functions_alike(Sema *s, Type *to, Type *from) {
    const Signature *a = to->signature, *b = from->signature;
    if (a->count != b->count || a->convention != b->convention ||
        a->is_variadic != b->is_variadic ||
        (a->is_generic != b->is_generic &&
         (type_is_runtime_function(s, to) || type_is_runtime_function(s, from))))
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        const Parameter *x = &a->parameters[i], *y = &b->parameters[i];
        if (x->is_comptime != y->is_comptime && !(x->type && type_is_comptime_only(s, x->type)))
            return false;
        if (x->is_noalias != y->is_noalias) return false;
        if (x->type && y->type && !coerces_in_memory(s, y->type, x->type)) return false;
    }
    if (!to->child || !from->child) return true;
    return from->child->kind == TYPE_NORETURN || coerces_in_memory(s, to->child, from->child);
}

static bool tuples_alike(Sema *s, Type *to, Type *from) {
    const Record *a = to->record, *b = from->record;
    if (!a->is_tuple || !b->is_tuple || a->field_count != b->field_count) return false;
    for (uint32_t i = 0; i < a->field_count; i++)
        if (a->fields[i].is_comptime || b->fields[i].is_comptime ||
            !coerces_in_memory(s, a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

static bool addresses_alike(Sema *s, Type *to, Type *from) {
    Type *a = to->kind == TYPE_OPTIONAL ? to->child : to,
         *b = from->kind == TYPE_OPTIONAL ? from->child : from;
    return pointers_alike(s, a, b, a != to || a->access.allows_zero,
                          b != from || b->access.allows_zero);
}

bool coerces_in_memory(Sema *s, Type *to, Type *from) {
    if (to == from) return true;
    check_stack(&s->syntax, s->at);
    if (type_is_address(to) && type_is_address(from)) return addresses_alike(s, to, from);
    if (to->kind != from->kind) return false;
    switch (to->kind) {
    case TYPE_INT:
    case TYPE_FLOAT: return to->bits == from->bits && to->is_signed == from->is_signed;
    case TYPE_POINTER:
        return pointers_alike(s, to, from, to->access.allows_zero, from->access.allows_zero);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return to->length == from->length && coerces_in_memory(s, to->child, from->child) &&
               same_sentinel(s, to->sentinel, from->sentinel);
    case TYPE_OPTIONAL:
        return type_is_address(to) == type_is_address(from) &&
               to->child->kind == from->child->kind && coerces_in_memory(s, to->child, from->child);
    case TYPE_ERROR_SET: return error_set_accepts(s, to, from);
    case TYPE_ERROR_UNION:
        return coerces_in_memory(s, to->child, from->child) &&
               error_set_accepts(s, to->error_set, from->error_set);
    case TYPE_FUNCTION: return functions_alike(s, to, from);
    case TYPE_STRUCT: return tuples_alike(s, to, from);
    default: return false;
    }
}

/* ---- Coercions that change the kind of pointer ---- */

/* From a pointer to an array, to a slice or a pointer to many of its elements. */
static bool array_decays(Sema *s, Type *to, Type *from) {
    Type *array = from->child;
    if (from->pointer_size != POINTER_ONE || array->kind != TYPE_ARRAY ||
        to->pointer_size == POINTER_ONE)
        return false;
    bool has_nothing_to_write =
        type_stored_length(array) == 0 ||
        (array->length == 0 && !to->sentinel && to->pointer_size == POINTER_SLICE);
    Access access = has_nothing_to_write ? to->access : from->access;
    return pointee_coerces(s, to, to->child, array->child) &&
           keeps_sentinel(s, to->sentinel, array->sentinel) &&
           keeps_access(s, to->access, to->child, access, array->child);
}

bool pointer_coerces(Sema *s, Type *to, Type *from) {
    Type *child = to->child;
    if (from->pointer_size == POINTER_SLICE) return false;
    if (array_decays(s, to, from) || pointers_alike(s, to, from, true, false)) return true;
    if (to->pointer_size != POINTER_ONE) return false;
    if (child == s->types.anyopaque)
        return !type_is_address(from->child) &&
               keeps_access(s, to->access, child, from->access, from->child);
    return from->pointer_size == POINTER_ONE && child->kind == TYPE_ARRAY && child->length == 1 &&
           !child->sentinel && pointee_coerces(s, to, child->child, from->child) &&
           keeps_access(s, to->access, child, from->access, from->child);
}

static Value same_address(Sema *s, Value pointer, Type *type) {
    if (pointer.type->access.allows_zero && !type->access.allows_zero &&
        !(s->now.comptime && is_weak_address(pointer))) {
        Value is_set = optional_has_value(s, pointer);
        if (is_constant(is_set) && !is_set.integer)
            fail(s, "null pointer casted to type '%s'", type_text(s, type));
        if (!is_constant(is_set) && s->now.safety)
            emit_check(s, is_set.runtime, "cast causes pointer to be null");
    }
    return recast_address(s, pointer, type);
}

static bool from_tuple_pointer(Sema *s, Value pointer, Type *type, Value *result) {
    uint32_t count = pointer.type->child->record->field_count;
    if (count > 0 && !type->access.is_const) return false;
    Type *array = type->pointer_size == POINTER_ONE
                      ? type->child
                      : make_array_type(s, type->child, count, type->sentinel);
    if (!try_coerce(s, load(s, dereference(s, pointer)), array, result)) return false;
    return try_coerce(s, address_of(s, *result), type, result);
}

static bool from_pointer(Sema *s, Value pointer, Type *type, Value *result) {
    Type *from = pointer.type;
    if (from->access.allows_zero && !type->access.allows_zero && from->pointer_size != POINTER_C)
        return false;
    if (from->pointer_size == POINTER_ONE && type_is_tuple(from->child) &&
        type->child != s->types.anyopaque)
        return from_tuple_pointer(s, pointer, type, result);
    if (type->pointer_size == POINTER_SLICE) {
        if (!array_decays(s, type, from)) return false;
        *result = slice_of(s, type, pointer, length_of(s, pointer));
        return true;
    }
    if (from->pointer_size == POINTER_SLICE)
        return from->sentinel && (type->sentinel || type->pointer_size == POINTER_C) &&
               try_coerce(s, first_pointer(s, pointer), type, result);
    if (!pointer_coerces(s, type, from)) return false;
    *result = same_address(s, pointer, type);
    return true;
}

static bool to_c_pointer(Sema *s, Value value, Type *type, Value *result) {
    if (value.type->kind == TYPE_NULL) value = value_integer(s->types.usize, 0);
    if (!type_is_integer(value.type)) return false;
    if (!try_coerce(s, value, value.type->is_signed ? s->types.isize : s->types.usize, &value))
        return false;
    *result = is_constant(value)
                  ? value_pointer(type, pointer_to_address(
                                            s, (uint64_t)integer_bits(require_defined(s, value))))
                  : emit_bit_cast(s, type, value.runtime);
    return true;
}

bool try_coerce_to_pointer(Sema *s, Value value, Type *type, Value *result) {
    if (value.kind == VALUE_FUNCTION) return try_coerce(s, address_of(s, value), type, result);
    if (value.type->kind == TYPE_POINTER && value.type->child->kind == TYPE_DYN_ARRAY &&
        type->pointer_size != POINTER_ONE) {
        Value slice = slice_of_dyn_array(s, value);
        if (slice.type != value.type)
            return try_coerce(s,
                              type->pointer_size == POINTER_SLICE ? slice : first_pointer(s, slice),
                              type, result);
    }
    if (value.type->kind == TYPE_POINTER) return from_pointer(s, value, type, result);
    if (type_is_address(value.type) && type->access.allows_zero && type_is_address(type) &&
        pointer_coerces(s, type, value.type->child)) {
        *result = recast_address(s, value, type);
        return true;
    }
    return type->pointer_size == POINTER_C && to_c_pointer(s, value, type, result);
}
