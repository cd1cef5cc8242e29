#include "types/alias.h"

#include "types/internal.h"

#include <inttypes.h>

Type *type_behind_alias(tn_context *cx, tn_type handle) {
    const Alias *alias = alias_from_handle(cx, handle);
    if (!alias) context_fail_handle(cx, "type", handle.owner);
    return alias ? alias->type : NULL;
}

static const Alias *add_alias(tn_context *cx, Alias alias) {
    Alias *added = table_append(&cx->heap, &cx->aliases, sizeof alias);
    alias.index = cx->aliases.count - 1;
    if (added) *added = alias;
    return added;
}

static tn_type alias_handle(const tn_context *cx, const Alias *alias) {
    return alias ? (tn_type){cx->serial, alias->index | TYPE_HANDLE_OF_ALIAS} : (tn_type){0};
}

/* ---- Typedefs ---- */

static bool check_typedef(tn_context *cx, const char *name, const Type *type,
                          const tn_typedef_options *options) {
    if (!name || !*name) return context_fail(cx, TN_ERROR_ARGUMENT, "a typedef needs a name");
    if (!context_check_file(cx, options->location.file)) return false;
    return !options->alignment || (type_check_sized(cx, type) &&
                                   type_check_alignment(cx, options->alignment, options->location));
}

tn_type tn_typedef(tn_context *cx, const char *name, tn_type type,
                   const tn_typedef_options *options) {
    Type *plain = type_enter(cx, "tn_typedef", type);
    tn_typedef_options chosen;
    if (!plain ||
        !context_read_options(cx, &chosen, sizeof chosen, options, "tn_typedef_options") ||
        !check_typedef(cx, name, plain, &chosen))
        return (tn_type){0};
    Alias alias = {.type = plain,
                   .name = arena_string(&cx->arena, name, strlen(name)),
                   .location = chosen.location,
                   .child = alias_from_handle(cx, type)};
    alias.alignment = chosen.alignment ? chosen.alignment : alias_alignment(alias.child);
    return alias_handle(cx, alias.name ? add_alias(cx, alias) : NULL);
}

/* ---- Types made from them. Equal parts give one handle. ---- */

typedef struct Spelling {
    const tn_context *cx;
    const Type *type;
    const Alias *child;
    const tn_type *params;
    uint32_t param_count;
} Spelling;

static const Alias *param_of(const Spelling *spelling, uint32_t index) {
    return alias_from_handle(spelling->cx, spelling->params[index]);
}

static uint32_t hash_spelling(const Spelling *spelling) {
    uint64_t hash = hash_mix(spelling->type->index, (uintptr_t)spelling->child);
    for (uint32_t i = 0; i < spelling->param_count; i++)
        hash = hash_mix(hash, (uintptr_t)param_of(spelling, i));
    return (uint32_t)hash;
}

static bool spelling_matches(const void *key, uint32_t id) {
    const Spelling *spelling = key;
    const Alias *alias = table_at(&spelling->cx->aliases, id - 1, sizeof(Alias));
    bool matches = alias->type == spelling->type && alias->child == spelling->child;
    for (uint32_t i = 0; matches && i < spelling->param_count; i++)
        matches = alias->params[i] == param_of(spelling, i);
    return matches;
}

/* As in gcc, elements that could not all be aligned are refused. */
static bool check_elements(tn_context *cx, const Alias *element) {
    if (!type_lay_out(cx, element->type) || !type_check_static(cx, element->type)) return false;
    return element->type->size % element->alignment == 0 ||
           context_fail_types(cx, NULL, element->type,
                              "an array's elements cannot be aligned to %u, being %" PRIu64
                              " bytes",
                              element->alignment, element->type->size);
}

static const Alias *new_spelling(tn_context *cx, Type *type, const Spelling *spelling) {
    Alias alias = {.type = type, .child = spelling->child};
    if (type->kind == TN_KIND_ARRAY) alias.alignment = alias_alignment(alias.child);
    if (alias.alignment && !check_elements(cx, alias.child)) return NULL;
    const Alias **params = ARENA_ARRAY(&cx->arena, const Alias *, spelling->param_count + 1);
    if (!params) return NULL;
    for (uint32_t i = 0; i < spelling->param_count; i++) params[i] = param_of(spelling, i);
    alias.params = params;
    return add_alias(cx, alias);
}

tn_type type_handle_spelled(tn_context *cx, Type *type, tn_type child, const tn_type *params) {
    if (!type || LIKELY(cx->aliases.count == 0)) return type_handle(cx, type);
    Spelling spelling = {cx, type, alias_from_handle(cx, child), params,
                         params ? type->param_count : 0};
    bool is_spelled = spelling.child;
    for (uint32_t i = 0; i < spelling.param_count; i++)
        is_spelled |= param_of(&spelling, i) != NULL;
    if (!is_spelled) return type_handle(cx, type);

    uint32_t hash = hash_spelling(&spelling);
    uint32_t known = index_find(&cx->spellings, hash, spelling_matches, &spelling);
    if (known) return alias_handle(cx, table_at(&cx->aliases, known - 1, sizeof(Alias)));
    const Alias *alias = new_spelling(cx, type, &spelling);
    bool is_kept = alias && index_add(&cx->heap, &cx->spellings, hash, alias->index + 1);
    return alias_handle(cx, is_kept ? alias : NULL);
}
