/* Evaluates a struct, union, enum or opaque expression. Nothing within it is analysed yet: it takes
 * the values of the locals that it names, and the same text with the same values is the same type.
 */
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"

static TypeKind container_kind(const Container *node) {
    switch (node->keyword) {
    case NAME_UNION: return TYPE_UNION;
    case NAME_ENUM: return TYPE_ENUM;
    case NAME_OPAQUE: return TYPE_OPAQUE;
    default: return TYPE_STRUCT;
    }
}

static Record *new_record(Sema *s, Namespace *space) {
    const Container *node = space->node;
    Record *record = NEW(s, Record);
    *record = (Record){
        .space = space,
        .fields = NEW_ARRAY(s, Field, node->field_count),
        .field_count = node->field_count,
        .layout = node->layout,
        .is_tagged = node->keyword == NAME_UNION && (node->infers_tag || node->argument),
        .is_non_exhaustive = node->is_non_exhaustive,
    };
    for (uint32_t i = 0; i < node->field_count; i++)
        record->fields[i] =
            (Field){node->fields[i].name, .is_comptime = node->fields[i].is_comptime};
    return record;
}

static Namespace *new_namespace(Sema *s, Namespace model) {
    const Container *node = model.node;
    Namespace *space = arena_copy(&s->syntax.arena, &model, sizeof model);
    space->type = NEW(s, Type);
    *space->type = (Type){(uint8_t)container_kind(node), .record = new_record(s, space)};
    space->declarations = NEW_ARRAY(s, Declaration, node->members.count);
    bool acts = false;
    for (uint32_t i = 0; i < node->members.count; i++) {
        space->declarations[i].node = node->members.items[i];
        space->declarations[i].space = space;
        acts |= acts_unasked(node->members.items[i]);
    }
    if (acts) vector_add(&s->syntax.heap, &s->pending_namespaces, space);
    return space;
}

Type *file_type(Sema *s, const Container *node) {
    return new_namespace(s, (Namespace){.node = node})->type;
}

static Value capture(Sema *s, Value local) {
    if (location_cell(local)) local = load(s, local);
    return is_constant(local) ? local : value_stub(local.type);
}

typedef struct NamespaceKey {
    Sema *s;
    const Namespace *space;
} NamespaceKey;

static bool matches_namespace(const void *key, const void *item) {
    const NamespaceKey *wanted = key;
    const Namespace *a = wanted->space, *b = item;
    if (a->node != b->node || a->parent != b->parent) return false;
    for (uint32_t i = 0; i < a->node->capture_count; i++)
        if (!value_same(wanted->s, a->captures[i], b->captures[i])) return false;
    return true;
}

static uint64_t hash_namespace(Sema *s, const Namespace *space) {
    uint64_t hash = hash_mix(space->node->node.at, (uintptr_t)space->parent);
    for (uint32_t i = 0; i < space->node->capture_count; i++)
        hash = hash_mix(hash, value_hash(s, space->captures[i]));
    return hash;
}

static Namespace *keep_namespace(Sema *s, Namespace model) {
    if (s->namespace_count == LIMIT_INSTANCES)
        fail_for_good(s, s->at, "too many container types: the limit is %d", LIMIT_INSTANCES);
    s->namespace_count++;
    const Function *maker = s->now.frame->function;
    model.captures =
        arena_copy(&s->syntax.arena, model.captures, model.node->capture_count * sizeof(Value));
    model.maker = maker ? function_kept(s, maker) : NULL;
    return new_namespace(s, model);
}

Type *analyze_container(Sema *s, const Container *node) {
    const Frame *frame = s->now.frame;
    Value *captures = SCRATCH_ARRAY(s, Value, node->capture_count);
    for (uint32_t i = 0; i < node->capture_count; i++)
        captures[i] = capture(s, frame->slots[node->captures[i]]);
    Namespace model = {.node = node, .parent = frame->space, .captures = captures};
    if (node->capture_count == 0) {
        if (!node->first_space) ((Container *)node)->first_space = keep_namespace(s, model);
        if (node->first_space->parent == model.parent) return node->first_space->type;
    }
    uint64_t hash = hash_namespace(s, &model);
    Namespace *space =
        pool_find(&s->namespaces, hash, matches_namespace, &(NamespaceKey){s, &model});
    if (!space) {
        space = keep_namespace(s, model);
        pool_add(s, &s->namespaces, hash, space);
    }
    return space->type;
}
