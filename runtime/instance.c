/* Completing a named instance: its parts, its layout, its flags and its identity. */
#include "runtime/instance.h"

#include "runtime/descriptor.h"
#include "runtime/layout.h"

#include <stdlib.h>

static Instance *instance_of(const tn_descriptor *type) {
    return (Instance *)((const char *)type - offsetof(Instance, metadata));
}

static bool has_tag(const tn_descriptor *type) {
    return type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION;
}

static bool holds_fields(const tn_descriptor *type) {
    return has_tag(type) || type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_UNION;
}

/* ---- Parts ---- */

/* Gives the descriptor fields of its own, whose types are instances too. */
static tn_field_descriptor *link_parts(Batch *batch, Instance *instance) {
    const tn_rt_pattern *pattern = instance->pattern;
    const uintptr_t *operands = instance->operands;
    tn_descriptor *type = &instance->metadata.descriptor;
    bool is_record = pattern->form == PATTERN_RECORD;
    if (is_record) {
        instance->metadata.arguments.ptr = operands;
        instance->metadata.arguments.len = instance->operand_count;
    }
    if (pattern->child) type->child = (const tn_descriptor *)operands[OPERAND_CHILD];
    if (pattern->count) type->length = operands[OPERAND_COUNT];

    tn_field_descriptor *fields = tn_rt_keep(batch, type->fields.len * sizeof *fields);
    for (size_t i = 0; fields && i < type->fields.len; i++) {
        const tn_rt_pattern *part = pattern->parts.ptr[i].pattern;
        fields[i] = type->fields.ptr[i];
        fields[i].type =
            (const tn_descriptor *)(is_record ? tn_rt_evaluate(batch, part, pattern, operands)
                                              : operands[OPERAND_FIELDS + i]);
    }
    type->fields.ptr = fields;
    return fields;
}

/* ---- Layout ---- */

static LayoutShape shape_of(const tn_descriptor *type) {
    const tn_niche_descriptor *niche = &type->niche;
    return (LayoutShape){type->size,
                         (uint32_t)type->alignment,
                         {niche->offset, niche->size, niche->first, niche->count, niche->valid}};
}

static void set_shape(Batch *batch, tn_descriptor *type, LayoutShape shape) {
    if (shape.size >= LAYOUT_TOO_LARGE || shape.size > PTRDIFF_MAX)
        batch->failure = "the size of a type overflows";
    const Niche *niche = &shape.niche;
    type->size = (size_t)shape.size;
    type->alignment = shape.alignment;
    type->niche = (tn_niche_descriptor){niche->first, niche->count, niche->valid,
                                        (size_t)niche->offset, niche->size};
}

static bool counts_from_zero(const tn_descriptor *type) {
    for (size_t i = 0; i < type->fields.len; i++)
        if (type->fields.ptr[i].value_low != i || type->fields.ptr[i].value_high) return false;
    return true;
}

static LayoutShape arrange(tn_descriptor *type, LayoutMember *members) {
    uint32_t count = (uint32_t)type->fields.len, alignment = (uint32_t)type->alignment;
    if (type->kind == TN_KIND_STRUCT)
        return layout_struct(members, count, alignment, !(type->flags & TN_TRAIT_C_LAYOUT));
    if (type->kind == TN_KIND_UNION) return layout_union(members, count, alignment);
    LayoutShape plain = type->kind == TN_KIND_OPTIONAL ? layout_flag() : shape_of(type->child);
    Tag tag;
    LayoutShape shape =
        layout_variants(members, count, alignment, &plain, counts_from_zero(type), &tag);
    type->tag = (tn_tag_descriptor){tag.first, (size_t)tag.offset, tag.untagged, (uint8_t)tag.size,
                                    tag.in_niche};
    return shape;
}

static void place_fields(Batch *batch, Instance *instance, tn_field_descriptor *fields) {
    tn_descriptor *type = &instance->metadata.descriptor;
    LayoutMember *members = calloc(type->fields.len + 1, sizeof *members);
    if (!members) {
        batch->failure = "out of memory for a type's metadata";
        return;
    }
    for (size_t i = 0; i < type->fields.len; i++) {
        uint32_t stated = instance->pattern->parts.ptr[i].alignment;
        members[i].shape = shape_of(fields[i].type);
        if (stated) members[i].shape.alignment = stated;
    }
    set_shape(batch, type, arrange(type, members));
    for (size_t i = 0; i < type->fields.len; i++) fields[i].offset = (size_t)members[i].offset;
    free(members);
}

static void lay_out(Batch *batch, Instance *instance);

/* Lays out a type that is held by value, and returns its demands. */
static uint32_t contain(Batch *batch, const tn_descriptor *part) {
    if (batch->failure) return 0;
    lay_out(batch, instance_of(part));
    return flags_to_demands(instance_of(part)->metadata.flags);
}

/* Returns the demands of its parts. */
static uint32_t lay_out_parts(Batch *batch, Instance *instance) {
    tn_descriptor *type = &instance->metadata.descriptor;
    tn_field_descriptor *fields = link_parts(batch, instance);
    uint32_t demands = type->kind == TN_KIND_ARRAY ? contain(batch, type->child) : 0;
    for (size_t i = 0; fields && holds_fields(type) && i < type->fields.len; i++)
        demands |= contain(batch, fields[i].type);
    if (!fields || batch->failure || !instance->pattern->is_dynamic) return demands;
    if (type->kind == TN_KIND_ARRAY) {
        LayoutShape element = shape_of(type->child);
        set_shape(batch, type, layout_array(&element, type->length));
    } else {
        place_fields(batch, instance, fields);
    }
    return demands;
}

static void lay_out(Batch *batch, Instance *instance) {
    tn_metadata *type = &instance->metadata;
    const tn_rt_pattern *pattern = instance->pattern;
    if (!(type->flags & AWAITS_LAYOUT)) return;
    uint32_t demands = pattern->own_demands;
    if (pattern->form != PATTERN_LEAF)
        demands |= lay_out_parts(batch, instance) & pattern->inherited_demands;
    if (batch->failure) return;
    size_t *offsets = (size_t *)tn_metadata_offsets(type);
    for (size_t i = 0; i < type->descriptor.fields.len; i++)
        offsets[i] = type->descriptor.fields.ptr[i].offset;
    type->flags = demands_to_flags(demands) | AWAITS_IDENTITY;
    tn_rt_choose_witnesses(type, pattern);
}

/* ---- Identity, which needs every pointee's alignment ---- */

static void identify(Instance *instance) {
    tn_descriptor *type = &instance->metadata.descriptor;
    const tn_rt_pattern *pattern = instance->pattern;
    if (!(instance->metadata.flags & AWAITS_IDENTITY)) return;
    instance->metadata.flags &= ~(uint32_t)AWAITS_IDENTITY;
    if (pattern->form == PATTERN_LEAF) return;

    if (!tn_rt_is_pointer(type)) {
        if (pattern->child) identify(instance_of(type->child));
    } else if (!pattern->states_alignment && type->child->alignment) {
        type->length = type->child->alignment;
    }
    for (size_t i = 0; i < type->fields.len; i++) identify(instance_of(type->fields.ptr[i].type));
    type->identity = tn_rt_identity(type);
}

void tn_rt_complete(Batch *batch) {
    for (Instance *made = batch->first_made; made && !batch->failure; made = made->next_made)
        lay_out(batch, made);
    for (Instance *made = batch->first_made; made && !batch->failure; made = made->next_made)
        identify(made);
}
