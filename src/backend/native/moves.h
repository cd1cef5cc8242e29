/* Moves between registers that must seem to happen all at once, as a call's arguments do. */
#pragma once

#include "backend/native/compiler.h"

/* Only `pending` needs a first value. */
typedef struct Moves {
    RegisterSet pending;
    uint8_t source[NO_REGISTER];
} Moves;

/* Nothing comes from NO_REGISTER. */
static inline void add_move(Moves *moves, Register to, Register from) {
    if (from == NO_REGISTER || from == to) return;
    moves->source[to] = (uint8_t)from;
    moves->pending |= REGISTER_BIT(to);
}

/* It may overwrite the float scratch register. */
void emit_moves(Compiler *c, Moves *moves);
