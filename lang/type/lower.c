/* Turns the language's types into the library's. */
#include "lang/type/lower.h"
#include "lang/generic/generic.h"

uint32_t pointer_flags(PointerSize size, Access access) {
    return (access.is_const ? TN_POINTER_CONST : 0) |
           (access.is_volatile ? TN_POINTER_VOLATILE : 0) |
           (access.allows_zero ? TN_POINTER_ALLOW_ZERO : 0) |
           (size == POINTER_MANY || size == POINTER_C ? TN_POINTER_MANY : 0);
}

tn_type make_pointer(Sema *s, PointerSize size, tn_type pointee,
                     const tn_pointer_options *options) {
    return size == POINTER_SLICE ? tn_slice_with(s->cx, pointee, options)
                                 : tn_pointer_with(s->cx, pointee, options);
}

Type *packed_form(Sema *s, Type *type) {
    if (type->kind != TYPE_VECTOR) return type;
    return make_int_type(s, false, (uint32_t)type_bit_size(s, type));
}

static tn_type lower_pointer(Sema *s, Type *type) {
    Access access = type->access;
    tn_pointer_options options = {.size = sizeof options,
                                  .flags = pointer_flags(type->pointer_size, access)};
    if (access.alignment) options.alignment = access_alignment(s, access, type->child);
    if (access.host_size)
        options.bits = (tn_bit_range){access.host_size, access.bit_offset,
                                      (uint16_t)type_bit_size(s, type->child)};
    Type *pointee = access.host_size ? packed_form(s, type->child) : type->child;
    return make_pointer(s, type->pointer_size, lower_type(s, pointee), &options);
}

static tn_type lower_integer(Sema *s, const Type *type) {
    if (type->bits > WIDEST_RUNTIME_INTEGER)
        fail_unsupported(s, "a run-time integer of over 128 bits");
    return type->is_signed ? tn_int(s->cx, type->bits) : tn_uint(s->cx, type->bits);
}

/* A type may hold an empty array of itself. As in Zig, that array is aligned as a pointer is. */
static tn_type lower_array(Sema *s, Type *type) {
    uint64_t length = type_stored_length(type);
    Type *element = length == 0 && is_within_its_element(s, type) ? s->types.usize : type->child;
    return tn_array(s->cx, lower_type(s, element), length);
}

static tn_type lower_enum(Sema *s, Type *type) {
    const Record *record = type->record;
    Type *integer = record_tag(s, type);
    if (integer->kind != TYPE_INT) return tn_void(s->cx);
    tn_enumerator *enumerators = SCRATCH_ARRAY(s, tn_enumerator, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++)
        enumerators[i] = (tn_enumerator){text_of(s, record->fields[i].name),
                                         to_wide(integer_bits(enum_value(s, type, i)))};
    return tn_enum(s->cx, record_name(s, type), lower_type(s, integer), enumerators,
                   record->field_count, !record->is_non_exhaustive);
}

/* All sets share one type, whose values a debugger is told the names of once all are known. */
static tn_type lower_error_set(Sema *s, const Type *type) {
    if (type != s->types.anyerror) return lower_type(s, s->types.anyerror);
    return tn_enum(s->cx, "anyerror", tn_uint(s->cx, 16), NULL, 0, false);
}

/* Error sets share a type, so the unions of one payload share a type. */
static tn_type lower_error_union(Sema *s, Type *type) {
    if (type->error_set != s->types.anyerror)
        return lower_type(s, make_error_union_type(s, s->types.anyerror, type->child));
    tn_type payload = lower_type(s, type->child), error = lower_type(s, type->error_set);
    tn_record_options options = {.size = sizeof options};
    promise_witnesses(s, type, &options);
    tn_type record = declare_record(s, type, TN_KIND_STRUCT, &options);
    tn_add_field(s->cx, record, "payload", payload, NULL);
    tn_add_field(s->cx, record, "error", error, NULL);
    tn_finish_record(s->cx, record);
    return record;
}

static tn_type lower_function(Sema *s, const Type *type) {
    const Signature *signature = type->signature;
    if (signature->is_generic) return tn_void(s->cx);
    if (signature->convention == CONVENTION_NAKED)
        fail_unsupported(s, "the naked calling convention");
    tn_type *parameters = SCRATCH_ARRAY(s, tn_type, signature->count);
    for (uint32_t i = 0; i < signature->count; i++)
        parameters[i] = lower_type(s, signature->parameters[i].type);
    uint32_t flags = (signature->convention == CONVENTION_C ? 0 : TN_SIGNATURE_TENON) |
                     (signature->is_variadic ? TN_SIGNATURE_VARIADIC : 0);
    return tn_signature(s->cx, lower_type(s, type->child), parameters, signature->count, flags);
}

static tn_type lower_by_kind(Sema *s, Type *type) {
    switch (type->kind) {
    case TYPE_BOOL: return tn_bool(s->cx);
    case TYPE_INT: return lower_integer(s, type);
    case TYPE_FLOAT: return (is_soft_float(s, type) ? tn_uint : tn_float)(s->cx, type->bits);
    case TYPE_POINTER: return lower_pointer(s, type);
    case TYPE_ARRAY: return lower_array(s, type);
    case TYPE_VECTOR: return tn_vector(s->cx, lower_type(s, type->child), (uint32_t)type->length);
    case TYPE_OPTIONAL: return tn_optional(s->cx, lower_type(s, type->child));
    case TYPE_ERROR_SET: return lower_error_set(s, type);
    case TYPE_ERROR_UNION: return lower_error_union(s, type);
    case TYPE_ENUM: return lower_enum(s, type);
    case TYPE_STRUCT:
    case TYPE_UNION: return lower_record(s, type);
    case TYPE_FUNCTION: return lower_function(s, type);
    case TYPE_OPAQUE: return tn_opaque(s->cx, record_name(s, type));
    case TYPE_DYN:
    case TYPE_DYN_ARRAY:
    case TYPE_RAW: return lower_extension(s, type);
    default: return tn_void(s->cx);
    }
}

tn_type lower_new_type(Sema *s, Type *type) {
    check_stack(&s->syntax, s->at);
    tn_type lowered = lower_by_kind(s, type);
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION ||
        (type_is_error(type) && !explained_as(s, type)))
        tn_explain_type(s->module, lowered, type);
    check_library(s);
    if (!type->lowered.owner) type->lowered = lowered;
    return type->lowered;
}
