/* Operations on a value whose type is known by its metadata: derived witnesses, and tags. */
#include "runtime/instance.h"
#include "runtime/value.h"

/* ---- Witnesses ---- */

static void move_bytes(void *to, void *from, const tn_metadata *type) {
    memmove(to, from, type->descriptor.size);
}

static void do_nothing(void *to, void *from, const tn_metadata *type) {
    (void)to, (void)from, (void)type;
}

/* A part of an instance is an instance, whose descriptor begins its metadata. */
static void on_part(Operation operation, uint8_t *to, uint8_t *from, const tn_descriptor *part,
                    size_t offset) {
    const tn_metadata *type = (const tn_metadata *)part;
    if (!(flags_to_demands(type->flags) & 1U << operation)) return;
    const tn_witness witnesses[] = {type->copy, type->take, type->destroy};
    witnesses[operation](to + offset, from + offset, type);
}

/* A union that gets here is a raw layout, whose one field is its like type. */
static void on_parts(Operation operation, uint8_t *to, uint8_t *from, const tn_descriptor *type) {
    for (size_t i = 0; type->kind == TN_KIND_ARRAY && i < type->length; i++)
        on_part(operation, to, from, type->child, i * type->child->size);
    size_t first = 0, end = type->fields.len;
    if (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION) {
        first = tn_rt_variant(type, from);
        if (first < end) end = first + 1;
    }
    for (size_t i = first; i < end; i++)
        on_part(operation, to, from, type->fields.ptr[i].type, type->fields.ptr[i].offset);
}

/* The bytes go first, which brings the tag and all the parts that demand nothing. */
static void copy_parts(void *to, void *from, const tn_metadata *type) {
    move_bytes(to, from, type);
    on_parts(OPERATION_COPY, to, from, &type->descriptor);
}

static void take_parts(void *to, void *from, const tn_metadata *type) {
    move_bytes(to, from, type);
    on_parts(OPERATION_TAKE, to, from, &type->descriptor);
}

static void destroy_parts(void *to, void *from, const tn_metadata *type) {
    (void)from;
    on_parts(OPERATION_DESTROY, to, to, &type->descriptor);
}

static void assign_copy(void *to, void *from, const tn_metadata *type) {
    if (to == from) return;
    type->destroy(to, to, type);
    type->copy(to, from, type);
}

static void assign_take(void *to, void *from, const tn_metadata *type) {
    if (to == from) return;
    type->destroy(to, to, type);
    type->take(to, from, type);
}

static tn_witness choose(tn_function_pointer own, uint32_t demand, tn_witness derived,
                         tn_witness plain) {
    return own ? (tn_witness)own : demand ? derived : plain;
}

void tn_rt_choose_witnesses(tn_metadata *type, const tn_rt_pattern *pattern) {
    uint32_t demands = flags_to_demands(type->flags);
    type->take = choose(pattern->take, demands & DEMANDS_TAKE, take_parts, move_bytes);
    type->destroy = choose(pattern->destroy, demands & DEMANDS_DESTROY, destroy_parts, do_nothing);
    type->assign_take = assign_take;
    if (demands & FORBIDS_COPY) return;
    type->copy = choose(pattern->copy, demands & DEMANDS_COPY, copy_parts, move_bytes);
    type->assign_copy = assign_copy;
}

/* ---- Tags ---- */

uint64_t tn_rt_load_tag(const tn_metadata *type, const void *value) {
    const tn_descriptor *described = &type->descriptor;
    const tn_tag_descriptor *tag = &described->tag;
    if (tag->in_niche) return tn_rt_variant(described, value);
    if (tag->size) return tn_rt_load((const uint8_t *)value + tag->offset, tag->size).low;
    return described->fields.len ? described->fields.ptr[0].value_low : 0;
}

void tn_rt_store_tag(const tn_metadata *type, void *value, size_t variant) {
    tn_rt_set_variant(&type->descriptor, value, variant);
}

static void validate_niche(const tn_descriptor *type, uint8_t *value) {
    tn_rt_store(value + type->niche.offset, type->niche.size, (tn_wide){type->niche.valid, 0});
}

void tn_rt_begin_variant(const tn_metadata *type, void *value, size_t variant) {
    const tn_descriptor *described = &type->descriptor;
    if (described->tag.in_niche && variant == described->tag.untagged)
        validate_niche(described->fields.ptr[variant].type, value);
    tn_rt_set_variant(described, value, variant);
}

void tn_rt_mend_niche(const tn_metadata *type, void *value) {
    const tn_niche_descriptor *niche = &type->descriptor.niche;
    uint64_t stored = tn_rt_load((uint8_t *)value + niche->offset, niche->size).low;
    uint64_t mask = niche->size < sizeof mask ? ((uint64_t)1 << 8 * niche->size) - 1 : UINT64_MAX;
    if (((stored - niche->first) & mask) < niche->count) validate_niche(&type->descriptor, value);
}

void tn_rt_store_undefined(const tn_metadata *type, void *value) {
    validate_niche(&type->descriptor, value);
}
