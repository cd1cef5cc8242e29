/* Describing types. Everything that a type reaches is resolved first, because that may run a front
 * end's callbacks, and because a pointer's name needs its pointee. */
#include "metadata/descriptor.h"

#include "runtime/descriptor.h"
#include "runtime/schema.h"
#include "tenon/reflect.h"
#include "types/generic.h"

/* The types that one call describes. They join the module's only when all are complete. */
typedef struct Batch {
    tn_module *m;
    const Map *known;
    Map drafts; /* a type's index to its tn_descriptor */
    VECTOR(Type *) types;
} Batch;

static tn_descriptor *find(const Batch *batch, const Type *type) {
    if (!type) return NULL;
    uintptr_t draft = map_get(&batch->drafts, type->index);
    return (tn_descriptor *)(draft ? draft : map_get(batch->known, type->index));
}

static bool has_size(const Type *type) {
    return type->kind < TN_KIND_FUNCTION;
}

/* ---- Finding the types ---- */

static bool reach(Batch *batch, Type *type) {
    if (!type || find(batch, type)) return true;
    Heap *heap = &batch->m->cx->heap;
    tn_descriptor *draft = ARENA_NEW(&batch->m->arena, tn_descriptor);
    return draft && map_put(heap, &batch->drafts, type->index, (uintptr_t)draft) &&
           vector_push(heap, &batch->types, type);
}

static bool reach_parts(Batch *batch, Type *type) {
    tn_context *cx = batch->m->cx;
    if (type_is_instance(type) && !type_check_finite(cx, type->generic->origin)) return false;
    if (has_size(type) && !type_lay_out(cx, type)) return false;
    if (type_is_pointer_or_slice(type)) {
        Type *pointee = type_child(cx, type);
        return pointee && type_pointer_alignment(cx, type) && reach(batch, pointee);
    }
    for (uint32_t i = 0; i < type->field_count; i++)
        if (!reach(batch, type->fields[i].type)) return false;
    for (uint32_t i = 0; i < type->param_count; i++)
        if (!reach(batch, type->params[i])) return false;
    return reach(batch, type->child);
}

/* ---- Filling them in ---- */

static uint32_t traits(const Type *type) {
    bool is_number = type->kind == TN_KIND_INT || type->kind == TN_KIND_ENUM;
    uint32_t flags = type->flags | (type->kind == TN_KIND_SLICE ? TN_POINTER_MANY : 0);
    if (is_number && type->is_signed) flags |= TN_TRAIT_SIGNED;
    if (type->kind == TN_KIND_ENUM && !type->is_exhaustive) flags |= TN_TRAIT_NON_EXHAUSTIVE;
    if (type->layout == TN_LAYOUT_PACKED) flags |= TN_TRAIT_PACKED;
    if (type->layout == TN_LAYOUT_C) flags |= TN_TRAIT_C_LAYOUT;
    if (type->kind == TN_KIND_STRUCT && !type->name) flags |= TN_TRAIT_TUPLE;
    return flags;
}

static uint16_t bit_count(const Type *type) {
    if (type->kind == TN_KIND_POINTER) return type->pointer_bits.width;
    bool is_scalar = type->kind <= TN_KIND_FLOAT || type->kind == TN_KIND_ENUM;
    return is_scalar || type->layout == TN_LAYOUT_PACKED ? type->bits : 0;
}

static tn_field_descriptor describe_field(const Batch *batch, const Type *type, uint32_t index) {
    if (type->kind == TN_KIND_FUNCTION)
        return (tn_field_descriptor){.type = find(batch, type->params[index])};
    const Field *field = &type->fields[index];
    bool is_optional = type->kind == TN_KIND_OPTIONAL;
    tn_wide value = to_wide(is_optional ? index : field->value);
    return (tn_field_descriptor){.value_low = value.low,
                                 .value_high = value.high,
                                 .name = is_optional ? (index ? "some" : "null") : field->name,
                                 .type = find(batch, field->type),
                                 .offset = field->offset,
                                 .host_size = field->bits.host_size,
                                 .bit_offset = field->bits.offset,
                                 .bit_width = field->bits.width};
}

static bool describe(Batch *batch, Type *type) {
    tn_context *cx = batch->m->cx;
    uint32_t count = type->kind == TN_KIND_FUNCTION ? type->param_count : type->field_count;
    if (type_is_pointer_or_slice(type)) count = 0;
    tn_field_descriptor *fields = ARENA_ARRAY(&batch->m->arena, tn_field_descriptor, count);
    if (!fields) return false;
    for (uint32_t i = 0; i < count; i++) fields[i] = describe_field(batch, type, i);
    const Tag *tag = &type->tag;
    const Niche *niche = &type->niche;
    *find(batch, type) = (tn_descriptor){
        .flags = traits(type),
        .kind = type->kind,
        .bits = bit_count(type),
        .name = type_name(cx, type),
        .size = type->size,
        .alignment = has_size(type) ? type->alignment : 1,
        .length = type_is_pointer_or_slice(type) ? type_pointer_alignment(cx, type) : type->length,
        .child = find(batch, type_is_pointer_or_slice(type) ? type_child(cx, type) : type->child),
        .fields = {fields, count},
        .tag = {tag->first, tag->offset, tag->untagged, (uint8_t)tag->size, tag->in_niche},
        .niche = {niche->first, niche->count, niche->valid, niche->offset, niche->size}};
    return !cx->site->failed;
}

/* What a type holds by value comes first. It cannot lead back to the type. */
static void identify(const tn_descriptor *type) {
    if (!type || type->identity) return;
    if (!tn_rt_is_pointer(type)) identify(type->child);
    for (size_t i = 0; i < type->fields.len; i++) identify(type->fields.ptr[i].type);
    ((tn_descriptor *)type)->identity = tn_rt_identity(type);
}

static bool describe_batch(Batch *batch, Map *known) {
    for (uint32_t i = 0; i < batch->types.count; i++)
        if (!reach_parts(batch, batch->types.items[i])) return false;
    VECTOR_EACH (type, &batch->types)
        if (!describe(batch, *type)) return false;
    VECTOR_EACH (type, &batch->types) identify(find(batch, *type));
    VECTOR_EACH (type, &batch->types)
        if (!map_put(&batch->m->cx->heap, known, (*type)->index, (uintptr_t)find(batch, *type)))
            return false;
    return true;
}

const tn_descriptor *descriptor_of(tn_module *m, Type *type) {
    HostState *state = host_state(m);
    if (!state) return NULL;
    Batch batch = {.m = m, .known = &state->descriptors};
    bool is_done = reach(&batch, type) && describe_batch(&batch, &state->descriptors);
    const tn_descriptor *descriptor = is_done ? find(&batch, type) : NULL;
    map_free(state->heap, &batch.drafts);
    vector_free(state->heap, &batch.types);
    return descriptor;
}

/* ---- In the module ---- */

Symbol *descriptor_symbol(tn_module *m, Type *type) {
    const tn_descriptor *descriptor = descriptor_of(m, type);
    if (!descriptor) return NULL;
    const tn_descriptor *never_null = TN_DESCRIPTOR(tn_descriptor_pointer)->child;
    tn_const pointer = host_constant(m, never_null, &descriptor, HOST_ONE_VALUE, true);
    if (!pointer.owner) return NULL;
    return module_symbol(m, module_constant_from_handle(m, pointer)->relocations->symbol);
}

tn_const descriptor_value(tn_module *m, Type *type) {
    const tn_descriptor *descriptor = descriptor_of(m, type);
    if (!descriptor) return (tn_const){0};
    return host_constant(m, TN_DESCRIPTOR(tn_descriptor), descriptor, HOST_ONE_VALUE, true);
}

tn_type tn_descriptor_type(tn_context *cx) {
    if (!context_enter(cx, __func__)) return (tn_type){0};
    return type_handle(cx, host_type(cx, TN_DESCRIPTOR(tn_descriptor)));
}

tn_global tn_descriptor_global(tn_module *m, tn_type type) {
    Type *described = module_enter(m, __func__) ? type_from_handle(m->cx, type) : NULL;
    return (tn_global){symbol_handle(m, described ? descriptor_symbol(m, described) : NULL)};
}
