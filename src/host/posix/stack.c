/* Asks the system for a thread's stack once, since on Linux that may read /proc. */
#include "host/stack.h"

#include "base/number.h"
#include "host/posix/system.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RESERVE = 32 << 10 };

typedef struct Stack {
    bool is_asked;
    void *lowest;
    size_t size;
} Stack;

static _Thread_local Stack stack;

static void ask(void) {
    stack.is_asked = true;
    find_thread_stack(&stack.lowest, &stack.size);
}

size_t stack_room(void) {
    if (!stack.is_asked) ask();
    size_t room = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.lowest;
    return room < stack.size ? room : SIZE_MAX;
}

bool stack_is_low(void) {
    size_t room = stack_room();
    return room < RESERVE && room < stack.size / 4;
}

/* ---- Another stack ---- */

typedef struct Errand {
    void (*run)(void *data);
    void *data;
} Errand;

#if defined(TENON_SANITIZED) || !HAS_CONTEXTS

static void *run_errand(void *errand) {
    ((Errand *)errand)->run(((Errand *)errand)->data);
    return NULL;
}

/* The sanitizers know only the stacks of threads. */
bool stack_run(size_t size, void (*run)(void *data), void *data) {
    Errand errand = {run, data};
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    size = align_up(size, (uint64_t)sysconf(_SC_PAGESIZE));
    bool has_started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                       pthread_create(&thread, &attributes, run_errand, &errand) == 0;
    pthread_attr_destroy(&attributes);
    return has_started && pthread_join(thread, NULL) == 0;
}

#else

#include <ucontext.h>

static _Thread_local Errand errand; /* makecontext passes no pointer */

static void run_errand(void) {
    errand.run(errand.data);
}

static bool switch_to(char *lowest, size_t size) {
    ucontext_t caller, callee;
    if (getcontext(&callee) != 0) return false;
    callee.uc_stack = (stack_t){.ss_sp = lowest, .ss_size = size};
    callee.uc_link = &caller;
    makecontext(&callee, run_errand, 0);
    const Stack own = stack;
    stack = (Stack){true, lowest, size};
    bool has_run = swapcontext(&caller, &callee) == 0;
    stack = own;
    return has_run;
}

/* A thread would add a twentieth to the whole run of a small program. */
bool stack_run(size_t size, void (*run)(void *data), void *data) {
    size_t guard = (size_t)getpagesize();
    char *pages =
        mmap(NULL, guard + size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (pages == MAP_FAILED) return false;
    errand = (Errand){run, data};
    bool has_run = mprotect(pages + guard, size, PROT_READ | PROT_WRITE) == 0 &&
                   switch_to(pages + guard, size);
    munmap(pages, guard + size);
    return has_run;
}

#endif
