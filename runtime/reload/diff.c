/* Pairing the types of two versions. */
#include "runtime/reload/diff.h"

/* ---- Two types alone ---- */

/* A name begins with its file's, which may change. */
static const char *short_name(const tn_descriptor *type) {
    const char *dot = strchr(type->name, '.');
    return dot ? dot + 1 : type->name;
}

/* A type without a name is called after its line, as in `Body__struct_12`, which any edit moves. */
static bool is_same_name(const char *from, const char *to) {
    const char *unnamed = strstr(from, "__");
    for (; *from && *from == *to; from++, to++) {
        if (*from != '_' || !unnamed || from < unnamed + 2) continue;
        from += strspn(from + 1, "0123456789");
        to += strspn(to + 1, "0123456789");
    }
    return *from == *to;
}

/* `budget` ends the walk through a damaged table, in which a type may hold itself. */
static bool is_same_within(const tn_descriptor *from, const tn_descriptor *to, size_t *budget) {
    if (!from || !to) return from == to;
    if (*budget == 0 || from->kind != to->kind || tn_rt_is_nominal(from) != tn_rt_is_nominal(to))
        return false;
    --*budget;
    if (tn_rt_is_nominal(from)) return is_same_name(short_name(from), short_name(to));
    if (tn_rt_is_error_set(from)) return true;
    if (from->bits != to->bits || from->flags != to->flags || from->fields.len != to->fields.len ||
        (tn_rt_is_sequence(from) && from->length != to->length))
        return false;
    bool has_fields = from->kind == TN_KIND_STRUCT || from->kind == TN_KIND_FUNCTION;
    for (size_t i = 0; has_fields && i < from->fields.len; i++)
        if (!is_same_within(from->fields.ptr[i].type, to->fields.ptr[i].type, budget)) return false;
    return is_same_within(from->child, to->child, budget);
}

bool tn_rt_is_same_type(const tn_descriptor *from, const tn_descriptor *to) {
    return is_same_within(from, to, &(size_t){TN_MAX_VALUE_DEPTH});
}

static bool is_number(const tn_descriptor *type) {
    return type->kind == TN_KIND_BOOL || type->kind == TN_KIND_INT || type->kind == TN_KIND_FLOAT;
}

static bool has_variants(const tn_descriptor *type) {
    return type->kind == TN_KIND_ENUM || type->kind == TN_KIND_TAGGED_UNION;
}

static bool is_shapeless(const tn_descriptor *type) {
    return type->kind == TN_KIND_VOID || type->kind == TN_KIND_OPAQUE;
}

static bool pointers_agree(const tn_descriptor *from, const tn_descriptor *to) {
    bool keeps_sentinel = from->flags & TN_TRAIT_SENTINEL &&
                          tn_rt_same_number(tn_rt_sentinel(from), tn_rt_sentinel(to));
    return from->bits == to->bits && (keeps_sentinel || !(to->flags & TN_TRAIT_SENTINEL));
}

static Relation relation_of_equal_kinds(const tn_descriptor *from, const tn_descriptor *to) {
    switch (from->kind) {
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return pointers_agree(from, to) ? RELATION_POINTER : RELATION_NONE;
    case TN_KIND_OPTIONAL: return RELATION_VARIANTS;
    case TN_KIND_FUNCTION: return RELATION_FUNCTION;
    case TN_KIND_UNION:
        return from->fields.len == 1 && to->fields.len == 1 ? RELATION_RECORD : RELATION_OVERLAY;
    case TN_KIND_STRUCT:
        if (tn_rt_is_record(from) != tn_rt_is_record(to)) return RELATION_NONE;
        return tn_rt_is_record(from) ? RELATION_RECORD : RELATION_RESULT;
    default: return RELATION_NONE;
    }
}

/* The only field of a struct, or the only one that is of the wrapped type. */
static const tn_field_descriptor *wrapping_field(const tn_descriptor *record,
                                                 const tn_descriptor *wrapped) {
    const tn_field_descriptor *found = NULL;
    if (!tn_rt_is_record(record)) return NULL;
    if (record->fields.len == 1) return record->fields.ptr;
    for (size_t i = 0; wrapped && i < record->fields.len; i++) {
        if (!tn_rt_is_same_type(wrapped, record->fields.ptr[i].type)) continue;
        if (found) return NULL;
        found = &record->fields.ptr[i];
    }
    return found;
}

Relation tn_rt_relation(const tn_descriptor *from, const tn_descriptor *to) {
    if (is_number(from) && is_number(to)) return RELATION_NUMBER;
    if (is_shapeless(from) && is_shapeless(to))
        return from->size == to->size ? RELATION_OPAQUE : RELATION_NONE;
    if (tn_rt_is_sequence(from) && tn_rt_is_sequence(to)) return RELATION_ITEMS;
    if (has_variants(from) && has_variants(to))
        return tn_rt_is_error_set(from) == tn_rt_is_error_set(to) ? RELATION_VARIANTS
                                                                  : RELATION_NONE;
    if (from->kind == to->kind) return relation_of_equal_kinds(from, to);
    if (from->kind == TN_KIND_FUNCTION || from->kind == TN_KIND_OPAQUE) return RELATION_NONE;
    if (from->size == 0) return RELATION_NEW;
    if (to->kind == TN_KIND_OPTIONAL) return RELATION_WRAP;
    if (wrapping_field(to, from) || wrapping_field(from, NULL)) return RELATION_RECORD;
    return from->kind == TN_KIND_OPTIONAL ? RELATION_UNWRAP : RELATION_NONE;
}

/* ---- Pairs ---- */

static Visit *visit(Diff *diff, Walk *walk, const tn_descriptor *from, const tn_descriptor *to) {
    Visit *found =
        diff->pile.has_failed ? NULL : tn_rt_walk_add(walk, (Visit){.type = from, .a = to});
    diff->pile.has_failed |= !found;
    return found;
}

static void note_successor(Diff *diff, Pair *pair) {
    size_t known = diff->successors.count;
    Visit *noted = pair ? visit(diff, &diff->successors, pair->from, NULL) : NULL;
    if (noted)
        noted->result = diff->successors.count > known || noted->result == pair ? pair : NULL;
}

Pair *tn_rt_queue_pair(Diff *diff, const tn_descriptor *from, const tn_descriptor *to) {
    Visit *known = from && to ? visit(diff, &diff->pairs, from, to) : NULL;
    if (!known || known->result) return known ? known->result : NULL;
    Pair *pair = known->result = PILE_ARRAY(&diff->pile, Pair, 1);
    if (!pair) return NULL;
    *pair = (Pair){from, to, .relation = tn_rt_relation(from, to)};
    if (tn_rt_is_nominal(from) && tn_rt_is_nominal(to)) note_successor(diff, pair);
    return pair;
}

static Member member_at(const tn_descriptor *owner, size_t position) {
    const tn_field_descriptor *field = &owner->fields.ptr[position];
    return (Member){field, owner, 0, position, field->name ? field->name : "_"};
}

static void add_link(Diff *diff, Pair *pair, Member from, Member to, Grounds grounds) {
    Pair *types = tn_rt_queue_pair(diff, from.field->type, to.field->type);
    list_add(&diff->pile, &pair->links, (Link){from, to, types, .grounds = grounds});
}

static void link_in_order(Diff *diff, Pair *pair) {
    if (pair->from->fields.len != pair->to->fields.len) return;
    for (size_t i = 0; i < pair->from->fields.len; i++)
        add_link(diff, pair, member_at(pair->from, i), member_at(pair->to, i), BY_NAME);
}

static void link_wrapper(Diff *diff, Pair *pair) {
    const tn_descriptor *from = pair->from, *to = pair->to;
    const tn_field_descriptor *inner = wrapping_field(to, from);
    tn_field_descriptor *whole = PILE_ARRAY(&diff->pile, tn_field_descriptor, 1);
    if (!whole) return;
    whole->type = inner ? from : to;
    Member bare = {whole, .path = ""};
    if (!inner) {
        add_link(diff, pair, member_at(from, 0), bare, BY_NESTING);
        return;
    }
    add_link(diff, pair, bare, member_at(to, (size_t)(inner - to->fields.ptr)), BY_NESTING);
    for (size_t i = 0; i < to->fields.len; i++)
        if (&to->fields.ptr[i] != inner)
            list_add(&diff->pile, &pair->additions, (Link){.to = member_at(to, i)});
}

static void settle(Diff *diff, Pair *pair) {
    const tn_descriptor *from = pair->from, *to = pair->to;
    switch (pair->relation) {
    case RELATION_RECORD:
        (from->kind == to->kind ? tn_rt_link_members : link_wrapper)(diff, pair);
        break;
    case RELATION_VARIANTS:
    case RELATION_OVERLAY: tn_rt_link_members(diff, pair); break;
    case RELATION_RESULT: link_in_order(diff, pair); break;
    case RELATION_WRAP: pair->child = tn_rt_queue_pair(diff, from, to->child); break;
    case RELATION_UNWRAP: pair->child = tn_rt_queue_pair(diff, from->child, to); break;
    case RELATION_FUNCTION: link_in_order(diff, pair); /* fall through */
    case RELATION_ITEMS:
    case RELATION_POINTER: pair->child = tn_rt_queue_pair(diff, from->child, to->child); break;
    default: break;
    }
    if (pair->relation == RELATION_POINTER) note_successor(diff, pair->child);
}

Pair *tn_rt_pair(Diff *diff, const tn_descriptor *from, const tn_descriptor *to) {
    Pair *pair = tn_rt_queue_pair(diff, from, to);
    while (diff->settled < diff->pairs.count && !diff->pile.has_failed)
        settle(diff, diff->pairs.visits[diff->settled++].result);
    return diff->pile.has_failed ? NULL : pair;
}

/* ---- Names ---- */

const void *tn_rt_namesake(const Diff *diff, const NameIndex *from, const NameIndex *to,
                           const char *name) {
    const void *same = tn_rt_find_name(to, name);
    LIST_EACH(rename, &diff->renames) {
        if (rename->owner || !rename->to || strcmp(name, rename->from) != 0) continue;
        const void *renamed = tn_rt_find_name(to, rename->to);
        if (renamed && !(same && tn_rt_find_name(from, rename->to))) return renamed;
    }
    return same;
}

static const tn_descriptor *type_called(const Catalog *catalog, const char *name) {
    const tn_descriptor *found = NULL;
    for (size_t i = 0; i < catalog->table->types.len; i++) {
        if (!tn_rt_is_called(catalog->table->types.ptr[i]->name, name)) continue;
        if (found) return NULL;
        found = catalog->table->types.ptr[i];
    }
    return found;
}

static const tn_descriptor *declared_successor(const Diff *diff, const tn_descriptor *from) {
    LIST_EACH(rename, &diff->renames) {
        if (rename->owner || !rename->to || !tn_rt_is_called(from->name, rename->from)) continue;
        const tn_descriptor *to = type_called(diff->to, rename->to);
        if (to && !(type_called(diff->to, rename->from) && type_called(diff->from, rename->to)))
            return to;
    }
    return NULL;
}

/* Any other type becomes what the pointers to it now point to. */
Pair *tn_rt_successor(Diff *diff, const tn_descriptor *from) {
    if (from->flags & TN_TRAIT_HOST) return tn_rt_pair(diff, from, from);
    const Visit *noted = tn_rt_walk_find(&diff->successors, &(Visit){.type = from});
    Pair *paired = noted ? noted->result : NULL;
    const tn_descriptor *to = tn_rt_find_name(&diff->to->types_by_name, from->name);
    if (!tn_rt_is_nominal(from)) return paired ? paired : tn_rt_pair(diff, from, to);
    const tn_descriptor *declared = declared_successor(diff, from);
    if (declared || to) return tn_rt_pair(diff, from, declared ? declared : to);
    if (paired && tn_rt_is_nominal(paired->to) &&
        !tn_rt_find_name(&diff->from->types_by_name, paired->to->name))
        return paired;
    to = type_called(diff->to, short_name(from));
    bool is_new = to && !tn_rt_find_name(&diff->from->types_by_name, to->name);
    return is_new ? tn_rt_pair(diff, from, to) : NULL;
}

/* ---- Whole versions ---- */

void tn_rt_diff_open(Diff *diff, const Catalog *from, const Catalog *to, const Renames *renames) {
    *diff = (Diff){.from = from, .to = to};
    tn_rt_walk_begin(&diff->pairs);
    tn_rt_walk_begin(&diff->successors);
    for (size_t i = renames ? renames->count : 0; i-- > 0;)
        list_add(&diff->pile, &diff->renames, renames->items[i]);
    for (size_t i = 0; i < to->table->renames.len; i++)
        list_add(&diff->pile, &diff->renames, to->table->renames.ptr[i]);
    diff->variables = tn_rt_pair(diff, &from->variables, &to->variables);
    for (size_t i = 0; i < from->table->functions.len; i++) {
        const tn_table_function *old = &from->table->functions.ptr[i];
        const tn_table_function *new = tn_rt_find_name(&to->functions, old->name);
        if (new) tn_rt_pair(diff, old->signature, new->signature);
    }
}

void tn_rt_diff_close(Diff *diff) {
    tn_rt_walk_end(&diff->pairs);
    tn_rt_walk_end(&diff->successors);
    tn_rt_pile_free(&diff->pile);
}
