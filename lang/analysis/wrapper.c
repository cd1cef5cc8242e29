/* Optionals, error unions and unions: putting a payload in, telling what is there, taking it out.
 */
#include "lang/analysis/forms.h"

/* What a location holds, if that is known now; otherwise the value as it is. */
static Value known_contents(Sema *s, Value value) {
    return location_cell(value) ? load(s, value) : value;
}

static Value runtime_bool(Sema *s, tn_value truth) {
    return value_runtime(s->types.bool_type, truth);
}

static Value payload_location(Sema *s, Value wrapper, Type *payload) {
    Access access = wrapper.access;
    if (wrapper.kind == VALUE_REFERENCE)
        return value_reference(payload, pointer_to_payload(s, wrapper.pointer, wrapper.type),
                               access);
    tn_builder *b = builder(s);
    return value_place(payload,
                       wrapper.type->kind == TYPE_OPTIONAL
                           ? tn_payload(b, wrapper.place)
                           : tn_field_at(b, wrapper.place, VARIANT_PAYLOAD),
                       access);
}

/* ---- Optionals ---- */

Value optional_wrap(Sema *s, Type *optional, Value payload) {
    if (is_constant(payload)) return value_variant(s, optional, VARIANT_PAYLOAD, payload);
    return value_runtime(optional,
                         tn_make_some(builder(s), lower_type(s, optional), payload.runtime));
}

bool is_weak_address(Value value) {
    if (value.kind == VALUE_VARIANT && type_is_address(value.type)) value = value.variant->payload;
    return value.kind == VALUE_POINTER &&
           (root_modifiers(pointer_root(value.pointer)) & MODIFIER_WEAK);
}

static Value emit_weak_address(Sema *s, Value address) {
    if (s->now.comptime)
        fail(s, "unable to evaluate comptime expression: whether a weak symbol exists is known "
                "only at run time");
    return value_runtime(address.type, emit(s, address));
}

static Value pointer_is_nonzero(Sema *s, Value pointer) {
    uint64_t address;
    if (is_weak_address(pointer)) pointer = emit_weak_address(s, pointer);
    if (is_constant(pointer))
        return value_bool(s, !pointer_address(s, require_defined(s, pointer).pointer, &address) ||
                                 address != 0);
    Value number = emit_bit_cast(s, s->types.usize, pointer.runtime);
    return compare(s, OPERATOR_NE, number, value_integer(s->types.usize, 0));
}

Value optional_has_value(Sema *s, Value optional) {
    Type *type = optional.type;
    if (type->kind == TYPE_POINTER) return pointer_is_nonzero(s, load(s, optional));
    if (type->kind == TYPE_NULL || type->child->kind == TYPE_NORETURN) return value_bool(s, false);
    optional = known_contents(s, optional);
    if (type_is_address(type) && is_weak_address(optional))
        optional = emit_weak_address(s, optional);
    if (is_constant(optional))
        return value_bool(s, require_defined(s, optional).kind != VALUE_NULL);
    if (optional.kind == VALUE_RUNTIME)
        return runtime_bool(s, tn_tag(builder(s), optional.runtime));
    return runtime_bool(s, tn_load_tag(builder(s), emit_place(s, optional)));
}

Value optional_payload(Sema *s, Value optional) {
    Type *type = optional.type;
    if (type->kind == TYPE_POINTER) return optional;
    if (is_location(optional))
        return payload_location(s, runtime_location(s, optional), type->child);
    if (optional.kind == VALUE_RUNTIME)
        return value_runtime(type->child, tn_unwrap(builder(s), optional.runtime));
    if (optional.kind == VALUE_NULL) fail(s, "unable to unwrap null");
    return require_defined(s, optional).variant->payload;
}

Value analyze_unwrap(Sema *s, const Unary *node) {
    Value optional = analyze_location(s, node->operand, NULL);
    Type *type = optional.type;
    if (type->kind != TYPE_OPTIONAL && type->kind != TYPE_NULL && !type_is_pointer(type, POINTER_C))
        fail_expected(s, "optional type", type);
    Value contents = known_contents(s, optional);
    bool is_known = is_constant(contents) && !is_weak_address(contents);
    if (is_known && !optional_has_value(s, optional).integer) fail(s, "unable to unwrap null");
    if (!is_known && s->now.safety && !s->now.comptime)
        emit_check(s, emit(s, optional_has_value(s, optional)), "attempt to use null value");
    return optional_payload(s, optional);
}

/* ---- Error unions ---- */

Value error_union_wrap(Sema *s, Type *type, uint32_t variant, Value payload_or_error) {
    if (is_constant(payload_or_error)) return value_variant(s, type, variant, payload_or_error);
    require_runtime_type(s, type);
    tn_builder *b = builder(s);
    tn_value fields[] = {[VARIANT_PAYLOAD] = tn_undefined_value(b, lower_type(s, type->child)),
                         [VARIANT_ERROR] = emit(s, value_integer(s->types.anyerror, 0))};
    fields[variant] = payload_or_error.runtime;
    return value_runtime(type, tn_make_aggregate(b, lower_type(s, type), fields, COUNT_OF(fields)));
}

Value error_union_is_payload(Sema *s, Value error_union) {
    error_union = known_contents(s, error_union);
    if (is_constant(error_union))
        return value_bool(s, require_defined(s, error_union).variant->index == VARIANT_PAYLOAD);
    if (error_union.type->child->kind == TYPE_NORETURN) return value_bool(s, false);
    if (error_set_is_empty(s, error_union.type->error_set)) return value_bool(s, true);
    tn_value error = error_union_error(s, error_union).runtime,
             none = emit(s, value_integer(s->types.anyerror, 0));
    return runtime_bool(s, tn_compare(builder(s), TN_EQ, error, none));
}

Value error_union_payload(Sema *s, Value error_union) {
    Type *payload = error_union.type->child;
    if (is_location(error_union))
        return payload_location(s, runtime_location(s, error_union), payload);
    if (is_constant(error_union)) return require_defined(s, error_union).variant->payload;
    return value_runtime(payload, tn_member_at(builder(s), error_union.runtime, VARIANT_PAYLOAD));
}

Value error_union_error(Sema *s, Value error_union) {
    Type *set = error_union.type->error_set;
    error_union = known_contents(s, error_union);
    if (is_constant(error_union))
        return value_retyped(require_defined(s, error_union).variant->payload, set);
    tn_builder *b = builder(s);
    if (error_union.kind == VALUE_RUNTIME)
        return value_runtime(set, tn_member_at(b, error_union.runtime, VARIANT_ERROR));
    return value_runtime(set,
                         tn_load(b, tn_field_at(b, emit_place(s, error_union), VARIANT_ERROR)));
}

/* ---- Unions ---- */

Value union_wrap(Sema *s, Type *type, uint32_t index, Value payload) {
    if (payload.type->kind == TYPE_NORETURN) fail(s, "cannot initialize 'noreturn' field of union");
    if (is_constant(payload)) return value_variant(s, type, index, payload);
    return value_runtime(type, emit_union(s, type, index, payload));
}

static tn_value emit_tag(Sema *s, Value value) {
    return value.kind == VALUE_RUNTIME ? tn_tag(builder(s), value.runtime)
                                       : tn_load_tag(builder(s), emit_place(s, value));
}

Value union_tag(Sema *s, Value tagged_union) {
    Type *tag = record_tag(s, tagged_union.type);
    tagged_union = known_contents(s, tagged_union);
    if (tagged_union.kind == VALUE_UNDEFINED) return value_undefined(tag);
    if (is_constant(tagged_union)) return enum_value(s, tag, tagged_union.variant->index);
    Value only;
    if (type_only_value(s, tag, &only)) return only;
    require_runtime_type(s, tag);
    return value_runtime(tag, emit_tag(s, tagged_union));
}

void union_check_field(Sema *s, Value value, uint32_t index) {
    Type *type = value.type;
    if (is_constant(value) || location_cell(value) || s->now.comptime || !s->now.safety ||
        !union_stores_tag(s, type))
        return;
    tn_builder *b = builder(s);
    tn_value tag = emit_tag(s, value);
    tn_value wanted = union_stores_enum(s, type)
                          ? emit(s, enum_value(s, record_tag(s, type), index))
                          : tn_uint_value(b, tn_value_type(b, tag), index);
    emit_check(s, tn_compare(b, TN_EQ, tag, wanted),
               syntax_format(&s->syntax, "access of union field '%s' while it is inactive",
                             text_of(s, type->record->fields[index].name)));
}
