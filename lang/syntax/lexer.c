/* Splits a source into tokens. The zeros after the text end every scan, so none tests a length. */
#include "lang/syntax/token.h"

__extension__ static const bool WORD_CHARACTERS[256] = {
    ['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true, ['_'] = true};

bool is_word_character(char character) {
    return WORD_CHARACTERS[(unsigned char)character];
}

/* ---- Eight bytes at a time, which spares the processor a guess at each ---- */

static const uint64_t EACH_BYTE = 0x0101010101010101U;

/* The first byte is the lowest. */
static inline uint64_t load_eight(const char *text) {
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bytes : __builtin_bswap64(bytes);
}

/* Sets the top bit of each byte that is in the range. No byte of `bytes` has its own set. */
static inline uint64_t bytes_between(uint64_t bytes, char low, char high) {
    return (bytes + EACH_BYTE * (0x80 - low)) & ~(bytes + EACH_BYTE * (0x7F - high));
}

/* The top bit of each byte that cannot be part of a word. */
static inline uint64_t word_stops(uint64_t bytes) {
    uint64_t low = bytes & EACH_BYTE * 0x7F;
    uint64_t allowed = bytes_between(low | EACH_BYTE * 0x20, 'a', 'z') |
                       bytes_between(low, '0', '9') | bytes_between(low, '_', '_');
    return (~allowed | bytes) & EACH_BYTE * 0x80;
}

static inline const char *skip_spaces(const char *next) {
    uint64_t others;
    while ((others = load_eight(next) ^ EACH_BYTE * ' ') == 0) next += 8;
    return next + __builtin_ctzll(others) / 8;
}

/* ---- Words ---- */

static inline WordCache *cached_word(Lexer *lexer, uint64_t letters) {
    return &lexer->words[letters * 0x9e3779b97f4a7c15U >> (64 - WORD_CACHE_BITS)];
}

/* All the bytes before the first stop. */
static inline uint64_t letters_before(uint64_t bytes, uint64_t stops) {
    return bytes & ((stops & -stops) / 0x80 - 1);
}

static Name lex_word(Lexer *lexer, const char *start) {
    const char *end = start;
    while (is_word_character(*end)) end++;
    lexer->next = end;
    size_t length = (size_t)(end - start);
    if (length > sizeof(uint64_t)) return lexer_intern(lexer, start, length);
    uint64_t bytes = load_eight(start), letters = letters_before(bytes, word_stops(bytes));
    WordCache *cached = cached_word(lexer, letters);
    if (cached->letters != letters)
        *cached = (WordCache){letters, lexer_intern(lexer, start, length)};
    return cached->name;
}

static inline void take_name(Token *token, Name name) {
    token->name = name;
    token->kind = name <= LAST_KEYWORD ? (uint8_t)name : TOKEN_IDENTIFIER;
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

/* ---- Operators ---- */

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
    if (length == 1) syntax_fail(lexer->syntax, token->at, "invalid character: '%c'", *start);
    /* It may look like a space, or like nothing. */
    uint32_t point = *start & (0x7F >> length);
    for (int i = 1; i < length; i++) point = point << 6 | (start[i] & 0x3F);
    syntax_fail(lexer->syntax, token->at, "invalid character: '%.*s' (U+%04X)", length, start,
                point);
}

static inline uint8_t operator_kind(Lexer *lexer, Token *token) {
    switch (*lexer->next++) {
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

/* ---- Any token ---- */

__attribute__((noinline)) static void lex_operator(Lexer *lexer, Token *token) {
    token->kind = operator_kind(lexer, token);
}

__attribute__((noinline)) static void lex_uncommon(Lexer *lexer, Token *token) {
    const char *start = lexer->next;
    if (is_word_character(*start)) {
        take_name(token, lex_word(lexer, start));
    } else if (*start == '@') {
        lex_after_at_sign(lexer, token);
    } else if (*start == '\'') {
        lex_character(lexer, token);
    } else if (*start == '"' || (start[0] == '\\' && start[1] == '\\')) {
        token->kind = TOKEN_STRING;
        token->name = *start == '"' ? lex_string(lexer) : lex_multiline_string(lexer);
    } else {
        lex_operator(lexer, token);
    }
}

static inline void lex_known_word(Lexer *lexer, Token *token, const char *start) {
    uint64_t bytes = load_eight(start), stops = word_stops(bytes),
             letters = letters_before(bytes, stops);
    const WordCache *cached = cached_word(lexer, letters);
    if (UNLIKELY(!stops || cached->letters != letters)) {
        lex_uncommon(lexer, token);
        return;
    }
    lexer->next = start + __builtin_ctzll(stops) / 8;
    take_name(token, cached->name);
}

/* What a token's first byte says. Any other number is the kind of a token of that one byte. */
enum { BEGINS_UNCOMMON, BEGINS_WORD, BEGINS_NUMBER, BEGINS_OPERATOR, IS_BLANK };

/* clang-format off */
__extension__ static const uint8_t BEGINNINGS[256] = {
    ['a' ... 'z'] = BEGINS_WORD, ['A' ... 'Z'] = BEGINS_WORD, ['_'] = BEGINS_WORD,
    ['0' ... '9'] = BEGINS_NUMBER, [' '] = IS_BLANK, ['\n'] = IS_BLANK, ['\r'] = IS_BLANK,
    ['\t'] = IS_BLANK, ['('] = TOKEN_OPEN_PAREN, [')'] = TOKEN_CLOSE_PAREN,
    ['{'] = TOKEN_OPEN_BRACE, ['}'] = TOKEN_CLOSE_BRACE, ['['] = TOKEN_OPEN_BRACKET,
    [']'] = TOKEN_CLOSE_BRACKET, [','] = TOKEN_COMMA, [';'] = TOKEN_SEMICOLON, [':'] = TOKEN_COLON,
    ['?'] = TOKEN_QUESTION, ['~'] = TOKEN_TILDE, ['.'] = BEGINS_OPERATOR, ['='] = BEGINS_OPERATOR,
    ['!'] = BEGINS_OPERATOR, ['+'] = BEGINS_OPERATOR, ['-'] = BEGINS_OPERATOR,
    ['*'] = BEGINS_OPERATOR, ['/'] = BEGINS_OPERATOR, ['%'] = BEGINS_OPERATOR,
    ['^'] = BEGINS_OPERATOR, ['&'] = BEGINS_OPERATOR, ['|'] = BEGINS_OPERATOR,
    ['<'] = BEGINS_OPERATOR, ['>'] = BEGINS_OPERATOR,
};
/* clang-format on */

bool is_blank(char character) {
    return BEGINNINGS[(unsigned char)character] == IS_BLANK;
}

static inline const char *skip_blanks(const char *next) {
    for (next += *next == ' ';; next = skip_spaces(next + 1)) {
        if (next[0] == '/' && next[1] == '/')
            while (*next && *next != '\n') next++;
        if (BEGINNINGS[(unsigned char)*next] != IS_BLANK) return next;
    }
}

/* The common tokens need no call, and every call is a last step, so this saves no registers. */
void lex(Lexer *lexer, Token *token) {
    const char *start = lexer->next = skip_blanks(lexer->next);
    uint8_t beginning = BEGINNINGS[(unsigned char)*start];
    token->at = lexer_position(lexer, start);
    token->is_quoted = false;
    if (beginning > IS_BLANK) {
        token->kind = beginning;
        lexer->next++;
    } else if (beginning == BEGINS_WORD) {
        lex_known_word(lexer, token, start);
    } else if (beginning == BEGINS_OPERATOR) {
        lex_operator(lexer, token);
    } else if (beginning == BEGINS_NUMBER) {
        lex_number(lexer, token);
    } else {
        lex_uncommon(lexer, token);
    }
}

/* ---- Passing over text ---- */

/* Gives the closing quote, or the end of the line if there is none. */
static const char *find_closing_quote(const char *open) {
    const char *next = open + 1;
    for (; *next && *next != *open && *next != '\n'; next++) next += *next == '\\' && next[1];
    return next;
}

const char *find_closing_brace(const char *open) {
    uint32_t depth = 0;
    for (const char *next = open;; next += 1 + strcspn(next + 1, "{}\"'/\\")) {
        if (*next == '{') {
            depth++;
        } else if (*next == '}') {
            if (--depth == 0) return next;
        } else if (*next == '"' || *next == '\'') {
            next = find_closing_quote(next);
        } else if (*next && next[1] == *next) { /* a comment, or a line of a string */
            next += strcspn(next, "\n");
        }
        if (!*next) return NULL;
    }
}
