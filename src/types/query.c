/* The public questions about a type. Each resolves only what its answer needs. */
#include "types/internal.h"
#include "types/kind.h"

static Type *enter_kind(tn_context *cx, const char *call, tn_type handle, uint32_t kinds,
                        const char *wanted) {
    Type *type = type_enter(cx, call, handle);
    if (!type || kind_is_in(type->kind, kinds)) return type;
    context_fail_types(cx, NULL, type, "%s is not %s", type_name(cx, type), wanted);
    return NULL;
}

static Type *at_stage(tn_context *cx, Type *type, Stage stage) {
    return type && (type->stage >= stage || type_resolve(cx, type, stage)) ? type : NULL;
}

/* Laid out, and not left to run time. */
static Type *with_layout(tn_context *cx, Type *type) {
    return at_stage(cx, type, STAGE_LAID_OUT) && type_check_static(cx, type) ? type : NULL;
}

static bool check_index(tn_context *cx, const Type *type, const char *what, uint32_t index,
                        uint32_t count) {
    return index < count ||
           context_fail(cx, TN_ERROR_ARGUMENT, "%s has no %s %u", type_name(cx, type), what, index);
}

/* ---- Any type ---- */

tn_kind tn_kind_of(tn_context *cx, tn_type type) {
    const Type *asked = type_enter(cx, "tn_kind_of", type);
    return asked ? asked->kind : TN_KIND_NONE;
}

bool tn_same_type(tn_context *cx, tn_type a, tn_type b) {
    Type *left = type_enter(cx, "tn_same_type", a), *right = left ? type_from_handle(cx, b) : NULL;
    return right && type_same(cx, left, right);
}

const char *tn_type_name(tn_context *cx, tn_type type) {
    const Type *asked = type_enter(cx, "tn_type_name", type);
    return asked ? type_name(cx, asked) : "?";
}

uint64_t tn_size_of(tn_context *cx, tn_type type) {
    const Type *asked = with_layout(cx, type_enter(cx, "tn_size_of", type));
    return asked ? asked->size : 0;
}

uint32_t tn_align_of(tn_context *cx, tn_type type) {
    Type *asked = at_stage(cx, type_enter(cx, "tn_align_of", type), STAGE_ALIGNED);
    uint32_t stated = asked ? alias_alignment(alias_from_handle(cx, type)) : 0;
    if (stated) return stated;
    if (asked && asked->has_dynamic_alignment) asked = with_layout(cx, asked);
    return asked ? asked->alignment : 0;
}

uint64_t tn_bit_size_of(tn_context *cx, tn_type type) {
    const Type *asked = with_layout(cx, type_enter(cx, "tn_bit_size_of", type));
    return asked ? type_bit_size(asked) : 0;
}

bool tn_is_signed(tn_context *cx, tn_type type) {
    const Type *asked = type_enter(cx, "tn_is_signed", type);
    return asked && asked->is_signed;
}

tn_type tn_child_type(tn_context *cx, tn_type type) {
    Type *asked = type_enter(cx, "tn_child_type", type);
    return type_handle(cx, asked ? type_child(cx, asked) : NULL);
}

uint64_t tn_length_of(tn_context *cx, tn_type type) {
    Type *asked =
        enter_kind(cx, "tn_length_of", type, KIND(ARRAY) | KIND(VECTOR), "an array or a vector");
    if (asked && asked->param_count) asked = with_layout(cx, asked);
    return asked && type_resolve_length(cx, asked) ? asked->length : 0;
}

/* ---- Pointers and signatures ---- */

static Type *enter_pointer(tn_context *cx, const char *call, tn_type handle) {
    return enter_kind(cx, call, handle, POINTER_KINDS, "a pointer or a slice");
}

uint32_t tn_pointer_flags(tn_context *cx, tn_type type) {
    const Type *pointer = enter_pointer(cx, "tn_pointer_flags", type);
    return pointer ? pointer->flags : 0;
}

uint32_t tn_pointer_alignment(tn_context *cx, tn_type type) {
    Type *pointer = enter_pointer(cx, "tn_pointer_alignment", type);
    return pointer ? type_pointer_alignment(cx, pointer) : 0;
}

tn_bit_range tn_pointer_bits(tn_context *cx, tn_type type) {
    const Type *pointer = enter_pointer(cx, "tn_pointer_bits", type);
    return pointer ? pointer->pointer_bits : (tn_bit_range){0};
}

static Type *enter_signature(tn_context *cx, const char *call, tn_type handle) {
    return enter_kind(cx, call, handle, KIND(FUNCTION), "a function type");
}

uint32_t tn_signature_flags(tn_context *cx, tn_type type) {
    const Type *signature = enter_signature(cx, "tn_signature_flags", type);
    return signature ? signature->flags : 0;
}

uint32_t tn_param_count(tn_context *cx, tn_type type) {
    const Type *signature = enter_signature(cx, "tn_param_count", type);
    return signature ? signature->param_count : 0;
}

tn_type tn_param_type(tn_context *cx, tn_type type, uint32_t index) {
    const Type *signature = enter_signature(cx, "tn_param_type", type);
    if (!signature || !check_index(cx, signature, "parameter", index, signature->param_count))
        return (tn_type){0};
    return type_handle(cx, signature->params[index]);
}

/* ---- Records and enums ---- */

tn_layout tn_layout_of(tn_context *cx, tn_type record) {
    const Type *asked = enter_kind(cx, "tn_layout_of", record, RECORD_KINDS, "a record");
    return asked ? asked->layout : TN_LAYOUT_AUTO;
}

static Type *enter_names(tn_context *cx, const char *call, tn_type handle) {
    uint32_t kinds = RECORD_KINDS | KIND(SLICE) | KIND(OPTIONAL) | KIND(ENUM);
    return at_stage(cx, enter_kind(cx, call, handle, kinds, "a record or an enum"), STAGE_FIELDS);
}

/* A record that has reached `stage` and has a field `index`. */
static Type *enter_field(tn_context *cx, const char *call, tn_type handle, uint32_t index,
                         Stage stage) {
    uint32_t kinds = RECORD_KINDS | KIND(SLICE) | KIND(OPTIONAL);
    Type *record = at_stage(cx, enter_kind(cx, call, handle, kinds, "a record"), stage);
    return record && check_index(cx, record, "field", index, record->field_count) ? record : NULL;
}

uint32_t tn_field_count(tn_context *cx, tn_type record) {
    const Type *asked = enter_names(cx, "tn_field_count", record);
    return asked ? asked->field_count : 0;
}

const char *tn_field_name(tn_context *cx, tn_type record, uint32_t index) {
    const Type *asked = enter_names(cx, "tn_field_name", record);
    if (!asked || !check_index(cx, asked, "field", index, asked->field_count)) return NULL;
    return asked->fields[index].name;
}

int32_t tn_find_field(tn_context *cx, tn_type record, const char *name) {
    Type *asked = enter_names(cx, "tn_find_field", record);
    return asked && name ? type_find_field(cx, asked, name) : -1;
}

tn_wide tn_enumerator_value(tn_context *cx, tn_type enumeration, uint32_t index) {
    const Type *asked = enter_kind(cx, "tn_enumerator_value", enumeration, KIND(ENUM), "an enum");
    if (!asked || !check_index(cx, asked, "enumerator", index, asked->field_count))
        return (tn_wide){0};
    return to_wide(asked->fields[index].value);
}

tn_type tn_field_type(tn_context *cx, tn_type record, uint32_t index) {
    const Type *asked = enter_field(cx, "tn_field_type", record, index, STAGE_FIELDS);
    return type_handle(cx, asked ? asked->fields[index].type : NULL);
}

uint32_t tn_field_alignment(tn_context *cx, tn_type record, uint32_t index) {
    Type *asked = enter_field(cx, "tn_field_alignment", record, index, STAGE_ALIGNED);
    /* A bit-field's is that of its host, which depends on where it falls. */
    if (asked && asked->fields[index].is_bit_field) asked = at_stage(cx, asked, STAGE_LAID_OUT);
    return asked ? asked->fields[index].alignment : 0;
}

static uint64_t bit_offset(tn_context *cx, const char *call, tn_type record, uint32_t index) {
    const Type *asked = with_layout(cx, enter_field(cx, call, record, index, STAGE_FIELDS));
    return asked ? field_bit_offset(cx->target, asked, &asked->fields[index]) : 0;
}

uint64_t tn_offset_of(tn_context *cx, tn_type record, uint32_t index) {
    return bit_offset(cx, "tn_offset_of", record, index) / 8;
}

uint64_t tn_field_bit_offset(tn_context *cx, tn_type record, uint32_t index) {
    return bit_offset(cx, "tn_field_bit_offset", record, index);
}

uint64_t tn_field_bit_size(tn_context *cx, tn_type record, uint32_t index) {
    const Type *asked =
        with_layout(cx, enter_field(cx, "tn_field_bit_size", record, index, STAGE_FIELDS));
    return asked ? field_bit_size(asked, &asked->fields[index]) : 0;
}

tn_tag_layout tn_tag_layout_of(tn_context *cx, tn_type type) {
    Type *asked = enter_kind(cx, "tn_tag_layout_of", type, KIND(TAGGED_UNION) | KIND(OPTIONAL),
                             "a tagged union or an optional");
    if (!with_layout(cx, asked)) return (tn_tag_layout){0};
    return (tn_tag_layout){asked->tag.offset, asked->tag.size, asked->tag.in_niche};
}
