/* The one walk over what an instruction refers to: values and blocks, those in its lists included.
 * It is inlined, and the visitor with it, so it costs what a walk by hand would. */
#pragma once

#include "base/heap.h"
#include "ir/function.h"

#define IR_INLINE static inline __attribute__((always_inline))

/* `kind` is OPERAND_BLOCK, or has OPERAND_IS_REF. `operand` points into the instruction or into the
 * function's lists, and whoever owns those may write through it. */
typedef void IrVisitor(void *data, IrOperand kind, uint32_t *operand);

IR_INLINE void ir_visit_list(const IrFunction *function, uint32_t first, uint32_t count,
                             IrVisitor *visit, void *data) {
    for (uint32_t i = first; i < first + count; i++)
        visit(data, OPERAND_REF, (uint32_t *)&function->operands[i]);
}

/* The callee, and then the arguments. */
IR_INLINE void ir_visit_call(const IrFunction *function, uint32_t index, IrVisitor *visit,
                             void *data) {
    const IrCall *call = &function->calls[index];
    visit(data, OPERAND_ADDRESS, (uint32_t *)&call->callee);
    ir_visit_list(function, call->first_argument, call->plan->part_count, visit, data);
}

/* What one of a, b and c holds or leads to. */
IR_INLINE void ir_visit_field(const IrFunction *function, const IrInstruction *in, int field,
                              IrVisitor *visit, void *data) {
    IrOperand kind = ir_operations[in->op].operands[field];
    uint32_t *operand = (uint32_t *)&in->operands[field];
    if (kind & OPERAND_IS_REF) {
        visit(data, kind, operand);
    } else if (kind == OPERAND_BLOCK) {
        visit(data, OPERAND_BLOCK, operand);
    } else if (kind == OPERAND_CALL) {
        ir_visit_call(function, *operand, visit, data);
    } else if (kind == OPERAND_LIST) {
        ir_visit_list(function, *operand, in->b, visit, data);
    } else if (kind == OPERAND_RESULTS) {
        ir_visit_list(function, *operand, ir_result_count(function->plan), visit, data);
    } else if (kind == OPERAND_CASES) {
        for (uint32_t i = 0; i <= in->c; i++)
            visit(data, OPERAND_BLOCK, (uint32_t *)&function->cases[*operand + i].block);
    }
}

/* Only the function's plan and lists are read, so it may still be a draft's. */
IR_INLINE void ir_visit_operands(const IrFunction *function, const IrInstruction *in,
                                 IrVisitor *visit, void *data) {
    const IrOperation *operation = &ir_operations[in->op];
    if (UNLIKELY(operation->traits & IR_LEADS_ON)) {
        for (int field = 0; field < 3; field++) ir_visit_field(function, in, field, visit, data);
        return;
    }
#pragma GCC unroll 3
    for (int field = 0; field < 3; field++)
        if (operation->operands[field] & OPERAND_IS_REF)
            visit(data, operation->operands[field] & ~OPERAND_LEADS_ON,
                  (uint32_t *)&in->operands[field]);
}
