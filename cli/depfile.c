/* Spells paths so that Make and Ninja read them back unchanged. Where no spelling suits both, it is
 * Make's: Ninja then misses a file and rebuilds, while Make would miss an edit. */
#include "cli/depfile.h"

#include "host/folder.h"
#include "host/path.h"

#include <string.h>

typedef struct Matches {
    const char *path;
    bool has_other;
} Matches;

static void note_match(void *data, const char *path) {
    Matches *matches = data;
    matches->has_other |= strcmp(path, matches->path) != 0;
}

/* Make takes a pattern for itself unless a file matches it, and Ninja knows no escape for a
 * bracket. A match that is made later is newer than the target, so the rule is then written afresh.
 */
static bool needs_glob_escapes(const char *path) {
    if (strpbrk(path, "*?")) return true;
    Matches matches = {path, false};
    if (strchr(path, '[')) folder_search(path, note_match, &matches);
    return matches.has_other;
}

static void add_backslashes(Buffer *rule, size_t count) {
    while (count-- > 0) buffer_add_char(rule, '\\');
}

/* Make removes a layer of backslashes for a pattern, one for a character that ends a word, and for
 * a semicolon one more. Before such a character, backslashes stand for themselves only in pairs. */
static void add_path(Buffer *rule, const char *path, bool is_target) {
    bool is_pattern = needs_glob_escapes(path);
    size_t backslashes = 0;
    buffer_append(rule, path, path_drive_length(path)); /* whose colon Make knows, unescaped */
    for (const char *at = path + path_drive_length(path); *at; at++) {
        if (is_pattern && strchr("*?[\\", *at)) buffer_add_char(rule, '\\'), backslashes++;
        if (strchr(is_target ? " \t#:%" : " \t#:|", *at)) add_backslashes(rule, backslashes + 1);
        if (*at == ';') add_backslashes(rule, 3 * (backslashes + 1));
        if (*at == '$') buffer_add_char(rule, '$');
        if (*at == '=' && is_target)
            buffer_add(rule, "$(if ,,=)");
        else
            buffer_add_char(rule, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    add_backslashes(rule, backslashes);
}

/* Make expands a first tilde, even after "./". */
static void add_prerequisite(Buffer *rule, const char *path) {
    const char *name = path;
    while (strncmp(name, "./", 2) == 0) name += 2;
    Buffer whole = {.heap = rule->heap};
    bool is_home = name[0] == '~' && folder_current(&whole) == 0;
    if (is_home) buffer_format(&whole, "/%s", name);
    add_path(rule, is_home ? buffer_text(&whole) : path, false);
    rule->failed |= whole.failed;
    buffer_free(&whole);
}

static bool ends_with_any(const Buffer *rule, const char *characters) {
    return rule->length > 0 && strchr(characters, rule->bytes[rule->length - 1]);
}

/* "$<" and "|" mean nothing here to Make, and Ninja skips them. */
bool depfile_rule(Buffer *rule, const char *target, const char *const *prerequisites,
                  size_t count) {
    bool spelled = !strpbrk(target, "\r\n");
    add_path(rule, target, true);
    buffer_add(rule, ends_with_any(rule, "&") ? " :" : ":");
    /* Otherwise the rule would set a variable. */
    if (count > 0 && strchr(prerequisites[0], '=')) buffer_add(rule, " $<");
    for (size_t i = 0; i < count; i++) {
        buffer_add(rule, i == 0 ? " " : " \\\n  ");
        add_prerequisite(rule, prerequisites[i]);
        spelled &= !strpbrk(prerequisites[i], "\r\n");
    }
    buffer_add(rule, ends_with_any(rule, " \t\\") ? " |\n" : "\n");
    return spelled;
}
