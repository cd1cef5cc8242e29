/* Finds the jumps into a scope, which would make the hints of its locals lies. */
#include "ir/draft.h"

static void note_sources(const Draft *draft, uint32_t number, uint32_t earliest, uint32_t latest) {
    if (number == 0) return;
    DraftLifetime *lifetime = draft_lifetime(draft, number);
    if (earliest < lifetime->earliest_source) lifetime->earliest_source = earliest;
    if (latest > lifetime->latest_source) lifetime->latest_source = latest;
}

static bool is_empty(const Draft *draft, uint32_t run) {
    return draft->runs.items[run].first == draft_run_end(draft, run);
}

/* Control goes from instruction `source` to the first one from `run` on. */
static void note_edge(const Draft *draft, uint32_t source, uint32_t run) {
    while (is_empty(draft, run)) run = draft->runs.items[run].next;
    note_sources(draft, draft->runs.items[run].lifetime, source, source);
}

/* A block that was left and taken up again may enter a scope between two of its runs. */
static void note_edges(const Draft *draft, const DraftBlock *block) {
    uint32_t last = block->terminator ^ DRAFT_PLACED;
    for (uint32_t run = block->first_run; draft_run_end(draft, run) <= last;) {
        uint32_t next = draft->runs.items[run].next;
        if (!is_empty(draft, run)) note_edge(draft, draft_run_end(draft, run) - 1, next);
        run = next;
    }
    const IrInstruction *terminator = &draft->code.items[last];
    for (uint32_t i = ir_successor_count(terminator); i-- > 0;) {
        uint32_t target = ir_successor(draft->cases.items, terminator, i);
        note_edge(draft, last, draft->blocks.items[target].first_run);
    }
}

/* What leads into a lifetime leads into those around it too, and they have lower numbers. */
void draft_drop_bypassed_hints(Draft *draft, const uint32_t *blocks, uint32_t count) {
    if (draft->lifetimes.count == 0) return;
    for (uint32_t i = 0; i < count; i++) note_edges(draft, &draft->blocks.items[blocks[i]]);
    for (uint32_t number = draft->lifetimes.count; number > 0; number--) {
        const DraftLifetime *lifetime = draft_lifetime(draft, number);
        note_sources(draft, lifetime->parent, lifetime->earliest_source, lifetime->latest_source);
        if (lifetime->earliest_source >= lifetime->begin && lifetime->latest_source < lifetime->end)
            continue;
        draft->code.items[lifetime->begin].op = IR_NOTHING;
        if (lifetime->has_end_hint) draft->code.items[lifetime->end - 1].op = IR_NOTHING;
    }
}
