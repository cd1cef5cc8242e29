/* Looks inside aggregates for the shapes that several conventions treat apart. */
#include "abi/shape.h"

enum { MAX_HOMOGENEOUS_MEMBERS = 4 };

bool is_empty_field(const Field *field) {
    return field->is_bit_field ? !field->name : is_empty(field->type);
}

bool is_empty(const Type *type) {
    if (type->size == 0) return true;
    if (!is_aggregate(type) || type->tag.size > 0) return false;
    if (type->kind == TN_KIND_ARRAY) return is_empty(type->child);
    for (uint32_t index = 0; index < member_count(type); index++)
        if (!is_empty_field(&type->fields[index])) return false;
    return true;
}

uint32_t natural_alignment(const Type *type) {
    return type->member_alignment ? type->member_alignment : type->alignment;
}

static bool has_zero_length(const Type *type) {
    for (; type->kind == TN_KIND_ARRAY; type = type->child)
        if (type->length == 0) return true;
    return false;
}

/* `member` is the first that was met, which all the others must be like. */
static bool is_like_member(const Type *type, const Type **member) {
    bool qualifies =
        is_vector(type) ? type->size == 8 || type->size == 16 : machine_is_float(type->machine);
    if (!*member) *member = type;
    return qualifies && type->size == (*member)->size && is_vector(type) == is_vector(*member);
}

/* The number of members that fill the type without a gap, or zero. */
static uint64_t count_members(const Type *type, const Type **member) {
    if (!is_aggregate(type)) return is_like_member(type, member);
    if (type->kind == TN_KIND_ARRAY) return type->length * count_members(type->child, member);
    if (type->tag.size > 0) return 0;
    uint64_t count = 0;
    for (uint32_t index = 0; index < member_count(type); index++) {
        const Field *field = &type->fields[index];
        if (has_zero_length(field->type)) return 0;
        if (is_zero_width(field) || is_empty(field->type)) continue;
        uint64_t more = count_members(field->type, member);
        if (more == 0) return 0;
        count = type->kind == TN_KIND_STRUCT ? count + more : max_u64(count, more);
    }
    return count > 0 && count * (*member)->size == type->size ? count : 0;
}

Homogeneous find_homogeneous(const Type *type) {
    const Type *member = NULL;
    uint64_t count = type->size == 0 ? 0 : count_members(type, &member);
    return (Homogeneous){member, count <= MAX_HOMOGENEOUS_MEMBERS ? (uint32_t)count : 0};
}
