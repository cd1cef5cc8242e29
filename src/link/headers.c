/* Asks the C compiler which headers a link's sources include, and reads its rules for Make. */
#include "link/headers.h"

#include "compile/settings.h"
#include "host/file.h"
#include "link/driver.h"
#include "link/inputs.h"

#include <string.h>

#define RULE_TARGET "tenon-rule"

typedef enum Headers { HEADERS_OWN, HEADERS_ALL } Headers;

void rule_settle_lines(Buffer *rules) {
    size_t kept = 0;
    for (size_t i = 0; i < rules->length; i++) {
        if (rules->bytes[i] == '\n' && kept > 0 && rules->bytes[kept - 1] == '\r') kept--;
        rules->bytes[kept++] = rules->bytes[i];
    }
    rules->length = kept;
}

const char *rule_read_word(const char *at, Buffer *word) {
    word->length = 0;
    for (; *at && *at != ' ' && *at != '\n'; at++) {
        size_t backslashes = strspn(at, "\\");
        char next = at[backslashes];
        if (backslashes > 0 && (next == ' ' || next == '\t')) {
            buffer_append(word, at, backslashes / 2);
            at += backslashes;
        } else if ((backslashes == 1 && next == '#') || (at[0] == '$' && at[1] == '$')) {
            at++;
        }
        buffer_add_char(word, *at);
    }
    while (*at == ' ' || *at == '\n' || (at[0] == '\\' && at[1] == '\n')) at++;
    return at;
}

static bool has_sources(const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++)
        if (input_is_preprocessed(link->inputs[i])) return true;
    for (size_t i = 0; i < link->argument_count; i++)
        if (input_is_preprocessed(link->arguments[i])) return true;
    return false;
}

/* -MG passes over a missing header, which the link will supply or report. */
static bool ask_for_rules(Command *command, const LinkRequest *request, Headers which,
                          Buffer *rules) {
    command->product = scratch_path(command->scratch, "rules");
    command->prints_product = true;
    driver_add_options(command, request);
    command_add(command, which == HEADERS_ALL ? "-M" : "-MM");
    command_add_all(command, WORDS("-MG", "-MT", RULE_TARGET, "-MF", "-"));
    for (size_t i = 0; i < request->link.input_count; i++) {
        const char *input = request->link.inputs[i];
        if (input_is_preprocessed(input) && !input_add(command, &request->link, i)) return false;
    }
    if (driver_run(command, request)) return command_read_product(command, rules);
    return which == HEADERS_ALL ? !command->failed : command_fail(command);
}

static bool is_input(const tn_link_options *link, const char *path) {
    for (size_t i = 0; i < link->input_count; i++)
        if (strcmp(link->inputs[i], path) == 0) return true;
    return false;
}

/* Each rule is its target, a source, and then the headers. */
static bool read_rules(const LinkRequest *request, const Scratch *scratch, const char *rules,
                       Buffer *paths) {
    Buffer word = {.heap = paths->heap};
    bool is_source = false;
    for (const char *at = rules; *at && !word.failed;) {
        at = rule_read_word(at, &word);
        const char *path = input_own_path(scratch, buffer_text(&word));
        if (path && !is_source && !is_input(&request->link, path) && file_is_regular(path))
            buffer_append(paths, path, strlen(path) + 1);
        is_source = strcmp(buffer_text(&word), RULE_TARGET ":") == 0;
    }
    bool done = !word.failed && !paths->failed;
    buffer_free(&word);
    return done;
}

static bool find_headers(const LinkRequest *request, Scratch *scratch, Headers which,
                         Buffer *paths) {
    Command command = command_new(scratch);
    Buffer rules = {.heap = paths->heap};
    bool done = ask_for_rules(&command, request, which, &rules);
    rule_settle_lines(&rules);
    done = done && read_rules(request, scratch, buffer_text(&rules), paths);
    buffer_free(&rules);
    command_free(&command);
    return done;
}

bool headers_find_all(const LinkRequest *request, Scratch *scratch, Buffer *paths) {
    return !has_sources(&request->link) || find_headers(request, scratch, HEADERS_ALL, paths);
}

/* The receiver may release the module, and with it the context whose heap holds the paths. */
static void deliver_and_free(tn_context *cx, Buffer *paths, tn_receiver receiver, void *data) {
    context_retain(cx);
    for (size_t at = 0, length; at < paths->length; at += length + 1) {
        length = strlen(paths->bytes + at);
        receiver(data, paths->bytes + at, length);
    }
    buffer_free(paths);
    tn_context_release(cx);
}

bool tn_list_headers(tn_module *m, const tn_compile_options *compile_options,
                     const tn_link_options *link_options, tn_receiver receiver, void *data) {
    LinkRequest request = {.module = m, .format = TN_FORMAT_OBJECT};
    if (!module_enter(m, __func__) ||
        !settle_options(m->cx, compile_options, request.format, &request.compile) ||
        !settle_link_options(m->cx, link_options, &request.link))
        return false;
    if (!receiver) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the receiver is null");
    if (!has_sources(&request.link)) return true;

    Scratch scratch;
    if (!scratch_open(&scratch, m->cx)) return false;
    Buffer paths = {.heap = &m->cx->heap};
    bool done = find_headers(&request, &scratch, HEADERS_OWN, &paths);
    scratch_close(&scratch);
    if (!done) paths.length = 0;
    deliver_and_free(m->cx, &paths, receiver, data);
    return done;
}
