/* x86-64's own kinds of MirInstruction. Most are an Opcode with a register and an "r/m": that is
 * the instruction's address if it has one, and otherwise one operand. An immediate may follow. */
#pragma once

#include "backend/native/mir/emission.h"
#include "backend/x64/compiler.h"

typedef enum X64Kind {
    X64_TO_REGISTER = MIR_FIRST_OWN, /* the register, which it defines or uses, and the r/m */
    X64_TO_CLEARED,        /* the same, after clearing an XMM register lest it be awaited */
    X64_FROM_VECTOR,       /* the r/m, which it defines, and the register */
    X64_IN_PLACE,          /* the register, what that first holds, and the r/m */
    X64_DIGIT,             /* the r/m, with `detail` in the register's place */
    X64_DIGIT_IN_PLACE,    /* the result, and what it first holds */
    X64_ON_ITSELF,         /* likewise, with the result as both register and r/m */
    X64_MOVE_IF,           /* as IN_PLACE, if the condition `detail` holds */
    X64_SHIFT_BY,          /* BMI2's: the result, the r/m and the count */
    X64_BYTE_SWAP,         /* as DIGIT_IN_PLACE */
    X64_DIVIDE,            /* as DIGIT, after extending rax into rdx */
    X64_SET,               /* the condition `detail`, extended with zeros */
    X64_MOVE_FLOAT_IF,     /* as IN_PLACE */
    X64_EXCLUDE_UNORDERED, /* clears the zero flag if floats were unordered */
    X64_PLAIN,             /* the Plain `opcode` */
    X64_THREAD_LOCAL,
} X64Kind;

#define CALLEE_HOLDER R10

/* What an operand at home names as its register if it travels on the x87 stack. */
enum { X87_STACK = XMM15 + 1 };

/* ---- mir/frame.c ---- */

bool plan_frame(Emission *e);
void enter_frame(Emission *e);
void describe_frame(Emission *e, bool is_within);
/* These two surround the `ret` or `jmp` that leaves the function. */
void leave_frame(Emission *e, bool may_change_rcx);
void left_frame(Emission *e);
/* The stack may not be aligned for it. */
void call_from_failure(Emission *e, SymbolId callee);
/* From rbp down to IR_FRAME_ADDRESS. */
int32_t base_distance(const Emission *e);
int32_t frame_distance(const Emission *e, bool is_incoming, int32_t offset);
Operand frame_operand(const Emission *e, bool is_incoming, int32_t offset);

static inline Operand home_operand(const Emission *e, ValueId value) {
    return frame_operand(e, web_of(e->mir, value)->is_incoming, web_of(e->mir, value)->home);
}

static inline Operand slot_operand(const Emission *e, uint32_t index, int32_t offset) {
    const MirSlot *slot = &e->mir->slots.items[index];
    return frame_operand(e, slot->is_incoming, slot->offset + offset);
}

/* ---- mir/move.c ---- */

void move_value(Emission *e, Location to, Location from);
void copy_home(Emission *e, Operand to, Operand from, uint32_t size);
void swap_registers(Emission *e, Register a, Register b);
/* Each writes an instruction whose r/m is relative to the next. An immediate of `tail` bytes is to
 * follow it. */
void op_with_literal(Emission *e, Opcode opcode, Register reg, uint32_t literal, uint32_t tail);
void op_with_near(Emission *e, Opcode opcode, Register reg, SymbolId symbol, int64_t offset,
                  uint32_t tail);

/* ---- mir/encode.c and mir/encode_call.c ---- */

void encode_instruction(Emission *e, const MirInstruction *in);
void encode_entry(Emission *e, const MirInstruction *in);
void encode_call(Emission *e, const MirInstruction *in);
void encode_return(Emission *e, const MirInstruction *in);
void encode_failure(Emission *e, const MirInstruction *check);
