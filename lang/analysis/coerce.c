/* Coercion: the conversions that need no cast, because they can lose nothing. */
#include "lang/analysis/coerce.h"
#include "lang/analysis/forms.h"

Type *result_payload(Type *want) {
    while (want && (want->kind == TYPE_OPTIONAL || want->kind == TYPE_ERROR_UNION))
        want = want->child;
    return want;
}

/* ---- Between types that are alike in memory ---- */

/* The same bytes as a `type`; for a constant, with its parts given their new types. */
static Value reinterpret(Sema *s, Value value, Type *type);

static Value reinterpret_items(Sema *s, Value constant, Type *type) {
    if (constant.kind == VALUE_REPEATED)
        return value_repeated(s, type, reinterpret(s, constant.items[0], type->child));
    Value *items = items_new(s, item_count(type));
    for (uint64_t i = 0; i < item_count(type); i++)
        items[i] = reinterpret(s, constant.items[i], item_type(s, type, i));
    return value_items(type, items);
}

static Value reinterpret_constant(Sema *s, Value constant, Type *type) {
    Type *from = constant.type;
    if (from->kind != type->kind) return value_recast(s, constant, type);
    if (constant.kind == VALUE_VARIANT) {
        const Variant *variant = constant.variant;
        Type *inner = variant->index == VARIANT_PAYLOAD ? type->child : type->error_set;
        return value_variant(s, type, variant->index, reinterpret(s, variant->payload, inner));
    }
    bool has_items = constant.kind == VALUE_ITEMS || constant.kind == VALUE_REPEATED;
    if (has_items && (type->kind == TYPE_STRUCT || type->child != from->child))
        return reinterpret_items(s, constant, type);
    if (constant.kind == VALUE_BYTES && type->child != from->child) {
        Value *items = items_new(s, type->length);
        for (uint64_t i = 0; i < type->length; i++)
            items[i] = value_retyped(value_item(s, constant, i), type->child);
        return value_items(type, items);
    }
    return value_retyped(constant, type);
}

static Value reinterpret(Sema *s, Value value, Type *type) {
    if (value.type == type) return value;
    if (is_constant(value)) return reinterpret_constant(s, value, type);
    if (lower_type(s, type).index == lower_type(s, value.type).index)
        return value_retyped(value, type);
    if (type_is_address(type) || type->kind == TYPE_POINTER)
        return emit_bit_cast(s, type, value.runtime);
    Type *view = make_pointer_type(s, POINTER_ONE, type, (Access){.is_const = true}, NULL);
    return load(s, dereference(s, emit_bit_cast(s, view, address_of(s, value).runtime)));
}

/* ---- Numbers ---- */

static bool holds_all_of(const Type *to, const Type *from) {
    if (from->bits == 0) return true;
    return to->is_signed == from->is_signed ? to->bits >= from->bits
                                            : to->is_signed && to->bits > from->bits;
}

static bool widens(const Type *to, const Type *from) {
    if (to->kind != from->kind) return false;
    return to->kind == TYPE_INT ? holds_all_of(to, from)
                                : to->kind == TYPE_FLOAT && to->bits >= from->bits;
}

static Value widen(Sema *s, Value value, Type *type) {
    tn_type lowered = lower_type(s, type);
    if (lowered.index == lower_type(s, value.type).index) return value_retyped(value, type);
    return emit_conversion(s, type, value, TN_UNCHECKED);
}

static Value constant_to_integer(Sema *s, Value number, Type *type) {
    if (number.kind == VALUE_FLOAT) {
        Value whole = real_to_integer(s, s->types.comptime_int, number);
        if (!fold_comparison(OPERATOR_EQ, whole, number))
            fail(s, "fractional component prevents float value '%s' from coercion to type '%s'",
                 value_name(s, number), type_text(s, type));
        number = whole;
    }
    if (!integer_fits(number, type))
        fail(s, "type '%s' cannot represent integer value '%s'", type_text(s, type),
             value_name(s, number));
    return value_retyped(number, type);
}

static Value constant_to_float(Sema *s, Value number, Type *type) {
    Value real = value_real(s, type, number_to_real(number));
    bool is_exact =
        fold_comparison(OPERATOR_EQ, real, number) || fold_comparison(OPERATOR_NE, number, number);
    if (!is_exact && number.type->kind != TYPE_COMPTIME_FLOAT && type->kind != TYPE_COMPTIME_FLOAT)
        fail(s, "type '%s' cannot represent %s value '%s'", type_text(s, type),
             number.kind == VALUE_FLOAT ? "float" : "integer", value_name(s, number));
    return real;
}

static bool to_number(Sema *s, Value value, Type *type, Value *result) {
    if (!type_is_number(value.type)) return false;
    if (value.kind == VALUE_RUNTIME) {
        if (!widens(type, value.type)) return false;
        *result = widen(s, value, type);
    } else if (value.kind == VALUE_UNDEFINED) {
        *result = value_undefined(type);
    } else {
        *result = type_is_integer(type) ? constant_to_integer(s, value, type)
                                        : constant_to_float(s, value, type);
    }
    return true;
}

/* ---- Optionals and errors ---- */

static bool to_optional(Sema *s, Value value, Type *type, Value *result) {
    Type *from = value.type;
    if (from->kind == TYPE_NULL) {
        *result = value_null(type);
        return true;
    }
    bool may_be_null = from->kind == TYPE_OPTIONAL || type_is_pointer(from, POINTER_C);
    if (may_be_null && type_is_address(type) && type_is_address(from)) {
        Type *plain = from->kind == TYPE_OPTIONAL ? from->child : from;
        if (!pointer_coerces(s, type->child, plain)) return false;
        *result = recast_address(s, value, type);
        return true;
    }
    if (!try_coerce(s, value, type->child, result)) return false;
    *result = optional_wrap(s, type, *result);
    return true;
}

static bool to_error_set(Sema *s, Value value, Type *type, Value *result) {
    if (value.type->kind != TYPE_ERROR_SET) return false;
    *result = value_retyped(value, type);
    return value.kind == VALUE_INTEGER && error_set_has(s, type, (uint32_t)value.integer);
}

/* Coerces the payload, and keeps an error as it is. */
static bool rewrap(Sema *s, Value wrapper, Type *type, Value *result) {
    if (wrapper.kind == VALUE_UNDEFINED) {
        *result = value_retyped(wrapper, type);
        return true;
    }
    if (wrapper.kind != VALUE_VARIANT) return false;
    Variant variant = *wrapper.variant;
    if (!try_coerce(s, variant.payload,
                    variant.index == VARIANT_PAYLOAD ? type->child : type->error_set, result))
        return false;
    *result = value_variant(s, type, variant.index, *result);
    return true;
}

static bool to_error_union(Sema *s, Value value, Type *type, Value *result) {
    if (value.type->kind == TYPE_ERROR_UNION && type->child->kind != TYPE_ERROR_UNION)
        return rewrap(s, value, type, result);
    bool is_error = value.type->kind == TYPE_ERROR_SET;
    if (!try_coerce(s, value, is_error ? type->error_set : type->child, result)) return false;
    *result = error_union_wrap(s, type, is_error ? VARIANT_ERROR : VARIANT_PAYLOAD, *result);
    return true;
}

/* ---- Enums and unions ---- */

static bool to_enum(Sema *s, Value value, Type *type, Value *result) {
    if (value.type->kind == TYPE_UNION && value.type->record->is_tagged &&
        record_tag(s, value.type) == type) {
        *result = union_tag(s, value);
        return true;
    }
    if (value.kind != VALUE_NAME) return false;
    int32_t index = field_find(s, type, value.name);
    if (index < 0)
        fail(s, "enum '%s' has no member named '%s'", type_text(s, type), text_of(s, value.name));
    *result = enum_value(s, type, (uint32_t)index);
    return true;
}

static Value union_from_runtime_tag(Sema *s, Value tag, Type *type) {
    for (uint32_t i = 0; i < type->record->field_count; i++)
        if (type_size(s, field_type(s, type, i)) != 0)
            fail(s, "runtime coercion from enum '%s' to union '%s' which has non-void fields",
                 type_text(s, tag.type), type_text(s, type));
    Value slot = emit_temporary(s, type);
    Type *view = make_pointer_type(s, POINTER_ONE, tag.type, (Access){0}, NULL);
    store(s, dereference(s, emit_bit_cast(s, view, address_of(s, slot).runtime)), tag);
    return load(s, slot);
}

static bool to_union(Sema *s, Value value, Type *type, Value *result) {
    if (!type->record->is_tagged ||
        (value.type->kind != TYPE_ENUM && value.type->kind != TYPE_ENUM_LITERAL))
        return false;
    if (!try_coerce(s, value, record_tag(s, type), &value)) return false;
    if (!is_constant(value)) {
        *result = union_from_runtime_tag(s, value, type);
        return true;
    }
    int32_t index = enum_index(s, value);
    if (index < 0)
        fail(s, "union '%s' has no tag with value '%s'", type_text(s, type), value_name(s, value));
    Type *payload = field_type(s, type, (uint32_t)index);
    if (!type_only_value(s, payload, result))
        fail(s, "coercion from enum '%s' to union '%s' must initialize '%s' field '%s'",
             type_text(s, value.type), type_text(s, type), type_text(s, payload),
             text_of(s, type->record->fields[index].name));
    *result = union_wrap(s, type, (uint32_t)index, *result);
    return true;
}

/* ---- Aggregates, item by item ---- */

static Value item_at(Sema *s, Value aggregate, uint64_t index) {
    return load(s, element_within(s, aggregate, value_integer(s->types.usize, (int64_t)index)));
}

/* A long run-time array and a vector of the same elements go through memory. */
static Value copy_elements(Sema *s, Value value, Type *type) {
    Value slot = emit_temporary(s, type), zero = value_integer(s->types.usize, 0);
    Value length = integer_from_u64(s, zero.type, type->length);
    tn_place to = element_within(s, slot, zero).place,
             from = element_within(s, locate(s, value), zero).place;
    tn_memory_copy(builder(s), to, from, emit(s, length));
    if (type->sentinel) store(s, element_within(s, slot, length), *type->sentinel);
    return load(s, slot);
}

static bool to_sequence(Sema *s, Value value, Type *type, Value *result) {
    Type *from = value.type;
    if ((!type_is_sequence(from) && !type_is_tuple(from)) || item_count(from) != type->length)
        return false;
    if (from->kind == TYPE_ARRAY && type->sentinel && !from->sentinel) return false;
    if (from->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY &&
        !coerces_in_memory(s, type->child, from->child))
        return false;
    if (from->child == type->child && (value.kind != VALUE_BYTES || type->kind == TYPE_ARRAY) &&
        type->length) {
        *result = is_constant(value) ? value_retyped(value, type) : copy_elements(s, value, type);
        return true;
    }
    if (value.kind == VALUE_RUNTIME && from->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR &&
        widens(type->child, from->child)) {
        *result = widen(s, value, type);
        return true;
    }
    if (type->length > LIMIT_CONSTANT_ITEMS) return false;
    Value *items = SCRATCH_ARRAY(s, Value, type->length);
    for (uint64_t i = 0; i < type->length; i++)
        if (!try_coerce(s, item_at(s, value, i), type->child, &items[i])) return false;
    *result = aggregate_of(s, type, items, type->length);
    return true;
}

static bool to_struct(Sema *s, Value value, Type *type, Value *result) {
    uint32_t count = type->record->field_count;
    if (!type_is_tuple(value.type)) return false;
    uint32_t given = value.type->record->field_count;
    if (!type->record->is_tuple || given > count) return false;
    Value *items = SCRATCH_ARRAY(s, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i >= given)
            items[i] = omitted_field(s, type, i);
        else if (try_coerce(s, field_of(s, value, i), field_type(s, type, i), &items[i]))
            checked_field(s, type, i, items[i]);
        else
            return false;
    }
    *result = aggregate_of(s, type, items, count);
    return true;
}

bool try_coerce(Sema *s, Value value, Type *type, Value *result) {
    check_stack(&s->syntax, s->at);
    if (value.type == type || value.type->kind == TYPE_UNDEFINED) {
        *result = value_retyped(value, type);
        return true;
    }
    if (type_is_number(type)) return to_number(s, value, type, result);
    if (value.type->kind == type->kind && coerces_in_memory(s, type, value.type)) {
        *result = reinterpret(s, value, type);
        return true;
    }
    switch (type->kind) {
    case TYPE_OPTIONAL: return to_optional(s, value, type, result);
    case TYPE_ERROR_SET: return to_error_set(s, value, type, result);
    case TYPE_ERROR_UNION: return to_error_union(s, value, type, result);
    case TYPE_POINTER: return try_coerce_to_pointer(s, value, type, result);
    case TYPE_ENUM: return to_enum(s, value, type, result);
    case TYPE_UNION: return to_union(s, value, type, result);
    case TYPE_ARRAY:
    case TYPE_VECTOR: return to_sequence(s, value, type, result);
    case TYPE_STRUCT: return to_struct(s, value, type, result);
    default: return false;
    }
}

/* Why the coercion is refused, where the two names do not make it plain; or NULL. */
static const char *refusal_reason(Sema *s, Type *to, Type *from) {
    if (to->kind == TYPE_INT && from->kind == TYPE_INT)
        return syntax_format(
            &s->syntax, "%ssigned %u-bit int cannot represent all possible %ssigned %u-bit values",
            to->is_signed ? "" : "un", to->bits, from->is_signed ? "" : "un", from->bits);
    if (to->kind == TYPE_POINTER && from->kind == TYPE_POINTER && from->access.is_const &&
        !to->access.is_const)
        return "cast discards const qualifier";
    if (from->kind == TYPE_ERROR_UNION && from->child == to)
        return "consider using 'try', 'catch', or 'if'";
    if (from->kind == TYPE_OPTIONAL && from->child == to)
        return "consider using '.?', 'orelse', or 'if'";
    if (from->kind == TYPE_ERROR_SET && to->kind != TYPE_ERROR_SET &&
        to->kind != TYPE_ERROR_UNION && s->now.frame->result == to)
        return "function cannot return an error";
    return NULL;
}

Value coerce_other(Sema *s, Value value, Type *type) {
    Value result;
    if (value.kind == VALUE_INTEGER && value.type->kind == TYPE_COMPTIME_INT &&
        type->kind == TYPE_INT && integer_fits(value, type))
        return value_retyped(value, type);
    if (try_coerce(s, value, type, &result)) return result;
    const char *text = syntax_format(&s->syntax, "expected type '%s', found '%s'",
                                     type_text(s, type), type_text(s, value.type));
    fail_mismatch(s, text, type, value.type, refusal_reason(s, type, value.type));
}
