/* Where values are: registers and homes in the frame, handed out as instructions are selected.
 *
 * Selecting an instruction goes: claim any fixed registers, use the operands, take the one that is
 * overwritten, emit, define the result. Each register given out is locked until the instruction is
 * finished. Nothing here changes the flags, but all of it may emit moves, so none of it belongs
 * between a local jump and its target. */
#pragma once

#include "backend/native/compiler.h"

/* ---- The frame, whose pieces are given out downward as they are first needed ---- */

/* Fails the job, and does not return, unless the size is below FRAME_LIMIT. */
void frame_check_size(Compiler *c, uint64_t size);
/* The alignment is at most FRAME_ALIGNMENT. */
int32_t frame_allocate(Compiler *c, uint32_t size, uint32_t alignment);

/* ---- Registers with no value ---- */

/* Evicts the value that is needed for longest. */
Register evict_one(Compiler *c, RegisterSet bank);

static inline Register temporary(Compiler *c, RegisterSet bank) {
    RegisterSet free = bank & ~(c->occupied | c->locked);
    Register reg = LIKELY(free) ? first_register(free) : evict_one(c, bank);
    c->locked |= REGISTER_BIT(reg);
    return reg;
}

static inline RegisterSet bank_for(const Compiler *c, Machine type) {
    return lives_in_float_register(type) ? c->machine.floats : c->machine.general;
}

/* For an instruction that reads all its operands before it writes its result. */
static inline Register result_register(Compiler *c, RegisterSet bank) {
    RegisterSet reusable = c->dying & bank;
    return reusable ? first_register(reusable) : temporary(c, bank);
}

/* Locks those very general registers, and finds their values another place. */
void claim_registers(Compiler *c, RegisterSet set);

/* ---- Operands ---- */

static inline bool is_constant_value(const Compiler *c, IrRef ref) {
    return c->values[ref].kind == VALUE_CONSTANT;
}

/* Of a VALUE_CONSTANT, extended to all 64 bits. */
static inline uint64_t constant_bits(const Compiler *c, IrRef ref, bool is_signed) {
    const IrInstruction *constant = &c->instructions[ref];
    if (!is_signed) return ir_number(constant);
    uint32_t unused_bits = 64 - 8 * size_of(constant->type);
    return (uint64_t)((int64_t)(ir_number(constant) << unused_bits) >> unused_bits);
}

/* Whether it has a register that nothing needs after this instruction. */
static inline bool can_overwrite(const Compiler *c, IrRef ref) {
    const Value *value = &c->values[ref];
    return value->last_use == c->position && value->reg != NO_REGISTER &&
           c->occupied & ~c->locked & REGISTER_BIT(value->reg);
}

/* Copies it, or for a value in memory the bytes from `offset`. Nothing is locked or allocated. */
void fetch_into(Compiler *c, Register to, IrRef ref, uint32_t offset);
/* Lets its register and home go once the instruction is finished, if this is its last use. */
void note_read(Compiler *c, IrRef ref);

/* A register to read it from. */
Register use_register(Compiler *c, IrRef ref);
/* Memory that holds it. */
int32_t use_in_frame(Compiler *c, IrRef ref);
/* A register that holds it and may be overwritten. */
Register take_register(Compiler *c, IrRef ref);
/* Copies it to a register that has been claimed. */
void use_in(Compiler *c, Register to, IrRef ref);

/* The home of a VALUE_SLOT. */
int32_t slot_in_frame(Compiler *c, IrRef slot);

/* ---- Results ---- */

/* What lives in memory may be moved as a whole vector register. */
static inline uint32_t home_size(Machine type) {
    return lives_in_memory(type) ? (uint32_t)max_u64(size_of(type), 16) : 8;
}

/* The value is now in `reg`, which is locked. */
void define_register(Compiler *c, IrRef ref, Register reg);
/* Where to write a value that lives in memory. It is no operand's home. */
int32_t define_in_frame(Compiler *c, IrRef ref);
/* Gives `ref` the home of an operand that dies here, contents and all, if it can. */
bool inherit_home(Compiler *c, IrRef ref, IrRef operand);
/* Memory that lasts until the instruction is finished, aligned to 16 if its size is over 8. */
int32_t temporary_in_frame(Compiler *c, uint32_t size);

/* Makes stand-in `index` a value of that type in `home`, which dies with this instruction. */
IrRef stand_in(Compiler *c, uint32_t index, Machine type, int32_t home);

/* ---- Pinned variables ---- */

void read_variable(Compiler *c, IrRef result, IrRef variable);
void write_variable(Compiler *c, IrRef variable, IrRef ref);

/* ---- Boundaries ---- */

/* Ends a step of the instruction, such as one lane. */
static inline void unlock_registers(Compiler *c) {
    c->occupied &= ~c->dying;
    c->locked = c->dying = 0;
}

void recycle_homes(Compiler *c);
/* None that has been freed so far is used again. */
void forget_free_homes(Compiler *c);

static inline void finish_instruction(Compiler *c) {
    unlock_registers(c);
    if (UNLIKELY(c->dying_homes.count)) recycle_homes(c);
}

/* Gives a home to each value in a register that is needed after this instruction. */
void save_live_registers(Compiler *c);
/* After a call, or at the top of a trace. */
void forget_registers(Compiler *c);
