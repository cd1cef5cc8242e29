/* Parses blocks, statements, and the control flow that is both a statement and an expression. */
#include "lang/syntax/parser.h"

static Node *parse_statement(Parser *p);

/* ---- Captures ---- */

Binding parse_binding(Parser *p) {
    Binding binding = {.at = p->token.at, .is_quoted = p->token.is_quoted};
    binding.name = expect_identifier(p);
    return binding;
}

static Binding parse_capture(Parser *p) {
    bool by_pointer = accept(p, TOKEN_STAR);
    Binding binding = parse_binding(p);
    binding.by_pointer = by_pointer;
    return binding;
}

static Binding parse_payload(Parser *p) {
    if (!accept(p, TOKEN_PIPE)) return (Binding){0};
    Binding binding = parse_capture(p);
    expect(p, TOKEN_PIPE);
    return binding;
}

Binding parse_error_capture(Parser *p) {
    if (!accept(p, TOKEN_PIPE)) return (Binding){0};
    Binding binding = parse_binding(p);
    expect(p, TOKEN_PIPE);
    return binding;
}

/* ---- Declarations and assignments ---- */

static bool at_variable(const Parser *p) {
    return at_token(p, NAME_CONST) || at_token(p, NAME_VAR);
}

Variable *parse_variable_prototype(Parser *p) {
    Variable *variable = NEW_NODE(p, NODE_VARIABLE, Variable);
    if (at_token(p, NAME_CONST)) variable->node.flags |= NODE_IS_CONST;
    advance(p);
    variable->binding = parse_binding(p);
    if (accept(p, TOKEN_COLON)) variable->type = parse_type_expression(p);
    variable->alignment = parse_attribute(p, NAME_ALIGN);
    variable->address_space = parse_attribute(p, NAME_ADDRSPACE);
    variable->section = parse_attribute(p, NAME_LINKSECTION);
    return variable;
}

void set_initializer(Variable *variable, Node *value) {
    variable->value = value;
    if (value->kind == NODE_CONTAINER) AS(Container, value)->name = variable->binding.name;
}

static Node *parse_target(Parser *p, bool may_declare) {
    return may_declare && at_variable(p) ? &parse_variable_prototype(p)->node : parse_expression(p);
}

static Node *parse_destructure(Parser *p, Node *first, bool may_declare) {
    size_t mark = list_begin(p);
    list_add_node(p, first);
    while (accept(p, TOKEN_COMMA)) list_add_node(p, parse_target(p, may_declare));
    Destructure *destructure = NEW_NODE(p, NODE_DESTRUCTURE, Destructure);
    destructure->targets = list_end_nodes(p, mark);
    expect(p, TOKEN_EQUAL);
    destructure->value = parse_expression(p);
    return &destructure->node;
}

static Node *finish_single_assignment(Parser *p, Node *target) {
    if (!at_token(p, TOKEN_EQUAL) && !at_token(p, TOKEN_UPDATE)) return target;
    Node *node = new_binary(p, at_token(p, TOKEN_EQUAL) ? NODE_ASSIGN : NODE_UPDATE, target);
    AS(Binary, node)->right = parse_expression(p);
    return node;
}

/* An expression, or an assignment of any form. */
static Node *parse_assignment(Parser *p, bool may_declare) {
    Node *first = parse_target(p, may_declare);
    if (at_token(p, TOKEN_COMMA)) return parse_destructure(p, first, may_declare);
    if (first->kind != NODE_VARIABLE) return finish_single_assignment(p, first);
    if (!accept(p, TOKEN_EQUAL)) syntax_fail(p->syntax, first->at, "variables must be initialized");
    set_initializer(AS(Variable, first), parse_expression(p));
    return first;
}

/* ---- Control flow ---- */

static bool at_block(Parser *p) {
    if (!at_token(p, TOKEN_IDENTIFIER)) return at_token(p, TOKEN_OPEN_BRACE);
    return next_is_colon(p) && peek(p, 2) == TOKEN_OPEN_BRACE;
}

static Node *parse_labelled_block(Parser *p) {
    return at_token(p, TOKEN_OPEN_BRACE) ? parse_block(p, NO_NAME)
                                         : parse_control(p, BODY_STATEMENT);
}

static Node *parse_block_or_assignment(Parser *p) {
    if (at_block(p)) return parse_labelled_block(p);
    Node *node = parse_assignment(p, false);
    expect_after(p, TOKEN_SEMICOLON, "statement");
    return node;
}

/* A statement's semicolon is consumed with its body, unless an `else` follows. */
static Node *parse_body(Parser *p, BodyKind kind, bool *may_have_else) {
    *may_have_else = true;
    if (kind == BODY_EXPRESSION) return parse_expression(p);
    if (kind == BODY_TYPE) return parse_type_expression(p);
    if (at_block(p)) return parse_labelled_block(p);
    Node *node = parse_assignment(p, false);
    *may_have_else = at_token(p, NAME_ELSE);
    if (!*may_have_else) expect_after(p, TOKEN_SEMICOLON, "statement");
    return node;
}

static void parse_bodies(Parser *p, BodyKind kind, Node **body, Binding *error, Node **otherwise) {
    bool may_have_else;
    *body = parse_body(p, kind, &may_have_else);
    if (!may_have_else || !accept(p, NAME_ELSE)) return;
    if (error) *error = parse_error_capture(p);
    if (kind == BODY_STATEMENT &&
        (at_variable(p) || at_token(p, NAME_DEFER) || at_token(p, NAME_ERRDEFER)))
        fail_expecting(p, "block or assignment");
    *otherwise = kind == BODY_STATEMENT ? parse_statement(p) : parse_body(p, kind, &may_have_else);
}

static Node *parse_if(Parser *p, BodyKind kind) {
    If *node = NEW_NODE(p, NODE_IF, If);
    advance(p);
    node->condition = parse_parenthesized(p);
    node->payload = parse_payload(p);
    parse_bodies(p, kind, &node->then, &node->error, &node->otherwise);
    return &node->node;
}

static Node *parse_while(Parser *p, BodyKind kind, Name label) {
    While *loop = NEW_NODE(p, NODE_WHILE, While);
    advance(p);
    loop->label = label;
    loop->condition = parse_parenthesized(p);
    loop->payload = parse_payload(p);
    if (accept(p, TOKEN_COLON)) {
        expect(p, TOKEN_OPEN_PAREN);
        loop->step = parse_assignment(p, false);
        expect(p, TOKEN_CLOSE_PAREN);
    }
    parse_bodies(p, kind, &loop->body, &loop->error, &loop->otherwise);
    return &loop->node;
}

static Node *parse_item_or_range(Parser *p, uint8_t dots) {
    Node *item = parse_expression(p);
    if (!at_token(p, dots)) return item;
    Node *range = new_binary(p, NODE_RANGE, item);
    if (dots == TOKEN_THREE_DOTS || starts_expression(p))
        AS(Binary, range)->right = parse_expression(p);
    return range;
}

static void parse_for_captures(Parser *p, For *loop) {
    size_t mark = list_begin(p);
    if (!accept(p, TOKEN_PIPE)) fail_expecting(p, "loop payload");
    do {
        Binding capture = parse_capture(p);
        list_add(p, &capture, sizeof capture);
    } while (list_continues(p, TOKEN_PIPE, "for capture"));
    uint32_t count;
    loop->captures = list_end(p, mark, sizeof(Binding), &count);
    if (count > loop->inputs.count)
        syntax_fail(p->syntax, loop->captures[loop->inputs.count].at, "extra capture in for loop");
    if (count < loop->inputs.count)
        syntax_fail(p->syntax, loop->inputs.items[count]->at, "for input is not captured");
}

static Node *parse_for(Parser *p, BodyKind kind, Name label) {
    For *loop = NEW_NODE(p, NODE_FOR, For);
    advance(p);
    loop->label = label;
    expect(p, TOKEN_OPEN_PAREN);
    size_t mark = list_begin(p);
    do list_add_node(p, parse_item_or_range(p, TOKEN_TWO_DOTS));
    while (list_continues(p, TOKEN_CLOSE_PAREN, "for operand"));
    loop->inputs = list_end_nodes(p, mark);
    parse_for_captures(p, loop);
    parse_bodies(p, kind, &loop->body, NULL, &loop->otherwise);
    return &loop->node;
}

static Node *parse_loop(Parser *p, BodyKind kind, Name label) {
    bool is_inline = accept(p, NAME_INLINE);
    if (!at_token(p, NAME_WHILE) && !at_token(p, NAME_FOR)) fail_expecting(p, "'while' or 'for'");
    Node *loop = at_token(p, NAME_WHILE) ? parse_while(p, kind, label) : parse_for(p, kind, label);
    if (is_inline) loop->flags |= NODE_IS_INLINE;
    return loop;
}

static void parse_prong_items(Parser *p, Prong *prong) {
    size_t mark = list_begin(p);
    do {
        Node *item = parse_item_or_range(p, TOKEN_THREE_DOTS);
        if (item->kind == NODE_DISCARD)
            prong->takes_unnamed = true;
        else
            list_add_node(p, item);
    } while (accept(p, TOKEN_COMMA) && !at_token(p, TOKEN_FAT_ARROW));
    prong->items = list_end_nodes(p, mark);
}

static Prong parse_prong(Parser *p) {
    Prong prong = {.at = p->token.at};
    prong.is_inline = accept(p, NAME_INLINE);
    prong.is_else = accept(p, NAME_ELSE);
    if (!prong.is_else) parse_prong_items(p, &prong);
    expect(p, TOKEN_FAT_ARROW);
    if (accept(p, TOKEN_PIPE)) {
        prong.payload = parse_capture(p);
        if (accept(p, TOKEN_COMMA)) prong.tag = parse_binding(p);
        expect(p, TOKEN_PIPE);
    }
    prong.body = finish_single_assignment(p, parse_expression(p));
    return prong;
}

Node *parse_switch(Parser *p, Name label) {
    Switch *node = NEW_NODE(p, NODE_SWITCH, Switch);
    advance(p);
    node->label = label;
    node->operand = parse_parenthesized(p);
    expect(p, TOKEN_OPEN_BRACE);
    size_t mark = list_begin(p);
    for (bool more = !accept(p, TOKEN_CLOSE_BRACE); more;
         more = list_continues(p, TOKEN_CLOSE_BRACE, "switch prong")) {
        Prong prong = parse_prong(p);
        list_add(p, &prong, sizeof prong);
    }
    node->prongs = list_end(p, mark, sizeof(Prong), &node->count);
    return &node->node;
}

static bool is_loop_keyword(uint8_t kind) {
    return kind == NAME_WHILE || kind == NAME_FOR || kind == NAME_INLINE;
}

bool starts_control(Parser *p) {
    if (!at_token(p, TOKEN_IDENTIFIER))
        return at_token(p, NAME_IF) || is_loop_keyword(p->token.kind);
    if (!next_is_colon(p)) return false;
    uint8_t labelled = peek(p, 2);
    return labelled == TOKEN_OPEN_BRACE || labelled == NAME_SWITCH || is_loop_keyword(labelled);
}

Node *parse_control(Parser *p, BodyKind kind) {
    if (at_token(p, NAME_IF)) return parse_if(p, kind);
    if (!at_token(p, TOKEN_IDENTIFIER)) return parse_loop(p, kind, NO_NAME);
    Position at = p->token.at;
    Name label = expect_identifier(p);
    advance(p);
    Node *node = at_token(p, TOKEN_OPEN_BRACE) ? parse_block(p, label)
                 : at_token(p, NAME_SWITCH)    ? parse_switch(p, label)
                                               : parse_loop(p, kind, label);
    node->at = at;
    return node;
}

/* ---- Statements ---- */

static Node *parse_comptime_statement(Parser *p) {
    Unary *comptime = NEW_NODE(p, NODE_COMPTIME, Unary);
    advance(p);
    if (at_block(p)) {
        comptime->operand = parse_labelled_block(p);
        return &comptime->node;
    }
    Node *statement = comptime->operand = parse_assignment(p, true);
    expect_after(p, TOKEN_SEMICOLON, "statement");
    if (statement->kind != NODE_VARIABLE && statement->kind != NODE_DESTRUCTURE)
        return &comptime->node;
    statement->flags |= NODE_IS_COMPTIME;
    return statement;
}

static Node *parse_defer(Parser *p) {
    Defer *node = NEW_NODE(p, at_token(p, NAME_DEFER) ? NODE_DEFER : NODE_ERRDEFER, Defer);
    advance(p);
    if (node->node.kind == NODE_ERRDEFER) node->error = parse_error_capture(p);
    node->body = parse_block_or_assignment(p);
    return &node->node;
}

static Node *parse_any_statement(Parser *p) {
    switch (p->token.kind) {
    case NAME_COMPTIME: return parse_comptime_statement(p);
    case NAME_DEFER:
    case NAME_ERRDEFER: return parse_defer(p);
    case NAME_SUSPEND:
    case NAME_NOSUSPEND: return parse_async(p, parse_block_or_assignment);
    case NAME_SWITCH: return parse_switch(p, NO_NAME);
    case TOKEN_OPEN_BRACE: return parse_block(p, NO_NAME);
    case TOKEN_END:
    case TOKEN_SEMICOLON: fail_expecting(p, "statement");
    default: break;
    }
    if (starts_control(p)) return parse_control(p, BODY_STATEMENT);
    Node *node = parse_assignment(p, true);
    expect_after(p, TOKEN_SEMICOLON, "statement");
    return node;
}

static Node *parse_statement(Parser *p) {
    enter_nesting(p);
    return leave_nesting(p, parse_any_statement(p));
}

Node *parse_block(Parser *p, Name label) {
    Block *block = NEW_NODE(p, NODE_BLOCK, Block);
    block->label = label;
    if (!accept(p, TOKEN_OPEN_BRACE)) fail_expecting(p, "block");
    size_t mark = list_begin(p);
    while (!at_token(p, TOKEN_CLOSE_BRACE)) list_add_node(p, parse_statement(p));
    block->statements = list_end_nodes(p, mark);
    block->end = p->token.at;
    advance(p);
    return &block->node;
}
