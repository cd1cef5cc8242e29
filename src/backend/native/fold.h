/* The instructions that become part of their user: address arithmetic, and conditions. Analysis
 * and selection both ask here, so that they agree on which values an instruction really reads.
 * Nothing is folded across traces, where it would only make more values shared. */
#pragma once

#include "backend/native/compiler.h"

/* base + (index << scale_log2) + displacement; `index` may be IR_NO_REF. */
typedef struct FoldedAddress {
    IrRef base, index;
    uint32_t scale_log2;
    int32_t displacement;
} FoldedAddress;

enum { MAX_FOLDED_STEPS = 4 };

static inline bool is_index_scale(const Compiler *c, uint64_t scale) {
    return scale < 32 && c->machine.index_scales >> scale & 1;
}

static inline FoldedAddress fold_address(const Compiler *c, IrRef pointer, uint32_t offset) {
    FoldedAddress address = {pointer, IR_NO_REF, 0, (int32_t)offset};
    for (int step = 0; step < MAX_FOLDED_STEPS && address.base >= c->trace_first; step++) {
        const IrInstruction *in = &c->instructions[address.base];
        if (in->op == IR_OFFSET) {
            uint64_t sum = ir_number(in) + (uint64_t)address.displacement;
            if (sum + c->machine.displacement_limit >= 2 * (uint64_t)c->machine.displacement_limit)
                break;
            address.displacement = (int32_t)sum;
        } else if (in->op == IR_INDEX && !address.index && is_index_scale(c, in->c)) {
            address.index = in->b;
            address.scale_log2 = floor_log2(in->c);
        } else {
            break;
        }
        address.base = in->a;
    }
    return address;
}

/* The bool that `condition` negates, or IR_NO_REF. */
static inline IrRef negation_of(const Compiler *c, IrRef condition) {
    const IrInstruction *in = &c->instructions[condition];
    if (in->op != IR_XOR || condition < c->trace_first) return IR_NO_REF;
    const IrInstruction *mask = &c->instructions[in->b];
    return mask->op == IR_CONSTANT && mask->b == 1 ? in->a : IR_NO_REF;
}
