/* The names of fields count, and those of records do not, unless a record is nothing but a name.
 * Each pair is visited once, which ends the walk of types that point to themselves. */
#include "types/likeness.h"

#include "types/internal.h"

#include <inttypes.h>

typedef struct Pair {
    Type *own;
    const Type *other;
    /* The nearest field on the way here, for the message. */
    const Type *record;
    const Field *field;
} Pair;

typedef struct Walk {
    tn_context *cx;
    const Type *whole;
    const char *name, *use;
    bool is_loose;
    Pair at;
    VECTOR(Pair) waiting;
    Map seen;
} Walk;

/* ---- What the other thread has settled, by the stores of types/internal.h ---- */

static Stage stage_of(const Type *other) {
    return __atomic_load_n(&other->stage, __ATOMIC_ACQUIRE);
}

static bool has_number(const Type *other) {
    return !other->callbacks || !__atomic_load_n(&other->callbacks->number, __ATOMIC_ACQUIRE);
}

/* ---- Differences ---- */

/* `difference` may be a phrase of the context's. */
static bool differ(const Walk *w, const char *difference) {
    tn_context *cx = w->cx;
    const Pair *at = &w->at;
    if (difference && at->field && at->field->name)
        difference = context_phrase(cx, "in the field '%s' of %s, %s", at->field->name,
                                    type_name(cx, at->record), difference);
    return difference &&
           context_fail_types(cx, NULL, w->whole, "'%s' is %s as %s, but has another type: %s",
                              w->name, w->use, type_name(cx, w->whole), difference);
}

static bool is_plain(const Type *type) {
    return type->kind == TN_KIND_VOID || type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT ||
           type->kind == TN_KIND_FLOAT;
}

static bool differ_wholly(const Walk *w) {
    tn_context *cx = w->cx;
    const Type *other = w->at.other;
    const char *own = type_name(cx, w->at.own);
    if (!other->name && !is_plain(other))
        return differ(w, context_phrase(cx, "%s does not match", own));
    Buffer text = {.heap = &cx->heap};
    type_print(other, &text);
    differ(w, context_phrase(cx, "%s stands for %s", own, buffer_text(&text)));
    buffer_free(&text);
    return false;
}

static bool require(const Walk *w, bool holds) {
    return holds || differ_wholly(w);
}

static bool require_number(const Walk *w, const char *what, uint64_t own, uint64_t other) {
    return own == other ||
           differ(w, context_phrase(w->cx, "the %s of %s is %" PRIu64 " rather than %" PRIu64, what,
                                    type_name(w->cx, w->at.own), own, other));
}

/* ---- Parts ---- */

static bool same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_plain(const Type *own, const Type *other) {
    return own->kind == other->kind && is_plain(own) && own->bits == other->bits &&
           own->is_signed == other->is_signed;
}

static bool follow_field(Walk *w, Type *own, const Type *other, const Field *field) {
    if (!own) return false;
    uint64_t key = (uint64_t)own->index << 32 | other->index;
    if (same_plain(own, other) || map_get(&w->seen, key)) return true;
    Pair pair = {own, other, field ? w->at.own : w->at.record, field ? field : w->at.field};
    return map_put(&w->cx->heap, &w->seen, key, true) &&
           vector_push(&w->cx->heap, &w->waiting, pair);
}

static bool follow(Walk *w, Type *own, const Type *other) {
    return follow_field(w, own, other, NULL);
}

static bool follow_lists(Walk *w, TypeList own, TypeList other) {
    if (!require_number(w, "number of parameters", own.count, other.count)) return false;
    for (uint32_t i = 0; i < own.count; i++)
        if (!follow(w, own.items[i], other.items[i])) return false;
    return true;
}

static bool follow_params(Walk *w, const Type *own, const Type *other) {
    return follow_lists(w, (TypeList){own->params, own->param_count},
                        (TypeList){other->params, other->param_count});
}

static bool compare_pointers(Walk *w, Type *own, const Type *other) {
    const Type *pointee = __atomic_load_n(&other->child, __ATOMIC_ACQUIRE);
    if (!require(w, bit_range_same(own->pointer_bits, other->pointer_bits))) return false;
    if (own->is_unknown) return !own->child || !pointee || follow(w, own->child, pointee);
    if (pointee && !follow(w, type_child(w->cx, own), pointee)) return false;
    if (!pointee || !has_number(other) ||
        (!other->stated_alignment && !own->stated_alignment && !type_awaits_number(own)))
        return true;
    uint32_t theirs = other->stated_alignment;
    if (!theirs && stage_of(pointee) == STAGE_LAID_OUT) theirs = pointee->alignment;
    if (!theirs) return true;
    uint32_t ours = type_pointer_alignment(w->cx, own);
    return ours && require_number(w, "promised alignment", ours, theirs);
}

static bool compare_sequences(Walk *w, Type *own, const Type *other) {
    return follow_params(w, own, other) && follow(w, own->child, other->child) &&
           (!has_number(other) || own->is_unknown ||
            (type_resolve_length(w->cx, own) &&
             require_number(w, "length", own->length, other->length)));
}

static bool compare_signatures(Walk *w, const Type *own, const Type *other) {
    return require(w, !own->generic == !other->generic) &&
           (!own->generic ||
            follow_lists(w, own->generic->parameters, other->generic->parameters)) &&
           follow_params(w, own, other) && follow(w, own->child, other->child);
}

static bool compare_field(Walk *w, const Field *own, const Field *other, bool is_laid_out) {
    const char *record = type_name(w->cx, w->at.own), *name = own->name ? own->name : "";
    if (!same_name(own->name, other->name))
        return differ(w, context_phrase(w->cx, "%s has '%s' in place of '%s'", record, name,
                                        other->name ? other->name : ""));
    if (own->value != other->value)
        return differ(w, context_phrase(w->cx, "'%s' of %s has another value", name, record));
    bool is_in_place =
        !is_laid_out || (own->offset == other->offset && bit_range_same(own->bits, other->bits));
    if (!is_in_place || own->is_bit_field != other->is_bit_field)
        return differ(w, context_phrase(w->cx, "'%s' of %s lies elsewhere", name, record));
    return !own->type || follow_field(w, own->type, other->type, own);
}

/* Enums too. */
static bool compare_records(Walk *w, Type *own, const Type *other) {
    Stage stage = stage_of(other) == STAGE_LAID_OUT ? STAGE_LAID_OUT : STAGE_FIELDS;
    if (!type_resolve(w->cx, own, stage) ||
        !require(w, own->is_exhaustive == other->is_exhaustive) ||
        !require_number(w, "number of fields", own->field_count, other->field_count))
        return false;
    for (uint32_t i = 0; i < own->field_count; i++)
        if (!compare_field(w, &own->fields[i], &other->fields[i], stage == STAGE_LAID_OUT))
            return false;
    bool has_tag = own->kind == TN_KIND_ENUM || own->kind == TN_KIND_TAGGED_UNION;
    return (!has_tag || follow(w, own->child, other->child)) &&
           (stage != STAGE_LAID_OUT ||
            (require_number(w, "size", own->size, other->size) &&
             require_number(w, "alignment", own->alignment, other->alignment)));
}

/* ---- What C cannot say ---- */

static Type *without_null(const Type *type) {
    bool is_c_pointer = type->kind == TN_KIND_OPTIONAL && type->child->kind == TN_KIND_POINTER &&
                        !(type->child->flags & TN_POINTER_ALLOW_ZERO);
    return is_c_pointer ? type->child : (Type *)type;
}

static bool is_void_for_opaque(const Type *a, const Type *b) {
    return a->kind == TN_KIND_VOID && b->kind == TN_KIND_OPAQUE;
}

static bool same_flags(const Walk *w, const Type *own, const Type *other) {
    bool is_loose = w->is_loose && own->kind == TN_KIND_POINTER;
    uint32_t unsaid = is_loose ? TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO : 0;
    return ((own->flags ^ other->flags) & ~unsaid) == 0;
}

/* ---- The walk ---- */

static bool is_only_a_name(const Type *type, bool has_fields) {
    return type->kind == TN_KIND_OPAQUE || (type->name && type_is_record(type) && !has_fields);
}

static bool may_have_fields(const Type *own) {
    bool is_instance = type_is_instance(own);
    return own->stage >= STAGE_FIELDS || ((own->callbacks || is_instance) &&
                                          !(is_instance ? own->generic->origin : own)->is_unknown);
}

static bool compare_pair(Walk *w) {
    Type *own = w->is_loose ? without_null(w->at.own) : w->at.own;
    const Type *other = w->is_loose ? without_null(w->at.other) : w->at.other;
    if (w->is_loose && (is_void_for_opaque(own, other) || is_void_for_opaque(other, own)))
        return true;
    if (is_only_a_name(other, stage_of(other) >= STAGE_FIELDS) ||
        is_only_a_name(own, may_have_fields(own)))
        return require(
            w, same_name(own->name, other->name) &&
                   (own->kind == other->kind || type_is_record(own) || type_is_record(other)));
    if (!require(w, own->kind == other->kind && same_flags(w, own, other) &&
                        own->layout == other->layout))
        return false;
    switch (own->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE:
        return compare_pointers(w, type_pointer_within(own), type_pointer_within(other));
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return compare_sequences(w, own, other);
    case TN_KIND_OPTIONAL: return follow(w, own->child, other->child);
    case TN_KIND_FUNCTION: return compare_signatures(w, own, other);
    case TN_KIND_PARAMETER:
    case TN_KIND_COUNT:
        return require(w, same_name(own->name, other->name) && own->length == other->length);
    default:
        return is_plain(own) ? require(w, same_plain(own, other)) : compare_records(w, own, other);
    }
}

static bool walk(Walk *w) {
    bool is_like = compare_pair(w);
    while (is_like && w->waiting.count > 0) {
        w->at = vector_pop(&w->waiting);
        is_like = compare_pair(w);
    }
    vector_free(&w->cx->heap, &w->waiting);
    map_free(&w->cx->heap, &w->seen);
    return is_like;
}

bool type_check_like(tn_context *cx, Type *own, const Type *other, const char *name,
                     const char *use) {
    return walk(&(Walk){cx, own, name, use, .at = {.own = own, .other = other}});
}

bool type_check_loosely(tn_context *cx, Type *own, const Type *other, const char *name,
                        const char *use) {
    return walk(&(Walk){cx, own, name, use, .is_loose = true, .at = {.own = own, .other = other}});
}
