/* The parser's entry points, its errors, and the lists that it gathers. */
#include "lang/syntax/parser.h"

static const char *describe_kind(Parser *p, uint8_t kind) {
    if (kind <= LAST_KEYWORD) return syntax_format(p->syntax, "'%s'", name_text(p->syntax, kind));
    switch (kind) {
#define X(name, text) \
    case TOKEN_##name: return "'" text "'";
        PUNCTUATION(X)
#undef X
    case TOKEN_END: return "'EOF'";
    case TOKEN_IDENTIFIER: return "'an identifier'";
    case TOKEN_BUILTIN: return "'a builtin function'";
    case TOKEN_STRING: return "'a string literal'";
    default: return "'a number literal'";
    }
}

static const char *describe_token(Parser *p) {
    if (!at_token(p, TOKEN_OPERATOR) && !at_token(p, TOKEN_UPDATE))
        return describe_kind(p, p->token.kind);
    const char *start = token_text(p);
    return syntax_format(p->syntax, "'%.*s'", (int)(p->lexer.next - start), start);
}

/* A token on a later line is seldom at fault: something is missing from the line before. */
static Position blamed_position(const Parser *p) {
    Position end = lexer_position(&p->lexer, p->previous_end);
    return memchr(p->previous_end, '\n', p->token.at - end) ? end : p->token.at;
}

void fail_expecting(Parser *p, const char *expected) {
    syntax_fail(p->syntax, p->token.at, "expected %s, found %s", expected, describe_token(p));
}

void fail_expecting_token(Parser *p, uint8_t kind) {
    syntax_fail(p->syntax, blamed_position(p), "expected %s, found %s", describe_kind(p, kind),
                describe_token(p));
}

void expect_after(Parser *p, uint8_t kind, const char *what) {
    if (accept(p, kind)) return;
    syntax_fail(p->syntax, blamed_position(p), "expected %s after %s", describe_kind(p, kind),
                what);
}

Name expect_identifier(Parser *p) {
    if (!at_token(p, TOKEN_IDENTIFIER)) fail_expecting_token(p, TOKEN_IDENTIFIER);
    Name name = p->token.name;
    advance(p);
    return name;
}

uint8_t peek(Parser *p, int distance) {
    const char *resume = p->lexer.next;
    Token token = p->token;
    while (distance-- > 0) lex(&p->lexer, &token);
    p->lexer.next = resume;
    return token.kind;
}

bool list_continues(Parser *p, uint8_t closer, const char *item) {
    if (accept(p, closer)) return false;
    expect_after(p, TOKEN_COMMA, item);
    return !accept(p, closer);
}

void enter_nesting(Parser *p) {
    if (++p->depth > LIMIT_NESTING)
        syntax_fail(p->syntax, p->token.at, "this is nested too deeply: the limit is %d levels",
                    LIMIT_NESTING);
    check_stack(p->syntax, p->token.at);
}

void *list_end(Parser *p, size_t mark, size_t item_size, uint32_t *count) {
    Buffer *stack = &p->syntax->stack;
    size_t size = stack->length - mark;
    stack->length = mark;
    *count = (uint32_t)(size / item_size);
    if (size == 0) return NULL;
    return memcpy(arena_allocate_aligned(p->arena, size, 8), stack->bytes + mark, size);
}

NodeList list_end_nodes(Parser *p, size_t mark) {
    NodeList list;
    list.items = (Node **)list_end(p, mark, sizeof(Node *), &list.count);
    return list;
}

static void start_parser(Parser *p, Syntax *syntax, const Source *source, const char *from) {
    if (!syntax->words)
        syntax->words = ARENA_ARRAY(&syntax->arena, WordCache, 1 << WORD_CACHE_BITS);
    *p = (Parser){
        syntax, &syntax->arena,
        .lexer = {syntax, source, from, (uintptr_t)source->text - source->start, syntax->words}};
    advance(p);
}

/* The text of a file from some declaration on. */
typedef struct Remainder {
    Syntax *syntax;
    const Source *source;
    const char *from;
    Container *file;
} Remainder;

static void parse_remainder(void *data) {
    Remainder *rest = data;
    Parser p;
    start_parser(&p, rest->syntax, rest->source, rest->from);
    Container *file = rest->file = NEW_NODE(&p, NODE_CONTAINER, Container);
    /* A position that no other container has. */
    file->node.at = rest->source->start + rest->source->length;
    file->keyword = NAME_STRUCT;
    p.home = rest->syntax->skips_bodies ? file : NULL;
    parse_container_members(&p, file, TOKEN_END);
    if (file->node.kind == NODE_TUPLE_TYPE)
        syntax_fail(rest->syntax, file->fields[0].at, "file cannot be a tuple");
}

Container *parse_file(Syntax *syntax, const Source *source) {
    Remainder rest = {syntax, source, source->text, NULL};
    if (syntax_attempt(syntax, parse_remainder, &rest)) return rest.file;
    do {
        Position fault = syntax->reports[syntax->report_count - 1].at;
        rest.from = next_declaration(rest.from, source->text + (fault - source->start));
    } while (rest.from && !syntax_attempt(syntax, parse_remainder, &rest));
    give_up(syntax);
}

Node *parse_skipped_body(Syntax *syntax, SkippedBody *skipped, Arena *arena) {
    const Source *source = source_at(syntax, skipped->node.at);
    Parser p;
    start_parser(&p, syntax, source, source->text + (skipped->node.at - source->start));
    p.arena = arena;
    p.depth = skipped->depth;
    Node *body = parse_block(&p, NO_NAME);
    if (AS(Block, body)->end != skipped->end) syntax_fail(syntax, skipped->end, "unmatched brace");
    skipped->holds_container = p.has_met_container;
    return body;
}

Node *parse_lone_expression(Syntax *syntax, const Source *source) {
    Parser p;
    start_parser(&p, syntax, source, source->text);
    Node *expression = parse_expression(&p);
    expect(&p, TOKEN_END);
    return expression;
}
