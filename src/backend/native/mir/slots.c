/* Two slots share their bytes unless one may be in use where the other's lifetime begins. */
#include "backend/native/mir/selection.h"

/* In slots, and in those times blocks. A larger function shares none. */
enum { MOST_SHARED = 2048, LARGEST_TABLE = 1 << 23 };

typedef struct Marker {
    uint32_t slot; /* its position among those that are shared */
    bool begins;
} Marker;

/* Each set has a bit for each slot. */
typedef struct Sharing {
    Selection *s;
    VECTOR(Ref) slots;
    uint32_t words;
    VECTOR(Marker) markers;
    Span *markers_of;    /* by block */
    uint64_t *in_use;    /* by block: at its end */
    uint64_t *conflicts; /* by slot: those in use at its beginning */
} Sharing;

static bool has_bit(const uint64_t *set, uint32_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static void set_bit(uint64_t *set, uint32_t index, bool is_set) {
    set[index / 64] = (set[index / 64] & ~((uint64_t)1 << index % 64)) | (uint64_t)is_set
                                                                             << index % 64;
}

static void add_all(const Sharing *h, uint64_t *set, const uint64_t *more) {
    for (uint32_t i = 0; i < h->words; i++) set[i] |= more[i];
}

static void find_markers(Sharing *h) {
    Graph *g = h->s->g;
    for (uint32_t i = 0; i < h->slots.count; i++) h->s->slot_of[h->slots.items[i]] = i;
    h->markers_of = SCRATCH_ARRAY(g, Span, g->blocks.count);
    EACH_BLOCK (block, g) {
        h->markers_of[block].first = h->markers.count;
        EACH_NODE (ref, g, block) {
            const Node *n = node_at(g, ref);
            if ((n->op == IR_SLOT_BEGIN || n->op == IR_SLOT_END) &&
                node_at(g, n->a)->flags & SLOT_HAS_LIFETIME)
                scratch_add(g, &h->markers, {h->s->slot_of[n->a], n->op == IR_SLOT_BEGIN});
        }
        h->markers_of[block].end = h->markers.count;
    }
}

static bool pass_block(const Sharing *h, BlockId block, uint64_t *set) {
    size_t size = h->words * sizeof *set;
    memset(set, 0, size);
    VECTOR_EACH (edge, &block_at(h->s->g, block)->predecessors)
        add_all(h, set, &h->in_use[(size_t)edge->block * h->words]);
    for (uint32_t i = h->markers_of[block].first; i < h->markers_of[block].end; i++) {
        Marker marker = h->markers.items[i];
        if (marker.begins) add_all(h, &h->conflicts[(size_t)marker.slot * h->words], set);
        set_bit(set, marker.slot, marker.begins);
    }
    uint64_t *known = &h->in_use[(size_t)block * h->words];
    bool has_changed = memcmp(known, set, size) != 0;
    memcpy(known, set, size);
    return has_changed;
}

/* False if that takes too many rounds. */
static bool find_conflicts(Sharing *h) {
    enum { MOST_ROUNDS = 8 };
    Graph *g = h->s->g;
    h->words = (h->slots.count + 63) / 64;
    h->in_use = SCRATCH_ARRAY(g, uint64_t, (size_t)g->blocks.count * h->words);
    h->conflicts = SCRATCH_ARRAY(g, uint64_t, (size_t)h->slots.count * h->words);
    uint64_t *set = SCRATCH_ROOM(g, uint64_t, h->words);
    find_markers(h);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool has_changed = false;
        EACH_BLOCK (block, g) has_changed |= pass_block(h, block, set);
        if (!has_changed) return true;
    }
    return false;
}

/* The slots that share one MirSlot, and those that any of them is in conflict with. */
typedef struct Group {
    uint64_t *members, *conflicts;
} Group;

static bool can_join(const Sharing *h, Group group, uint32_t slot) {
    for (uint32_t i = 0; i < h->words; i++)
        if (group.members[i] & h->conflicts[(size_t)slot * h->words + i]) return false;
    return !has_bit(group.conflicts, slot);
}

static void form_groups(const Sharing *h) {
    Selection *s = h->s;
    Group *groups = SCRATCH_ROOM(s->g, Group, h->slots.count);
    uint32_t first = s->mir->slots.count;
    for (uint32_t slot = 0; slot < h->slots.count; slot++) {
        uint32_t at = 0, count = s->mir->slots.count - first;
        while (at < count && !can_join(h, groups[at], slot)) at++;
        if (at == count) {
            groups[at] = (Group){SCRATCH_ARRAY(s->g, uint64_t, h->words),
                                 SCRATCH_ARRAY(s->g, uint64_t, h->words)};
            add_slot(s, (MirSlot){0});
        }
        set_bit(groups[at].members, slot, true);
        add_all(h, groups[at].conflicts, &h->conflicts[(size_t)slot * h->words]);
        const Node *n = node_at(s->g, h->slots.items[slot]);
        MirSlot *shared = &s->mir->slots.items[s->slot_of[h->slots.items[slot]] = first + at];
        shared->size = (uint32_t)max_u64(shared->size, n->b);
        shared->alignment = (uint32_t)max_u64(shared->alignment, n->a);
    }
}

static void give_own_slot(Selection *s, Ref slot) {
    s->slot_of[slot] =
        add_slot(s, (MirSlot){.size = node_at(s->g, slot)->b, .alignment = node_at(s->g, slot)->a});
}

/* A debugger may look at a variable after its last use, and a second return finds what was left. */
void share_slots(Selection *s) {
    Graph *g = s->g;
    Sharing h = {.s = s};
    VECTOR_EACH (slot, &g->slots) {
        if (node_at(g, *slot)->flags & SLOT_IS_RECORD)
            s->mir->has_roots = s->mir->needs_frame_pointer = true;
        if (node_at(g, *slot)->flags & SLOT_HAS_LIFETIME)
            scratch_add(g, &h.slots, *slot);
        else
            give_own_slot(s, *slot);
    }
    bool may_share = !g->is_debugged && !s->mir->returns_twice && h.slots.count > 1 &&
                     h.slots.count <= MOST_SHARED &&
                     (uint64_t)h.slots.count * g->blocks.count <= LARGEST_TABLE;
    if (may_share && find_conflicts(&h)) {
        form_groups(&h);
        return;
    }
    VECTOR_EACH (slot, &h.slots) give_own_slot(s, *slot);
}
