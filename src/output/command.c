/* Gathers a command's words, runs it, and turns its failure into an error. */
#include "output/command.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A linker can list a million missing symbols, and the first few tell the story. */
enum { LONGEST_TRANSCRIPT = 8192 };

Command command_new(tn_context *cx, Arena *arena) {
    Command command = {.cx = cx, .arena = arena};
    command_add(&command, "");
    return command;
}

void command_free(Command *command) {
    vector_free(&command->cx->heap, &command->words);
}

void command_add(Command *command, const char *word) {
    if (!word || !vector_push(&command->cx->heap, &command->words, word)) command->failed = true;
}

void command_add_all(Command *command, const char *const *words) {
    while (*words) command_add(command, *words++);
}

void command_add_joined(Command *command, const char *prefix, const char *text) {
    char *word = arena_allocate(command->arena, strlen(prefix) + strlen(text) + 1);
    if (word) stpcpy(stpcpy(word, prefix), text);
    command_add(command, word);
}

/* To a C compiler, a word that begins with @ names a file of further options. */
void command_add_path(Command *command, const char *path) {
    command_add_joined(command, path[0] == '-' || path[0] == '@' ? "./" : "", path);
}

static int spawn_unmasked(const Command *command, const posix_spawn_file_actions_t *actions,
                          pid_t *child) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error) return error;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    error = posix_spawnp(child, command->words.items[0], actions, &attributes,
                         (char *const *)command->words.items, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Its input is empty, and all that it prints goes to `output`. Returns an errno value. */
static int spawn(const Command *command, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error) error = spawn_unmasked(command, &actions, child);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Returns an errno value, and otherwise leaves the wait status. */
static int run_and_capture(const Command *command, Buffer *transcript, int *status) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    pid_t child = 0;
    int error = spawn(command, ends[1], &child);
    close(ends[1]);
    if (!error) file_read_descriptor(ends[0], transcript);
    close(ends[0]);
    /* A host that ignores SIGCHLD gets no status, and a failure shows as a missing product. */
    while (!error && waitpid(child, status, 0) < 0 && errno == EINTR) continue;
    return error;
}

static bool report_failure(const Command *command, int status, const Buffer *transcript) {
    const char *text = buffer_text(transcript);
    int length = (int)strnlen(text, LONGEST_TRANSCRIPT);
    while (length > 0 && text[length - 1] == '\n') length--;
    return context_fail(command->cx, TN_ERROR_OUTPUT, "linking with '%s' %s %d%s%.*s",
                        command->words.items[0],
                        WIFEXITED(status) ? "failed with status" : "was ended by signal",
                        WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                        length ? ":\n" : "", length, text);
}

bool command_execute(Command *command, const char *const *programs) {
    if (command->failed || !vector_push(&command->cx->heap, &command->words, NULL)) return false;
    Buffer transcript = {.heap = &command->cx->heap};
    int error = ENOENT, status = 0;
    for (const char *const *program = programs; *program && error == ENOENT; program++) {
        command->words.items[0] = *program;
        error = run_and_capture(command, &transcript, &status);
    }
    if (error)
        context_fail(command->cx, TN_ERROR_OUTPUT, "cannot run the linker '%s': %s",
                     error == ENOENT ? programs[0] : command->words.items[0],
                     error == ENOENT ? "it is not installed, or not on the PATH" : strerror(error));
    else if (status)
        report_failure(command, status, &transcript);
    bool succeeded = !error && !status && !transcript.failed;
    buffer_free(&transcript);
    return succeeded;
}
