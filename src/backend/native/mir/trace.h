/* Runs an allocated function on symbols, to learn which value each register and home holds. */
#pragma once

#include "backend/native/mir/machine.h"

/* A state has the value in each place: the registers, and then the homes. Zero is none. */
typedef struct Trace {
    const Mir *mir;
    uint32_t place_count;
    uint32_t *place_of_home; /* by value */
    ValueId **at_start;      /* by block; NULL if nothing leads there */
    const char *fault;
} Trace;

/* Finds the state at the start of each block. False if the function is too large for that. */
bool trace_start(Trace *t, const Mir *mir);

/* These take a state on. Each notes a fault where a value is not in its place. */
void trace_block_start(Trace *t, ValueId *state, const MirBlock *block);
void trace_move(Trace *t, ValueId *state, const Move *move);
void trace_instruction(Trace *t, ValueId *state, const MirInstruction *in);
