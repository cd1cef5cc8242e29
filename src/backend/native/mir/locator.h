/* Where a debugger finds each variable, as the code goes on. */
#pragma once

#include "backend/native/mir/emission.h"

typedef struct Locator Locator;

Locator *locator_new(const Mir *mir);
/* For a second writing of the code. */
void locator_restart(Locator *l);

/* Each is told of what has just been written. */
void locate_at_block(Emission *e);
void locate_after_move(Emission *e, const Move *move);
void locate_after_instruction(Emission *e, const MirInstruction *in);
void locate_after_stores(Emission *e);
void locate_nothing(Emission *e);

/* Once jumps are relaxed: gives the code its scopes and variables. */
void describe_variables(const Emission *e, Arena *arena, Code *code);
