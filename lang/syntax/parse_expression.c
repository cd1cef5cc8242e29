/* Parses expressions: operators by precedence, prefixes, suffixes and primaries. */
#include "lang/syntax/parser.h"

typedef enum Precedence {
    NOT_AN_OPERATOR,
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_COMPARISON,
    BINDS_AS_BITWISE,
    BINDS_AS_SHIFT,
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
} Precedence;

typedef struct Infix {
    Precedence precedence;
    NodeKind kind;
} Infix;

Node *new_binary(Parser *p, NodeKind kind, Node *left) {
    Binary *binary = NEW_NODE(p, kind, Binary);
    binary->node.detail = p->token.op;
    binary->left = left;
    advance(p);
    return &binary->node;
}

Unary *begin_unary(Parser *p, NodeKind kind) {
    Unary *unary = NEW_NODE(p, kind, Unary);
    unary->node.detail = p->token.op;
    advance(p);
    return unary;
}

static inline Word *take_word(Parser *p, NodeKind kind) {
    Word *word = NEW_NODE(p, kind, Word);
    word->name = p->token.name;
    advance(p);
    return word;
}

Node *parse_parenthesized(Parser *p) {
    expect(p, TOKEN_OPEN_PAREN);
    Node *inner = parse_expression(p);
    expect(p, TOKEN_CLOSE_PAREN);
    return inner;
}

static NodeList parse_expression_list(Parser *p, uint8_t closer, const char *item) {
    size_t mark = list_begin(p);
    for (bool more = !accept(p, closer); more; more = list_continues(p, closer, item))
        list_add_node(p, parse_expression(p));
    return list_end_nodes(p, mark);
}

/* ---- Primaries ---- */

/* Whether the current identifier is `u` or `i` and digits, and how many bits they say. */
static bool at_integer_type(Parser *p, const char *text, uint32_t *bits) {
    if ((text[0] != 'u' && text[0] != 'i') || !is_digit(text[1])) return false;
    *bits = 0;
    for (const char *digit = text + 1; digit < p->lexer.next; digit++) {
        if (!is_digit(*digit)) return false;
        if (*bits <= UINT16_MAX) *bits = *bits * 10 + (uint32_t)(*digit - '0');
    }
    if (text[1] == '0' && is_digit(text[2]))
        syntax_fail(p->syntax, p->token.at, "primitive integer type '%s' has leading zero",
                    name_text(p->syntax, p->token.name));
    if (*bits > UINT16_MAX)
        syntax_fail(p->syntax, p->token.at,
                    "primitive integer type '%s' exceeds maximum bit width of 65535",
                    name_text(p->syntax, p->token.name));
    return true;
}

static Node *parse_identifier(Parser *p) {
    Name name = p->token.name;
    const char *text = token_text(p);
    uint32_t bits;
    if (p->token.is_quoted) return &take_word(p, NODE_IDENTIFIER)->node;
    if (name <= LAST_PRIMITIVE) return &take_word(p, NODE_PRIMITIVE)->node;
    if (name == NAME_DISCARD) return &take_word(p, NODE_DISCARD)->node;
    if (!at_integer_type(p, text, &bits)) return &take_word(p, NODE_IDENTIFIER)->node;
    Word *type = take_word(p, NODE_INTEGER_TYPE);
    type->node.detail = text[0] == 'i';
    type->index = bits;
    return &type->node;
}

typedef struct NamedItem {
    Label name;
    Node *value;
} NamedItem;

static void parse_field_initializers(Parser *p, Literal *literal) {
    size_t mark = list_begin(p);
    do {
        if (!accept(p, TOKEN_DOT)) fail_expecting(p, "field initializer");
        NamedItem item = {.name.at = p->token.at};
        item.name.name = expect_identifier(p);
        expect(p, TOKEN_EQUAL);
        item.value = parse_expression(p);
        list_add(p, &item, sizeof item);
    } while (list_continues(p, TOKEN_CLOSE_BRACE, "initializer"));

    Buffer *stack = &p->syntax->stack;
    uint32_t count = literal->items.count = (uint32_t)((stack->length - mark) / sizeof(NamedItem));
    literal->items.items = (Node **)arena_allocate_aligned(p->arena, count * sizeof(Node *), 8);
    literal->names = arena_allocate_aligned(p->arena, count * sizeof(Label), 8);
    for (uint32_t i = 0; i < count; i++) {
        NamedItem item;
        memcpy(&item, stack->bytes + mark + i * sizeof item, sizeof item);
        literal->items.items[i] = item.value;
        literal->names[i] = item.name;
    }
    stack->length = mark;
}

static Node *parse_initializer_list(Parser *p, Node *type) {
    Literal *literal = NEW_NODE(p, NODE_LIST_LITERAL, Literal);
    literal->type = type;
    advance(p);
    if (at_token(p, TOKEN_DOT) && peek(p, 2) == TOKEN_EQUAL) {
        literal->node.kind = NODE_RECORD_LITERAL;
        parse_field_initializers(p, literal);
    } else {
        literal->items = parse_expression_list(p, TOKEN_CLOSE_BRACE, "initializer");
    }
    return &literal->node;
}

static Node *parse_builtin_call(Parser *p) {
    BuiltinCall *call = NEW_NODE(p, NODE_BUILTIN, BuiltinCall);
    call->name = p->token.name;
    advance(p);
    if (!accept(p, TOKEN_OPEN_PAREN)) fail_expecting(p, "parameter list");
    call->arguments = parse_expression_list(p, TOKEN_CLOSE_PAREN, "argument");
    return &call->node;
}

static Node *parse_number(Parser *p) {
    if (at_token(p, TOKEN_INTEGER)) {
        IntegerNode *integer = NEW_NODE(p, NODE_INTEGER, IntegerNode);
        integer->value = p->token.integer;
        advance(p);
        return &integer->node;
    }
    uint32_t base = p->token.base;
    Word *word = take_word(p, at_token(p, TOKEN_FLOAT) ? NODE_FLOAT : NODE_BIG_INTEGER);
    word->index = base;
    return &word->node;
}

static Node *parse_group(Parser *p) {
    Node *inner = parse_parenthesized(p);
    inner->flags |= NODE_IS_GROUPED;
    return inner;
}

static Node *parse_primary_type_expression(Parser *p) {
    switch (p->token.kind) {
    case TOKEN_IDENTIFIER:
        return starts_control(p) ? parse_control(p, BODY_TYPE) : parse_identifier(p);
    case TOKEN_INTEGER:
    case TOKEN_BIG_INTEGER:
    case TOKEN_FLOAT: return parse_number(p);
    case TOKEN_STRING: return &take_word(p, NODE_STRING)->node;
    case NAME_UNREACHABLE: return &take_word(p, NODE_UNREACHABLE)->node;
    case TOKEN_BUILTIN: return parse_builtin_call(p);
    case TOKEN_OPEN_PAREN: return parse_group(p);
    case TOKEN_DOT:
        advance(p);
        if (at_token(p, TOKEN_OPEN_BRACE)) return parse_initializer_list(p, NULL);
        if (!at_token(p, TOKEN_IDENTIFIER)) fail_expecting(p, "a name or '{' after '.'");
        return &take_word(p, NODE_ENUM_LITERAL)->node;
    case NAME_EXTERN:
    case NAME_PACKED:
    case NAME_STRUCT:
    case NAME_UNION:
    case NAME_ENUM:
    case NAME_OPAQUE: return parse_container(p);
    case NAME_ERROR: return parse_error_set_or_value(p);
    case NAME_FN: return &parse_function_prototype(p)->node;
    case NAME_SWITCH: return parse_switch(p, NO_NAME);
    case NAME_ANYFRAME: return parse_anyframe(p);
    case NAME_COMPTIME: {
        Unary *unary = begin_unary(p, NODE_COMPTIME);
        unary->operand = parse_type_expression(p);
        return &unary->node;
    }
    default:
        if (!starts_control(p)) fail_expecting(p, "expression");
        return parse_control(p, BODY_TYPE);
    }
}

/* ---- Suffixes ---- */

static Node *parse_index_or_slice(Parser *p, Node *object) {
    Node *index = new_binary(p, NODE_INDEX, object);
    AS(Binary, index)->right = parse_expression(p);
    if (accept(p, TOKEN_TWO_DOTS)) {
        SliceNode *slice = NEW_NODE(p, NODE_SLICE, SliceNode);
        slice->node.at = index->at;
        slice->object = object;
        slice->start = AS(Binary, index)->right;
        if (starts_expression(p)) slice->end = parse_expression(p);
        if (accept(p, TOKEN_COLON)) slice->sentinel = parse_expression(p);
        index = &slice->node;
    }
    expect(p, TOKEN_CLOSE_BRACKET);
    return index;
}

static Node *parse_member_or_unwrap(Parser *p, Node *object) {
    Position dot = p->token.at;
    advance(p);
    if (at_token(p, TOKEN_QUESTION)) {
        Unary *unwrap = begin_unary(p, NODE_UNWRAP);
        unwrap->node.at = dot;
        unwrap->operand = object;
        return &unwrap->node;
    }
    if (!at_token(p, TOKEN_IDENTIFIER))
        fail_expecting(p, "pointer dereference, optional unwrap, or field access");
    Member *member = NEW_NODE(p, NODE_MEMBER, Member);
    member->node.at = dot;
    member->object = object;
    member->name = expect_identifier(p);
    return &member->node;
}

static Node *parse_call(Parser *p, Node *callee) {
    Call *call = NEW_NODE(p, NODE_CALL, Call);
    call->callee = callee;
    advance(p);
    call->arguments = parse_expression_list(p, TOKEN_CLOSE_PAREN, "argument");
    return &call->node;
}

Node *parse_error_union_expression(Parser *p, Node *first) {
    for (Node *node = first ? first : parse_primary_type_expression(p);;) {
        switch (p->token.kind) {
        case TOKEN_DOT: node = parse_member_or_unwrap(p, node); break;
        case TOKEN_OPEN_PAREN: node = parse_call(p, node); break;
        case TOKEN_OPEN_BRACKET: node = parse_index_or_slice(p, node); break;
        case TOKEN_DOT_STAR: {
            Unary *dereference = begin_unary(p, NODE_DEREFERENCE);
            dereference->operand = node;
            node = &dereference->node;
            break;
        }
        case TOKEN_BANG:
            node = new_binary(p, NODE_ERROR_UNION_TYPE, node);
            AS(Binary, node)->right = parse_type_expression(p);
            return node;
        default: return node;
        }
    }
}

/* ---- Expressions that begin with a keyword ---- */

static Node *parse_jump(Parser *p, NodeKind kind) {
    Jump *jump = NEW_NODE(p, kind, Jump);
    advance(p);
    if (accept(p, TOKEN_COLON)) {
        jump->label.at = p->token.at;
        jump->label.name = expect_identifier(p);
    }
    if (starts_expression(p)) jump->operand = parse_expression(p);
    return &jump->node;
}

static Node *parse_return(Parser *p) {
    Unary *node = begin_unary(p, NODE_RETURN);
    if (starts_expression(p)) node->operand = parse_expression(p);
    if (node->operand && node->operand->kind == NODE_CONTAINER)
        AS(Container, node->operand)->is_returned = true;
    return &node->node;
}

/* ---- Operators ---- */

static inline Node *parse_prefix_expression(Parser *p);

static Node *parse_prefixed(Parser *p, NodeKind kind) {
    enter_nesting(p);
    Unary *unary = begin_unary(p, kind);
    unary->operand = kind == NODE_COMPTIME ? parse_expression(p) : parse_prefix_expression(p);
    return leave_nesting(p, &unary->node);
}

static bool at_minus(const Parser *p) {
    return at_token(p, TOKEN_OPERATOR) &&
           (p->token.op == OPERATOR_SUB || p->token.op == OPERATOR_SUB_WRAP);
}

static Node *parse_prefixed_or_keyword(Parser *p) {
    switch (p->token.kind) {
    case TOKEN_BANG: return parse_prefixed(p, NODE_NOT);
    case TOKEN_TILDE: return parse_prefixed(p, NODE_COMPLEMENT);
    case TOKEN_AMPERSAND: return parse_prefixed(p, NODE_ADDRESS);
    case NAME_TRY: return parse_prefixed(p, NODE_TRY);
    case NAME_COMPTIME: return parse_prefixed(p, NODE_COMPTIME);
    case NAME_BREAK: return parse_jump(p, NODE_BREAK);
    case NAME_CONTINUE: return parse_jump(p, NODE_CONTINUE);
    case NAME_RETURN: return parse_return(p);
    case NAME_ASM: return parse_assembly(p);
    case NAME_NOSUSPEND:
    case NAME_RESUME: return parse_async(p, parse_expression);
    case TOKEN_OPEN_BRACE: return parse_block(p, NO_NAME);
    default: break;
    }
    if (at_minus(p)) return parse_prefixed(p, NODE_NEGATE);
    if (starts_control(p)) return parse_control(p, BODY_EXPRESSION);
    Node *node = parse_type_expression(p);
    return at_token(p, TOKEN_OPEN_BRACE) ? parse_initializer_list(p, node) : node;
}

static inline bool at_suffix(const Parser *p) {
    return (unsigned)(p->token.kind - TOKEN_OPEN_PAREN) <= TOKEN_BANG - TOKEN_OPEN_PAREN;
}

/* Most operands are a name, a number or a group, which go straight to their suffixes. */
static inline Node *parse_prefix_expression(Parser *p) {
    Node *node;
    if (at_token(p, TOKEN_IDENTIFIER) && !next_is_colon(p))
        node = parse_identifier(p);
    else if (at_token(p, TOKEN_INTEGER))
        node = parse_number(p);
    else if (at_token(p, TOKEN_OPEN_PAREN))
        node = parse_group(p);
    else
        return parse_prefixed_or_keyword(p);
    if (!at_suffix(p)) return node;
    node = parse_error_union_expression(p, node);
    return at_token(p, TOKEN_OPEN_BRACE) ? parse_initializer_list(p, node) : node;
}

static inline Infix infix_of_operator(Operator op) {
    if (op >= OPERATOR_EQ) return (Infix){BINDS_AS_COMPARISON, NODE_COMPARISON};
    Precedence precedence = op >= OPERATOR_SHL   ? BINDS_AS_SHIFT
                            : op >= OPERATOR_AND ? BINDS_AS_BITWISE
                            : op >= OPERATOR_MUL ? BINDS_AS_PRODUCT
                                                 : BINDS_AS_SUM;
    return (Infix){precedence, NODE_ARITHMETIC};
}

static inline Infix infix_of(const Token *token) {
    switch (token->kind) {
    case TOKEN_OPERATOR:
    case TOKEN_STAR:
    case TOKEN_PIPE:
    case TOKEN_AMPERSAND: return infix_of_operator(token->op);
    case NAME_OR: return (Infix){BINDS_AS_OR, NODE_OR};
    case NAME_AND: return (Infix){BINDS_AS_AND, NODE_AND};
    case NAME_ORELSE: return (Infix){BINDS_AS_BITWISE, NODE_ORELSE};
    case NAME_CATCH: return (Infix){BINDS_AS_BITWISE, NODE_CATCH};
    case TOKEN_TWO_PLUSES: return (Infix){BINDS_AS_SUM, NODE_CONCATENATE};
    case TOKEN_TWO_STARS: return (Infix){BINDS_AS_PRODUCT, NODE_REPEAT};
    case TOKEN_TWO_PIPES: return (Infix){BINDS_AS_PRODUCT, NODE_MERGE_ERRORS};
    default: return (Infix){NOT_AN_OPERATOR, NODE_ARITHMETIC};
    }
}

static Node *parse_operators(Parser *p, Precedence weakest);

static Node *parse_fallback(Parser *p, Infix infix, Node *left) {
    Fallback *fallback = NEW_NODE(p, infix.kind, Fallback);
    advance(p);
    fallback->left = left;
    if (infix.kind == NODE_CATCH) fallback->error = parse_error_capture(p);
    fallback->right = parse_operators(p, infix.precedence + 1);
    return &fallback->node;
}

/* `a -b` could be meant as two operands. The operator is the current token. */
static void check_spacing(Parser *p) {
    const char *start = token_text(p), *end = p->lexer.next;
    if (LIKELY(start[-1] == ' ' && *end == ' ')) return;
    if (at_token(p, TOKEN_AMPERSAND) && *end == '&')
        syntax_fail(p->syntax, p->token.at,
                    "ambiguous use of '&&'; use 'and' for logical AND, or change whitespace to "
                    "' & &' for bitwise AND");
    if (is_blank(start[-1]) != is_blank(*end))
        syntax_fail(p->syntax, p->token.at,
                    "binary operator '%.*s' has whitespace on one side, but not the other",
                    (int)(end - start), start);
}

static Node *parse_infix(Parser *p, Infix infix, Node *left) {
    check_spacing(p);
    if (infix.kind == NODE_ORELSE || infix.kind == NODE_CATCH)
        return parse_fallback(p, infix, left);
    if (infix.kind == NODE_COMPARISON && left->kind == NODE_COMPARISON &&
        !(left->flags & NODE_IS_GROUPED))
        syntax_fail(p->syntax, p->token.at, "comparison operators cannot be chained");
    Node *node = new_binary(p, infix.kind, left);
    AS(Binary, node)->right = parse_operators(p, infix.precedence + 1);
    return node;
}

static Node *parse_operators(Parser *p, Precedence weakest) {
    Node *node = parse_prefix_expression(p);
    for (Infix infix; (infix = infix_of(&p->token)).precedence >= weakest;)
        node = parse_infix(p, infix, node);
    return node;
}

Node *parse_expression(Parser *p) {
    enter_nesting(p);
    return leave_nesting(p, parse_operators(p, BINDS_AS_OR));
}

bool starts_expression(const Parser *p) {
    switch (p->token.kind) {
    case TOKEN_SEMICOLON:
    case TOKEN_COMMA:
    case TOKEN_COLON:
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
    case TOKEN_END:
    case NAME_ELSE:
    case NAME_AND:
    case NAME_OR:
    case NAME_ORELSE:
    case NAME_CATCH: return false;
    default: return true;
    }
}
