/* A loop that tests at its top gets a copy of that test before it. The original then comes last in
 * each turn, which saves a jump, and the rest of the body is sure to run once it is entered. */
#include "opt/duplicate.h"
#include "opt/loop.h"
#include "opt/passes.h"

enum { MOST_COPIED = 14, MOST_COPIED_FOR_SIZE = 3 };

typedef struct Rotation {
    BlockId header, preheader;
    uint32_t inward; /* the position of the header's successor in the loop */
} Rotation;

static bool leaves(const Graph *g, BlockId block, const Loop *loop) {
    if (terminator_of(g, block)->op != IR_BRANCH) return false;
    return is_in_loop(g, successor_of(g, block, 0), loop) !=
           is_in_loop(g, successor_of(g, block, 1), loop);
}

static bool should_rotate(const Graph *g, const Loop *loop) {
    uint32_t limit = g->program->prefers_size ? MOST_COPIED_FOR_SIZE : MOST_COPIED;
    if (!leaves(g, loop->header, loop) || block_cost(g, loop->header, limit) > limit) return false;
    VECTOR_EACH (edge, &block_at(g, loop->header)->predecessors) {
        if (is_in_loop(g, edge->block, loop) && !leaves(g, edge->block, loop)) return true;
    }
    return false;
}

/* The loop's new header must not be that of an inner one too. */
static void rotate(Duplicator *d, Rotation rotation) {
    Graph *g = d->g;
    if (block_at(g, successor_of(g, rotation.header, rotation.inward))->predecessors.count > 1)
        graph_split_edge(g, rotation.header, rotation.inward);
    BlockId copy = duplicate_blocks(d, &rotation.header, 1);
    divert_to_copy(g, rotation.header, block_at(g, rotation.preheader)->successors.items[0].index,
                   copy);
}

bool pass_rotate(Graph *g) {
    bool has_changed = add_preheaders(g);
    VECTOR(Rotation) rotations = {0};
    EACH_LOOP (loop, g) {
        if (!should_rotate(g, loop)) continue;
        uint32_t inward = !is_in_loop(g, successor_of(g, loop->header, 0), loop);
        scratch_add(g, &rotations, {loop->header, preheader_of(g, loop), inward});
    }
    Duplicator duplicator = duplicator_start(g);
    VECTOR_EACH (rotation, &rotations) rotate(&duplicator, *rotation);
    return duplicator_finish(&duplicator) || has_changed;
}
