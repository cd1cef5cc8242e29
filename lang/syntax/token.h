/* Tokens, which the parser reads one at a time. Comments, documentation among them, make none. */
#pragma once

#include "lang/syntax/tree.h"

/* clang-format off */
#define PUNCTUATION(X)                                                                             \
    X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}")                  \
    X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":")       \
    X(QUESTION, "?") X(TILDE, "~") X(BANG, "!") X(EQUAL, "=") X(FAT_ARROW, "=>") X(ARROW, "->")    \
    X(DOT, ".") X(DOT_STAR, ".*") X(TWO_DOTS, "..") X(THREE_DOTS, "...") X(TWO_PLUSES, "++")       \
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

/* Remembers words of up to nine letters, which spares most of them the interner. */
typedef struct WordCache {
    uint64_t letters;
    Name name;
} WordCache;

enum { WORD_CACHE_BITS = 9 };

typedef struct Lexer {
    Syntax *syntax;
    const Source *source;
    const char *next;
    WordCache words[1 << WORD_CACHE_BITS];
} Lexer;

static inline Position lexer_position(const Lexer *lexer, const char *place) {
    return lexer->source->start + (Position)(place - lexer->source->text);
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* ---- lexer.c ---- */

void lex(Lexer *lexer, Token *token);
bool is_word_character(char character);

/* ---- lex_literal.c: each starts at `lexer->next` ---- */

void lex_number(Lexer *lexer, Token *token);
void lex_character(Lexer *lexer, Token *token);
Name lex_string(Lexer *lexer);
Name lex_multiline_string(Lexer *lexer);
