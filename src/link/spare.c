/* Finds the files that a build reads, and compares each with those that it is to replace. */
#include "link/spare.h"

#include "base/library_names.h"
#include "host/file.h"
#include "host/path.h"
#include "link/headers.h"
#include "link/inputs.h"

bool spare_is_needed(const LinkRequest *request) {
    return file_is_regular(request->path) ||
           (request->companion && file_is_regular(request->companion));
}

static bool refuse(const LinkRequest *request, const char *path, const char *what) {
    return context_fail(request->module->cx, TN_ERROR_OUTPUT, "cannot write '%s': it is %s", path,
                        what);
}

static bool spare(const LinkRequest *request, const char *input) {
    for (const char *const *output = WORDS(request->path, request->companion); *output; output++)
        if (file_is_same(*output, input)) return refuse(request, *output, "one of the inputs");
    return true;
}

bool spare_named_files(const LinkRequest *request) {
    const tn_context *cx = request->module->cx;
    const tn_link_options *link = &request->link;
    if (request->companion && file_is_same_place(request->companion, request->path))
        return refuse(request, request->companion, "the output");
    if (!spare_is_needed(request)) return true;
    bool spared =
        !link->driver || !path_folder_length(link->driver) || spare(request, link->driver);
    for (tn_file file = 1; spared && tn_source_path(cx, file); file++)
        spared = spare(request, tn_source_path(cx, file));
    for (size_t i = 0; spared && i < link->input_count; i++)
        spared = spare(request, link->inputs[i]);
    for (size_t i = 0; spared && i < link->argument_count; i++) {
        const char *word = link->arguments[i];
        if (word[0] == '@' || input_is_preprocessed(word))
            spared = spare(request, word + (word[0] == '@'));
    }
    return spared;
}

/* ---- Libraries ---- */

/* A thin archive holds only its members' paths, each on a line that ends with a slash. */
static bool spare_members(const LinkRequest *request, Scratch *scratch, const char *archive) {
    static const char thin_mark[] = "!<thin>\n";
    Buffer text = {.heap = &scratch->cx->heap};
    if (path_has_suffix(archive, WORDS(".a")) && file_is_regular(archive))
        file_read(archive, &text);
    const char *line = buffer_text(&text), *last = line + text.length;
    bool spared = !text.failed, is_thin = strncmp(line, thin_mark, strlen(thin_mark)) == 0;
    for (const char *end; is_thin && spared && (end = memchr(line, '\n', (size_t)(last - line)));
         line = end + 1) {
        if (end == line || end[-1] != '/') continue;
        int folder = path_is_absolute(line) ? 0 : path_folder_length(archive);
        const char *path =
            scratch_format(scratch, "%.*s%.*s", folder, archive, (int)(end - line - 1), line);
        spared = path && spare(request, path);
    }
    buffer_free(&text);
    return spared;
}

/* As a linker does, this looks no further than the first folder that has the library. */
static bool spare_library(const LinkRequest *request, Scratch *scratch, const char *name) {
    const tn_link_options *link = &request->link;
    const char *const *affixes = library_affixes(scratch->cx->target->facts.system, &name);
    bool is_found = false;
    for (size_t i = 0; i < link->library_folder_count && !is_found; i++) {
        for (const char *const *affix = affixes; *affix; affix += 2) {
            const char *path = scratch_format(scratch, "%s/%s%s%s", link->library_folders[i],
                                              affix[0], name, affix[1]);
            if (!path || !spare(request, path) || !spare_members(request, scratch, path))
                return false;
            is_found |= file_is_regular(path);
        }
    }
    return true;
}

/* ---- What sources include ---- */

/* The quoted name after `.incbin` or `.include`. Within a C string each quote has a backslash. */
static const char *directive_operand(Scratch *scratch, const char *at) {
    if (strncmp(at, ".incbin", strlen(".incbin")) != 0 &&
        strncmp(at, ".include", strlen(".include")) != 0)
        return NULL;
    at += strcspn(at, " \t\\\"");
    at += strspn(at, " \t\\");
    if (*at++ != '"') return NULL;
    return scratch_format(scratch, "%.*s", (int)strcspn(at, "\\\"\n"), at);
}

/* No compiler lists the files that its assembler reads. `budget` ends a ring of includes. */
static bool spare_assembled_files(const LinkRequest *request, Scratch *scratch, const char *source,
                                  uint32_t *budget) {
    Buffer text = {.heap = &scratch->cx->heap};
    if (file_is_regular(source)) file_read(source, &text);
    bool spared = !text.failed;
    for (const char *at = buffer_text(&text); spared && (at = strstr(at, ".inc")); at++) {
        const char *path = directive_operand(scratch, at);
        if (!path) continue;
        spared = spare(request, path);
        if (!spared || at[strlen(".inc")] == 'b' || *budget == 0) continue;
        --*budget;
        spared = spare_assembled_files(request, scratch, path, budget);
    }
    buffer_free(&text);
    return spared;
}

static bool spare_headers(const LinkRequest *request, Scratch *scratch) {
    Buffer paths = {.heap = &scratch->cx->heap};
    bool spared = headers_find_all(request, scratch, &paths);
    for (size_t at = 0; spared && at < paths.length; at += strlen(paths.bytes + at) + 1)
        spared = spare(request, paths.bytes + at);
    buffer_free(&paths);
    return spared;
}

bool spare_found_files(const LinkRequest *request, Scratch *scratch) {
    enum { MOST_INCLUDES = 256 };
    const tn_link_options *link = &request->link;
    if (!spare_is_needed(request)) return true;
    for (size_t i = 0; i < link->library_count; i++)
        if (!spare_library(request, scratch, link->libraries[i])) return false;
    for (size_t i = 0; i < link->input_count; i++) {
        const char *input = link->inputs[i];
        if (!spare_members(request, scratch, input)) return false;
        if ((input_is_preprocessed(input) || path_has_suffix(input, WORDS(".s"))) &&
            !spare_assembled_files(request, scratch, input, &(uint32_t){MOST_INCLUDES}))
            return false;
    }
    return spare_headers(request, scratch);
}

/* ---- What the linker read ---- */

/* Each file is the target of an empty rule, on a line of its own. lld escapes its name for Make,
 * and GNU's linkers do not. */
bool spare_listed_files(const LinkRequest *request, const char *list_path) {
    Buffer list = {.heap = &request->module->cx->heap}, word = list;
    file_read(list_path, &list);
    rule_settle_lines(&list);
    bool spared = !list.failed;
    char *line = (char *)buffer_text(&list);
    for (char *end; spared && (end = strchr(line, '\n')); line = end + 1) {
        if (end == line || end[-1] != ':') continue;
        end[-1] = '\0';
        bool is_one_word = !*rule_read_word(line, &word);
        spared = !word.failed && spare(request, line) &&
                 (!is_one_word || spare(request, buffer_text(&word)));
    }
    buffer_free(&word);
    buffer_free(&list);
    return spared;
}
