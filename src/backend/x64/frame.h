/* The stack frame. From rbp downwards it holds the saved registers, then slots and homes in the
 * order they are first needed. rsp stays aligned to 16, and a call makes its own room below it;
 * but on Windows the shadow space is always there. */
#pragma once

#include "backend/x64/compiler.h"

/* Above the saved rbp and the return address. */
enum { INCOMING_ARGUMENTS = 16 };
enum { GUARD_SIZE = 4096 };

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

/* ---- What the optimising tier's frame shares ---- */

/* Figure 3.36 of the psABI. */
static inline uint8_t dwarf_number(Register reg) {
    static const uint8_t first_eight[] = {
        [RAX] = 0, [RDX] = 1, [RCX] = 2, [RBX] = 3, [RSI] = 4, [RDI] = 5, [RBP] = 6, [RSP] = 7};
    return reg < R8 ? first_eight[reg] : (uint8_t)(reg + is_xmm(reg));
}

bool frame_needs_no_probe(uint32_t size);
/* Moves rsp down to SCRATCH, touching each page. */
void frame_descend_to_scratch(Assembler *a);
/* For the instruction that has just ended. The register has DWARF's number. */
void frame_add_step(Compiler *c, UnwindKind kind, uint8_t reg, uint32_t distance);
/* What a function with roots begins with. */
void frame_mark_roots(Assembler *a);
/* The start of a prologue, up to where rbp is the frame pointer. */
void frame_link(Compiler *c, bool has_roots);
/* What IR_CODE_ADDRESS gives, for a record at that offset from IR_FRAME_ADDRESS. */
void write_root_key(Assembler *a, Register to, int32_t record);
