/* Literals: of floats, of structs, unions, arrays and tuples, and their addresses. */
#include "lang/analysis/coerce.h"
#include "lang/analysis/forms.h"

/* Reading a float exactly is slow, so each text is read once. */
Value analyze_float(Sema *s, Name text) {
    const Value *known = (const Value *)map_get(&s->floats, text);
    if (known) return *known;
    Value value = real_from_text(s, text_of(s, text));
    map_set(&s->syntax.heap, &s->floats, text,
            (uintptr_t)arena_copy(&s->syntax.arena, &value, sizeof value));
    return value;
}

/* ---- Aggregates from their items ---- */

Value aggregate_of(Sema *s, Type *type, const Value *items, uint64_t count) {
    for (uint64_t i = 0; i < count; i++)
        if (!is_constant(items[i]))
            return value_runtime(type, emit_aggregate(s, type, items, count));
    return value_items(type, arena_copy(&s->syntax.arena, items, count * sizeof *items));
}

/* A constant becomes a comptime field, unless it points to a variable that may still change. */
static Field *inferred_fields(Sema *s, const Value *items, uint32_t count) {
    Field *fields = SCRATCH_ARRAY(s, Field, count);
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].type->kind == TYPE_OPAQUE)
            check_field_type(s, make_tuple_type(s, NULL, 0), items[i].type);
        fields[i] = (Field){.type = items[i].type,
                            .value = items[i],
                            .is_comptime = is_constant(items[i]) && !value_is_mutable(s, items[i])};
    }
    return fields;
}

Value tuple_of(Sema *s, const Value *items, uint32_t count) {
    return aggregate_of(s, make_tuple_type(s, inferred_fields(s, items, count), count), items,
                        count);
}

/* `pattern` may be NULL. */
static Value analyze_untyped(Sema *s, const Literal *node, const Record *pattern) {
    uint32_t count = node->items.count;
    Value *items = SCRATCH_ARRAY(s, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        Type *type = pattern && i < pattern->field_count ? pattern->fields[i].type : NULL;
        items[i] = (type ? analyze_as : analyze)(s, node->items.items[i], type);
    }
    if (!node->names) return tuple_of(s, items, count);
    Field *fields = inferred_fields(s, items, count);
    for (uint32_t i = 0; i < count; i++) fields[i].name = node->names[i].name;
    return aggregate_of(s, make_literal_type(s, fields, count), items, count);
}

/* ---- Literals of a known type ---- */

uint32_t literal_field(Sema *s, const Literal *node, uint32_t index, Type *type) {
    Label label = node->names[index];
    int32_t field = field_find(s, type, label.name);
    if (field >= 0) return (uint32_t)field;
    s->at = label.at;
    fail_for_field(s, type, label.name);
}

Value omitted_field(Sema *s, Type *type, uint32_t index) {
    const Value *value = field_default(s, type, index);
    if (value) return *value;
    const FieldNode *node = field_node(type, index);
    if (node->is_unnamed && node->bit_width) return value_undefined(field_type(s, type, index));
    if (type->record->is_tuple) fail(s, "missing tuple field with index %u", index);
    fail(s, "missing struct field: %s", text_of(s, type->record->fields[index].name));
}

Value checked_field(Sema *s, Type *type, uint32_t index, Value value) {
    if (type->record->fields[index].is_comptime &&
        (!is_constant(value) || !value_same(s, value, *field_default(s, type, index))))
        fail(s, "value stored in comptime field does not match the default value of the field");
    return value;
}

/* A value of the wrong type is shown at its field's name. */
static Value analyze_item(Sema *s, const Literal *node, uint32_t index, Type *type) {
    Value value = analyze(s, node->items.items[index], type);
    if (value.type == type) return value;
    Position at = s->at;
    s->at = node->names ? node->names[index].at : node->items.items[index]->at;
    value = coerce(s, value, type);
    s->at = at;
    return value;
}

static Value analyze_struct(Sema *s, const Literal *node, Type *type) {
    if (type->record->layout == LAYOUT_PACKED) record_tag(s, type); /* checks the fields' width */
    uint32_t count = type->record->field_count;
    if (!node->names && node->items.count > count)
        fail(s, "expected at most %u tuple fields; found %u", count, node->items.count);
    Value *items = arena_allocate_zeroed(&s->scratch, count, sizeof(Value));
    for (uint32_t i = 0; i < node->items.count; i++) {
        uint32_t index = node->names ? literal_field(s, node, i, type) : i;
        items[index] =
            checked_field(s, type, index, analyze_item(s, node, i, field_type(s, type, index)));
    }
    for (uint32_t i = 0; i < count; i++)
        if (!items[i].type) items[i] = omitted_field(s, type, i);
    return aggregate_of(s, type, items, count);
}

static Value analyze_union(Sema *s, const Literal *node, Type *type) {
    if (node->items.count != 1)
        fail(s, node->items.count ? "cannot initialize multiple union fields at once; unions can "
                                    "only have one active field"
                                  : "union initializer must initialize one field");
    uint32_t index = literal_field(s, node, 0, type);
    return union_wrap(s, type, index, analyze_item(s, node, 0, field_type(s, type, index)));
}

static Value analyze_sequence(Sema *s, const Literal *node, Type *type) {
    uint32_t count = node->items.count;
    if (type->length != count)
        fail(s, "expected %llu %s elements; found %u", (unsigned long long)type->length,
             type->kind == TYPE_ARRAY ? "array" : "vector", count);
    Value *items = SCRATCH_ARRAY(s, Value, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = analyze_as(s, node->items.items[i], type->child);
    return aggregate_of(s, type, items, count);
}

static Value analyze_typed(Sema *s, const Literal *node, Type *type) {
    bool has_list = !node->names && node->items.count > 0;
    if (type_is_tuple(type) || (type->kind == TYPE_STRUCT && !has_list))
        return analyze_struct(s, node, type);
    if (type->kind == TYPE_UNION && !has_list) return analyze_union(s, node, type);
    if (type_is_sequence(type) && !node->names) return analyze_sequence(s, node, type);
    if (type->kind == TYPE_VOID && node->items.count == 0) return value_void(s);
    if (type_is_pointer(type, POINTER_SLICE) && !node->names)
        fail(s, "array literal requires address-of operator (&) to coerce to slice type '%s'",
             type_text(s, type));
    fail(s, "type '%s' does not support %s initialization syntax", type_text(s, type),
         node->names ? "struct" : "array");
}

Value analyze_literal(Sema *s, const Literal *node, Type *want) {
    if (!node->type && (!want || type_is_pattern(want)))
        return analyze_untyped(s, node, want ? want->record : NULL);
    if (!node->type) return analyze_typed(s, node, result_payload(want));
    if (node->type->kind != NODE_ARRAY_TYPE)
        return analyze_typed(s, node, evaluate_type(s, node->type));
    return analyze_typed(
        s, node, analyze_array_type(s, AS(const ArrayTypeNode, node->type), node->items.count));
}

/* ---- `&operand` ---- */

/* What the result type says of the operand's: `&.{ a, b }` for a slice is an array. */
static Type *pointee_type(Sema *s, const Node *operand, Type *want) {
    Type *pointer = result_payload(want);
    if (!pointer || pointer->kind != TYPE_POINTER || pointer->child->kind == TYPE_OPAQUE)
        return NULL;
    bool is_list = is_untyped_list(operand);
    if (pointer->pointer_size == POINTER_ONE) {
        bool takes_type = is_list || operand->kind == NODE_RECORD_LITERAL ||
                          operand->kind == NODE_ENUM_LITERAL || operand->kind == NODE_BUILTIN ||
                          operand->kind == NODE_ADDRESS || operand->kind == NODE_CALL ||
                          is_control_flow(operand);
        return takes_type ? pointer->child : NULL;
    }
    return is_list ? make_array_type(s, pointer->child, AS(const Literal, operand)->items.count,
                                     pointer->sentinel)
                   : NULL;
}

Value analyze_address(Sema *s, const Unary *node, Type *want) {
    Value value = analyze_location(s, node->operand, pointee_type(s, node->operand, want)), coerced;
    Type *pointer = result_payload(want);
    /* A temporary, such as that of `&5`, takes the type of what is pointed to. */
    if (pointer && type_is_pointer(pointer, POINTER_ONE) && !is_location(value) &&
        value.kind != VALUE_FUNCTION && node->operand->kind != NODE_LOCAL &&
        try_coerce(s, value, pointer->child, &coerced))
        value = coerced;
    return address_of(s, value);
}
