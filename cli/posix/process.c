#include "cli/process.h"

#include "cli/posix/offspring.h"
#include "cli/terminal.h"
#include "host/child.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

void process_start(void) {
}

void process_prepare(Action action) {
    /* Were it ignored, as a parent may leave it, the linker and the tests would have no status. */
    if (action != ACTION_RUN) signal(SIGCHLD, SIG_DFL);
    /* Passing a limit on the size of files is then an error like a full disk, and no crash. */
    if (action == ACTION_BUILD) signal(SIGXFSZ, SIG_IGN);
}

void process_end(int status) {
    _exit(status);
}

bool process_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

char **process_environment(void) {
    return environ;
}

void process_at_thread_end(void (*run)(void *data), void *data) {
    pthread_key_t key;
    if (pthread_key_create(&key, run) == 0) pthread_setspecific(key, data);
}

static bool have_passed(pid_t child, const volatile bool *have_returned) {
    Ending ending = child < 0 ? (Ending){ENDING_UNKNOWN, 0} : child_wait(child);
    if (ending.kind == ENDING_UNKNOWN) return complain("cannot run the tests: %s", strerror(errno));
    if (ending.kind == ENDING_SIGNAL)
        return complain("a test was ended by signal %d (%s)", ending.number,
                        signal_description(ending.number));
    return *have_returned ? ending.number == 0 : complain(TESTS_WERE_CUT_SHORT);
}

/* In a process of their own, which is the one to run the program's destructors and exit handlers.
 * An endless test does not outlive the command. */
void process_run_tests(int (*tests)(void *data), void *data) {
    fflush(NULL); /* or both processes would write what constructors have printed */
    bool *have_returned =
        mmap(NULL, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = have_returned == MAP_FAILED ? -1 : fork_offspring(SIGKILL);
    if (child != 0) _exit(have_passed(child, have_returned) ? 0 : EXIT_ERRORS);
    int status = tests(data);
    *have_returned = true;
    exit(status);
}
