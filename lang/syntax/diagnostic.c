/* Errors and notes as text: the place, the message, the source line and a caret. */
#include "lang/syntax/syntax.h"

#include <locale.h>
#include <wchar.h>

/* How much of a long line is shown on each side of the caret, in bytes. */
enum { EXCERPT_REACH = 120 };

static const char BOLD[] = "\033[1m", RED[] = "\033[1;31m", CYAN[] = "\033[1;36m",
                  GREEN[] = "\033[1;32m", PLAIN[] = "\033[0m";

static void paint(Syntax *syntax, const char *colour) {
    if (syntax->colour) buffer_add(&syntax->diagnostics, colour);
}

static bool continues_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* A control character in the source must not reach the terminal. */
static void add_source_text(Buffer *out, const char *from, const char *to) {
    for (; from < to; from++) {
        bool is_control = ((unsigned char)*from < ' ' && *from != '\t') || *from == 0x7F;
        buffer_add_char(out, is_control ? '?' : *from);
    }
}

/* As wide as the text is on a terminal, where a character takes up to two cells. */
static void add_blanks(Buffer *out, const char *from, const char *to) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), former = uselocale(utf8);
    for (; from < to; from++) {
        if (continues_character(*from)) continue;
        wchar_t character = '?';
        mbrtowc(&character, from, (size_t)(to - from), &(mbstate_t){0});
        int width = wcwidth(character);
        buffer_add(out, *from == '\t' ? "\t" : width == 0 ? "" : width == 2 ? "  " : " ");
    }
    uselocale(former);
    if (utf8) freelocale(utf8);
}

static void add_excerpt(Syntax *syntax, const Source *source, Position at) {
    Buffer *out = &syntax->diagnostics;
    const char *caret = source->text + (at - source->start), *from = caret, *to = caret;
    while (from > source->text && from[-1] != '\n' &&
           (caret - from < EXCERPT_REACH || continues_character(*from)))
        from--;
    while (*to && *to != '\n' && *to != '\r' &&
           (to - caret < EXCERPT_REACH || continues_character(*to)))
        to++;
    add_source_text(out, from, to);
    buffer_add_char(out, '\n');
    add_blanks(out, from, caret);
    paint(syntax, GREEN);
    buffer_add_char(out, '^');
    paint(syntax, PLAIN);
    buffer_add_char(out, '\n');
}

PRINTF_LIKE(4, 0)
static void report(Syntax *syntax, bool is_error, Position at, const char *format,
                   va_list arguments) {
    Buffer *out = &syntax->diagnostics;
    Coordinates where = at ? source_coordinates(syntax, at) : (Coordinates){0};
    paint(syntax, BOLD);
    if (at) buffer_format(out, "%s:%u:%u: ", where.source->path, where.line, where.column);
    paint(syntax, is_error ? RED : CYAN);
    buffer_add(out, is_error ? "error: " : "note: ");
    paint(syntax, PLAIN);
    buffer_format_list(out, format, arguments);
    buffer_add_char(out, '\n');
    if (at) add_excerpt(syntax, where.source, at);
}

void report_error_list(Syntax *syntax, Position at, const char *format, va_list arguments) {
    if (syntax->has_given_up || syntax->error_count++ == LIMIT_ERRORS) give_up(syntax);
    report(syntax, true, at, format, arguments);
}

void report_error(Syntax *syntax, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(syntax, at, format, arguments);
    va_end(arguments);
}

void report_note(Syntax *syntax, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(syntax, false, at, format, arguments);
    va_end(arguments);
}

void give_up(Syntax *syntax) {
    syntax->has_given_up = true;
    _longjmp(*syntax->failure, 1);
}

void syntax_fail(Syntax *syntax, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(syntax, at, format, arguments);
    va_end(arguments);
    give_up(syntax);
}

void fail_for_depth(Syntax *syntax, Position at) {
    syntax_fail(syntax, at, "this is nested or recurses too deeply: the limit is %d MiB of stack",
                LIMIT_STACK_MIB);
}
