/* Questions about types, and fields that are named by strings. */
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"

Value builtin_type_of(Sema *s, const Invocation *call) {
    return value_type(s, type_of_expressions(s, (NodeList){call->arguments, call->count}));
}

Value builtin_this(Sema *s, const Invocation *call) {
    (void)call;
    return value_type(s, s->now.frame->space->type);
}

static Type *sized(Sema *s, Type *type, Position at) {
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_FUNCTION || type->kind == TYPE_NORETURN ||
        type->kind == TYPE_NULL || type->kind == TYPE_UNDEFINED)
        fail_at(s, at, "no size available for type '%s'", type_text(s, type));
    return type;
}

Value size_of(Sema *s, Type *type, Position at) {
    return type_is_dynamic(s, sized(s, type, at)) ? size_value(s, type)
                                                  : literal_value(s, type_size(s, type));
}

/* The variant is the number of bits in the unit asked for. */
Value builtin_size_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    Position at = call->arguments[0]->at;
    return call->variant == 1 ? literal_value(s, type_bit_size(s, sized(s, type, at)))
                              : size_of(s, type, at);
}

Value builtin_align_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind == TYPE_NORETURN)
        fail_at(s, call->arguments[0]->at, "no align available for type 'noreturn'");
    return type_is_dynamic(s, type) ? alignment_value(s, type)
                                    : literal_value(s, type_alignment(s, type));
}

Value builtin_offset_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind != TYPE_STRUCT) fail_expected(s, "struct type", type);
    uint32_t index = evaluate_field(s, type, call->arguments[1]);
    if (type->record->fields[index].is_comptime) fail(s, "no offset available for comptime field");
    if (call->variant == 8 && type_is_dynamic(s, type)) return offset_value(s, type, index);
    return literal_value(s, field_offset_in_bits(s, type, index) / (uint64_t)call->variant);
}

Value builtin_field(Sema *s, const Invocation *call) {
    Value object = analyze_object(s, call->arguments[0]);
    return member_of(s, object, evaluate_text(s, call->arguments[1]));
}

Value builtin_field_type(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    return value_type(s, field_type(s, type, evaluate_field(s, type, call->arguments[1])));
}

Value builtin_has_field(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    Name name = evaluate_text(s, call->arguments[1]);
    check_inspectable(s, "look into", type);
    if (type_is_pointer(type, POINTER_SLICE))
        return value_bool(s, name == NAME_PTR || name == NAME_LEN);
    if (type->kind == TYPE_ARRAY) return value_bool(s, name == NAME_LEN);
    if (!type_has_record(type) || type->kind == TYPE_OPAQUE)
        fail_at(s, call->arguments[0]->at, "type '%s' does not support '@hasField'",
                type_text(s, type));
    return value_bool(s, field_find(s, type, name) >= 0);
}

Value builtin_has_declaration(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    check_inspectable(s, "look into", type);
    if (!type_has_record(type)) fail_expected(s, "struct, enum, union, or opaque", type);
    const Declaration *declaration =
        declaration_find(s, type, evaluate_text(s, call->arguments[1]));
    return value_bool(s, declaration && declaration_is_visible(s, declaration));
}

Value builtin_union_init(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind != TYPE_UNION) fail_expected(s, "union type", type);
    uint32_t index = evaluate_field(s, type, call->arguments[1]);
    return union_wrap(s, type, index,
                      analyze_as(s, call->arguments[2], field_type(s, type, index)));
}

Value builtin_type_name(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type_mentions(s, type)) fail_inspecting(s, "name", type);
    return value_string(s, name_of(s, type_text(s, type)));
}
