/* Threads, their variables, and what they wait for each other with. */
#include "loader.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Thread-locals ---- */

enum { ALIGNMENT = 256, ROOM = 1 << 16 };

static _Alignas(ALIGNMENT) _Thread_local char variables[ROOM];
static char first_values[ROOM];
static size_t used;

intptr_t start_thread_locals(Contents values, size_t whole_size) {
    size_t offset = used;
    used += whole_size + -whole_size % ALIGNMENT;
    if (used > ROOM) refuse("there is no room for the", "thread-locals");
    if (values.size)
        memcpy(variables + offset, memcpy(first_values + offset, values.start, values.size),
               values.size);
    return variables + offset - (char *)__builtin_thread_pointer();
}

/* It changes only what Apple's may. */
__asm__(".globl find_thread_local\n"
        "find_thread_local:\n"
#ifdef __x86_64__
        "mov %fs:0, %rax; add 16(%rdi), %rax; xor %edi, %edi; ret"
#else
        "ldr x17, [x0, 16]; mrs x16, tpidr_el0; add x0, x16, x17; ret"
#endif
);

/* dyld's key is older than any of a program's, so its destructor is the first of each round. */
static pthread_key_t dyld_key;

static void reset_variables(void *unused) {
    (void)unused;
    memcpy(variables, first_values, used);
    pthread_setspecific(dyld_key, variables);
}

__attribute__((constructor)) static void make_dyld_key(void) {
    pthread_key_create(&dyld_key, reset_variables);
}

static int create_key(unsigned long *key, void (*destroy)(void *value)) {
    *key = 0;
    return pthread_key_create((pthread_key_t *)key, destroy);
}

int at_thread_end(void (*run)(void *), void *data,
                  void *library) __asm__("__cxa_thread_atexit_impl");

static void add_destructor(void (*run)(void *), void *data) {
    at_thread_end(run, data, &used);
}

/* ---- Threads ---- */

typedef struct Start {
    void *(*run)(void *data);
    void *data;
} Start;

static bool is_threaded;

bool has_started_threads(void) {
    return is_threaded;
}

static int is_threaded_process(void) {
    return is_threaded;
}

static int is_main_thread(void) {
    return gettid() == getpid();
}

/* It only tells whether there is one. A thread's port is its number. */
static void *thread_of_port(pid_t port) {
    return tgkill(getpid(), port, 0) == 0 ? &is_threaded : NULL;
}

static void *begin_thread(void *given) {
    Start start = *(Start *)given;
    free(given);
    reset_variables(NULL);
    return start.run(start.data);
}

static int create_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                         void *data) {
    Start *start = malloc(sizeof *start);
    if (!start) return EAGAIN;
    *start = (Start){run, data};
    is_threaded = true;
    return pthread_create(thread, attributes, begin_thread, start);
}

static Contents stack_of(pthread_t thread) {
    pthread_attr_t attributes;
    Contents stack;
    pthread_getattr_np(thread, &attributes);
    pthread_attr_getstack(&attributes, (void **)&stack.start, &stack.size);
    pthread_attr_destroy(&attributes);
    return stack;
}

static size_t stack_size(pthread_t thread) {
    return stack_of(thread).size;
}

static void *stack_top(pthread_t thread) {
    return stack_of(thread).start + stack_size(thread);
}

/* No signal is ever blocked. */
static int mask_signals(int how, const uint32_t *signals, uint32_t *former) {
    (void)how, (void)signals;
    if (former) *former = 0;
    return 0;
}

/* ---- Waiting. Each of Apple's objects begins with the signature that <pthread.h> gives its kind.
 * Its next word here points to glibc's, which begins as zeros. ---- */

typedef struct Signed {
    long signature;
    void *inner;
} Signed;

enum { MUTEX = 0x32aaaba7, CONDITION = 0x3cb0b1bb, ONCE = 0x30b1bcba, SHARED_LOCK = 0x2da8b3b4 };

static void *inner(Signed *object, long signature) {
    if (object->signature != signature) refuse("an object of pthreads has no", "signature");
    void *known = __atomic_load_n(&object->inner, __ATOMIC_ACQUIRE);
    if (known) return known;
    void *made = calloc(1, sizeof(pthread_rwlock_t));
    if (__atomic_compare_exchange_n(&object->inner, &known, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return made;
    free(made);
    return known;
}

#define PASS_ON(name, signature)                         \
    static int apple_##name(Signed *object) {            \
        return pthread_##name(inner(object, signature)); \
    }
PASS_ON(mutex_lock, MUTEX)
PASS_ON(mutex_trylock, MUTEX)
PASS_ON(mutex_unlock, MUTEX)
PASS_ON(cond_signal, CONDITION)
PASS_ON(cond_broadcast, CONDITION)
PASS_ON(rwlock_rdlock, SHARED_LOCK)
PASS_ON(rwlock_wrlock, SHARED_LOCK)
PASS_ON(rwlock_unlock, SHARED_LOCK)

static int apple_cond_wait(Signed *condition, Signed *mutex) {
    return pthread_cond_wait(inner(condition, CONDITION), inner(mutex, MUTEX));
}

static int apple_cond_timedwait(Signed *condition, Signed *mutex, const struct timespec *until) {
    return pthread_cond_timedwait(inner(condition, CONDITION), inner(mutex, MUTEX), until);
}

static int apple_once(Signed *once, void (*run)(void)) {
    return pthread_once(inner(once, ONCE), run);
}

#define PTHREAD(name) {"pthread_" #name, (void *)apple_##name}

const Export thread_exports[] = {
    {"_tlv_bootstrap", (void *)find_thread_local},
    {"_tlv_atexit", (void *)add_destructor},
    {"pthread_key_create", (void *)create_key},
    {"pthread_create", (void *)create_thread},
    {"pthread_atfork", (void *)pthread_atfork},
    {"pthread_is_threaded_np", (void *)is_threaded_process},
    {"pthread_mach_thread_np", (void *)gettid},
    {"pthread_from_mach_thread_np", (void *)thread_of_port},
    {"pthread_main_np", (void *)is_main_thread},
    {"pthread_get_stacksize_np", (void *)stack_size},
    {"pthread_get_stackaddr_np", (void *)stack_top},
    {"pthread_sigmask", (void *)mask_signals},
    PTHREAD(mutex_lock),
    PTHREAD(mutex_trylock),
    PTHREAD(mutex_unlock),
    PTHREAD(cond_signal),
    PTHREAD(cond_broadcast),
    PTHREAD(cond_wait),
    PTHREAD(cond_timedwait),
    PTHREAD(rwlock_rdlock),
    PTHREAD(rwlock_wrlock),
    PTHREAD(rwlock_unlock),
    PTHREAD(once),
    {0},
};
