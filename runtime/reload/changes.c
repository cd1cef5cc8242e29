/* A diff as a list of changes. */
#include "runtime/match.h"
#include "runtime/problem.h"
#include "runtime/reload/diff.h"
#include "runtime/reload/number.h"

#include <stdlib.h>

typedef struct Changes {
    tn_changes shown;
    Pile pile;
    LIST(tn_change) list;
    Diff *diff;
    Walk strangers; /* pairs of named types of which neither is the other's successor */
} Changes;

/* `what` follows the subject and its name. */
static void add_change(Changes *c, tn_change change, const char *what) {
    static const char *const subjects[] = {"function", "variable", "type", "field", "variant"};
    Pile *pile = &c->pile;
    change.text = tn_rt_pile_format(pile, "%s %s%s%s: %s", subjects[change.subject],
                                    change.owner ? change.owner : "", change.owner ? "." : "",
                                    change.from ? change.from : change.to, what);
    change.owner = tn_rt_pile_text(pile, change.owner);
    change.from = tn_rt_pile_text(pile, change.from);
    change.to = tn_rt_pile_text(pile, change.to);
    list_add(pile, &c->list, change);
}

#define PHRASE(c, ...) tn_rt_pile_format(&(c)->diff->pile, __VA_ARGS__)

/* ---- Fields, variants and variables ---- */

static const Pair *inner_pair(const Pair *pair) {
    bool is_optional = pair->from->kind == TN_KIND_OPTIONAL && pair->links.count == 2;
    return is_optional ? pair->links.items[1].pair : pair->child;
}

/* A value that is now of another named type is carried by that type's names all the same. */
static void note_stranger(Changes *c, const Pair *pair) {
    for (size_t depth = 0; pair && depth < TN_MAX_VALUE_DEPTH; depth++, pair = inner_pair(pair))
        if (tn_rt_is_nominal(pair->from) && tn_rt_is_nominal(pair->to) &&
            pair->from->kind == pair->to->kind && tn_rt_successor(c->diff, pair->from) != pair)
            c->pile.has_failed |= !tn_rt_walk_add(&c->strangers, (Visit){.a = pair});
}

/* What a reload needs of the data, short of what the named types in it say for themselves. */
static const char *condition(const Pair *pair) {
    for (size_t depth = 0; pair && depth < TN_MAX_VALUE_DEPTH; depth++, pair = inner_pair(pair)) {
        const tn_descriptor *from = pair->from, *to = pair->to;
        switch (pair->relation) {
        case RELATION_NONE: return ", which needs a converter";
        case RELATION_UNWRAP: return ", if it is not null";
        case RELATION_NUMBER:
            return tn_rt_holds_every_number(to, from) ? "" : ", if its value fits";
        case RELATION_ITEMS:
            if (to->length < from->length) return ", if the last elements are unused";
            break;
        case RELATION_VARIANTS:
            LIST_EACH(link, &pair->links)
            if (!link->to.field) return ", if its variant still exists";
            break;
        default: break;
        }
    }
    return "";
}

static const char *type_text(const Member *member) {
    return member->field->type ? member->field->type->name : "void";
}

static bool has_size(const Member *member) {
    return member->field->type && member->field->type->kind != TN_KIND_VOID;
}

static void add_retyping(Changes *c, tn_change change, const Link *link) {
    if (link->pair ? tn_rt_is_same_type(link->pair->from, link->pair->to)
                   : !has_size(&link->from) && !has_size(&link->to))
        return;
    const char *needs =
        link->pair || !has_size(&link->from) ? condition(link->pair) : ", which needs a converter";
    note_stranger(c, link->pair);
    change.kind = TN_CHANGE_RETYPED;
    change.may_refuse = *needs;
    add_change(c, change,
               PHRASE(c, "from %s to %s%s", type_text(&link->from), type_text(&link->to), needs));
}

static void add_link(Changes *c, tn_change change, const Pair *pair, const Link *link) {
    change.from = link->from.path;
    change.to = link->to.path;
    if (!link->to.field) {
        change.kind = TN_CHANGE_REMOVED;
        change.may_refuse = pair->relation != RELATION_RECORD || pair->doubt;
        add_change(c, change,
                   pair->doubt         ? PHRASE(c, "removed, but %s", pair->doubt)
                   : change.may_refuse ? "removed, if it is not in use"
                                       : "removed");
        return;
    }
    if (link->grounds != BY_NAME) {
        tn_change renamed = change;
        renamed.kind = link->grounds == BY_NESTING ? TN_CHANGE_MOVED : TN_CHANGE_RENAMED;
        renamed.is_inferred = link->grounds == BY_INFERENCE;
        add_change(c, renamed,
                   PHRASE(c, "%s to %s%s", link->grounds == BY_NESTING ? "moved" : "renamed",
                          change.to, renamed.is_inferred ? " (inferred)" : ""));
    }
    add_retyping(c, change, link);
}

static void add_addition(Changes *c, tn_change change, const Pair *pair, const Member *to) {
    const Catalog *catalog = c->diff->to;
    const char *start = "";
    if (change.subject == TN_CHANGE_FIELD && pair->relation == RELATION_RECORD) {
        bool has_default = tn_rt_default(catalog, to->owner, to->field);
        change.may_refuse = !has_default && !tn_rt_has_first_value(catalog, to->field->type);
        start = has_default         ? ", with its default"
                : change.may_refuse ? ", which needs a default or a converter"
                                    : ", without a default";
    }
    change.kind = TN_CHANGE_ADDED;
    change.to = to->path;
    add_change(c, change,
               has_size(to) ? PHRASE(c, "added as %s%s", type_text(to), start) : "added");
}

static void add_members(Changes *c, tn_change change, const Pair *pair) {
    LIST_EACH(link, &pair->links)
    if (!link->is_repeated) add_link(c, change, pair, link);
    LIST_EACH(link, &pair->additions)
    if (!link->is_repeated) add_addition(c, change, pair, &link->to);
}

/* ---- Types ---- */

static bool is_reordered(const Pair *pair) {
    size_t least = 0;
    LIST_EACH(link, &pair->links) {
        if (!link->to.field || link->grounds == BY_NESTING || link->is_repeated) continue;
        if (link->to.root < least) return true;
        least = link->to.root;
    }
    return false;
}

static void add_type(Changes *c, const Pair *pair) {
    const char *from = pair->from->name, *to = pair->to->name;
    tn_change whole = {TN_CHANGE_RETYPED, TN_CHANGE_TYPE, .from = from, .to = to};
    if (pair->from->kind != pair->to->kind && pair->relation != RELATION_VARIANTS) {
        whole.may_refuse = pair->relation == RELATION_NONE;
        add_change(c, whole, PHRASE(c, "is of another kind%s", condition(pair)));
        return;
    }
    if (!tn_rt_is_same_type(pair->from, pair->to) && strcmp(from, to) != 0) {
        tn_change renamed = {TN_CHANGE_RENAMED, TN_CHANGE_TYPE, .from = from, .to = to,
                             .is_inferred = true};
        LIST_EACH(rename, &c->diff->renames)
        if (!rename->owner && tn_rt_is_called(from, rename->from)) renamed.is_inferred = false;
        add_change(c, renamed,
                   PHRASE(c, "renamed to %s%s", to, renamed.is_inferred ? " (inferred)" : ""));
    }
    bool has_variants = pair->relation == RELATION_VARIANTS;
    whole.kind = TN_CHANGE_REORDERED;
    if (is_reordered(pair))
        add_change(c, whole, has_variants ? "variants reordered" : "fields reordered");
    add_members(
        c, (tn_change){.subject = has_variants ? TN_CHANGE_VARIANT : TN_CHANGE_FIELD, .owner = to},
        pair);
}

static void add_types(Changes *c) {
    const tn_table *from = c->diff->from->table, *to = c->diff->to->table;
    Walk kept;
    tn_rt_walk_begin(&kept);
    for (size_t i = 0; i < from->types.len; i++) {
        const tn_descriptor *type = from->types.ptr[i];
        if (!tn_rt_is_nominal(type)) continue;
        const Pair *pair = tn_rt_successor(c->diff, type);
        if (pair) {
            c->pile.has_failed |= !tn_rt_walk_add(&kept, (Visit){.type = pair->to});
            add_type(c, pair);
        } else {
            add_change(c, (tn_change){TN_CHANGE_REMOVED, TN_CHANGE_TYPE, .from = type->name},
                       "removed");
        }
    }
    for (size_t i = 0; i < to->types.len; i++) {
        const tn_descriptor *type = to->types.ptr[i];
        if (tn_rt_is_nominal(type) && !tn_rt_walk_find(&kept, &(Visit){.type = type}))
            add_change(c, (tn_change){TN_CHANGE_ADDED, TN_CHANGE_TYPE, .to = type->name}, "added");
    }
    tn_rt_walk_end(&kept);
}

static void add_strangers(Changes *c) {
    for (size_t i = 0; i < c->strangers.count; i++) {
        const Pair *pair = c->strangers.visits[i].a;
        bool has_variants = pair->relation == RELATION_VARIANTS;
        add_members(c,
                    (tn_change){.subject = has_variants ? TN_CHANGE_VARIANT : TN_CHANGE_FIELD,
                                .owner = PHRASE(c, "(%s to %s)", pair->from->name, pair->to->name)},
                    pair);
    }
}

/* ---- Functions ---- */

static void add_function(Changes *c, const tn_table_function *old) {
    const tn_table_function *new = tn_rt_find_name(&c->diff->to->functions, old->name);
    tn_change change = {TN_CHANGE_REMOVED, TN_CHANGE_FUNCTION, NULL, old->name, .may_refuse = true};
    tn_problem difference;
    if (!new) {
        add_change(c, change, "removed");
    } else if (!tn_descriptors_match(old->signature, new->signature, &difference)) {
        c->pile.has_failed |= difference.status == TN_STATUS_NO_MEMORY;
        change.kind = TN_CHANGE_RETYPED;
        change.to = new->name;
        add_change(c, change,
                   tn_rt_is_same_type(old->signature, new->signature)
                       ? PHRASE(c, "a type in its signature has changed: %s", difference.message)
                       : PHRASE(c, "from %s to %s", old->signature->name, new->signature->name));
    }
}

static void add_functions(Changes *c) {
    const Catalog *from = c->diff->from, *to = c->diff->to;
    LIST_EACH(old, &from->functions) add_function(c, old->item);
    LIST_EACH(new, &to->functions)
    if (!tn_rt_find_name(&from->functions, new->name))
        add_change(c, (tn_change){TN_CHANGE_ADDED, TN_CHANGE_FUNCTION, .to = new->name}, "added");
}

/* ---- The list ---- */

tn_changes *tn_rt_list_changes(Diff *diff) {
    Changes *c = diff->pile.has_failed ? NULL : calloc(1, sizeof *c);
    if (!c) return NULL;
    c->diff = diff;
    tn_rt_walk_begin(&c->strangers);
    add_functions(c);
    add_members(c, (tn_change){.subject = TN_CHANGE_VARIABLE}, diff->variables);
    add_types(c);
    add_strangers(c);
    tn_rt_walk_end(&c->strangers);
    c->shown = (tn_changes){c->list.items, c->list.count};
    if (!c->pile.has_failed && !diff->pile.has_failed) return &c->shown;
    tn_changes_release(&c->shown);
    return NULL;
}

void tn_changes_release(tn_changes *changes) {
    if (changes) tn_rt_pile_free(&((Changes *)changes)->pile);
    free(changes);
}

tn_changes *tn_compare_tables(const tn_table *from, const tn_table *to, tn_problem *problem) {
    if (!tn_rt_check_table(from, "the old version", problem) ||
        !tn_rt_check_table(to, "the new version", problem))
        return NULL;
    Catalog old, new;
    bool is_open = tn_rt_catalog_open(&old, from);
    tn_changes *changes = NULL;
    if (tn_rt_catalog_open(&new, to) && is_open) {
        Diff diff;
        tn_rt_diff_open(&diff, &old, &new, NULL);
        changes = tn_rt_list_changes(&diff);
        tn_rt_diff_close(&diff);
    }
    tn_rt_catalog_close(&old);
    tn_rt_catalog_close(&new);
    (changes ? tn_rt_succeed : tn_rt_fail_memory)(problem);
    return changes;
}
