#include "tests/reload/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TN_DESCRIBE_FUNCTION(Ask, int64_t, void);

static char latest_source[1 << 13], shown[1 << 12];

int script_set_up(void **state) {
    Script *script = *state = calloc(1, sizeof *script);
    strcpy(script->folder, "/tmp/tenon-reload-XXXXXX");
    assert_non_null(mkdtemp(script->folder));
    snprintf(script->path, sizeof script->path, "%s/libgame.so", script->folder);
    script->options = "";
    return 0;
}

int script_tear_down(void **state) {
    Script *script = *state;
    tn_reloadable_close(script->library);
    script_shell(script, "rm -r \"$PWD\"");
    free(script);
    return 0;
}

void script_shell(const Script *script, const char *command) {
    char whole[1024];
    snprintf(whole, sizeof whole, "cd %s && %s", script->folder, command);
    assert_int_equal(system(whole), 0); /* NOLINT(bugprone-command-processor) */
}

void script_write(const Script *script, const char *name, const char *text) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", script->folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

void script_build(Script *script, const char *source) {
    char command[256];
    memmove(latest_source, source, strlen(source) + 1);
    script_write(script, "game.tn", source);
    snprintf(command, sizeof command,
             "exec \"$TENON\" build game.tn --emit shared -o libgame.so %s", script->options);
    script_shell(script, command);
}

Script *script_start(void **state, const char *source) {
    Script *script = *state;
    tn_reloadable_close(script->library);
    script_build(script, source);
    script->library = tn_reloadable_open(script->path, &script->problem);
    assert_string_equal(script->problem.message, "");
    if (strstr(source, "fn play(")) script_call(script, "play");
    return script;
}

void script_edit(Script *script, const char *const *replacements) {
    for (; *replacements; replacements += 2) {
        size_t from = strlen(replacements[0]), to = strlen(replacements[1]);
        if (!strstr(latest_source, replacements[0])) fail_msg("no '%s' to edit", replacements[0]);
        for (char *at = latest_source; (at = strstr(at, replacements[0])); at += to) {
            memmove(at + to, at + from, strlen(at + from) + 1);
            memmove(at, replacements[1], to);
        }
    }
    script_build(script, latest_source);
}

int64_t script_call(Script *script, const char *name) {
    Ask ask = TN_LOOKUP(tn_reloadable_table(script->library), name, Ask, &script->problem);
    assert_string_equal(script->problem.message, "");
    return ask();
}

const char *script_shows(const Script *script, const char *variable) {
    const tn_table *table = tn_reloadable_table(script->library);
    strcpy(shown, "(no such variable)");
    for (const tn_table_variable *at = table->variables.ptr;
         at < table->variables.ptr + table->variables.len; at++)
        if (strcmp(at->name, variable) == 0)
            tn_format_value(at->type, tn_lookup_variable(table, variable, at->type, NULL), shown,
                            sizeof shown);
    return shown;
}

const char *script_changes(const Script *script) {
    const tn_changes *changes = tn_reloadable_changes(script->library);
    size_t used = 0;
    shown[0] = '\0';
    for (size_t i = 0; i < changes->count; i++)
        used += (size_t)snprintf(shown + used, sizeof shown - used, "%s\n", changes->items[i].text);
    return shown;
}

const char *script_reloads(Script *script) {
    tn_reload_outcome outcome = tn_reload(script->library, &script->problem);
    assert_int_equal(outcome == TN_RELOAD_REFUSED, script->problem.status != TN_STATUS_OK);
    return outcome == TN_RELOAD_DONE        ? "done"
           : outcome == TN_RELOAD_UNCHANGED ? "unchanged"
                                            : script->problem.message;
}

/* With a pattern, only the tests that match it. */
int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    return run_step_tests() | run_value_tests() | run_pointer_tests() | run_host_tests() |
           run_jit_tests() | run_model_tests();
}
