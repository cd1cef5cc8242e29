/* Skims sources for the paths in them. The lexer would stop at the first error of a file that the
 * program does not even use, and would take far longer. */
#include "lang/named_files.h"

#include "base/map.h"
#include "host/file.h"
#include "host/path.h"
#include "lang/syntax/syntax.h"

#include <stdlib.h>

typedef struct Search {
    Paths *paths;
    VECTOR(const char *) unread;
    Map seen; /* the sources, by their identities */
    Buffer path;
} Search;

void paths_add(Paths *paths, const char *path, size_t length) {
    const char *copy = arena_string(&paths->arena, path, length);
    if (!copy || !vector_push(paths->arena.heap, &paths->list, copy)) paths->failed = true;
}

void paths_free(Paths *paths) {
    vector_free(paths->arena.heap, &paths->list);
    arena_free(&paths->arena);
}

static const char *skip_blanks(const char *at) {
    for (at += strspn(at, " \t\r\n"); at[0] == '/' && at[1] == '/'; at += strspn(at, " \t\r\n"))
        at += strcspn(at, "\n");
    return at;
}

static void add_utf8(Buffer *text, unsigned long code) {
    static const unsigned char first_marks[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_char(text, (char)(first_marks[more] | code >> 6 * more));
    while (more-- > 0) buffer_add_char(text, (char)(0x80 | (code >> 6 * more & 0x3F)));
}

/* `at` follows the backslash. Returns what follows the escape. */
static const char *add_escape(Buffer *text, const char *at) {
    if (at[0] == 'x' && at[1] && at[2]) {
        buffer_add_char(text, (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16));
        return at + 3;
    }
    if (at[0] == 'u' && at[1] == '{') {
        char *end;
        add_utf8(text, strtoul(at + 2, &end, 16));
        return end + (*end == '}');
    }
    buffer_add_char(text, (char)(*at == 'n' ? '\n' : *at == 'r' ? '\r' : *at == 't' ? '\t' : *at));
    return at + (*at != '\0');
}

/* Appends the string or character that opens at `at`, and returns what follows it. */
static const char *read_quoted(Buffer *text, const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') {
        if (*at == '\\')
            at = add_escape(text, at + 1);
        else
            buffer_add_char(text, *at++);
    }
    return at + (*at == quote);
}

/* Where the string opens, if `at` is a call of the builtin with one. */
static const char *string_argument(const char *at, const char *builtin) {
    if (strncmp(at, builtin, strlen(builtin)) != 0) return NULL;
    at = skip_blanks(at + strlen(builtin));
    return *at == '(' && *(at = skip_blanks(at + 1)) == '"' ? at : NULL;
}

static void add_file(Search *search, const char *path, bool is_source) {
    Paths *paths = search->paths;
    paths_add(paths, path, strlen(path));
    FileFacts facts;
    if (paths->failed || !is_source || file_examine(path, &facts) != 0 ||
        facts.kind != FILE_REGULAR || facts.size > (uint64_t)LIMIT_FILE_MIB << 20)
        return;
    uint64_t key = hash_mix(0, facts.volume) ^ facts.number;
    if (map_get(&search->seen, key)) return;
    paths->failed = !map_put(paths->arena.heap, &search->seen, key, 1) ||
                    !vector_push(paths->arena.heap, &search->unread, vector_last(&paths->list));
}

static const char *read_builtin(Search *search, const char *source, const char *at) {
    const char *imported = string_argument(at, "@import");
    const char *string = imported ? imported : string_argument(at, "@embedFile");
    if (!string) return at + 1;
    Buffer *path = &search->path;
    path->length = 0;
    if (!path_is_absolute(string + 1))
        buffer_format(path, "%.*s", path_folder_length(source), source);
    at = read_quoted(path, string);
    /* Any other import is of a module, such as "std". */
    bool is_source = imported && path_has_suffix(buffer_text(path),
                                                 (const char *[]){".zig", ".tn", ".zon", NULL});
    if (is_source || !imported) add_file(search, buffer_text(path), is_source);
    return at;
}

/* Passes a token that may hide an at sign, or a character that does not. */
static const char *step(Search *search, const char *source, const char *at) {
    search->path.length = 0;
    if (*at == '@') return read_builtin(search, source, at);
    if (*at == '"' || *at == '\'') return read_quoted(&search->path, at);
    bool hides_line = (*at == '/' || *at == '\\') && at[1] == at[0];
    return at + (hides_line ? strcspn(at, "\n") : 1);
}

/* No token spans lines, so only the lines with a likely builtin are read. */
static void skim(Search *search, const char *source, const char *text) {
    const char *read = text;
    for (const char *sign = text; (sign = strchr(sign, '@')); sign++) {
        if (sign < read || (strncmp(sign, "@im", 3) != 0 && strncmp(sign, "@em", 3) != 0)) continue;
        const char *at = sign;
        while (at > read && at[-1] != '\n') at--;
        while (at <= sign) at = step(search, source, at);
        read = at;
    }
}

void find_named_files(const char *root, Paths *paths) {
    Heap *heap = paths->arena.heap;
    Search search = {paths, .path.heap = heap};
    Buffer text = {.heap = heap};
    add_file(&search, root, true);
    while (search.unread.count > 0) {
        const char *source = vector_pop(&search.unread);
        text.length = 0;
        if (file_read(source, &text) == 0) skim(&search, source, buffer_text(&text));
    }
    paths->failed |= text.failed || search.path.failed;
    buffer_free(&text);
    buffer_free(&search.path);
    map_free(heap, &search.seen);
    vector_free(heap, &search.unread);
}
