/* The size of code, as the passes that copy it guess. */
#include "opt/duplicate.h"

uint32_t node_cost(const Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    switch (n->op) {
    case OP_PHI:
    case OP_HALF:
    case IR_OFFSET:
    case IR_TRUNCATE:
    case IR_BIT_CAST:
    case IR_FREEZE:
    case IR_RESULT:
    case IR_OVERFLOWED:
    case IR_LANDING:
    case IR_SELECTOR:
    case IR_JUMP:
    case IR_RETURN:
    case IR_RETURNED:
    case IR_UNREACHABLE: return 0;
    case IR_ZERO_EXTEND:
    case IR_SIGN_EXTEND: return op_at(g, n->a) != IR_LOAD;
    case IR_CALL:
    case IR_TAIL_CALL: return 2 + n->b;
    case IR_SWITCH: return 2 + block_at(g, n->block)->successors.count;
    case IR_COPY:
    case IR_FILL: return 4;
    case IR_CHECK: return 2;
    default: return !op_has(n->op, IR_HINT);
    }
}

uint32_t block_cost(const Graph *g, BlockId block, uint32_t limit) {
    enum { FREE_NODES = 16 }; /* so many cost one, for they too take time to copy */
    uint32_t cost = 0, count = 0;
    EACH_NODE (ref, g, block) {
        cost += node_cost(g, ref) + (++count % FREE_NODES == 0);
        if (cost > limit) break;
    }
    return cost;
}
