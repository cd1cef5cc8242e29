/* A statement as a call: of an intrinsic, or of LLVM's inline assembly. */
#include "backend/llvm/statement.h"

#include <stdio.h>

void llvm_refuse(const Statement *s, tn_error_code code, const char *format, ...) {
    char message[JOB_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Emitter *e = s->body->emitter;
    if (!e->job->error) e->job->location = ir_location_of(s->body->ir, s->ref);
    llvm_stop(code, "in '%s': %s", symbol_label(module_symbol(e->source, s->body->ir->symbol)),
              message);
}

void llvm_mark_pointee(Emitter *e, LLVMValueRef call, uint32_t index, LLVMTypeRef type) {
    unsigned kind = llvm.GetEnumAttributeKindForName("elementtype", strlen("elementtype"));
    llvm.AddCallSiteAttribute(call, index + 1, llvm.CreateTypeAttribute(e->context, kind, type));
}

static void promise(Emitter *e, LLVMValueRef call, const char *attribute) {
    llvm.AddCallSiteAttribute(call, LLVMAttributeFunctionIndex, llvm_attribute(e, attribute, 0));
}

/* LLVM's own word for this is that it "couldn't allocate" a register, and it then goes on. */
static void require_registers(const Statement *s, Machine type) {
    const Target *target = s->body->emitter->target;
    bool is_x86 = target->architecture == ARCH_X86_64 || target->architecture == ARCH_I686;
    uint32_t size = machine_size(type, target->facts.pointer_size);
    const char *feature = NULL;
    if (is_x86 && machine_lane(type) == MACHINE_BOOL)
        feature = machine_lanes(type) > 16 ? "avx512bw" : "avx512f";
    else if (is_x86 && size > 16)
        feature = size > 32 ? "avx512f" : "avx";
    else if (target->architecture == ARCH_ARM && machine_lanes(type))
        feature = "neon";
    if (feature && !llvm_has_feature(target, s->processor, feature))
        llvm_refuse(s, TN_ERROR_TARGET, "an operand of the assembly needs the feature +%s",
                    feature);
}

static LLVMValueRef call_assembly(const Statement *s, uint32_t flags, LLVMTypeRef type,
                                  LLVMValueRef *arguments) {
    Emitter *e = s->body->emitter;
    const IrStatement *ir = &s->ir;
    for (uint32_t i = 0; i < ir->input_count; i++)
        require_registers(s, llvm_machine_of(s->body, ir->inputs[i]));
    for (uint32_t i = 0; i < ir->result_count; i++) require_registers(s, (Machine)ir->results[i]);
    LLVMValueRef assembly = llvm.GetInlineAsm(
        type, ir->text, strlen(ir->text), ir->constraints, strlen(ir->constraints),
        (flags & TN_ASM_VOLATILE) != 0, (flags & TN_ASM_ALIGN_STACK) != 0,
        flags & TN_ASM_INTEL ? LLVMInlineAsmDialectIntel : LLVMInlineAsmDialectATT, false);
    LLVMValueRef call =
        llvm.BuildCall2(s->body->builder, type, assembly, arguments, ir->input_count, "");
    for (uint32_t i = 0; i < ir->input_count; i++)
        if (ir->pointee_sizes[i])
            llvm_mark_pointee(e, call, i, llvm_bytes_type(e, ir->pointee_sizes[i]));
    promise(e, call, "nounwind");
    if (!(flags & (TN_ASM_VOLATILE | IR_ASSEMBLY_TOUCHES_MEMORY))) promise(e, call, "memory");
    return call;
}

static LLVMTypeRef result_type(Emitter *e, const IrStatement *ir) {
    if (ir->result_count < 2)
        return llvm_exact_type(e, ir->result_count ? (Machine)ir->results[0] : MACHINE_NONE);
    LLVMTypeRef *types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, ir->result_count);
    for (uint32_t i = 0; i < ir->result_count; i++)
        types[i] = llvm_exact_type(e, (Machine)ir->results[i]);
    return llvm.StructTypeInContext(e->context, types, ir->result_count, false);
}

LLVMValueRef llvm_emit_statement(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    const Symbol *function = module_symbol(e->source, body->ir->symbol);
    Statement s = {body, (IrRef)(in - body->ir->instructions), ir_statement(body->ir, in),
                   llvm_processor_of(e, function)};
    llvm_refuse_if_fatal(&s);
    LLVMValueRef *arguments = ARENA_ARRAY(&e->scratch, LLVMValueRef, s.ir.input_count);
    LLVMTypeRef *types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, s.ir.input_count);
    for (uint32_t i = 0; i < s.ir.input_count; i++) {
        IrRef input = s.ir.inputs[i];
        arguments[i] = llvm_to_exact(body, llvm_value(body, input), llvm_machine_of(body, input));
        types[i] = llvm.TypeOf(arguments[i]);
    }
    LLVMTypeRef type = llvm.FunctionType(result_type(e, &s.ir), types, s.ir.input_count, false);
    return in->op == IR_ASSEMBLY ? call_assembly(&s, in->flags, type, arguments)
                                 : llvm_call_intrinsic(&s, type, arguments);
}

LLVMValueRef llvm_statement_result(Body *body, const IrInstruction *in) {
    LLVMValueRef value = body->values[in->a];
    if (body->ir->instructions[in->a].c > 1)
        value = llvm.BuildExtractValue(body->builder, value, in->b, "");
    return llvm_from_exact(body, value, in->type);
}
