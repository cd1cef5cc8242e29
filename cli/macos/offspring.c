/* A thread of the child waits for the parent's end. */
#include "cli/posix/offspring.h"

#include "host/thread.h"

#include <errno.h>
#include <signal.h>
#include <sys/event.h>
#include <unistd.h>

typedef struct Vigil {
    Thread thread;
    pid_t parent;
    int last_signal;
} Vigil;

/* An orphan has another parent. */
static void *keep_vigil(void *data) {
    const Vigil *vigil = data;
    struct kevent end = {
        .ident = vigil->parent, .filter = EVFILT_PROC, .flags = EV_ADD, .fflags = NOTE_EXIT};
    int queue = kqueue(), count = 0;
    if (kevent(queue, &end, 1, NULL, 0, NULL) == 0)
        while ((count = kevent(queue, NULL, 0, &end, 1, NULL)) < 0 && errno == EINTR) continue;
    if (count > 0 || getppid() != vigil->parent) kill(getpid(), vigil->last_signal);
    return NULL;
}

pid_t fork_offspring(int last_signal) {
    static Vigil vigil;
    pid_t parent = getpid(), child = fork();
    if (child != 0) return child;
    vigil = (Vigil){.parent = parent, .last_signal = last_signal};
    thread_start(&vigil.thread, keep_vigil, &vigil);
    return 0;
}
