/* What calls are like on every machine. It is all inline, so that a machine's Passer, which is a
 * constant, costs no call through a pointer. */
#pragma once

#include "backend/native/allocator.h"
#include "backend/native/moves.h"
#include "ir/visit.h"

typedef struct Passer {
    Register callee_holder; /* for a call through a pointer; no plan uses it */
    Register (*register_at)(AbiLocation location);
    /* Brings a part to its registers. If the value has a register, that has been moved already. */
    void (*complete)(Compiler *c, const AbiPart *part, IrRef ref);
    /* Defines a value by the registers of its part. */
    void (*receive)(Compiler *c, const AbiPart *part, IrRef ref);
} Passer;

static inline bool travels_in_register(const AbiPart *part) {
    return part->location.bank == BANK_INTEGER || part->location.bank == BANK_FLOAT;
}

/* ---- Sending ---- */

/* The room that the arguments take on the stack. */
static inline uint32_t arguments_size(const AbiPlan *plan) {
    return (uint32_t)min_u64(align_up(plan->stack_size, FRAME_ALIGNMENT), UINT32_MAX);
}

static inline bool is_direct(const Compiler *c, const IrCall *call) {
    return c->values[call->callee].kind == VALUE_SYMBOL;
}

/* Overwrites registers that still hold values, so only a call or a return may follow. `callee` may
 * be IR_NO_REF. */
IR_INLINE void send_parts(Compiler *c, const Passer *passer, const AbiPart *parts,
                          const IrRef *refs, uint32_t count, IrRef callee) {
    Moves moves;
    moves.pending = 0;
    for (uint32_t index = 0; index < count; index++)
        if (travels_in_register(&parts[index]))
            add_move(&moves, passer->register_at(parts[index].location),
                     c->values[refs[index]].reg);
    if (callee) add_move(&moves, passer->callee_holder, c->values[callee].reg);
    if (moves.pending) emit_moves(c, &moves);

    for (uint32_t index = 0; index < count; index++)
        if (travels_in_register(&parts[index])) passer->complete(c, &parts[index], refs[index]);
    if (!callee) return;
    if (c->values[callee].reg == NO_REGISTER) fetch_into(c, passer->callee_holder, callee, 0);
    note_read(c, callee);
}

/* ---- Receiving ---- */

/* Any other gets a home. So does an f16: it lives in the general registers, which may still hold
 * other parts. */
static inline bool stays_in_its_register(const AbiPart *part) {
    return !lives_in_memory(part->type) && part->type != MACHINE_F16;
}

/* A parameter that stays where the caller put it. */
static inline void adopt_home(Value *parameter, int32_t offset) {
    parameter->home = offset;
    parameter->is_shared = true;
}

/* Those of the IR_CALL at `position`, which has just been made. */
static inline void receive_results(Compiler *c, const Passer *passer, const AbiPlan *plan,
                                   IrRef position) {
    c->latest_call = position;
    for (uint32_t index = 0; index < ir_result_count(plan); index++)
        passer->receive(c, &plan->result_parts[index], position + 1 + index);
}
