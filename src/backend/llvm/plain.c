/* Simpler forms of the operations that LLVM's fast instruction selector for x86-64 gives up on.
 * Giving up is dear: the slow selector then takes all of the block before that instruction.
 *
 * Nothing here helps i128, long double, vectors, thread-locals or atomics, which the fast
 * selector cannot express at all. */
#include "backend/llvm/body.h"

#include <stdio.h>

static bool is_small_integer(Machine type) {
    return type >= MACHINE_I8 && type <= MACHINE_I64;
}

static bool is_small_float(Machine type) {
    return type == MACHINE_F32 || type == MACHINE_F64;
}

static LLVMValueRef apply(Body *body, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b) {
    return llvm.BuildBinOp(body->builder, opcode, a, b, "");
}

/* The number is cut to the width of `a`. */
static LLVMValueRef apply_number(Body *body, LLVMOpcode opcode, LLVMValueRef a, uint64_t number) {
    LLVMTypeRef type = llvm.TypeOf(a);
    number &= (uint64_t)low_bits(llvm.GetIntTypeWidth(type));
    return apply(body, opcode, a, llvm.ConstInt(type, number, false));
}

static LLVMValueRef convert(Body *body, LLVMOpcode opcode, LLVMValueRef value, Machine to) {
    return llvm.BuildCast(body->builder, opcode, value, body->emitter->scalars[to], "");
}

static LLVMValueRef choose(Body *body, LLVMValueRef condition, LLVMValueRef a, LLVMValueRef b) {
    return llvm.BuildSelect(body->builder, condition, a, b, "");
}

/* ---- Bits ---- */

static LLVMValueRef rotate(Body *body, const IrInstruction *in) {
    bool left = in->op == IR_ROTATE_LEFT;
    uint32_t mask = machine_integer_bits(in->type) - 1;
    LLVMValueRef value = llvm_value(body, in->a), count = llvm_value(body, in->b);
    LLVMValueRef back = apply(body, LLVMSub, llvm_integer(body->emitter, in->type, 0), count);
    LLVMValueRef kept =
        apply(body, left ? LLVMShl : LLVMLShr, value, apply_number(body, LLVMAnd, count, mask));
    LLVMValueRef wrapped =
        apply(body, left ? LLVMLShr : LLVMShl, value, apply_number(body, LLVMAnd, back, mask));
    return apply(body, LLVMOr, kept, wrapped);
}

/* The lower run of each pair of runs of `width` bits: 0x55..., 0x33..., 0x0f... and so on. */
static uint64_t lower_runs(uint32_t width) {
    return UINT64_MAX / (((uint64_t)1 << width) + 1);
}

static LLVMValueRef upper_runs_lowered(Body *body, LLVMValueRef value, uint32_t width) {
    return apply_number(body, LLVMAnd, apply_number(body, LLVMLShr, value, width),
                        lower_runs(width));
}

/* Sums within bytes, and then a multiplication sums the bytes into the top one. */
static LLVMValueRef population(Body *body, LLVMValueRef value, uint32_t bits) {
    for (uint32_t width = 1; width < 8; width *= 2) {
        LLVMValueRef upper = upper_runs_lowered(body, value, width);
        value = apply(body, LLVMAdd, apply_number(body, LLVMAnd, value, lower_runs(width)), upper);
    }
    return apply_number(body, LLVMLShr, apply_number(body, LLVMMul, value, UINT64_MAX / UINT8_MAX),
                        bits - 8);
}

static LLVMValueRef count_bits(Body *body, const IrInstruction *in) {
    uint32_t bits = machine_integer_bits(in->type);
    LLVMValueRef value = llvm_value(body, in->a);
    if (in->op == IR_TRAILING_ZEROS) {
        LLVMValueRef inverse = apply_number(body, LLVMXor, value, UINT64_MAX);
        value = apply(body, LLVMAnd, inverse, apply_number(body, LLVMSub, value, 1));
    } else if (in->op == IR_LEADING_ZEROS) {
        for (uint32_t width = 1; width < bits; width *= 2)
            value = apply(body, LLVMOr, value, apply_number(body, LLVMLShr, value, width));
        value = apply_number(body, LLVMXor, value, UINT64_MAX);
    }
    return population(body, value, bits);
}

static LLVMValueRef swap_bytes(Body *body, const IrInstruction *in) {
    LLVMValueRef value = llvm_value(body, in->a);
    for (uint32_t width = 8; width < machine_integer_bits(in->type); width *= 2) {
        LLVMValueRef upper = upper_runs_lowered(body, value, width);
        LLVMValueRef lower = apply_number(body, LLVMAnd, value, lower_runs(width));
        value = apply(body, LLVMOr, apply_number(body, LLVMShl, lower, width), upper);
    }
    return value;
}

/* ---- Bools and bytes ---- */

static LLVMValueRef compare_bools(Body *body, const IrInstruction *in) {
    LLVMValueRef a = llvm_value(body, in->a), b = llvm_value(body, in->b);
    LLVMValueRef differ = apply(body, LLVMXor, a, b);
    return in->flags == IR_NE ? differ : apply_number(body, LLVMXor, differ, 1);
}

/* There is no conditional move of a byte. */
static LLVMValueRef select_narrow(Body *body, const IrInstruction *in) {
    LLVMValueRef if_true = convert(body, LLVMZExt, llvm_value(body, in->b), MACHINE_I32);
    LLVMValueRef if_false = convert(body, LLVMZExt, llvm_value(body, in->c), MACHINE_I32);
    return convert(body, LLVMTrunc, choose(body, llvm_value(body, in->a), if_true, if_false),
                   in->type);
}

/* ---- Conversions. The machine has only the signed ones, of 32 and 64 bits. ---- */

/* A number with its top bit set is halved first, keeping its lowest bit for the rounding. */
static LLVMValueRef from_u64(Body *body, LLVMValueRef value, Machine to) {
    LLVMValueRef half = apply_number(body, LLVMLShr, value, 1);
    half = apply(body, LLVMOr, half, apply_number(body, LLVMAnd, value, 1));
    half = convert(body, LLVMSIToFP, half, to);
    LLVMValueRef large = apply(body, LLVMFAdd, half, half);
    LLVMValueRef small = convert(body, LLVMSIToFP, value, to);
    LLVMValueRef zero = llvm_integer(body->emitter, MACHINE_I64, 0);
    return choose(body, llvm.BuildICmp(body->builder, LLVMIntSLT, value, zero, ""), large, small);
}

static LLVMValueRef to_u64(Body *body, LLVMValueRef value) {
    LLVMValueRef limit = llvm.ConstReal(llvm.TypeOf(value), 0x1p63);
    LLVMValueRef small = convert(body, LLVMFPToSI, value, MACHINE_I64);
    LLVMValueRef large =
        convert(body, LLVMFPToSI, apply(body, LLVMFSub, value, limit), MACHINE_I64);
    large = apply_number(body, LLVMXor, large, (uint64_t)1 << 63);
    return choose(body, llvm.BuildFCmp(body->builder, LLVMRealOLT, value, limit, ""), small, large);
}

static LLVMValueRef integer_to_float(Body *body, const IrInstruction *in) {
    Machine from = llvm_machine_of(body, in->a);
    bool is_signed = in->op == IR_SIGNED_TO_FLOAT;
    if (!is_small_integer(from) || (is_signed && from >= MACHINE_I32)) return NULL;
    LLVMValueRef value = llvm_value(body, in->a);
    if (from == MACHINE_I64) return from_u64(body, value, in->type);
    value = convert(body, is_signed ? LLVMSExt : LLVMZExt, value, MACHINE_I64);
    return convert(body, LLVMSIToFP, value, in->type);
}

static LLVMValueRef float_to_integer(Body *body, const IrInstruction *in) {
    if (!is_small_float(llvm_machine_of(body, in->a)) ||
        (in->op == IR_FLOAT_TO_SIGNED && in->type >= MACHINE_I32))
        return NULL;
    LLVMValueRef value = llvm_value(body, in->a);
    if (in->type == MACHINE_I64) return to_u64(body, value);
    return convert(body, LLVMTrunc, convert(body, LLVMFPToSI, value, MACHINE_I64), in->type);
}

/* ---- Floats ---- */

static LLVMValueRef absolute(Body *body, const IrInstruction *in) {
    Machine integer = in->type == MACHINE_F32 ? MACHINE_I32 : MACHINE_I64;
    LLVMValueRef bits = convert(body, LLVMBitCast, llvm_value(body, in->a), integer);
    bits = apply_number(body, LLVMAnd, bits, (uint64_t)low_bits(machine_integer_bits(integer) - 1));
    return convert(body, LLVMBitCast, bits, in->type);
}

static LLVMValueRef extreme(Body *body, const IrInstruction *in, LLVMRealPredicate beyond) {
    LLVMValueRef a = llvm_value(body, in->a), b = llvm_value(body, in->b);
    LLVMValueRef further = choose(body, llvm.BuildFCmp(body->builder, beyond, b, a, ""), b, a);
    return choose(body, llvm.BuildFCmp(body->builder, LLVMRealUNO, a, a, ""), b, further);
}

void llvm_forget_library_function(Body *body, const char *name) {
    char key[64];
    snprintf(key, sizeof key, "no-builtin-%s", name);
    llvm_add_text_attribute(body->emitter, body->function, key, "");
}

/* Calls a function of C's library with the instruction's operands. */
static LLVMValueRef call_library(Body *body, const char *name, const IrInstruction *in,
                                 Machine result) {
    llvm_forget_library_function(body, name);
    LLVMValueRef arguments[3];
    LLVMTypeRef types[3];
    unsigned count = 0;
    for (; count < COUNT_OF(arguments) && in->operands[count]; count++) {
        arguments[count] = llvm_value(body, in->operands[count]);
        types[count] = llvm.TypeOf(arguments[count]);
    }
    LLVMTypeRef type = llvm.FunctionType(body->emitter->scalars[result], types, count, false);
    return llvm.BuildCall2(body->builder, type, llvm_library_function(body->emitter, name, type),
                           arguments, count, "");
}

static LLVMValueRef call_math(Body *body, const IrInstruction *in) {
    IrMath function = (IrMath)(in->flags & ~IR_FAST_MATH);
    if (function == IR_MATH_MIN) return extreme(body, in, LLVMRealOLT);
    if (function == IR_MATH_MAX) return extreme(body, in, LLVMRealOGT);
    char name[16];
    snprintf(name, sizeof name, "%s%s", ir_math_name(function), in->type == MACHINE_F32 ? "f" : "");
    return call_library(body, name, in, in->type);
}

/* ---- Choosing a form ---- */

static LLVMValueRef plain_integer(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: return rotate(body, in);
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION: return count_bits(body, in);
    case IR_BYTE_SWAP: return swap_bytes(body, in);
    case IR_FLOAT_TO_UNSIGNED:
    case IR_FLOAT_TO_SIGNED: return float_to_integer(body, in);
    default: return NULL;
    }
}

static LLVMValueRef plain_float(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_UNSIGNED_TO_FLOAT:
    case IR_SIGNED_TO_FLOAT: return integer_to_float(body, in);
    case IR_FLOAT_ABS: return absolute(body, in);
    case IR_MATH: return call_math(body, in);
    default: return NULL;
    }
}

LLVMValueRef llvm_emit_plain_form(Body *body, const IrInstruction *in) {
    if (in->op == IR_SELECT && in->type <= MACHINE_I8) return select_narrow(body, in);
    if (is_small_integer(in->type)) return plain_integer(body, in);
    if (is_small_float(in->type)) return plain_float(body, in);
    if (in->op == IR_COMPARE && llvm_machine_of(body, in->a) == MACHINE_BOOL)
        return compare_bools(body, in);
    if (in->op == IR_COPY && in->flags & IR_MAY_OVERLAP)
        return call_library(body, "memmove", in, MACHINE_POINTER);
    return NULL;
}
