/* Matching the fields or variants of two types: by declared renames, by name, across nested
 * structs, and at last by inference. Each type is a tree of its members, which grows only as it is
 * searched. A struct in it is carried whole, unless a field enters or leaves it; it is then opened.
 */
#include "runtime/reload/diff.h"

enum { DEEPEST_NESTING = 4, MOST_VACANCIES = 1 << 14, MOST_TO_INFER_AMONG = 256 };

typedef struct Node {
    Member member;
    const tn_descriptor *type;
    const Catalog *catalog;
    struct Node *parent, *partner;
    LIST(struct Node) children;
    NameIndex by_name;
    size_t depth;
    Grounds grounds;
    bool is_expanded, is_matched; /* its children, with its partner's */
    bool is_opened, is_declared_gone;
} Node;

typedef struct Matching {
    Diff *diff;
    Pile *pile;
    Pair *pair;
} Matching;

/* ---- The trees ---- */

/* A bit-field without a name is padding, and no member. */
static void add_child(Matching *m, Node *node, size_t position) {
    const tn_field_descriptor *field = &node->type->fields.ptr[position];
    const char *name = field->name;
    if (!name && !(node->type->flags & TN_TRAIT_TUPLE)) return;
    if (!name) name = tn_rt_pile_format(m->pile, "%lu", (unsigned long)position);
    Member member = {field, node->type, 0, position, name};
    if (node->parent)
        member = (Member){field, node->type, node->member.offset + node->member.field->offset,
                          node->member.root,
                          tn_rt_pile_format(m->pile, "%s.%s", node->member.path, name)};
    Node *child = &node->children.items[node->children.count++];
    *child = (Node){member, field->type, node->catalog, node, .depth = node->depth + 1};
    list_add(m->pile, &node->by_name, (Named){name, child});
}

static void expand(Matching *m, Node *node) {
    if (node->is_expanded) return;
    node->is_expanded = true;
    if (!(node->children.items = PILE_ARRAY(m->pile, Node, node->type->fields.len))) return;
    for (size_t i = 0; i < node->type->fields.len; i++) add_child(m, node, i);
    tn_rt_sort_names(&node->by_name);
}

static const char *own_name(const Node *node) {
    const Node *parent = node->parent;
    return node->member.path + (parent->parent ? strlen(parent->member.path) + 1 : 0);
}

static Node *child_named(const Node *node, const char *name) {
    return (Node *)tn_rt_find_name(&node->by_name, name);
}

/* A witness works on a whole value. */
static bool can_open(const Matching *m, const Node *node) {
    if (!node->type || !tn_rt_is_record(node->type) || node->member.field->host_size ||
        node->depth > DEEPEST_NESTING || m->pair->relation != RELATION_RECORD)
        return false;
    const tn_table_detail *detail = tn_rt_detail(node->catalog, node->type);
    return !detail->take && (!detail->destroy || node->partner || node->catalog == m->diff->to);
}

static bool is_free(const Node *node) {
    return !node->partner && !node->is_opened && !node->is_declared_gone;
}

static void join(Node *old, Node *new, Grounds grounds) {
    old->partner = new;
    new->partner = old;
    old->grounds = new->grounds = grounds;
}

static void open_ancestors(Node *node) {
    for (node = node->parent; node->parent; node = node->parent) {
        node->is_opened = true;
        if (node->partner) node->partner->is_opened = true;
    }
}

/* ---- Declared renames, and names ---- */

/* A name may have dots of its own. */
static Node *follow_path(Matching *m, Node *node, const char *path) {
    expand(m, node);
    Node *found = child_named(node, path);
    for (const char *dot = path; !found && (dot = strchr(dot, '.')); dot++) {
        Node *outer =
            child_named(node, tn_rt_pile_format(m->pile, "%.*s", (int)(dot - path), path));
        if (outer && can_open(m, outer) && !outer->partner) found = follow_path(m, outer, dot + 1);
    }
    return found;
}

static bool is_for(const Matching *m, const tn_table_rename *rename, const Node *old,
                   const Node *new) {
    if (old->type == &m->diff->from->variables) return !rename->owner;
    return rename->owner && (tn_rt_is_called(old->type->name, rename->owner) ||
                             tn_rt_is_called(new->type->name, rename->owner));
}

/* If both versions have both names, the rename was made earlier. */
static void apply_rename(Matching *m, const tn_table_rename *rename, Node *old, Node *new) {
    Node *from = follow_path(m, old, rename->from), *kept = follow_path(m, new, rename->from);
    if (!from || !is_free(from)) return;
    from->is_declared_gone = !rename->to && !kept;
    Node *to = rename->to ? follow_path(m, new, rename->to) : NULL;
    if (!to || !is_free(to) || (kept && follow_path(m, old, rename->to))) return;
    bool is_nested = from->parent != old || to->parent != new;
    if (is_nested && old->parent) return;
    join(from, to, is_nested ? BY_NESTING : BY_DECLARATION);
    if (is_nested) open_ancestors(from), open_ancestors(to);
}

/* Types that have nothing in common may yet be explained by nesting. */
static void match_names(Matching *m, Node *old, Node *new, bool even_if_unrelated) {
    LIST_EACH(from, &old->children) {
        Node *to = from->partner ? NULL : child_named(new, own_name(from));
        if (!to || to->partner) continue;
        if (!from->is_opened && !to->is_opened) {
            if (even_if_unrelated || !from->type || !to->type ||
                tn_rt_relation(from->type, to->type) != RELATION_NONE)
                join(from, to, BY_NAME);
        } else if (can_open(m, from) && can_open(m, to)) {
            join(from, to, BY_NAME);
            from->is_opened = to->is_opened = true;
        }
    }
}

static void match_children(Matching *m, Node *old, Node *new) {
    if (old->is_matched) return;
    old->is_matched = true;
    expand(m, old);
    expand(m, new);
    LIST_EACH(rename, &m->diff->renames)
    if (is_for(m, rename, old, new)) apply_rename(m, rename, old, new);
    match_names(m, old, new, old->parent || m->pair->relation != RELATION_RECORD);
}

/* ---- Nesting: an outermost field on one side has the name of an inner one on the other ---- */

static void list_vacancies(Matching *m, Node *node, bool is_old, NameIndex *vacancies) {
    LIST_EACH(child, &node->children) {
        Node *other = child->partner;
        if (node->parent && is_free(child))
            list_add(m->pile, vacancies, (Named){own_name(child), child});
        if (!can_open(m, child) || vacancies->count > MOST_VACANCIES) continue;
        if (other && (child->grounds == BY_NESTING || !can_open(m, other) ||
                      other->type->identity == child->type->identity))
            continue;
        expand(m, child);
        if (other) match_children(m, is_old ? child : other, is_old ? other : child);
        list_vacancies(m, child, is_old, vacancies);
    }
}

static bool moves_with_ancestor(const Node *node) {
    for (node = node->parent; node; node = node->parent)
        if (node->partner && node->grounds == BY_NESTING) return true;
    return false;
}

static bool has_free_child(const Node *node) {
    LIST_EACH(child, &node->children)
    if (is_free(child)) return true;
    return false;
}

static void match_nested(Matching *m, Node *flat, Node *nested, bool flat_is_old) {
    if (!has_free_child(flat)) return;
    NameIndex vacancies = {0};
    list_vacancies(m, nested, !flat_is_old, &vacancies);
    tn_rt_sort_names(&vacancies);
    LIST_EACH(outer, &flat->children) {
        Node *inner = is_free(outer) ? (Node *)tn_rt_find_name(&vacancies, own_name(outer)) : NULL;
        if (!inner || !is_free(inner) || moves_with_ancestor(inner)) continue;
        Node *from = flat_is_old ? outer : inner, *to = flat_is_old ? inner : outer;
        if (tn_rt_relation(from->type, to->type) == RELATION_NONE) continue;
        join(from, to, BY_NESTING);
        open_ancestors(inner);
    }
}

/* ---- Inference ---- */

static uint64_t fingerprint(const Node *node) {
    const tn_table_default *preset =
        tn_rt_default(node->catalog, node->member.owner, node->member.field);
    return preset ? preset->fingerprint : 0;
}

/* A rename changes a name and nothing else. A default of a type that has changed tells nothing. */
static bool could_be_rename(const Matching *m, const Node *from, const Node *to) {
    if (!tn_rt_is_same_type(from->type, to->type)) return false;
    if (m->pair->relation != RELATION_RECORD) return from->member.root == to->member.root;
    return from->type->identity != to->type->identity || fingerprint(from) == fingerprint(to);
}

typedef LIST(Node *) Nodes;

static Nodes free_children(Matching *m, const Node *node) {
    Nodes found = {0};
    LIST_EACH(child, &node->children)
    if (is_free(child)) list_add(m->pile, &found, child);
    return found;
}

/* How many of the nodes could be a rename of `one`, and the last of them. */
static size_t count_readings(const Matching *m, const Node *one, bool is_old, Nodes others,
                             Node **last) {
    size_t count = 0;
    LIST_EACH(other, &others) {
        if (!could_be_rename(m, is_old ? one : *other, is_old ? *other : one)) continue;
        *last = *other;
        count++;
    }
    return count;
}

static void infer_renames(Matching *m, Node *old, Node *new, bool only_of_structs) {
    Nodes gone = free_children(m, old), added = free_children(m, new);
    size_t most = m->pair->relation == RELATION_RECORD ? MOST_TO_INFER_AMONG : 1;
    if (gone.count > most || added.count > most || tn_rt_is_error_set(old->type)) return;
    LIST_EACH(each, &gone) {
        Node *from = *each, *to = NULL, *rival = NULL;
        if (only_of_structs && !tn_rt_is_record(from->type)) continue;
        size_t readings = count_readings(m, from, true, added, &to);
        if (readings == 1 && count_readings(m, to, false, gone, &rival) == 1)
            join(from, to, BY_INFERENCE);
        else if (readings && !only_of_structs && !m->pair->doubt)
            m->pair->doubt = tn_rt_pile_format(
                m->pile,
                "'%s' may have been renamed to '%s', but that is not the only reading; declare the "
                "renames, or make one at a time",
                from->member.path, to->member.path);
    }
}

/* ---- The links ---- */

static void finish_opened(Matching *m, Node *node) {
    LIST_EACH(child, &node->children) {
        if (!child->is_opened || !child->partner) continue;
        match_children(m, child, child->partner);
        infer_renames(m, child, child->partner, false);
        finish_opened(m, child);
    }
}

static bool is_repeated(const Node *node) {
    return node->parent->partner && node->grounds != BY_NESTING;
}

static void add_links(Matching *m, const Node *from) {
    const Node *to = from->partner;
    Link link = {from->member, .grounds = from->grounds, .is_opened = from->is_opened,
                 .is_repeated = is_repeated(from)};
    if (to) link.to = to->member, link.pair = tn_rt_queue_pair(m->diff, from->type, to->type);
    if (to || !from->is_opened) list_add(m->pile, &m->pair->links, link);
    LIST_EACH(child, &from->children)
    if (from->is_opened) add_links(m, child);
}

/* A new struct that has a default starts as that, whatever then moves into it. */
static void add_additions(Matching *m, const Node *node) {
    LIST_EACH(to, &node->children) {
        if (!to->partner && (!to->is_opened || fingerprint(to)))
            list_add(m->pile, &m->pair->additions,
                     (Link){.to = to->member, .is_repeated = is_repeated(to)});
        else if (to->is_opened)
            add_additions(m, to);
    }
}

static void list_links(Matching *m, const Node *old, const Node *new) {
    Pair *pair = m->pair;
    size_t count = pair->from->fields.len, next = 0;
    if (!(pair->starts = PILE_ARRAY(m->pile, size_t, count + 1))) return;
    LIST_EACH(from, &old->children) {
        while (next <= from->member.root) pair->starts[next++] = pair->links.count;
        add_links(m, from);
    }
    while (next <= count) pair->starts[next++] = pair->links.count;
    add_additions(m, new);
}

/* Another struct has taken its place, which an edit of its own fields would not look like. */
static void doubt_strangers(Matching *m) {
    Pair *pair = m->pair;
    LIST_EACH(link, &pair->links)
    if (link->to.field) return;
    if (pair->from->size && !pair->doubt && !tn_rt_is_same_type(pair->from, pair->to))
        pair->doubt = tn_rt_pile_format(m->pile, "%s has no field in common with %s",
                                        pair->from->name, pair->to->name);
}

void tn_rt_link_members(Diff *diff, Pair *pair) {
    Matching m = {diff, &diff->pile, pair};
    Node old = {.type = pair->from, .catalog = diff->from};
    Node new = {.type = pair->to, .catalog = diff->to};
    match_children(&m, &old, &new);
    if (pair->relation == RELATION_RECORD) {
        infer_renames(&m, &old, &new, true);
        match_nested(&m, &old, &new, true);
        match_nested(&m, &new, &old, false);
        match_names(&m, &old, &new, true);
    }
    infer_renames(&m, &old, &new, false);
    finish_opened(&m, &old);
    list_links(&m, &old, &new);
    if (pair->relation == RELATION_RECORD) doubt_strangers(&m);
}
