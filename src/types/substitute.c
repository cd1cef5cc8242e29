/* Finding the parameters that a type mentions, putting arguments in their place, and inferring
 * those arguments. All three walk a type's structure, and stop at a record's own arguments. */
#include "runtime/type_name.h"
#include "types/internal.h"

/* What a type is made of: its child, unless that is a record's backing, and then a list. */
typedef struct Parts {
    Type *child;
    TypeList list;
} Parts;

static bool find_parts(tn_context *cx, Type *type, Parts *parts) {
    *parts = (Parts){.list = {type->params, type->param_count}};
    if (type->generic) {
        /* A generic signature binds all that it mentions. */
        uint32_t count = type_is_record(type) ? type->generic->parameters.count : 0;
        parts->list = (TypeList){type->generic->arguments, count};
        return true;
    }
    bool has_child = type_is_pointer_or_slice(type) ||
                     (type->child && !type_is_record(type) && type->kind != TN_KIND_ENUM);
    return !has_child || (parts->child = type_child(cx, type));
}

/* ---- Mentions ---- */

typedef struct Mentions {
    Type *items[TN_MAX_PARAMETERS];
    uint32_t count;
} Mentions;

static bool add_mentions(tn_context *cx, Mentions *mentions, Type *part) {
    const TypeList *more = type_parameters(cx, part);
    for (uint32_t i = 0; more && i < more->count; i++) {
        if (type_list_find((TypeList){mentions->items, mentions->count}, more->items[i]) >= 0)
            continue;
        if (mentions->count == TN_MAX_PARAMETERS)
            return context_fail(cx, TN_ERROR_LIMIT, "a type mentions at most %d parameters",
                                TN_MAX_PARAMETERS);
        mentions->items[mentions->count++] = more->items[i];
    }
    return more;
}

static bool collect_mentions(tn_context *cx, Mentions *mentions, Type *type) {
    Parts parts;
    if (type_is_parameter(type)) mentions->items[mentions->count++] = type;
    if (!find_parts(cx, type, &parts)) return false;
    if (parts.child && !add_mentions(cx, mentions, parts.child)) return false;
    for (uint32_t i = 0; i < parts.list.count; i++)
        if (!add_mentions(cx, mentions, parts.list.items[i])) return false;
    return true;
}

const TypeList *type_parameters(tn_context *cx, Type *type) {
    static const TypeList none;
    if (type->parameters) return type->parameters;
    if (!type_descend(cx)) return NULL;
    Mentions mentions;
    mentions.count = 0;
    bool is_found = collect_mentions(cx, &mentions, type);
    cx->depth--;
    if (!is_found) return NULL;
    if (mentions.count == 0) return type->parameters = &none;
    TypeList list = {arena_copy(&cx->arena, mentions.items, mentions.count * sizeof(Type *)),
                     mentions.count};
    return type->parameters = list.items ? arena_copy(&cx->arena, &list, sizeof list) : NULL;
}

bool type_check_mentions(tn_context *cx, Type *part, const Type *whole) {
    const TypeList *mentioned = type_parameters(cx, part);
    for (uint32_t i = 0; mentioned && i < mentioned->count; i++) {
        const Type *parameter = mentioned->items[i];
        if (!whole->generic || type_list_find(whole->generic->parameters, parameter) < 0)
            return context_fail_at(cx, whole->location, TN_ERROR_TYPE,
                                   "%s mentions %s, which is not one of its parameters",
                                   type_name(cx, whole), parameter->name);
    }
    return mentioned;
}

/* ---- Instances of records ---- */

typedef struct InstanceKey {
    const tn_context *cx;
    const Type *origin;
    Type *const *arguments;
} InstanceKey;

static bool is_instance_of(const void *opaque, uint32_t index) {
    const InstanceKey *key = opaque;
    const Generic *generic =
        ((const Type *)table_at(&key->cx->types, index, sizeof(Type)))->generic;
    return generic && generic->origin == key->origin &&
           memcmp(generic->arguments, key->arguments, generic->parameters.count * sizeof(Type *)) ==
               0;
}

static const char *instance_name(tn_context *cx, const Type *origin, Type *const *arguments) {
    TypeList parameters = origin->generic->parameters;
    Renaming renamings[TN_MAX_PARAMETERS];
    for (uint32_t i = 0; i < parameters.count; i++)
        renamings[i] = (Renaming){parameters.items[i]->name, type_name(cx, arguments[i])};
    char text[LONGEST_INSTANCE_NAME];
    return arena_string(&cx->arena, text,
                        name_instance(origin->name, renamings, parameters.count, text));
}

/* Out of line, so that the recursion above it does not carry its buffers. */
__attribute__((noinline)) static Type *new_instance(tn_context *cx, Type *origin,
                                                    Type *const *arguments) {
    Generic generic = *origin->generic;
    generic.arguments =
        arena_copy(&cx->arena, arguments, generic.parameters.count * sizeof(Type *));
    const char *name = instance_name(cx, origin, arguments);
    Generic *kept = arena_copy(&cx->arena, &generic, sizeof generic);
    Type *instance = generic.arguments && name && kept ? type_new(cx, origin->kind) : NULL;
    if (!instance) return NULL;
    instance->name = name;
    instance->generic = kept;
    instance->layout = origin->layout;
    instance->location = origin->location;
    instance->stated_alignment = origin->stated_alignment;
    instance->max_alignment = origin->max_alignment;
    instance->c_packed = origin->c_packed;
    return instance;
}

static Type *instance_for(tn_context *cx, Type *origin, Type *const *arguments) {
    InstanceKey key = {cx, origin, arguments};
    if (is_instance_of(&key, origin->index)) return origin;
    uint64_t hash = hash_mix(0, origin->index);
    for (uint32_t i = 0; i < origin->generic->parameters.count; i++)
        hash = hash_mix(hash, arguments[i]->index);
    uint32_t known = index_find(&cx->instances, (uint32_t)hash, is_instance_of, &key);
    if (known) return table_at(&cx->types, known, sizeof(Type));
    Type *instance = new_instance(cx, origin, arguments);
    bool is_kept =
        instance && index_add(&cx->heap, &cx->instances, (uint32_t)hash, instance->index);
    return is_kept ? instance : NULL;
}

bool instance_take_fields(tn_context *cx, Type *instance) {
    const Generic *generic = instance->generic;
    Type *origin = generic->origin;
    if (!type_resolve(cx, origin, STAGE_FIELDS) ||
        !fields_reserve(cx, instance, origin->field_count))
        return false;
    for (uint32_t i = 0; i < origin->field_count; i++) {
        const Field *field = &origin->fields[i];
        if (!type_check_mentions(cx, field->type, origin) ||
            (field->callbacks && !type_resolve(cx, origin, STAGE_ALIGNED)))
            return false;
        Type *type = type_substitute(cx, field->type, generic->parameters, generic->arguments);
        if (!type) return false;
        instance->fields[i] = *field;
        instance->fields[i].type = type;
    }
    instance->field_count = origin->field_count;
    instance->field_slots = origin->field_slots;
    instance->child = origin->child;
    TYPE_PUBLISH(instance->stage, STAGE_FIELDS);
    return true;
}

/* ---- Substituting ---- */

static Type *rebuild_pointer(tn_context *cx, Type *type, Type *child) {
    const Type *pointer = type_pointer_within(type);
    if (type_awaits_number(pointer) && !type_pointer_alignment(cx, type)) return NULL;
    uint32_t alignment = pointer->stated_alignment;
    if (alignment && type_has_size(child) && !type_resolve(cx, child, STAGE_ALIGNED)) return NULL;
    return type == pointer ? type_pointer(cx, child, type->flags, alignment, type->pointer_bits)
                           : type_slice(cx, child, type->flags, alignment);
}

static Type *rebuild(tn_context *cx, Type *type, Type *child, Type *const *list) {
    if (type->generic) return instance_for(cx, type->generic->origin, list);
    switch (type->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return rebuild_pointer(cx, type, child);
    case TN_KIND_ARRAY:
        return type_array_of(cx, child, type->param_count ? list[0] : type_count_of(cx, type));
    case TN_KIND_VECTOR: return type_vector(cx, child, (uint32_t)type->length);
    case TN_KIND_OPTIONAL: return type_optional(cx, child);
    case TN_KIND_FUNCTION: return type_signature(cx, child, list, type->param_count, type->flags);
    case TN_KIND_UNION: return type_raw(cx, list[0], type->flags, type->stated_alignment);
    default: return type_tuple(cx, type->layout, list, type->param_count);
    }
}

/* A type may have one part many times over, so each is visited once. */
typedef struct Substitution {
    tn_context *cx;
    TypeList parameters;
    Type *const *arguments;
    Map done;
} Substitution;

static Type *substitute(Substitution *s, Type *type);

static Type *substitute_parts(Substitution *s, Type *type) {
    tn_context *cx = s->cx;
    Parts parts;
    if (!find_parts(cx, type, &parts)) return NULL;
    Type *child = parts.child ? substitute(s, parts.child) : NULL;
    if (parts.child && !child) return NULL;
    Type **list = heap_allocate(&cx->heap, (parts.list.count + 1) * sizeof *list);
    bool is_whole = list;
    for (uint32_t i = 0; is_whole && i < parts.list.count; i++)
        is_whole = (list[i] = substitute(s, parts.list.items[i]));
    Type *result = is_whole ? rebuild(cx, type, child, list) : NULL;
    heap_free(&cx->heap, list);
    return result;
}

static Type *substitute(Substitution *s, Type *type) {
    tn_context *cx = s->cx;
    int32_t position = s->arguments ? type_list_find(s->parameters, type) : -1;
    if (position >= 0) return type_substitute(cx, s->arguments[position], (TypeList){0}, NULL);
    if (type_is_parameter(type) || (type->kind == TN_KIND_FUNCTION && type->generic)) return type;
    if (!type->is_provisional) {
        const TypeList *mentioned =
            s->parameters.count ? type_parameters(cx, type) : &s->parameters;
        if (!mentioned || mentioned->count == 0) return mentioned ? type : NULL;
    }
    Type *result = (Type *)map_get(&s->done, type->index);
    if (result || !type_descend(cx)) return result;
    result = substitute_parts(s, type);
    cx->depth--;
    return result && map_put(&cx->heap, &s->done, type->index, (uintptr_t)result) ? result : NULL;
}

/* The result is never provisional, so that instances can be found by their arguments' addresses. */
Type *type_substitute(tn_context *cx, Type *type, TypeList parameters, Type *const *arguments) {
    Substitution substitution = {cx, parameters, arguments, .done = {0}};
    Type *result = substitute(&substitution, type);
    map_free(&cx->heap, &substitution.done);
    return result;
}

/* ---- Inferring ---- */

/* A second visit to a part could only disagree with the first, which the caller finds anyway. */
typedef struct Inference {
    tn_context *cx;
    TypeList parameters;
    Type **arguments;
    Map seen;
} Inference;

static bool infer(Inference *inference, Type *declared, Type *actual);

static const Type *origin_of(const Type *type) {
    return type->generic ? type->generic->origin : NULL;
}

static bool infer_from_parts(Inference *inference, Type *declared, Type *actual) {
    tn_context *cx = inference->cx;
    Parts wanted, given;
    if (!find_parts(cx, declared, &wanted) || !find_parts(cx, actual, &given)) return false;
    if (wanted.child && !infer(inference, wanted.child, given.child)) return false;
    if (declared->kind == TN_KIND_ARRAY && wanted.list.count)
        return infer(inference, wanted.list.items[0], type_count_of(cx, actual));
    for (uint32_t i = 0; i < wanted.list.count && i < given.list.count; i++)
        if (!infer(inference, wanted.list.items[i], given.list.items[i])) return false;
    return true;
}

static bool infer(Inference *inference, Type *declared, Type *actual) {
    tn_context *cx = inference->cx;
    const TypeList *mentioned = actual ? type_parameters(cx, declared) : NULL;
    if (!mentioned || mentioned->count == 0) return mentioned;
    int32_t position = type_list_find(inference->parameters, declared);
    if (position >= 0 && !inference->arguments[position]) inference->arguments[position] = actual;
    if (position >= 0 || declared->kind != actual->kind ||
        origin_of(declared) != origin_of(actual) || map_get(&inference->seen, declared->index))
        return true;
    if (!map_put(&cx->heap, &inference->seen, declared->index, true) || !type_descend(cx))
        return false;
    bool is_done = infer_from_parts(inference, declared, actual);
    cx->depth--;
    return is_done;
}

bool type_infer(tn_context *cx, Type *declared, Type *actual, TypeList parameters,
                Type **arguments) {
    Inference inference = {cx, parameters, arguments, .seen = {0}};
    bool is_done = infer(&inference, declared, actual);
    map_free(&cx->heap, &inference.seen);
    return is_done;
}
