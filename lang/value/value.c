/* Making constants, and taking them apart whichever form they are in. */
#include "lang/analysis/analysis.h"

Value value_variant(Sema *s, Type *type, uint32_t index, Value payload) {
    Variant *variant = NEW(s, Variant);
    *variant = (Variant){index, payload};
    return (Value){.type = type, .kind = VALUE_VARIANT, .variant = variant};
}

Value value_slice(Sema *s, Type *type, const Pointer *first, uint64_t length) {
    Slice *slice = NEW(s, Slice);
    *slice = (Slice){first, length};
    return (Value){.type = type, .kind = VALUE_SLICE, .slice = slice};
}

Value value_repeated(Sema *s, Type *type, Value element) {
    Value *item = items_new(s, 1);
    *item = element;
    return (Value){.type = type, .kind = VALUE_REPEATED, .items = item};
}

Value value_string(Sema *s, Name text) {
    Value *known = (Value *)map_get(&s->strings, text);
    if (known) return *known;
    Value zero = value_integer(s->types.u8, 0);
    Type *array = make_array_type(s, s->types.u8, name_length(&s->syntax, text), &zero);
    Value bytes = {.type = array, .kind = VALUE_BYTES, .bytes = text_of(s, text)};
    Type *type = make_pointer_type(s, POINTER_ONE, array, (Access){.is_const = true}, NULL);
    known = items_new(s, 1);
    *known = value_pointer(type, pointer_to_cell(s, bytes, false));
    map_set(&s->syntax.heap, &s->strings, text, (uintptr_t)known);
    return *known;
}

uint64_t item_count(const Type *aggregate) {
    return type_is_sequence(aggregate) ? aggregate->length : aggregate->record->field_count;
}

Type *item_type(Sema *s, Type *aggregate, uint64_t index) {
    return type_is_sequence(aggregate) ? aggregate->child
                                       : field_type(s, aggregate, (uint32_t)index);
}

Value *items_new(Sema *s, uint64_t count) {
    if (count > LIMIT_CONSTANT_ITEMS)
        fail(s, "compile-time array has more than the limit of %d elements", LIMIT_CONSTANT_ITEMS);
    return arena_allocate(&s->syntax.arena, count * sizeof(Value));
}

Value value_recast(Sema *s, Value constant, Type *type) {
    constant.is_owned = false;
    if (LIKELY(constant.type == type)) return constant;
    if (!type_is_address(type) || constant.kind == VALUE_UNDEFINED)
        return value_retyped(constant, type);

    if (constant.kind == VALUE_VARIANT) constant = constant.variant->payload;
    if (constant.kind == VALUE_NULL) constant = value_pointer(type, pointer_to_address(s, 0));
    if (type->kind != TYPE_OPTIONAL) return value_retyped(constant, type);
    uint64_t address;
    if (constant.kind == VALUE_POINTER && pointer_address(s, constant.pointer, &address) &&
        address == 0)
        return value_null(type);
    return value_variant(s, type, VARIANT_PAYLOAD, value_retyped(constant, type->child));
}

Value value_item(Sema *s, Value aggregate, uint64_t index) {
    Type *type = aggregate.type;
    if (type->kind == TYPE_ARRAY && index == type->length && type->sentinel) return *type->sentinel;
    if (aggregate.kind == VALUE_BYTES)
        return value_integer(type->child, (uint8_t)aggregate.bytes[index]);
    Type *wanted = item_type(s, type, index);
    if (aggregate.kind != VALUE_UNDEFINED)
        return value_recast(s, aggregate.items[aggregate.kind == VALUE_ITEMS ? index : 0], wanted);
    if (type->kind == TYPE_STRUCT && type->record->fields[index].is_comptime)
        return *field_default(s, type, (uint32_t)index);
    return value_undefined(wanted);
}

Name value_text(Sema *s, Value string) {
    require_known(s, string);
    bool is_slice = string.kind == VALUE_SLICE;
    uint64_t length = is_slice ? string.slice->length : string.type->child->length;
    if (length == 0) return name_of(s, "");
    const Pointer *first = is_slice ? string.slice->pointer : string.pointer;
    if (!pointer_cell(first)) fail(s, "unable to resolve comptime value");
    Value array = memory_load(s, first, make_array_type(s, s->types.u8, length, NULL));
    if (array.kind == VALUE_BYTES) return intern(&s->syntax.names, array.bytes, length);

    ArenaMark mark = arena_mark(&s->scratch);
    char *bytes = SCRATCH_ARRAY(s, char, length);
    for (uint64_t i = 0; i < length; i++)
        bytes[i] = (char)require_known(s, value_item(s, array, i)).integer;
    Name name = intern(&s->syntax.names, bytes, length);
    arena_rewind(&s->scratch, mark);
    return name;
}
