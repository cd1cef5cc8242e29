/* Completing a named instance: its parts, its layout, its flags and its identity. */
#include "runtime/instance.h"

#include "runtime/descriptor.h"
#include "runtime/layout.h"

#include <stdlib.h>

static bool has_tag(const tn_descriptor *type) {
    return type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION;
}

static bool holds_fields(const tn_descriptor *type) {
    return has_tag(type) || type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_UNION;
}

/* ---- Parts ---- */

/* Makes its child and the types of its fields instances too. */
static void link_parts(Batch *batch, Instance *instance) {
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

    tn_field_descriptor *fields = (tn_field_descriptor *)type->fields.ptr;
    for (size_t i = 0; i < type->fields.len; i++) {
        const tn_rt_pattern *part = pattern->parts.ptr[i].pattern;
        fields[i].type =
            (const tn_descriptor *)(is_record ? tn_rt_evaluate(batch, part, pattern, operands)
                                              : operands[OPERAND_FIELDS + i]);
    }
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

static void place_fields(Batch *batch, Instance *instance) {
    tn_descriptor *type = &instance->metadata.descriptor;
    tn_field_descriptor *fields = (tn_field_descriptor *)type->fields.ptr;
    LayoutMember *members = calloc(type->fields.len + 1, sizeof *members);
    if (!members) {
        batch->failure = TN_RT_NO_MEMORY;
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

/* The types that it holds by value, one for each index, and then NULL. */
static const tn_descriptor *held_part(const Instance *instance, size_t index) {
    const tn_descriptor *type = &instance->metadata.descriptor;
    if (instance->pattern->form == PATTERN_LEAF) return NULL;
    if (type->kind == TN_KIND_ARRAY) return index == 0 ? type->child : NULL;
    return holds_fields(type) && index < type->fields.len ? type->fields.ptr[index].type : NULL;
}

static uint32_t demands_of(const Instance *instance) {
    uint32_t parts = 0;
    const tn_descriptor *part;
    for (size_t i = 0; (part = held_part(instance, i)); i++)
        parts |= flags_to_demands(((const tn_metadata *)part)->flags);
    return instance->pattern->own_demands | (parts & instance->pattern->inherited_demands);
}

static void lay_out(Batch *batch, Instance *instance) {
    tn_metadata *metadata = &instance->metadata;
    tn_descriptor *type = &metadata->descriptor;
    bool is_dynamic = instance->pattern->form != PATTERN_LEAF && instance->pattern->is_dynamic;
    if (is_dynamic && type->kind == TN_KIND_ARRAY) {
        LayoutShape element = shape_of(type->child);
        set_shape(batch, type, layout_array(&element, type->length));
    } else if (is_dynamic) {
        place_fields(batch, instance);
    }
    size_t *offsets = (size_t *)tn_metadata_offsets(metadata);
    for (size_t i = 0; i < type->fields.len; i++) offsets[i] = type->fields.ptr[i].offset;
    metadata->flags = demands_to_flags(demands_of(instance)) | AWAITS_IDENTITY;
    tn_rt_choose_witnesses(metadata, instance->pattern);
}

/* ---- Identity, which needs every pointee's alignment ---- */

/* The instances whose identities its own is made of, one for each index, and then NULL. */
static const tn_descriptor *hashed_part(const Instance *instance, size_t index) {
    const tn_descriptor *type = &instance->metadata.descriptor;
    if (instance->pattern->form == PATTERN_LEAF || tn_rt_is_pointer(type)) return NULL;
    if (index < type->fields.len) return type->fields.ptr[index].type;
    return index == type->fields.len && instance->pattern->child ? type->child : NULL;
}

static void identify(Batch *batch, Instance *instance) {
    (void)batch;
    tn_descriptor *type = &instance->metadata.descriptor;
    if (instance->pattern->form == PATTERN_LEAF) return;
    if (tn_rt_is_pointer(type) && !instance->pattern->states_alignment && type->child->alignment)
        type->length = type->child->alignment;
    type->identity = tn_rt_identity(type);
}

/* ---- Each step is taken for a type's parts before it is taken for the type ---- */

typedef struct Step {
    uint32_t awaited;
    const tn_descriptor *(*part)(const Instance *instance, size_t index);
    void (*take)(Batch *batch, Instance *instance);
} Step;

/* Returns the instance, or `whole` again if it needs nothing. */
static Instance *await_parts(Batch *batch, const Step *step, Instance *instance, Instance *whole) {
    if (!(instance->metadata.flags & step->awaited)) return whole;
    instance->metadata.flags &= ~step->awaited;
    instance->whole = whole;
    instance->next_part = 0;
    if (step->awaited == AWAITS_LAYOUT && instance->pattern->form != PATTERN_LEAF)
        link_parts(batch, instance);
    return instance;
}

static void take_step(Batch *batch, const Step *step) {
    for (Instance *made = batch->first_made; made && !batch->failure; made = made->next_made) {
        for (Instance *top = await_parts(batch, step, made, NULL); top && !batch->failure;) {
            const tn_descriptor *part = step->part(top, top->next_part++);
            if (!part) step->take(batch, top);
            top = part ? await_parts(batch, step, instance_of(part), top) : top->whole;
        }
    }
}

void tn_rt_complete(Batch *batch) {
    take_step(batch, &(Step){AWAITS_LAYOUT, held_part, lay_out});
    take_step(batch, &(Step){AWAITS_IDENTITY, hashed_part, identify});
}
