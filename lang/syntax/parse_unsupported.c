/* Parses async and inline assembly, which are outside the subset but may stand in unused code. */
#include "lang/syntax/parser.h"

/* `parts` are those whose names count as used. */
static Node *new_unsupported(Parser *p, Position at, const char *what, NodeList parts) {
    BuiltinCall *node = NEW_NODE(p, NODE_UNSUPPORTED, BuiltinCall);
    node->node.at = at;
    node->name = intern(&p->syntax->names, what, strlen(what));
    node->arguments = parts;
    return &node->node;
}

Node *parse_anyframe(Parser *p) {
    Position at = p->token.at;
    size_t mark = list_begin(p);
    advance(p);
    if (accept(p, TOKEN_ARROW)) list_add_node(p, parse_type_expression(p));
    return new_unsupported(p, at, "async", list_end_nodes(p, mark));
}

Node *parse_async(Parser *p, Node *(*parse_operand)(Parser *p)) {
    Position at = p->token.at;
    size_t mark = list_begin(p);
    advance(p);
    list_add_node(p, parse_operand(p));
    return new_unsupported(p, at, "async", list_end_nodes(p, mark));
}

/* An output is given the form `&name`, since it counts as a change to the variable. */
static void parse_assembly_operands(Parser *p, bool are_outputs) {
    while (accept(p, TOKEN_OPEN_BRACKET)) {
        expect_identifier(p);
        expect(p, TOKEN_CLOSE_BRACKET);
        expect(p, TOKEN_STRING);
        if (!at_token(p, TOKEN_OPEN_PAREN)) fail_expecting_token(p, TOKEN_OPEN_PAREN);
        Unary *address = begin_unary(p, NODE_ADDRESS);
        if (are_outputs) accept(p, TOKEN_ARROW);
        address->operand = parse_expression(p);
        list_add_node(p, are_outputs ? &address->node : address->operand);
        expect(p, TOKEN_CLOSE_PAREN);
        if (!accept(p, TOKEN_COMMA)) break;
    }
}

Node *parse_assembly(Parser *p) {
    Position at = p->token.at;
    size_t mark = list_begin(p);
    advance(p);
    accept(p, NAME_VOLATILE);
    expect(p, TOKEN_OPEN_PAREN);
    list_add_node(p, parse_expression(p));
    if (accept(p, TOKEN_COLON)) parse_assembly_operands(p, true);
    if (accept(p, TOKEN_COLON)) parse_assembly_operands(p, false);
    for (bool more = accept(p, TOKEN_COLON); more && starts_expression(p);
         more = accept(p, TOKEN_COMMA))
        list_add_node(p, parse_expression(p));
    expect(p, TOKEN_CLOSE_PAREN);
    return new_unsupported(p, at, "inline assembly", list_end_nodes(p, mark));
}
