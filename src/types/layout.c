/* The alignment and the size of arrays, optionals and records. This file resolves their parts; the
 * arithmetic is in runtime/layout.h, c_record.c and packed_record.c. */
#include "types/internal.h"

#include <inttypes.h>

/* ---- Alignment ---- */

/* A field that states its alignment does not need its type's, except under Microsoft's rules. */
static bool resolve_field_alignment(tn_context *cx, Frame *frame, Field *field) {
    if (field->callbacks && field->callbacks->number &&
        !frame_ask_alignment(cx, frame, field->callbacks, &field->stated_alignment))
        return false;
    const Type *record = frame->type;
    if (record->layout == TN_LAYOUT_PACKED) return type_lay_out(cx, field->type);
    if (field->stated_alignment && !(record->layout == TN_LAYOUT_C && cx->target->is_msvc))
        return true;
    if (!type_resolve(cx, field->type, STAGE_ALIGNED)) return false;
    frame->type->has_dynamic_alignment |= field->type->has_dynamic_alignment;
    return true;
}

uint32_t field_packed_alignment(const Type *record, const Field *field) {
    uint32_t natural = field_is_packed(record, field) ? 1 : field_type_alignment(field);
    uint32_t alignment = (uint32_t)max_u64(natural, field_asked_alignment(field));
    return record->max_alignment && record->max_alignment < alignment ? record->max_alignment
                                                                      : alignment;
}

static bool has_tag(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION;
}

static LayoutShape plain_tag_shape(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL ? layout_flag() : type_shape(type->child);
}

static void align_auto_record(Type *record) {
    uint64_t alignment = max_u64(record->stated_alignment, 1);
    if (has_tag(record) && record->field_count > 1)
        alignment = max_u64(alignment, plain_tag_shape(record).alignment);
    for (uint32_t i = 0; i < record->field_count; i++) {
        Field *field = &record->fields[i];
        field->alignment = field_packed_alignment(record, field);
        alignment = max_u64(alignment, field->alignment);
    }
    record->alignment = (uint32_t)alignment;
}

bool layout_find_alignment(tn_context *cx, Frame *frame) {
    Type *type = frame->type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        frame->field = &type->fields[i];
        if (!resolve_field_alignment(cx, frame, &type->fields[i])) return false;
    }
    if (type->kind == TN_KIND_ARRAY) {
        if (!type_resolve(cx, type->child, STAGE_ALIGNED)) return false;
        type->alignment = type->child->alignment;
        type->has_dynamic_alignment = type->child->has_dynamic_alignment;
        type->required_alignment = type->child->required_alignment;
    } else if (type->layout == TN_LAYOUT_PACKED) {
        return packed_record_place(cx, type);
    } else if (type->layout == TN_LAYOUT_C) {
        c_record_align(cx->target, type);
    } else {
        align_auto_record(type);
    }
    TYPE_PUBLISH(type->stage, STAGE_ALIGNED);
    return true;
}

/* ---- Size ---- */

bool layout_contain(tn_context *cx, Type *whole, Type *part) {
    if (!type_lay_out(cx, part)) return false;
    if (part->depth == TYPE_MAX_DEPTH)
        return context_fail(cx, TN_ERROR_LIMIT, "types depend on one another more than %d deep",
                            TYPE_MAX_DEPTH);
    whole->is_dynamic |= part->is_dynamic;
    whole->has_roots |= part->has_roots;
    if (part->depth >= whole->depth) whole->depth = part->depth + 1;
    return true;
}

static LayoutShape arrange_members(Type *type, LayoutMember *members) {
    uint32_t count = type->field_count;
    if (type->kind == TN_KIND_STRUCT) return layout_struct(members, count, type->alignment, true);
    if (type->kind == TN_KIND_UNION) return layout_union(members, count, type->alignment);
    LayoutShape plain = plain_tag_shape(type);
    return layout_variants(members, count, type->alignment, &plain, type_tag_fits_niche(type),
                           &type->tag);
}

static bool place_auto_record(tn_context *cx, Type *record, LayoutShape *shape) {
    if (!vector_resize(&cx->heap, &cx->members, record->field_count + 1)) return false;
    LayoutMember *members = cx->members.items;
    for (uint32_t i = 0; i < record->field_count; i++) {
        members[i].shape = type_shape(record->fields[i].type);
        members[i].shape.alignment = record->fields[i].alignment;
    }
    *shape = arrange_members(record, members);
    for (uint32_t i = 0; i < record->field_count; i++) record->fields[i].offset = members[i].offset;
    return true;
}

static bool lay_out_parts(tn_context *cx, Frame *frame) {
    Type *type = frame->type;
    if (type->kind == TN_KIND_ARRAY) {
        type->is_dynamic = type->param_count > 0;
        return type_resolve_length(cx, type) && layout_contain(cx, type, type->child);
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        frame->field = &type->fields[i];
        if (!layout_contain(cx, type, type->fields[i].type)) return false;
    }
    return true;
}

/* The runtime has only the arithmetic of runtime/layout.h, and none of C's finer points. */
static bool leave_to_run_time(tn_context *cx, Type *type) {
    bool is_plain = !type->max_alignment && !type->c_packed &&
                    (type->kind != TN_KIND_TAGGED_UNION || type->child->bits <= 64);
    /* An instance mentions what its arguments do; its origin has been checked. */
    bool is_checked = !type->name || type_is_instance(type), has_c_alignment = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        Field *field = &type->fields[i];
        if (!is_checked && !type_check_mentions(cx, field->type, type)) return false;
        is_plain &= !field->is_bit_field && !field->has_offset && !field->c_packed;
        has_c_alignment |= field->min_alignment || alias_alignment(field->alias);
    }
    if (has_c_alignment)
        return context_fail_at(cx, type->location, TN_ERROR_TYPE,
                               "the layout of %s is known only at run time, so its fields "
                               "can have no minimum alignment or aligned typedef",
                               type->name);
    if (!is_plain)
        return context_fail_at(
            cx, type->location, TN_ERROR_TYPE,
            "the layout of %s is known only at run time, so it can have no packing, "
            "bit-fields, explicit offsets or tag of over 64 bits",
            type->name);
    type_settle_dynamic(type, type->alignment);
    return true;
}

static bool find_shape(tn_context *cx, Type *type, LayoutShape *shape) {
    if (type->kind == TN_KIND_ARRAY) {
        LayoutShape element = type_shape(type->child);
        *shape = layout_array(&element, type->length);
        return true;
    }
    return type->layout == TN_LAYOUT_C ? c_record_place(cx, type, shape)
                                       : place_auto_record(cx, type, shape);
}

bool layout_find_size(tn_context *cx, Frame *frame) {
    Type *type = frame->type;
    LayoutShape shape;
    if (!lay_out_parts(cx, frame)) return false;
    if (type->is_dynamic) return leave_to_run_time(cx, type);
    if (!find_shape(cx, type, &shape)) return false;
    uint64_t limit = type_size_limit(cx->target);
    if (shape.size > limit)
        return context_fail_at(cx, type->location, TN_ERROR_LIMIT,
                               "the size of %s overflows the target's limit of %" PRIu64 " bytes",
                               type_name(cx, type), limit);
    bool is_address = type->kind == TN_KIND_OPTIONAL && type->child->kind == TN_KIND_POINTER &&
                      type->tag.in_niche;
    if (is_address) type->bits = type->child->bits;
    type_settle(type, shape, is_address ? MACHINE_POINTER : MACHINE_NONE);
    return true;
}

uint128 type_tag_value(const Type *type, uint32_t variant) {
    if (!type->tag.in_niche) return type->fields[variant].value & low_bits(8 * type->tag.size);
    if (variant == type->tag.untagged) return type->fields[variant].type->niche.valid;
    return layout_niche_value(&type->tag, variant);
}
