/* Questions about the syntax tree. */
#include "lang/syntax/tree.h"

/* The operand that is written before the node's own token, if any. */
static const Node *leading_operand(const Node *node) {
    switch (node->kind) {
    case NODE_DEREFERENCE:
    case NODE_UNWRAP: return AS(const Unary, node)->operand;
    case NODE_ORELSE:
    case NODE_CATCH: return AS(const Fallback, node)->left;
    case NODE_MEMBER: return AS(const Member, node)->object;
    case NODE_SLICE: return AS(const SliceNode, node)->object;
    case NODE_CALL: return AS(const Call, node)->callee;
    case NODE_LIST_LITERAL:
    case NODE_RECORD_LITERAL: return AS(const Literal, node)->type;
    case NODE_DESTRUCTURE: return AS(const Destructure, node)->targets.items[0];
    default:
        if (node->kind < NODE_ARITHMETIC || node->kind > NODE_RANGE) return NULL;
        return AS(const Binary, node)->left;
    }
}

Position node_start(const Node *node) {
    for (const Node *first; (first = leading_operand(node));) node = first;
    return node->at;
}
