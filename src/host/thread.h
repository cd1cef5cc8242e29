/* Threads, and what they wait for each other with. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_THREADS = 256 };

/* The cores that this process may use. */
uint32_t core_count(void);

typedef struct Thread {
    uintptr_t handle;
    void *(*run)(void *data);
    void *data;
} Thread;

/* It has room for LLVM's recursion, and leaves the host's signals to the host. The Thread stays
 * where it is until it is joined. False when the system has no thread to give. */
bool thread_start(Thread *thread, void *(*run)(void *), void *data);
void thread_join(Thread thread);
/* Of the calling thread: never zero, and no other living thread's. */
uintptr_t thread_identity(void);

/* A zeroed one of each of the next four is ready for use, and needs no freeing. */

typedef struct Lock {
    uint64_t storage[8];
} Lock;

void lock_take(Lock *lock);
void lock_drop(Lock *lock);

/* For a lock that is held only briefly: it tries for a while before it sleeps. */
void lock_take_soon(Lock *lock);

typedef struct Semaphore {
    uint64_t storage[4];
} Semaphore;

/* A signal's handler may call this. It leaves errno as it was. */
void semaphore_post(Semaphore *semaphore);
/* By one thread at a time. */
void semaphore_await(Semaphore *semaphore);

typedef struct Wakeup {
    uint64_t storage[6];
} Wakeup;

/* Drops the lock while it sleeps. It may return with no cause. */
void wakeup_await(Wakeup *wakeup, Lock *lock);
void wakeup_await_for(Wakeup *wakeup, Lock *lock, uint32_t milliseconds);
void wakeup_one(Wakeup *wakeup);
void wakeup_all(Wakeup *wakeup);

typedef struct Once {
    uint64_t storage[2];
} Once;

void run_once(Once *once, void (*run)(void));

/* The start of a record that lasts as long as its thread. It begins as zeros. */
typedef struct ThreadRecord {
    struct ThreadRecord *next;
    uint32_t thread, fork_depth;
} ThreadRecord;

/* Has `run(record)` called after the clean-ups that the host has asked for at this thread's end:
 * by this thread, or by another that ends later. The library has one such function, and a thread
 * one record. False when the system cannot. */
bool thread_at_end(void (*run)(ThreadRecord *record), ThreadRecord *record);
/* This thread's record, if the system may have reset its thread-locals before `run`. Or NULL. */
ThreadRecord *thread_recover_record(void);
