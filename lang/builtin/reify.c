/* @Type: the type that a std.builtin.Type describes. */
#include "lang/builtin/invocation.h"

static Type *type_part(Sema *s, Value info, const char *name) {
    Value value = named_field(s, info, name);
    if (value.kind == VALUE_NULL) return NULL;
    return value.kind == VALUE_VARIANT ? require_known(s, value.variant->payload).as_type
                                       : value.as_type;
}

static uint64_t number_part(Sema *s, Value info, const char *name) {
    return (uint64_t)integer_bits(
        coerce(s, named_field(s, info, name), make_int_type(s, false, 64)));
}

/* Zero for the alignment that the type has anyway, so that the result equals a written type. */
static uint32_t alignment_part(Sema *s, Value info, Type *type) {
    uint64_t alignment = number_part(s, info, "alignment");
    if (!is_power_of_two(alignment) || alignment > 1 << 28)
        fail(s, "alignment value '%llu' is not a power of two up to 2^28",
             (unsigned long long)alignment);
    return alignment != type_alignment(s, type) ? (uint32_t)alignment : 0;
}

/* What a `?*const anyopaque` points to, or NULL. */
static const Value *erased_part(Sema *s, Value info, const char *name, Type *type) {
    Value pointer = named_field(s, info, name);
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
    PointerSize size = (PointerSize)named_field(s, info, "size").integer;
    check_pointee(s, size, child);
    const Value *sentinel = erased_part(s, info, "sentinel_ptr", child);
    if (sentinel && (size == POINTER_ONE || size == POINTER_C))
        fail(s, "sentinels are only allowed on slices and unknown-length pointers");
    Access access = {.is_const = named_field(s, info, "is_const").integer,
                     .is_volatile = named_field(s, info, "is_volatile").integer,
                     .allows_zero = named_field(s, info, "is_allowzero").integer};
    return make_pointer_type(s, size, child, access_aligned(access, alignment_part(s, info, child)),
                             sentinel);
}

static Type *reify_error_set(Sema *s, Value info) {
    if (info.kind == VALUE_NULL) return s->types.anyerror;
    Value errors = elements_of(s, info.variant->payload);
    uint32_t count = (uint32_t)errors.type->length, *codes = SCRATCH_ARRAY(s, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        codes[i] = error_code(s, value_text(s, named_field(s, value_item(s, errors, i), "name")));
    Type *set = make_error_set_type(s, codes, count);
    if (set->errors->count != count) fail(s, "duplicate error in '%s'", type_text(s, set));
    return set;
}

static Type *reify_function(Sema *s, Value info) {
    Type *result = type_part(s, info, "return_type");
    if (named_field(s, info, "is_generic").integer || !result)
        fail(s, "@Type cannot make a generic function type");
    Value described = elements_of(s, named_field(s, info, "params"));
    uint32_t count = (uint32_t)described.type->length;
    Parameter *parameters = SCRATCH_ARRAY(s, Parameter, count);
    for (uint32_t i = 0; i < count; i++) {
        Value each = value_item(s, described, i);
        parameters[i] = (Parameter){.type = type_part(s, each, "type"),
                                    .is_noalias = named_field(s, each, "is_noalias").integer};
        if (!parameters[i].type) fail(s, "@Type cannot make a generic function type");
    }
    Signature signature = {parameters, count,
                           (Convention)named_field(s, info, "calling_convention").integer,
                           .is_variadic = named_field(s, info, "is_var_args").integer};
    if (signature.is_variadic && signature.convention != CONVENTION_C)
        fail(s, "variadic function must have the calling convention 'c'");
    return make_function_type(s, result, signature);
}

/* ---- Records ---- */

static Field read_field(Sema *s, TypeKind kind, const Record *record, Value info) {
    Field field = {.name = value_text(s, named_field(s, info, "name"))};
    if (kind == TYPE_ENUM) {
        field.value = coerce(s, named_field(s, info, "value"), record->tag);
        return field;
    }
    field.type = type_part(s, info, "type");
    if (record->layout != LAYOUT_PACKED)
        field.alignment = alignment_part(s, info, field.type);
    else if (number_part(s, info, "alignment"))
        fail(s, "alignment of a packed type's field must be set to 0");
    if (kind == TYPE_UNION) return field;
    const Value *value = erased_part(s, info, "default_value_ptr", field.type);
    if (value) field.value = *value;
    field.is_comptime = named_field(s, info, "is_comptime").integer;
    if (field.is_comptime && !value) fail(s, "comptime field without default initialization value");
    if (field.is_comptime && record->layout != LAYOUT_AUTO)
        fail(s, "fields of extern and packed structs cannot be marked comptime");
    return field;
}

static void read_fields(Sema *s, TypeKind kind, Record *record, Value info) {
    Value described = elements_of(s, named_field(s, info, "fields"));
    record->field_count = (uint32_t)described.type->length;
    record->fields = SCRATCH_ARRAY(s, Field, record->field_count);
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
    }
    Type *tuple = make_tuple_type(s, record->fields, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++)
        check_field_type(s, tuple, record->fields[i].type);
    return tuple;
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
        if (type->kind != TYPE_ENUM) check_field_type(s, type, record->fields[i].type);
        if (type->kind == TYPE_ENUM && enum_index(s, enum_value(s, type, i)) != (int32_t)i)
            fail(s, "enum tag value %s already taken", integer_text(s, enum_value(s, type, i)));
        if (record->is_tagged && field_find(s, record->tag, name) != (int32_t)i)
            fail(s, "union field '%s' is not field %u of enum '%s'", text_of(s, name), i,
                 type_text(s, record->tag));
    }
    if (record->is_tagged && record->tag->record->field_count != record->field_count)
        fail(s, "enum fields missing in union");
}

/* An enum's integer type, a union's enum or a struct's backing integer, once the layout is read. */
static Type *read_tag(Sema *s, TypeKind kind, const Record *record, Value info) {
    Type *tag = type_part(s, info, kind == TYPE_STRUCT ? "backing_integer" : "tag_type");
    if (!tag) return NULL;
    if (kind == TYPE_UNION ? tag->kind != TYPE_ENUM : !type_is_integer(tag))
        fail_expected(s, kind == TYPE_UNION ? "enum tag type" : "integer type", tag);
    if (kind == TYPE_UNION && record->layout != LAYOUT_AUTO)
        fail(s, "extern and packed unions cannot have a tag type");
    if (kind == TYPE_STRUCT && record->layout != LAYOUT_PACKED)
        fail(s, "non-packed struct does not support backing integer type");
    return tag;
}

static Type *reify_record(Sema *s, TypeKind kind, Value info, Position at) {
    if (named_field(s, info, "decls").slice->length) fail(s, "reified types must have no decls");
    Record record = {.name = reified_name(s), .described_at = at};
    if (kind == TYPE_OPAQUE) return make_reified_type(s, kind, &record);
    if (kind == TYPE_ENUM)
        record.is_non_exhaustive = !named_field(s, info, "is_exhaustive").integer;
    else
        record.layout = (Layout)named_field(s, info, "layout").integer;
    record.tag = read_tag(s, kind, &record, info);
    record.is_tagged = kind == TYPE_UNION && record.tag;
    read_fields(s, kind, &record, info);
    if (kind == TYPE_STRUCT && named_field(s, info, "is_tuple").integer)
        return reify_tuple(s, &record);
    Type *type = make_reified_type(s, kind, &record);
    check_fields(s, type);
    if (kind == TYPE_ENUM) check_spare_values(s, &record);
    if (kind == TYPE_STRUCT && record.tag) check_backing_integer(s, type, record.tag);
    return type;
}

static Type *reify(Sema *s, TypeKind kind, Value info, Position at) {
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
        return make_int_type(s, named_field(s, info, "signedness").integer == 0,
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
    case TYPE_ERROR_UNION:
        return make_error_union_type(s, type_part(s, info, "error_set"),
                                     type_part(s, info, "payload"));
    case TYPE_ERROR_SET: return reify_error_set(s, require_known(s, info));
    case TYPE_FUNCTION: return reify_function(s, info);
    default: return reify_record(s, kind, info, at);
    }
}

Value builtin_reify(Sema *s, const Invocation *call) {
    const Variant *info =
        require_known(s, evaluate(s, call->arguments[0], builtin_type(s, "Type"))).variant;
    if (info->index >= TYPE_VECTOR && info->index < TYPE_VECTOR + FRAME_KINDS)
        fail_unsupported(s, "async");
    TypeKind kind = (TypeKind)(info->index - (info->index > TYPE_VECTOR ? FRAME_KINDS : 0));
    return value_type(s, reify(s, kind, info->payload, call->at));
}
