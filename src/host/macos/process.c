/* What macOS adds to POSIX for the process and its descriptors. */
#include "host/descriptor.h"
#include "host/posix/system.h"

#include <crt_externs.h>
#include <errno.h>
#include <fcntl.h>
#include <libproc.h>
#include <stdlib.h>
#include <sys/event.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only an executable may name `environ`. */
char **current_environment(void) {
    return *_NSGetEnviron();
}

const char *trusted_environment_value(const char *name) {
    return issetugid() ? NULL : getenv(name);
}

/* ---- Descriptors ---- */

/* There is no pipe2, so a program that another thread starts at this very moment gets both ends. */
int open_pipe(int ends[2], int capacity) {
    (void)capacity;
    if (pipe(ends) != 0) return -1;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return 0;
}

static void add_event(int queue, struct kevent event) {
    kevent(queue, &event, 1, NULL, 0, NULL);
}

/* A queue hears only of the signals that come after it is made. No child inherits one. */
int watch_signals(const sigset_t *signals) {
    int queue = kqueue();
    for (int number = 1; queue >= 0 && number < NSIG; number++) {
        if (!sigismember(signals, number)) continue;
        add_event(queue,
                  (struct kevent){.ident = number, .filter = EVFILT_SIGNAL, .flags = EV_ADD});
        sigset_t pending;
        if (sigpending(&pending) != 0 || !sigismember(&pending, number)) continue;
        add_event(queue, (struct kevent){.filter = EVFILT_USER, .flags = EV_ADD});
        add_event(queue, (struct kevent){.filter = EVFILT_USER, .fflags = NOTE_TRIGGER});
    }
    return queue;
}

/* The list is in rising order, and there may be room for far more descriptors than are open. */
void close_descriptors_from(int first) {
    for (bool has_closed = true; has_closed;) {
        struct proc_fdinfo open[64];
        int size = proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, open, sizeof open);
        has_closed = false;
        for (int i = 0; i < size / (int)sizeof *open; i++)
            if (open[i].proc_fd >= first) has_closed |= close(open[i].proc_fd) == 0;
    }
}

static bool passes_size_limit(int descriptor, size_t size) {
    struct rlimit limit;
    struct stat file;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return false;
    return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) &&
           (uint64_t)lseek(descriptor, 0, SEEK_CUR) + size > limit.rlim_cur;
}

/* The signals of two errors go to any thread of the process, so neither may be raised at all. The
 * descriptor may share its flags with one of the host's. */
int descriptor_write(int descriptor, const void *bytes, size_t size) {
    if (passes_size_limit(descriptor, size)) return EFBIG;
    int was_quiet = fcntl(descriptor, F_GETNOSIGPIPE);
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
    int error = descriptor_write_plainly(descriptor, bytes, size);
    fcntl(descriptor, F_SETNOSIGPIPE, was_quiet > 0);
    return error;
}

/* ---- Time and memory ---- */

static struct proc_taskinfo task_of(pid_t id) {
    struct proc_taskinfo task;
    bool is_known = proc_pidinfo(id, PROC_PIDTASKINFO, 0, &task, sizeof task) == sizeof task;
    return is_known ? task : (struct proc_taskinfo){0};
}

uint64_t cpu_time_of(pid_t id) {
    struct proc_taskinfo task = task_of(id);
    return task.pti_total_user + task.pti_total_system;
}

uint64_t address_space_size(void) {
    return task_of(getpid()).pti_virtual_size;
}

void prepare_for_short_life(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}
