/* The C library drops these handlers when the library is unloaded. */
#include "host/fork.h"

#include "host/posix/starting.h"
#include "host/posix/system.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static pthread_rwlock_t gate = WRITER_FIRST_LOCK;
static atomic_uint all, depth, starting;
static _Thread_local struct {
    uint32_t count;
    bool has_gate;
} hold;

static void before_fork(void) {
    pthread_rwlock_wrlock(&gate);
    while (starting) sched_yield();
    all++;
}

static void resume_parent(void) {
    pthread_rwlock_unlock(&gate);
}

/* The lock remembers the threads that were waiting for it, and the child has none of them. */
static void start_child(void) {
    gate = (pthread_rwlock_t)WRITER_FIRST_LOCK;
    starting = 0;
    depth++;
}

static void add_handlers(void) {
    pthread_atfork(before_fork, resume_parent, start_child);
}

static void watch_forks(void) {
    static Once once;
    run_once(&once, add_handlers);
}

Forks fork_counts(void) {
    watch_forks();
    return (Forks){all, depth};
}

/* A lone thread has nobody to hold back: any that it starts meanwhile is ours, and never forks. */
void fork_hold(void) {
    if (hold.count++ > 0) return;
    hold.has_gate = !is_lone_thread();
    if (!hold.has_gate) return;
    watch_forks();
    pthread_rwlock_rdlock(&gate);
}

void fork_allow(void) {
    if (--hold.count == 0 && hold.has_gate) pthread_rwlock_unlock(&gate);
}

void fork_hold_start(void) {
    watch_forks();
    starting++;
}

void fork_allow_start(void) {
    starting--;
}
