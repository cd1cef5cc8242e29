/* The quick compiler that the direct back ends share, and what it knows while it works on a
 * function.
 *
 * A trace is a run of blocks that control enters only at the top. Registers are allocated along a
 * trace and forgotten at its end. A value's home is the piece of the frame that holds it when no
 * register does. A value that another trace uses is shared: it is stored in its home as it is made,
 * so no edge ever needs moves. The few values and variables that loops use most are pinned: a
 * callee-saved register is theirs for the whole function. A stand-in is a value that the function
 * does not have, such as one lane of a vector, made up for a selector to work on. */
#pragma once

#include "backend/native/machine.h"
#include "base/vector.h"
#include "code/backend.h"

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
        int32_t home;    /* afterwards: its offset in the frame, or zero for none yet */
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
    uint32_t line;    /* its entry in `lines`, from 1 */
    uint32_t landing; /* the block for its exceptions, or zero */
} Failure;

/* A call whose exceptions land in a block of the function. */
typedef struct CoveredCall {
    MadeCall made;
    uint32_t landing;
    uint32_t lands_at; /* in the code, once that is known */
} CoveredCall;

/* A piece of the frame that held a value. Its size is 8 << size_class. */
typedef struct Home {
    int32_t offset;
    uint32_t size_class;
} Home;

enum { HOME_CLASSES = 14 };

/* They are numbered after the function's own values. */
enum { STAND_IN_COUNT = 5 };

/* In bytes. A slot that needs more alignment is VALUE_COMPUTED, and the prologue defines it. */
enum { FRAME_LIMIT = 1 << 30, FRAME_ALIGNMENT = 16 };

struct Compiler {
    NativeMachine machine;
    Assembler code;

    const IrFunction *function;
    const IrInstruction *instructions;
    Value *values;
    IrRef position;      /* the instruction at hand */
    IrRef trace_first;   /* the first instruction of its trace */
    IrRef latest_call;   /* before it */
    MadeCall made_call;  /* the latest that has been emitted */
    uint32_t next_block; /* whose code follows that of the block at hand */

    IrRef holder[NO_REGISTER];
    RegisterSet occupied; /* those whose `holder` counts */
    RegisterSet locked;   /* in use by the instruction at hand */
    RegisterSet dying;    /* those whose holder is not needed after it */

    uint32_t frame_size;  /* below the frame pointer */
    uint32_t saved_count; /* of the machine's `saved`, the first so many are pinned */
    bool has_aligned_slots;
    VECTOR(Home) dying_homes;
    VECTOR(int32_t) free_homes[HOME_CLASSES];

    VECTOR(Value) value_storage;
    VECTOR(Block) blocks;
    VECTOR(uint32_t) destinations; /* as ir_find_shortcuts gives them */
    VECTOR(Failure) failures;
    VECTOR(CoveredCall) covered_calls;
    VECTOR(Value) failure_arguments; /* each that is VALUE_COMPUTED, as it was at its check */
    VECTOR(Fixup) fixups;
    VECTOR(UnwindStep) steps;
    VECTOR(Line) lines;
    uint32_t next_location; /* the entry of the function's `locations` that is still to come */
    IrRef next_location_at;

    Job *job;
    SureHeap heap; /* jumps to `escape` */
    jmp_buf escape;
    Arena lowered;  /* the function, if it had to be copied */
    Arena finished; /* each Code */
};

/* Vectors and scalars of over 8 bytes never stay in a register. */
static inline bool lives_in_memory(Machine type) {
    return !machine_is_in(type, MACHINE_BIT(NONE) | MACHINE_BIT(BOOL) | MACHINE_SMALL_INTEGERS |
                                    MACHINE_BIT(POINTER) | MACHINE_BIT(F16) | MACHINE_SMALL_FLOATS);
}

static inline bool lives_in_float_register(Machine type) {
    return type == MACHINE_F32 || type == MACHINE_F64;
}

/* An f80 has 10 bytes, but as a lane it takes 16. */
static inline uint32_t size_of(Machine type) {
    if (LIKELY(!machine_lanes(type))) return machine_size(type, 8);
    return machine_lanes(type) *
           (machine_lane(type) == MACHINE_F80 ? 16 : machine_size(machine_lane(type), 8));
}

/* The bits of a register above its value's are undefined, so narrow integers are mostly worked on
 * as 32-bit ones. */
static inline uint32_t working_size(Machine type) {
    return size_of(type) == 8 ? 8 : 4;
}

static inline Machine type_of(const Compiler *c, IrRef ref) {
    return c->values[ref].type;
}

static inline void select_instruction(Compiler *c, const IrInstruction *in, IrRef result) {
    const Choice *choice = &c->machine.choices[in->op];
    Selector *selector = choice->usual;
    if (UNLIKELY(lives_in_memory(in->type))) {
        if (choice->in_memory) selector = choice->in_memory;
        if (machine_lanes(in->type) && ir_operations[in->op].traits & IR_VECTOR)
            selector = c->machine.select_vector;
    }
    selector(c, in, result);
}

/* The first block after this one that is not passed by, or the number of blocks. */
static inline uint32_t block_after(const Compiler *c, uint32_t block) {
    do block++;
    while (block < c->function->block_count && c->destinations.items[block] != block);
    return block;
}

/* Finds the traces, each value's last use, and what to pin. */
void native_analyze(Compiler *c);

/* These serve as a Backend's calls. `size` is that of the machine's own struct, which begins with a
 * Compiler and is otherwise zeroed. */
Compiler *native_open(Job *job, const NativeMachine *machine, size_t size);
void native_compile(void *compiler, Task *task);
void native_reset(void *compiler);
void native_close(void *opened);
