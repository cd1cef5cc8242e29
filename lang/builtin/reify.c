/* @Type: the type that a std.builtin.Type describes. */
#include "lang/builtin/invocation.h"

static Value part(Sema *s, Value info, const char *name) {
    return require_known(s,
                         value_item(s, info, (uint64_t)field_find(s, info.type, name_of(s, name))));
}

static Type *type_part(Sema *s, Value info, const char *name) {
    Value value = part(s, info, name);
    if (value.kind == VALUE_NULL) return NULL;
    return value.kind == VALUE_VARIANT ? require_known(s, value.variant->payload).as_type
                                       : value.as_type;
}

static uint64_t number_part(Sema *s, Value info, const char *name) {
    return (uint64_t)integer_bits(coerce(s, part(s, info, name), make_int_type(s, false, 64)));
}

/* Zero for the alignment that the type has anyway, so that the result equals a written type. */
static uint32_t alignment_part(Sema *s, Value info, Type *type) {
    uint64_t alignment = number_part(s, info, "alignment");
    if (alignment && (!is_power_of_two(alignment) || alignment > 1 << 28))
        fail(s, "alignment value '%llu' is not a power of two up to 2^28",
             (unsigned long long)alignment);
    return alignment && alignment != type_alignment(s, type) ? (uint32_t)alignment : 0;
}

/* What a `?*const anyopaque` points to, or NULL. */
static const Value *erased_part(Sema *s, Value info, const char *name, Type *type) {
    Value pointer = part(s, info, name);
    if (pointer.kind == VALUE_NULL) return NULL;
    pointer = require_known(s, pointer.variant->payload);
    Value *value = items_new(s, 1);
    *value = load(s, value_reference(type, pointer.pointer, (Access){.is_const = true}));
    if (!is_constant(*value)) require_known(s, *value);
    return value;
}

/* The elements of a slice, as an array. */
static Value elements_of(Sema *s, Value slice) {
    Type *array =
        make_array_type(s, slice.type->child, require_known(s, slice).slice->length, NULL);
    if (array->length > UINT32_MAX) fail(s, "too many fields");
    if (array->length == 0) return value_undefined(array);
    return require_known(s,
                         load(s, value_reference(array, slice.slice->pointer, slice.type->access)));
}

static Type *reify_pointer(Sema *s, Value info) {
    Type *child = type_part(s, info, "child");
    PointerSize size = (PointerSize)part(s, info, "size").integer;
    const Value *sentinel = erased_part(s, info, "sentinel_ptr", child);
    if (sentinel && (size == POINTER_ONE || size == POINTER_C))
        fail(s, "sentinels are only allowed on slices and unknown-length pointers");
    Access access = {.is_const = part(s, info, "is_const").integer,
                     .is_volatile = part(s, info, "is_volatile").integer,
                     .allows_zero = part(s, info, "is_allowzero").integer};
    return make_pointer_type(s, size, child, access_aligned(access, alignment_part(s, info, child)),
                             sentinel);
}

static Type *reify_error_set(Sema *s, Value info) {
    if (info.kind == VALUE_NULL) return s->types.anyerror;
    Value errors = elements_of(s, info.variant->payload);
    uint32_t count = (uint32_t)errors.type->length, *codes = SCRATCH_ARRAY(s, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        codes[i] = error_code(s, value_text(s, part(s, value_item(s, errors, i), "name")));
    return make_error_set_type(s, codes, count);
}

static Type *reify_function(Sema *s, Value info) {
    Type *result = type_part(s, info, "return_type");
    if (part(s, info, "is_generic").integer || !result)
        fail(s, "@Type cannot make a generic function type");
    Value described = elements_of(s, part(s, info, "params"));
    uint32_t count = (uint32_t)described.type->length;
    Parameter *parameters = SCRATCH_ARRAY(s, Parameter, count);
    for (uint32_t i = 0; i < count; i++) {
        Value each = value_item(s, described, i);
        parameters[i] = (Parameter){.type = type_part(s, each, "type"),
                                    .is_noalias = part(s, each, "is_noalias").integer};
        if (!parameters[i].type) fail(s, "@Type cannot make a generic function type");
    }
    Signature signature = {parameters, count,
                           (Convention)part(s, info, "calling_convention").integer,
                           .is_variadic = part(s, info, "is_var_args").integer};
    return make_function_type(s, result, signature);
}

/* ---- Records ---- */

static Field read_field(Sema *s, TypeKind kind, const Record *record, Value info) {
    Field field = {.name = value_text(s, part(s, info, "name"))};
    if (kind == TYPE_ENUM) {
        field.value = coerce(s, part(s, info, "value"), record->tag);
        return field;
    }
    field.type = type_part(s, info, "type");
    if (field.type->kind == TYPE_OPAQUE)
        fail(s, "opaque types have unknown size and cannot be embedded directly");
    if (record->layout == LAYOUT_EXTERN && !type_is_extern(s, field.type))
        fail(s, "extern types cannot contain fields of type '%s'", type_text(s, field.type));
    if (record->layout == LAYOUT_PACKED && !type_is_packable(s, field.type))
        fail(s, "packed types cannot contain fields of type '%s'", type_text(s, field.type));
    if (record->layout != LAYOUT_PACKED) field.alignment = alignment_part(s, info, field.type);
    if (kind == TYPE_UNION) return field;
    const Value *value = erased_part(s, info, "default_value_ptr", field.type);
    if (value) field.value = *value;
    field.is_comptime = part(s, info, "is_comptime").integer;
    if (field.is_comptime && !value) fail(s, "comptime field without default initialization value");
    return field;
}

static void read_fields(Sema *s, TypeKind kind, Record *record, Value info) {
    Value described = elements_of(s, part(s, info, "fields"));
    record->field_count = (uint32_t)described.type->length;
    record->fields = NEW_ARRAY(s, Field, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++)
        record->fields[i] = read_field(s, kind, record, value_item(s, described, i));
}

static Type *reify_tuple(Sema *s, const Record *record) {
    if (record->layout != LAYOUT_AUTO) fail(s, "tuples cannot be extern or packed");
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (field->name != name_of(s, syntax_format(&s->syntax, "%u", i)))
            fail(s, "tuple field name '%s' does not match field index %u", text_of(s, field->name),
                 i);
        if (field->value.type && !field->is_comptime)
            fail(s, "non-comptime tuple fields cannot specify default initialization value");
        record->fields[i].alignment = 0;
    }
    return make_tuple_type(s, record->fields, record->field_count);
}

/* After the call that returns it, or the declaration that holds it. */
static const char *reified_name(Sema *s) {
    const Frame *frame = s->now.frame;
    if (frame->function) return function_name(s, frame->function);
    const char *own = s->task && s->task->name ? text_of(s, s->task->name) : "@Type";
    return syntax_format(&s->syntax, "%s.%s", type_text(s, frame->space->type), own);
}

static void check_fields(Sema *s, Type *type) {
    const Record *record = type->record;
    for (uint32_t i = 0; i < record->field_count; i++) {
        Name name = record->fields[i].name;
        if (field_find(s, type, name) != (int32_t)i)
            fail(s, "duplicate field name '%s'", text_of(s, name));
        if (type->kind == TYPE_ENUM && enum_index(s, enum_value(s, type, i)) != (int32_t)i)
            fail(s, "enum tag value %s already taken", integer_text(s, enum_value(s, type, i)));
        if (record->is_tagged && field_find(s, record->tag, name) != (int32_t)i)
            fail(s, "union field '%s' is not field %u of enum '%s'", text_of(s, name), i,
                 type_text(s, record->tag));
    }
    if (record->is_tagged && record->tag->record->field_count != record->field_count)
        fail(s, "enum fields missing in union");
}

static Type *reify_record(Sema *s, TypeKind kind, Value info) {
    if (part(s, info, "decls").slice->length) fail(s, "reified types must have no decls");
    Record record = {.name = reified_name(s)};
    if (kind == TYPE_OPAQUE) return type_reified(s, kind, &record);
    record.tag = type_part(s, info, kind == TYPE_STRUCT ? "backing_integer" : "tag_type");
    if (record.tag &&
        (kind == TYPE_UNION ? record.tag->kind != TYPE_ENUM : !type_is_integer(record.tag)))
        fail_expected(s, kind == TYPE_UNION ? "enum tag type" : "integer type", record.tag);
    if (kind == TYPE_ENUM)
        record.is_non_exhaustive = !part(s, info, "is_exhaustive").integer;
    else
        record.layout = (Layout)part(s, info, "layout").integer;
    record.is_tagged = kind == TYPE_UNION && record.tag;
    read_fields(s, kind, &record, info);
    if (kind == TYPE_STRUCT && part(s, info, "is_tuple").integer) return reify_tuple(s, &record);
    Type *type = type_reified(s, kind, &record);
    check_fields(s, type);
    return type;
}

static Type *reify(Sema *s, TypeKind kind, Value info) {
    switch (kind) {
    case TYPE_TYPE: return s->types.type;
    case TYPE_VOID: return s->types.void_type;
    case TYPE_BOOL: return s->types.bool_type;
    case TYPE_NORETURN: return s->types.noreturn;
    case TYPE_COMPTIME_FLOAT: return s->types.comptime_float;
    case TYPE_COMPTIME_INT: return s->types.comptime_int;
    case TYPE_UNDEFINED: return s->types.undefined;
    case TYPE_NULL: return s->types.null;
    case TYPE_ENUM_LITERAL: return s->types.enum_literal;
    case TYPE_INT:
        return make_int_type(s, part(s, info, "signedness").integer == 0,
                             (uint32_t)number_part(s, info, "bits"));
    case TYPE_FLOAT: {
        uint32_t bits = (uint32_t)number_part(s, info, "bits");
        if (bits != 80 && (bits < 16 || bits > 128 || !is_power_of_two(bits)))
            fail(s, "%u-bit float unsupported", bits);
        return make_float_type(s, bits);
    }
    case TYPE_POINTER: return reify_pointer(s, info);
    case TYPE_ARRAY: {
        Type *child = type_part(s, info, "child");
        return make_array_type(s, child, number_part(s, info, "len"),
                               erased_part(s, info, "sentinel_ptr", child));
    }
    case TYPE_VECTOR:
        return make_vector_type(s, type_part(s, info, "child"), number_part(s, info, "len"));
    case TYPE_OPTIONAL: return make_optional_type(s, type_part(s, info, "child"));
    case TYPE_ERROR_UNION: {
        Type *set = type_part(s, info, "error_set");
        if (set->kind != TYPE_ERROR_SET) fail_expected(s, "error set type", set);
        return make_error_union_type(s, set, type_part(s, info, "payload"));
    }
    case TYPE_ERROR_SET: return reify_error_set(s, require_known(s, info));
    case TYPE_FUNCTION: return reify_function(s, info);
    default: return reify_record(s, kind, info);
    }
}

Value builtin_reify(Sema *s, const Invocation *call) {
    const Variant *info =
        require_known(s, evaluate(s, call->arguments[0], builtin_type(s, "Type"))).variant;
    if (info->index >= TYPE_VECTOR && info->index < TYPE_VECTOR + FRAME_KINDS)
        fail_unsupported(s, "async");
    return value_type(
        s, reify(s, (TypeKind)(info->index - (info->index > TYPE_VECTOR ? FRAME_KINDS : 0)),
                 info->payload));
}
