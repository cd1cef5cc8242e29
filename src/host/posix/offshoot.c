/* Forks, cuts the child off from all that is the host's, and joins the two by a pipe. */
#include "host/offshoot.h"

#include "host/clock.h"
#include "host/posix/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { OWN_PIPE = STDERR_FILENO + 1, PIPE_SIZE = 1 << 20 };

/* The patience doubles at each restart, for a slow disk looks like a lock that stays taken. */
enum { FIRST_PATIENCE_MILLISECONDS = 500, MOST_RESTARTS = 6 };

/* ---- In the child ---- */

static uint64_t sent_by_forerunners;

static void keep_only_pipe(int end) {
    dup2(end, OWN_PIPE);
    int nothing = open("/dev/null", O_RDWR);
    for (int file = 0; file < OWN_PIPE; file++)
        if (nothing < 0 || dup2(nothing, file) < 0) close(file);
    close_descriptors_from(OWN_PIPE + 1);
}

static void forget_handlers(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
            action.sa_handler != SIG_IGN)
            signal(number, SIG_DFL);
    }
}

static void lower_limit(int resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur)
        setrlimit(resource, &(struct rlimit){value, value});
}

static void limit_growth(uint64_t more_bytes) {
    uint64_t size = address_space_size();
    if (size) lower_limit(RLIMIT_AS, size + more_bytes);
}

static void leave_at_once(void) {
    _exit(EXIT_FAILURE);
}

static _Noreturn void run_child(int end, const Offshoot *offshoot) {
    keep_only_pipe(end);
    forget_handlers();
    atexit(leave_at_once); /* the latest handler runs first */
    lower_limit(RLIMIT_CPU, offshoot->limits.cpu_seconds);
    prepare_for_short_life();
    limit_growth(offshoot->limits.more_bytes);
    sent_by_forerunners = offshoot->received;
    offshoot->work.run(offshoot->work.data);
    _exit(EXIT_SUCCESS);
}

void offshoot_send(const void *bytes, size_t size) {
    size_t sent = sent_by_forerunners < size ? sent_by_forerunners : size;
    sent_by_forerunners -= sent;
    while (sent < size) {
        ssize_t count = write(OWN_PIPE, (const char *)bytes + sent, size - sent);
        if (count < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        if (count > 0) sent += (size_t)count;
    }
}

/* ---- In the parent ---- */

/* A failure leaves the offshoot as it was. */
static int start_child(Offshoot *offshoot) {
    int ends[2];
    if (open_pipe(ends, PIPE_SIZE) != 0) return errno;
    pid_t id = fork();
    int error = id < 0 ? errno : 0;
    if (id <= 0) close(ends[0]);
    if (id == 0) run_child(ends[1], offshoot);
    close(ends[1]);
    if (error) return error;
    offshoot->id = id;
    offshoot->pipe = ends[0];
    return 0;
}

int offshoot_start(Offshoot *offshoot, OffshootLimits limits, OffshootWork work) {
    *offshoot = (Offshoot){.limits = limits, .work = work};
    return start_child(offshoot);
}

/* With an empty pipe the child has nothing to wait for, so if it takes no time it never will. The
 * host's signals, however frequent, do not renew the patience. */
static bool is_stuck(const Offshoot *offshoot) {
    int patience = FIRST_PATIENCE_MILLISECONDS << offshoot->restarts;
    uint64_t spent = 0;
    for (double checked_at = clock_seconds();;) {
        int ready = poll(&(struct pollfd){.fd = offshoot->pipe, .events = POLLIN}, 1, patience);
        if (ready > 0 || (ready < 0 && errno != EINTR)) return false;
        if ((clock_seconds() - checked_at) * 1000 < patience) continue;
        uint64_t spent_before = spent;
        spent = cpu_time_of(offshoot->id);
        if (spent && spent == spent_before) return true;
        checked_at = clock_seconds();
    }
}

static bool restart(Offshoot *offshoot) {
    Offshoot stuck = *offshoot;
    kill(stuck.id, SIGKILL);
    if (offshoot->restarts++ == MOST_RESTARTS || start_child(offshoot) != 0) return false;
    offshoot_finish(&stuck);
    return true;
}

bool offshoot_receive(Offshoot *offshoot, void *bytes, size_t size) {
    for (size_t received = 0; received < size;) {
        while (is_stuck(offshoot))
            if (!restart(offshoot)) return false;
        ssize_t count = read(offshoot->pipe, (char *)bytes + received, size - received);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count < 0) continue;
        received += (size_t)count;
        offshoot->received += (size_t)count;
    }
    return true;
}

Ending offshoot_finish(const Offshoot *offshoot) {
    close(offshoot->pipe);
    return child_wait(offshoot->id);
}
