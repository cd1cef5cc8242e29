/* Casts of pointers. Those written around one another are one cast, with one result type. */
#include "lang/analysis/safety.h"
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"

/* The pointer or slice type itself, or the one in an optional. */
static Type *pointer_within(Sema *s, Type *type) {
    Type *pointer = type->kind == TYPE_OPTIONAL ? type->child : type;
    if (pointer->kind != TYPE_POINTER) fail_expected(s, "pointer type", type);
    return pointer;
}

/* Unlike other results, a pointer keeps the optional that costs it nothing. */
static Type *pointer_result(Sema *s, const Invocation *call) {
    Type *pointer = pointer_within(s, result_type(s, call));
    for (Type *type = call->want; type != pointer; type = type->child)
        if (type->kind == TYPE_OPTIONAL && type->child == pointer && !pointer->access.allows_zero)
            return type;
    return pointer;
}

static bool may_be_null(const Type *type) {
    return type->kind == TYPE_OPTIONAL || type->access.allows_zero;
}

static bool is_slice(Sema *s, Type *type) {
    return pointer_within(s, type)->pointer_size == POINTER_SLICE;
}

/* Whether the pointer has its pointee's alignment, and that is known only at run time. */
static bool is_aligned_dynamically(Sema *s, Type *type) {
    Type *pointer = pointer_within(s, type);
    return !pointer->access.alignment && type_is_dynamic(s, pointer->child);
}

/* As much as is sure now. */
static uint32_t promised_alignment(Sema *s, Type *type) {
    if (is_aligned_dynamically(s, type)) return 1;
    Type *pointer = pointer_within(s, type);
    bool is_code = pointer->child->kind == TYPE_FUNCTION && !pointer->access.alignment;
    return is_code ? 1 : access_alignment(s, pointer->access, pointer->child);
}

/* The address of a constant, if it is a plain number. */
static bool known_address(Sema *s, Value pointer, uint64_t *address) {
    if (pointer.kind == VALUE_VARIANT) pointer = pointer.variant->payload;
    *address = 0;
    return pointer.kind == VALUE_NULL ||
           (pointer.kind == VALUE_POINTER && pointer_address(s, pointer.pointer, address));
}

static Value address_number(Sema *s, Value pointer) {
    uint64_t address;
    if (pointer.kind == VALUE_UNDEFINED) return value_undefined(s->types.usize);
    if (known_address(s, pointer, &address)) return usize_value(s, address);
    return emit_bit_cast(s, s->types.usize, emit(s, pointer));
}

static void check_not_null(Sema *s, Value address, Type *type) {
    if (address.kind == VALUE_INTEGER && address.integer == 0)
        fail(s, "pointer type '%s' does not allow address zero", type_text(s, type));
    if (!is_constant(address) && s->now.safety)
        emit_check(s, compare(s, OPERATOR_NE, address, usize_value(s, 0)).runtime,
                   "cast causes pointer to be null");
}

static void check_multiple(Sema *s, Value address, Value alignment) {
    Value mask = arithmetic(s, OPERATOR_SUB_WRAP, alignment, usize_value(s, 1));
    Value excess = arithmetic(s, OPERATOR_AND, address, mask);
    emit_check_of_two(s, emit(s, compare(s, OPERATOR_EQ, excess, usize_value(s, 0))),
                      "incorrect alignment", "address {}, alignment {}", address, alignment);
}

static void check_aligned(Sema *s, Value address, Type *type) {
    if (s->now.safety && !s->now.comptime && is_aligned_dynamically(s, type))
        check_multiple(s, address, alignment_value(s, pointer_within(s, type)->child));
    uint32_t alignment = promised_alignment(s, type);
    if (alignment == 1 || address.kind == VALUE_UNDEFINED) return;
    if (is_constant(address) && integer_bits(address) % alignment)
        fail(s, "pointer address 0x%llX is not aligned to %u bytes",
             (unsigned long long)integer_bits(address), alignment);
    if (!is_constant(address) && s->now.safety)
        check_multiple(s, address, usize_value(s, alignment));
}

/* Whether there is an address to check, without making run-time code where there may be none. */
static bool can_check(Sema *s, Value pointer) {
    uint64_t address;
    if (known_address(s, pointer, &address)) return true;
    return s->now.safety && !is_constant(pointer);
}

/* No constant points into a dynamic type, whose parts have no offsets yet. */
static Value retype_pointer(Sema *s, Type *type, Value pointer) {
    if (type_is_dynamic(s, pointer_within(s, type)->child))
        return emit_bit_cast(s, type, emit(s, pointer));
    return recast_address(s, pointer, type);
}

/* Neither is a slice. */
static Value cast_address(Sema *s, Type *type, Value pointer, bool raises_alignment) {
    if (may_be_null(pointer.type) && !may_be_null(type) && can_check(s, pointer))
        check_not_null(s, address_number(s, pointer), type);
    if (raises_alignment && can_check(s, pointer))
        check_aligned(s, address_number(s, pointer), type);
    return retype_pointer(s, type, pointer);
}

/* How many elements of `slice` cover what `source` points to. */
static Value covering_length(Sema *s, Type *slice, Value source) {
    Type *from = source.type->child;
    Value length = usize_value(s, 1);
    if (type_is_pointer(source.type, POINTER_SLICE)) {
        length = length_of(s, source);
    } else if (!type_is_pointer(source.type, POINTER_ONE) || from->kind == TYPE_OPAQUE) {
        fail(s, "cannot infer length of slice from '%s'", type_text(s, source.type));
    } else if (from->kind == TYPE_ARRAY) {
        length = usize_value(s, from->length);
        from = from->child;
    }
    if (types_alike(s, from, slice->child)) return length;
    Value old_size = size_value(s, from), new_size = size_value(s, slice->child);
    if (is_constant(old_size) && is_constant(new_size) && value_same(s, old_size, new_size))
        return length;
    if (is_constant(new_size) && integer_bits(new_size) == 0)
        fail(s, "cannot infer length of slice of zero-bit '%s'", type_text(s, slice->child));
    Value bytes = arithmetic(s, OPERATOR_MUL, length, old_size);
    return arithmetic(s, OPERATOR_DIV_EXACT, bytes, new_size);
}

static Value cast_to_slice(Sema *s, Type *type, Value source, bool raises_alignment) {
    Value length = covering_length(s, type, source), first = source;
    if (type_is_pointer(source.type, POINTER_SLICE)) first = first_pointer(s, source);
    Type *many = make_pointer_type(s, POINTER_MANY, type->child, type->access, type->sentinel);
    if (raises_alignment && s->now.safety && !is_constant(first)) {
        /* An empty slice may point anywhere, so its address is multiplied away. */
        Value is_filled = arithmetic(s, OPERATOR_MIN, length, usize_value(s, 1));
        Value address = arithmetic(s, OPERATOR_MUL_WRAP, address_number(s, first), is_filled);
        check_aligned(s, address, type);
    }
    return slice_of(s, type, retype_pointer(s, many, first), length);
}

static Value cast_pointer(Sema *s, Type *type, Value source, bool raises_alignment);

static Value cast_optional_slice(Sema *s, Type *type, Value source, bool raises_alignment) {
    Value has_value = optional_has_value(s, source);
    bool keeps_null =
        type->kind == TYPE_OPTIONAL || (type->access.allows_zero && !is_slice(s, type));
    Value null = value_recast(s, value_null(NULL), type);
    if (is_constant(has_value) && !has_value.integer) {
        if (keeps_null) return null;
        fail(s, "null pointer casted to type '%s'", type_text(s, type));
    }
    if (is_constant(has_value) || !keeps_null) {
        if (!is_constant(has_value) && s->now.safety)
            emit_check(s, has_value.runtime, "cast causes pointer to be null");
        return cast_pointer(s, type, optional_payload(s, source), raises_alignment);
    }
    Value result = emit_temporary(s, type);
    store(s, result, null);
    tn_block present = tn_block_new(builder(s)), done = tn_block_new(builder(s));
    tn_branch(builder(s), has_value.runtime, present, done);
    tn_position(builder(s), present);
    store(s, result, cast_pointer(s, type, optional_payload(s, source), raises_alignment));
    tn_jump(builder(s), done);
    tn_position(builder(s), done);
    return load(s, result);
}

static Value cast_pointer(Sema *s, Type *type, Value source, bool raises_alignment) {
    if (source.kind == VALUE_UNDEFINED) return value_undefined(type);
    if (source.type->kind == TYPE_OPTIONAL && (!type_is_address(source.type) || is_slice(s, type)))
        return cast_optional_slice(s, type, source, raises_alignment);
    if (is_slice(s, type))
        return coerce(s, cast_to_slice(s, pointer_within(s, type), source, raises_alignment), type);
    if (is_slice(s, source.type)) source = first_pointer(s, source);
    return cast_address(s, type, source, raises_alignment);
}

static _Noreturn void fail_needing(Sema *s, const Invocation *call, const char *problem,
                                   const char *cast) {
    report_error(&s->syntax, call->at, "@%s %s", call->name, problem);
    report_note(&s->syntax, call->at, "use @%s to allow this", cast);
    fail_reported(s);
}

static void check_qualifiers(Sema *s, const Invocation *call, int casts, Type *to, Type *from) {
    if (from->access.is_const && !to->access.is_const && !(casts & CASTS_CONST))
        fail_needing(s, call, "discards const qualifier", "constCast");
    if (from->access.is_volatile && !to->access.is_volatile && !(casts & CASTS_VOLATILE))
        fail_needing(s, call, "discards volatile qualifier", "volatileCast");
}

/* The same kind of pointer, optional or not, with another access. */
static Type *with_access(Sema *s, Type *type, Access access) {
    if (type->kind == TYPE_OPTIONAL)
        return make_optional_type(s, with_access(s, type->child, access));
    return make_pointer_type(s, type->pointer_size, type->child, access, type->sentinel);
}

static Type *unqualified(Sema *s, Type *type, int casts) {
    Access access = pointer_within(s, type)->access;
    if (casts & CASTS_CONST) access.is_const = false;
    if (casts & CASTS_VOLATILE) access.is_volatile = false;
    return with_access(s, type, access);
}

/* With no @ptrCast among the casts, the pointee and the kind of pointer are left for coercion. */
static Type *realigned(Sema *s, Type *source, Type *result) {
    Type *pointer = pointer_within(s, source);
    Access access = access_aligned(pointer->access, promised_alignment(s, result));
    return with_access(s, may_be_null(result) ? source : pointer, access);
}

/* How many bytes the address in a pointer to a packed field lies after that in its parent's. */
static Value host_distance(Sema *s, const Type *parent, uint32_t index, const Type *field) {
    uint64_t bits = parent->access.bit_offset + field_offset_in_bits(s, parent->child, index);
    return usize_value(s, (bits - min_u64(bits, field->access.bit_offset)) / 8);
}

/* The `record` that lies `bits` into a packed `whole`. */
static Value packed_part(Sema *s, Value whole, uint64_t bits, Type *record) {
    if (whole.type == record) return whole;
    for (uint32_t i = 0; type_is_packed(whole.type) && i < whole.type->record->field_count; i++) {
        Type *part = field_type(s, whole.type, i);
        uint64_t within = bits - field_offset_in_bits(s, whole.type, i);
        if (type_is_packed(part) && within < type_bit_size(s, part))
            return packed_part(s, field_of(s, whole, i), within, record);
    }
    fail(s, "pointer does not lead to a field of '%s'", type_text(s, record));
}

/* The field is whole bytes of a host, in which its parent has no address of its own. */
static Value packed_parent(Sema *s, const Pointer *field, Type *pointer, uint32_t index) {
    Value host = value_reference(field->parent->type, field->parent, (Access){0});
    uint64_t bits = 8 * field->index - field_offset_in_bits(s, pointer->child, index);
    return recast_address(s, address_of(s, packed_part(s, host, bits, pointer->child)), pointer);
}

/* Where the layout is not fixed, no field's pointer can pass for another's. */
static void check_field_step(Sema *s, const Pointer *field, Type *record, uint32_t index) {
    if (field->kind != POINTER_TO_FIELD || field->parent->type != record || field->index == index ||
        record->kind != TYPE_STRUCT || record->record->layout != LAYOUT_AUTO)
        return;
    const Field *fields = record->record->fields;
    fail(s, "pointer leads to field '%s' of '%s', not to '%s'",
         text_of(s, fields[field->index].name), type_text(s, record),
         text_of(s, fields[index].name));
}

static Value parent_pointer(Sema *s, const Invocation *call, int casts, Type *type) {
    Type *pointer = pointer_within(s, type), *record = pointer->child;
    uint32_t index = evaluate_field(s, record, call->arguments[0]);
    Value field = analyze(s, call->arguments[1], NULL);
    Type *given = pointer_within(s, field.type);
    if (record->record->fields[index].is_comptime)
        fail(s, "cannot get @fieldParentPtr of a comptime field");
    if (is_slice(s, given) || !coerces_in_memory(s, field_type(s, record, index), given->child))
        fail_at(s, call->arguments[1]->at, "expected a pointer to '%s', found '%s'",
                type_text(s, field_type(s, record, index)), type_text(s, field.type));
    check_qualifiers(s, call, casts, pointer, given);
    if (is_constant(field)) {
        field = require_defined(s, value_recast(s, field, given));
        if (pointer->access.host_size && field.pointer->kind == POINTER_TO_BYTE)
            return packed_parent(s, field.pointer, pointer, index);
        check_field_step(s, field.pointer, record, index);
        return value_pointer(pointer, pointer_to_parent(s, field.pointer, record, index));
    }
    Value offset = type_is_packed(record) ? host_distance(s, pointer, index, given)
                                          : offset_value(s, record, index);
    Value bytes = retype_pointer(
        s, make_pointer_type(s, POINTER_MANY, s->types.u8, (Access){0}, NULL), field);
    return emit_bit_cast(s, pointer, advance_pointer(s, bytes, offset, true).runtime);
}

Value builtin_pointer_cast(Sema *s, const Invocation *call) {
    Invocation inner = *call;
    int casts = call->variant;
    while (inner.variant != CASTS_TO_PARENT && pointer_cast_of(s, inner.arguments[0])) {
        inner = invocation_of(s, AS(const BuiltinCall, inner.arguments[0]), call->want);
        if (casts & inner.variant) fail_at(s, inner.at, "redundant @%s", inner.name);
        casts |= inner.variant;
    }
    if (!(casts & ~(CASTS_CONST | CASTS_VOLATILE))) {
        Value source = analyze(s, inner.arguments[0], NULL);
        return cast_pointer(s, unqualified(s, source.type, casts), source, false);
    }
    Type *type = pointer_result(s, call);
    if (casts & CASTS_TO_PARENT) return parent_pointer(s, &inner, casts, type);

    Value source = analyze(s, inner.arguments[0], NULL);
    Type *from = pointer_within(s, source.type);
    if (!(casts & CASTS_POINTEE)) type = realigned(s, unqualified(s, source.type, casts), type);
    if (type == source.type) return source;
    check_qualifiers(s, call, casts, pointer_within(s, type), from);
    bool raises_alignment = promised_alignment(s, type) > promised_alignment(s, from) ||
                            (is_aligned_dynamically(s, type) && !is_aligned_dynamically(s, from));
    if (raises_alignment && !(casts & CASTS_ALIGNMENT))
        fail_needing(s, call, "increases pointer alignment", "alignCast");
    return cast_pointer(s, type, source, raises_alignment);
}

static Value address_from_number(Sema *s, Type *type, Value address) {
    if (address.kind == VALUE_UNDEFINED) return value_undefined(type);
    if (!may_be_null(type)) check_not_null(s, address, type);
    check_aligned(s, address, type);
    if (!is_constant(address) || type_is_dynamic(s, pointer_within(s, type)->child))
        return emit_bit_cast(s, type, emit(s, address));
    return value_recast(
        s, value_pointer(NULL, pointer_to_address(s, (uint64_t)integer_bits(address))), type);
}

/* Between a pointer and its address, either way, and lane by lane for vectors. */
static Value convert_address(Sema *s, Type *type, Value operand) {
    if (type->kind == TYPE_INT) return address_number(s, operand);
    if (type->kind != TYPE_VECTOR) return address_from_number(s, type, operand);
    Value *lanes = SCRATCH_ARRAY(s, Value, type->length);
    for (uint64_t i = 0; i < type->length; i++)
        lanes[i] =
            convert_address(s, type->child, load(s, element_within(s, operand, usize_value(s, i))));
    return aggregate_of(s, type, lanes, type->length);
}

Value builtin_int_from_pointer(Sema *s, const Invocation *call) {
    Value pointer = analyze(s, call->arguments[0], NULL);
    if (!type_is_address(type_scalar(pointer.type))) fail_expected(s, "pointer", pointer.type);
    return convert_address(s, type_shaped(s, s->types.usize, pointer.type), pointer);
}

Value builtin_pointer_from_int(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    if (type->kind != TYPE_VECTOR) type = pointer_result(s, call);
    if (is_slice(s, type_scalar(type)))
        fail(s, "integer cannot be converted to slice type '%s'", type_text(s, type));
    return convert_address(s, type,
                           analyze_as(s, call->arguments[0], type_shaped(s, s->types.usize, type)));
}
