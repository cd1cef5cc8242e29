/* The parser's state and its small steps. Its functions are named after the rules of Zig's grammar,
 * and the first error ends the parse. */
#pragma once

#include "lang/syntax/token.h"

typedef struct Parser {
    Syntax *syntax;
    Arena *arena; /* for the nodes */
    Token token;
    const char *previous_end; /* of the token before */
    uint32_t depth;
    Container *home;         /* the innermost container, if the bodies in it are skipped */
    Position initializer_at; /* of the latest variable that is a container's member */
    bool has_met_container;
    Lexer lexer;
} Parser;

/* What the bodies of an `if`, a `while` or a `for` are, which depends on where it stands. */
typedef enum BodyKind { BODY_EXPRESSION, BODY_TYPE, BODY_STATEMENT } BodyKind;

static inline void advance(Parser *p) {
    p->previous_end = p->lexer.next;
    lex(&p->lexer, &p->token);
}

static inline bool at_token(const Parser *p, uint8_t kind) {
    return p->token.kind == kind;
}

static inline const char *token_text(const Parser *p) {
    return (const char *)(p->lexer.origin + p->token.at);
}

static inline bool accept(Parser *p, uint8_t kind) {
    if (p->token.kind != kind) return false;
    advance(p);
    return true;
}

/* A zeroed node at the current token. */
static inline void *new_node(Parser *p, NodeKind kind, size_t size) {
    Node *node = memset(arena_allocate_aligned(p->arena, size, 8), 0, size);
    node->kind = (uint8_t)kind;
    node->at = p->token.at;
    return node;
}

#define NEW_NODE(p, kind, Struct) ((Struct *)new_node(p, kind, sizeof(Struct)))

/* ---- parser.c ---- */

_Noreturn void fail_expecting(Parser *p, const char *expected);
_Noreturn void fail_expecting_token(Parser *p, uint8_t kind);
/* Reported where the token before ends: "expected ';' after statement". */
void expect_after(Parser *p, uint8_t kind, const char *what);
Name expect_identifier(Parser *p);
/* The kind of the token `distance` after the current one. */
uint8_t peek(Parser *p, int distance);

/* After an item: whether another follows. It consumes the comma, and `closer` if the list ends. */
bool list_continues(Parser *p, uint8_t closer, const char *item);
void enter_nesting(Parser *p);

static inline bool next_is_colon(Parser *p) {
    const char *next = p->lexer.next + (*p->lexer.next == ' ');
    return *next > ' ' && *next != '/' ? *next == ':' : peek(p, 1) == TOKEN_COLON;
}

static inline void expect(Parser *p, uint8_t kind) {
    if (!accept(p, kind)) fail_expecting_token(p, kind);
}

static inline Node *leave_nesting(Parser *p, Node *node) {
    p->depth--;
    return node;
}

/* A list is gathered on a stack, and moves to the arena when its length is known. */
static inline size_t list_begin(const Parser *p) {
    return p->syntax->stack.length;
}

static inline void list_add(Parser *p, const void *item, size_t size) {
    Buffer *stack = &p->syntax->stack;
    bool has_room = stack->capacity - stack->length > size;
    memcpy(has_room ? stack->bytes + stack->length : buffer_extend(stack, size), item, size);
    if (has_room) stack->length += size;
}

static inline void list_add_node(Parser *p, Node *node) {
    list_add(p, (const void *)&node, sizeof node);
}

void *list_end(Parser *p, size_t mark, size_t item_size, uint32_t *count);
NodeList list_end_nodes(Parser *p, size_t mark);

/* ---- parse_expression.c ---- */

Node *parse_expression(Parser *p);
bool starts_expression(const Parser *p);
Node *parse_parenthesized(Parser *p);
/* `first` is its primary, or NULL if that is still to come. */
Node *parse_error_union_expression(Parser *p, Node *first);
/* These two consume the operator. */
Node *new_binary(Parser *p, NodeKind kind, Node *left);
Unary *begin_unary(Parser *p, NodeKind kind);

/* ---- parse_unsupported.c ---- */

Node *parse_anyframe(Parser *p);
/* A keyword and its operand. */
Node *parse_async(Parser *p, Node *(*parse_operand)(Parser *p));
Node *parse_assembly(Parser *p);

/* ---- parse_type.c ---- */

Node *parse_type_expression(Parser *p);
Node *parse_error_set_or_value(Parser *p);
/* `keyword(expression)`, or NULL. */
Node *parse_attribute(Parser *p, uint8_t keyword);

/* ---- parse_statement.c ---- */

Node *parse_block(Parser *p, Name label);
/* Whether an `if`, a loop, or anything with a label begins here. */
bool starts_control(Parser *p);
Node *parse_control(Parser *p, BodyKind kind);
Node *parse_switch(Parser *p, Name label);
Binding parse_binding(Parser *p);
/* It has no name unless a `|` comes next. */
Binding parse_error_capture(Parser *p);
Variable *parse_variable_prototype(Parser *p);
/* Gives a container that initialises the variable its name. */
void set_initializer(Variable *variable, Node *value);

/* ---- parse_container.c ---- */

Node *parse_container(Parser *p);
void parse_container_members(Parser *p, Container *container, uint8_t closer);
FunctionNode *parse_function_prototype(Parser *p);

/* ---- parse_resume.c ---- */

/* The first line after `fault` that begins a declaration outside all braces, or NULL. None are open
 * at `from`. */
const char *next_declaration(const char *from, const char *fault);
