/* Gathers a command's words, runs it, and turns its failure into an error. */
#include "link/command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* A linker can list a million missing symbols, and the first few tell the story. */
enum { LONGEST_TRANSCRIPT = 8192 };

/* In place of a wait status, which a host that ignores SIGCHLD or reaps all children never gets. */
enum { STATUS_LOST = -1 };

Command command_new(Scratch *scratch) {
    Command command = {.cx = scratch->cx, .scratch = scratch};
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
    char *word = arena_allocate(&command->scratch->arena, strlen(prefix) + strlen(text) + 1);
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
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGCHLD); /* a C compiler waits for children of its own */
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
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

/* Reads to the end, or returns false once a held interrupt has come, which stays pending. */
static bool capture(const Command *command, int input, Buffer *transcript) {
    struct pollfd sources[] = {{input, POLLIN, 0},
                               {signalfd(-1, &command->scratch->held, SFD_CLOEXEC), POLLIN, 0}};
    char block[4096];
    for (ssize_t size = -1; size != 0;) {
        size = poll(sources, COUNT_OF(sources), -1);
        if (sources[1].revents) break;
        if (size > 0) size = read(input, block, sizeof block);
        if (size < 0 && errno != EINTR) break;
        if (size > 0 && transcript->length < LONGEST_TRANSCRIPT)
            buffer_append(transcript, block, (size_t)size);
    }
    if (sources[1].fd >= 0) close(sources[1].fd);
    return !sources[1].revents;
}

/* Returns an errno value, and otherwise leaves the wait status if there is one. */
static int run(const Command *command, Buffer *transcript, int *status) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    pid_t child = 0;
    int error = spawn(command, ends[1], &child);
    close(ends[1]);
    if (!error && !capture(command, ends[0], transcript)) kill(child, SIGTERM);
    close(ends[0]);
    while (!error && waitpid(child, status, 0) < 0 && errno == EINTR) continue;
    return error;
}

static const char *outcome(tn_context *cx, int status) {
    if (status == STATUS_LOST) return "failed";
    return WIFEXITED(status) ? context_format(cx, "failed with status %d", WEXITSTATUS(status))
                             : context_format(cx, "was ended by signal %d", WTERMSIG(status));
}

static void report_failure(const Command *command, int status, const Buffer *transcript) {
    const char *text = buffer_text(transcript);
    int length = (int)strnlen(text, LONGEST_TRANSCRIPT);
    while (length > 0 && text[length - 1] == '\n') length--;
    context_fail(command->cx, TN_ERROR_OUTPUT, "linking with '%s' %s%s%.*s",
                 command->words.items[0], outcome(command->cx, status), length ? ":\n" : "", length,
                 text);
}

bool command_execute(Command *command, const char *const *programs, const char *product) {
    if (command->failed || !vector_push(&command->cx->heap, &command->words, NULL)) return false;
    Buffer transcript = {.heap = &command->cx->heap};
    int error = ENOENT, status = STATUS_LOST;
    for (const char *const *program = programs; *program && error == ENOENT; program++) {
        command->words.items[0] = *program;
        error = run(command, &transcript, &status);
    }
    /* A compiler that fails removes what it had begun to write. */
    if (status == STATUS_LOST && access(product, F_OK) == 0) status = 0;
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
