/* The part of posix/system.h that costs next to nothing. */
#pragma once

#include "host/thread.h"

#include <pthread.h>
#include <xlocale.h>

#define WRITER_FIRST_LOCK PTHREAD_RWLOCK_INITIALIZER
#define HAS_CONTEXTS 0
#define RESETS_THREAD_LOCALS 1
#define FILE_CLOCK CLOCK_REALTIME
#define UTF8_LOCALE "UTF-8"
#define SHARED_SUFFIX ".dylib"
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec

static inline bool is_lone_thread(void) {
    return !pthread_is_threaded_np();
}

/* Each static initialiser is a signature and then zeros, and no use makes that word zero again. */
static inline void *with_signature(void *storage, long signature) {
    long *first = storage, none = 0;
    if (!__atomic_load_n(first, __ATOMIC_RELAXED))
        __atomic_compare_exchange_n(first, &none, signature, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
    return storage;
}

static inline pthread_mutex_t *as_mutex(Lock *lock) {
    return with_signature(lock, (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER.__sig);
}

static inline pthread_cond_t *as_condition(Wakeup *wakeup) {
    return with_signature(wakeup, (pthread_cond_t)PTHREAD_COND_INITIALIZER.__sig);
}

static inline pthread_once_t *as_once(Once *once) {
    return with_signature(once, (pthread_once_t)PTHREAD_ONCE_INIT.__sig);
}
