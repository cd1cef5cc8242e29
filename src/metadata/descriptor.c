/* Describing types. Everything that a type reaches is resolved first, because that may run a front
 * end's callbacks, and because a pointer's name needs its pointee. */
#include "metadata/descriptor.h"

#include "metadata/records.h"
#include "runtime/descriptor.h"
#include "tenon/reflect.h"
#include "types/generic.h"
#include "types/kind.h"

/* A descriptor that is still to be filled in. Its parts are linked when they are found. */
typedef struct Description {
    tn_descriptor descriptor;
    Subject subject;
    uint64_t key;
    struct Description *whole; /* while its identity waits for those of its parts */
    size_t next_part;
    bool is_published;
} Description;

/* The types that one call describes. They join the module's only when all are complete. */
typedef struct Batch {
    tn_module *m;
    HostState *state;
    Map found; /* a subject's key to its tn_descriptor */
    VECTOR(Description *) drafts;
} Batch;

static bool has_size(const Type *type) {
    return !kind_is_in(type->kind, SHAPELESS_KINDS);
}

/* ---- Finding the types ---- */

static bool reach(Batch *batch, Subject subject, const tn_descriptor **descriptor) {
    if (!subject.type) return true;
    uint64_t key = subject_key(batch->m, subject);
    uintptr_t known = map_get(&batch->found, key);
    *descriptor = (tn_descriptor *)(known ? known : map_get(&batch->state->descriptors, key));
    if (*descriptor) return true;
    Description *draft = key ? ARENA_NEW(&batch->m->arena, Description) : NULL;
    if (!draft) return false;
    *draft = (Description){.subject = subject, .key = key};
    *descriptor = &draft->descriptor;
    return map_put(batch->state->heap, &batch->found, key, (uintptr_t)draft) &&
           vector_push(batch->state->heap, &batch->drafts, draft);
}

static bool reach_part(Batch *batch, const Description *whole, uint32_t index, Type *type,
                       const tn_descriptor **descriptor) {
    Subject part;
    return subject_part(batch->m, whole->subject, index, type, &part) &&
           reach(batch, part, descriptor);
}

static bool reach_parts(Batch *batch, Description *draft) {
    tn_context *cx = batch->m->cx;
    Type *type = draft->subject.type;
    tn_descriptor *descriptor = &draft->descriptor;
    if (type_is_instance(type) && !type_check_finite(cx, type->generic->origin)) return false;
    if (has_size(type) && !(type_lay_out(cx, type) && type_check_walk(cx, type))) return false;
    bool is_pointer = type_is_pointer_or_slice(type), is_function = type->kind == TN_KIND_FUNCTION;
    Type *child = is_pointer ? type_child(cx, type) : type->child;
    if (is_pointer && (!child || !type_pointer_alignment(cx, type))) return false;
    uint32_t count = is_pointer ? 0 : is_function ? type->param_count : type->field_count;
    tn_field_descriptor *fields =
        arena_allocate_zeroed(&batch->m->arena, count, sizeof(tn_field_descriptor));
    descriptor->fields.ptr = fields;
    descriptor->fields.len = count;
    for (uint32_t i = 0; fields && i < count; i++)
        if (!reach_part(batch, draft, i, is_function ? type->params[i] : type->fields[i].type,
                        &fields[i].type))
            return false;
    return fields && reach_part(batch, draft, TN_PART_CHILD, child, &descriptor->child);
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
    bool is_scalar = kind_is_in(type->kind, PRIMITIVE_KINDS | KIND(ENUM));
    return is_scalar || type->layout == TN_LAYOUT_PACKED ? type->bits : 0;
}

static void describe_field(const Type *type, uint32_t index, tn_field_descriptor *described) {
    const Field *field = &type->fields[index];
    bool is_optional = type->kind == TN_KIND_OPTIONAL;
    tn_wide value = to_wide(is_optional ? index : field->value);
    *described =
        (tn_field_descriptor){.value_low = value.low,
                              .value_high = value.high,
                              .name = is_optional ? (index ? "some" : "null") : field->name,
                              .type = described->type,
                              .offset = field->offset,
                              .host_size = field->bits.host_size,
                              .bit_offset = field->bits.offset,
                              .bit_width = field->bits.width};
}

static bool describe(tn_context *cx, Description *draft) {
    Type *type = draft->subject.type;
    tn_descriptor *descriptor = &draft->descriptor;
    for (uint32_t i = 0; type->kind != TN_KIND_FUNCTION && i < descriptor->fields.len; i++)
        describe_field(type, i, (tn_field_descriptor *)&descriptor->fields.ptr[i]);
    const Tag *tag = &type->tag;
    const Niche *niche = &type->niche;
    *descriptor = (tn_descriptor){
        .flags = traits(type),
        .kind = type->kind,
        .bits = bit_count(type),
        .name = type_name(cx, type),
        .size = type->size,
        .alignment = has_size(type) ? type->alignment : 1,
        .length = type_is_pointer_or_slice(type) ? type_pointer_alignment(cx, type) : type->length,
        .child = descriptor->child,
        .fields = descriptor->fields,
        .tag = {tag->first, tag->offset, tag->untagged, (uint8_t)tag->size, tag->in_niche},
        .niche = {niche->first, niche->count, niche->valid, niche->offset, niche->size}};
    return !cx->site->failed;
}

/* The next of what it holds by value that has no identity yet, and so is of this batch. */
static Description *unidentified_part(Description *draft) {
    const tn_descriptor *type = &draft->descriptor;
    while (!tn_rt_is_pointer(type) && draft->next_part <= type->fields.len) {
        size_t at = draft->next_part++;
        const tn_descriptor *part = at < type->fields.len ? type->fields.ptr[at].type : type->child;
        if (part && !part->identity) return (Description *)part;
    }
    return NULL;
}

/* What a type holds by value comes first. It cannot lead back to the type. */
static void identify(Description *draft) {
    while (draft && !draft->descriptor.identity) {
        Description *part = unidentified_part(draft);
        if (part)
            part->whole = draft;
        else
            draft->descriptor.identity = tn_rt_identity(&draft->descriptor);
        draft = part ? part : draft->whole;
    }
}

/* ---- What the front end adds, which is no part of an identity ---- */

static const char *keep_text(tn_module *m, const char *text) {
    return arena_string(&m->arena, text, strlen(text));
}

static bool list_values(tn_module *m, tn_descriptor *descriptor, const tn_enumerator *values,
                        size_t count, const tn_descriptor *type) {
    tn_field_descriptor *fields = ARENA_ARRAY(&m->arena, tn_field_descriptor, count);
    for (size_t i = 0; fields && i < count; i++) {
        fields[i] = (tn_field_descriptor){values[i].value.low, values[i].value.high,
                                          keep_text(m, values[i].name), .type = type};
        if (!fields[i].name) return false;
    }
    if (!fields) return false;
    descriptor->fields.ptr = fields;
    descriptor->fields.len = count;
    return true;
}

static bool explain(Batch *batch, Description *draft) {
    tn_module *m = batch->m;
    tn_descriptor *descriptor = &draft->descriptor;
    tn_explanation said;
    if (!subject_explain(m, draft->subject, &said)) return false;
    descriptor->flags |= said.trait;
    if (said.name && !(descriptor->name = keep_text(m, said.name))) return false;
    if (said.trait == TN_TRAIT_SENTINEL && from_wide(said.sentinel))
        return list_values(m, descriptor, &(tn_enumerator){"sentinel", said.sentinel}, 1,
                           descriptor->child);
    return said.trait != TN_TRAIT_ERROR_SET ||
           (list_values(m, descriptor, said.errors, said.error_count, NULL) &&
            vector_push(batch->state->heap, &batch->state->error_sets, draft));
}

static bool describe_batch(Batch *batch) {
    for (uint32_t i = 0; i < batch->drafts.count; i++)
        if (!reach_parts(batch, batch->drafts.items[i])) return false;
    VECTOR_EACH (draft, &batch->drafts)
        if (!describe(batch->m->cx, *draft)) return false;
    VECTOR_EACH (draft, &batch->drafts) identify(*draft);
    VECTOR_EACH (draft, &batch->drafts)
        if (!explain(batch, *draft)) return false;
    VECTOR_EACH (draft, &batch->drafts)
        if (!map_put(batch->state->heap, &batch->state->descriptors, (*draft)->key,
                     (uintptr_t)*draft))
            return false;
    return true;
}

const tn_descriptor *subject_descriptor(tn_module *m, Subject subject) {
    Batch batch = {.m = m, .state = host_state(m)};
    if (!batch.state) return NULL;
    const tn_descriptor *descriptor = NULL;
    bool is_done = reach(&batch, subject, &descriptor) && describe_batch(&batch);
    map_free(batch.state->heap, &batch.found);
    vector_free(batch.state->heap, &batch.drafts);
    return is_done ? descriptor : NULL;
}

Type *described_type(const tn_descriptor *descriptor) {
    return ((const Description *)descriptor)->subject.type;
}

bool descriptor_is_published(const tn_descriptor *descriptor) {
    return ((const Description *)descriptor)->is_published;
}

const tn_descriptor *function_part_descriptor(tn_module *m, const Symbol *function,
                                              uint32_t index) {
    const tn_descriptor *signature = subject_descriptor(m, subject_of_symbol(m, function));
    if (!signature) return NULL;
    return index == TN_PART_CHILD ? signature->child : signature->fields.ptr[index].type;
}

/* ---- In the module ---- */

static Symbol *global_of(tn_module *m, const tn_descriptor *descriptor) {
    const tn_descriptor *never_null = runtime_records.descriptor_pointer->child;
    tn_const pointer = host_constant(m, never_null, &descriptor, HOST_ONE_VALUE, true);
    if (!pointer.owner) return NULL;
    return module_symbol(m, module_constant_from_handle(m, pointer)->relocations->symbol);
}

Symbol *descriptor_symbol(tn_module *m, Subject subject) {
    const tn_descriptor *descriptor = subject_descriptor(m, subject);
    return descriptor ? global_of(m, descriptor) : NULL;
}

/* A set only grows, so one of the same size is the same. */
static bool update_errors(tn_module *m, Description *set) {
    tn_explanation said;
    if (!subject_explain(m, set->subject, &said)) return false;
    if (said.error_count == set->descriptor.fields.len) return true;
    if (!list_values(m, &set->descriptor, said.errors, said.error_count, NULL)) return false;
    Symbol *global = global_of(m, &set->descriptor);
    tn_const value =
        host_constant(m, runtime_records.descriptor, &set->descriptor, HOST_ONE_VALUE, true);
    if (!global || !value.owner) return false;
    module_define_global(m, global, module_constant_from_handle(m, value));
    return true;
}

void tn_update_errors(tn_module *m) {
    const HostState *state = module_enter(m, __func__) ? m->host.state : NULL;
    for (uint32_t i = 0; state && i < state->error_sets.count; i++)
        if (!update_errors(m, state->error_sets.items[i])) return;
}

tn_type tn_descriptor_type(tn_context *cx) {
    if (!context_enter(cx, __func__)) return (tn_type){0};
    return type_handle(cx, host_type(cx, runtime_records.descriptor));
}

static tn_global descriptor_global(tn_module *m, const char *call, tn_type type, const void *own) {
    Subject subject = {module_enter(m, call) ? type_from_handle(m->cx, type) : NULL, own};
    const tn_descriptor *descriptor = subject.type ? subject_descriptor(m, subject) : NULL;
    if (!descriptor) return (tn_global){0};
    HostState *state = m->host.state;
    Description *described = (Description *)descriptor;
    if (!described->is_published && !vector_push(state->heap, &state->published, descriptor))
        return (tn_global){0};
    described->is_published = true;
    return (tn_global){symbol_handle(m, global_of(m, descriptor))};
}

tn_global tn_descriptor_global(tn_module *m, tn_type type) {
    return descriptor_global(m, __func__, type, NULL);
}

tn_global tn_explained_descriptor(tn_module *m, tn_type type, const void *own) {
    return descriptor_global(m, __func__, type, own);
}
