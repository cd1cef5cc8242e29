#include "backend/native/moves.h"

/* Only cycles are left. One of their registers is set aside, so that it can be overwritten. */
static void break_cycle(Compiler *c, Moves *moves) {
    Register blocked = first_register(moves->pending);
    c->machine.move(&c->code, c->machine.float_scratch, blocked);
    for (RegisterSet set = moves->pending; set; set &= set - 1) {
        uint8_t *source = &moves->source[first_register(set)];
        if (*source == blocked) *source = (uint8_t)c->machine.float_scratch;
    }
}

void emit_moves(Compiler *c, Moves *moves) {
    while (moves->pending) {
        RegisterSet ready = moves->pending;
        for (RegisterSet set = ready; set; set &= set - 1)
            ready &= ~REGISTER_BIT(moves->source[first_register(set)]);
        if (!ready) break_cycle(c, moves);
        moves->pending &= ~ready;
        for (; ready; ready &= ready - 1)
            c->machine.move(&c->code, first_register(ready), moves->source[first_register(ready)]);
    }
}
