/* Finds where each value is used and where it lives, and what each block asks of the registers. */
#include "backend/native/mir/machine.h"

/* ---- Uses. A phi's are at the ends of its predecessors. ---- */

static void add_use(Mir *mir, ValueId id, uint32_t instruction, uint32_t block, float weight) {
    MirValue *value = mir_value(mir, id);
    mir->uses.items[value->use_end++] = (Use){instruction, block, value->tally};
    value->tally += weight;
}

static void list_uses_in(Mir *mir, uint32_t index) {
    const MirBlock *block = mir_block(mir, index);
    EACH_MIR_PHI (phi, block) mir_value(mir, phi->value)->block = index;
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++) {
        EACH_OPERAND (operand, mir, &mir->instructions.items[at]) {
            if (is_definition(operand))
                mir_value(mir, operand->value)->block = index;
            else
                add_use(mir, operand->value, at, index,
                        operand->role == ROLE_USE_ASIDE ? 0 : block->frequency);
        }
    }
    VECTOR_EACH (edge, &block->successors) {
        EACH_MIR_PHI (phi, mir_block(mir, edge->block))
            add_use(mir, phi->arguments[edge->index], block->instructions.end - 1, index,
                    block->frequency * edge->share / 2);
    }
}

/* Each value's list ends in one more, which has the weight of them all. */
static void list_uses(Mir *mir) {
    VECTOR_EACH (operand, &mir->operands)
        mir_value(mir, operand->value)->use_end += !is_definition(operand);
    VECTOR_EACH (block, &mir->blocks) {
        EACH_MIR_PHI (phi, block) {
            mir_value(mir, phi->value)->is_merged = true;
            for (uint32_t i = 0; i < block->predecessors.count; i++) {
                mir_value(mir, phi->arguments[i])->use_end++;
                mir_value(mir, phi->arguments[i])->is_merged = true;
            }
        }
    }
    uint32_t total = 0;
    VECTOR_EACH (value, &mir->values) {
        uint32_t count = value->use_end;
        value->first_use = value->use_end = value->next_use = total;
        total += count + 1;
    }
    vector_set_count(mir->heap, &mir->uses, total);
    for (uint32_t index = 0; index < mir->blocks.count; index++) list_uses_in(mir, index);
    VECTOR_EACH (value, &mir->values) {
        mir->uses.items[value->use_end] = (Use){UINT32_MAX, 0, value->tally};
        value->tally = 0;
    }
}

/* ---- Live-in sets, by a walk from each use up to the definition ---- */

typedef struct Entering {
    uint32_t block;
    ValueId value;
} Entering;

typedef struct Search {
    Mir *mir;
    ValueId *latest; /* by block: the value that was last found to enter it */
    VECTOR(Entering) found;
    uint64_t budget;
} Search;

static void note_entering(Search *s, uint32_t block, ValueId id) {
    if (block == mir_value(s->mir, id)->block || s->latest[block] == id) return;
    s->latest[block] = id;
    scratch_add(s->mir->g, &s->found, {block, id});
}

/* Once the budget is spent, a value that lives in more than a few blocks stays at home. */
static void trace_value(Search *s, ValueId id) {
    enum { FEW_BLOCKS = 8 };
    MirValue *value = mir_value(s->mir, id);
    uint32_t first = s->found.count;
    for (uint32_t use = value->first_use; use < value->use_end; use++)
        note_entering(s, s->mir->uses.items[use].block, id);
    for (uint32_t next = first; next < s->found.count; next++) {
        Edges predecessors = mir_block(s->mir, s->found.items[next].block)->predecessors;
        if (first > s->budget && s->found.count - first + predecessors.count > FEW_BLOCKS) {
            s->found.count = first;
            value->stays_home = value->has_home = value->is_stored_at_once = true;
            return;
        }
        VECTOR_EACH (edge, &predecessors) note_entering(s, edge->block, id);
    }
}

static void find_live_in(Mir *mir) {
    enum { USUAL_BUDGET = 20000, BUDGET_PER_INSTRUCTION = 24 };
    Search s = {mir,
                SCRATCH_ARRAY(mir->g, ValueId, mir->blocks.count),
                {0},
                USUAL_BUDGET + (uint64_t)BUDGET_PER_INSTRUCTION * mir->instructions.count};
    for (ValueId id = 1; id < mir->values.count; id++)
        if (!mir_value(mir, id)->recipe) trace_value(&s, id);
    VECTOR_EACH (one, &s.found) mir_block(mir, one->block)->live_in_count++;
    ValueId *all = arena_allocate(&mir->g->arena, s.found.count * sizeof *all);
    uint32_t *next = s.latest, total = 0;
    for (uint32_t index = 0; index < mir->blocks.count; index++) {
        mir_block(mir, index)->live_in = all + total;
        next[index] = total;
        total += mir_block(mir, index)->live_in_count;
    }
    VECTOR_EACH (one, &s.found) all[next[one->block]++] = one->value;
}

/* ---- The walk backwards ---- */

/* A value that is live where the walk is, from its last use in the block. */
typedef struct Life {
    uint32_t block; /* from 1 */
    uint32_t end;
    float calls_before; /* in the walk */
} Life;

typedef struct Walk {
    Mir *mir;
    Life *lives; /* by value */
    uint32_t block;
    uint32_t counts[CLASS_MEMORY + 1];
    MirDemand demand;
} Walk;

/* False if it was live already. One that needs no register meanwhile is not counted. */
static bool begin_life(Walk *w, ValueId id, uint32_t end) {
    const MirValue *value = mir_value(w->mir, id);
    if (w->lives[id].block == w->block + 1) return false;
    w->lives[id] = (Life){w->block + 1, end, w->demand.calls};
    w->counts[value->class] += !value->recipe && !value->stays_home;
    return true;
}

static void add_stretch(Mir *mir, MirValue *value, uint32_t start, uint32_t end) {
    if (value->stretches && value->stretches->start <= end)
        value->stretches->start = start;
    else
        value->stretches =
            arena_copy(&mir->g->arena, &(Stretch){start, end, value->stretches}, sizeof(Stretch));
}

static void end_life(Walk *w, ValueId id, uint32_t start) {
    MirValue *value = mir_value(w->mir, id);
    Life *life = &w->lives[id];
    life->block = 0;
    w->counts[value->class] -= !value->stays_home;
    value->calls_crossed += w->demand.calls - life->calls_before;
    value->start = start;
    if (life->end > value->end) value->end = life->end;
    if (value->is_merged) add_stretch(w->mir, value, start, life->end);
}

static void note_demand(Walk *w) {
    for (int class = 0; class < REGISTER_CLASSES; class ++)
        if (w->counts[class] > w->demand.values[class]) w->demand.values[class] = w->counts[class];
}

static void pass_definitions(Walk *w, const MirInstruction *in, uint32_t at) {
    EACH_OPERAND (operand, w->mir, in)
        if (is_definition(operand)) operand->is_last = begin_life(w, operand->value, 2 * at + 2);
    note_demand(w);
    EACH_OPERAND (operand, w->mir, in)
        if (is_definition(operand))
            end_life(w, operand->value, 2 * at + (operand->role != ROLE_DEFINE_HOME));
}

static void pass_uses(Walk *w, const MirInstruction *in, uint32_t at) {
    EACH_OPERAND (operand, w->mir, in) {
        if (operand->role == ROLE_USE_FIXED || operand->role == ROLE_DEFINE_FIXED) {
            if (!(in->traits & (MIR_CALLS | MIR_LEAVES)) && at > 0)
                w->demand.constrained |= REGISTER_BIT(operand->reg);
            mir_value(w->mir, operand->value)->wanted = operand->reg;
        }
        if (is_definition(operand)) continue;
        begin_life(w, operand->value, 2 * at + 1);
        operand->is_last = w->lives[operand->value].end == 2 * at + 1;
        if (operand->is_last && operand > mir_operands(w->mir, in) &&
            operand[-1].role == ROLE_DEFINE_OVER)
            mir_value(w->mir, operand->value)->successor = operand[-1].value;
    }
}

static void pass_instruction(Walk *w, uint32_t at) {
    const MirInstruction *in = &w->mir->instructions.items[at];
    const MirBlock *block = mir_block(w->mir, w->block);
    pass_definitions(w, in, at);
    if (!(in->traits & MIR_CALLS)) {
        w->demand.constrained |= in->clobbers;
    } else if (!block->is_cold) {
        w->demand.calls += block->frequency;
        w->demand.across_calls =
            (uint32_t)max_u64(w->demand.across_calls, w->counts[CLASS_GENERAL]);
    }
    pass_uses(w, in, at);
}

static void end_phi(Walk *w, const MirBlock *block, const MirPhi *phi) {
    begin_life(w, phi->value, 2 * block->instructions.first + 1);
    end_life(w, phi->value, 2 * block->instructions.first);
}

static void pass_block(Walk *w, MirBlock *block) {
    uint32_t end = 2 * block->instructions.end;
    w->demand = (MirDemand){0};
    VECTOR_EACH (edge, &block->successors) {
        const MirBlock *next = mir_block(w->mir, edge->block);
        for (uint32_t i = 0; i < next->live_in_count; i++) begin_life(w, next->live_in[i], end);
        EACH_MIR_PHI (phi, next) begin_life(w, phi->arguments[edge->index], end);
    }
    for (uint32_t at = block->instructions.end; at-- > block->instructions.first;)
        pass_instruction(w, at);
    note_demand(w);
    EACH_MIR_PHI (phi, block) end_phi(w, block, phi);
    for (uint32_t i = 0; i < block->live_in_count; i++)
        end_life(w, block->live_in[i], 2 * block->instructions.first);
    block->demand = w->demand;
}

static void add_demand(MirDemand *sum, const MirDemand *part) {
    for (int class = 0; class < REGISTER_CLASSES; class ++)
        sum->values[class] = (uint32_t)max_u64(sum->values[class], part->values[class]);
    sum->across_calls = (uint32_t)max_u64(sum->across_calls, part->across_calls);
    sum->calls += part->calls;
    sum->constrained |= part->constrained;
}

void mir_find_lives(Mir *mir) {
    list_uses(mir);
    find_live_in(mir);
    Walk w = {.mir = mir, .lives = SCRATCH_ARRAY(mir->g, Life, mir->values.count)};
    for (w.block = mir->blocks.count; w.block-- > 0;) {
        MirBlock *block = mir_block(mir, w.block), *header = mir_block(mir, block->loop);
        pass_block(&w, block);
        add_demand(&header->loop_demand, &block->demand);
        add_demand(&header->nest_demand, &block->demand);
        if (block->outer_loop)
            add_demand(&mir_block(mir, block->outer_loop)->nest_demand, &block->nest_demand);
    }
}
