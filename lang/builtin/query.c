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

static Value number(Sema *s, uint64_t count) {
    return integer_from_u64(s, s->types.comptime_int, count);
}

/* The variant is the number of bits in the unit asked for. */
Value builtin_size_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind == TYPE_OPAQUE || type->kind == TYPE_FUNCTION || type->kind == TYPE_NORETURN)
        fail_at(s, call->arguments[0]->at, "no size available for type '%s'", type_text(s, type));
    if (call->variant == 8 && type_is_dynamic(s, type)) return size_value(s, type);
    return number(s, call->variant == 1 ? type_bit_size(s, type) : type_size(s, type));
}

Value builtin_align_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind == TYPE_NORETURN)
        fail_at(s, call->arguments[0]->at, "no align available for type 'noreturn'");
    return type_is_dynamic(s, type) ? alignment_value(s, type) : number(s, type_alignment(s, type));
}

Value builtin_offset_of(Sema *s, const Invocation *call) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (type->kind != TYPE_STRUCT) fail_expected(s, "struct type", type);
    uint32_t index = evaluate_field(s, type, call->arguments[1]);
    if (type->record->fields[index].is_comptime) fail(s, "no offset available for comptime field");
    if (call->variant == 8 && type_is_dynamic(s, type)) return offset_value(s, type, index);
    return number(s, field_offset_in_bits(s, type, index) / (uint64_t)call->variant);
}

Value builtin_field(Sema *s, const Invocation *call) {
    Value object = analyze_location(s, call->arguments[0], NULL);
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

/* ---- @tagName ---- */

/* The location of an array of the enum's names. */
static Value tag_names(Sema *s, Type *type) {
    const Value *known = generated_find(s, type, GENERATED_TAG_NAMES);
    if (known) return *known;
    const Record *record = type->record;
    Value *names = items_new(s, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++)
        names[i] = name_slice(s, record->fields[i].name);
    Value array = value_items(
        make_array_type(s, name_slice(s, NAME_DISCARD).type, record->field_count, NULL), names);
    Value location =
        value_reference(array.type, pointer_to_cell(s, array, false), (Access){.is_const = true});
    return generated_keep(s, type, GENERATED_TAG_NAMES, location);
}

static bool counts_from_zero(Sema *s, Type *type) {
    for (uint32_t i = 0; i < type->record->field_count; i++)
        if (integer_compare(enum_value(s, type, i), value_integer(type, i)) != 0) return false;
    return !type->record->is_non_exhaustive;
}

/* Which field a run-time value of an enum is. */
static Value emit_field_index(Sema *s, Value tag) {
    Type *usize = s->types.usize;
    if (counts_from_zero(s, tag.type)) return integer_cast(s, usize, tag, TN_UNCHECKED);
    tn_builder *b = builder(s);
    uint32_t count = tag.type->record->field_count;
    tn_case *cases = SCRATCH_ARRAY(s, tn_case, count);
    for (uint32_t i = 0; i < count; i++)
        cases[i] =
            (tn_case){.first = emit(s, enum_value(s, tag.type, i)), .target = tn_block_new(b)};
    tn_type index_type = lower_type(s, usize);
    tn_block unnamed = tn_block_new(b), done = tn_block_new_with(b, &index_type, 1);
    tn_switch(b, tag.runtime, cases, count, unnamed);
    for (uint32_t i = 0; i < count; i++) {
        tn_position(b, cases[i].target);
        tn_value index = emit(s, value_integer(usize, i));
        tn_jump_with(b, done, &index, 1);
    }
    tn_position(b, unnamed);
    if (s->now.safety)
        tn_panic(located_builder(s), "invalid enum value");
    else
        tn_unreachable(b);
    tn_position(b, done);
    return value_runtime(usize, tn_block_param(b, done, 0));
}

Value builtin_tag_name(Sema *s, const Invocation *call) {
    Value tag = analyze_location(s, call->arguments[0], NULL);
    if (tag.type->kind == TYPE_UNION && !tag.type->record->is_tagged)
        fail(s, "union '%s' is untagged", type_text(s, tag.type));
    tag = require_defined(s, load(s, tag.type->kind == TYPE_UNION ? union_tag(s, tag) : tag));
    if (tag.kind == VALUE_NAME) return value_string(s, tag.name);
    if (tag.type->kind != TYPE_ENUM) fail_expected(s, "enum or union", tag.type);
    if (!is_constant(tag))
        return load(s, element_within(s, tag_names(s, tag.type), emit_field_index(s, tag)));
    int32_t index = enum_index(s, tag);
    if (index < 0)
        fail(s, "no field with value '%s' in enum '%s'", value_name(s, tag),
             type_text(s, tag.type));
    return value_string(s, tag.type->record->fields[index].name);
}
