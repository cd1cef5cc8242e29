#include "backend/llvm/reduction.h"

#include "types/constant.h"

/* LLVM's sum or product of floats goes on from a first value, which here changes nothing. */
static LLVMValueRef reduce_floats(Body *body, const IrInstruction *in, LLVMValueRef vector) {
    bool adds = in->b == IR_FLOAT_ADD;
    uint128 first = constant_float_bits(adds ? -0.0 : 1, machine_bits(in->type));
    LLVMValueRef arguments[] = {llvm_scalar(body->emitter, in->type, first), vector};
    LLVMValueRef value =
        llvm_intrinsic(body, adds ? "llvm.vector.reduce.fadd" : "llvm.vector.reduce.fmul",
                       llvm.TypeOf(vector), arguments, COUNT_OF(arguments));
    if (in->flags & IR_FAST_MATH) llvm.SetFastMathFlags(value, LLVMFastMathAll);
    return value;
}

static LLVMValueRef reduce_integers(Body *body, IrOp op, LLVMValueRef vector) {
    static const char *const names[IR_OP_COUNT] = {
        [IR_ADD] = "llvm.vector.reduce.add",         [IR_MUL] = "llvm.vector.reduce.mul",
        [IR_AND] = "llvm.vector.reduce.and",         [IR_OR] = "llvm.vector.reduce.or",
        [IR_XOR] = "llvm.vector.reduce.xor",         [IR_MIN_UNSIGNED] = "llvm.vector.reduce.umin",
        [IR_MIN_SIGNED] = "llvm.vector.reduce.smin", [IR_MAX_UNSIGNED] = "llvm.vector.reduce.umax",
        [IR_MAX_SIGNED] = "llvm.vector.reduce.smax",
    };
    return llvm_intrinsic(body, names[op], llvm.TypeOf(vector), &vector, 1);
}

LLVMValueRef llvm_emit_reduction(Body *body, const IrInstruction *in) {
    LLVMValueRef vector = llvm_value(body, in->a);
    return machine_is_float(in->type) ? reduce_floats(body, in, vector)
                                      : reduce_integers(body, in->b, vector);
}

/* The least of the true lanes' numbers, with the last number standing for each false one. */
LLVMValueRef llvm_emit_first_where(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    uint32_t count = machine_lanes(llvm_machine_of(body, in->a));
    Machine number = machine_integer(floor_log2(count - 1) + 1);
    LLVMValueRef *own = ARENA_ARRAY(&e->scratch, LLVMValueRef, 2 * (size_t)count);
    LLVMValueRef *last = own + count;
    for (uint32_t i = 0; i < count; i++) {
        own[i] = llvm_integer(e, number, i);
        last[i] = llvm_integer(e, number, count - 1);
    }
    LLVMValueRef numbers =
        llvm.BuildSelect(body->builder, llvm_value(body, in->a), llvm.ConstVector(own, count),
                         llvm.ConstVector(last, count), "");
    return llvm.BuildExtractElement(body->builder, llvm_value(body, in->b),
                                    reduce_integers(body, IR_MIN_UNSIGNED, numbers), "");
}
