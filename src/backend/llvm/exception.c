/* Calls that have a landing, and the landings themselves. */
#include "ir/exception.h"

#include "backend/llvm/body.h"

static LLVMTypeRef landed_type(const Emitter *e) {
    LLVMTypeRef members[] = {e->scalars[MACHINE_POINTER], e->scalars[MACHINE_I32]};
    return llvm.StructTypeInContext(e->context, members, COUNT_OF(members), false);
}

/* ---- The stack ----
 * In a frame of run-time size LLVM makes room for each call's arguments, and does not take it back
 * if the call throws. So a landing restores the stack, as it was noted after its latest change. */

/* The optimiser may inline the function into such a frame. */
static bool may_leave_arguments(const Body *body) {
    const IrFunction *ir = body->ir;
    bool allocates = false, has_arguments = false;
    for (IrRef ref = ir->leaf_count; ref < ir->instruction_count; ref++) {
        const IrInstruction *in = &ir->instructions[ref];
        allocates |= in->op == IR_ALLOCATE;
        if (in->op != IR_RETURNED) continue;
        const IrInstruction *call = &ir->instructions[in->a];
        has_arguments |= ir->calls[call->op == IR_CALL ? call->a : call->b].plan->stack_size > 0;
    }
    return allocates || (has_arguments && body->emitter->optimizes);
}

void llvm_note_stack(Body *body) {
    LLVMValueRef top =
        llvm_intrinsic(body, "llvm.stacksave", body->emitter->scalars[MACHINE_POINTER], NULL, 0);
    llvm.BuildStore(body->builder, top, body->noted_stack);
}

static void restore_stack(Body *body) {
    LLVMTypeRef pointer = body->emitter->scalars[MACHINE_POINTER];
    LLVMValueRef top = llvm.BuildLoad2(body->builder, pointer, body->noted_stack, "");
    llvm_intrinsic(body, "llvm.stackrestore", pointer, &top, 1);
}

/* ---- Landings ---- */

void llvm_prepare_landings(Body *body) {
    Emitter *e = body->emitter;
    SymbolId symbol = body->ir->instructions[body->ir->exceptions->personality].a;
    llvm.SetPersonalityFn(body->function, llvm_reference(e, symbol));
    if (!may_leave_arguments(body)) return;
    body->noted_stack = llvm_slot(body, e->scalars[MACHINE_POINTER], e->target->facts.pointer_size);
    llvm_note_stack(body);
}

LLVMValueRef llvm_invoke(Body *body, LLVMTypeRef type, LLVMValueRef callee, LLVMValueRef *arguments,
                         unsigned count, uint32_t landing) {
    llvm_isolate_terminator(body);
    LLVMBasicBlockRef returned = llvm_next_block(body);
    LLVMValueRef call = llvm.BuildInvoke2(body->builder, type, callee, arguments, count, returned,
                                          llvm_target(body, landing), "");
    llvm.PositionBuilderAtEnd(body->builder, returned);
    return call;
}

static LLVMValueRef type_info(Body *body, uint32_t type) {
    return llvm_value(body, body->ir->exceptions->types[type]);
}

static LLVMValueRef filter_of(Body *body, const IrClause *allowed, uint32_t count) {
    Emitter *e = body->emitter;
    LLVMValueRef *types = ARENA_ARRAY(&e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++) types[i] = type_info(body, allowed[i].type);
    return llvm.ConstArray2(e->scalars[MACHINE_POINTER], types, count);
}

/* It gives the selector its value too. */
static LLVMValueRef emit_landing(Body *body, const IrInstruction *in) {
    LLVMValueRef pad =
        llvm.BuildLandingPad(body->builder, landed_type(body->emitter), NULL, in->b, "");
    llvm.SetCleanup(pad, in->flags & IR_CLEANS_UP);
    for (uint32_t i = 0; i < in->b; i++) {
        const IrClause *first = body->ir->exceptions->clauses + in->a, *clause = first + i;
        if (clause->kind == IR_CLAUSE_CATCH) llvm.AddClause(pad, type_info(body, clause->type));
        if (clause->kind == IR_CLAUSE_FILTER)
            llvm.AddClause(pad,
                           filter_of(body, clause + 1, ir_allowed_count(clause, first + in->b)));
    }
    if (body->noted_stack) restore_stack(body);
    body->values[in + 1 - body->ir->instructions] =
        llvm.BuildExtractValue(body->builder, pad, 1, "");
    return llvm.BuildExtractValue(body->builder, pad, 0, "");
}

LLVMValueRef llvm_emit_exception(Body *body, const IrInstruction *in) {
    if (in->op == IR_LANDING) return emit_landing(body, in);
    if (in->op == IR_SELECTOR) return body->values[in - body->ir->instructions];
    return llvm_intrinsic(body, "llvm.eh.typeid.for", body->emitter->scalars[MACHINE_POINTER],
                          (LLVMValueRef[]){type_info(body, in->a)}, 1);
}

void llvm_emit_resume(Body *body, const IrInstruction *in) {
    LLVMValueRef landed = llvm.GetPoison(landed_type(body->emitter));
    landed = llvm.BuildInsertValue(body->builder, landed, llvm_value(body, in->a), 0, "");
    landed = llvm.BuildInsertValue(body->builder, landed, llvm_value(body, in->b), 1, "");
    llvm.BuildResume(body->builder, landed);
}
