/* Reading the arguments of builtins, and making their results. */
#include "lang/builtin/invocation.h"

Type *result_type(Sema *s, const Invocation *call) {
    if (call->want) return result_payload(call->want);
    report_error(&s->syntax, call->at, "@%s must have a known result type", call->name);
    report_note(&s->syntax, call->at, "use @as to provide explicit result type");
    fail_reported(s);
}

Type *builtin_type(Sema *s, const char *name) {
    return library_value(s, "builtin.zig", name).as_type;
}

uint32_t evaluate_choice(Sema *s, const Node *node, const char *enumeration) {
    return (uint32_t)require_known(s, evaluate(s, node, builtin_type(s, enumeration))).integer;
}

uint32_t evaluate_field(Sema *s, Type *type, const Node *name) {
    if (type->kind != TYPE_STRUCT && type->kind != TYPE_UNION)
        fail_expected(s, "struct or union", type);
    Name text = evaluate_text(s, name);
    int32_t index = field_find(s, type, text);
    if (index >= 0) return (uint32_t)index;
    fail_at(s, name->at, "no field named '%s' in %s '%s'", text_of(s, text),
            type->kind == TYPE_UNION ? "union" : "struct", type_text(s, type));
}

Value named_field(Sema *s, Value constant, const char *name) {
    int32_t index = field_find(s, constant.type, name_of(s, name));
    return require_known(s, value_item(s, constant, (uint64_t)index));
}

Value literal_value(Sema *s, uint64_t number) {
    return integer_from_u64(s, s->types.comptime_int, number);
}

Value usize_value(Sema *s, uint64_t number) {
    return integer_from_u64(s, s->types.usize, number);
}

Type *name_type(Sema *s) {
    Value zero = value_integer(s->types.u8, 0);
    return make_pointer_type(s, POINTER_SLICE, s->types.u8, (Access){.is_const = true}, &zero);
}

Value name_slice(Sema *s, Name name) {
    return coerce(s, value_string(s, name), name_type(s));
}

Type *names_type(Sema *s) {
    return make_pointer_type(s, POINTER_SLICE, name_type(s), (Access){.is_const = true}, NULL);
}

Value constant_of(Sema *s, Type *type, const Value *items) {
    uint64_t count = item_count(type);
    Value *own = items_new(s, count);
    for (uint64_t i = 0; i < count; i++) own[i] = coerce(s, items[i], item_type(s, type, i));
    return value_items(type, own);
}

Value slice_over(Sema *s, Type *slice, Value *items, uint64_t count) {
    const Pointer *array = pointer_to_cell(
        s, value_items(make_array_type(s, slice->child, count, NULL), items), false);
    return value_slice(s, slice, pointer_to_element(s, array, slice->child, 0), count);
}

const Value *generated_find(Sema *s, const Type *type, Generated what) {
    return (const Value *)map_get(&s->generated, (uintptr_t)type + what);
}

Value generated_keep(Sema *s, const Type *type, Generated what, Value value) {
    Value *kept = items_new(s, 1);
    *kept = value;
    map_set(&s->syntax.heap, &s->generated, (uintptr_t)type + what, (uintptr_t)kept);
    return value;
}

Value map_lanes(Sema *s, Type *result, Value constant, LaneFunction function, int variant) {
    if (constant.kind == VALUE_UNDEFINED) return value_undefined(result);
    if (result->kind != TYPE_VECTOR) return function(s, result, constant, variant);
    Value *lanes = items_new(s, result->length);
    for (uint64_t i = 0; i < result->length; i++)
        lanes[i] = map_lanes(s, result->child, value_item(s, constant, i), function, variant);
    return value_items(result, lanes);
}

void check_same_shape(Sema *s, Type *a, Type *b) {
    if ((a->kind == TYPE_VECTOR) != (b->kind == TYPE_VECTOR))
        fail(s, "mixed scalar and vector operands: '%s' and '%s'", type_text(s, a),
             type_text(s, b));
    check_shapes(s, a, b);
}
