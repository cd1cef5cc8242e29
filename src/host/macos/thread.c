/* What macOS adds to POSIX for threads, and the semaphores that it leaves out. */
#include "host/log_file.h"
#include "host/posix/system.h"

#include <errno.h>
#include <mach/mach.h>
#include <stdatomic.h>
#include <unistd.h>

void _tlv_atexit(void (*run)(void *data), void *data); /* NOLINT(bugprone-reserved-identifier) */

uint32_t core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

uint32_t thread_number(void) {
    uint64_t number = 0;
    pthread_threadid_np(NULL, &number);
    return (uint32_t)number;
}

bool is_main_thread(void) {
    return pthread_main_np();
}

uint32_t thread_kernel_name(void) {
    return pthread_mach_thread_np(pthread_self());
}

bool thread_is_gone(uint32_t kernel_name) {
    return !pthread_from_mach_thread_np(kernel_name);
}

void add_thread_destructor(void (*run)(void *data)) {
    _tlv_atexit(run, NULL);
}

/* The address that the system gives is the highest. */
void find_thread_stack(void **lowest, size_t *size) {
    *size = pthread_get_stacksize_np(pthread_self());
    *lowest = (char *)pthread_get_stackaddr_np(pthread_self()) - *size;
}

/* ---- Semaphores. A signal's handler may post to one of Mach's, but that has to be made and freed,
 * and no fork inherits it. So the waiter has one only while it sleeps. ---- */

typedef struct State {
    _Alignas(8) pid_t sleeper; /* the process whose thread sleeps, or zero */
    uint32_t number;           /* that thread's semaphore; without one, the posts that wait */
} State;

enum { NAP_MICROSECONDS = 1000 };

static _Atomic(State) *state_of(Semaphore *semaphore) {
    return (_Atomic(State) *)semaphore;
}

/* A sleeper in another process is one that a fork has left behind. */
void semaphore_post(Semaphore *semaphore) {
    int error = errno;
    State seen = *state_of(semaphore), next;
    do next = (State){0, seen.sleeper ? seen.sleeper != getpid() : seen.number + 1};
    while (!atomic_compare_exchange_weak(state_of(semaphore), &seen, next));
    if (seen.sleeper == getpid()) semaphore_signal(seen.number);
    errno = error;
}

/* If there is no post, it leaves `otherwise`. */
static bool take_post(Semaphore *semaphore, State otherwise) {
    for (State seen = *state_of(semaphore);;) {
        bool has_post = !seen.sleeper && seen.number > 0;
        State next = has_post ? (State){0, seen.number - 1} : otherwise;
        if (atomic_compare_exchange_weak(state_of(semaphore), &seen, next)) return has_post;
    }
}

void semaphore_await(Semaphore *semaphore) {
    semaphore_t own;
    while (semaphore_create(mach_task_self(), &own, SYNC_POLICY_FIFO, 0) != KERN_SUCCESS) {
        if (take_post(semaphore, (State){0})) return;
        usleep(NAP_MICROSECONDS);
    }
    if (!take_post(semaphore, (State){getpid(), own}))
        while (semaphore_wait(own) == KERN_ABORTED) continue;
    semaphore_destroy(mach_task_self(), own);
}
