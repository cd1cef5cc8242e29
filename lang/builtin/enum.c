/* Enums as numbers and as names. */
#include "lang/analysis/safety.h"
#include "lang/builtin/invocation.h"

Value builtin_int_from_enum(Sema *s, const Invocation *call) {
    Value operand = analyze_location(s, call->arguments[0], NULL);
    bool is_union = operand.type->kind == TYPE_UNION && operand.type->record->is_tagged;
    if (!is_union && operand.type->kind != TYPE_ENUM)
        fail_expected(s, "enum or tagged union", operand.type);
    operand = load(s, is_union ? union_tag(s, operand) : operand);
    const Record *record = operand.type->record;
    if (record->field_count == 0 && !record->is_non_exhaustive)
        fail(s, "cannot use @intFromEnum on empty enum '%s'", type_text(s, operand.type));
    return integer_cast(s, record_tag(s, operand.type), operand, TN_UNCHECKED);
}

static bool counts_from_zero(Sema *s, Type *type) {
    for (uint32_t i = 0; i < type->record->field_count; i++)
        if (integer_compare(enum_value(s, type, i), value_integer(type, i)) != 0) return false;
    return true;
}

/* The library's own check takes a comparison for each run of values. */
static Value emit_enum(Sema *s, Type *type, Value number) {
    const Record *record = type->record;
    if (!s->now.safety || record->is_non_exhaustive || record->field_count <= FEW_MEMBERS ||
        counts_from_zero(s, type))
        return emit_conversion(s, type, number, checking_mode(s));
    number = integer_cast(s, record_tag(s, type), number, TN_CHECKED);
    emit_check_of(s, emit_is_member(s, type, number).runtime, "invalid enum value", number);
    return emit_conversion(s, type, number, TN_UNCHECKED);
}

Value builtin_enum_from_int(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    if (type->kind != TYPE_ENUM) fail_expected(s, "enum", type);
    Type *tag = record_tag(s, type);
    Value operand = analyze(s, call->arguments[0], NULL);
    if (!type_is_integer(operand.type)) fail_expected(s, "integer type", operand.type);
    if (!is_constant(operand)) return emit_enum(s, type, operand);

    Value result = value_retyped(require_defined(s, operand), type);
    if (integer_fits(operand, tag) &&
        (type->record->is_non_exhaustive || enum_index(s, result) >= 0))
        return result;
    fail(s, "enum '%s' has no tag with value '%s'", type_text(s, type), integer_text(s, operand));
}

/* ---- @tagName ---- */

/* A slice of the enum's names. */
static Value tag_names(Sema *s, Type *type) {
    const Value *known = generated_find(s, type, GENERATED_TAG_NAMES);
    if (known) return *known;
    const Record *record = type->record;
    Value *names = items_new(s, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++)
        names[i] = name_slice(s, record->fields[i].name);
    Value slice = slice_over(s, names_type(s), names, record->field_count);
    return generated_keep(s, type, GENERATED_TAG_NAMES, slice);
}

static Value emit_tag_name(Sema *s, Value tag) {
    Value names = tag_names(s, tag.type);
    Value number = integer_cast(s, record_tag(s, tag.type), tag, TN_UNCHECKED);
    Value index = counts_from_zero(s, tag.type) ? number : emit_member_index(s, tag.type, number);
    if (s->now.safety)
        emit_check_of(s, emit(s, compare(s, OPERATOR_LT, index, length_of(s, names))),
                      "invalid enum value", number);
    return load(s, element_within(s, names, integer_cast(s, s->types.usize, index, TN_UNCHECKED)));
}

Value builtin_tag_name(Sema *s, const Invocation *call) {
    Value tag = analyze_location(s, call->arguments[0], NULL);
    if (tag.type->kind == TYPE_UNION && !tag.type->record->is_tagged)
        fail(s, "union '%s' is untagged", type_text(s, tag.type));
    tag = require_defined(s, load(s, tag.type->kind == TYPE_UNION ? union_tag(s, tag) : tag));
    if (tag.kind == VALUE_NAME) return value_string(s, tag.name);
    if (tag.type->kind != TYPE_ENUM) fail_expected(s, "enum or union", tag.type);
    if (!is_constant(tag)) return emit_tag_name(s, tag);
    int32_t index = enum_index(s, tag);
    if (index < 0)
        fail(s, "no field with value '%s' in enum '%s'", value_name(s, tag),
             type_text(s, tag.type));
    return value_string(s, tag.type->record->fields[index].name);
}
