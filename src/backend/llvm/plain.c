/* Simpler forms of the operations that LLVM's fast instruction selector for x86-64 gives up on.
 * Giving up is dear: the slow selector then takes all of the block before that instruction.
 *
 * Nothing here helps i128, long double, vectors, thread-locals or atomics, which the fast
 * selector cannot express at all. */
#include "backend/llvm/body.h"
#include "ir/stand_in.h"

#include <stdio.h>

static LLVMValueRef apply(Body *body, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    return llvm.BuildBinOp(body->builder, opcode, a, b, "");
}

static LLVMValueRef convert(Body *body, LLVMOpcode opcode, LLVMValueRef value, Machine to) {
    return llvm.BuildCast(body->builder, opcode, value, body->emitter->scalars[to], "");
}

/* ---- Bools and bytes ---- */

static LLVMValueRef compare_bools(Body *body, const IrInstruction *in) {
    LLVMValueRef a = llvm_value(body, in->a), b = llvm_value(body, in->b);
    LLVMValueRef differ = apply(body, LLVMXor, a, b);
    return in->flags == IR_NE
               ? differ
               : apply(body, LLVMXor, differ, llvm_integer(body->emitter, MACHINE_BOOL, 1));
}

/* There is no conditional move of a byte. */
static LLVMValueRef select_narrow(Body *body, const IrInstruction *in) {
    LLVMValueRef if_true = convert(body, LLVMZExt, llvm_value(body, in->b), MACHINE_I32);
    LLVMValueRef if_false = convert(body, LLVMZExt, llvm_value(body, in->c), MACHINE_I32);
    return convert(body, LLVMTrunc,
                   llvm.BuildSelect(body->builder, llvm_value(body, in->a), if_true, if_false, ""),
                   in->type);
}

/* ---- Calls ---- */

void llvm_forget_library_function(Body *body, const char *name) {
    char key[64];
    snprintf(key, sizeof key, "no-builtin-%s", name);
    llvm_add_text_attribute(body->emitter, body->function, key, "");
}

/* Calls a function of C's library with the instruction's operands. */
static LLVMValueRef call_library(Body *body, const char *name, const IrInstruction *in,
                                 Machine result) {
    llvm_forget_library_function(body, name);
    return llvm_call_helper(body, name, in, result);
}

static LLVMValueRef call_math(Body *body, const IrInstruction *in) {
    char name[HELPER_NAME_SIZE];
    math_helper_name(name, ir_math_name(ir_math_function(in)), in->type);
    return call_library(body, name, in, in->type);
}

/* ---- Choosing a form ---- */

/* The machine converts only signed integers, of 32 and 64 bits. */
static bool lacks_conversion(bool is_signed, Machine integer, Machine real) {
    return machine_is_in(real, MACHINE_SMALL_FLOATS) &&
           machine_is_in(integer, MACHINE_SMALL_INTEGERS) &&
           (!is_signed || machine_is_narrower(integer, MACHINE_I32));
}

bool llvm_fast_selector_lacks(const void *data, const IrInstruction *in, Machine operand) {
    (void)data;
    if (machine_lanes(operand)) return false;
    switch (in->op) {
    case IR_UNSIGNED_TO_FLOAT:
    case IR_SIGNED_TO_FLOAT:
        return lacks_conversion(in->op == IR_SIGNED_TO_FLOAT, operand, in->type);
    case IR_FLOAT_TO_UNSIGNED:
    case IR_FLOAT_TO_SIGNED:
        return lacks_conversion(in->op == IR_FLOAT_TO_SIGNED, in->type, operand);
    case IR_MATH: return ir_is_extreme(in);
    default: return machine_is_in(in->type, MACHINE_SMALL_INTEGERS | MACHINE_SMALL_FLOATS);
    }
}

LLVMValueRef llvm_emit_plain_form(Body *body, const IrInstruction *in) {
    if (in->op == IR_SELECT && (in->type == MACHINE_BOOL || in->type == MACHINE_I8))
        return select_narrow(body, in);
    if (in->op == IR_MATH && machine_is_in(in->type, MACHINE_SMALL_FLOATS))
        return call_math(body, in);
    if (in->op == IR_COMPARE && llvm_machine_of(body, in->a) == MACHINE_BOOL)
        return compare_bools(body, in);
    if (in->op == IR_COPY && in->flags & IR_MAY_OVERLAP)
        return call_library(body, "memmove", in, MACHINE_POINTER);
    return NULL;
}
