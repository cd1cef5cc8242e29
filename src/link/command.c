/* Gathers a command's words, runs it, and turns its failure into an error. */
#include "link/command.h"

#include "base/number.h"
#include "host/file.h"

#include <errno.h>
#include <string.h>

/* A linker can list a million missing symbols, and the first few tell the story. */
enum { LONGEST_TRANSCRIPT = 8192 };

Command command_new(Scratch *scratch) {
    Command command = {scratch->cx, scratch, .transcript.heap = &scratch->cx->heap};
    command_add(&command, "");
    return command;
}

void command_free(Command *command) {
    vector_free(&command->cx->heap, &command->words);
    buffer_free(&command->transcript);
}

void command_add(Command *command, const char *word) {
    if (!word || !vector_push(&command->cx->heap, &command->words, word)) command->failed = true;
}

void command_add_all(Command *command, const char *const *words) {
    while (*words) command_add(command, *words++);
}

void command_add_joined(Command *command, const char *prefix, const char *text) {
    command_add(command, scratch_format(command->scratch, "%s%s", prefix, text));
}

/* A C compiler reads options from @FILE, and a linker looks for =FILE and $SYSROOT/FILE in its
 * system root. */
void command_add_joined_path(Command *command, const char *prefix, const char *path) {
    const char *guard = strchr("-@=$", path[0]) ? "./" : "";
    command_add(command, scratch_format(command->scratch, "%s%s%s", prefix, guard, path));
}

void command_add_path(Command *command, const char *path) {
    command_add_joined_path(command, "", path);
}

/* Where the status is lost, the product tells: a compiler that fails leaves none. */
static bool has_succeeded(const Command *command) {
    if (command->error || command->transcript.failed) return false;
    if (command->ending.kind != ENDING_UNKNOWN)
        return command->ending.kind == ENDING_EXIT && command->ending.number == 0;
    FileFacts product;
    return file_examine(command->product, &product) == 0 && product.size > 0;
}

/* gcc and clang read further words from @FILE, in which a backslash takes the next byte as it is.
 */
static int run_through_file(Command *command, Child child) {
    Buffer text = {.heap = &command->cx->heap};
    for (const char *const *word = child.words + 1; *word; word++) {
        buffer_add_char(&text, '"');
        for (const char *at = *word; *at; at++) {
            if (*at == '"' || *at == '\\') buffer_add_char(&text, '\\');
            buffer_add_char(&text, *at);
        }
        buffer_add(&text, "\"\n");
    }
    Scratch *scratch = command->scratch;
    const char *path =
        text.failed ? NULL : scratch_write(scratch, "words", text.bytes, text.length);
    buffer_free(&text);
    const char *words[] = {child.words[0], path ? scratch_format(scratch, "@%s", path) : NULL,
                           NULL};
    child.words = words;
    command->failed |= !words[1];
    return words[1] ? child_run(&child, &command->ending) : E2BIG;
}

bool command_execute(Command *command, const char *const *programs) {
    command->failed |= !command->product || !vector_reserve(&command->cx->heap, &command->words, 1);
    if (command->failed) return false;
    const char **words = command->words.items;
    words[command->words.count] = NULL;
    Child child = {.words = words,
                   .output = command->prints_product ? command->product : NULL,
                   .folder_alias = command->folder_alias,
                   .held = command->scratch->held,
                   .transcript = &command->transcript,
                   .transcript_limit = LONGEST_TRANSCRIPT};
    command->transcript.length = 0;
    command->error = ENOENT;
    for (const char *const *program = programs; *program && command->error == ENOENT; program++) {
        words[0] = *program;
        command->error = child_run(&child, &command->ending);
        if (command->error == E2BIG) command->error = run_through_file(command, child);
    }
    if (command->error == ENOENT) words[0] = programs[0];
    return has_succeeded(command);
}

static const char *outcome(const Command *command) {
    Ending ending = command->ending;
    if (ending.kind == ENDING_UNKNOWN) return "failed";
    if (ending.number < 0) /* the code of one of Windows' exceptions */
        return scratch_format(command->scratch, "was ended (%s)",
                              signal_description(ending.number));
    const char *how = ending.kind == ENDING_EXIT ? "failed with status" : "was ended by signal";
    return scratch_format(command->scratch, "%s %d", how, ending.number);
}

bool command_fail(const Command *command) {
    if (command->failed) return false;
    const char *program = command->words.items[0];
    if (command->error)
        return context_fail(command->cx, TN_ERROR_OUTPUT, "cannot run the linker '%s': %s", program,
                            command->error == ENOENT ? "it is not installed, or not on the PATH"
                                                     : strerror(command->error));
    const char *how = outcome(command), *text = buffer_text(&command->transcript);
    int length = (int)min_u64(strlen(text), LONGEST_TRANSCRIPT);
    while (length > 0 && text[length - 1] == '\n') length--;
    return how && context_fail(command->cx, TN_ERROR_OUTPUT, "linking with '%s' %s%s%.*s", program,
                               how, length ? ":\n" : "", length, text);
}

bool command_read_product(const Command *command, Buffer *contents) {
    int error = file_read(command->product, contents);
    return !error || context_fail(command->cx, TN_ERROR_OUTPUT,
                                  "cannot read what the linker made: %s", strerror(error));
}
