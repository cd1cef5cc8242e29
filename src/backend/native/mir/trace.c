/* The checker of allocations. A place holds a value at a block's start if it does on each way in.
 */
#include "backend/native/mir/trace.h"

#include "backend/native/mir/allocator.h"

/* What a value without a home has for one. Nothing is ever found there. */
enum { NOWHERE = NO_REGISTER, FIRST_HOME };

static uint32_t place_of(const Trace *t, Location location) {
    return location.reg != NO_REGISTER ? location.reg : t->place_of_home[location.value];
}

static ValueId read_from(const Trace *t, const ValueId *state, Location location) {
    bool is_recipe = location.reg == NO_REGISTER && mir_value(t->mir, location.value)->recipe;
    return is_recipe ? location.value : state[place_of(t, location)];
}

static void write_to(Trace *t, ValueId *state, Location location, ValueId value) {
    if (place_of(t, location) == NOWHERE)
        t->fault = "a value is stored without a home";
    else
        state[place_of(t, location)] = value;
}

static void expect(Trace *t, const ValueId *state, Location location, ValueId value,
                   const char *fault) {
    if (mir_value(t->mir, value)->recipe != RECIPE_UNDEFINED &&
        read_from(t, state, location) != value)
        t->fault = fault;
}

/* What an earlier turn made is no longer that value. */
static void forget_value(const Trace *t, ValueId *state, ValueId value) {
    for (uint32_t place = 0; place < t->place_count; place++)
        if (state[place] == value) state[place] = 0;
}

static void define(Trace *t, ValueId *state, Location location) {
    forget_value(t, state, location.value);
    write_to(t, state, location, location.value);
    if (location.reg != NO_REGISTER && mir_value(t->mir, location.value)->is_stored_at_once)
        write_to(t, state, (Location){location.value, NO_REGISTER}, location.value);
}

/* ---- Steps ---- */

void trace_block_start(Trace *t, ValueId *state, const MirBlock *block) {
    EACH_MIR_PHI (phi, block) define(t, state, (Location){phi->value, phi->reg});
}

void trace_move(Trace *t, ValueId *state, const Move *move) {
    if (!is_made(t->mir, move)) return;
    ValueId moved = read_from(t, state, move->from);
    if (move->kind == MOVE_SWAP) write_to(t, state, move->from, state[move->to.reg]);
    write_to(t, state, move->to, moved);
}

static void check_apart(Trace *t, const MirInstruction *in, const MirOperand *definition) {
    EACH_OPERAND (use, t->mir, in) {
        bool is_first = definition->role == ROLE_DEFINE_OVER && use->value == definition[1].value;
        if (!is_definition(use) && !is_first &&
            place_of(t, operand_location(use)) == place_of(t, operand_location(definition)))
            t->fault = "a result takes the place of an operand too soon";
    }
}

static void check_operand(Trace *t, const ValueId *state, const MirInstruction *in,
                          const MirOperand *operand) {
    Role role = operand->role;
    if (role == ROLE_DEFINE_EARLY || role == ROLE_DEFINE_OVER || role == ROLE_DEFINE_HOME)
        check_apart(t, in, operand);
    if (is_definition(operand) || role == ROLE_USE_ASIDE) return;
    if (role == ROLE_USE && operand->reg == NO_REGISTER) t->fault = "an operand has no register";
    if (role <= ROLE_USE_ANYWHERE && has_register(in->clobbers, operand->reg))
        t->fault = "an operand is clobbered";
    expect(t, state, operand_location(operand), operand->value,
           "an operand's place holds another value");
}

void trace_instruction(Trace *t, ValueId *state, const MirInstruction *in) {
    EACH_OPERAND (operand, t->mir, in) check_operand(t, state, in, operand);
    EACH_REGISTER (reg, in->clobbers) state[reg] = 0;
    EACH_OPERAND (operand, t->mir, in)
        if (is_definition(operand)) define(t, state, operand_location(operand));
}

/* ---- Blocks ---- */

typedef struct Run {
    Trace *t;
    ValueId *state, *aside;
    const MirFailure *next_failure;
    bool has_changed;
} Run;

static void run_failure(Run *r, const MirInstruction *in) {
    const MirFailure *failure = r->next_failure++;
    memcpy(r->aside, r->state, r->t->place_count * sizeof *r->aside);
    for (uint32_t i = 0; i < failure->move_count; i++)
        trace_move(r->t, r->aside, &failure->moves[i]);
    EACH_OPERAND (operand, r->t->mir, in)
        expect(r->t, r->aside, operand_location(operand), operand->value,
               "a failure gets another value");
}

static void run_moves(Run *r, Span moves) {
    for (uint32_t at = moves.first; at < moves.end; at++)
        trace_move(r->t, r->state, &r->t->mir->moves.items[at]);
}

static void flow_into(Run *r, Edge edge) {
    Trace *t = r->t;
    EACH_MIR_PHI (phi, mir_block(t->mir, edge.block))
        expect(t, r->state, (Location){phi->value, phi->reg}, phi->arguments[edge.index],
               "a phi gets another value");
    ValueId **known = &t->at_start[edge.block];
    r->has_changed |= !*known;
    if (!*known)
        *known = arena_copy(&t->mir->g->arena, r->state, t->place_count * sizeof *r->state);
    for (uint32_t place = 0; place < t->place_count; place++) {
        if (!(*known)[place] || (*known)[place] == r->state[place]) continue;
        (*known)[place] = 0;
        r->has_changed = true;
    }
}

static void run_block(Run *r, uint32_t index) {
    const Mir *mir = r->t->mir;
    const MirBlock *block = mir_block(mir, index);
    memcpy(r->state, r->t->at_start[index], r->t->place_count * sizeof *r->state);
    trace_block_start(r->t, r->state, block);
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++) {
        const MirInstruction *in = &mir->instructions.items[at];
        run_moves(r, (Span){in->first_move, in[1].first_move});
        if (in->kind == MIR_CHECK) run_failure(r, in);
        trace_instruction(r->t, r->state, in);
    }
    run_moves(r, block->last_moves);
    VECTOR_EACH (edge, &block->successors) flow_into(r, *edge);
}

/* An edge's own block is run right after its source, so that the next one has a state. */
static void run_blocks(Run *r) {
    const Mir *mir = r->t->mir;
    r->next_failure = mir->failures.items;
    for (uint32_t index = 0; index < mir->graph_block_count; index++) {
        run_block(r, index);
        VECTOR_EACH (edge, &mir_block(mir, index)->successors)
            if (edge->block >= mir->graph_block_count) run_block(r, edge->block);
    }
}

/* Homes are told apart by their offsets, so that a fault in sharing them is found too. */
static void number_homes(Trace *t) {
    const Mir *mir = t->mir;
    uint32_t *by_offset = MIR_ARRAY(mir, uint32_t, mir->homes_size / 8 + 1);
    t->place_of_home = MIR_ARRAY(mir, uint32_t, mir->values.count);
    t->place_count = FIRST_HOME;
    for (ValueId id = 0; id < mir->values.count; id++) {
        const MirValue *web = web_of(mir, id);
        uint32_t own = 0,
                 *place = web->is_incoming || !web->has_home ? &own : &by_offset[web->home / 8];
        if (!*place) *place = web->has_home ? t->place_count++ : NOWHERE;
        t->place_of_home[id] = *place;
    }
}

bool trace_start(Trace *t, const Mir *mir) {
    enum { MOST_WORK = 1 << 25 };
    *t = (Trace){.mir = mir};
    number_homes(t);
    if ((uint64_t)t->place_count * (mir->instructions.count + mir->blocks.count) > MOST_WORK)
        return false;
    t->at_start = MIR_ARRAY(mir, ValueId *, mir->blocks.count);
    t->at_start[0] = MIR_ARRAY(mir, ValueId, t->place_count);
    Run r = {t, MIR_ARRAY(mir, ValueId, t->place_count), MIR_ARRAY(mir, ValueId, t->place_count),
             NULL, true};
    while (r.has_changed) {
        r.has_changed = false;
        run_blocks(&r);
    }
    return true;
}

const char *mir_check(const Mir *mir) {
    Trace t;
    return trace_start(&t, mir) ? t.fault : NULL;
}
