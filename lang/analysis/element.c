/* `object[index]`: the elements of arrays, vectors and tuples, and those behind pointers. */
#include "lang/analysis/forms.h"
#include "lang/generic/generic.h"

Value length_of(Sema *s, Value object) {
    Type *type = type_is_pointer(object.type, POINTER_ONE) ? object.type->child : object.type;
    if (type_is_sequence(type)) return integer_from_u64(s, s->types.usize, type->length);
    if (type_is_tuple(type)) return value_integer(s->types.usize, type->record->field_count);
    if (!type_is_pointer(object.type, POINTER_SLICE)) return (Value){0};
    return require_defined(s, load(s, slice_part(s, object, SLICE_LENGTH)));
}

Value first_pointer(Sema *s, Value pointer) {
    Type *type = pointer.type, *element = type->child;
    if (type->pointer_size == POINTER_SLICE) return slice_part(s, pointer, SLICE_POINTER);
    if (type->pointer_size == POINTER_MANY) return pointer;
    Access access = type->access;
    const Value *sentinel = NULL;
    if (type->pointer_size == POINTER_C) {
        access.allows_zero = false;
    } else if (type_is_sequence(element)) {
        sentinel = element->sentinel;
        element = element->child;
    }
    Type *many = make_pointer_type(s, POINTER_MANY, element, access, sentinel);
    return recast_address(s, pointer, many);
}

Access element_access(Sema *s, Access access, Type *element, Value index) {
    if (!access.alignment || access.host_size) return access;
    if (type_is_dynamic(s, element)) return access_aligned(access, 0);
    uint64_t offset =
        type_size(s, element) * (is_constant(index) ? (uint64_t)integer_bits(index) : 1);
    return access_aligned(access, alignment_at(access_alignment(s, access, element), offset));
}

static Value element_reference(Sema *s, const Pointer *first, Type *element, Access access,
                               Value index) {
    return value_reference(element,
                           pointer_to_element(s, first, element, (int64_t)integer_bits(index)),
                           element_access(s, access, element, index));
}

static void require_runtime_elements(Sema *s, Type *element) {
    if (type_is_comptime_only(s, element))
        fail(s, "values of type '%s' must be comptime-known, but index value is runtime-known",
             type_text(s, element));
}

static Value pointer_element(Sema *s, Value pointer, Value index) {
    Type *element = pointer.type->child;
    Access access = pointer.type->access;
    if (pointer.type->pointer_size == POINTER_C) access.allows_zero = false;
    if (is_constant(pointer) && is_constant(index)) {
        Value first =
            require_defined(s, pointer.kind == VALUE_SLICE ? first_pointer(s, pointer) : pointer);
        return element_reference(s, first.pointer, element, access, index);
    }
    require_runtime_elements(s, element);
    tn_value base = emit(s, pointer);
    return value_place(element, tn_index(builder(s), base, emit(s, index)),
                       element_access(s, access, element, index));
}

/* Lanes that are packed into a host have no addresses, so run-time code reads the whole vector. */
static Value unpacked_lanes(Sema *s, Value vector, Value index) {
    if (location_cell(vector) && is_constant(index)) return vector;
    vector = outside_host(s, vector);
    return vector.access.host_size ? load(s, vector) : vector;
}

static Value sequence_element(Sema *s, Value sequence, Value index) {
    Type *type = sequence.type, *element = type->child;
    Value only;
    if (is_known_by_type(s, sequence, element, &only)) return only;
    if (sequence.access.host_size) sequence = unpacked_lanes(s, sequence, index);
    if (is_constant(index)) {
        uint64_t position = (uint64_t)integer_bits(index);
        if (is_constant(sequence)) return value_item(s, sequence, position);
        if (sequence.kind == VALUE_REFERENCE)
            return element_reference(s, sequence.pointer, element, sequence.access, index);
    }
    require_runtime_elements(s, element);
    if (type->kind == TYPE_ARRAY && type->length == 0) /* the library's may have other elements */
        return pointer_element(s, first_pointer(s, address_of(s, sequence)), index);
    if (sequence.kind == VALUE_RUNTIME && type->kind == TYPE_VECTOR)
        return value_runtime(element, tn_item(builder(s), sequence.runtime, emit(s, index)));
    const Cell *cell = location_cell(sequence);
    sequence = locate(s, cell && cell->is_mutable ? load(s, sequence) : sequence);
    tn_place place = emit_place(s, sequence);
    return value_place(element, tn_element(builder(s), place, emit(s, index)),
                       element_access(s, sequence.access, element, index));
}

/* Leaves a sequence, a tuple, or a pointer to many. */
static Value indexable(Sema *s, Value object) {
    Type *type = object.type, *inner = type_is_pointer(type, POINTER_ONE) ? type->child : type;
    if (type_is_sequence(inner) || type_is_tuple(inner))
        return inner == type ? object : dereference(s, load(s, object));
    if (type->kind != TYPE_POINTER || inner != type)
        fail(s, "type '%s' does not support indexing", type_text(s, type));
    object = load(s, object);
    /* Within @TypeOf nothing is read, so the address need not be a real one. */
    bool is_pretended = object.kind == VALUE_UNDEFINED && s->now.types_only && !s->now.comptime;
    return is_pretended ? value_runtime(type, emit(s, object)) : object;
}

Value element_within(Sema *s, Value object, Value index) {
    object = indexable(s, object);
    if (object.type->kind == TYPE_POINTER) return pointer_element(s, object, index);
    if (object.type->kind != TYPE_STRUCT) return sequence_element(s, object, index);
    if (!is_constant(index))
        fail(s, "unable to resolve comptime value: tuple field index must be comptime-known");
    return field_of(s, object, (uint32_t)index.integer);
}

static void check_index(Sema *s, const Type *type, Value index, Value length) {
    Operator within = type->sentinel ? OPERATOR_LE : OPERATOR_LT;
    const char *what = type->kind == TYPE_POINTER  ? "slice"
                       : type->kind == TYPE_STRUCT ? "tuple"
                                                   : "array";
    if (is_constant(length) && integer_bits(length) == 0 && !type->sentinel &&
        (is_constant(index) || type->kind != TYPE_POINTER))
        fail(s, "indexing into empty %s is not allowed", what);
    if (is_constant(length) && is_constant(index)) {
        if (!fold_comparison(within, index, length))
            fail(s, "index %s outside %s of length %s", value_name(s, index), what,
                 value_name(s, length));
    } else if (s->now.safety && type->kind != TYPE_STRUCT) {
        tn_value bound = emit(s, length);
        tn_value at = emit(s, index);
        tn_value holds = tn_compare(builder(s), type->sentinel ? TN_LE : TN_LT, at, bound);
        tn_check_with(located_builder(s), holds, "index out of bounds", "index {}, length {}",
                      TN_VALUES(at, bound));
    }
}

Value analyze_index(Sema *s, const Binary *node) {
    Value object = indexable(s, decay_dyn_array(s, analyze_object(s, node->left)));
    Value index =
        (type_is_tuple(object.type) ? evaluate : analyze_as)(s, node->right, s->types.usize);
    if (is_constant(index)) s->at = node->right->at;
    require_defined(s, index);
    bool is_unchecked_slice =
        object.kind == VALUE_RUNTIME && object.type->kind == TYPE_POINTER && !s->now.safety;
    Value length = is_unchecked_slice ? (Value){0} : length_of(s, object);
    if (length.type) check_index(s, object.type, index, length);
    return element_within(s, object, index);
}
