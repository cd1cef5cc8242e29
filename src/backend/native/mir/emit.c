/* Writes an allocated function's blocks, and makes a Code of them. */
#include "backend/native/mir/emission.h"

#include "backend/native/mir/locator.h"
#include "opt/program.h"

static uint32_t here(const Emission *e) {
    return asm_offset(e->code);
}

/* Its bytes are zeros for now, which a machine that looks back takes for no instruction. */
static void add_elastic(Emission *e, Elastic elastic) {
    elastic.offset = here(e);
    arena_add(&e->mir->g->arena, &e->elastics, elastic);
    asm_bytes(e->code, 0, elastic.size);
}

static void add_jump(Emission *e, JumpCondition condition, uint32_t label) {
    add_elastic(e, (Elastic){.label = label,
                             .condition = condition,
                             .size = (uint8_t)e->machine->short_jump_size});
}

void note_call(Emission *e, const MirInstruction *in) {
    if (in->traits & MIR_IS_COVERED) {
        uint32_t landing = mir_block(e->mir, e->block)->successors.items[1].block;
        arena_add(&e->mir->g->arena, &e->call_sites, {here(e), landing, e->has_uncovered_call});
    }
    e->has_uncovered_call = !(in->traits & MIR_IS_COVERED);
}

void refer_to_data(Emission *e, bool is_table, uint32_t index, int32_t addend) {
    arena_add(&e->mir->g->arena, &e->references, {here(e) - 4, addend, is_table, index});
}

/* The first line ends the prologue, so none is noted while parameters are put in their places. */
static void note_source(Emission *e, uint32_t index) {
    if (LIKELY(!index)) return;
    Source source = e->mir->g->sources.items[index];
    const Line *last = e->quick->lines.count ? &vector_last(&e->quick->lines) : NULL;
    const Symbol *function = module_symbol(e->mir->g->program->module, e->mir->g->symbol);
    if (!last && e->block == 0 && source.scope == 0 &&
        memcmp(&function->location, &source.location, sizeof source.location) == 0)
        return;
    if (!last || last->scope != source.scope ||
        memcmp(&last->location, &source.location, sizeof source.location) != 0)
        vector_add(&e->quick->heap, &e->quick->lines, {here(e), source.scope, source.location});
}

/* ---- Instructions ---- */

static void emit_move(Emission *e, const Move *move) {
    if (!is_made(e->mir, move)) return;
    asm_reserve(e->code);
    if (move->kind == MOVE_SWAP)
        e->machine->swap(e, move->to.reg, move->from.reg);
    else
        e->machine->move(e, move->to, move->from);
    if (UNLIKELY(e->locator)) locate_after_move(e, move);
}

static void emit_moves(Emission *e, Span moves) {
    for (uint32_t at = moves.first; at < moves.end; at++) emit_move(e, &e->mir->moves.items[at]);
}

static void store_at_once(Emission *e, ValueId value, Register reg) {
    if (reg == NO_REGISTER || !mir_value(e->mir, value)->is_stored_at_once) return;
    asm_reserve(e->code);
    e->machine->move(e, (Location){value, NO_REGISTER}, (Location){value, (uint8_t)reg});
}

static uint32_t failure_label(const Emission *e, uint32_t instruction) {
    const MirFailure *found = e->mir->failures.items;
    for (uint32_t count = e->mir->failures.count; count > 1; count -= count / 2)
        if (found[count / 2].instruction <= instruction) found += count / 2;
    return e->mir->blocks.count + (uint32_t)(found - e->mir->failures.items);
}

static void emit_instruction(Emission *e, uint32_t at) {
    const MirInstruction *in = &e->mir->instructions.items[at];
    const MirOperand *operands = mir_operands(e->mir, in);
    e->keeps_flags = in->traits & MIR_READS_FLAGS;
    if (in->kind != MIR_BIND) note_source(e, in->source);
    emit_moves(e, (Span){in->first_move, in[1].first_move});
    asm_reserve(e->code);
    if (in->kind >= MIR_FIRST_ENCODED) {
        e->machine->encode(e, in);
    } else if (in->kind == MIR_COPY) {
        e->machine->move(e, operand_location(&operands[0]), operand_location(&operands[1]));
    } else if (in->kind == MIR_BORROWED) {
        emit_borrowed(e, in);
    } else if (in->kind == MIR_CHECK) {
        uint32_t label = failure_label(e, at);
        e->mir->failures.items[label - e->mir->blocks.count].has_frame = e->has_frame;
        add_jump(e, (JumpCondition){.condition = in->detail}, label);
    }
    if (UNLIKELY(e->locator)) locate_after_instruction(e, in);
    EACH_OPERAND (operand, e->mir, in)
        if (is_definition(operand)) store_at_once(e, operand->value, operand_location(operand).reg);
    if (UNLIKELY(e->locator)) locate_after_stores(e);
    e->keeps_flags = false;
}

/* ---- Blocks ---- */

static void place_label(Emission *e, uint32_t label, bool has_frame) {
    asm_reserve(e->code);
    if (has_frame != e->has_frame) e->machine->describe_frame(e, has_frame);
    e->has_frame = has_frame;
    e->label_offsets[label] = here(e);
}

static void emit_body(Emission *e, uint32_t index) {
    const MirBlock *block = mir_block(e->mir, e->block = index);
    EACH_MIR_PHI (phi, block) store_at_once(e, phi->value, phi->reg);
    if (UNLIKELY(e->locator)) locate_at_block(e);
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++)
        emit_instruction(e, at);
    emit_moves(e, block->last_moves);
}

/* In place of a jump to it. That is a bare return, or an interpreter's jump through a table, which
 * is predicted better from each instruction's own end. */
static bool is_worth_repeating(const Emission *e, const MirBlock *block) {
    enum { LONGEST_RETURN = 2, LONGEST_DISPATCH = 6 };
    Span range = block->instructions;
    if (range.first == range.end || range.end - range.first > LONGEST_DISPATCH || e->locator ||
        block->enters_frame || block->has_frame != e->has_frame ||
        last_instruction(e->mir, block)->kind < MIR_FIRST_ENCODED)
        return false;
    for (const MirInstruction *in = &e->mir->instructions.items[range.first];
         in <= last_instruction(e->mir, block); in++)
        if (in->kind == MIR_CHECK || in->traits & MIR_CALLS) return false;
    if (block->successors.count == 0)
        return !block->has_frame && range.end - range.first <= LONGEST_RETURN;
    return block->loop && !mir_block(e->mir, e->block)->is_cold &&
           !e->mir->g->program->prefers_size;
}

/* A branch that tests a register has that as its operand, and the bit as its `immediate`. */
static JumpCondition jump_condition(const Emission *e, const MirInstruction *branch, bool inverts) {
    return (JumpCondition){branch->detail ^ inverts,
                           branch->operand_count ? mir_operands(e->mir, branch)->reg : 0,
                           (uint8_t)branch->immediate};
}

/* The likelier way does not take two jumps. */
static void emit_jumps(Emission *e, const MirBlock *block, uint32_t next) {
    const MirInstruction *last = block->instructions.end ? last_instruction(e->mir, block) : NULL;
    uint32_t kind = last ? last->kind : MIR_JUMP;
    if (kind != MIR_JUMP && kind != MIR_BRANCH) return;
    const Edge *edges = block->successors.items;
    uint32_t onward = e->destinations[edges[0].block];
    asm_reserve(e->code);
    if (kind == MIR_BRANCH) {
        uint32_t other = e->destinations[edges[1].block];
        bool inverts = onward == next || (other != next && edges[1].share > edges[0].share);
        if (other != onward)
            add_jump(e, jump_condition(e, last, inverts), inverts ? other : onward);
        if (!inverts) onward = other;
    }
    if (onward == next) return;
    if (is_worth_repeating(e, mir_block(e->mir, onward)))
        emit_body(e, onward);
    else
        add_jump(e, (JumpCondition){.condition = CONDITION_ALWAYS}, onward);
}

static bool is_worth_aligning(const Emission *e, const MirBlock *block) {
    return block->loop_end && e->machine->loop_alignment && !block->has_inner_loops &&
           !block->is_cold && block->frequency > 4 &&
           block->nest_demand.calls < 0.5F * block->frequency && !e->mir->g->program->prefers_size;
}

static void emit_block(Emission *e, uint32_t index, uint32_t next) {
    const MirBlock *block = mir_block(e->mir, e->block = index);
    asm_reserve(e->code);
    if (is_worth_aligning(e, block)) add_elastic(e, (Elastic){.size = 1, .is_padding = true});
    place_label(e, index, block->has_frame && index > 0);
    if (block->enters_frame || (index == 0 && block->has_frame)) {
        e->machine->enter_frame(e);
        e->has_frame = true;
    }
    emit_body(e, index);
    emit_jumps(e, block, next);
    if (UNLIKELY(e->locator)) locate_nothing(e);
}

static void emit_failure(Emission *e, const MirFailure *failure) {
    const MirInstruction *check = &e->mir->instructions.items[failure->instruction];
    place_label(e, failure_label(e, failure->instruction), failure->has_frame);
    note_source(e, check->source);
    for (uint32_t i = 0; i < failure->move_count; i++) {
        const Move *move = &failure->moves[i];
        asm_reserve(e->code);
        move->kind == MOVE_SWAP ? e->machine->swap(e, move->to.reg, move->from.reg)
                                : e->machine->move(e, move->to, move->from);
    }
    e->machine->fail(e, check);
}

static bool is_dead_end(const Mir *mir, uint32_t index) {
    const MirBlock *block = mir_block(mir, index);
    return block->instructions.end && last_instruction(mir, block)->kind == MIR_DEAD_END;
}

/* A last call that does not return is followed by a trap, so that its return address is in the
 * function. */
static void emit_blocks(Emission *e, BlockLayout layout) {
    Compiler *quick = e->quick;
    e->code->next = e->code->start;
    quick->fixups.count = quick->steps.count = quick->lines.count = 0;
    e->elastics.count = e->references.count = e->call_sites.count = 0;
    e->has_frame = e->has_uncovered_call = false;
    if (e->locator) locator_restart(e->locator);
    for (uint32_t i = 0; i < layout.count; i++)
        emit_block(e, layout.blocks[i], i + 1 < layout.count ? layout.blocks[i + 1] : UINT32_MAX);
    VECTOR_EACH (failure, &e->mir->failures) emit_failure(e, failure);
    if (e->mir->failures.count || is_dead_end(e->mir, layout.blocks[layout.count - 1]))
        asm_bytes(e->code, (uint64_t)in_each_lane(e->machine->isa->trap, 1), e->machine->trap_size);
}

/* ---- The whole ---- */

#define KEEP_RELAXED(e, arena, vector)                                                             \
    __extension__({                                                                                \
        VECTOR_EACH (item_, &(e)->quick->vector) item_->offset = relaxed_offset(e, item_->offset); \
        arena_copy(arena, (e)->quick->vector.items,                                                \
                   (e)->quick->vector.count * sizeof *(e)->quick->vector.items);                   \
    })

static const Code *keep_code(Emission *e, Arena *arena) {
    relax_jumps(e);
    Code *code = ARENA_NEW(arena, Code);
    write_relaxed(e, arena, code);
    code->fixups = KEEP_RELAXED(e, arena, fixups);
    code->steps = KEEP_RELAXED(e, arena, steps);
    code->lines = KEEP_RELAXED(e, arena, lines);
    code->fixup_count = e->quick->fixups.count;
    code->step_count = e->quick->steps.count;
    code->line_count = e->quick->lines.count;
    if (e->call_sites.count) code->exceptions = describe_exceptions(e, arena, code->size);
    if (e->locator) describe_variables(e, arena, code);
    return code;
}

static const Code *emit_large(Emission *e, BlockLayout layout, Arena *arena) {
    e->is_large = true;
    emit_blocks(e, layout);
    const Code *code = keep_code(e, arena);
    if (code->size <= e->machine->longest_function) return code;
    job_fail(e->quick->job, TN_ERROR_BACKEND,
             "'%s' has more than %u bytes of code, which its jumps cannot span",
             symbol_label(module_symbol(e->quick->job->module, e->mir->g->symbol)),
             e->machine->longest_function);
    longjmp(e->quick->escape, 1);
}

/* Borrowed code tells only as it is written how much of the frame it needs. */
const Code *mir_emit(Mir *mir, Compiler *quick, Arena *arena) {
    Emission e = {.mir = mir, .machine = mir->machine, .quick = quick, .code = &quick->code};
    if (mir->g->is_debugged) e.locator = locator_new(mir);
    mir_place_prologues(mir, e.machine->plan_frame(&e) && !e.locator);
    BlockLayout layout = lay_out_blocks(mir);
    e.destinations = layout.destinations;
    e.label_offsets = MIR_ARRAY(mir, uint32_t, mir->blocks.count + mir->failures.count);
    emit_blocks(&e, layout);
    if (e.borrowed_size) {
        e.machine->plan_frame(&e);
        emit_blocks(&e, layout);
    }
    const Code *code = keep_code(&e, arena);
    return LIKELY(code->size <= e.machine->data_reach) ? code : emit_large(&e, layout, arena);
}
