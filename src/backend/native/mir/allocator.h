/* The register allocator. It takes the blocks in order and keeps track of what each register holds,
 * so a value's life is split wherever that is needed, and a cold path pays for its own calls. A
 * block with several ways in chooses what the registers hold at its start, and the edges into it
 * get moves afterwards. When registers run out, the value that is needed last gives way. */
#pragma once

#include "backend/native/mir/machine.h"

typedef struct Allocator {
    Mir *mir;
    const MirMachine *machine;
    uint32_t at; /* the instruction at hand */
    MirBlock *block;
    const MirBlock *loop; /* the header, or NULL */

    ValueId holder[NO_REGISTER];
    RegisterSet occupied;
    RegisterSet unsaved;  /* those whose holder's home may not have it */
    RegisterSet idle;     /* those with a recipe that nothing is waiting for */
    RegisterSet reserved; /* those that the loop's next turn begins with */

    bool follows_covered_call; /* so its landing counts on the saved registers as they are */

    struct Sequencer *sequencer;
} Allocator;

/* NOLINTBEGIN(bugprone-macro-parentheses): `reg` is being declared */
#define EACH_REGISTER(reg, set)                                                        \
    for (RegisterSet left_ = (set), reg; left_ && (reg = first_register(left_), true); \
         left_ &= left_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool has_register(RegisterSet set, uint64_t reg) {
    return reg < NO_REGISTER && set >> reg & 1;
}

static inline RegisterSet registers_for(const Allocator *a, const MirValue *value) {
    RegisterSet all = a->machine->registers[value->class] & a->mir->allocatable;
    return value->size > 8 ? all & ~a->machine->half_saved : all;
}

static inline RegisterSet free_registers(const Allocator *a) {
    return ~a->occupied | a->idle;
}

/* Whether it is better off in a register that calls leave alone. */
static inline bool crosses_calls(const Mir *mir, const MirValue *value) {
    return value->calls_crossed > 0.2F * mir_block(mir, value->block)->frequency;
}

/* ---- registers.c ---- */

void occupy(Allocator *a, Register reg, ValueId id, bool is_unsaved);
void release(Allocator *a, Register reg);
/* Puts the holder in its home, unless it is there. */
void save(Allocator *a, Register reg);
/* Records such a store, which is made that often. */
void add_spill(Mir *mir, ValueId id, Register reg, float frequency);
void suggest_register(Allocator *a, ValueId id, Register reg);

/* A free one of those, or NO_REGISTER. `tie` would save a move. */
Register pick_free(const Allocator *a, const MirValue *value, RegisterSet allowed, Register tie);
/* One of those, which is empty afterwards. */
Register obtain_register(Allocator *a, const MirValue *value, RegisterSet allowed, Register tie);
/* How soon it is used, in instructions. */
uint32_t distance_to_use(const Allocator *a, MirValue *value);

/* ---- entries.c and loop_entry.c ---- */

/* Fills the registers, which are empty, for the start of the block at hand. */
void enter_block(Allocator *a);
void enter_loop(Allocator *a, const MirBlock *predecessor, uint32_t index);
bool is_live_in(const MirBlock *block, ValueId id);
/* NULL if it is in no register. */
const Holding *find_holding(Holdings holdings, ValueId id);

/* ---- sequence.c: moves that must seem to happen all at once ---- */

/* A register or a web's home. */
typedef struct Place {
    uint32_t writer; /* among the pending moves, from 1 */
    uint32_t reader_count;
} Place;

typedef struct Sequencer {
    Mir *mir;
    Place *places;
    uint32_t value_count; /* that have one */
    VECTOR(Move) pending;
    RegisterSet sources; /* of those */
    ValueId spare;       /* whose home breaks a cycle */
} Sequencer;

Sequencer *sequencer_new(Mir *mir);
void sequencer_add(Sequencer *s, Location to, Location from);
/* Adds them to the function's moves, in an order that overwrites nothing too soon. */
void sequencer_finish(Sequencer *s);
