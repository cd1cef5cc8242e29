/* A round is a fork, and the line is a socket. */
#include "cli/round.h"

#include "cli/arguments.h"
#include "cli/posix/offspring.h"
#include "cli/terminal.h"
#include "host/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINGERING_MILLISECONDS = 5 };

bool round_join(Round *round) {
    (void)round;
    return false;
}

bool round_start(Round *round) {
    int ends[2];
    pid_t id = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork_offspring(SIGTERM) : -1;
    if (id < 0) return complain("cannot start a process: %s", strerror(errno));
    bool is_self = id == 0;
    close(ends[!is_self]);
    fcntl(ends[is_self], F_SETFD, FD_CLOEXEC);
    *round = (Round){is_self, id, ends[is_self], ends[is_self]};
    return true;
}

void round_send(const Round *round, const char *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send((int)round->to, bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return;
        if (count > 0) sent += (size_t)count;
    }
}

size_t round_receive(const Round *round, char *bytes, size_t capacity) {
    ssize_t size;
    while ((size = read((int)round->from, bytes, capacity)) < 0 && errno == EINTR) continue;
    return size < 0 ? 0 : (size_t)size;
}

bool round_has_news(const Round *round, int milliseconds) {
    return poll(&(struct pollfd){(int)round->from, POLLIN, 0}, 1, milliseconds) != 0;
}

void round_hang_up(Round *round) {
    shutdown((int)round->to, SHUT_WR);
}

/* Freeing its pages, and the watcher's work, would take the processor from a host that reloads. */
void round_leave(Round *round) {
    close((int)round->from);
    poll(NULL, 0, LINGERING_MILLISECONDS);
}

static Ending await_end(const Round *round) {
    Ending ending = child_wait((int)round->process);
    close((int)round->from);
    return ending;
}

int round_finish(Round *round) {
    Ending ending = await_end(round);
    if (ending.kind == ENDING_SIGNAL)
        complain("ended by signal %d (%s)", ending.number, signal_description(ending.number));
    return ending.kind == ENDING_EXIT ? ending.number : EXIT_ERRORS;
}

void round_cut(Round *round) {
    kill((pid_t)round->process, SIGKILL);
    await_end(round);
}
