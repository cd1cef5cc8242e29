/* Lays out the locals. Homes come first, since they are used most and short offsets are smaller.
 * Webs whose lives are apart share one. */
#include "backend/native/mir/machine.h"

enum { SIZE_CLASSES = 32 };

typedef struct Homes {
    Mir *mir;
    uint64_t size;
    /* By instruction: the first web whose life starts or ends there. Each links to the next. */
    ValueId *starting, *ending, *next_starting, *next_ending;
    VECTOR(int32_t) free[SIZE_CLASSES];
} Homes;

static int32_t add_local(uint64_t *size, uint64_t bytes, uint32_t alignment) {
    uint64_t offset = align_up(*size, alignment);
    *size = offset + max_u64(bytes, 1);
    return (int32_t)min_u64(offset, FRAME_LIMIT);
}

static void widen(MirValue *web, uint32_t start, uint32_t end) {
    if (start < web->start) web->start = start;
    if (end > web->end) web->end = end;
}

/* A phi's home may be written at the end of each predecessor. */
static void find_lives_of_webs(Mir *mir) {
    VECTOR_EACH (value, &mir->values) widen(mir_value(mir, value->web), value->start, value->end);
    for (const MirBlock *block = mir->blocks.items; block < mir_block(mir, mir->graph_block_count);
         block++) {
        EACH_MIR_PHI (phi, block) {
            if (!web_of(mir, phi->value)->has_home) continue;
            VECTOR_EACH (edge, &block->predecessors) {
                uint32_t end = 2 * mir_block(mir, edge->block)->instructions.end;
                widen(web_of(mir, phi->value), end - 1, end);
            }
        }
    }
}

static uint32_t size_class(const MirValue *web) {
    return floor_log2(web->size - 1) + 1;
}

static void give_home(Homes *h, MirValue *web) {
    uint32_t class = size_class(web);
    web->home = h->free[class].count ? vector_pop(&h->free[class])
                                     : add_local(&h->size, 1U << class, web->size > 8 ? 16 : 8);
}

static void list_web(Homes *h, ValueId id) {
    MirValue *web = mir_value(h->mir, id);
    if (web->stays_home) {
        give_home(h, web);
        return;
    }
    h->next_starting[id] = h->starting[web->start / 2];
    h->starting[web->start / 2] = id;
    h->next_ending[id] = h->ending[(web->end - 1) / 2];
    h->ending[(web->end - 1) / 2] = id;
}

static bool needs_home(const MirValue *value) {
    return value->has_home && !value->is_incoming;
}

static uint64_t lay_out_homes(Mir *mir) {
    Graph *g = mir->g;
    uint32_t count = mir->instructions.count, value_count = mir->values.count;
    Homes h = {mir,
               0,
               SCRATCH_ARRAY(g, ValueId, count),
               SCRATCH_ARRAY(g, ValueId, count),
               SCRATCH_ROOM(g, ValueId, value_count),
               SCRATCH_ROOM(g, ValueId, value_count),
               {{0}}};
    find_lives_of_webs(mir);
    for (ValueId id = 1; id < value_count; id++)
        if (needs_home(mir_value(mir, id))) list_web(&h, id);
    for (uint32_t at = 0; at < count; at++) {
        for (ValueId id = h.starting[at]; id; id = h.next_starting[id])
            give_home(&h, mir_value(mir, id));
        for (ValueId id = h.ending[at]; id; id = h.next_ending[id])
            scratch_add(g, &h.free[size_class(mir_value(mir, id))], mir_value(mir, id)->home);
    }
    return h.size;
}

void mir_lay_out_frame(Mir *mir) {
    enum { SMALL_SLOT = 32 };
    bool has_homes = false;
    VECTOR_EACH (value, &mir->values) has_homes |= needs_home(value);
    uint64_t size = has_homes ? lay_out_homes(mir) : 0;
    mir->homes_size = (uint32_t)min_u64(size, FRAME_LIMIT);
    VECTOR_EACH (slot, &mir->slots)
        if (slot->keeps_homes) slot->size = mir->homes_size;
    for (int is_large = 0; is_large < 2; is_large++) {
        VECTOR_EACH (slot, &mir->slots)
            if (!slot->is_incoming && (slot->size > SMALL_SLOT) == is_large)
                slot->offset = add_local(&size, slot->size, slot->alignment);
    }
    mir->locals_size = (uint32_t)min_u64(size, FRAME_LIMIT);
}
