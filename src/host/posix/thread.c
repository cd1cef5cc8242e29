/* POSIX threads. */
#include "host/thread.h"

#include "host/fork.h"
#include "host/posix/starting.h"
#include "host/posix/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

_Static_assert(sizeof(Thread) >= sizeof(pthread_t), "a Thread holds a pthread_t");
_Static_assert(sizeof(Lock) >= sizeof(pthread_mutex_t), "a Lock holds a mutex");
_Static_assert(sizeof(Wakeup) >= sizeof(pthread_cond_t), "a Wakeup holds a condition variable");
_Static_assert(sizeof(Once) >= sizeof(pthread_once_t), "a Once holds a pthread_once_t");

enum { STACK_SIZE = 16 << 20, TRIES_BEFORE_SLEEP = 200 };

static void *begin(void *started) {
    const Thread *thread = started;
    fork_allow_start();
    return thread->run(thread->data);
}

bool thread_start(Thread *thread, void *(*run)(void *), void *data) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    pthread_t started;
    *thread = (Thread){.run = run, .data = data};
    fork_hold_start();
    bool has_started = pthread_create(&started, &attributes, begin, thread) == 0;
    if (!has_started) fork_allow_start();
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    pthread_attr_destroy(&attributes);
    if (has_started) thread->handle = (uintptr_t)started;
    return has_started;
}

void thread_join(Thread thread) {
    pthread_join((pthread_t)thread.handle, NULL);
}

uintptr_t thread_identity(void) {
    return (uintptr_t)pthread_self();
}

void lock_take(Lock *lock) {
    pthread_mutex_lock(as_mutex(lock));
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

void lock_take_soon(Lock *lock) {
    for (int tries = 0; !is_lone_thread() && tries < TRIES_BEFORE_SLEEP; tries++) {
        if (pthread_mutex_trylock(as_mutex(lock)) == 0) return;
        relax();
    }
    lock_take(lock);
}

void lock_drop(Lock *lock) {
    pthread_mutex_unlock(as_mutex(lock));
}

void wakeup_await(Wakeup *wakeup, Lock *lock) {
    pthread_cond_wait(as_condition(wakeup), as_mutex(lock));
}

void wakeup_await_for(Wakeup *wakeup, Lock *lock, uint32_t milliseconds) {
    enum { SECOND = 1000000000 };
    struct timespec then;
    clock_gettime(CLOCK_REALTIME, &then);
    uint64_t nanoseconds = (uint64_t)then.tv_nsec + (uint64_t)milliseconds * (SECOND / 1000);
    then.tv_sec += (time_t)(nanoseconds / SECOND);
    then.tv_nsec = (long)(nanoseconds % SECOND);
    pthread_cond_timedwait(as_condition(wakeup), as_mutex(lock), &then);
}

void wakeup_one(Wakeup *wakeup) {
    pthread_cond_signal(as_condition(wakeup));
}

void wakeup_all(Wakeup *wakeup) {
    pthread_cond_broadcast(as_condition(wakeup));
}

void run_once(Once *once, void (*run)(void)) {
    pthread_once(as_once(once), run);
}

/* ---- The end of a thread. No key's destructor can be sure that it is the last, so a record waits
 * until its thread is gone, and each thread that ends looks at those that wait. ---- */

static pthread_key_t end_key;
static atomic_bool has_end_key;
static void (*_Atomic at_end)(ThreadRecord *record);
static _Atomic(ThreadRecord *) waiting;

static void let_wait(ThreadRecord *record) {
    record->next = waiting;
    while (!atomic_compare_exchange_weak(&waiting, &record->next, record)) continue;
}

/* A fork gives the thread that lives on in it another name, so older names tell nothing. */
static void end_thread(void *record) {
    ThreadRecord *own = record;
    if (RESETS_THREAD_LOCALS) pthread_setspecific(end_key, own);
    if (own->thread) return;
    own->thread = thread_kernel_name();
    own->fork_depth = fork_counts().depth;
    for (ThreadRecord *other = atomic_exchange(&waiting, NULL), *next; other; other = next) {
        next = other->next;
        if (other->fork_depth == own->fork_depth && thread_is_gone(other->thread))
            at_end(other);
        else
            let_wait(other);
    }
    let_wait(own);
}

static void make_end_key(void) {
    has_end_key = pthread_key_create(&end_key, end_thread) == 0;
}

/* A thread may end after the library is unloaded. */
__attribute__((destructor)) static void delete_end_key(void) {
    if (atomic_exchange(&has_end_key, false)) pthread_key_delete(end_key);
}

bool thread_at_end(void (*run)(ThreadRecord *record), ThreadRecord *record) {
    static Once once;
    run_once(&once, make_end_key);
    at_end = run;
    return has_end_key && pthread_setspecific(end_key, record) == 0;
}

ThreadRecord *thread_recover_record(void) {
    return RESETS_THREAD_LOCALS && has_end_key ? pthread_getspecific(end_key) : NULL;
}
