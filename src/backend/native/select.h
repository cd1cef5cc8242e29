/* The selectors that need nothing of a machine but its NativeMachine. */
#pragma once

#include "backend/native/compiler.h"

/* For what the instruction before it defines, as a call does its results. */
Selector select_nothing;
Selector select_truncate, select_bit_cast;
Selector select_jump, select_returned, select_landing, select_type_selector;

/* In a prologue: computes the addresses of the slots that are aligned to more than the frame is. */
void align_slots(Compiler *c, void (*align_down)(Assembler *a, Register reg, uint32_t alignment));
