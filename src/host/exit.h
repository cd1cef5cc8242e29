/* Keeping the process's exit from destroying a library that one of our threads is using. */
#pragma once

#include <stdbool.h>

/* An exit waits while any thread is between these two. The first is false once one has begun, and
 * is then not followed by the second. */
bool exit_hold(void);
void exit_allow(void);

/* On the main thread, has its exit wait before any handler or destructor runs. */
void exit_watch_from_main(void);
/* Has any thread's exit wait before those that are registered so far. Only the first call counts.
 */
void exit_watch(void);
