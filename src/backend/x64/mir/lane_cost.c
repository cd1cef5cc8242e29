/* Tells the vectoriser how many instructions select_vector.c makes of an operation. */
#include "backend/x64/mir/select.h"
#include "backend/x64/packed.h"

static uint32_t resizing_cost(LaneOperation operation) {
    if (operation.from == MACHINE_BOOL) return 1;
    uint32_t from = floor_log2(size_of(operation.from)), to = floor_log2(size_of(operation.lane));
    return operation.op == IR_TRUNCATE ? 2 * (from - to)
                                       : (to - from) * (operation.op == IR_SIGN_EXTEND ? 3 : 1);
}

static uint32_t comparison_cost(Compiler *c, LaneOperation operation) {
    if (size_of(operation.lane) != size_of(operation.from) ||
        !if_available(c, comparison_opcode(operation.flags, size_of(operation.lane))))
        return 0;
    return packed_comparisons[operation.flags].is_unsigned ? 3 : 1;
}

uint32_t cost_by_lanes(void *compiler, LaneOperation operation) {
    enum { BLEND = 3, PRODUCT_BY_HALVES = 6 };
    Machine lane = operation.lane;
    uint32_t size = size_of(lane);
    if (lane == MACHINE_BOOL || lane == MACHINE_F16 || operation.from == MACHINE_F16) return 0;
    if (lane == MACHINE_POINTER) return operation.op == IR_LOAD || operation.op == IR_STORE;
    switch (operation.op) {
    case IR_LOAD:
    case IR_STORE:
    case IR_FLOAT_NEGATE:
    case IR_FLOAT_ABS: return 1;
    case IR_SHL:
    case IR_SHR_UNSIGNED: return size > 1;
    case IR_SHR_SIGNED: return size == 2 || size == 4;
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND: return resizing_cost(operation);
    case IR_FLOAT_RESIZE:
    case IR_SIGNED_TO_FLOAT:
    case IR_FLOAT_TO_SIGNED: return float_conversion(operation.op, operation.from, lane) != 0;
    case IR_COMPARE: return comparison_cost(compiler, operation);
    case IR_SELECT: return BLEND;
    default:
        if (operation.op < IR_OP_COUNT &&
            packed_opcode(compiler, operation.op, operation.flags, lane))
            return 1;
        return operation.op == IR_MUL && size == 4 ? PRODUCT_BY_HALVES : 0;
    }
}
