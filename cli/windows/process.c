/* The manifest makes the process's code page UTF-8, so its words and its environment are too. */
#include "cli/process.h"

#include "cli/terminal.h"
#include "host/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Some builds of MinGW would otherwise take a word with `*` or `?` for a pattern. */
int _dowildcard = 0; /* NOLINT(bugprone-reserved-identifier) */

/* NOLINTBEGIN(bugprone-signal-handler): abort calls its handler like any function */

/* ---- The console, which outlives the process ---- */

static UINT former_code_page; /* zero if there is no console */
static DWORD former_mode;
static bool has_terminal;

static void restore_console(void) {
    SetConsoleOutputCP(former_code_page);
    if (has_terminal) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), former_mode);
}

static void flush_and_restore(void) {
    fflush(NULL);
    restore_console();
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return false;
}

void process_start(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    setvbuf(stderr, NULL, _IONBF, 0);
    former_code_page = GetConsoleOutputCP();
    if (!former_code_page) return;
    has_terminal = GetConsoleMode(errors, &former_mode) &&
                   SetConsoleMode(errors, former_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_interrupt, true);
    atexit(flush_and_restore);
}

/* A program that runs here finds its streams as it would on its own. */
void process_prepare(Action action) {
    if (action != ACTION_RUN && action != ACTION_TEST) _setmode(_fileno(stdout), _O_BINARY);
}

/* Even _exit would tell each library, and so run the exit handlers of those. */
void process_end(int status) {
    if (former_code_page) restore_console();
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    _exit(status);
}

bool process_has_terminal(void) {
    return has_terminal;
}

char **process_environment(void) {
    return _environ;
}

typedef struct Farewell {
    HANDLE thread;
    void (*run)(void *data);
    void *data;
} Farewell;

static DWORD WINAPI await_thread(void *waited) {
    const Farewell *farewell = waited;
    if (WaitForSingleObject(farewell->thread, INFINITE) == WAIT_OBJECT_0)
        farewell->run(farewell->data);
    return 0;
}

/* A callback on the thread itself would come at the process's exit too, when the others are gone.
 */
void process_at_thread_end(void (*run)(void *data), void *data) {
    static Farewell farewell;
    farewell = (Farewell){OpenThread(SYNCHRONIZE, false, GetCurrentThreadId()), run, data};
    HANDLE waiter = CreateThread(NULL, 0, await_thread, &farewell, 0, NULL);
    if (waiter) CloseHandle(waiter);
}

/* ---- Tests. Without a fork they run in this process, which reports its own crash. ---- */

static atomic_bool are_tests_running;

static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
    complain("a test was ended by an exception (%s)",
             signal_description((int)crash->ExceptionRecord->ExceptionCode));
    process_end(EXIT_ERRORS);
}

static void on_abort(int number) {
    (void)number;
    complain("a test was ended by abort");
    process_end(EXIT_ERRORS);
}

/* As Wine does when a stack overflows. The process would then end as if all was well. */
static void on_lost_thread(void *unused) {
    (void)unused;
    complain("a test was ended with its thread");
    process_end(EXIT_ERRORS);
}

static void on_exit_call(void) {
    if (!are_tests_running) return;
    fflush(NULL);
    complain(TESTS_WERE_CUT_SHORT);
    process_end(EXIT_ERRORS);
}

/* _exit and ExitProcess run no exit handler, but do destroy their caller's fiber-local values. */
static void NTAPI on_fiber_end(void *unused) {
    (void)unused;
    on_exit_call();
}

void process_run_tests(int (*tests)(void *data), void *data) {
    SetThreadStackGuarantee(&(ULONG){64 << 10});
    SetUnhandledExceptionFilter(on_crash);
    signal(SIGABRT, on_abort);
    process_at_thread_end(on_lost_thread, NULL);
    atexit(on_exit_call);
    FlsSetValue(FlsAlloc(on_fiber_end), &are_tests_running);
    are_tests_running = true;
    int status = tests(data);
    are_tests_running = false;
    exit(status);
}

/* NOLINTEND(bugprone-signal-handler) */
