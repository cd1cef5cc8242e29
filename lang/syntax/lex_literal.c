/* Reads numbers, characters and strings, and decodes their escapes. */
#include "lang/syntax/token.h"

enum {
    NOT_A_DIGIT = 99,
    FIRST_SURROGATE = 0xD800,
    LAST_SURROGATE = 0xDFFF,
    LAST_CODE_POINT = 0x10FFFF
};

PRINTF_LIKE(2, 3) static _Noreturn void fail_here(Lexer *lexer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(lexer->syntax, lexer_position(lexer, lexer->next), format, arguments);
    va_end(arguments);
    give_up(lexer->syntax);
}

/* Interns what was put on the parser's stack since it had the length `mark`. */
static Name take_text(Lexer *lexer, size_t mark) {
    Buffer *stack = &lexer->syntax->stack;
    Name name = intern(&lexer->syntax->names, buffer_text(stack) + mark, stack->length - mark);
    stack->length = mark;
    return name;
}

/* ---- Numbers ---- */

static uint32_t digit_value(char character) {
    if (is_digit(character)) return (uint32_t)(character - '0');
    char lower = (char)(character | 0x20);
    return lower >= 'a' && lower <= 'f' ? (uint32_t)(lower - 'a' + 10) : NOT_A_DIGIT;
}

static const char *base_name(uint32_t base) {
    return base == 2 ? "binary" : base == 8 ? "octal" : base == 10 ? "decimal" : "hex";
}

static uint32_t lex_base(Lexer *lexer) {
    if (lexer->next[0] != '0') return 10;
    char letter = lexer->next[1];
    uint32_t base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (base != 10) lexer->next += 2;
    return base;
}

/* False when the digits do not fit in `*value`. */
static bool lex_digits(Lexer *lexer, uint32_t base, uint64_t *value) {
    bool fits = true;
    for (*value = 0;; lexer->next++) {
        if (digit_value(*lexer->next) >= base)
            fail_here(lexer, "expected a %s digit", base_name(base));
        for (uint32_t digit; (digit = digit_value(*lexer->next)) < base; lexer->next++)
            fits &= !__builtin_mul_overflow(*value, base, value) &&
                    !__builtin_add_overflow(*value, digit, value);
        if (*lexer->next != '_') return fits;
    }
}

/* Whether there is a fraction or an exponent. */
static bool lex_float_part(Lexer *lexer, uint32_t base) {
    const char *start = lexer->next;
    uint64_t ignored;
    if (base < 10) return false;
    if (start[0] == '.' && (digit_value(start[1]) < base || start[1] == '_')) {
        lexer->next++;
        lex_digits(lexer, base, &ignored);
    }
    if ((*lexer->next | 0x20) == (base == 16 ? 'p' : 'e')) {
        lexer->next += 1 + (lexer->next[1] == '+' || lexer->next[1] == '-');
        lex_digits(lexer, 10, &ignored);
    }
    return lexer->next != start;
}

static Name without_separators(Lexer *lexer, const char *from) {
    size_t mark = lexer->syntax->stack.length;
    for (; from < lexer->next; from++)
        if (*from != '_') buffer_add_char(&lexer->syntax->stack, *from);
    return take_text(lexer, mark);
}

__attribute__((noinline)) static void lex_any_number(Lexer *lexer, Token *token) {
    const char *start = lexer->next;
    uint32_t base = lex_base(lexer);
    const char *digits = lexer->next;
    bool fits = lex_digits(lexer, base, &token->integer);
    bool is_float = lex_float_part(lexer, base);
    if (is_word_character(*lexer->next))
        fail_here(lexer, "invalid digit '%c' for %s base", *lexer->next, base_name(base));
    if (base == 16 && (lexer->next[-1] | 0x20) == 'e' &&
        (*lexer->next == '+' || *lexer->next == '-'))
        fail_here(lexer, "sign '%c' cannot follow digit '%c' in hex base", *lexer->next,
                  lexer->next[-1]);
    if (*start == '0' && (is_digit(start[1]) || start[1] == '_'))
        syntax_fail(lexer->syntax, token->at, "number '%.*s' has leading zero",
                    (int)(lexer->next - start), start);
    token->kind = is_float ? TOKEN_FLOAT : fits ? TOKEN_INTEGER : TOKEN_BIG_INTEGER;
    token->base = (uint8_t)base;
    if (token->kind != TOKEN_INTEGER)
        token->name = without_separators(lexer, is_float ? start : digits);
}

/* Most numbers are a few decimal digits. */
void lex_number(Lexer *lexer, Token *token) {
    enum { DIGITS_THAT_FIT = 19 };
    const char *start = lexer->next, *end = start;
    uint64_t value = 0;
    for (; is_digit(*end); end++) value = value * 10 + (uint64_t)(*end - '0');
    if (end - start > (*start == '0' ? 1 : DIGITS_THAT_FIT) || *end == '.' ||
        is_word_character(*end)) {
        lex_any_number(lexer, token);
        return;
    }
    lexer->next = end;
    token->kind = TOKEN_INTEGER;
    token->integer = value;
}

/* ---- Characters and strings ---- */

static uint32_t lex_hex_digit(Lexer *lexer) {
    uint32_t digit = digit_value(*lexer->next);
    if (digit == NOT_A_DIGIT) fail_here(lexer, "expected hex digit in escape sequence");
    lexer->next++;
    return digit;
}

static uint32_t lex_unicode_escape(Lexer *lexer) {
    if (*lexer->next != '{') fail_here(lexer, "expected '{' in unicode escape");
    lexer->next++;
    uint32_t code = 0;
    do {
        code = code * 16 + lex_hex_digit(lexer);
        if (code > LAST_CODE_POINT)
            fail_here(lexer, "unicode escape does not correspond to a valid unicode scalar value");
    } while (*lexer->next != '}');
    lexer->next++;
    return code;
}

/* Starts at the backslash. */
static uint32_t lex_escape(Lexer *lexer) {
    char letter = lexer->next[1];
    lexer->next += 2;
    switch (letter) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case '\\':
    case '\'':
    case '"': return (uint32_t)letter;
    case 'u': return lex_unicode_escape(lexer);
    case 'x': {
        uint32_t high = lex_hex_digit(lexer);
        return high * 16 + lex_hex_digit(lexer);
    }
    default:
        lexer->next--;
        fail_here(lexer, "invalid escape character: '%c'",
                  letter > ' ' && letter <= '~' ? letter : ' ');
    }
}

/* The source is valid UTF-8. */
static uint32_t lex_code_point(Lexer *lexer) {
    uint32_t code = (unsigned char)*lexer->next++;
    if (code < 0x80) return code;
    code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : 0x1F;
    while ((*lexer->next & 0xC0) == 0x80) code = code << 6 | (*lexer->next++ & 0x3F);
    return code;
}

static void add_code_point(Buffer *text, uint32_t code) {
    static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_char(text, (char)(LEADS[following] | code >> 6 * following));
    while (following-- > 0) buffer_add_char(text, (char)(0x80 | (code >> 6 * following & 0x3F)));
}

void lex_character(Lexer *lexer, Token *token) {
    char first = *++lexer->next;
    if (first == '\'') syntax_fail(lexer->syntax, token->at, "empty character literal");
    token->kind = TOKEN_INTEGER;
    if (first != '\0' && first != '\n')
        token->integer = first == '\\' ? lex_escape(lexer) : lex_code_point(lexer);
    if (*lexer->next != '\'')
        fail_here(lexer, "expected single quote (') to end the character literal");
    lexer->next++;
}

/* UTF-8 has no form for a surrogate. */
static uint32_t lex_scalar_value(Lexer *lexer) {
    Position at = lexer_position(lexer, lexer->next);
    uint32_t code = lex_escape(lexer);
    if (code >= FIRST_SURROGATE && code <= LAST_SURROGATE)
        syntax_fail(lexer->syntax, at,
                    "unicode escape does not correspond to a valid unicode scalar value");
    return code;
}

Name lex_string(Lexer *lexer) {
    Buffer *text = &lexer->syntax->stack;
    size_t mark = text->length;
    Position start = lexer_position(lexer, lexer->next++);
    for (;;) {
        size_t plain = strcspn(lexer->next, "\"\\\r\n");
        buffer_append(text, lexer->next, plain);
        lexer->next += plain;
        if (*lexer->next != '\\') break;
        if (lexer->next[1] == 'u')
            add_code_point(text, lex_scalar_value(lexer));
        else
            buffer_add_char(text, (char)lex_escape(lexer));
    }
    if (*lexer->next != '"') syntax_fail(lexer->syntax, start, "unterminated string literal");
    lexer->next++;
    return take_text(lexer, mark);
}

/* Blank lines and comments may stand between its lines. */
static const char *next_string_line(const char *next) {
    for (;;) {
        next += strspn(next, " \t\r\n");
        if (next[0] != '/' || next[1] != '/') break;
        next += strcspn(next, "\n");
    }
    return next[0] == '\\' && next[1] == '\\' ? next : NULL;
}

Name lex_multiline_string(Lexer *lexer) {
    Buffer *text = &lexer->syntax->stack;
    size_t mark = text->length;
    for (const char *line = lexer->next; line;) {
        line += 2;
        lexer->next = line + strcspn(line, "\n");
        buffer_append(text, line, (size_t)(lexer->next - line) - (lexer->next[-1] == '\r'));
        line = next_string_line(lexer->next);
        if (line) buffer_add_char(text, '\n');
    }
    return take_text(lexer, mark);
}
