/* The part of posix/system.h that costs nothing. Each static initialiser is all zeros here. */
#pragma once

#include "host/thread.h"

#include <pthread.h>
#include <sys/single_threaded.h>

#define WRITER_FIRST_LOCK PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP
#define HAS_CONTEXTS 1
#define RESETS_THREAD_LOCALS 0
#define FILE_CLOCK CLOCK_REALTIME_COARSE
#define UTF8_LOCALE "C.UTF-8"
#define SHARED_SUFFIX ".so"

static inline bool is_lone_thread(void) {
    return __libc_single_threaded;
}

static inline pthread_mutex_t *as_mutex(Lock *lock) {
    return (pthread_mutex_t *)lock;
}

static inline pthread_cond_t *as_condition(Wakeup *wakeup) {
    return (pthread_cond_t *)wakeup;
}

static inline pthread_once_t *as_once(Once *once) {
    return (pthread_once_t *)once;
}
