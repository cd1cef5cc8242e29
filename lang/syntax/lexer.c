/* Splits a source into tokens. The zeros after the text end every scan, so none tests a length. */
#include "lang/syntax/token.h"

__extension__ static const bool WORD_CHARACTERS[256] = {
    ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true, ['_'] = true};

bool is_word_character(char character) {
    return WORD_CHARACTERS[(unsigned char)character];
}

static const char *skip_blanks(const char *next) {
    for (;;) {
        while (*next == ' ') next++;
        if (*next == '\n' || *next == '\t' || *next == '\r')
            next++;
        else if (next[0] == '/' && next[1] == '/')
            next += strcspn(next, "\n");
        else
            return next;
    }
}

static inline Name lex_word(Lexer *lexer, const char *start) {
    const char *end = start;
    uint64_t letters = 0;
    for (; WORD_CHARACTERS[(unsigned char)*end]; end++)
        letters = letters << 7 | (unsigned char)*end;
    lexer->next = end;
    size_t length = (size_t)(end - start);
    if (length * 7 > 64) return intern(&lexer->syntax->names, start, length);
    WordCache *cached = &lexer->words[letters * 0x9e3779b97f4a7c15U >> (64 - WORD_CACHE_BITS)];
    if (cached->letters != letters)
        *cached = (WordCache){letters, intern(&lexer->syntax->names, start, length)};
    return cached->name;
}

static void lex_after_at_sign(Lexer *lexer, Token *token) {
    const char *start = ++lexer->next;
    if (*start == '"') {
        token->kind = TOKEN_IDENTIFIER;
        token->is_quoted = true;
        token->name = lex_string(lexer);
        size_t length = name_length(lexer->syntax, token->name);
        if (length == 0) syntax_fail(lexer->syntax, token->at, "identifier cannot be empty");
        if (strlen(name_text(lexer->syntax, token->name)) != length)
            syntax_fail(lexer->syntax, token->at, "identifier cannot contain null bytes");
        return;
    }
    if (!is_word_character(*start))
        syntax_fail(lexer->syntax, token->at, "expected the name of a builtin function after '@'");
    token->kind = TOKEN_BUILTIN;
    token->name = lex_word(lexer, start);
}

static inline bool eat(Lexer *lexer, char character) {
    if (*lexer->next != character) return false;
    lexer->next++;
    return true;
}

/* The operator has been read; `kind` is its own when no equals sign follows. */
static inline uint8_t finish_operator(Lexer *lexer, Token *token, Operator op, uint8_t kind) {
    token->op = (uint8_t)op;
    return eat(lexer, '=') ? TOKEN_UPDATE : kind;
}

/* The wrapping and the saturating form of `op` are the two Operators after it. */
static inline uint8_t finish_arithmetic(Lexer *lexer, Token *token, Operator op, uint8_t kind) {
    if (eat(lexer, '%')) return finish_operator(lexer, token, op + 1, TOKEN_OPERATOR);
    if (eat(lexer, '|')) return finish_operator(lexer, token, op + 2, TOKEN_OPERATOR);
    return finish_operator(lexer, token, op, kind);
}

static inline uint8_t comparison(Token *token, Operator op) {
    token->op = (uint8_t)op;
    return TOKEN_OPERATOR;
}

static _Noreturn void fail_for_character(Lexer *lexer, const Token *token) {
    const char *start = lexer->next - 1;
    if ((unsigned char)*start < ' ' || *start == 0x7F)
        syntax_fail(lexer->syntax, token->at, "invalid character: byte 0x%02X", *start);
    int length = 1;
    while ((start[length] & 0xC0) == 0x80) length++;
    syntax_fail(lexer->syntax, token->at, "invalid character: '%.*s'", length, start);
}

static inline uint8_t lex_punctuation(Lexer *lexer, Token *token) {
    switch (*lexer->next++) {
    case '(': return TOKEN_OPEN_PAREN;
    case ')': return TOKEN_CLOSE_PAREN;
    case '{': return TOKEN_OPEN_BRACE;
    case '}': return TOKEN_CLOSE_BRACE;
    case '[': return TOKEN_OPEN_BRACKET;
    case ']': return TOKEN_CLOSE_BRACKET;
    case ',': return TOKEN_COMMA;
    case ';': return TOKEN_SEMICOLON;
    case ':': return TOKEN_COLON;
    case '?': return TOKEN_QUESTION;
    case '~': return TOKEN_TILDE;
    case '.':
        if (eat(lexer, '.')) return eat(lexer, '.') ? TOKEN_THREE_DOTS : TOKEN_TWO_DOTS;
        return eat(lexer, '*') ? TOKEN_DOT_STAR : TOKEN_DOT;
    case '=':
        if (eat(lexer, '=')) return comparison(token, OPERATOR_EQ);
        return eat(lexer, '>') ? TOKEN_FAT_ARROW : TOKEN_EQUAL;
    case '!': return eat(lexer, '=') ? comparison(token, OPERATOR_NE) : TOKEN_BANG;
    case '+':
        if (eat(lexer, '+')) return TOKEN_TWO_PLUSES;
        return finish_arithmetic(lexer, token, OPERATOR_ADD, TOKEN_OPERATOR);
    case '-':
        if (eat(lexer, '>')) return TOKEN_ARROW;
        return finish_arithmetic(lexer, token, OPERATOR_SUB, TOKEN_OPERATOR);
    case '*':
        if (eat(lexer, '*')) return TOKEN_TWO_STARS;
        return finish_arithmetic(lexer, token, OPERATOR_MUL, TOKEN_STAR);
    case '/': return finish_operator(lexer, token, OPERATOR_DIV, TOKEN_OPERATOR);
    case '%': return finish_operator(lexer, token, OPERATOR_REMAINDER, TOKEN_OPERATOR);
    case '^': return finish_operator(lexer, token, OPERATOR_XOR, TOKEN_OPERATOR);
    case '&': return finish_operator(lexer, token, OPERATOR_AND, TOKEN_AMPERSAND);
    case '|':
        if (eat(lexer, '|')) return TOKEN_TWO_PIPES;
        return finish_operator(lexer, token, OPERATOR_OR, TOKEN_PIPE);
    case '<':
        if (!eat(lexer, '<')) return comparison(token, eat(lexer, '=') ? OPERATOR_LE : OPERATOR_LT);
        return finish_operator(lexer, token, eat(lexer, '|') ? OPERATOR_SHL_SATURATE : OPERATOR_SHL,
                               TOKEN_OPERATOR);
    case '>':
        if (!eat(lexer, '>')) return comparison(token, eat(lexer, '=') ? OPERATOR_GE : OPERATOR_GT);
        return finish_operator(lexer, token, OPERATOR_SHR, TOKEN_OPERATOR);
    case '\0': lexer->next--; return TOKEN_END;
    default: fail_for_character(lexer, token);
    }
}

void lex(Lexer *lexer, Token *token) {
    const char *start = lexer->next = skip_blanks(lexer->next);
    token->at = lexer_position(lexer, start);
    token->is_quoted = false;
    if (is_digit(*start)) {
        lex_number(lexer, token);
    } else if (WORD_CHARACTERS[(unsigned char)*start]) {
        token->name = lex_word(lexer, start);
        token->kind = token->name <= LAST_KEYWORD ? (uint8_t)token->name : TOKEN_IDENTIFIER;
    } else if (*start == '@') {
        lex_after_at_sign(lexer, token);
    } else if (*start == '\'') {
        lex_character(lexer, token);
    } else if (*start == '"' || (start[0] == '\\' && start[1] == '\\')) {
        token->kind = TOKEN_STRING;
        token->name = *start == '"' ? lex_string(lexer) : lex_multiline_string(lexer);
    } else {
        token->kind = lex_punctuation(lexer, token);
    }
}
