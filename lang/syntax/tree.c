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

/* Below this many members, a search is quicker than a map. */
enum { FEW_MEMBERS = 12 };

static uint64_t member_key(const Container *container, Name name) {
    return (uint64_t)container->node.at << 32 | name;
}

/* Names are numbered as they first appear, so a list by name is read in much the order of the text,
 * as a map would not be. It has room for one container's use of each. */
static void index_members(Syntax *syntax, Container *container) {
    uint32_t known = syntax->first_members.count, name_count = syntax->names.entries.count + 1;
    vector_set_count(&syntax->heap, &syntax->first_members, name_count);
    memset(syntax->first_members.items + known, 0, (name_count - known) * sizeof(FirstMember));
    for (uint32_t i = 0; i < container->members.count; i++) {
        Name name = member_name(container->members.items[i]);
        FirstMember *first = &syntax->first_members.items[name];
        if (!first->container || first->container == container->node.at)
            *first = (FirstMember){container->node.at, i + 1};
        else
            map_set(&syntax->heap, &syntax->other_members, member_key(container, name), i + 1);
    }
    container->is_indexed = true;
}

uint32_t find_member(Syntax *syntax, const Container *container, Name name) {
    NodeList members = container->members;
    if (members.count <= FEW_MEMBERS) {
        for (uint32_t i = 0; i < members.count; i++)
            if (member_name(members.items[i]) == name) return i + 1;
        return 0;
    }
    if (!container->is_indexed) index_members(syntax, (Container *)container);
    if (name >= syntax->first_members.count) return 0;
    FirstMember first = syntax->first_members.items[name];
    if (!first.container || first.container == container->node.at) return first.number;
    return (uint32_t)map_get(&syntax->other_members, member_key(container, name));
}
