/* AArch64's own kinds of MirInstruction. Most are one word, which lacks only its registers. */
#pragma once

#include "backend/a64/frame.h"
#include "backend/native/mir/emission.h"

typedef enum A64Kind {
    /* The word `opcode`. Each operand's `detail` is its RegisterField, and one with no register is
     * zero. The instruction's own `detail` is a FlagUse. */
    A64_WORD = MIR_FIRST_OWN,
    /* These three do the Access `opcode` on `size` bytes. Their `detail` tells if it is volatile.
     */
    A64_ACCESS,   /* a register, and the address's */
    A64_PAIR,     /* two, and the base */
    A64_STEPPING, /* the base plus `immediate`, the base, and a register; at a displacement of
                     that or of zero */
    A64_ADDRESS,
    A64_ORDERED,      /* as WORD, but it touches memory */
    A64_ATOMIC,       /* the node `immediate`: the old value, and its operands */
    A64_THREAD_LOCAL, /* the symbol `address.target` */
    A64_START_LIST,
} A64Kind;

/* The lowest bits of what the manual calls Rd, Rn, Ra and Rm. */
typedef enum RegisterField { FIELD_D = 0, FIELD_N = 5, FIELD_A = 10, FIELD_M = 16 } RegisterField;

typedef enum FlagUse { KEEPS_FLAGS, SETS_FLAGS, UPDATES_FLAGS } FlagUse;

/* A branch's conditions, besides those on the flags. They too come in opposite pairs. */
enum { IF_WORD_ZERO = 16, IF_LONG_ZERO = 18, IF_BIT_CLEAR = 20 };

/* It extends the sign to 4 bytes, and clears the rest. */
#define LOAD_SIGNED_WORD ((Access)(LOAD_SIGNED | LOAD))

/* The one instruction that a writer of assembler.h makes of those arguments. */
#define WORD_OF(writer, ...)                               \
    __extension__({                                        \
        uint8_t bytes_[INSTRUCTION_SIZE];                  \
        writer(&(Assembler){.next = bytes_}, __VA_ARGS__); \
        word_at(bytes_);                                   \
    })

/* ---- combine.c ---- */

void a64_combine(Mir *mir);

/* ---- frame.c ---- */

bool a64_plan_frame(Emission *e);
void a64_enter_frame(Emission *e);
void a64_describe_frame(Emission *e, bool is_within);
/* These two surround the instruction that leaves the function. */
void a64_leave_frame(Emission *e);
void a64_left_frame(Emission *e);
/* The return address may be in its register still. */
void a64_call_from_failure(Emission *e, SymbolId callee);
int32_t a64_frame_distance(const Emission *e, bool is_incoming, int32_t offset);
Address a64_frame_address(const Emission *e, bool is_incoming, int32_t offset);

static inline Address home_address(const Emission *e, ValueId value) {
    return a64_frame_address(e, web_of(e->mir, value)->is_incoming, web_of(e->mir, value)->home);
}

static inline Address slot_address(const Emission *e, uint32_t index, int32_t offset) {
    const MirSlot *slot = &e->mir->slots.items[index];
    return a64_frame_address(e, slot->is_incoming, slot->offset + offset);
}

/* ---- move.c ---- */

void a64_move_value(Emission *e, Location to, Location from);
/* Of just `size` bytes: on a Mac, the caller's own locals may follow the last argument's. */
void a64_copy_home(Emission *e, Address to, Address from, uint32_t size);
void a64_swap_registers(Emission *e, Register a, Register b);
/* Of a literal, or of the table that a block jumps through. */
void a64_data_address(Emission *e, Register to, bool is_table, uint32_t index);
void a64_settle_data(uint8_t *field, int64_t distance);

/* ---- encode.c and encode_call.c ---- */

void a64_encode(Emission *e, const MirInstruction *in);
void a64_encode_entry(Emission *e, const MirInstruction *in);
void a64_encode_call(Emission *e, const MirInstruction *in);
void a64_encode_return(Emission *e, const MirInstruction *in);
void a64_encode_failure(Emission *e, const MirInstruction *check);
