/* What Windows does not have, and what each header's callers are then told. */
#include "host/child.h"
#include "host/exit.h"
#include "host/fork.h"
#include "host/log_file.h"

#include <errno.h>

/* ---- Forks ---- */

Forks fork_counts(void) {
    return (Forks){0};
}

void fork_hold(void) {
}

void fork_allow(void) {
}

/* ---- An exit to wait in. It ends the other threads before it destroys any library. ---- */

bool exit_hold(void) {
    return true;
}

void exit_allow(void) {
}

void exit_watch_from_main(void) {
}

void exit_watch(void) {
}

/* ---- Perf's files ---- */

int log_write(const char *path, const void *bytes, size_t size, LogMode mode) {
    (void)path, (void)bytes, (void)size, (void)mode;
    return ENOSYS;
}
