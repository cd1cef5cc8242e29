/* An exit runs the calling thread's own destructors first, and then all the handlers. */
#include "host/exit.h"

#include "host/posix/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { NAP_MICROSECONDS = 200 };

static atomic_uint holder_count;
static atomic_bool is_exiting;

bool exit_hold(void) {
    holder_count++;
    if (!is_exiting) return true;
    holder_count--;
    return false;
}

void exit_allow(void) {
    holder_count--;
}

static void await_holders(void) {
    is_exiting = true;
    while (holder_count > 0) usleep(NAP_MICROSECONDS);
}

static void end_main_thread(void *data) {
    (void)data;
    await_holders();
}

void exit_watch_from_main(void) {
    static atomic_bool is_watching;
    if (is_main_thread() && !atomic_exchange(&is_watching, true))
        add_thread_destructor(end_main_thread);
}

void exit_watch(void) {
    static atomic_bool is_watching;
    if (!atomic_exchange(&is_watching, true)) atexit(await_holders);
}
