/* What the compiler knows while it works on one function.
 *
 * A trace is a run of blocks that control enters only at the top. Registers are allocated along a
 * trace and forgotten at its end. A value that another trace uses is "shared": it is stored in its
 * home as it is made, so no edge ever needs moves. The few values and variables that loops use most
 * are "pinned": a callee-saved register is theirs for the whole function. */
#pragma once

#include "backend/x64/assembler.h"
#include "backend/x64/backend.h"
#include "base/vector.h"
#include "code/helper.h"

#include <setjmp.h>

typedef enum ValueKind {
    VALUE_COMPUTED, /* in `reg`, in its home, or in both */
    /* The others are made again at each use. */
    VALUE_CONSTANT,
    VALUE_WIDE_CONSTANT,
    VALUE_SYMBOL,
    VALUE_SLOT,     /* the address of its home */
    VALUE_VARIABLE, /* a slot that is only loaded and stored whole, and whose contents are pinned */
} ValueKind;

typedef struct Value {
    IrRef last_use; /* in the order of the code; zero when the instruction is not needed */
    union {
        uint32_t weight; /* during analysis: its uses, with those in loops counted many times */
        int32_t home;    /* afterwards: its offset from rbp, or zero for none yet */
    };
    Machine type;
    uint8_t reg;  /* Register */
    uint8_t kind; /* ValueKind */
    bool is_shared;
    bool is_zero_extended; /* in whatever register holds it */
    bool fuses_condition;  /* its instruction tests the flags that its condition sets */
} Value;

typedef struct Block {
    Label label;
    bool starts_trace;
    int32_t loop_depth;
    uint32_t loop_end; /* after the last block that jumps back to this one, or zero */
} Block;

/* The call of an IR_CHECK, which waits for the end of the function. */
typedef struct Failure {
    Label label;
    uint32_t call;
    uint32_t line;          /* its entry in `lines`, from 1 */
    const Value *arguments; /* where they were at the check; NULL if none is VALUE_COMPUTED */
} Failure;

/* A piece of the frame that held a value. Its size is 8 << size_class. */
typedef struct Home {
    int32_t offset;
    uint32_t size_class;
} Home;

enum { HOME_CLASSES = 14 };

/* A set of registers, a bit for each. */
typedef uint32_t RegisterSet;

/* After the function's own values come those that stand for one lane, or for a step on the way. */
enum { STAND_IN_COUNT = 5 };

/* The registers that a frame may save, in the order it pushes them after rbp. */
enum { SAVED_REGISTER_COUNT = 5 };
extern const uint8_t saved_registers[SAVED_REGISTER_COUNT];

typedef struct X64Compiler {
    Assembler code;

    const IrFunction *function;
    const IrInstruction *instructions;
    Value *values;
    IrRef position;    /* the instruction at hand */
    IrRef trace_first; /* the first instruction of its trace */
    IrRef latest_call; /* before it */
    uint32_t block;

    IrRef holder[NO_REGISTER];
    RegisterSet occupied; /* those whose `holder` counts */
    RegisterSet locked;   /* in use by the instruction at hand */
    RegisterSet dying;    /* those whose holder is not needed after it */
    Condition overflow;   /* what tells that the latest *_OVERFLOW did */

    uint32_t frame_size; /* below rbp */
    uint32_t saved_count;
    bool has_aligned_slots;
    uint32_t frame_patch; /* the offset of the instruction that makes room for the frame */
    int32_t va_registers; /* where a variadic function keeps its argument registers */
    VECTOR(Home) dying_homes;
    VECTOR(int32_t) free_homes[HOME_CLASSES];

    VECTOR(Value) value_storage;
    VECTOR(Block) blocks;
    VECTOR(Failure) failures;
    VECTOR(Fixup) fixups;
    VECTOR(UnwindStep) steps;
    VECTOR(Line) lines;
    uint32_t next_location; /* the entry of the function's `locations` that is still to come */
    IrRef next_location_at;

    Job *job;
    bool has_avx; /* and so POPCNT and SSE4.1, which came before it */
    Heap heap;    /* jumps to `escape` when memory runs out */
    jmp_buf escape;
    Arena finished; /* each Code */
} X64Compiler;

/* Neither is ever allocated, so any short sequence may use them. */
#define SCRATCH R11
#define SCRATCH_XMM XMM15

/* Vectors and scalars of over 8 bytes never stay in a register. */
static inline bool lives_in_memory(Machine type) {
    return machine_lanes(type) ||
           machine_is_in(type, MACHINE_BIT(I128) | MACHINE_BIT(F80) | MACHINE_BIT(F128));
}

static inline bool lives_in_xmm(Machine type) {
    return type == MACHINE_F32 || type == MACHINE_F64;
}

/* An f80 has 10 bytes, but as a lane it takes 16. */
static inline uint32_t size_of(Machine type) {
    uint32_t lanes = machine_lanes(type), size = machine_size(machine_lane(type), 8);
    return LIKELY(!lanes) ? size : lanes * (size == 10 ? 16 : size);
}

/* The bits of a register above its value's are undefined, so narrow integers are mostly worked on
 * as 32-bit ones. */
static inline uint32_t working_size(Machine type) {
    return size_of(type) == 8 ? 8 : 4;
}

static inline Machine type_of(const X64Compiler *c, IrRef ref) {
    return c->values[ref].type;
}

/* The field that the latest instruction ends in refers to `target`. */
static inline void add_fixup(X64Compiler *c, FixupKind kind, uint32_t target) {
    vector_push(&c->heap, &c->fixups,
                (Fixup){asm_offset(&c->code) - 4, target, kind, .addend = -4});
}

/* Finds the traces, each value's last use, and what to pin. */
void x64_analyze(X64Compiler *c);
