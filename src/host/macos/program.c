/* The Itanium C++ ABI's section 3.3.6, as libSystem has it. Its handlers of a fork and of a quick
 * exit have no owners and cannot be withdrawn, so one of each runs a list of Tenon's. */
#include "host/program.h"

#include "base/vector.h"
#include "host/fork.h"
#include "host/thread.h"

#include <crt_externs.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __cxa_atexit(void (*run)(void *), void *data, void *owner);
void __cxa_finalize(const void *owner);
/* NOLINTEND(bugprone-reserved-identifier) */

typedef enum Moment { BEFORE_FORK, IN_PARENT, IN_CHILD, AT_QUICK_EXIT, MOMENT_COUNT } Moment;
typedef void (*Handler)(void);

typedef struct Handlers {
    uint64_t number;
    void *owner;
    Handler at[MOMENT_COUNT]; /* each may be NULL */
} Handlers;

static Heap process_heap;
static Lock lock;             /* guards the next two */
static VECTOR(Handlers) list; /* by rising number, from 1 */
static uint64_t last_number;

/* ---- Running them. A handler may change the list, so each is looked up afresh. ---- */

/* The first or the last whose number lies between those, or else zeros. */
static Handlers find_between(uint64_t low, uint64_t high, bool is_last) {
    Handlers found = {0};
    lock_enter(&lock);
    VECTOR_EACH (each, &list) {
        if (each->number > low && each->number < high && (is_last || !found.number)) found = *each;
    }
    lock_leave(&lock);
    return found;
}

/* Gives a number above all that it met. */
static uint64_t run_backwards(Moment moment) {
    Handlers each = find_between(0, UINT64_MAX, true);
    uint64_t end = each.number + 1;
    for (; each.number; each = find_between(0, each.number, true))
        if (each.at[moment]) each.at[moment]();
    return end;
}

/* Those that come after the fork has begun hear nothing of it. */
static _Thread_local uint64_t end_at_fork;

static void run_forwards(Moment moment) {
    for (Handlers each = {0}; (each = find_between(each.number, end_at_fork, false)).number;)
        if (each.at[moment]) each.at[moment]();
}

static void before_fork(void) {
    end_at_fork = run_backwards(BEFORE_FORK);
}

static void resume_parent(void) {
    run_forwards(IN_PARENT);
}

static void start_child(void) {
    run_forwards(IN_CHILD);
}

static void exit_quickly(void) {
    run_backwards(AT_QUICK_EXIT);
}

/* ---- Adding them ---- */

static bool hears_of_forks, hears_of_quick_exit;

/* After those of fork.h, which must not yet hold the fork back while these run. */
static void listen_for_forks(void) {
    fork_counts();
    hears_of_forks = pthread_atfork(before_fork, resume_parent, start_child) == 0;
}

/* It came with macOS 15. */
static int (*system_at_quick_exit(void))(Handler) {
    return dlsym(RTLD_DEFAULT, "at_quick_exit");
}

static void listen_for_quick_exit(void) {
    hears_of_quick_exit = system_at_quick_exit()(exit_quickly) == 0;
}

static bool add(Handlers handlers) {
    lock_enter(&lock);
    handlers.number = ++last_number;
    bool is_added = vector_push(&process_heap, &list, handlers);
    lock_leave(&lock);
    return is_added;
}

static int owned_atfork(Handler before, Handler parent, Handler child, void *owner) {
    static Once once;
    run_once(&once, listen_for_forks);
    return hears_of_forks && add((Handlers){0, owner, {before, parent, child}}) ? 0 : ENOMEM;
}

static int owned_at_quick_exit(Handler run, void *owner) {
    static Once once;
    run_once(&once, listen_for_quick_exit);
    return hears_of_quick_exit && add((Handlers){0, owner, {[AT_QUICK_EXIT] = run}}) ? 0 : -1;
}

static int owned_atexit(void (*run)(void *), void *owner) {
    return __cxa_atexit(run, NULL, owner);
}

const OwnedFunction *program_owned_function(const char *name) {
    static const OwnedFunction at_exit = {"atexit", (Handler)owned_atexit, 1},
                               at_fork = {"pthread_atfork", (Handler)owned_atfork, 3},
                               at_quick_exit = {"at_quick_exit", (Handler)owned_at_quick_exit, 1};
    if (strcmp(name, at_exit.name) == 0) return &at_exit;
    if (strcmp(name, at_fork.name) == 0) return &at_fork;
    return strcmp(name, at_quick_exit.name) == 0 && system_at_quick_exit() ? &at_quick_exit : NULL;
}

/* ---- The start and the end ---- */

void program_run_constructor(void (*constructor)(void)) {
    ((void (*)(int, char **, char **))constructor)(*_NSGetArgc(), *_NSGetArgv(), *_NSGetEnviron());
}

bool program_at_exit(void (*run)(void *data), void *data, void *owner) {
    return __cxa_atexit(run, data, owner) == 0;
}

void program_finish(void *owner) {
    __cxa_finalize(owner);
    lock_enter(&lock);
    uint32_t kept = 0;
    VECTOR_EACH (each, &list) {
        if (each->owner != owner) list.items[kept++] = *each;
    }
    list.count = kept;
    lock_leave(&lock);
}
