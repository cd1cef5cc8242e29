/* Parses containers and their members: fields, variables, functions and tests. */
#include "lang/syntax/parser.h"

/* `dyn` and `bits` are ordinary names everywhere else. */
static bool accept_extension(Parser *p, Name word, uint8_t next) {
    if (!at_token(p, TOKEN_IDENTIFIER) || p->token.name != word || peek(p, 1) != next) return false;
    if (!p->lexer.source->has_extensions)
        syntax_fail(p->syntax, p->token.at,
                    "'%s' is an extension of Tenon's, for files that end in .tn",
                    name_text(p->syntax, word));
    advance(p);
    return true;
}

/* ---- Functions ---- */

static ParameterNode parse_parameter(Parser *p) {
    ParameterNode parameter = {.at = p->token.at};
    parameter.is_noalias = accept(p, NAME_NOALIAS);
    parameter.is_comptime = accept(p, NAME_COMPTIME);
    parameter.is_dyn = accept_extension(p, NAME_DYN, TOKEN_IDENTIFIER);
    parameter.binding.at = p->token.at;
    if (at_token(p, TOKEN_IDENTIFIER) && next_is_colon(p)) {
        parameter.binding = parse_binding(p);
        advance(p);
    }
    if (!accept(p, NAME_ANYTYPE)) parameter.type = parse_type_expression(p);
    return parameter;
}

static void parse_parameters(Parser *p, FunctionNode *function) {
    size_t mark = list_begin(p);
    expect(p, TOKEN_OPEN_PAREN);
    for (bool more = !accept(p, TOKEN_CLOSE_PAREN); more;
         more = list_continues(p, TOKEN_CLOSE_PAREN, "parameter")) {
        if (function->node.detail & MODIFIER_VARIADIC)
            syntax_fail(p->syntax, p->token.at, "function prototype has parameter after varargs");
        if (accept(p, TOKEN_THREE_DOTS)) {
            function->node.detail |= MODIFIER_VARIADIC;
            continue;
        }
        ParameterNode parameter = parse_parameter(p);
        list_add(p, &parameter, sizeof parameter);
    }
    function->parameters = list_end(p, mark, sizeof(ParameterNode), &function->parameter_count);
}

FunctionNode *parse_function_prototype(Parser *p) {
    FunctionNode *function = NEW_NODE(p, NODE_FUNCTION, FunctionNode);
    advance(p);
    if (at_token(p, TOKEN_IDENTIFIER)) function->binding = parse_binding(p);
    parse_parameters(p, function);
    function->alignment = parse_attribute(p, NAME_ALIGN);
    function->address_space = parse_attribute(p, NAME_ADDRSPACE);
    function->section = parse_attribute(p, NAME_LINKSECTION);
    function->convention = parse_attribute(p, NAME_CALLCONV);
    if (accept(p, TOKEN_BANG)) function->node.detail |= MODIFIER_INFERS_ERRORS;
    if (at_token(p, TOKEN_OPEN_BRACE) || !starts_expression(p))
        fail_expecting(p, "return type expression");
    function->result = parse_type_expression(p);
    return function;
}

static Node *skip_body(Parser *p, FunctionNode *function) {
    const char *end = find_closing_brace(token_text(p));
    if (!end) return parse_block(p, NO_NAME); /* which says what is wrong */
    SkippedBody *skipped = NEW_NODE(p, NODE_SKIPPED_BODY, SkippedBody);
    skipped->function = function;
    skipped->home = p->home;
    skipped->end = lexer_position(&p->lexer, end);
    skipped->depth = p->depth;
    skipped->is_unchecked = !p->lexer.source->is_library;
    if (skipped->is_unchecked) vector_add(&p->syntax->heap, &p->syntax->skipped, skipped);
    p->lexer.next = end + 1;
    advance(p);
    return &skipped->node;
}

static Node *parse_function(Parser *p, uint16_t modifiers) {
    FunctionNode *function = parse_function_prototype(p);
    if (!function->binding.name) syntax_fail(p->syntax, function->node.at, "missing function name");
    function->node.detail |= modifiers;
    if (!accept(p, TOKEN_SEMICOLON)) {
        if (!at_token(p, TOKEN_OPEN_BRACE))
            fail_expecting(p, "';' or block after function prototype");
        function->body = p->home ? skip_body(p, function) : parse_block(p, NO_NAME);
    }
    return &function->node;
}

/* The name is quoted unless it is that of a declaration. */
static Node *parse_test(Parser *p) {
    FunctionNode *test = NEW_NODE(p, NODE_TEST, FunctionNode);
    advance(p);
    if (at_token(p, TOKEN_STRING) || at_token(p, TOKEN_IDENTIFIER)) {
        test->binding =
            (Binding){p->token.name, p->token.at, .is_quoted = at_token(p, TOKEN_STRING)};
        advance(p);
    }
    test->body = parse_block(p, NO_NAME);
    return &test->node;
}

/* ---- Members ---- */

static uint16_t parse_modifiers(Parser *p) {
    uint16_t modifiers = accept(p, NAME_PUB) ? MODIFIER_PUB : 0;
    if (accept(p, NAME_EXTERN)) {
        modifiers |= MODIFIER_EXTERN;
        accept(p, TOKEN_STRING); /* the library's name, which the link command gives */
    } else if (accept(p, NAME_EXPORT)) {
        modifiers |= MODIFIER_EXPORT;
    } else if (accept(p, NAME_INLINE)) {
        modifiers |= MODIFIER_INLINE;
    } else if (accept(p, NAME_NOINLINE)) {
        modifiers |= MODIFIER_NOINLINE;
    }
    return modifiers | (accept(p, NAME_THREADLOCAL) ? MODIFIER_THREADLOCAL : 0);
}

static Node *parse_declaration(Parser *p) {
    uint16_t modifiers = parse_modifiers(p);
    if (at_token(p, NAME_FN) && !(modifiers & MODIFIER_THREADLOCAL))
        return parse_function(p, modifiers);
    if (modifiers & (MODIFIER_INLINE | MODIFIER_NOINLINE)) fail_expecting(p, "function");
    if (!at_token(p, NAME_CONST) && !at_token(p, NAME_VAR))
        fail_expecting(p, "function or variable declaration");
    Variable *variable = parse_variable_prototype(p);
    variable->node.detail = modifiers;
    if (accept(p, TOKEN_EQUAL)) {
        p->initializer_at = p->token.at;
        set_initializer(variable, parse_expression(p));
    }
    expect_after(p, TOKEN_SEMICOLON, "declaration");
    return &variable->node;
}

/* NULL when a field comes next. */
static Node *parse_member(Parser *p) {
    switch (p->token.kind) {
    case NAME_TEST: return parse_test(p);
    case NAME_COMPTIME: {
        if (peek(p, 1) != TOKEN_OPEN_BRACE) return NULL;
        Unary *comptime = NEW_NODE(p, NODE_COMPTIME, Unary);
        advance(p);
        comptime->operand = parse_block(p, NO_NAME);
        return &comptime->node;
    }
    case NAME_EXTERN:
        if (peek(p, 1) == NAME_STRUCT || peek(p, 1) == NAME_UNION) return NULL;
        return parse_declaration(p);
    case NAME_PUB:
    case NAME_EXPORT:
    case NAME_INLINE:
    case NAME_NOINLINE:
    case NAME_THREADLOCAL:
    case NAME_FN:
    case NAME_CONST:
    case NAME_VAR: return parse_declaration(p);
    default: return NULL;
    }
}

/* A lone name is a type in a struct, which it makes a tuple, and a field in anything else. */
static FieldNode parse_field(Parser *p, const Container *container) {
    FieldNode field = {.is_comptime = accept(p, NAME_COMPTIME)};
    field.at = p->token.at;
    bool has_type = true;
    if (container->keyword != NAME_STRUCT || (at_token(p, TOKEN_IDENTIFIER) && next_is_colon(p))) {
        field.is_unnamed = p->token.name == NAME_DISCARD && !p->token.is_quoted;
        field.name = expect_identifier(p);
        has_type = accept(p, TOKEN_COLON);
    } else if (!starts_expression(p)) {
        fail_expecting(p, "a declaration or a field");
    }
    if (has_type) field.type = parse_type_expression(p);
    field.alignment = parse_attribute(p, NAME_ALIGN);
    if (accept_extension(p, NAME_BITS, TOKEN_OPEN_PAREN)) field.bit_width = parse_parenthesized(p);
    if (!field.alignment) field.alignment = parse_attribute(p, NAME_ALIGN);
    if (accept(p, TOKEN_EQUAL)) field.value = parse_expression(p);
    return field;
}

static void parse_fields(Parser *p, Container *container, uint8_t closer) {
    size_t mark = list_begin(p);
    FieldNode field = parse_field(p, container);
    Position previous = 0;
    for (Node *member = NULL;; field = parse_field(p, container)) {
        if (container->is_non_exhaustive)
            syntax_fail(p->syntax, previous, "'_' field of non-exhaustive enum must be last");
        previous = field.at;
        if (!field.name) container->node.kind = NODE_TUPLE_TYPE;
        container->is_non_exhaustive = field.is_unnamed && container->keyword == NAME_ENUM;
        if (!container->is_non_exhaustive)
            list_add(p, &field, sizeof field);
        else if (field.value)
            syntax_fail(
                p->syntax, field.value->at,
                "'_' is used to mark an enum as non-exhaustive and cannot be assigned a value");
        if (!at_token(p, closer)) expect_after(p, TOKEN_COMMA, "field");
        if (!at_token(p, closer) && !(member = parse_member(p))) continue;
        container->fields = list_end(p, mark, sizeof field, &container->field_count);
        if (member) list_add_node(p, member);
        return;
    }
}

void parse_container_members(Parser *p, Container *container, uint8_t closer) {
    size_t mark = list_begin(p);
    for (bool has_fields = false; !accept(p, closer);) {
        if (at_token(p, TOKEN_END)) fail_expecting_token(p, closer);
        Node *member = parse_member(p);
        if (member) {
            list_add_node(p, member);
        } else if (has_fields) {
            syntax_fail(p->syntax, p->token.at,
                        "declarations are not allowed between container fields");
        } else {
            parse_fields(p, container, closer);
            has_fields = true;
        }
    }
    container->members = list_end_nodes(p, mark);
}

static void parse_container_argument(Parser *p, Container *container) {
    if (container->keyword == NAME_OPAQUE || !accept(p, TOKEN_OPEN_PAREN)) return;
    container->infers_tag = container->keyword == NAME_UNION && accept(p, NAME_ENUM);
    if (!container->infers_tag)
        container->argument = parse_expression(p);
    else if (at_token(p, TOKEN_OPEN_PAREN))
        container->argument = parse_parenthesized(p);
    expect(p, TOKEN_CLOSE_PAREN);
}

/* No local is in sight of a container that begins a member's initializer, so its functions can be
 * resolved at any time. Each name in them is then sought in every container around. */
static bool may_skip_bodies(const Parser *p) {
    enum { DEEPEST = 24 };
    return p->home && p->token.at == p->initializer_at && p->depth <= DEEPEST;
}

Node *parse_container(Parser *p) {
    enter_nesting(p);
    Container *container = NEW_NODE(p, NODE_CONTAINER, Container), *outer = p->home;
    p->has_met_container = true;
    p->home = may_skip_bodies(p) ? container : NULL;
    container->outer = p->home ? outer : NULL;
    container->layout = accept(p, NAME_EXTERN)   ? LAYOUT_EXTERN
                        : accept(p, NAME_PACKED) ? LAYOUT_PACKED
                                                 : LAYOUT_AUTO;
    container->keyword = p->token.kind;
    if (!accept(p, NAME_STRUCT) && !accept(p, NAME_UNION) &&
        (container->layout != LAYOUT_AUTO || (!accept(p, NAME_ENUM) && !accept(p, NAME_OPAQUE))))
        fail_expecting(p, "a struct or union");
    parse_container_argument(p, container);
    expect(p, TOKEN_OPEN_BRACE);
    parse_container_members(p, container, TOKEN_CLOSE_BRACE);
    p->home = outer;
    return leave_nesting(p, &container->node);
}
