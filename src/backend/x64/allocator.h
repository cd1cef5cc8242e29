/* Where values are: registers and homes in the frame, handed out as instructions are selected.
 *
 * Selecting an instruction goes: claim any fixed registers, use the operands, take the one that is
 * overwritten, emit, define the result. Each register given out is locked until the instruction is
 * finished. Nothing here changes the flags, but all of it may emit moves, so none of it belongs
 * between a local jump and its target. */
#pragma once

#include "backend/x64/compiler.h"

#define REGISTER_BIT(reg) ((RegisterSet)1 << (reg))

/* All are caller-saved. */
#define GENERAL_REGISTERS                                                            \
    (REGISTER_BIT(RAX) | REGISTER_BIT(RCX) | REGISTER_BIT(RDX) | REGISTER_BIT(RSI) | \
     REGISTER_BIT(RDI) | REGISTER_BIT(R8) | REGISTER_BIT(R9) | REGISTER_BIT(R10))
#define XMM_REGISTERS (REGISTER_BIT(SCRATCH_XMM) - REGISTER_BIT(XMM0))

static inline Register first_register(RegisterSet set) {
    return (Register)__builtin_ctz(set);
}

/* ---- Registers with no value ---- */

/* Evicts the value that is needed for longest. */
Register evict_one(X64Compiler *c, RegisterSet bank);

static inline Register temporary(X64Compiler *c, RegisterSet bank) {
    RegisterSet free = bank & ~(c->occupied | c->locked);
    Register reg = LIKELY(free) ? first_register(free) : evict_one(c, bank);
    c->locked |= REGISTER_BIT(reg);
    return reg;
}

static inline RegisterSet bank_of(Machine type) {
    return lives_in_xmm(type) ? XMM_REGISTERS : GENERAL_REGISTERS;
}

/* Locks those very registers, and finds their values another place. */
void claim_registers(X64Compiler *c, RegisterSet set);

/* ---- Operands ---- */

/* Whether it is a constant that an instruction can hold, extended with its sign. */
static inline bool is_immediate(const X64Compiler *c, IrRef ref, int32_t *number) {
    if (c->values[ref].kind != VALUE_CONSTANT) return false;
    const IrInstruction *constant = &c->instructions[ref];
    uint32_t unused_bits = 64 - 8 * size_of(constant->type);
    int64_t extended = (int64_t)(ir_number(constant) << unused_bits) >> unused_bits;
    *number = (int32_t)extended;
    return fits_int32(extended);
}

/* Whether it has a register that nothing needs after this instruction. */
static inline bool can_overwrite(const X64Compiler *c, IrRef ref) {
    const Value *value = &c->values[ref];
    return value->last_use == c->position && value->reg != NO_REGISTER &&
           c->occupied & ~c->locked & REGISTER_BIT(value->reg);
}

/* Copies it, or for a value in memory the bytes from `offset`. Nothing is locked or allocated. */
void fetch_into(X64Compiler *c, Register to, IrRef ref, uint32_t offset);
/* Lets its register and home go once the instruction is finished, if this is its last use. */
void note_read(X64Compiler *c, IrRef ref);

/* A register to read it from. */
Register use_register(X64Compiler *c, IrRef ref);
/* A register or its home, to read its working_size from. */
Operand use_operand(X64Compiler *c, IrRef ref);
/* Memory that holds it. */
Operand use_memory(X64Compiler *c, IrRef ref);
/* A register that holds it and may be overwritten. */
Register take_register(X64Compiler *c, IrRef ref);
/* Copies it to a register that has been claimed. */
void use_in(X64Compiler *c, Register to, IrRef ref);
/* A register that may be overwritten, with an integer of up to 8 bytes extended to all 64 bits. */
Register take_extended(X64Compiler *c, IrRef ref, bool is_signed);

/* The home of a VALUE_SLOT. */
Operand slot_memory(X64Compiler *c, IrRef slot);

/* ---- Results ---- */

/* What lives in memory may be moved as a whole XMM register. */
static inline uint32_t home_size(Machine type) {
    return lives_in_memory(type) ? (uint32_t)max_u64(size_of(type), 16) : 8;
}

/* The value is now in `reg`, which is locked. */
void define_register(X64Compiler *c, IrRef ref, Register reg);
/* Where to write a value that lives in memory. It is no operand's home. */
Operand define_memory(X64Compiler *c, IrRef ref);
/* Gives `ref` the home of an operand that dies here, contents and all, if it can. */
bool inherit_home(X64Compiler *c, IrRef ref, IrRef operand);
/* Memory that lasts until the instruction is finished, aligned to 16 if its size is over 8. */
Operand temporary_memory(X64Compiler *c, uint32_t size);

/* Makes stand-in `index` a value of that type in `home`, which dies with this instruction. */
IrRef stand_in(X64Compiler *c, uint32_t index, Machine type, Operand home);

/* ---- Pinned variables ---- */

void read_variable(X64Compiler *c, IrRef result, IrRef variable);
void write_variable(X64Compiler *c, IrRef variable, IrRef ref);

/* ---- Boundaries ---- */

/* Ends a step of the instruction, such as one lane. */
static inline void unlock_registers(X64Compiler *c) {
    c->occupied &= ~c->dying;
    c->locked = c->dying = 0;
}

void recycle_homes(X64Compiler *c);

static inline void finish_instruction(X64Compiler *c) {
    unlock_registers(c);
    if (UNLIKELY(c->dying_homes.count)) recycle_homes(c);
}

/* Gives a home to each value in a register that is needed after this instruction. */
void save_live_registers(X64Compiler *c);
/* After a call, or at the top of a trace. */
void forget_registers(X64Compiler *c);
