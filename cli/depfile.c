/* Spells paths so that Make and Ninja read them back unchanged. */
#include "cli/depfile.h"

#include <string.h>

static bool add_path(Buffer *rule, const char *path) {
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        /* Before an escaped character, backslashes stand for themselves only when doubled. */
        if (strchr(" \t#:", *at))
            for (size_t i = 0; i <= backslashes; i++) buffer_add_char(rule, '\\');
        if (*at == '$') buffer_add_char(rule, '$');
        buffer_add_char(rule, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return !strpbrk(path, "\r\n");
}

bool depfile_rule(Buffer *rule, const char *target, const char *const *prerequisites,
                  size_t count) {
    bool spelled = add_path(rule, target);
    buffer_add_char(rule, ':');
    for (size_t i = 0; i < count; i++) {
        buffer_add(rule, i == 0 ? " " : " \\\n  ");
        spelled &= add_path(rule, prerequisites[i]);
    }
    buffer_add_char(rule, '\n');
    return spelled;
}
