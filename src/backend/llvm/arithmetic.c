/* Operations on values: integers, floats, comparisons, casts and lanes. */
#include "backend/llvm/reduction.h"
#include "ir/stand_in.h"

static const LLVMOpcode opcodes[IR_OP_COUNT] = {
    [IR_ADD] = LLVMAdd,
    [IR_SUB] = LLVMSub,
    [IR_MUL] = LLVMMul,
    [IR_AND] = LLVMAnd,
    [IR_OR] = LLVMOr,
    [IR_XOR] = LLVMXor,
    [IR_SHL] = LLVMShl,
    [IR_SHR_UNSIGNED] = LLVMLShr,
    [IR_SHR_SIGNED] = LLVMAShr,
    [IR_DIV_UNSIGNED] = LLVMUDiv,
    [IR_DIV_SIGNED] = LLVMSDiv,
    [IR_REM_UNSIGNED] = LLVMURem,
    [IR_REM_SIGNED] = LLVMSRem,
    [IR_FLOAT_ADD] = LLVMFAdd,
    [IR_FLOAT_SUB] = LLVMFSub,
    [IR_FLOAT_MUL] = LLVMFMul,
    [IR_FLOAT_DIV] = LLVMFDiv,
    [IR_TRUNCATE] = LLVMTrunc,
    [IR_ZERO_EXTEND] = LLVMZExt,
    [IR_SIGN_EXTEND] = LLVMSExt,
    [IR_UNSIGNED_TO_FLOAT] = LLVMUIToFP,
    [IR_SIGNED_TO_FLOAT] = LLVMSIToFP,
    [IR_FLOAT_TO_UNSIGNED] = LLVMFPToUI,
    [IR_FLOAT_TO_SIGNED] = LLVMFPToSI,
};

static LLVMValueRef emit_binary(Body *body, LLVMOpcode opcode, const IrInstruction *in) {
    LLVMValueRef left = llvm_value(body, in->a), right = llvm_value(body, in->b);
    return llvm.BuildBinOp(body->builder, opcode, left, right, "");
}

/* An intrinsic on the instruction's first `count` operands. */
static LLVMValueRef emit_intrinsic(Body *body, const char *name, const IrInstruction *in,
                                   unsigned count) {
    LLVMValueRef arguments[3];
    for (unsigned i = 0; i < count; i++) arguments[i] = llvm_value(body, in->operands[i]);
    return llvm_intrinsic(body, name, llvm_type(body->emitter, in->type), arguments, count);
}

/* ---- Integers ---- */

/* Constant operands fold to a constant, which takes no flags. */
static LLVMValueRef add_promises(LLVMValueRef value, const IrInstruction *in) {
    if (!in->flags || !llvm.IsAInstruction(value)) return value;
    switch (in->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_SHL:
        llvm.SetNUW(value, (in->flags & IR_NO_UNSIGNED_WRAP) != 0);
        llvm.SetNSW(value, (in->flags & IR_NO_SIGNED_WRAP) != 0);
        break;
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED:
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED: llvm.SetExact(value, (in->flags & IR_EXACT) != 0); break;
    default: break;
    }
    return value;
}

static LLVMValueRef in_every_lane(Emitter *e, Machine type, uint64_t number) {
    LLVMValueRef scalar = llvm_integer(e, machine_lane(type), number);
    uint32_t count = machine_lanes(type);
    if (count < 2) return scalar;
    LLVMValueRef *lanes = ARENA_ARRAY(&e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++) lanes[i] = scalar;
    return llvm.ConstVector(lanes, count);
}

/* A count past the width would give poison, which unlike an undefined value spreads to all that is
 * packed with it. Most machines mask the count anyway, and LLVM knows that. */
static LLVMValueRef emit_shift(Body *body, const IrInstruction *in) {
    uint32_t width = 8 * machine_size(machine_lane(in->type), 0);
    LLVMValueRef count = llvm.BuildBinOp(body->builder, LLVMAnd, llvm_value(body, in->b),
                                         in_every_lane(body->emitter, in->type, width - 1), "");
    return llvm.BuildBinOp(body->builder, opcodes[in->op], llvm_value(body, in->a), count, "");
}

static LLVMValueRef emit_rotation(Body *body, const char *name, const IrInstruction *in) {
    LLVMValueRef value = llvm_value(body, in->a);
    LLVMValueRef arguments[] = {value, value, llvm_value(body, in->b)};
    return llvm_intrinsic(body, name, llvm.TypeOf(value), arguments, COUNT_OF(arguments));
}

/* These intrinsics are told that their edge case, zero or the lowest number, is no poison. */
static LLVMValueRef emit_total(Body *body, const char *name, const IrInstruction *in) {
    LLVMValueRef value = llvm_value(body, in->a);
    LLVMValueRef is_poison = llvm_integer(body->emitter, MACHINE_BOOL, 0);
    LLVMValueRef arguments[] = {value, is_poison};
    return llvm_intrinsic(body, name, llvm.TypeOf(value), arguments, COUNT_OF(arguments));
}

/* For this LLVM would call __muloti4, which libgcc lacks. So the magnitudes are multiplied, and
 * compared with the largest that the product's sign allows. */
static LLVMValueRef wide_product_overflows(Body *body, LLVMValueRef a, LLVMValueRef b) {
    Emitter *e = body->emitter;
    LLVMBuilderRef builder = body->builder;
    LLVMTypeRef type = e->scalars[MACHINE_I128];
    LLVMValueRef least_is_poison = llvm_integer(e, MACHINE_BOOL, 0);
    LLVMValueRef magnitudes[] = {
        llvm_intrinsic(body, "llvm.abs", type, (LLVMValueRef[]){a, least_is_poison}, 2),
        llvm_intrinsic(body, "llvm.abs", type, (LLVMValueRef[]){b, least_is_poison}, 2)};
    LLVMValueRef pair = llvm_intrinsic(body, "llvm.umul.with.overflow", type, magnitudes, 2);
    LLVMValueRef signs = llvm.BuildBinOp(builder, LLVMXor, a, b, "");
    LLVMValueRef is_negative =
        llvm.BuildBinOp(builder, LLVMLShr, signs, llvm_integer(e, MACHINE_I128, 127), "");
    LLVMValueRef largest = llvm.BuildBinOp(builder, LLVMAdd, is_negative,
                                           llvm_scalar(e, MACHINE_I128, low_bits(127)), "");
    LLVMValueRef magnitude = llvm.BuildExtractValue(builder, pair, 0, "");
    LLVMValueRef is_beyond = llvm.BuildICmp(builder, LLVMIntUGT, magnitude, largest, "");
    return llvm.BuildBinOp(builder, LLVMOr, is_beyond, llvm.BuildExtractValue(builder, pair, 1, ""),
                           "");
}

/* The OVERFLOWED that follows gets its value here too. */
static LLVMValueRef emit_overflowing(Body *body, const IrInstruction *in) {
    static const char *const names[][2] = {
        [IR_ADD_OVERFLOW] = {"llvm.uadd.with.overflow", "llvm.sadd.with.overflow"},
        [IR_SUB_OVERFLOW] = {"llvm.usub.with.overflow", "llvm.ssub.with.overflow"},
        [IR_MUL_OVERFLOW] = {"llvm.umul.with.overflow", "llvm.smul.with.overflow"},
    };
    LLVMValueRef *overflowed = &body->values[in + 1 - body->ir->instructions];
    if (in->op == IR_MUL_OVERFLOW && in->type == MACHINE_I128 && in->flags) {
        *overflowed =
            wide_product_overflows(body, llvm_value(body, in->a), llvm_value(body, in->b));
        return emit_binary(body, LLVMMul, in);
    }
    LLVMValueRef pair = emit_intrinsic(body, names[in->op][in->flags], in, 2);
    LLVMValueRef result = llvm.BuildExtractValue(body->builder, pair, 0, "");
    *overflowed = llvm.BuildExtractValue(body->builder, pair, 1, "");
    return result;
}

LLVMValueRef llvm_emit_integer(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: return add_promises(emit_shift(body, in), in);
    case IR_ROTATE_LEFT: return emit_rotation(body, "llvm.fshl", in);
    case IR_ROTATE_RIGHT: return emit_rotation(body, "llvm.fshr", in);
    case IR_LEADING_ZEROS: return emit_total(body, "llvm.ctlz", in);
    case IR_TRAILING_ZEROS: return emit_total(body, "llvm.cttz", in);
    case IR_POPULATION: return emit_intrinsic(body, "llvm.ctpop", in, 1);
    case IR_BYTE_SWAP: return emit_intrinsic(body, "llvm.bswap", in, 1);
    case IR_MIN_UNSIGNED: return emit_intrinsic(body, "llvm.umin", in, 2);
    case IR_MIN_SIGNED: return emit_intrinsic(body, "llvm.smin", in, 2);
    case IR_MAX_UNSIGNED: return emit_intrinsic(body, "llvm.umax", in, 2);
    case IR_MAX_SIGNED: return emit_intrinsic(body, "llvm.smax", in, 2);
    case IR_ADD_SATURATING:
        return emit_intrinsic(body, in->flags ? "llvm.sadd.sat" : "llvm.uadd.sat", in, 2);
    case IR_SUB_SATURATING:
        return emit_intrinsic(body, in->flags ? "llvm.ssub.sat" : "llvm.usub.sat", in, 2);
    case IR_ABS: return emit_total(body, "llvm.abs", in);
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_MUL_OVERFLOW: return emit_overflowing(body, in);
    case IR_OVERFLOWED: return body->values[in - body->ir->instructions];
    default: return add_promises(emit_binary(body, opcodes[in->op], in), in);
    }
}

/* ---- Floats ---- */

static LLVMValueRef emit_math(Body *body, const IrInstruction *in) {
    static const char *const unary[IR_MATH_COUNT] = {
        [IR_MATH_FLOOR] = "llvm.floor", [IR_MATH_CEIL] = "llvm.ceil",
        [IR_MATH_TRUNC] = "llvm.trunc", [IR_MATH_ROUND] = "llvm.round",
        [IR_MATH_SIN] = "llvm.sin",     [IR_MATH_COS] = "llvm.cos",
        [IR_MATH_TAN] = "llvm.tan",     [IR_MATH_EXP] = "llvm.exp",
        [IR_MATH_EXP2] = "llvm.exp2",   [IR_MATH_LOG] = "llvm.log",
        [IR_MATH_LOG2] = "llvm.log2",   [IR_MATH_LOG10] = "llvm.log10",
    };
    IrMath function = ir_math_function(in);
    switch (function) {
    case IR_MATH_REMAINDER: return emit_binary(body, LLVMFRem, in);
    case IR_MATH_MIN: return emit_intrinsic(body, "llvm.minnum", in, 2);
    case IR_MATH_MAX: return emit_intrinsic(body, "llvm.maxnum", in, 2);
    case IR_MATH_MULTIPLY_ADD: return emit_intrinsic(body, "llvm.fma", in, 3);
    default: return emit_intrinsic(body, unary[function], in, 1);
    }
}

static LLVMValueRef emit_exact_float(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_FLOAT_NEGATE: return llvm.BuildFNeg(body->builder, llvm_value(body, in->a), "");
    case IR_FLOAT_ABS: return emit_intrinsic(body, "llvm.fabs", in, 1);
    case IR_FLOAT_SQRT: return emit_intrinsic(body, "llvm.sqrt", in, 1);
    case IR_MATH: return emit_math(body, in);
    default: return emit_binary(body, opcodes[in->op], in);
    }
}

LLVMValueRef llvm_emit_float(Body *body, const IrInstruction *in) {
    LLVMValueRef value = emit_exact_float(body, in);
    if (in->flags & IR_FAST_MATH && llvm.IsAInstruction(value))
        llvm.SetFastMathFlags(value, LLVMFastMathAll);
    return value;
}

/* ---- Comparing and choosing ---- */

LLVMValueRef llvm_emit_choice(Body *body, const IrInstruction *in) {
    static const uint8_t predicates[] = {
        [IR_EQ] = LLVMIntEQ,           [IR_NE] = LLVMIntNE,           [IR_UNSIGNED_LT] = LLVMIntULT,
        [IR_UNSIGNED_LE] = LLVMIntULE, [IR_UNSIGNED_GT] = LLVMIntUGT, [IR_UNSIGNED_GE] = LLVMIntUGE,
        [IR_SIGNED_LT] = LLVMIntSLT,   [IR_SIGNED_LE] = LLVMIntSLE,   [IR_SIGNED_GT] = LLVMIntSGT,
        [IR_SIGNED_GE] = LLVMIntSGE,   [IR_FLOAT_EQ] = LLVMRealOEQ,   [IR_FLOAT_NE] = LLVMRealUNE,
        [IR_FLOAT_LT] = LLVMRealOLT,   [IR_FLOAT_LE] = LLVMRealOLE,   [IR_FLOAT_GT] = LLVMRealOGT,
        [IR_FLOAT_GE] = LLVMRealOGE,
    };
    if (in->op == IR_FREEZE) return llvm.BuildFreeze(body->builder, llvm_value(body, in->a), "");
    LLVMValueRef a = llvm_value(body, in->a), b = llvm_value(body, in->b);
    if (in->op == IR_SELECT)
        return llvm.BuildSelect(body->builder, a, b, llvm_value(body, in->c), "");
    if (ir_predicates[in->flags].is_float)
        return llvm.BuildFCmp(body->builder, (LLVMRealPredicate)predicates[in->flags], a, b, "");
    return llvm.BuildICmp(body->builder, (LLVMIntPredicate)predicates[in->flags], a, b, "");
}

/* ---- Casts ---- */

static LLVMOpcode cast_opcode(IrOp op, Machine from, Machine to) {
    if (op == IR_FLOAT_RESIZE) return machine_is_narrower(from, to) ? LLVMFPExt : LLVMFPTrunc;
    if (op != IR_BIT_CAST) return opcodes[op];
    if (from == MACHINE_POINTER) return LLVMPtrToInt;
    return to == MACHINE_POINTER ? LLVMIntToPtr : LLVMBitCast;
}

/* LLVM would join it to a conversion from or to an f16, whose helper only libgcc has. */
static LLVMValueRef convert_by_helper(Body *body, const IrInstruction *in, Machine real) {
    char name[HELPER_NAME_SIZE];
    integer_helper_name(name, in->op, MACHINE_I128, real);
    return llvm_call_helper(body, name, in, in->type);
}

LLVMValueRef llvm_emit_cast(Body *body, const IrInstruction *in) {
    Machine from = llvm_machine_of(body, in->a);
    LLVMOpcode opcode = cast_opcode(in->op, from, in->type);
    if (body->emitter->target->object_format == OBJECT_MACHO && in->op != IR_BIT_CAST) {
        if (from == MACHINE_I128 && machine_is_float(in->type))
            return convert_by_helper(body, in, in->type);
        if (in->type == MACHINE_I128 && machine_is_float(from))
            return convert_by_helper(body, in, from);
    }
    LLVMValueRef value = llvm.BuildCast(body->builder, opcode, llvm_value(body, in->a),
                                        llvm_type(body->emitter, in->type), "");
    bool may_be_poison = opcode == LLVMFPToUI || opcode == LLVMFPToSI;
    return may_be_poison ? llvm.BuildFreeze(body->builder, value, "") : value;
}

/* ---- Lanes ---- */

static LLVMValueRef emit_splat(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    if (machine_lanes(in->type) == 1) return llvm_value(body, in->a);
    LLVMValueRef empty = llvm.GetPoison(llvm_type(e, in->type));
    LLVMValueRef first = llvm.BuildInsertElement(body->builder, empty, llvm_value(body, in->a),
                                                 llvm_integer(e, MACHINE_I32, 0), "");
    LLVMTypeRef mask = llvm_type(e, machine_vector(MACHINE_I32, machine_lanes(in->type)));
    return llvm.BuildShuffleVector(body->builder, first, empty, llvm.ConstNull(mask), "");
}

static LLVMValueRef emit_shuffle(Body *body, const IrInstruction *in) {
    Emitter *e = body->emitter;
    uint32_t count = machine_lanes(in->type);
    LLVMValueRef *lanes = ARENA_ARRAY(&e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = llvm_integer(e, MACHINE_I32, body->ir->operands[in->c + i]);
    Machine source = llvm_machine_of(body, in->a);
    LLVMValueRef a = llvm_to_exact(body, llvm_value(body, in->a), source);
    LLVMValueRef b = llvm_to_exact(body, llvm_value(body, in->b), source);
    LLVMValueRef picked =
        llvm.BuildShuffleVector(body->builder, a, b, llvm.ConstVector(lanes, count), "");
    return llvm_from_exact(body, picked, in->type);
}

LLVMValueRef llvm_emit_lanes(Body *body, const IrInstruction *in) {
    if (in->op == IR_REDUCE) return llvm_emit_reduction(body, in);
    if (in->op == IR_FIRST_WHERE) return llvm_emit_first_where(body, in);
    if (in->op == IR_SPLAT) return emit_splat(body, in);
    if (in->op == IR_SHUFFLE) return emit_shuffle(body, in);
    if (machine_lanes(llvm_machine_of(body, in->a)) == 1)
        return llvm_value(body, in->op == IR_EXTRACT ? in->a : in->c);
    LLVMValueRef vector = llvm_value(body, in->a);
    LLVMValueRef lane = llvm_integer(body->emitter, MACHINE_I32, in->b);
    if (in->op == IR_EXTRACT) return llvm.BuildExtractElement(body->builder, vector, lane, "");
    return llvm.BuildInsertElement(body->builder, vector, llvm_value(body, in->c), lane, "");
}
