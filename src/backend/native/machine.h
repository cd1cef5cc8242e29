/* All that this folder knows of a machine: a machine's own folder fills in one of these.
 *
 * The machine has 64-bit pointers, condition flags and a frame pointer. A place in the frame is an
 * offset from that pointer, and is never zero. */
#pragma once

#include "backend/native/assembler.h"
#include "code/helper.h"
#include "ir/lower.h"

typedef struct Compiler Compiler;

/* Emits the code for `in`, and defines `result`. That is the instruction's own position, except for
 * one lane of a vector, where all are stand-ins. */
typedef void Selector(Compiler *c, const IrInstruction *in, IrRef result);

typedef struct Choice {
    Selector *usual;
    Selector *in_memory; /* for a type that lives there, where that makes a difference */
} Choice;

typedef struct MadeCall {
    const AbiPlan *plan;
    uint32_t returns_at; /* in the code */
    int32_t saved_stack; /* where the frame keeps the stack pointer, if the arguments realign it */
} MadeCall;

enum { MOST_PINNED = 16 };

typedef struct NativeMachine {
    /* Registers to allocate, all caller-saved. */
    RegisterSet general, floats;
    /* Never allocated, so any short sequence may use them. Either can hold 64 bits of anything. */
    Register scratch, float_scratch;
    /* The callee-saved general registers, in the order they are given to pinned values. */
    const uint8_t *saved;
    uint32_t saved_count;

    /* What a load or store can add to its base: an index times a scale that has its bit set here,
     * and a displacement of less than this in either direction. */
    uint32_t index_scales, displacement_limit;
    /* Whether a C function returns the address that it was given for its result. */
    bool returns_result_address;
    /* Where a landing finds the exception and its selector. */
    uint8_t exception_registers[2];
    /* In bytes, or zero if there is no such limit. Code that proves longer than a conditional
     * branch reaches is written again as `is_large`, and code longer than a jump reaches is
     * refused. */
    uint32_t branch_reach, jump_reach;

    IrLacks *lacks;        /* its data is the Compiler */
    const Choice *choices; /* by IrOp */
    Selector *select_vector;

    /* None of these changes the flags, or any register but its target and the scratch ones. */
    void (*move)(Assembler *a, Register to, Register from);
    void (*store)(Assembler *a, uint32_t size, int32_t offset, Register from);
    /* Of a type that lives in memory, as much as the register takes. */
    void (*load)(Assembler *a, Machine type, Register to, int32_t offset);
    void (*load_constant)(Assembler *a, Register to, uint64_t bits);
    void (*load_frame_address)(Assembler *a, Register to, int32_t offset);
    void (*load_symbol)(Compiler *c, Register to, SymbolId symbol);
    void (*place_label)(Assembler *a, Label *label);
    void (*jump)(Assembler *a, Label *target);
    /* With all that is folded into the pointer. It may lock registers. */
    void (*load_address)(Compiler *c, Register to, IrRef pointer);
    /* Within the frame. It may change the flags, and lock registers. */
    void (*copy)(Compiler *c, int32_t to, int32_t from, uint32_t size);

    /* The prologue. It saves the pinned registers, and defines parameters and aligned slots. */
    void (*enter)(Compiler *c);
    /* Passes at most three scalars by the C convention. `result` may be IR_NO_REF. */
    void (*call_helper)(Compiler *c, Helper helper, IrRef result, const IrRef *arguments,
                        uint32_t count);
    /* A call that does not return. */
    void (*fail)(Compiler *c, const IrCall *call);
    /* Takes the arguments of a call that has thrown off the stack, and jumps. */
    void (*land)(Compiler *c, const MadeCall *call, Label *landing);
    /* After the last instruction, when the frame's size is known. */
    void (*finish)(Compiler *c);
} NativeMachine;
