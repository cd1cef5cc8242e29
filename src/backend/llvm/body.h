/* The translation of one function's instructions. */
#pragma once

#include "backend/llvm/signature.h"
#include "ir/lower.h"

typedef struct Body {
    Emitter *emitter;
    LLVMBuilderRef builder;
    const IrFunction *ir;
    const Signature *signature;
    LLVMValueRef function;
    LLVMValueRef *values; /* by IrRef; a leaf's is NULL until its first use */
    LLVMBasicBlockRef
        *blocks;              /* NULL until then, for one that goes on where its predecessor ends */
    uint32_t *destinations;   /* as ir_find_shortcuts gives them */
    LLVMValueRef slots_end;   /* a marker in the entry block, until the function is complete */
    LLVMValueRef noted_stack; /* a slot with the stack pointer for landings, or NULL */
    /* Whether the code is for the fast instruction selector of x86-64; see plain.c. */
    bool wants_plain_forms;

    /* For debug.c. */
    struct DebugScope *scopes;
    uint32_t next_location;
    IrRef prologue_end;
} Body;

LLVMValueRef llvm_make_leaf(Body *body, IrRef ref);

static inline LLVMValueRef llvm_value(Body *body, IrRef ref) {
    return body->values[ref] ? body->values[ref] : llvm_make_leaf(body, ref);
}

static inline Machine llvm_machine_of(const Body *body, IrRef ref) {
    return body->ir->instructions[ref].type;
}

static inline LLVMBasicBlockRef llvm_target(const Body *body, uint32_t block) {
    return body->blocks[body->destinations[block]];
}

/* ---- body.c ---- */

LLVMValueRef llvm_slot(Body *body, LLVMTypeRef type, uint32_t alignment);
/* A new block, placed right after the current one. */
LLVMBasicBlockRef llvm_next_block(Body *body);
/* Calls an intrinsic. `overload` is the type that completes its name, or NULL. */
LLVMValueRef llvm_intrinsic(Body *body, const char *name, LLVMTypeRef overload,
                            LLVMValueRef *arguments, unsigned count);
/* Between bools and the bytes that hold them. Both leave a value alone if the types are one. */
LLVMValueRef llvm_widen_bools(Body *body, LLVMValueRef value, Machine type, Machine wide);
LLVMValueRef llvm_narrow_bools(Body *body, LLVMValueRef value, Machine wide, Machine type);
/* Between a value's llvm_type and its llvm_exact_type. */
LLVMValueRef llvm_to_exact(Body *body, LLVMValueRef value, Machine type);
LLVMValueRef llvm_from_exact(Body *body, LLVMValueRef value, Machine type);

/* Each of these translates a family of operations, and gives the result if any. */
LLVMValueRef llvm_emit_memory(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_atomic(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_integer(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_float(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_choice(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_cast(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_lanes(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_call(Body *body, const IrInstruction *in);
void llvm_emit_promise(Body *body, const IrInstruction *in);
LLVMValueRef llvm_emit_statement(Body *body, const IrInstruction *in);
void llvm_emit_terminator(Body *body, const IrInstruction *in);
/* An IR_RESULT of assembly or of an intrinsic. */
LLVMValueRef llvm_statement_result(Body *body, const IrInstruction *in);

/* ---- call.c ---- */

void llvm_receive_parameters(Body *body);
/* When the fast selector gives up on a terminator, the slow one takes its whole block. */
void llvm_isolate_terminator(Body *body);
void llvm_emit_return(Body *body, const IrInstruction *in);
void llvm_emit_tail_call(Body *body, const IrInstruction *in);

/* ---- exception.c ---- */

/* In the entry block; and after each change to the stack, if there is a `noted_stack`. */
void llvm_prepare_landings(Body *body);
void llvm_note_stack(Body *body);
/* A call whose exceptions go to that block. */
LLVMValueRef llvm_invoke(Body *body, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                         unsigned count, uint32_t landing);
LLVMValueRef llvm_emit_exception(Body *body, const IrInstruction *in);
void llvm_emit_resume(Body *body, const IrInstruction *in);

/* ---- stand_in.c ---- */

/* Calls a helper, or its stand-in, with the instruction's operands. */
LLVMValueRef llvm_call_helper(Body *body, const char *name, const IrInstruction *in,
                              Machine result);
/* The operation as such a call, or NULL when no name of the module's could capture it. */
LLVMValueRef llvm_emit_by_stand_in(Body *body, const IrInstruction *in);

/* ---- plain.c ---- */

/* What it lacks among the operations that ir_lower knows. */
IrLacks llvm_fast_selector_lacks;
/* The same operation in simpler steps, or NULL when it needs none. */
LLVMValueRef llvm_emit_plain_form(Body *body, const IrInstruction *in);
/* The fast selector leaves to the slow one a call that it knows for one to C's library. Never
 * forget memcpy or memset: LLVM would then copy and fill byte by byte. */
void llvm_forget_library_function(Body *body, const char *name);
