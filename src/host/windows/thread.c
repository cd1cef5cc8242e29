/* Windows' slim locks and condition variables, each of which starts as a zero. */
#include "host/thread.h"

#include "host/windows/system.h"

#include <process.h>
#include <stdatomic.h>

enum { STACK_SIZE = 16 << 20 };

/* A process that has cores in several groups is given no mask. */
uint32_t core_count(void) {
    DWORD_PTR own, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own)
        return (uint32_t)__builtin_popcountll(own);
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static unsigned __stdcall begin(void *started) {
    const Thread *thread = started;
    thread->run(thread->data);
    return 0;
}

bool thread_start(Thread *thread, void *(*run)(void *), void *data) {
    *thread = (Thread){.run = run, .data = data};
    thread->handle =
        _beginthreadex(NULL, STACK_SIZE, begin, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle;
}

void thread_join(Thread thread) {
    WaitForSingleObject((HANDLE)thread.handle, INFINITE);
    CloseHandle((HANDLE)thread.handle);
}

uintptr_t thread_identity(void) {
    return GetCurrentThreadId();
}

void lock_take(Lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

/* A slim lock spins by itself. */
void lock_take_soon(Lock *lock) {
    lock_take(lock);
}

void lock_drop(Lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void wakeup_await_for(Wakeup *wakeup, Lock *lock, uint32_t milliseconds) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)wakeup, (SRWLOCK *)lock, milliseconds, 0);
}

void wakeup_await(Wakeup *wakeup, Lock *lock) {
    wakeup_await_for(wakeup, lock, INFINITE);
}

void wakeup_one(Wakeup *wakeup) {
    WakeConditionVariable((CONDITION_VARIABLE *)wakeup);
}

void wakeup_all(Wakeup *wakeup) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)wakeup);
}

void run_once(Once *once, void (*run)(void)) {
    BOOL is_first;
    if (!InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) || !is_first) return;
    run();
    InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}

/* ---- Semaphores. No handler interrupts a thread here, so one may take a lock. ---- */

typedef struct Posts {
    SRWLOCK lock;
    CONDITION_VARIABLE arrival;
    uint64_t count;
} Posts;

_Static_assert(sizeof(Semaphore) >= sizeof(Posts), "a Semaphore holds its posts");

void semaphore_post(Semaphore *semaphore) {
    Posts *posts = (Posts *)semaphore;
    AcquireSRWLockExclusive(&posts->lock);
    posts->count++;
    WakeConditionVariable(&posts->arrival);
    ReleaseSRWLockExclusive(&posts->lock);
}

void semaphore_await(Semaphore *semaphore) {
    Posts *posts = (Posts *)semaphore;
    AcquireSRWLockExclusive(&posts->lock);
    while (posts->count == 0) SleepConditionVariableSRW(&posts->arrival, &posts->lock, INFINITE, 0);
    posts->count--;
    ReleaseSRWLockExclusive(&posts->lock);
}

/* ---- The end of a thread ---- */

static _Atomic DWORD end_slot = TLS_OUT_OF_INDEXES;
static void (*_Atomic at_end)(ThreadRecord *record);

static void NTAPI hear_of_thread(void *module, DWORD event, void *unused) {
    (void)module, (void)unused;
    if (end_slot == TLS_OUT_OF_INDEXES) return;
    if (event == DLL_PROCESS_DETACH) TlsFree(atomic_exchange(&end_slot, TLS_OUT_OF_INDEXES));
    ThreadRecord *record = event == DLL_THREAD_DETACH ? TlsGetValue(end_slot) : NULL;
    if (record) at_end(record);
}

/* The loader calls these in the order of their sections' names, for as long as the file is loaded.
 * C++'s destructors are in XLB, and gcc frees a thread's variables in XLD. */
__attribute__((used, section(".CRT$XLCT"))) static const PIMAGE_TLS_CALLBACK listener =
    hear_of_thread;

static void make_end_slot(void) {
    end_slot = TlsAlloc();
}

bool thread_at_end(void (*run)(ThreadRecord *record), ThreadRecord *record) {
    static Once once;
    run_once(&once, make_end_slot);
    at_end = run;
    return end_slot != TLS_OUT_OF_INDEXES && TlsSetValue(end_slot, record);
}

ThreadRecord *thread_recover_record(void) {
    return NULL;
}
