/* Tokens, which the parser reads one at a time. Comments, documentation among them, make none. */
#pragma once

#include "lang/syntax/tree.h"

/* clang-format off */
/* Those that can continue an operand come first, up to the bang. */
#define PUNCTUATION(X)                                                                             \
    X(OPEN_PAREN, "(") X(OPEN_BRACKET, "[") X(OPEN_BRACE, "{") X(DOT, ".") X(DOT_STAR, ".*")       \
    X(BANG, "!") X(CLOSE_PAREN, ")") X(CLOSE_BRACKET, "]") X(CLOSE_BRACE, "}") X(COMMA, ",")       \
    X(SEMICOLON, ";") X(COLON, ":") X(QUESTION, "?") X(TILDE, "~") X(EQUAL, "=") X(ARROW, "->")    \
    X(FAT_ARROW, "=>") X(TWO_DOTS, "..") X(THREE_DOTS, "...") X(TWO_PLUSES, "++")                  \
    X(TWO_STARS, "**") X(TWO_PIPES, "||") X(STAR, "*") X(PIPE, "|") X(AMPERSAND, "&")

/* A keyword's kind is its Name. */
enum {
    TOKEN_END = LAST_KEYWORD + 1,
    TOKEN_IDENTIFIER,
    TOKEN_BUILTIN,
    TOKEN_STRING,
    TOKEN_INTEGER, /* a character too */
    TOKEN_BIG_INTEGER,
    TOKEN_FLOAT,
    TOKEN_OPERATOR, /* one with no other use than `op` */
    TOKEN_UPDATE,   /* `op` and an equals sign */
#define X(name, text) TOKEN_##name,
    PUNCTUATION(X)
#undef X
};
/* clang-format on */

typedef struct Token {
    uint8_t kind;
    uint8_t op;     /* also of a star, a pipe and an ampersand */
    uint8_t base;   /* of a big integer */
    bool is_quoted; /* an identifier written @"so" */
    Position at;
    union {
        Name name; /* or the text of a string or of a long number */
        uint64_t integer;
    };
} Token;

/* Remembers words of up to eight letters, which spares most of them the interner. */
typedef struct WordCache {
    uint64_t letters;
    Name name;
} WordCache;

enum { WORD_CACHE_BITS = 10 };

typedef struct Lexer {
    Syntax *syntax;
    const Source *source;
    const char *next;
    uintptr_t origin; /* where in memory position zero would be */
    WordCache *words; /* 1 << WORD_CACHE_BITS of them */
} Lexer;

static inline Position lexer_position(const Lexer *lexer, const char *place) {
    return (Position)((uintptr_t)place - lexer->origin);
}

static inline Name lexer_intern(Lexer *lexer, const char *text, size_t length) {
    return intern(&lexer->syntax->names, text, length);
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* ---- lexer.c ---- */

void lex(Lexer *lexer, Token *token);
/* The brace that closes the one at `open`, or NULL. It checks nothing on its way. */
const char *find_closing_brace(const char *open);
bool is_word_character(char character);
bool is_blank(char character);

/* ---- lex_literal.c: each starts at `lexer->next` ---- */

void lex_number(Lexer *lexer, Token *token);
void lex_character(Lexer *lexer, Token *token);
Name lex_string(Lexer *lexer);
Name lex_multiline_string(Lexer *lexer);
