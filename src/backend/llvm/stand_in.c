/* Keeps LLVM from calling a helper whose name the module has taken. Its code generator cannot be
 * told another name, so it must be left no operation that it would do by that helper. */
#include "ir/stand_in.h"

#include "backend/llvm/body.h"

#include <stdio.h>

enum { LONGEST_INLINE_COPY = 128 };

static LLVMValueRef find_helper(Emitter *e, const char *name, LLVMTypeRef type) {
    const StandIn *stand_in = module_stand_in(e->source, name);
    if (stand_in) {
        const Symbol *symbol = stand_in->symbol ? module_symbol(e->source, stand_in->symbol) : NULL;
        if (!symbol || llvm_signature(e, symbol->type->plan)->type != type)
            llvm_stop(TN_ERROR_SYMBOL,
                      "the module has its own '%s', but on %s one of its operations needs the "
                      "library's; make that symbol internal, or rename it",
                      name, e->target->facts.triple);
        return llvm_callee(e, symbol->id);
    }
    LLVMValueRef function = llvm.GetNamedFunction(e->module, name);
    if (function) return function;
    function = llvm.AddFunction(e->module, name, type);
    llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                             llvm_attribute(e, "nobuiltin", 0));
    return function;
}

/* ---- Arithmetic ---- */

static bool is_family_taken(const Emitter *e, const char *family) {
    static const Machine reals[] = {MACHINE_F32, MACHINE_F64, MACHINE_F128};
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        char name[HELPER_NAME_SIZE];
        math_helper_name(name, family, reals[i]);
        if (module_stand_in(e->source, name)) return true;
    }
    return false;
}

static bool is_instruction(const Target *target, IrMath function, Machine type) {
    bool rounds =
        function == IR_MATH_FLOOR || function == IR_MATH_CEIL || function == IR_MATH_TRUNC;
    if (type == MACHINE_F128) return false;
    if (target->architecture == ARCH_WASM32) return rounds;
    return target->architecture == ARCH_AARCH64 &&
           (rounds || function == IR_MATH_ROUND || function == IR_MATH_MULTIPLY_ADD);
}

/* LLVM may narrow an operation to another member of its family, or rewrite it as a relative. */
static bool may_be_captured(const Emitter *e, IrMath function, Machine type) {
    if (is_instruction(e->target, function, type)) return false;
    bool is_wave = function == IR_MATH_SIN || function == IR_MATH_COS || function == IR_MATH_TAN;
    return is_family_taken(e, ir_math_name(function)) ||
           (is_wave && (is_family_taken(e, "sincos") || is_family_taken(e, "tan"))) ||
           (function == IR_MATH_EXP2 && is_family_taken(e, "ldexp"));
}

/* False when LLVM can be left to it. */
static bool name_helper(const Body *body, const IrInstruction *in, char name[HELPER_NAME_SIZE]) {
    const Emitter *e = body->emitter;
    Machine type = machine_lane(in->type);
    switch (in->op) {
    case IR_MATH:
        math_helper_name(name, ir_math_name(ir_math_function(in)), type);
        return may_be_captured(e, ir_math_function(in), type);
    case IR_FLOAT_SQRT:
        math_helper_name(name, "sqrt", in->type);
        return in->type == MACHINE_F128 && module_stand_in(e->source, name);
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED:
    case IR_UNSIGNED_TO_FLOAT:
    case IR_SIGNED_TO_FLOAT:
    case IR_FLOAT_TO_UNSIGNED:
    case IR_FLOAT_TO_SIGNED: {
        Machine from = machine_lane(llvm_machine_of(body, in->a)),
                integer = helped_integer(e->target);
        integer_helper_name(name, in->op, integer, from == integer ? type : from);
        return (from == integer || type == integer) && module_stand_in(e->source, name);
    }
    default: return false;
    }
}

/* With the instruction's operands, or given a `lane` with that lane of each. */
static LLVMValueRef call_with_operands(Body *body, const char *name, const IrInstruction *in,
                                       Machine result, LLVMValueRef lane) {
    LLVMValueRef arguments[3];
    LLVMTypeRef types[3];
    unsigned count = 0;
    for (; count < COUNT_OF(arguments) && in->operands[count]; count++) {
        LLVMValueRef whole = llvm_value(body, in->operands[count]);
        arguments[count] = lane ? llvm.BuildExtractElement(body->builder, whole, lane, "") : whole;
        types[count] = llvm.TypeOf(arguments[count]);
    }
    LLVMTypeRef type = llvm.FunctionType(body->emitter->scalars[result], types, count, false);
    return llvm.BuildCall2(body->builder, type, find_helper(body->emitter, name, type), arguments,
                           count, "");
}

LLVMValueRef llvm_call_helper(Body *body, const char *name, const IrInstruction *in,
                              Machine result) {
    if (machine_lanes(result) <= 1)
        return call_with_operands(body, name, in, machine_lane(result), NULL);
    LLVMValueRef vector = llvm.GetPoison(llvm_type(body->emitter, result));
    for (uint32_t i = 0; i < machine_lanes(result); i++) {
        LLVMValueRef lane = llvm_integer(body->emitter, MACHINE_I32, i);
        LLVMValueRef value = call_with_operands(body, name, in, machine_lane(result), lane);
        vector = llvm.BuildInsertElement(body->builder, vector, value, lane, "");
    }
    return vector;
}

LLVMValueRef llvm_emit_by_stand_in(Body *body, const IrInstruction *in) {
    char name[HELPER_NAME_SIZE];
    return name_helper(body, in, name) ? llvm_call_helper(body, name, in, in->type) : NULL;
}

/* ---- Copies and fills, which the optimiser both removes and makes ---- */

static void expand_in_place(Emitter *e, LLVMValueRef call, const char *helper, bool is_fill) {
    char name[32];
    snprintf(name, sizeof name, "llvm.%s.inline", helper);
    LLVMTypeRef pointer = e->scalars[MACHINE_POINTER], size = llvm.TypeOf(llvm.GetOperand(call, 2));
    LLVMTypeRef overloads[] = {pointer, pointer, size};
    LLVMValueRef intrinsic =
        llvm.GetIntrinsicDeclaration(e->module, llvm.LookupIntrinsicID(name, strlen(name)),
                                     overloads + is_fill, COUNT_OF(overloads) - is_fill);
    llvm.SetOperand(call, llvm.GetNumOperands(call) - 1, intrinsic);
}

static void redirect(Emitter *e, LLVMValueRef call, const StandIn *stand_in) {
    bool is_fill = strcmp(stand_in->helper, "memset") == 0;
    LLVMValueRef from = llvm.GetOperand(call, 1), size = llvm.GetOperand(call, 2);
    if (strcmp(stand_in->helper, "memmove") != 0 && llvm.IsAConstantInt(size) &&
        llvm.ConstIntGetZExtValue(size) <= LONGEST_INLINE_COPY) {
        expand_in_place(e, call, stand_in->helper, is_fill);
        return;
    }
    llvm.PositionBuilderBefore(e->builder, call);
    LLVMValueRef arguments[] = {
        llvm.GetOperand(call, 0),
        is_fill ? llvm.BuildZExt(e->builder, from, e->scalars[MACHINE_I32], "") : from,
        llvm.BuildIntCast2(e->builder, size, e->word, false, "")};
    const AbiPlan *plan = module_symbol(e->source, stand_in->symbol)->type->plan;
    llvm.BuildCall2(e->builder, llvm_signature(e, plan)->type, llvm_callee(e, stand_in->symbol),
                    arguments, COUNT_OF(arguments), "");
    llvm.InstructionEraseFromParent(call);
}

static const StandIn *stand_in_for(const Emitter *e, LLVMValueRef intrinsic) {
    size_t length;
    const char *name = llvm.GetValueName2(intrinsic, &length);
    char helper[HELPER_NAME_SIZE], first_overload;
    bool is_plain = length && sscanf(name, "llvm.%7[a-z].%c", helper, &first_overload) == 2 &&
                    first_overload == 'p';
    return is_plain && strncmp(helper, "mem", 3) == 0 ? module_stand_in(e->source, helper) : NULL;
}

void llvm_redirect_copies(Emitter *e) {
    for (LLVMValueRef function = llvm.GetFirstFunction(e->module); function;
         function = llvm.GetNextFunction(function)) {
        const StandIn *stand_in = stand_in_for(e, function);
        for (LLVMUseRef use; stand_in && (use = llvm.GetFirstUse(function));)
            redirect(e, llvm.GetUser(use), stand_in);
    }
}
