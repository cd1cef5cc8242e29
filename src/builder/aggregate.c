/* Aggregates as values: putting them together, and taking their parts. */
#include "builder/scalar.h"
#include "builder/value.h"

static const tn_value no_value;

static bool is_packed(const Type *type) {
    return type->layout == TN_LAYOUT_PACKED;
}

/* ---- Making ---- */

static bool use_part(Builder *b, Type *whole, const tn_value *items, uint32_t index, Value *part) {
    if (type_is_sequence(whole))
        return use_value_as(b, items[index], whole->child, "element", index, part);
    return use_value_as(b, items[index], whole->fields[index].type, "field", index, part);
}

static Value make_packed(Builder *b, Type *type, const tn_value *items) {
    Machine host = scalar_of(type).machine;
    IrRef bits = emit_constant(b, host, 0);
    Value part;
    for (uint32_t i = 0; i < type->field_count && use_part(b, type, items, i, &part); i++) {
        tn_bit_range range = type->fields[i].bits;
        if (part.type->form == FORM_EMPTY) continue;
        IrRef own = scalar_deposit(b, part.ref, host, range.offset, range.width);
        bits = emit_binary(b, IR_OR, host, bits, own);
    }
    return scalar_value(type, bits);
}

static Value make_vector(Builder *b, Type *type, const tn_value *items) {
    IrRef vector = IR_NO_REF;
    Value lane;
    for (uint32_t i = 0; i < type->length && use_part(b, type, items, i, &lane); i++)
        vector = i == 0 ? emit_unary(b, IR_SPLAT, type->machine, lane.ref)
                        : emit_with(b, IR_INSERT, 0, type->machine, vector, i, lane.ref);
    return scalar_value(type, vector);
}

static Value make_slice(Builder *b, Type *type, const tn_value *items) {
    Value pointer = {0}, length = {0};
    if (use_part(b, type, items, 0, &pointer)) use_part(b, type, items, 1, &length);
    return (Value){type, .ref = pointer.ref, .length = length.ref};
}

static Value make_in_memory(Builder *b, Type *type, const tn_value *items, uint32_t count) {
    Place whole = fresh_place(b, type);
    Value part;
    for (uint32_t i = 0; i < count && use_part(b, type, items, i, &part); i++) {
        if (type->kind == TN_KIND_STRUCT && !type->fields[i].name) continue;
        Place place = type->kind == TN_KIND_STRUCT
                          ? place_field(b, &whole, &type->fields[i])
                          : place_element(b, &whole, emit_constant(b, b->usize, i));
        store_value(b, &place, &part);
    }
    return finish_fresh(b, &whole);
}

static bool check_part_count(Builder *b, const Type *type, size_t count) {
    bool has_fields = type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_SLICE;
    if (!has_fields && !type_is_sequence(type))
        return builder_fail_kind(b, "a struct, an array, a vector or a slice", type);
    if (!has_fields && type->param_count) return type_check_static(b->cx, type);
    uint64_t wanted = has_fields ? type->field_count : type->length;
    return count == wanted ||
           builder_fail_count(b, context_phrase(b->cx, "%s has", name_of(b, type)), wanted,
                              has_fields ? "field" : "element", count);
}

tn_value tn_make_aggregate(tn_builder *builder, tn_type type, const tn_value *items, size_t count) {
    Builder *b = ENTER(builder);
    Type *made = b ? use_type(b, type) : NULL;
    if (!made || !builder_check_list(b, items, count) || !check_part_count(b, made, count))
        return no_value;
    if (made->form == FORM_PAIR) return publish(b, make_slice(b, made, items));
    if (made->form != FORM_SCALAR) return publish(b, make_in_memory(b, made, items, count));
    return publish(b, is_packed(made) ? make_packed(b, made, items) : make_vector(b, made, items));
}

static Value make_variant(Builder *b, Type *type, uint32_t index, const Value *payload) {
    if (type->form == FORM_SCALAR && is_packed(type))
        return scalar_value(type, scalar_deposit(b, payload->ref, type->machine, 0,
                                                 type->fields[index].bits.width));
    if (type->form == FORM_SCALAR)
        return scalar_value(type, mended_scalar(b, payload->type, payload->ref));
    Place whole = fresh_place(b, type), part = place_field(b, &whole, &type->fields[index]);
    store_value(b, &part, payload);
    if (type->kind != TN_KIND_UNION) store_tag(b, &whole, index, true);
    return finish_fresh(b, &whole);
}

static tn_value variant_from(Builder *b, Type *type, uint32_t index, tn_value payload) {
    Value value;
    if (!use_value_as(b, payload, type->fields[index].type, "the payload", UNNUMBERED, &value))
        return no_value;
    if (value.type->kind == TN_KIND_VOID) value.ref = emit_constant(b, MACHINE_I8, 0);
    return publish(b, make_variant(b, type, index, &value));
}

tn_value tn_make_variant(tn_builder *builder, tn_type type, uint32_t index, tn_value payload) {
    Builder *b = ENTER(builder);
    Type *made = b ? use_type(b, type) : NULL;
    if (!made) return no_value;
    if (made->kind != TN_KIND_UNION && made->kind != TN_KIND_TAGGED_UNION) {
        builder_fail_kind(b, "a union", made);
        return no_value;
    }
    return field_numbered(b, made, index) ? variant_from(b, made, index, payload) : no_value;
}

static bool check_optional(Builder *b, const Type *type) {
    return type && (type->kind == TN_KIND_OPTIONAL || builder_fail_kind(b, "an optional", type));
}

tn_value tn_make_some(tn_builder *builder, tn_type optional, tn_value payload) {
    Builder *b = ENTER(builder);
    Type *type = b ? use_type(b, optional) : NULL;
    return check_optional(b, type) ? variant_from(b, type, 1, payload) : no_value;
}

tn_value tn_make_null(tn_builder *builder, tn_type optional) {
    Builder *b = ENTER(builder);
    Type *type = b ? use_type(b, optional) : NULL;
    if (!check_optional(b, type)) return no_value;
    if (type->form == FORM_SCALAR)
        return publish_scalar(b, type, emit_constant(b, type->machine, 0));
    Place whole = fresh_place(b, type);
    store_tag(b, &whole, 0, true);
    return publish(b, finish_fresh(b, &whole));
}

/* ---- Taking apart ---- */

static tn_value member(Builder *b, const Value *whole, const Field *field) {
    if (!field || !type_lay_out(b->cx, field->type)) return no_value;
    Type *type = field->type;
    if (type->form == FORM_EMPTY) return publish(b, empty_value(b, type));
    if (whole->type->form == FORM_PAIR)
        return publish_scalar(b, type, field == whole->type->fields ? whole->ref : whole->length);
    if (whole->type->form == FORM_SCALAR && !is_packed(whole->type))
        return publish_scalar(b, type, whole->ref);
    if (whole->type->form == FORM_SCALAR)
        return publish_scalar(
            b, type, scalar_extract(b, type, whole->ref, field->bits.offset, field->bits.width));
    Place source = value_source(b, whole), part = place_field(b, &source, field);
    return publish(b, load_value(b, &part));
}

tn_value tn_member(tn_builder *builder, tn_value aggregate, const char *name) {
    Builder *b = ENTER(builder);
    Value whole;
    if (!b || !use_value(b, aggregate, &whole)) return no_value;
    return member(b, &whole, field_named(b, whole.type, name));
}

tn_value tn_member_at(tn_builder *builder, tn_value aggregate, uint32_t index) {
    Builder *b = ENTER(builder);
    Value whole;
    if (!b || !use_value(b, aggregate, &whole)) return no_value;
    return member(b, &whole, field_numbered(b, whole.type, index));
}

tn_value tn_unwrap(tn_builder *builder, tn_value optional) {
    Builder *b = ENTER(builder);
    Value whole;
    if (!b || !use_value(b, optional, &whole) || !check_optional(b, whole.type)) return no_value;
    return member(b, &whole, &whole.type->fields[1]);
}

tn_value tn_item(tn_builder *builder, tn_value aggregate, tn_value index) {
    Builder *b = ENTER(builder);
    Value whole;
    IrRef ref;
    if (!b || !use_value(b, aggregate, &whole) || !use_index(b, whole.type, index, &ref))
        return no_value;
    Type *element = whole.type->child;
    uint128 lane;
    if (whole.type->form == FORM_SCALAR && constant_bits(b, ref, &lane))
        return publish_scalar(b, element,
                              emit_binary(b, IR_EXTRACT, element->machine, whole.ref, lane));
    Place source = value_source(b, &whole), part = place_element(b, &source, ref);
    return publish(b, load_value(b, &part));
}
