/* Moves a plan's parts to and from LLVM's parameters and results. */
#include "backend/llvm/body.h"
#include "ir/exception.h"
#include "ir/returns_twice.h"
#include "ir/statement.h"
#include "types/processor.h"

static LLVMValueRef outgoing_part(Body *body, IrRef ref) {
    Machine type = llvm_machine_of(body, ref), passed = llvm_passed(type);
    return llvm_to_exact(body, llvm_widen_bools(body, llvm_value(body, ref), type, passed), passed);
}

/* Between a part and the word or double that it is the low bits of, in either direction. */
static LLVMValueRef rewiden(Body *body, LLVMValueRef value, LLVMTypeRef type) {
    const LLVMTypeRef *scalars = body->emitter->scalars;
    LLVMBuilderRef builder = body->builder;
    LLVMTypeRef from = llvm.TypeOf(value);
    if (type == scalars[MACHINE_POINTER])
        return llvm.BuildCast(builder, LLVMIntToPtr, value, type, "");
    if (from == scalars[MACHINE_POINTER])
        return llvm.BuildCast(builder, LLVMPtrToInt, value, type, "");
    bool widens = type == scalars[MACHINE_F64];
    value = llvm.BuildCast(builder, LLVMBitCast, value, scalars[widens ? MACHINE_I32 : MACHINE_I64],
                           "");
    value =
        llvm.BuildIntCast2(builder, value, scalars[widens ? MACHINE_I64 : MACHINE_I32], false, "");
    return llvm.BuildCast(builder, LLVMBitCast, value, type, "");
}

static LLVMValueRef put_together(Body *body, const Argument *argument, const IrRef *parts) {
    parts += argument->first_part;
    if (argument->part_count == 0) return llvm.GetPoison(argument->type);
    if (argument->is_widened) return rewiden(body, llvm_value(body, *parts), argument->type);
    if (!argument->is_group) return outgoing_part(body, *parts);
    LLVMValueRef group = llvm.GetPoison(argument->type);
    for (uint32_t i = 0; i < argument->part_count; i++)
        group = llvm.BuildInsertValue(body->builder, group, outgoing_part(body, parts[i]), i, "");
    return group;
}

static LLVMValueRef take_part(Body *body, const Argument *argument, LLVMValueRef whole,
                              uint32_t index, Machine type) {
    if (argument->is_widened) return rewiden(body, whole, body->emitter->scalars[type]);
    LLVMValueRef part =
        argument->is_group ? llvm.BuildExtractValue(body->builder, whole, index, "") : whole;
    Machine passed = llvm_passed(type);
    return llvm_narrow_bools(body, llvm_from_exact(body, part, passed), passed, type);
}

void llvm_receive_parameters(Body *body) {
    for (uint32_t i = 0; i < body->signature->argument_count; i++) {
        const Argument *argument = &body->signature->arguments[i];
        LLVMValueRef whole = llvm.GetParam(body->function, i);
        for (uint32_t part = 0; part < argument->part_count; part++) {
            IrRef ref = 1 + argument->first_part + part;
            body->values[ref] = take_part(body, argument, whole, part, llvm_machine_of(body, ref));
        }
    }
}

static void mark_call(Body *body, LLVMValueRef call, const char *attribute) {
    llvm.AddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                              llvm_attribute(body->emitter, attribute, 0));
}

static void note_callee(Body *body, LLVMValueRef call, const Symbol *callee) {
    if (symbol_returns_twice(body->emitter->source, callee)) mark_call(body, call, "returns_twice");
    if (body->wants_plain_forms && callee->is_support && strncmp(callee->name, "str", 3) == 0)
        llvm_forget_library_function(body, callee->name);
}

/* `landing` is the block for its exceptions, or zero. */
static LLVMValueRef make_call(Body *body, const IrCall *call, uint32_t landing) {
    Emitter *e = body->emitter;
    const Signature *signature = llvm_signature(e, call->plan);
    LLVMValueRef *arguments = ARENA_ARRAY(&e->scratch, LLVMValueRef, signature->argument_count);
    for (uint32_t i = 0; i < signature->argument_count; i++)
        arguments[i] =
            put_together(body, &signature->arguments[i], body->ir->operands + call->first_argument);
    const IrInstruction *callee = &body->ir->instructions[call->callee];
    LLVMValueRef function =
        callee->op == IR_SYMBOL ? llvm_callee(e, callee->a) : llvm_value(body, call->callee);
    unsigned count = signature->argument_count;
    LLVMValueRef result =
        landing ? llvm_invoke(body, signature->type, function, arguments, count, landing)
                : llvm.BuildCall2(body->builder, signature->type, function, arguments, count, "");
    for (uint32_t i = 0; i < signature->attribute_count; i++)
        llvm.AddCallSiteAttribute(result, signature->attributes[i].index,
                                  signature->attributes[i].attribute);
    if (callee->op == IR_SYMBOL) note_callee(body, result, module_symbol(e->source, callee->a));
    return result;
}

static LLVMValueRef emit_result(Body *body, const IrInstruction *in) {
    if (ir_is_statement(&body->ir->instructions[in->a])) return llvm_statement_result(body, in);
    const IrCall *call = &body->ir->calls[body->ir->instructions[in->a].a];
    const Signature *signature = llvm_signature(body->emitter, call->plan);
    return take_part(body, &signature->result, body->values[in->a], in->b, in->type);
}

/* The failure's block goes to the function's end, out of the way. */
static void emit_check(Body *body, const IrInstruction *in) {
    LLVMBasicBlockRef passed = llvm_next_block(body);
    LLVMBasicBlockRef failed =
        llvm.AppendBasicBlockInContext(body->emitter->context, body->function, "");
    llvm.BuildCondBr(body->builder, llvm_value(body, in->a), in->flags ? failed : passed,
                     in->flags ? passed : failed);
    llvm.PositionBuilderAtEnd(body->builder, failed);
    LLVMValueRef call = make_call(body, &body->ir->calls[in->b], ir_landing_of(body->ir, in));
    if (body->emitter->optimizes) mark_call(body, call, "cold");
    llvm.BuildUnreachable(body->builder);
    llvm.PositionBuilderAtEnd(body->builder, passed);
}

LLVMValueRef llvm_emit_call(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_CALL: return make_call(body, &body->ir->calls[in->a], ir_landing_of(body->ir, in));
    case IR_RESULT: return emit_result(body, in);
    case IR_CHECK: emit_check(body, in); return NULL;
    default:
        return llvm_intrinsic(body, "llvm.va_start", body->emitter->scalars[MACHINE_POINTER],
                              (LLVMValueRef[]){llvm_value(body, in->a)}, 1);
    }
}

void llvm_isolate_terminator(Body *body) {
    if (body->emitter->optimizes) return;
    LLVMBasicBlockRef block = llvm_next_block(body);
    llvm.BuildBr(body->builder, block);
    llvm.PositionBuilderAtEnd(body->builder, block);
}

void llvm_emit_return(Body *body, const IrInstruction *in) {
    const Argument *result = &body->signature->result;
    if (result->part_count == 0) {
        llvm.BuildRetVoid(body->builder);
        return;
    }
    if (result->is_group) llvm_isolate_terminator(body);
    llvm.BuildRet(body->builder, put_together(body, result, body->ir->operands + in->a));
}

static void require_tail_calls(Body *body) {
    Emitter *e = body->emitter;
    Architecture architecture = e->target->architecture;
    const char *need = NULL;
    if (architecture == ARCH_WASM32 &&
        !processor_has(e->target, context_processor(e->source->cx), "tail-call"))
        need = "the feature +tail-call";
    if (architecture == ARCH_ARM && TENON_LLVM_MAJOR < 20 && body->signature->plan->stack_size > 0)
        need = "its arguments in registers, or a later LLVM than 19,";
    if (e->target->is_thumb_1) need = "a jump that the processor lacks";
    if (need)
        llvm_stop(TN_ERROR_TARGET, "the tail call in '%s' needs %s on %s",
                  symbol_label(module_symbol(e->source, body->ir->symbol)), need,
                  e->target->facts.triple);
}

/* Before LLVM 22, x86 passes a `byval` argument of a tail call through the bottom of the stack
 * without making room there. Volatile accesses keep this room from being moved or dropped. */
static void make_room_for_copies(Body *body) {
    const AbiPlan *plan = body->signature->plan;
    bool has_copies = false;
    for (uint32_t i = 0; i < plan->param_count; i++)
        has_copies |= plan->params[i].passing == PASS_ON_STACK;
    if (TENON_LLVM_MAJOR >= 22 || !has_copies) return;
    Emitter *e = body->emitter;
    LLVMValueRef size = llvm_integer(e, MACHINE_I32, plan->stack_size);
    LLVMValueRef slot = llvm_slot(body, llvm.TypeOf(size), sizeof(uint32_t));
    llvm.SetVolatile(llvm.BuildStore(body->builder, size, slot), true);
    size = llvm.BuildLoad2(body->builder, llvm.TypeOf(size), slot, "");
    llvm.SetVolatile(size, true);
    LLVMValueRef room = llvm.BuildArrayAlloca(body->builder, e->scalars[MACHINE_I8], size, "");
    llvm.SetAlignment(room, (unsigned)max_u64(plan->stack_alignment, 16));
    llvm.SetVolatile(llvm.BuildStore(body->builder, llvm_integer(e, MACHINE_I8, 0), room), true);
}

void llvm_emit_tail_call(Body *body, const IrInstruction *in) {
    require_tail_calls(body);
    make_room_for_copies(body);
    llvm_isolate_terminator(body);
    LLVMValueRef call = make_call(body, &body->ir->calls[in->a], 0);
    llvm.SetTailCallKind(call, LLVMTailCallKindMustTail);
    if (body->signature->result.part_count)
        llvm.BuildRet(body->builder, call);
    else
        llvm.BuildRetVoid(body->builder);
}
