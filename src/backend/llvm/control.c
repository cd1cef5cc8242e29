/* Terminators. */
#include "backend/llvm/body.h"

#include "ir/search.h"
#include "tenon/control.h"

enum {
    /* LLVM's switch has no ranges. One of up to this many values is spelled out. */
    WIDEST_SPELLED_RANGE = 256,
    LIKELY_WEIGHT = 2000, /* against 1, as for C's __builtin_expect */
};

static void add_hint(Emitter *e, LLVMValueRef branch, tn_hint hint) {
    static const char kind[] = "prof", label[] = "branch_weights";
    bool likely = hint == TN_HINT_LIKELY;
    LLVMMetadataRef items[] = {
        llvm.MDStringInContext2(e->context, label, strlen(label)),
        llvm.ValueAsMetadata(llvm_integer(e, MACHINE_I32, likely ? LIKELY_WEIGHT : 1)),
        llvm.ValueAsMetadata(llvm_integer(e, MACHINE_I32, likely ? 1 : LIKELY_WEIGHT)),
    };
    LLVMMetadataRef weights = llvm.MDNodeInContext2(e->context, items, COUNT_OF(items));
    llvm.SetMetadata(branch, llvm.GetMDKindIDInContext(e->context, kind, strlen(kind)),
                     llvm.MetadataAsValue(e->context, weights));
}

static void emit_branch(Body *body, const IrInstruction *in) {
    LLVMValueRef branch = llvm.BuildCondBr(body->builder, llvm_value(body, in->a),
                                           llvm_target(body, in->b), llvm_target(body, in->c));
    if (in->flags != TN_HINT_NONE) add_hint(body->emitter, branch, (tn_hint)in->flags);
}

typedef struct Switch {
    IrSearch search;
    Body *body;
    LLVMValueRef operand;
    Machine type;
    LLVMBasicBlockRef otherwise;
} Switch;

static LLVMValueRef case_value(const Switch *on, uint128 value) {
    return llvm_scalar(on->body->emitter, on->type, value);
}

static LLVMValueRef matches(const Switch *on, const IrCase *range) {
    LLVMBuilderRef builder = on->body->builder;
    LLVMValueRef first = case_value(on, range->first);
    if (range->first == range->last)
        return llvm.BuildICmp(builder, LLVMIntEQ, on->operand, first, "");
    LLVMValueRef distance = llvm.BuildBinOp(builder, LLVMSub, on->operand, first, "");
    return llvm.BuildICmp(builder, LLVMIntULE, distance, case_value(on, range->last - range->first),
                          "");
}

static void compare_each(const IrSearch *search, IrCases cases) {
    const Switch *on = (const Switch *)search;
    Body *body = on->body;
    if (cases.count == 0) llvm.BuildBr(body->builder, on->otherwise);
    for (const IrCase *range = cases.first; cases.count-- > 0; range++) {
        LLVMBasicBlockRef next = cases.count ? llvm_next_block(body) : on->otherwise;
        llvm.BuildCondBr(body->builder, matches(on, range), llvm_target(body, range->block), next);
        if (cases.count) llvm.PositionBuilderAtEnd(body->builder, next);
    }
}

static void split(const IrSearch *search, IrCases below, IrCases above) {
    const Switch *on = (const Switch *)search;
    Body *body = on->body;
    LLVMBasicBlockRef upper = llvm_next_block(body), lower = llvm_next_block(body);
    LLVMValueRef is_below = llvm.BuildICmp(body->builder, LLVMIntULT, on->operand,
                                           case_value(on, above.first->first), "");
    llvm.BuildCondBr(body->builder, is_below, lower, upper);
    llvm.PositionBuilderAtEnd(body->builder, lower);
    ir_search(search, below);
    llvm.PositionBuilderAtEnd(body->builder, upper);
    ir_search(search, above);
}

/* The wide ranges are searched once the switch has matched nothing. */
static void emit_whole(const Switch *on, IrCases cases) {
    Body *body = on->body;
    IrCase *wide = ARENA_ARRAY(&body->emitter->scratch, IrCase, cases.count);
    uint32_t wide_count = 0;
    LLVMBasicBlockRef unmatched = llvm_next_block(body);
    LLVMValueRef table = llvm.BuildSwitch(body->builder, on->operand, unmatched, cases.count);
    for (const IrCase *range = cases.first; range < cases.first + cases.count; range++) {
        if (range->last - range->first >= WIDEST_SPELLED_RANGE) {
            wide[wide_count++] = *range;
            continue;
        }
        for (uint32_t i = 0; i <= (uint32_t)(range->last - range->first); i++)
            llvm.AddCase(table, case_value(on, range->first + i), llvm_target(body, range->block));
    }
    llvm.PositionBuilderAtEnd(body->builder, unmatched);
    ir_search(&on->search, (IrCases){wide, wide_count});
}

/* The fast selector takes a search where it would give up on a switch. */
static void emit_switch(Body *body, const IrInstruction *in) {
    Switch on = {{compare_each, split, NULL},
                 body,
                 llvm_value(body, in->a),
                 llvm_machine_of(body, in->a),
                 llvm_target(body, ir_default_target(body->ir, in))};
    if (body->emitter->optimizes)
        emit_whole(&on, ir_cases(body->ir, in));
    else
        ir_search(&on.search, ir_cases(body->ir, in));
}

static void emit_jump(Body *body, uint32_t block) {
    LLVMBasicBlockRef *target = &body->blocks[body->destinations[block]];
    if (*target)
        llvm.BuildBr(body->builder, *target);
    else
        *target = llvm.GetInsertBlock(body->builder);
}

void llvm_emit_terminator(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_JUMP: emit_jump(body, in->a); break;
    case IR_BRANCH: emit_branch(body, in); break;
    case IR_SWITCH: emit_switch(body, in); break;
    case IR_RETURNED: emit_jump(body, in->b); break;
    case IR_RESUME: llvm_emit_resume(body, in); break;
    case IR_RETURN: llvm_emit_return(body, in); break;
    case IR_TAIL_CALL: llvm_emit_tail_call(body, in); break;
    default:
        if (in->op == IR_TRAP) llvm_intrinsic(body, "llvm.trap", NULL, NULL, 0);
        llvm.BuildUnreachable(body->builder);
    }
}
