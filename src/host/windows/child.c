/* Starts a child, reads what it prints, and waits for it. */
#include "host/child.h"

#include "host/thread.h"
#include "host/windows/system.h"

#include <stdatomic.h>

/* ---- Interrupts ---- */

static Lock lock; /* guards the changes to the count */
static atomic_uint holder_count;

/* It runs on a thread of its own, and passes the event on. The children have had it too. */
static BOOL WINAPI await_holders(DWORD event) {
    enum { NAP_MILLISECONDS = 10, MOST_NAPS = 400 };
    (void)event;
    for (int naps = 0; holder_count > 0 && naps < MOST_NAPS; naps++) Sleep(NAP_MILLISECONDS);
    return false;
}

Interrupts interrupts_hold(void) {
    lock_take(&lock);
    if (holder_count == 0) SetConsoleCtrlHandler(await_holders, true);
    holder_count++;
    lock_drop(&lock);
    return 1;
}

void interrupts_release(Interrupts held) {
    (void)held;
    lock_take(&lock);
    if (--holder_count == 0) SetConsoleCtrlHandler(await_holders, false);
    lock_drop(&lock);
}

/* ---- Children ---- */

static int spawn(const Child *child, HANDLE pipe_end, HANDLE *process) {
    HANDLE input = handle_open("NUL", GENERIC_READ, OPEN_EXISTING, 0);
    if (input == INVALID_HANDLE_VALUE) return last_error();
    HANDLE output =
        child->output ? handle_open(child->output, GENERIC_WRITE, CREATE_ALWAYS, 0) : pipe_end;
    int error = output == INVALID_HANDLE_VALUE
                    ? last_error()
                    : launch(child->words, (Streams){input, output, pipe_end}, NULL, process);
    if (output != pipe_end && output != INVALID_HANDLE_VALUE) CloseHandle(output);
    CloseHandle(input);
    return error;
}

/* Lines end as Tenon's own do. */
static void capture(const Child *child, HANDLE input) {
    char block[4096];
    for (DWORD size; ReadFile(input, block, sizeof block, &size, NULL);)
        for (DWORD i = 0; i < size && child->transcript->length < child->transcript_limit; i++)
            if (block[i] != '\r') buffer_add_char(child->transcript, block[i]);
}

int child_run(const Child *child, Ending *ending) {
    HANDLE from, to, process = NULL;
    if (!CreatePipe(&from, &to, NULL, 0)) return last_error();
    int error = spawn(child, to, &process);
    CloseHandle(to);
    if (!error) capture(child, from);
    CloseHandle(from);
    if (!error) *ending = launch_finish(process);
    return error;
}
