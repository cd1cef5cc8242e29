/* The stack frame. From rbp downwards it holds the saved registers, then slots and homes in the
 * order they are first needed. rsp stays aligned to 16, and a call makes its own room below it. */
#pragma once

#include "backend/x64/compiler.h"

/* Above the saved rbp and the return address. */
enum { INCOMING_ARGUMENTS = 16 };

/* The prologue, up to where the parameters are received. */
void frame_enter(Compiler *c);
/* Computes the addresses of the slots that are aligned to more than the frame is. */
void frame_align_slots(Compiler *c);
/* These two surround the `ret` or `jmp` that leaves the function. */
void frame_leave(Compiler *c);
void frame_left(Compiler *c);
/* After the last instruction, when the frame's size is known. */
void frame_finish(Compiler *c);

/* Moves rsp down, touching each page on the way so that no guard page is jumped over. Only SCRATCH
 * is overwritten. */
void frame_grow(Compiler *c, uint32_t size, uint32_t alignment);
