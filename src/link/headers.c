/* Asks the C compiler which headers a link's sources include, and reads its rule for Make. */
#include "compile/settings.h"
#include "link/driver.h"

#include <string.h>
#include <unistd.h>

static bool is_preprocessed(const char *path) {
    static const char *const suffixes[] = {".c", ".S", ".cc", ".cpp", ".cxx"};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < COUNT_OF(suffixes); i++)
        if (strcmp(suffix, suffixes[i]) == 0) return true;
    return false;
}

/* -MG passes over a missing header, which the link will supply or report. */
static bool ask_for_rule(const LinkRequest *request, const char *source, Buffer *rule) {
    Scratch scratch;
    if (!scratch_open(&scratch, request->module->cx)) return false;
    const char *product = scratch_path(&scratch, "rule");
    Command command = command_new(&scratch);
    driver_add_options(&command, request);
    command_add_all(&command, (const char *[]){"-MM", "-MG", "-MT", "target", "-MF", NULL});
    if (product) command_add_path(&command, product);
    bool done =
        product && link_add_input(&command, source) && driver_run(&command, request, product, rule);
    command_free(&command);
    scratch_close(&scratch);
    return done;
}

/* Leaves the word at `at` in `word` without its escapes, and returns where the next begins. */
static const char *read_word(const char *at, Buffer *word) {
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

static bool list_headers(const LinkRequest *request, const char *source, tn_receiver receiver,
                         void *data) {
    enum { TARGET_AND_SOURCE = 2 };
    Buffer rule = {.heap = &request->module->cx->heap}, word = rule;
    bool done = ask_for_rule(request, source, &rule);
    const char *at = buffer_text(&rule);
    for (size_t i = 0; done && *at; i++) {
        at = read_word(at, &word);
        done = !word.failed;
        if (done && i >= TARGET_AND_SOURCE && access(buffer_text(&word), F_OK) == 0)
            receiver(data, buffer_text(&word), word.length);
    }
    buffer_free(&word);
    buffer_free(&rule);
    return done;
}

bool tn_list_headers(tn_module *m, const tn_compile_options *compile_options,
                     const tn_link_options *link_options, tn_receiver receiver, void *data) {
    LinkRequest request = {.module = m, .format = TN_FORMAT_OBJECT};
    if (!module_enter(m, __func__) ||
        !settle_options(m->cx, compile_options, request.format, &request.compile) ||
        !settle_link_options(m->cx, link_options, &request.link))
        return false;
    if (!receiver) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the receiver is null");
    for (size_t i = 0; i < request.link.input_count; i++) {
        const char *input = request.link.inputs[i];
        if (is_preprocessed(input) && !list_headers(&request, input, receiver, data)) return false;
    }
    return true;
}
