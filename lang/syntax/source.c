/* Source files: reading them, and finding the line and column of a position. */
#include "host/file.h"
#include "host/text.h"
#include "lang/syntax/syntax.h"

#include <errno.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static Source *add_source(Syntax *syntax, const char *path) {
    Source *source = ARENA_NEW(&syntax->arena, Source);
    source->path = arena_string(&syntax->arena, path, strlen(path));
    source->contents.heap = &syntax->heap.plain;
    source->start = 1;
    if (syntax->sources.count) {
        const Source *last = vector_last(&syntax->sources);
        source->start = last->start + last->length + 1;
    }
    const char *extension = strrchr(path, '.');
    source->has_extensions = extension && strcmp(extension, ".tn") == 0;
    vector_add(&syntax->heap, &syntax->sources, source);
    return source;
}

/* The text is padded, so it can be read a word at a time. */
static bool is_ascii(const char *text, size_t length) {
    uint64_t seen = 0;
    for (size_t i = 0; i < length; i += sizeof seen) {
        uint64_t word;
        memcpy(&word, text + i, sizeof word);
        seen |= word;
    }
    return (seen & 0x8080808080808080U) == 0;
}

static void finish_source(Source *source) {
    size_t length = source->contents.length, mark = strlen(BYTE_ORDER_MARK);
    memset(buffer_extend(&source->contents, SOURCE_PADDING), 0, SOURCE_PADDING);
    if (memcmp(source->contents.bytes, BYTE_ORDER_MARK, mark) != 0) mark = 0;
    source->text = source->contents.bytes + mark;
    source->length = (uint32_t)(length - mark);
    source->is_ascii = is_ascii(source->text, source->length);
}

static void check_encoding(Syntax *syntax, const Source *source) {
    if (memchr(source->text, 0, source->length))
        syntax_fail(syntax, 0,
                    "'%s' is not UTF-8 text: it has zero bytes, as UTF-16 and binary files do",
                    source->path);
    /* In such a file the first comment would swallow all the rest. */
    if (!memchr(source->text, '\n', source->length) && memchr(source->text, '\r', source->length))
        syntax_fail(syntax, 0, "'%s' ends its lines with CR alone: save it with LF or CRLF",
                    source->path);
    if (source->is_ascii) return;
    size_t valid = text_valid_length(source->text, source->length);
    if (valid < source->length)
        syntax_fail(syntax, source->start + (Position)valid,
                    "the file's encoding is not UTF-8: byte 0x%02X is invalid here",
                    (unsigned char)source->text[valid]);
}

Source *source_read_bytes(Syntax *syntax, const char *path, Position at) {
    Source *source = add_source(syntax, path);
    int problem = file_read_within(path, (size_t)LIMIT_FILE_MIB << 20, &source->contents);
    if (problem == EFBIG)
        syntax_fail(syntax, at, "cannot read '%s': it is larger than the limit of %d MiB", path,
                    LIMIT_FILE_MIB);
    if (problem) syntax_fail(syntax, at, "cannot read '%s': %s", path, strerror(problem));
    return source;
}

Source *source_read(Syntax *syntax, const char *path, Position at) {
    Source *source = source_read_bytes(syntax, path, at);
    finish_source(source);
    check_encoding(syntax, source);
    return source;
}

Source *source_from_text(Syntax *syntax, const char *path, const char *text, size_t length) {
    Source *source = add_source(syntax, path);
    buffer_append(&source->contents, text, length);
    finish_source(source);
    return source;
}

Source *source_at(Syntax *syntax, Position at) {
    Source *last = syntax->last_source;
    if (last && at - last->start <= last->length) return last;
    uint32_t low = 0, high = syntax->sources.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(syntax->sources.items[middle]->start <= at ? &low : &high) = middle;
    }
    return syntax->last_source = syntax->sources.items[low];
}

char source_byte(Syntax *syntax, Position at) {
    const Source *source = source_at(syntax, at);
    return source->text[at - source->start];
}

__attribute__((noinline)) static void find_lines(Syntax *syntax, Source *source) {
    const char *end = source->text + source->length;
    for (const char *line = source->text; line;) {
        vector_push(&syntax->diagnostics_heap, &source->lines, (uint32_t)(line - source->text));
        line = memchr(line, '\n', (size_t)(end - line));
        if (line) line++;
    }
}

/* Analysis seldom moves far, so the search widens from the last answer before it narrows. */
static uint32_t line_holding(const Source *source, uint32_t offset) {
    const uint32_t *starts = source->lines.items;
    uint32_t count = source->lines.count, low = source->last_line, high = low + 1;
    for (uint32_t step = 1; offset < starts[low]; step *= 2) {
        high = low;
        low -= step < low ? step : low;
    }
    for (uint32_t step = 1; high < count && starts[high] <= offset; step *= 2) {
        low = high;
        high += step < count - high ? step : count - high;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        bool is_after = starts[middle] <= offset;
        low = is_after ? middle : low;
        high = is_after ? high : middle;
    }
    return low;
}

static uint32_t characters_between(const Source *source, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (; from < to; from++) count += (source->text[from] & 0xC0) != 0x80;
    return count;
}

/* Counts from the latest answer, so that a long line is not counted again and again. */
static uint32_t characters_before(Source *source, uint32_t line, uint32_t offset) {
    if (line != source->last_line) {
        source->last_offset = source->lines.items[line];
        source->last_column = 0;
    }
    if (offset >= source->last_offset)
        source->last_column += characters_between(source, source->last_offset, offset);
    else
        source->last_column -= characters_between(source, offset, source->last_offset);
    source->last_offset = offset;
    return source->last_column;
}

Coordinates source_coordinates(Syntax *syntax, Position at) {
    Source *source = source_at(syntax, at);
    if (UNLIKELY(source->lines.count == 0)) find_lines(syntax, source);
    if (UNLIKELY(source->lines.count == 0)) return (Coordinates){source, 1, 1};
    uint32_t offset = at - source->start, line = line_holding(source, offset);
    uint32_t column = source->is_ascii ? offset - source->lines.items[line]
                                       : characters_before(source, line, offset);
    source->last_line = line;
    return (Coordinates){source, line + 1, column + 1};
}
