/* Spawns a child, reads what it prints, and waits for it, with an eye on the held signals. */
#include "host/child.h"

#include "host/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- Interrupts ---- */

static const int interrupt_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static sigset_t signals_of(Interrupts interrupts) {
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(interrupt_signals); i++)
        if (interrupts & 1U << i) sigaddset(&signals, interrupt_signals[i]);
    return signals;
}

Interrupts interrupts_hold(void) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    Interrupts held = 0;
    for (size_t i = 0; i < COUNT_OF(interrupt_signals); i++) {
        struct sigaction action;
        if (sigaction(interrupt_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
            !sigismember(&blocked, interrupt_signals[i]))
            held |= 1U << i;
    }
    sigset_t signals = signals_of(held);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return held;
}

void interrupts_release(Interrupts held) {
    sigset_t signals = signals_of(held);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

/* ---- Children ---- */

static int spawn_in(const Child *child, char *const *environment,
                    const posix_spawn_file_actions_t *actions, pid_t *id) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error) return error;
    sigset_t blocked, usual;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGXFSZ); /* it then reports a limit on file size, and dumps no core */
    posix_spawnattr_setsigmask(&attributes, &blocked);
    sigemptyset(&usual);
    sigaddset(&usual, SIGCHLD); /* a C compiler waits for children of its own */
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    error = posix_spawnp(id, child->words[0], actions, &attributes, (char *const *)child->words,
                         environment);
    posix_spawnattr_destroy(&attributes);
    return error;
}

/* Compilers and shells take the current folder's name from PWD, provided that it leads there. */
static int spawn_with(const Child *child, const posix_spawn_file_actions_t *actions, pid_t *id) {
    char **own = current_environment();
    if (!child->folder_alias) return spawn_in(child, own, actions, id);
    Heap *heap = child->transcript->heap;
    size_t count = 0, kept = 0;
    while (own && own[count]) count++;
    const char **environment = heap_allocate_zeroed(heap, count + 2, sizeof *environment);
    Buffer alias = {.heap = heap};
    buffer_format(&alias, "PWD=%s", child->folder_alias);
    int error = ENOMEM;
    if (environment && !alias.failed) {
        for (size_t i = 0; i < count; i++)
            if (strncmp(own[i], "PWD=", strlen("PWD=")) != 0) environment[kept++] = own[i];
        environment[kept] = buffer_text(&alias);
        error = spawn_in(child, (char *const *)environment, actions, id);
    }
    buffer_free(&alias);
    heap_free(heap, (void *)environment);
    return error;
}

static int spawn(const Child *child, int pipe_end, pid_t *id) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, pipe_end, STDERR_FILENO);
    if (!error && child->output)
        error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, child->output,
                                                 O_WRONLY | O_CREAT | O_TRUNC, 0600);
    else if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, pipe_end, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!error) error = spawn_with(child, &actions, id);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Reads to the end, or returns false once a held interrupt has come, which stays pending. */
static bool capture(const Child *child, int input) {
    sigset_t held = signals_of(child->held);
    struct pollfd sources[] = {{input, POLLIN, 0}, {watch_signals(&held), POLLIN, 0}};
    char block[4096];
    for (ssize_t size = -1; size != 0;) {
        size = poll(sources, COUNT_OF(sources), -1);
        if (sources[1].revents) break;
        if (size > 0) size = read(input, block, sizeof block);
        if (size < 0 && errno != EINTR) break;
        if (size > 0 && child->transcript->length < child->transcript_limit)
            buffer_append(child->transcript, block, (size_t)size);
    }
    if (sources[1].fd >= 0) close(sources[1].fd);
    return !sources[1].revents;
}

Ending child_wait(int id) {
    int status;
    while (waitpid(id, &status, 0) < 0)
        if (errno != EINTR) return (Ending){ENDING_UNKNOWN, 0};
    return WIFEXITED(status) ? (Ending){ENDING_EXIT, WEXITSTATUS(status)}
                             : (Ending){ENDING_SIGNAL, WTERMSIG(status)};
}

const char *signal_description(int number) {
    return strsignal(number);
}

int child_run(const Child *child, Ending *ending) {
    int ends[2];
    if (open_pipe(ends, 0) != 0) return errno;
    pid_t id = 0;
    int error = spawn(child, ends[1], &id);
    close(ends[1]);
    if (!error && !capture(child, ends[0])) kill(id, SIGTERM);
    close(ends[0]);
    if (!error) *ending = child_wait(id);
    return error;
}
