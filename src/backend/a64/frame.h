/* The stack frame. The frame pointer points to the saved one and the return address, which are at
 * the top. From there downwards come the saved registers, then slots and homes in the order they
 * are first needed. A call makes its own room below the stack pointer. */
#pragma once

#include "backend/a64/compiler.h"

/* Above the saved frame pointer and the return address. */
enum { INCOMING_ARGUMENTS = 16 };

/* The prologue, up to where the parameters are received. */
void a64_frame_enter(Compiler *c);
/* These two surround the instruction that leaves the function. */
void a64_frame_leave(Compiler *c);
void a64_frame_left(Compiler *c);
/* After the last instruction, when the frame's size is known. */
void a64_frame_finish(Compiler *c);

/* Moves the stack pointer down by a multiple of 16, touching each page on the way so that no guard
 * page is jumped over. It overwrites the scratch registers, and the flags if it must probe. */
void a64_frame_grow(Compiler *c, uint32_t size);

/* ---- What the optimising tier's frame shares ---- */

enum { GUARD_SIZE = 4096 };

/* A quarter of a guard page, for a frame and a call's arguments may each take so much. */
static inline bool needs_no_probe(uint32_t size) {
    return size <= GUARD_SIZE / 4;
}

/* Section 4.1 of "DWARF for the Arm 64-bit Architecture". */
static inline uint8_t dwarf_number(Register reg) {
    return (uint8_t)(is_vector_register(reg) ? reg - V0 + 64 : reg);
}

/* For the instruction that has just ended. */
static inline void add_step(Compiler *c, UnwindKind kind, Register reg, uint32_t distance) {
    vector_add(&c->heap, &c->steps, {asm_offset(&c->code), kind, dwarf_number(reg), distance});
}

/* Moves the stack pointer down to SCRATCH, touching each page. */
void a64_descend_to_scratch(Assembler *a);
/* The start of a prologue, up to where the frame pointer is set. */
void a64_frame_link(Compiler *c, bool has_roots);
/* What IR_CODE_ADDRESS gives, for a record at that offset from the frame pointer. */
void a64_write_root_key(Assembler *a, Register to, int32_t record);

/* Where a variadic function keeps its argument registers: the offset of the floats, and the whole
 * size. The area is aligned to 16. Apple's convention has none. */
enum { VA_FLOATS = 8 * ARGUMENT_REGISTERS, VA_SIZE = VA_FLOATS + 16 * ARGUMENT_REGISTERS };

static inline bool saves_variadic_registers(const Compiler *c, const AbiPlan *plan) {
    return plan->is_variadic && c->job->module->cx->target->va_list == VA_LIST_AAPCS64;
}

void a64_save_variadic_registers(Assembler *a, const AbiPlan *plan, Address area);
/* IR_VA_START, where `incoming` is the first argument on the stack. */
void a64_start_list(Compiler *c, const AbiPlan *plan, Register list, Address incoming,
                    Address area);
