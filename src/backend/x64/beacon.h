/* A shared library of two symbols, made in memory, that a debugger watches for JIT code.
 *
 * GDB heeds those symbols only where they are global. In a library of their own they neither
 * clash with another JIT's, nor need a lock, nor become exports of libtenon. */
#pragma once

#include "code/job.h"

/* `__jit_debug_descriptor`, as the "JIT Compilation Interface" of GDB's manual lays it out. */
typedef struct Announcements {
    uint32_t version, action;
    struct Announcement *changed, *first;
} Announcements;

/* A zeroed one is not lit. */
typedef struct Beacon {
    void *library;
    int file; /* stays open, for the debugger to read */
    Announcements *list;
    void (*notify)(void); /* `__jit_debug_register_code`, which only returns */
} Beacon;

bool beacon_light(Beacon *beacon, Job *job);
void beacon_free(Beacon *beacon);
