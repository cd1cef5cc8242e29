/* The runtime's variables that each thread has for itself. */
#pragma once

#ifdef __APPLE__
#include "runtime/trampoline.h"

/* dyld never unloads a library that has a thread-local, so on a Mac these are a block on the heap.
 * All the copies of the runtime share it, so a change needs a new name in per_thread_macos.c. */
typedef struct PerThread {
    struct StandIn *waiting;
    struct ThrownRoots *thrown;
    TailParking parking;
} PerThread;

/* It begins as zeros. */
PerThread *tn_rt_per_thread(void);

/* Defines the function own_NAME, which gives the address of the calling thread's. */
#define DEFINE_PER_THREAD(Type, name)           \
    static __typeof__(Type) *own_##name(void) { \
        return &tn_rt_per_thread()->name;       \
    }
#else
#define DEFINE_PER_THREAD(Type, name)           \
    static _Thread_local Type name##_of_thread; \
    static __typeof__(Type) *own_##name(void) { \
        return &name##_of_thread;               \
    }
#endif
