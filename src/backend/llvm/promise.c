/* Promises, as metadata on an access or as calls of llvm.assume. Only the optimiser is told. */
#include "backend/llvm/body.h"
#include "ir/alias.h"

#include <stdio.h>

/* The access that an instruction became, which may lie beneath conversions of its result. */
static LLVMValueRef access_of(const Body *body, IrRef ref) {
    LLVMValueRef value = body->values[ref];
    if (body->ir->instructions[ref].op == IR_STORE) return value;
    while (llvm.TypeOf(llvm.GetOperand(value, 0)) != body->emitter->scalars[MACHINE_POINTER])
        value = llvm.GetOperand(value, 0);
    return value;
}

static void annotate(Emitter *e, LLVMValueRef access, const char *kind, LLVMMetadataRef *items,
                     size_t count) {
    LLVMMetadataRef node = llvm.MDNodeInContext2(e->context, items, count);
    llvm.SetMetadata(access, llvm.GetMDKindIDInContext(e->context, kind, strlen(kind)),
                     llvm.MetadataAsValue(e->context, node));
}

static void assume(Body *body, LLVMValueRef condition) {
    llvm_intrinsic(body, "llvm.assume", NULL, &condition, 1);
}

/* ---- Ranges ---- */

/* Metadata holds from the load on, and the promise only where it is made. */
static bool follows_its_load(const IrFunction *function, const IrInstruction *range) {
    const IrInstruction *load = &function->instructions[range->a], *before = range - 1;
    while (before != load && ir_operations[before->op].traits & IR_HINT) before--;
    return before == load && load->op == IR_LOAD;
}

/* LLVM's range leaves out its end, and may not be the whole type. Equal constants are one. */
static void emit_range(Body *body, const IrInstruction *in) {
    LLVMBuilderRef builder = body->builder;
    LLVMValueRef first = llvm_value(body, in->b), last = llvm_value(body, in->c);
    LLVMValueRef one = llvm_scalar(body->emitter, llvm_machine_of(body, in->a), 1);
    LLVMValueRef end = llvm.BuildBinOp(builder, LLVMAdd, last, one, "");
    if (end == first) return;
    if (follows_its_load(body->ir, in)) {
        LLVMMetadataRef limits[] = {llvm.ValueAsMetadata(first), llvm.ValueAsMetadata(end)};
        annotate(body->emitter, access_of(body, in->a), "range", limits, COUNT_OF(limits));
        return;
    }
    LLVMValueRef distance = llvm.BuildBinOp(builder, LLVMSub, llvm_value(body, in->a), first, "");
    LLVMValueRef span = llvm.BuildBinOp(builder, LLVMSub, last, first, "");
    assume(body, llvm.BuildICmp(builder, LLVMIntULE, distance, span, ""));
}

/* ---- Alias classes ---- */

static LLVMMetadataRef no_offset(Emitter *e) {
    return llvm.ValueAsMetadata(llvm_integer(e, MACHINE_I64, 0));
}

/* A scalar type of LLVM's type-based analysis; for no class, the root of them all. */
static LLVMMetadataRef class_node(Emitter *e, AliasId id) {
    if (!e->alias_classes)
        e->alias_classes =
            ARENA_ARRAY(&e->arena, LLVMMetadataRef, e->source->alias_classes.count + 1);
    if (e->alias_classes[id]) return e->alias_classes[id];
    char name[32];
    int length = snprintf(name, sizeof name, "tenon class %u", id);
    LLVMMetadataRef items[] = {llvm.MDStringInContext2(e->context, name, (size_t)length),
                               id ? class_node(e, module_alias_class(e->source, id)->parent) : NULL,
                               no_offset(e)};
    return e->alias_classes[id] = llvm.MDNodeInContext2(e->context, items, id ? 3 : 1);
}

static void emit_alias_class(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    LLVMMetadataRef node = class_node(e, in->b), tag[] = {node, node, no_offset(e)};
    annotate(e, access_of(body, in->a), "tbaa", tag, COUNT_OF(tag));
}

void llvm_emit_promise(Body *body, const IrInstruction *in) {
    if (!body->emitter->optimizes) return;
    switch (in->op) {
    case IR_ASSUME: assume(body, llvm_value(body, in->a)); break;
    case IR_RANGE: emit_range(body, in); break;
    default: emit_alias_class(body, in);
    }
}
