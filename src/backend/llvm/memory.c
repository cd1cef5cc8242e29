/* Addresses, loads and stores, copies, the stack, and atomics. */
#include "backend/llvm/mingw.h"
#include "backend/llvm/roots.h"
#include "code/helper.h"

#include "tenon/place.h"

/* Never `inbounds`: an address may leave its object, or pass through zero, on its way. */
static LLVMValueRef advance(Body *body, LLVMValueRef address, uint64_t stride, LLVMValueRef count) {
    Emitter *e = body->emitter;
    LLVMTypeRef item = stride == 1 ? e->scalars[MACHINE_I8] : llvm_bytes_type(e, stride);
    return llvm.BuildGEP2(body->builder, item, address, &count, 1, "");
}

static LLVMValueRef address_at(Body *body, IrRef base, uint64_t offset) {
    LLVMValueRef address = llvm_value(body, base);
    return offset ? advance(body, address, 1, llvm_word(body->emitter, offset)) : address;
}

static LLVMValueRef keep_volatile(LLVMValueRef access, const IrInstruction *in) {
    if (in->flags & IR_VOLATILE) llvm.SetVolatile(access, true);
    return access;
}

static LLVMValueRef describe_access(LLVMValueRef access, const IrInstruction *in) {
    llvm.SetAlignment(access, ir_alignment(in));
    return keep_volatile(access, in);
}

/* LLVM packs the lanes of such a vector at 80 bits, so it meets memory as wider integers. */
static bool has_x87_lanes(Machine type) {
    return machine_lanes(type) && machine_lane(type) == MACHINE_F80;
}

static LLVMTypeRef integer_lanes(const Emitter *e, Machine vector, unsigned bits) {
    return llvm.VectorType(llvm.IntTypeInContext(e->context, bits), machine_lanes(vector));
}

static LLVMValueRef load_x87_lanes(Body *body, const IrInstruction *in, LLVMValueRef address) {
    Emitter *e = body->emitter;
    LLVMTypeRef padded = integer_lanes(e, in->type, 8 * e->target->long_double_size);
    LLVMValueRef load = describe_access(llvm.BuildLoad2(body->builder, padded, address, ""), in);
    LLVMValueRef bits = llvm.BuildTrunc(body->builder, load, integer_lanes(e, in->type, 80), "");
    return llvm.BuildCast(body->builder, LLVMBitCast, bits, llvm_type(e, in->type), "");
}

static LLVMValueRef pad_x87_lanes(Body *body, LLVMValueRef vector, Machine type) {
    Emitter *e = body->emitter;
    LLVMValueRef bits =
        llvm.BuildCast(body->builder, LLVMBitCast, vector, integer_lanes(e, type, 80), "");
    return llvm.BuildZExt(body->builder, bits,
                          integer_lanes(e, type, 8 * e->target->long_double_size), "");
}

static LLVMValueRef emit_load(Body *body, const IrInstruction *in) {
    Machine stored = llvm_stored(in->type);
    LLVMValueRef address = address_at(body, in->a, in->b);
    if (has_x87_lanes(in->type)) return load_x87_lanes(body, in, address);
    LLVMValueRef load =
        llvm.BuildLoad2(body->builder, llvm_type(body->emitter, stored), address, "");
    return llvm_narrow_bools(body, describe_access(load, in), stored, in->type);
}

static LLVMValueRef emit_store(Body *body, const IrInstruction *in) {
    LLVMValueRef value =
        llvm_widen_bools(body, llvm_value(body, in->c), in->type, llvm_stored(in->type));
    if (has_x87_lanes(in->type)) value = pad_x87_lanes(body, value, in->type);
    return describe_access(llvm.BuildStore(body->builder, value, address_at(body, in->a, in->b)),
                           in);
}

static LLVMValueRef emit_copy_or_fill(Body *body, const IrInstruction *in) {
    enum { VOLATILE_OPERAND = 3 };
    LLVMValueRef to = llvm_value(body, in->a), from = llvm_value(body, in->b);
    LLVMValueRef size = llvm_value(body, in->c), call;
    uint32_t alignment = ir_alignment(in);
    if (in->op == IR_FILL)
        call = llvm.BuildMemSet(body->builder, to, from, size, alignment);
    else if (in->flags & IR_MAY_OVERLAP)
        call = llvm.BuildMemMove(body->builder, to, alignment, from, alignment, size);
    else
        call = llvm.BuildMemCpy(body->builder, to, alignment, from, alignment, size);
    if (in->flags & IR_VOLATILE)
        llvm.SetOperand(call, VOLATILE_OPERAND, llvm_integer(body->emitter, MACHINE_BOOL, 1));
    return call;
}

/* Only the optimiser shares a frame's bytes between slots. Before LLVM 22 a size comes first. */
static LLVMValueRef emit_lifetime(Body *body, const char *name, IrRef slot) {
    Emitter *e = body->emitter;
    const IrInstruction *leaf = &body->ir->instructions[slot];
    if (!e->optimizes || leaf->op != IR_SLOT) return NULL;
    LLVMValueRef arguments[] = {llvm_integer(e, MACHINE_I64, leaf->b), llvm_value(body, slot)};
    unsigned skipped = TENON_LLVM_MAJOR >= 22;
    return llvm_intrinsic(body, name, e->scalars[MACHINE_POINTER], arguments + skipped,
                          2 - skipped);
}

static LLVMValueRef emit_allocate(Body *body, const IrInstruction *in) {
    LLVMValueRef memory = llvm.BuildArrayAlloca(body->builder, body->emitter->scalars[MACHINE_I8],
                                                llvm_value(body, in->a), "");
    llvm.SetAlignment(memory, in->b);
    return memory;
}

static LLVMValueRef emit_frame_query(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    if (e->target->architecture == ARCH_WASM32) return llvm.ConstNull(e->scalars[in->type]);
    LLVMValueRef depth = llvm_integer(e, MACHINE_I32, 0);
    LLVMValueRef address =
        in->op == IR_RETURN_ADDRESS
            ? llvm_intrinsic(body, "llvm.returnaddress", NULL, &depth, 1)
            : llvm_intrinsic(body, "llvm.frameaddress", e->scalars[MACHINE_POINTER], &depth, 1);
    return llvm.BuildPointerCast(body->builder, address, e->scalars[in->type], "");
}

static LLVMValueRef thread_local_address(Body *body, SymbolId symbol) {
    Emitter *e = body->emitter;
    LLVMValueRef variable = llvm_reference(e, symbol);
    LLVMTypeRef pointer = e->scalars[MACHINE_POINTER];
    if (llvm_marks_thread_locals(e))
        variable = llvm_intrinsic(body, THREAD_LOCAL_INTRINSIC, pointer, &variable, 1);
    if (!llvm_is_for_windows_jit(e))
        return llvm_realigned(e, module_symbol(e->source, symbol), variable);
    LLVMTypeRef type = llvm.FunctionType(pointer, &pointer, 1, false);
    HelperName name = helper_name(HELPER_THREAD_LOCAL);
    LLVMValueRef helper = llvm.GetNamedFunction(e->module, name.text);
    if (!helper) helper = llvm.AddFunction(e->module, name.text, type);
    return llvm.BuildCall2(body->builder, type, helper, &variable, 1, "");
}

LLVMValueRef llvm_emit_memory(Body *body, const IrInstruction *in) {
    LLVMTypeRef pointer = body->emitter->scalars[MACHINE_POINTER];
    switch (in->op) {
    case IR_CODE_ADDRESS: return llvm_code_address(body);
    case IR_THREAD_LOCAL: return thread_local_address(body, in->a);
    case IR_OFFSET: return address_at(body, in->a, ir_number(in));
    case IR_INDEX: return advance(body, llvm_value(body, in->a), in->c, llvm_value(body, in->b));
    case IR_LOAD: return emit_load(body, in);
    case IR_STORE: return emit_store(body, in);
    case IR_COPY:
    case IR_FILL: return emit_copy_or_fill(body, in);
    case IR_SLOT_BEGIN: return emit_lifetime(body, "llvm.lifetime.start", in->a);
    case IR_SLOT_END: return emit_lifetime(body, "llvm.lifetime.end", in->a);
    case IR_ALLOCATE: return emit_allocate(body, in);
    case IR_STACK_SAVE: return llvm_intrinsic(body, "llvm.stacksave", pointer, NULL, 0);
    case IR_STACK_RESTORE:
        return llvm_intrinsic(body, "llvm.stackrestore", pointer,
                              (LLVMValueRef[]){llvm_value(body, in->a)}, 1);
    default: return emit_frame_query(body, in);
    }
}

/* ---- Atomics ---- */

static LLVMAtomicOrdering ordering(tn_ordering given) {
    static const LLVMAtomicOrdering orderings[] = {
        [TN_RELAXED] = LLVMAtomicOrderingMonotonic,
        [TN_ACQUIRE] = LLVMAtomicOrderingAcquire,
        [TN_RELEASE] = LLVMAtomicOrderingRelease,
        [TN_ACQUIRE_RELEASE] = LLVMAtomicOrderingAcquireRelease,
        [TN_SEQUENTIAL] = LLVMAtomicOrderingSequentiallyConsistent,
    };
    return orderings[given];
}

static LLVMAtomicRMWBinOp update_operation(uint32_t operation) {
    bool is_signed = operation & IR_ATOMIC_SIGNED;
    switch (operation & ~(uint32_t)IR_ATOMIC_SIGNED) {
    case TN_ATOMIC_ADD: return LLVMAtomicRMWBinOpAdd;
    case TN_ATOMIC_SUB: return LLVMAtomicRMWBinOpSub;
    case TN_ATOMIC_AND: return LLVMAtomicRMWBinOpAnd;
    case TN_ATOMIC_NAND: return LLVMAtomicRMWBinOpNand;
    case TN_ATOMIC_OR: return LLVMAtomicRMWBinOpOr;
    case TN_ATOMIC_XOR: return LLVMAtomicRMWBinOpXor;
    case TN_ATOMIC_MIN: return is_signed ? LLVMAtomicRMWBinOpMin : LLVMAtomicRMWBinOpUMin;
    case TN_ATOMIC_MAX: return is_signed ? LLVMAtomicRMWBinOpMax : LLVMAtomicRMWBinOpUMax;
    default: return LLVMAtomicRMWBinOpXchg;
    }
}

/* LLVM aligns updates and exchanges to their size by itself. */
static LLVMValueRef make_atomic(Body *body, LLVMValueRef access, const IrInstruction *in) {
    llvm.SetAlignment(access, machine_size(in->type, body->emitter->target->facts.pointer_size));
    llvm.SetOrdering(access, ordering(ir_ordering(in)));
    return keep_volatile(access, in);
}

LLVMValueRef llvm_emit_atomic(Body *body, const IrInstruction *in) {
    LLVMBuilderRef builder = body->builder;
    if (in->op == IR_FENCE)
        return in->flags == TN_RELAXED
                   ? NULL
                   : llvm.BuildFence(builder, ordering(ir_ordering(in)), false, "");
    LLVMValueRef address = llvm_value(body, in->a);
    if (in->op == IR_ATOMIC_LOAD)
        return make_atomic(
            body, llvm.BuildLoad2(builder, llvm_type(body->emitter, in->type), address, ""), in);
    LLVMValueRef operand = llvm_value(body, in->b);
    if (in->op == IR_ATOMIC_STORE)
        return make_atomic(body, llvm.BuildStore(builder, operand, address), in);
    if (in->op == IR_ATOMIC_UPDATE)
        return keep_volatile(llvm.BuildAtomicRMW(builder, update_operation(in->c), address, operand,
                                                 ordering(ir_ordering(in)), false),
                             in);
    LLVMValueRef outcome = llvm.BuildAtomicCmpXchg(
        builder, address, operand, llvm_value(body, in->c), ordering(ir_ordering(in)),
        ordering(ir_failure_ordering(in)), false);
    return llvm.BuildExtractValue(builder, keep_volatile(outcome, in), 0, "");
}
