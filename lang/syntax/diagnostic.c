/* Errors and notes as text: the place, the message, the source line and a caret. */
#include "host/text.h"
#include "lang/syntax/syntax.h"

#include <stdlib.h>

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
    for (; from < to; from++) {
        if (continues_character(*from)) continue;
        int cells = text_first_character(from, (size_t)(to - from)).cells;
        buffer_add(out, *from == '\t' ? "\t" : cells == 0 ? "" : cells == 2 ? "  " : " ");
    }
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

static bool was_reported(const Syntax *syntax, uint64_t hash) {
    for (uint32_t i = 0; i < syntax->report_count; i++)
        if (syntax->reports[i].hash == hash) return true;
    return false;
}

void report_error_list(Syntax *syntax, Position at, const char *format, va_list arguments) {
    if (syntax->has_given_up) give_up(syntax);
    Buffer *out = &syntax->diagnostics;
    size_t start = out->length;
    report(syntax, true, at, format, arguments);
    uint64_t hash = hash_bytes(buffer_text(out) + start, out->length - start);
    syntax->error_count++;
    syntax->is_repeating = was_reported(syntax, hash);
    if (!syntax->is_repeating && syntax->report_count < LIMIT_ERRORS) {
        syntax->reports[syntax->report_count++] = (Report){at, hash, .start = start};
        return;
    }
    out->length = start;
    if (syntax->is_repeating) return;
    syntax->is_exhausted = true;
    give_up(syntax);
}

void report_error(Syntax *syntax, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(syntax, at, format, arguments);
    va_end(arguments);
}

void report_note(Syntax *syntax, Position at, const char *format, ...) {
    if (syntax->is_repeating) return;
    va_list arguments;
    va_start(arguments, format);
    report(syntax, false, at, format, arguments);
    va_end(arguments);
}

static int compare_reports(const void *left, const void *right) {
    const Report *a = left, *b = right;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->start > b->start) - (a->start < b->start);
}

void finish_reports(Syntax *syntax) {
    uint32_t count = syntax->report_count;
    if (count == 0 || syntax->diagnostics.failed) return;
    Buffer found = syntax->diagnostics;
    Report *reports = syntax->reports;
    for (uint32_t i = 0; i < count; i++)
        reports[i].end = i + 1 < count ? reports[i + 1].start : found.length;
    qsort(reports, count, sizeof *reports, compare_reports);
    syntax->diagnostics = (Buffer){.heap = found.heap};
    for (const Report *each = reports; each < reports + count; each++)
        buffer_append(&syntax->diagnostics, found.bytes + each->start, each->end - each->start);
    buffer_free(&found);
    syntax->is_repeating = false;
    if (count == LIMIT_ERRORS && syntax->is_exhausted)
        report_note(syntax, 0, "there are more errors: the limit is %d", LIMIT_ERRORS);
}

bool syntax_attempt(Syntax *syntax, void (*work)(void *data), void *data) {
    jmp_buf failure, *outer = syntax->failure;
    syntax->failure = &failure;
    if (!JUMP_MARK(failure)) work(data);
    syntax->failure = outer;
    if (LIKELY(!syntax->has_given_up)) return true;
    if (syntax->is_exhausted) give_up(syntax);
    syntax->has_given_up = false;
    return false;
}

void give_up(Syntax *syntax) {
    syntax->has_given_up = true;
    JUMP_BACK(*syntax->failure);
}

void syntax_fail(Syntax *syntax, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(syntax, at, format, arguments);
    va_end(arguments);
    give_up(syntax);
}

void fail_for_depth(Syntax *syntax, Position at) {
    syntax->is_exhausted = true;
    syntax_fail(syntax, at, "this is nested or recurses too deeply: the limit is %d MiB of stack",
                LIMIT_STACK_MIB);
}
