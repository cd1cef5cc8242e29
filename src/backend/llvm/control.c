/* Terminators. */
#include "backend/llvm/body.h"

#include "tenon/control.h"

enum {
    /* LLVM's switch has no ranges. One of up to this many values is spelled out. */
    WIDEST_SPELLED_RANGE = 256,
    LONGEST_CHAIN = 3,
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
                                           body->blocks[in->b], body->blocks[in->c]);
    if (in->flags != TN_HINT_NONE) add_hint(body->emitter, branch, (tn_hint)in->flags);
}

typedef struct Switch {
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

/* A binary search, which the fast selector takes where it would give up on a switch. */
static void emit_search(const Switch *on, const IrCase *cases, uint32_t count) {
    Body *body = on->body;
    if (count == 0) {
        llvm.BuildBr(body->builder, on->otherwise);
    } else if (count <= LONGEST_CHAIN) {
        LLVMBasicBlockRef next = count > 1 ? llvm_next_block(body) : on->otherwise;
        llvm.BuildCondBr(body->builder, matches(on, cases), body->blocks[cases->block], next);
        if (count == 1) return;
        llvm.PositionBuilderAtEnd(body->builder, next);
        emit_search(on, cases + 1, count - 1);
    } else {
        uint32_t half = count / 2;
        LLVMBasicBlockRef above = llvm_next_block(body), below = llvm_next_block(body);
        LLVMValueRef is_below = llvm.BuildICmp(body->builder, LLVMIntULT, on->operand,
                                               case_value(on, cases[half].first), "");
        llvm.BuildCondBr(body->builder, is_below, below, above);
        llvm.PositionBuilderAtEnd(body->builder, below);
        emit_search(on, cases, half);
        llvm.PositionBuilderAtEnd(body->builder, above);
        emit_search(on, cases + half, count - half);
    }
}

/* The wide ranges are searched once the switch has matched nothing. */
static void emit_table(const Switch *on, const IrCase *cases, uint32_t count) {
    Body *body = on->body;
    IrCase *wide = ARENA_ARRAY(&body->emitter->scratch, IrCase, count);
    uint32_t wide_count = 0;
    LLVMBasicBlockRef unmatched = llvm_next_block(body);
    LLVMValueRef table = llvm.BuildSwitch(body->builder, on->operand, unmatched, count);
    for (const IrCase *range = cases; range < cases + count; range++) {
        if (range->last - range->first >= WIDEST_SPELLED_RANGE) {
            wide[wide_count++] = *range;
            continue;
        }
        for (uint32_t i = 0; i <= (uint32_t)(range->last - range->first); i++)
            llvm.AddCase(table, case_value(on, range->first + i), body->blocks[range->block]);
    }
    llvm.PositionBuilderAtEnd(body->builder, unmatched);
    emit_search(on, wide, wide_count);
}

static void emit_switch(Body *body, const IrInstruction *in) {
    const IrCase *otherwise = &body->ir->cases[in->b];
    Switch on = {body, llvm_value(body, in->a), llvm_machine_of(body, in->a),
                 body->blocks[otherwise->block]};
    if (body->emitter->optimizes)
        emit_table(&on, otherwise + 1, in->c);
    else
        emit_search(&on, otherwise + 1, in->c);
}

void llvm_emit_terminator(Body *body, const IrInstruction *in) {
    switch (in->op) {
    case IR_JUMP: llvm.BuildBr(body->builder, body->blocks[in->a]); break;
    case IR_BRANCH: emit_branch(body, in); break;
    case IR_SWITCH: emit_switch(body, in); break;
    case IR_RETURN: llvm_emit_return(body, in); break;
    case IR_TAIL_CALL: llvm_emit_tail_call(body, in); break;
    default:
        if (in->op == IR_TRAP) llvm_intrinsic(body, "llvm.trap", NULL, NULL, 0);
        llvm.BuildUnreachable(body->builder);
    }
}
