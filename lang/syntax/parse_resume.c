/* Where parsing can go on after an error. The text may not even be tokens, so this reads bytes. */
#include "lang/syntax/parser.h"

static bool begins_declaration(const char *line) {
    static const char *const words[] = {"pub ",       "fn ",       "const ",      "var ",
                                        "test ",      "export ",   "extern ",     "comptime ",
                                        "inline fn ", "noinline ", "threadlocal "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strncmp(line, words[i], strlen(words[i])) == 0) return true;
    return false;
}

/* Gives the end of the line, and counts the braces that it leaves open. */
static const char *pass_line(const char *at, uint32_t *depth) {
    const char *end = at + strcspn(at, "\n");
    for (char quote = 0; at < end; at++) {
        if (quote && *at == '\\')
            at++;
        else if (quote)
            quote = *at == quote ? 0 : quote;
        else if (*at == '"' || *at == '\'')
            quote = *at;
        else if ((*at == '/' || *at == '\\') && at[1] == *at)
            break;
        else if (*at == '{' || (*at == '}' && *depth))
            *depth += *at == '{' ? 1 : -1;
    }
    return end;
}

const char *next_declaration(const char *from, const char *fault) {
    uint32_t depth = 0;
    for (const char *line = pass_line(from, &depth); *line++; line = pass_line(line, &depth))
        if (line > fault && depth == 0 && begins_declaration(line)) return line;
    return NULL;
}
