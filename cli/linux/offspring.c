#include "cli/posix/offspring.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

pid_t fork_offspring(int last_signal) {
    pid_t parent = getpid(), child = fork();
    if (child == 0 && prctl(PR_SET_PDEATHSIG, last_signal) == 0 && getppid() != parent)
        raise(last_signal);
    return child;
}
