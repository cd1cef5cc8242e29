/* @typeInfo. Each list of values follows the order of the fields in std/builtin/type.zig. */
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"

#define CONSTANT(s, type, ...) constant_of(s, type, (const Value[]){__VA_ARGS__})

/* A value of the enum that is the type of field `index`. */
static Value choice(Sema *s, Type *info, uint32_t index, uint32_t chosen) {
    return value_integer(field_type(s, info, index), chosen);
}

static Value type_or_null(Sema *s, Type *type) {
    return type ? value_type(s, type) : value_null(s->types.null);
}

/* A `?*const anyopaque`. */
static Value erased(Sema *s, const Value *value) {
    if (!value) return value_null(s->types.null);
    Type *type =
        make_pointer_type(s, POINTER_ONE, s->types.anyopaque, (Access){.is_const = true}, NULL);
    return value_pointer(type, pointer_to_cell(s, *value, false));
}

static Value public_declarations(Sema *s, Type *slice, Type *type) {
    const Namespace *space = type->record->space;
    NodeList members = space ? space->node->members : (NodeList){0};
    Value *items = items_new(s, members.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        const Node *member = members.items[i];
        if (member_name(member) && member->detail & MODIFIER_PUB)
            items[count++] = CONSTANT(s, slice->child, name_slice(s, member_name(member)));
    }
    return slice_over(s, slice, items, count);
}

static Value alignment_of_field(Sema *s, Type *type, uint32_t index) {
    if (type->record->layout == LAYOUT_PACKED) return literal_value(s, 0);
    uint32_t written = field_alignment(s, type, index);
    return literal_value(s, written ? written : type_alignment(s, field_type(s, type, index)));
}

static Value describe_field(Sema *s, Type *info, Type *type, uint32_t index) {
    const Field *field = &type->record->fields[index];
    Value name = name_slice(s, field->name);
    if (type->kind == TYPE_ENUM)
        return CONSTANT(s, info, name,
                        value_retyped(enum_value(s, type, index), s->types.comptime_int));
    Value own_type = value_type(s, field_type(s, type, index)),
          alignment = alignment_of_field(s, type, index);
    if (type->kind == TYPE_UNION) return CONSTANT(s, info, name, own_type, alignment);
    return CONSTANT(s, info, name, own_type, erased(s, field_default(s, type, index)),
                    value_bool(s, field->is_comptime), alignment);
}

static Value describe_fields(Sema *s, Type *slice, Type *type) {
    uint32_t count = type->record->field_count;
    Value *items = items_new(s, count);
    for (uint32_t i = 0; i < count; i++) items[i] = describe_field(s, slice->child, type, i);
    return slice_over(s, slice, items, count);
}

static Value describe_record(Sema *s, Type *info, Type *type) {
    const Record *record = type->record;
    if (type->kind == TYPE_OPAQUE)
        return CONSTANT(s, info, public_declarations(s, field_type(s, info, 0), type));
    uint32_t fields_at = type->kind == TYPE_ENUM ? 1 : 2;
    Value fields = describe_fields(s, field_type(s, info, fields_at), type);
    Value declarations = public_declarations(s, field_type(s, info, fields_at + 1), type);
    if (type->kind == TYPE_ENUM)
        return CONSTANT(s, info, value_type(s, record_tag(s, type)), fields, declarations,
                        value_bool(s, !record->is_non_exhaustive));
    bool has_tag = type->kind == TYPE_UNION ? record->is_tagged : record->layout == LAYOUT_PACKED;
    Value tag = type_or_null(s, has_tag ? record_tag(s, type) : NULL);
    return CONSTANT(s, info, choice(s, info, 0, record->layout), tag, fields, declarations,
                    value_bool(s, record->is_tuple));
}

static Value describe_pointer(Sema *s, Type *info, Type *type) {
    Access access = type->access;
    return CONSTANT(s, info, choice(s, info, 0, type->pointer_size), value_bool(s, access.is_const),
                    value_bool(s, access.is_volatile),
                    literal_value(s, access_alignment(s, access, type->child)),
                    choice(s, info, 4, 0), value_type(s, type->child),
                    value_bool(s, access.allows_zero), erased(s, type->sentinel));
}

static Value describe_errors(Sema *s, Type *info, Type *type) {
    const ErrorSet *set = error_set_resolve(s, type);
    if (set->is_any) return value_null(info);
    Value *items = items_new(s, set->count);
    for (uint32_t i = 0; i < set->count; i++)
        items[i] =
            CONSTANT(s, info->child->child, name_slice(s, s->error_names.items[set->codes[i] - 1]));
    return value_variant(s, info, VARIANT_PAYLOAD, slice_over(s, info->child, items, set->count));
}

static Value describe_function(Sema *s, Type *info, Type *type) {
    const Signature *signature = type->signature;
    Type *slice = field_type(s, info, 4);
    bool is_generic = signature->is_generic || type_is_comptime_only(s, type->child);
    Value *items = items_new(s, signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        is_generic = is_generic || type_is_comptime_only(s, parameter->type);
        items[i] = CONSTANT(s, slice->child, value_bool(s, !parameter->type),
                            value_bool(s, parameter->is_noalias), type_or_null(s, parameter->type));
    }
    return CONSTANT(s, info, choice(s, info, 0, signature->convention), value_bool(s, is_generic),
                    value_bool(s, signature->is_variadic), type_or_null(s, type->child),
                    slice_over(s, slice, items, signature->count));
}

static Value describe_type(Sema *s, Type *info, Type *type) {
    switch (type->kind) {
    case TYPE_INT:
        return CONSTANT(s, info, choice(s, info, 0, !type->is_signed),
                        literal_value(s, type->bits));
    case TYPE_FLOAT: return CONSTANT(s, info, literal_value(s, type->bits));
    case TYPE_POINTER: return describe_pointer(s, info, type);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return CONSTANT(s, info, literal_value(s, type->length), value_type(s, type->child),
                        erased(s, type->sentinel));
    case TYPE_OPTIONAL: return CONSTANT(s, info, value_type(s, type->child));
    case TYPE_ERROR_UNION:
        return CONSTANT(s, info, value_type(s, type->error_set), value_type(s, type->child));
    case TYPE_ERROR_SET: return describe_errors(s, info, type);
    case TYPE_FUNCTION: return describe_function(s, info, type);
    default: return type_has_record(type) ? describe_record(s, info, type) : value_void(s);
    }
}

Value builtin_type_info(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    check_inspectable(s, "inspect", type);
    if (type->kind == TYPE_RAW) fail_unsupported(s, "@typeInfo of a raw layout");
    const Value *known = generated_find(s, type, GENERATED_TYPE_INFO);
    if (known) return *known;
    Type *info = builtin_type(s, "Type");
    uint32_t index = type->kind + (type->kind >= TYPE_VECTOR ? FRAME_KINDS : 0);
    Value payload = describe_type(s, field_type(s, info, index), type);
    return generated_keep(s, type, GENERATED_TYPE_INFO, value_variant(s, info, index, payload));
}
