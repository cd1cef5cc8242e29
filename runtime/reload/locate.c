/* Where a part of a block will be: going down from the block to it, in both layouts at once. */
#include "runtime/reload/migration.h"

/* A run of values, within which the part lies at `offset`. */
typedef struct Descent {
    const Pair *pair;
    const uint8_t *old;
    uint8_t *new;
    size_t had, has; /* how many values */
    size_t offset;
} Descent;

static bool is_type(const tn_descriptor *a, const tn_descriptor *b) {
    return a == b || (a->identity == b->identity && a->identity);
}

static size_t size_of(Sought sought) {
    return sought.pair ? sought.pair->from->size * sought.count : 1;
}

/* Whether the value that the descent is at is the very part, or for a pointer the first of them. */
static bool is_sought(const Pair *pair, Sought sought) {
    return !sought.pair ||
           (is_type(pair->from, sought.pair->from) && is_type(pair->to, sought.pair->to));
}

static Descent descend(const Descent *at, const Pair *pair, size_t old_offset, size_t new_offset) {
    if (!pair || at->offset - old_offset >= pair->from->size) return (Descent){0};
    return (Descent){pair, at->old + old_offset,   at->new + new_offset, 1,
                     1,    at->offset - old_offset};
}

/* The fields of an opened link follow it, so it counts only where it is the part itself. */
static Descent through_link(const Descent *at, const Link *link, Sought sought) {
    const tn_field_descriptor *old = link->from.field, *new = link->to.field;
    if (!new || old->host_size || new->host_size) return (Descent){0};
    Descent next =
        descend(at, link->pair, link->from.offset + old->offset, link->to.offset + new->offset);
    bool is_passed = next.pair && link->is_opened && (next.offset || !is_sought(next.pair, sought));
    return is_passed ? (Descent){0} : next;
}

static Descent into_part(const Descent *at, Sought sought) {
    const Pair *pair = at->pair;
    const tn_descriptor *from = pair->from, *to = pair->to;
    Descent next = {0};
    size_t variant;
    switch (pair->relation) {
    case RELATION_ITEMS:
        return (Descent){pair->child, at->old, at->new, from->length, to->length, at->offset};
    case RELATION_WRAP: return descend(at, pair->child, 0, to->fields.ptr[1].offset);
    case RELATION_UNWRAP: return descend(at, pair->child, from->fields.ptr[1].offset, 0);
    case RELATION_VARIANTS:
        variant = tn_rt_variant(from, at->old);
        if (variant == NO_VARIANT || pair->starts[variant] == pair->starts[variant + 1]) break;
        return through_link(at, &pair->links.items[pair->starts[variant]], sought);
    case RELATION_RECORD:
    case RELATION_RESULT:
        LIST_EACH(link, &pair->links)
        if (!next.pair) next = through_link(at, link, sought);
        break;
    default: break;
    }
    return next;
}

/* A variable's parts may go to several. */
static Descent into_variable(const Migration *m, const Block *block, size_t offset, Sought sought) {
    const Pair *all = m->diff->variables;
    size_t position = (size_t)(block - m->variables);
    Descent next = {0};
    for (size_t i = all->starts[position]; !next.pair && i < all->starts[position + 1]; i++) {
        const Link *link = &all->links.items[i];
        if (!link->to.field) continue;
        Descent at = {all, block->address, m->new_variables[link->to.root], 1, 1, offset};
        next = through_link(&at, link, sought);
    }
    return next;
}

/* A pointer to an array may point to some of a longer one's elements. */
static Sought as_items(Sought sought) {
    while (sought.pair && sought.pair->relation == RELATION_ITEMS &&
           sought.pair->from->length == sought.pair->to->length)
        sought = (Sought){sought.pair->child, sought.count * sought.pair->from->length};
    return sought;
}

Found tn_rt_locate(const Migration *m, const Block *block, uintptr_t address, Sought sought) {
    size_t offset = address - (uintptr_t)block->address, size = size_of(sought);
    size_t count = block->kind == BLOCK_OBJECT ? ((const tn_object *)block)->count : 1;
    Descent at = {block->pair, block->address, block->future, count, count, offset};
    if (block->kind == BLOCK_VARIABLE) at = into_variable(m, block, offset, sought);
    Found seen = {0};
    bool can_be_seen = !sought.pair || sought.pair->plan.is_verbatim;
    sought = as_items(sought);
    for (; at.pair && at.pair->from->size; at = into_part(&at, sought)) {
        const Pair *pair = at.pair;
        size_t index = at.offset / pair->from->size, kept = at.had < at.has ? at.had : at.has;
        if (index >= kept) break;
        at.old += index * pair->from->size;
        at.new += index * pair->to->size;
        at.offset -= index * pair->from->size;
        if (at.offset == 0 && is_sought(pair, sought) && sought.count <= kept - index)
            return (Found){at.new, .is_exact = true};
        if (can_be_seen && pair->plan.is_verbatim &&
            size <= (kept - index) * pair->from->size - at.offset)
            seen = (Found){at.new + at.offset, .is_in_plain_bytes = !pair->plan.has_pointers};
    }
    return seen;
}
