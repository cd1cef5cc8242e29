/* Whether two types agree, and if not where they first differ; and finding a table's function by
 * its name and signature. In each visit `type` is the expected type and `a` the actual one. */
#include "runtime/match.h"

#include "runtime/problem.h"
#include "runtime/value.h"
#include "runtime/walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct Matcher {
    Walk walk;
    size_t position;
    const char *function; /* or NULL */
    Strictness strictness;
    tn_problem *problem;
} Matcher;

__attribute__((format(printf, 2, 3))) static bool differ(Matcher *m, const char *format, ...) {
    char detail[200], room[240];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    const char *path = tn_rt_walk_path(&m->walk, m->position, room, sizeof room);
    tn_rt_fail(m->problem, TN_STATUS_MISMATCH, "%.60s%s%s%s%s", m->function ? m->function : "",
               m->function ? ": " : "", path, *path ? ": " : "", detail);
    return false;
}

/* ---- What C cannot say ---- */

static bool is_host(const tn_descriptor *type) {
    return type->flags & TN_TRAIT_HOST;
}

/* A C pointer does not say whether it may be null, and a C integer stands for an enum or a packed
 * record over it. This gives `type` as a host that declared `other` would see it. */
static const tn_descriptor *as_seen_by(const tn_descriptor *type, const tn_descriptor *other) {
    if (!is_host(type) && !is_host(other)) return type;
    if (type->kind == TN_KIND_OPTIONAL && type->tag.in_niche &&
        type->child->kind == TN_KIND_POINTER)
        return type->child;
    bool has_integer = type->kind == TN_KIND_ENUM || type->flags & TN_TRAIT_PACKED;
    return has_integer && is_host(other) && other->kind == TN_KIND_INT ? type->child : type;
}

static bool is_shapeless(const tn_descriptor *type) {
    return type->kind == TN_KIND_VOID || (type->kind == TN_KIND_OPAQUE && type->size == 0);
}

/* ---- One pair of types ---- */

static bool same_shape(const tn_descriptor *expected, const tn_descriptor *actual) {
    uint32_t flags = 0xff | TN_TRAIT_SIGNED | TN_TRAIT_NON_EXHAUSTIVE | TN_TRAIT_PACKED;
    bool same_length = expected->length == actual->length;
    if (tn_rt_is_pointer(expected) && (is_host(expected) || is_host(actual))) {
        bool to_code = expected->child->kind == TN_KIND_FUNCTION;
        flags = to_code ? 0 : TN_POINTER_CONST;
        const tn_descriptor *stated = is_host(expected) ? actual : expected;
        same_length = to_code || !stated->child || stated->length <= stated->child->alignment ||
                      is_shapeless(stated->child);
    }
    if (expected->flags & actual->flags & TN_TRAIT_SENTINEL &&
        !tn_rt_same_number(tn_rt_sentinel(expected), tn_rt_sentinel(actual)))
        return false;
    return expected->kind == actual->kind && expected->bits == actual->bits && same_length &&
           ((expected->flags ^ actual->flags) & flags) == 0;
}

static const char *field_name(const tn_field_descriptor *field) {
    return field->name ? field->name : "_";
}

/* The field of an array or a slice is its sentinel, which C cannot state. */
static size_t compared_fields(const tn_descriptor *type) {
    return type->flags & TN_TRAIT_SENTINEL ? 0 : type->fields.len;
}

/* A tuple's fields go by position, whatever a host calls them. */
static bool match_field_names(Matcher *m, const tn_descriptor *expected,
                              const tn_descriptor *actual) {
    size_t wanted = compared_fields(expected), found = compared_fields(actual);
    if (expected->kind == TN_KIND_FUNCTION)
        return wanted == found || differ(m, "expected %lu parameters, found %lu",
                                         (unsigned long)wanted, (unsigned long)found);
    bool by_position = (expected->flags | actual->flags) & TN_TRAIT_TUPLE;
    for (size_t i = 0; i < wanted || i < found; i++) {
        const char *ours = i < wanted ? field_name(&expected->fields.ptr[i]) : NULL;
        const char *theirs = i < found ? field_name(&actual->fields.ptr[i]) : NULL;
        if (!theirs) return differ(m, "%s lacks the field '%s'", actual->name, ours);
        if (!ours) return differ(m, "%s has the further field '%s'", actual->name, theirs);
        if (!by_position && strcmp(ours, theirs) != 0)
            return differ(m, "expected the field '%s' in %s, found '%s'", ours, actual->name,
                          theirs);
    }
    return true;
}

static bool add_pair(Matcher *m, const tn_descriptor *expected, const tn_descriptor *actual,
                     const tn_field_descriptor *field) {
    if (!expected || !actual) return true;
    Visit pair = {.type = as_seen_by(expected, actual),
                  .a = as_seen_by(actual, expected),
                  .parent = m->position,
                  .field = field};
    if (tn_rt_walk_add(&m->walk, pair)) return true;
    tn_rt_fail_memory(m->problem);
    return false;
}

static bool match_types(Matcher *m, const tn_descriptor *expected, const tn_descriptor *actual) {
    bool is_any = m->strictness == VOID_MATCHES_ANY && is_host(expected) && m->position > 0 &&
                  tn_rt_is_pointer(m->walk.visits[m->walk.visits[m->position].parent].type);
    if (is_shapeless(expected) && (is_shapeless(actual) || is_any)) return true;
    if (!same_shape(expected, actual))
        return differ(m, "expected %s, found %s", expected->name, actual->name);
    if (!match_field_names(m, expected, actual)) return false;
    for (size_t i = 0; i < compared_fields(expected); i++) {
        const tn_field_descriptor *field = &expected->fields.ptr[i];
        if (!add_pair(m, field->type, actual->fields.ptr[i].type, field)) return false;
    }
    return add_pair(m, expected->child, actual->child, NULL);
}

static bool match_field_places(Matcher *m, const tn_field_descriptor *ours,
                               const tn_field_descriptor *theirs, const char *owner) {
    const char *name = field_name(ours);
    if (ours->offset != theirs->offset)
        return differ(m, "expected the field '%s' of %s at byte %lu, found it at %lu", name, owner,
                      (unsigned long)ours->offset, (unsigned long)theirs->offset);
    if (ours->host_size != theirs->host_size || ours->bit_offset != theirs->bit_offset ||
        ours->bit_width != theirs->bit_width)
        return differ(m, "the field '%s' of %s takes other bits", name, owner);
    return (ours->value_low == theirs->value_low && ours->value_high == theirs->value_high) ||
           differ(m, "'%s' of %s has another value", name, owner);
}

static bool same_tag(const tn_tag_descriptor *a, const tn_tag_descriptor *b) {
    return a->offset == b->offset && a->size == b->size && a->in_niche == b->in_niche &&
           a->untagged == b->untagged && a->first == b->first;
}

static bool match_layouts(Matcher *m, const tn_descriptor *expected, const tn_descriptor *actual) {
    if (is_shapeless(expected)) return true;
    for (size_t i = 0; i < compared_fields(expected); i++)
        if (!match_field_places(m, &expected->fields.ptr[i], &actual->fields.ptr[i], actual->name))
            return false;
    if (expected->size != actual->size || expected->alignment != actual->alignment)
        return differ(m, "expected %s to have size %lu and alignment %lu, found %lu and %lu",
                      actual->name, (unsigned long)expected->size,
                      (unsigned long)expected->alignment, (unsigned long)actual->size,
                      (unsigned long)actual->alignment);
    return same_tag(&expected->tag, &actual->tag) ||
           differ(m, "%s keeps its tag elsewhere", actual->name);
}

/* ---- Whole types ---- */

/* A changed field moves the ones after it and resizes what holds it. To name the cause and not an
 * effect, all types are compared before any layout, and layouts from the innermost outward. */
bool tn_rt_match(const char *function, const tn_descriptor *expected, const tn_descriptor *actual,
                 Strictness strictness, tn_problem *problem) {
    Matcher m = {.function = function, .strictness = strictness, .problem = problem};
    tn_rt_succeed(problem);
    tn_rt_walk_begin(&m.walk);
    bool same = add_pair(&m, expected, actual, NULL);
    for (; same && m.position < m.walk.count; m.position++)
        same = match_types(&m, m.walk.visits[m.position].type, m.walk.visits[m.position].a);
    while (same && m.position-- > 0)
        same = match_layouts(&m, m.walk.visits[m.position].type, m.walk.visits[m.position].a);
    tn_rt_walk_end(&m.walk);
    return same;
}

bool tn_descriptors_match(const tn_descriptor *expected, const tn_descriptor *actual,
                          tn_problem *problem) {
    return tn_rt_match(NULL, expected, actual, VOID_MATCHES_OPAQUE, problem);
}

static int compare_name(const void *name, const void *function) {
    return strcmp(name, ((const tn_table_function *)function)->name);
}

bool tn_rt_check_table(const tn_table *table, const char *subject, tn_problem *problem) {
    if (!table || table->magic != TN_TABLE_MAGIC)
        return FAIL_WITH(problem, TN_STATUS_NO_TABLE, "%s: there is no table to look in", subject);
    return tn_rt_knows_version(table->version) ||
           FAIL_WITH(problem, TN_STATUS_OTHER_VERSION, "%s: the table has version %lu, not 1 to %u",
                     subject, (unsigned long)table->version, TN_TABLE_VERSION);
}

const tn_table_function *tn_rt_find_function(const tn_table *table, const char *name,
                                             tn_problem *problem) {
    if (!tn_rt_check_table(table, name, problem)) return NULL;
    const tn_table_function *function =
        table->functions.len ? bsearch(name, table->functions.ptr, table->functions.len,
                                       sizeof *function, compare_name)
                             : NULL;
    if (!function)
        tn_rt_fail(problem, TN_STATUS_NO_FUNCTION, "there is no function named '%s'", name);
    return function;
}

tn_function_pointer tn_lookup(const tn_table *table, const char *name,
                              const tn_descriptor *signature, tn_problem *problem) {
    const tn_table_function *function = tn_rt_find_function(table, name, problem);
    if (!function || !tn_rt_match(name, tn_rt_signature(signature), function->signature,
                                  VOID_MATCHES_OPAQUE, problem))
        return NULL;
    if (!function->address)
        tn_rt_fail(problem, TN_STATUS_NO_FUNCTION, "%s: its library was read, not opened", name);
    return function->address;
}

const tn_descriptor *tn_lookup_type(const tn_table *table, const char *name) {
    for (size_t i = 0; table && i < table->types.len; i++)
        if (strcmp(table->types.ptr[i]->name, name) == 0) return table->types.ptr[i];
    return NULL;
}
