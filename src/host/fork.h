/* Living in a process that may fork at any moment, on any thread. */
#pragma once

#include "host/thread.h"

/* Both count from the first call of anything here. */
typedef struct Forks {
    uint32_t all;   /* changes in the parent and in the child */
    uint32_t depth; /* changes in the child alone, which has none of the parent's other threads */
} Forks;

Forks fork_counts(void);

/* A fork waits while any thread is between these two, so a child never finds that work half done.
 * They nest. */
void fork_hold(void);
void fork_allow(void);

/* For a lock that a child must not find taken. */
static inline void lock_enter(Lock *lock) {
    fork_hold();
    lock_take(lock);
}

static inline void lock_leave(Lock *lock) {
    lock_drop(lock);
    fork_allow();
}
