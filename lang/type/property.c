/* Where a type may be used: at run time, in C's records and calls, in packed records, as a pointee.
 */
#include "lang/analysis/sema.h"

typedef enum Verdict { UNDECIDED, BEING_DECIDED, HAS_RUNTIME_FORM, COMPTIME_ONLY } Verdict;

/* A field whose type is being worked out is passed over, for it is that work which is asking. */
static bool has_comptime_only_field(Sema *s, Type *type, bool *is_settled) {
    const Record *record = type->record;
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].is_comptime) continue;
        if (record->fields[i].type_progress == IN_PROGRESS)
            *is_settled = false;
        else if (type_is_comptime_only(s, field_type(s, type, i)))
            return true;
    }
    return false;
}

static bool record_is_comptime_only(Sema *s, Type *type) {
    bool is_settled = true;
    type->comptime_only = BEING_DECIDED;
    bool verdict = has_comptime_only_field(s, type, &is_settled);
    type->comptime_only = verdict ? COMPTIME_ONLY : is_settled ? HAS_RUNTIME_FORM : UNDECIDED;
    return verdict;
}

static bool decide_comptime_only(Sema *s, Type *type) {
    switch (type->kind) {
    case TYPE_TYPE:
    case TYPE_COMPTIME_INT:
    case TYPE_COMPTIME_FLOAT:
    case TYPE_UNDEFINED:
    case TYPE_NULL:
    case TYPE_ENUM_LITERAL:
    case TYPE_FUNCTION: return true;
    case TYPE_POINTER:
        if (type->child->kind == TYPE_FUNCTION) return !type_is_runtime_function(s, type->child);
        return type_is_comptime_only(s, type->child);
    case TYPE_ARRAY:
    case TYPE_OPTIONAL:
    case TYPE_ERROR_UNION: return type_is_comptime_only(s, type->child);
    case TYPE_ENUM: return type_is_comptime_only(s, record_tag(s, type));
    default: return false;
    }
}

/* A type that is reached again through its own fields adds nothing to the answer. */
bool type_is_comptime_only(Sema *s, Type *type) {
    if (LIKELY(type->comptime_only != UNDECIDED)) return type->comptime_only == COMPTIME_ONLY;
    check_stack(&s->syntax, s->at);
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION)
        return record_is_comptime_only(s, type);
    bool verdict = decide_comptime_only(s, type);
    if (verdict || !type->child || type->child->comptime_only >= HAS_RUNTIME_FORM ||
        type->child->kind == TYPE_FUNCTION)
        type->comptime_only = verdict ? COMPTIME_ONLY : HAS_RUNTIME_FORM;
    return verdict;
}

bool type_is_runtime_function(Sema *s, Type *type) {
    const Signature *signature = type->signature;
    if (signature->is_generic || signature->convention == CONVENTION_INLINE) return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (type_is_comptime_only(s, signature->parameters[i].type)) return false;
    return !type_is_comptime_only(s, type->child);
}

static bool is_c_integer_width(uint64_t bits) {
    return bits == 0 || (bits >= 8 && bits <= 128 && is_power_of_two(bits));
}

bool type_is_extern(Sema *s, Type *type) {
    while (type_is_sequence(type)) type = type->child;
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_NORETURN:
    case TYPE_BOOL:
    case TYPE_FLOAT:
    case TYPE_RAW:
    case TYPE_DYN:
    case TYPE_DYN_ARRAY:
    case TYPE_OPAQUE: return true;
    case TYPE_INT: return is_c_integer_width(type->bits);
    case TYPE_ENUM: return type_is_extern(s, record_tag(s, type));
    case TYPE_POINTER:
    case TYPE_OPTIONAL: return type_is_address(type);
    case TYPE_STRUCT:
    case TYPE_UNION:
        if (type_is_packed(type)) return is_c_integer_width(record_tag(s, type)->bits);
        return type->record->layout == LAYOUT_EXTERN || type_only_value(s, type, &(Value){0});
    default: return false;
    }
}

bool type_is_packable(Sema *s, Type *type) {
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
    case TYPE_VECTOR: return true;
    case TYPE_ENUM: return record_tag(s, type)->kind == TYPE_INT;
    case TYPE_POINTER:
    case TYPE_OPTIONAL: return type_is_address(type);
    case TYPE_STRUCT:
    case TYPE_UNION: return type->record->layout == LAYOUT_PACKED;
    default: return false;
    }
}

void check_pointee(Sema *s, PointerSize size, Type *child) {
    if (child->kind == TYPE_NORETURN) fail(s, "pointer to noreturn not allowed");
    if (size == POINTER_ONE) return;
    if (child->kind == TYPE_FUNCTION) fail(s, "function pointers must be single pointers");
    if (child->kind == TYPE_OPAQUE)
        fail(s, size == POINTER_C ? "C pointers cannot point to opaque types"
                                  : "unknown-length pointer to opaque not allowed");
    if (size == POINTER_C && (child->kind == TYPE_VOID || !type_is_extern(s, child)))
        fail(s, "C pointers cannot point to non-C-ABI-compatible type '%s'", type_text(s, child));
}

static bool struct_only_value(Sema *s, Type *type, Value *value) {
    uint32_t count = type->record->field_count;
    Value *items = NULL, item;
    for (uint32_t i = 0; i < count; i++) {
        if (type->record->fields[i].is_comptime)
            item = *field_default(s, type, i);
        else if (!type_only_value(s, field_type(s, type, i), &item))
            return false;
        if (!items) items = NEW_ARRAY(s, Value, count);
        items[i] = item;
    }
    *value = value_items(type, items);
    return true;
}

static bool union_only_value(Sema *s, Type *type, Value *value) {
    if (!type->record->is_tagged || type->record->field_count != 1 ||
        !type_only_value(s, record_tag(s, type), value) ||
        !type_only_value(s, field_type(s, type, 0), value))
        return false;
    *value = value_variant(s, type, 0, *value);
    return true;
}

bool type_only_value(Sema *s, Type *type, Value *value) {
    check_stack(&s->syntax, s->at);
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_INT: *value = value_integer(type, 0); return type->bits == 0;
    case TYPE_NULL: *value = value_null(type); return true;
    case TYPE_OPTIONAL: *value = value_null(type); return type->child->kind == TYPE_NORETURN;
    case TYPE_ENUM:
        if (type->record->field_count != 1 || type->record->is_non_exhaustive) return false;
        *value = enum_value(s, type, 0);
        return type_bit_size(s, type) == 0;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        *value = value_items(type, NULL);
        if (type->length == 0) return true;
        if (!type_only_value(s, type->child, value)) return false;
        *value = value_repeated(s, type, *value);
        return true;
    case TYPE_STRUCT: return struct_only_value(s, type, value);
    case TYPE_UNION: return union_only_value(s, type, value);
    default: return false;
    }
}
