/* Adds the moves that take an edge from what its source leaves in the registers to what its target
 * begins with. */
#include "backend/native/mir/allocator.h"

typedef struct Joiner {
    Mir *mir;
    Sequencer *sequencer;
    const MirBlock *from, *to;
    float frequency;
} Joiner;

/* Each value's `reg` is the source's, meanwhile. */
static Location source_of(const Joiner *j, ValueId id) {
    return (Location){id, mir_value(j->mir, id)->reg};
}

static void save_what_is_expected_at_home(const Joiner *j) {
    EACH_HOLDING (holding, j->from->at_end) {
        if (!holding->is_unsaved || !is_live_in(j->to, holding->value)) continue;
        const Holding *kept = find_holding(j->to->at_start, holding->value);
        if (!kept || !kept->is_unsaved)
            add_spill(j->mir, holding->value, holding->reg, j->frequency);
    }
}

/* An argument that shares the phi's home need only be there. */
static void pass_argument(const Joiner *j, const MirPhi *phi, ValueId argument) {
    if (phi->reg != NO_REGISTER ||
        mir_value(j->mir, argument)->web != mir_value(j->mir, phi->value)->web) {
        sequencer_add(j->sequencer, (Location){phi->value, phi->reg}, source_of(j, argument));
        return;
    }
    const Holding *holding = find_holding(j->from->at_end, argument);
    if (holding && holding->is_unsaved) add_spill(j->mir, argument, holding->reg, j->frequency);
}

static bool is_phi_of(const Joiner *j, ValueId id) {
    return !mir_value(j->mir, id)->recipe &&
           mir_block(j->mir, mir_value(j->mir, id)->block) == j->to;
}

static Span join_edge(const Joiner *j, uint32_t index) {
    uint32_t first = j->mir->moves.count;
    save_what_is_expected_at_home(j);
    EACH_MIR_PHI (phi, j->to) pass_argument(j, phi, phi->arguments[index]);
    EACH_HOLDING (holding, j->to->at_start)
        if (!is_phi_of(j, holding->value))
            sequencer_add(j->sequencer, (Location){holding->value, holding->reg},
                          source_of(j, holding->value));
    sequencer_finish(j->sequencer);
    return (Span){first, j->mir->moves.count};
}

static void join_successors(Mir *mir, Sequencer *sequencer, uint32_t from) {
    Holdings holdings = mir_block(mir, from)->at_end;
    Edges successors = mir_block(mir, from)->successors;
    EACH_HOLDING (holding, holdings) mir_value(mir, holding->value)->reg = holding->reg;
    for (uint32_t i = 0; i < successors.count; i++) {
        Edge edge = successors.items[i];
        Joiner j = {mir, sequencer, mir_block(mir, from), mir_block(mir, edge.block),
                    mir_block(mir, from)->frequency * edge.share};
        if (j.to->predecessors.count == 1 && j.to->phi_count == 0) continue;
        Span moves = join_edge(&j, edge.index);
        if (moves.first == moves.end) continue;
        uint32_t holder = successors.count == 1 && last_instruction(mir, j.from)->kind == MIR_JUMP
                              ? from
                              : mir_split_edge(mir, from, i);
        mir_block(mir, holder)->last_moves = moves;
    }
    EACH_HOLDING (holding, holdings) mir_value(mir, holding->value)->reg = NO_REGISTER;
}

void mir_join_edges(Mir *mir) {
    Sequencer *sequencer = sequencer_new(mir);
    for (uint32_t from = 0; from < mir->graph_block_count; from++)
        join_successors(mir, sequencer, from);
}
