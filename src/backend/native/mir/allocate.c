/* Gives places to the operands of one instruction after another. */
#include "backend/native/mir/allocator.h"

static Location location_of(const Allocator *a, ValueId id) {
    return (Location){id, mir_value(a->mir, id)->reg};
}

static void add_move(Allocator *a, Register to, Location from) {
    if (mir_value(a->mir, from.value)->recipe == RECIPE_UNDEFINED) return;
    vector_add(a->mir->heap, &a->mir->moves, {{from.value, (uint8_t)to}, from, MOVE_PLAIN});
}

/* ---- Fixed registers ---- */

typedef struct Constraints {
    RegisterSet blocked;   /* no other operand may have these */
    RegisterSet destroyed; /* their holders do not outlast the instruction */
    RegisterSet dying, used_freely;
} Constraints;

static Constraints constraints_of(const Allocator *a, const MirInstruction *in) {
    Constraints c = {in->clobbers, in->clobbers, 0, 0};
    EACH_OPERAND (operand, a->mir, in) {
        Register held =
            is_definition(operand) ? NO_REGISTER : mir_value(a->mir, operand->value)->reg;
        if (operand->role == ROLE_USE_FIXED || operand->role == ROLE_DEFINE_FIXED) {
            c.blocked |= REGISTER_BIT(operand->reg);
            if (held != operand->reg) c.destroyed |= REGISTER_BIT(operand->reg);
        } else if (held != NO_REGISTER && operand->role != ROLE_USE_HOME) {
            c.used_freely |= REGISTER_BIT(held);
        }
        if (held != NO_REGISTER && operand->is_last) c.dying |= REGISTER_BIT(held);
    }
    return c;
}

/* A rare call does not make the function save one more register. */
static void vacate(Allocator *a, Register reg, RegisterSet blocked) {
    ValueId id = a->holder[reg];
    const MirValue *value = mir_value(a->mir, id);
    RegisterSet allowed = registers_for(a, value) & ~blocked;
    if (a->block->is_cold) allowed &= ~a->machine->saved | a->mir->touched;
    Register refuge = value->recipe ? NO_REGISTER : pick_free(a, value, allowed, NO_REGISTER);
    bool is_unsaved = has_register(a->unsaved, reg);
    if (refuge == NO_REGISTER) save(a, reg);
    release(a, reg);
    if (refuge == NO_REGISTER) return;
    add_move(a, refuge, (Location){id, (uint8_t)reg});
    occupy(a, refuge, id, is_unsaved);
    suggest_register(a, id, refuge);
}

/* A value that leaves a blocked register can still be read there, until the moves into them. */
static RegisterSet fill_fixed_registers(Allocator *a, const MirInstruction *in) {
    Constraints c = constraints_of(a, in);
    EACH_OPERAND (operand, a->mir, in) {
        Location from = location_of(a, operand->value);
        if (operand->role == ROLE_USE_FIXED)
            sequencer_add(a->sequencer, (Location){operand->value, operand->reg}, from);
        if (operand->role == ROLE_USE_HOME && from.reg != NO_REGISTER) save(a, from.reg);
    }
    RegisterSet leaving = a->occupied & c.blocked & (c.used_freely | (c.destroyed & ~c.dying));
    EACH_REGISTER (reg, leaving) vacate(a, (Register)reg, c.blocked | a->sequencer->sources);
    sequencer_finish(a->sequencer);
    EACH_REGISTER (reg, a->occupied & c.destroyed) release(a, (Register)reg);
    return c.blocked;
}

static void add_failure(Allocator *a, const MirInstruction *in) {
    Mir *mir = a->mir;
    EACH_OPERAND (operand, mir, in)
        sequencer_add(a->sequencer, (Location){operand->value, operand->reg},
                      location_of(a, operand->value));
    uint32_t first = mir->moves.count;
    sequencer_finish(a->sequencer);
    uint32_t count = mir->moves.count - first;
    vector_add(mir->heap, &mir->failures,
               {a->at, arena_copy(&mir->g->arena, &mir->moves.items[first], count * sizeof(Move)),
                count, false});
    mir->moves.count = first;
}

/* ---- Uses ---- */

/* Of two that commute, the one whose register the result can take goes first. */
static void choose_order(const Allocator *a, MirInstruction *in) {
    MirOperand *operands = mir_operands(a->mir, in), held = operands[1];
    const MirValue *first = mir_value(a->mir, held.value),
                   *second = mir_value(a->mir, operands[2].value);
    if (!operands[2].is_last || second->reg == NO_REGISTER || second->recipe) return;
    const MirValue *result = mir_value(a->mir, operands[0].value);
    bool is_first_free = held.is_last && first->reg != NO_REGISTER;
    if (is_first_free && mir_value(a->mir, result->web)->hint != second->reg &&
        result->wanted != second->reg)
        return;
    operands[1].value = operands[2].value, operands[1].is_last = true;
    operands[2].value = held.value, operands[2].is_last = held.is_last;
    if (in->traits & MIR_READS_FLAGS) in->detail ^= 1;
}

/* What can be read from memory is loaded only if it is soon wanted again, and there is room. */
static bool needs_loading(const Allocator *a, const MirOperand *operand, RegisterSet allowed) {
    MirValue *value = mir_value(a->mir, operand->value);
    if (operand->role == ROLE_USE) return true;
    if (value->recipe && value->recipe != RECIPE_LITERAL) return operand->role == ROLE_USE_ANY;
    if (operand->is_last || !(allowed & free_registers(a) & (~a->machine->saved | a->mir->touched)))
        return false;
    distance_to_use(a, value);
    return a->mir->uses.items[value->next_use + 1].instruction < a->block->instructions.end;
}

static bool is_free_use(const MirOperand *operand) {
    return operand->role <= ROLE_USE_ANYWHERE;
}

/* Gives the registers that they are in. */
static RegisterSet place_uses(Allocator *a, const MirInstruction *in, RegisterSet blocked) {
    RegisterSet used = 0;
    bool are_all_placed = true;
    EACH_OPERAND (operand, a->mir, in) {
        Register reg = mir_value(a->mir, operand->value)->reg;
        if (operand->role == ROLE_USE_HOME && reg != NO_REGISTER) save(a, reg);
        if (!is_free_use(operand)) continue;
        operand->reg = (uint8_t)reg;
        reg != NO_REGISTER ? (used |= REGISTER_BIT(reg)) : (are_all_placed = false);
    }
    a->idle &= ~used;
    if (are_all_placed) return used;
    EACH_OPERAND (operand, a->mir, in) {
        MirValue *value = mir_value(a->mir, operand->value);
        if (!is_free_use(operand) || value->class == CLASS_MEMORY) continue;
        RegisterSet allowed = registers_for(a, value) & ~(blocked | used);
        if (value->reg == NO_REGISTER && needs_loading(a, operand, allowed)) {
            Register reg = obtain_register(a, value, allowed, NO_REGISTER);
            add_move(a, reg, location_of(a, operand->value));
            occupy(a, reg, operand->value, false);
            used |= REGISTER_BIT(reg);
        }
        operand->reg = value->reg;
    }
    return used;
}

/* A recipe stays for as long as nothing wants its register, or for all of a loop that began so. */
static void end_lives(Allocator *a, const MirInstruction *in) {
    EACH_OPERAND (operand, a->mir, in) {
        const MirValue *value = mir_value(a->mir, operand->value);
        if (!operand->is_last || is_definition(operand) || value->reg == NO_REGISTER) continue;
        if (!value->recipe)
            release(a, value->reg);
        else if (value->hint_holds_until <= a->at)
            a->idle |= REGISTER_BIT(value->reg);
    }
}

/* ---- Definitions ---- */

static RegisterSet other_uses(const Allocator *a, const MirInstruction *in) {
    RegisterSet used = 0;
    const MirOperand *first = mir_operands(a->mir, in) + 1;
    EACH_OPERAND (operand, a->mir, in)
        if (operand > first && is_free_use(operand) && operand->reg != NO_REGISTER &&
            operand->reg != first->reg)
            used |= REGISTER_BIT(operand->reg);
    return used;
}

static Register tie_of(const MirInstruction *in, const MirOperand *definition) {
    return in->operand_count > 1 && definition[1].is_last && is_free_use(&definition[1])
               ? definition[1].reg
               : NO_REGISTER;
}

static void place_definitions(Allocator *a, const MirInstruction *in, RegisterSet blocked,
                              RegisterSet used) {
    EACH_OPERAND (operand, a->mir, in) {
        if (!is_definition(operand)) continue;
        const MirValue *value = mir_value(a->mir, operand->value);
        if (operand->role == ROLE_DEFINE_HOME) {
            web_of(a->mir, operand->value)->has_home = true;
            continue;
        }
        if (operand->role != ROLE_DEFINE_FIXED) {
            RegisterSet apart = operand->role == ROLE_DEFINE_EARLY  ? used
                                : operand->role == ROLE_DEFINE_OVER ? other_uses(a, in)
                                                                    : 0;
            Register tie = operand == mir_operands(a->mir, in) ? tie_of(in, operand) : NO_REGISTER;
            operand->reg = (uint8_t)obtain_register(
                a, value, registers_for(a, value) & ~(blocked | apart), tie);
            blocked |= REGISTER_BIT(operand->reg);
        }
        occupy(a, operand->reg, operand->value, true);
        suggest_register(a, operand->value, operand->reg);
    }
    EACH_OPERAND (operand, a->mir, in)
        if (is_definition(operand) && operand->is_last && operand->role != ROLE_DEFINE_HOME)
            release(a, operand->reg);
}

/* ---- The walk ---- */

static void allocate_instruction(Allocator *a, MirInstruction *in) {
    in->first_move = a->mir->moves.count;
    if (in->kind == MIR_CHECK) {
        add_failure(a, in);
        end_lives(a, in);
        return;
    }
    if (in->traits & MIR_COMMUTES) choose_order(a, in);
    RegisterSet blocked = in->traits & MIR_IS_CONSTRAINED ? fill_fixed_registers(a, in) : 0;
    RegisterSet used = place_uses(a, in, blocked);
    end_lives(a, in);
    a->follows_covered_call |= in->traits & MIR_IS_COVERED;
    place_definitions(a, in, blocked, used);
}

static Holdings holdings_of(const Allocator *a) {
    uint32_t count = (uint32_t)__builtin_popcountll(a->occupied);
    Holdings holdings = {arena_allocate(&a->mir->g->arena, count * sizeof(Holding)), 0};
    EACH_REGISTER (reg, a->occupied)
        holdings.items[holdings.count++] =
            (Holding){a->holder[reg], (uint8_t)reg, has_register(a->unsaved, reg)};
    return holdings;
}

static void allocate_block(Allocator *a, MirBlock *block) {
    a->block = block;
    a->at = block->instructions.first;
    a->loop = block->loop ? mir_block(a->mir, block->loop) : NULL;
    a->follows_covered_call = false;
    enter_block(a);
    if (block->predecessors.count > 1 || block->phi_count) block->at_start = holdings_of(a);
    if (a->loop == block) block->reserved = a->occupied;
    a->reserved = a->loop ? a->loop->reserved : 0;
    for (; a->at < block->instructions.end; a->at++)
        allocate_instruction(a, &a->mir->instructions.items[a->at]);
    block->at_end = holdings_of(a);
    EACH_REGISTER (reg, a->occupied) release(a, (Register)reg);
}

void mir_allocate(Mir *mir) {
    const MirMachine *machine = mir->machine;
    Allocator a = {.mir = mir, .machine = machine, .sequencer = sequencer_new(mir)};
    mir->allocatable =
        mir->needs_frame_pointer ? ~REGISTER_BIT(machine->frame_pointer) : ~(RegisterSet)0;
    VECTOR_EACH (block, &mir->blocks) allocate_block(&a, block);
    vector_last(&mir->instructions).first_move = mir->moves.count;
}
