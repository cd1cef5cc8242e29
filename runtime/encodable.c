/* Which types Borsh can carry, and the public calls that ask before they encode or decode.
 *
 * In a type that passes, a value with a size takes at least one byte of input. The decoder's work
 * is bounded by that. */
#include "runtime/borsh.h"
#include "runtime/descriptor.h"
#include "runtime/problem.h"
#include "runtime/walk.h"

enum { MAX_VARIANTS = 256 };

static bool holds_data(const tn_descriptor *record) {
    for (size_t i = 0; i < record->fields.len; i++)
        if (record->fields.ptr[i].name && record->fields.ptr[i].type->size > 0) return true;
    return false;
}

static bool has_plain_sentinel(const tn_descriptor *type) {
    uint16_t kind = type->child->kind;
    if (kind == TN_KIND_OPTIONAL) return type->fields.len == 0;
    return kind <= TN_KIND_FLOAT || kind == TN_KIND_ENUM || type->child->flags & TN_TRAIT_PACKED;
}

/* Why the type itself has no encoding, whatever its parts are; or NULL. */
static const char *objection(const tn_descriptor *type) {
    bool has_tag = !(type->flags & TN_TRAIT_NON_EXHAUSTIVE);
    if (type->flags & TN_TRAIT_SENTINEL && !has_plain_sentinel(type))
        return "its sentinel is neither a number nor null";
    switch (type->kind) {
    case TN_KIND_FLOAT:
        return type->bits != 32 && type->bits != 64 ? "only floats of 32 and 64 bits have one"
                                                    : NULL;
    case TN_KIND_POINTER:
        return tn_rt_is_reference(type) ? NULL : "of pointers, only a *const T with a size has one";
    case TN_KIND_SLICE: return type->child->size ? NULL : "its elements have no size";
    case TN_KIND_ENUM:
    case TN_KIND_TAGGED_UNION:
        return has_tag && type->fields.len > MAX_VARIANTS ? "its tag needs more than a byte" : NULL;
    case TN_KIND_STRUCT: return type->size && !holds_data(type) ? "it is only padding" : NULL;
    case TN_KIND_UNION: return "nothing says which of its fields is active";
    case TN_KIND_FUNCTION: return "it is a function";
    case TN_KIND_OPAQUE: return "it is opaque";
    default: return NULL;
    }
}

static bool add_parts(Walk *walk, size_t position) {
    const tn_descriptor *type = walk->visits[position].type;
    for (size_t i = 0; i < type->fields.len; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        Visit part = {.type = field->type, .parent = position, .field = field};
        if (field->type && !tn_rt_walk_add(walk, part)) return false;
    }
    return !type->child || tn_rt_walk_add(walk, (Visit){.type = type->child, .parent = position});
}

static tn_status check_visit(Walk *walk, size_t position, tn_problem *problem) {
    const tn_descriptor *type = walk->visits[position].type;
    const char *reason = objection(type);
    if (!reason) return add_parts(walk, position) ? TN_STATUS_OK : tn_rt_fail_memory(problem);
    char room[256];
    const char *path = tn_rt_walk_path(walk, position, room, sizeof room);
    return tn_rt_fail(problem, TN_STATUS_NO_ENCODING, "%s%s%s has no Borsh encoding: %s", path,
                      *path ? ": " : "", type->name, reason);
}

tn_status tn_check_encodable(const tn_descriptor *type, tn_problem *problem) {
    Walk walk;
    tn_rt_walk_begin(&walk);
    tn_rt_walk_add(&walk, (Visit){.type = type});
    tn_status status = tn_rt_succeed(problem);
    for (size_t i = 0; !status && i < walk.count; i++) status = check_visit(&walk, i, problem);
    tn_rt_walk_end(&walk);
    return status;
}

tn_status tn_encode(const tn_descriptor *type, const void *value, tn_bytes *encoded,
                    tn_problem *problem) {
    *encoded = (tn_bytes){NULL, 0};
    tn_status status = tn_check_encodable(type, problem);
    return status ? status : tn_rt_encode(type, value, encoded, problem);
}

tn_status tn_decode(const tn_descriptor *type, const uint8_t *bytes, size_t length, void *value,
                    tn_storage **storage, tn_problem *problem) {
    *storage = NULL;
    tn_status status = tn_check_encodable(type, problem);
    return status ? status : tn_rt_decode(type, bytes, length, value, storage, problem);
}
