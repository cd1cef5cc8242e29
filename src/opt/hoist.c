/* Moves to a loop's preheader what would be the same at each turn. */
#include "opt/alias.h"
#include "opt/loop.h"
#include "opt/passes.h"

enum { MOST_WRITES = 48 };

/* All that a loop writes, inner loops included. */
typedef struct Writes {
    VECTOR(Access) named;
    bool has_opaque, has_too_many;
} Writes;

typedef struct Hoister {
    Graph *g;
    const Loop *loop;
    const Writes *writes;
    Ref end;             /* of the preheader */
    bool is_sure;        /* what is at hand runs whenever the loop is entered */
    bool may_have_left;  /* by something before it in the turn */
    bool follows_effect; /* one of those can be seen */
    bool has_changed;
} Hoister;

/* ---- Writes ---- */

static void add_write(Graph *g, Writes *writes, Access access) {
    writes->has_too_many |= writes->named.count == MOST_WRITES;
    if (!writes->has_too_many) scratch_add(g, &writes->named, access);
}

static Writes *find_writes(Graph *g) {
    Writes *all = SCRATCH_ARRAY(g, Writes, g->loops.count);
    EACH_BLOCK (block, g) {
        if (!block_at(g, block)->loop) continue;
        Writes *writes = &all[block_at(g, block)->loop];
        EACH_NODE (ref, g, block) {
            if (is_plain_write(node_at(g, ref))) add_write(g, writes, access_of(g, ref));
            writes->has_opaque |= is_opaque_write(node_at(g, ref));
        }
    }
    EACH_LOOP (loop, g) {
        Writes *inner = &all[loop - g->loops.items], *outer = &all[loop->parent];
        outer->has_opaque |= inner->has_opaque;
        outer->has_too_many |= inner->has_too_many;
        for (uint32_t i = 0; loop->parent && i < inner->named.count; i++)
            add_write(g, outer, inner->named.items[i]);
    }
    return all;
}

static bool is_left_alone(const Hoister *h, Access access) {
    if (access.kind == OBJECT_CONSTANT) return true;
    if (h->writes->has_too_many || (h->writes->has_opaque && !survives_opaque_writes(access)))
        return false;
    VECTOR_EACH (written, &h->writes->named) {
        if (may_alias(h->g, access, *written)) return false;
    }
    return true;
}

/* ---- Nodes ---- */

static bool can_hoist(const Hoister *h, Ref ref) {
    const Graph *g = h->g;
    const Node *n = node_at(g, ref);
    if (!op_is(n->op, NODE_IS_PURE) && n->op != IR_LOAD && n->op != IR_CHECK) return false;
    Refs operands = operands_of(g, ref);
    for (uint32_t i = 0; i < operands.count; i++)
        if (!is_invariant(g, operands.items[i], h->loop)) return false;
    if (n->op == IR_CHECK) return h->is_sure && !h->follows_effect;
    if (n->op == IR_LOAD && (is_volatile(n) || !is_left_alone(h, access_of(g, ref)))) return false;
    return h->is_sure || can_speculate(g, ref);
}

/* A check's failure still names its line. */
static void hoist_node(Hoister *h, Ref ref) {
    Graph *g = h->g;
    graph_follow_source(g, ref);
    if (!h->is_sure) drop_promises(g, ref);
    graph_move(g, ref, h->end);
    if (g->is_debugged && op_at(g, ref) == IR_CHECK) g->source_of.items[ref] = g->source;
    h->has_changed = true;
}

/* What seldom runs is left where it is. */
static void hoist_from(Hoister *h, BlockId block) {
    Graph *g = h->g;
    bool is_often =
        block_at(g, block)->frequency > block_at(g, node_at(g, h->end)->block)->frequency;
    for (Ref ref = block_at(g, block)->first, next; ref; ref = next) {
        next = node_at(g, ref)->next;
        uint32_t traits = node_traits(node_at(g, ref));
        if (is_often && can_hoist(h, ref)) {
            hoist_node(h, ref);
        } else if (!(traits & IR_HINT)) {
            h->follows_effect |= (traits & (IR_WRITES | IR_ORDERED)) != 0;
            h->may_have_left |= (traits & IR_MAY_UNWIND) != 0;
            h->is_sure &= !h->may_have_left;
        }
    }
}

/* Blocks come in order, so one is sure if no earlier one may leave, or has an edge past it. */
static void hoist_from_loop(Hoister *h) {
    const Graph *g = h->g;
    uint32_t farthest = 0;
    for (uint32_t at = h->loop->first; at < h->loop->end; at++) {
        BlockId block = g->nested.items[at];
        const Loop *own = &g->loops.items[block_at(g, block)->loop];
        if (own != h->loop) {
            h->may_have_left = true;
            at = own->end - 1;
            continue;
        }
        h->is_sure = !h->may_have_left && farthest <= at;
        hoist_from(h, block);
        VECTOR_EACH (edge, &block_at(g, block)->successors) {
            uint32_t position = block_at(g, edge->block)->nested_position;
            h->may_have_left |= position <= at || position >= h->loop->end;
            if (position > farthest) farthest = position;
        }
    }
}

bool pass_hoist(Graph *g) {
    bool has_changed = add_preheaders(g);
    if (g->loops.count == 1) return false;
    estimate_frequencies(g);
    find_private_objects(g);
    const Writes *writes = find_writes(g);
    EACH_LOOP (loop, g) {
        Hoister h = {g, loop, &writes[loop - g->loops.items],
                     block_at(g, preheader_of(g, loop))->last, .has_changed = false};
        hoist_from_loop(&h);
        has_changed |= h.has_changed;
    }
    return has_changed;
}
