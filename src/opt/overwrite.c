/* Removes a write if every path from it writes the same bytes again, or ends their life, before
 * anything can read them. It walks backwards, with a short list of such bytes. */
#include "opt/alias.h"
#include "opt/passes.h"

enum { MOST_DOOMED = 16 };

typedef struct Doomed {
    Access items[MOST_DOOMED];
    uint32_t count;
} Doomed;

static void doom(Doomed *doomed, Access access) {
    if (doomed->count < MOST_DOOMED && access.size != UNKNOWN_SIZE)
        doomed->items[doomed->count++] = access;
}

static bool is_whole_slot(const Graph *g, Access access) {
    return is_in_slot(access) && access.base == access.object &&
           access.size == node_at(g, access.base)->b;
}

static bool is_doomed(const Graph *g, const Doomed *doomed, Access access) {
    for (const Access *item = doomed->items; item < doomed->items + doomed->count; item++)
        if (access_covers(*item, access) ||
            (is_in_slot(access) && item->object == access.object && is_whole_slot(g, *item)))
            return true;
    return false;
}

/* NULL stands for a read that names nothing. Classes are no help, since bytes may change theirs. */
static void note_read(Doomed *doomed, const Access *read) {
    uint32_t count = 0;
    for (const Access *item = doomed->items; item < doomed->items + doomed->count; item++)
        if (read ? !may_overlap(*item, *read) : item->kind == OBJECT_LOCAL)
            doomed->items[count++] = *item;
    doomed->count = count;
}

/* A debugger reads a named variable too. */
static bool is_needless(const Graph *g, const Doomed *doomed, Access written) {
    if (!is_in_slot(written)) return is_doomed(g, doomed, written);
    const Node *slot = node_at(g, written.object);
    bool is_unread = written.kind == OBJECT_LOCAL && !(slot->flags & SLOT_IS_READ);
    return !slot->c && (is_unread || is_doomed(g, doomed, written));
}

static bool pass_node(Graph *g, Doomed *doomed, Ref ref) {
    const Node *n = node_at(g, ref);
    if (is_plain_write(n)) {
        Access written = access_of(g, ref);
        if (!op_has(n->op, IR_HINT) && is_needless(g, doomed, written)) {
            graph_remove(g, ref);
            return true;
        }
        doom(doomed, written);
        if (n->op != IR_COPY) return false;
        Access source = source_of_copy(g, ref);
        note_read(doomed, &source);
    } else if (n->op == IR_LOAD && !is_volatile(n) && doomed->count) {
        Access read = access_of(g, ref);
        note_read(doomed, &read);
    } else if (node_traits(n) & (IR_READS | IR_ORDERED | IR_MAY_UNWIND)) {
        note_read(doomed, NULL);
    }
    return false;
}

static void start_at_end(const Graph *g, Doomed *const *at_start, BlockId block, Doomed *doomed) {
    Edges successors = block_at(g, block)->successors;
    doomed->count = 0;
    if (terminator_of(g, block)->op == IR_RETURN) {
        for (uint32_t i = 0; i < g->slots.count && i < MOST_DOOMED / 2; i++)
            doom(doomed, access_at(g, g->slots.items[i], 0, node_at(g, g->slots.items[i])->b));
    }
    if (successors.count - 1 > 1) return;
    const Doomed *first = at_start[successors.items[0].block];
    const Doomed *second = at_start[vector_last(&successors).block];
    for (uint32_t i = 0; first && second && i < first->count; i++)
        if (is_doomed(g, second, first->items[i])) doom(doomed, first->items[i]);
}

bool pass_overwrite(Graph *g) {
    graph_order(g);
    find_private_objects(g);
    Doomed **at_start = SCRATCH_ARRAY(g, Doomed *, g->blocks.count), doomed;
    bool has_changed = false;
    EACH_BLOCK_BACKWARDS (block, g) {
        start_at_end(g, at_start, block, &doomed);
        EACH_NODE_BACKWARDS (ref, g, block) has_changed |= pass_node(g, &doomed, ref);
        if (doomed.count) at_start[block] = arena_copy(&g->scratch, &doomed, sizeof doomed);
    }
    return has_changed;
}
