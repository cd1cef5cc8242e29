/* Parses the type operators: pointers, arrays, optionals, error unions and error sets. */
#include "lang/syntax/parser.h"

Node *parse_attribute(Parser *p, uint8_t keyword) {
    return accept(p, keyword) ? parse_parenthesized(p) : NULL;
}

static void parse_pointer_alignment(Parser *p, PointerTypeNode *pointer) {
    expect(p, TOKEN_OPEN_PAREN);
    pointer->alignment = parse_expression(p);
    if (accept(p, TOKEN_COLON)) {
        pointer->bit_offset = parse_expression(p);
        expect(p, TOKEN_COLON);
        pointer->host_size = parse_expression(p);
    }
    expect(p, TOKEN_CLOSE_PAREN);
}

static bool parse_qualifier(Parser *p, Node *pointer, uint8_t keyword, NodeFlag flag) {
    if (!at_token(p, keyword)) return false;
    if (pointer->flags & flag)
        syntax_fail(p->syntax, p->token.at, "extra %s qualifier", name_text(p->syntax, keyword));
    pointer->flags |= flag;
    advance(p);
    return true;
}

/* All that follows the star or the brackets. */
static Node *parse_pointer(Parser *p, Position at, PointerSize size, Node *sentinel) {
    PointerTypeNode *pointer = NEW_NODE(p, NODE_POINTER_TYPE, PointerTypeNode);
    pointer->node.at = at;
    pointer->node.detail = size;
    pointer->sentinel = sentinel;
    for (;;) {
        if (!pointer->alignment && accept(p, NAME_ALIGN))
            parse_pointer_alignment(p, pointer);
        else if (!pointer->address_space && at_token(p, NAME_ADDRSPACE))
            pointer->address_space = parse_attribute(p, NAME_ADDRSPACE);
        else if (!parse_qualifier(p, &pointer->node, NAME_CONST, NODE_IS_CONST) &&
                 !parse_qualifier(p, &pointer->node, NAME_VOLATILE, NODE_IS_VOLATILE) &&
                 !parse_qualifier(p, &pointer->node, NAME_ALLOWZERO, NODE_ALLOWS_ZERO))
            break;
    }
    pointer->child = parse_type_expression(p);
    return &pointer->node;
}

static Node *parse_pointer_to_pointer(Parser *p) {
    PointerTypeNode *outer = NEW_NODE(p, NODE_POINTER_TYPE, PointerTypeNode);
    advance(p);
    outer->child = parse_pointer(p, outer->node.at + 1, POINTER_ONE, NULL);
    return &outer->node;
}

static Node *parse_sentinel_and_bracket(Parser *p) {
    Node *sentinel = accept(p, TOKEN_COLON) ? parse_expression(p) : NULL;
    expect(p, TOKEN_CLOSE_BRACKET);
    return sentinel;
}

static Node *parse_bracketed_type(Parser *p) {
    Position at = p->token.at;
    advance(p);
    if (accept(p, TOKEN_STAR)) {
        bool is_c = at_token(p, TOKEN_IDENTIFIER) && p->token.name == NAME_C;
        if (is_c) advance(p);
        if (is_c && at_token(p, TOKEN_COLON)) fail_expecting_token(p, TOKEN_CLOSE_BRACKET);
        return parse_pointer(p, at, is_c ? POINTER_C : POINTER_MANY, parse_sentinel_and_bracket(p));
    }
    if (!starts_expression(p))
        return parse_pointer(p, at, POINTER_SLICE, parse_sentinel_and_bracket(p));
    ArrayTypeNode *array = NEW_NODE(p, NODE_ARRAY_TYPE, ArrayTypeNode);
    array->node.at = at;
    array->length = parse_expression(p);
    array->sentinel = parse_sentinel_and_bracket(p);
    if (at_token(p, NAME_CONST) || at_token(p, NAME_VOLATILE) || at_token(p, NAME_ALIGN))
        syntax_fail(p->syntax, p->token.at, "pointer modifier '%s' not allowed on array child type",
                    name_text(p->syntax, p->token.kind));
    array->child = parse_type_expression(p);
    return &array->node;
}

static Node *parse_prefixed_type(Parser *p) {
    Position at = p->token.at;
    if (at_token(p, TOKEN_OPEN_BRACKET)) return parse_bracketed_type(p);
    if (at_token(p, TOKEN_TWO_STARS)) return parse_pointer_to_pointer(p);
    if (accept(p, TOKEN_STAR)) return parse_pointer(p, at, POINTER_ONE, NULL);
    Unary *optional = NEW_NODE(p, NODE_OPTIONAL_TYPE, Unary);
    advance(p);
    optional->operand = parse_type_expression(p);
    return &optional->node;
}

Node *parse_type_expression(Parser *p) {
    switch (p->token.kind) {
    case TOKEN_QUESTION:
    case TOKEN_STAR:
    case TOKEN_TWO_STARS:
    case TOKEN_OPEN_BRACKET: enter_nesting(p); return leave_nesting(p, parse_prefixed_type(p));
    default: break;
    }
    check_stack(p->syntax, p->token.at);
    return parse_error_union_expression(p, NULL);
}

Node *parse_error_set_or_value(Parser *p) {
    if (peek(p, 1) != TOKEN_OPEN_BRACE) {
        Word *error = NEW_NODE(p, NODE_ERROR_VALUE, Word);
        advance(p);
        expect(p, TOKEN_DOT);
        error->node.at = p->token.at;
        error->name = expect_identifier(p);
        return &error->node;
    }
    ErrorSetNode *set = NEW_NODE(p, NODE_ERROR_SET, ErrorSetNode);
    size_t mark = list_begin(p);
    advance(p);
    advance(p);
    for (bool more = !accept(p, TOKEN_CLOSE_BRACE); more;
         more = list_continues(p, TOKEN_CLOSE_BRACE, "field")) {
        Label label = {.at = p->token.at};
        label.name = expect_identifier(p);
        list_add(p, &label, sizeof label);
    }
    set->names = list_end(p, mark, sizeof(Label), &set->count);
    return &set->node;
}
