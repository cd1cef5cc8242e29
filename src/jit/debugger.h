/* Telling a debugger of code that was loaded in memory, through the "JIT Compilation Interface" of
 * gdb's manual: a list of object files, and a function to stop in when the list changes. */
#pragma once

#include "host/library.h"
#include "host/thread.h"
#include "object/object.h"

/* The debugger knows the layout of these two. */

typedef struct Announcement {
    struct Announcement *next, *previous;
    char *file;
    uint64_t file_size;
} Announcement;

/* `__jit_debug_descriptor` */
typedef struct Announcements {
    uint32_t version, action;
    Announcement *changed, *first;
} Announcements;

/* gdb heeds its two symbols only where they are global. In a small library of their own they
 * neither clash with another JIT's, nor need a lock, nor become exports of libtenon. A zeroed one
 * has not been opened. */
typedef struct Debugger {
    MemoryLibrary library;
    Announcements *list;
    void (*notify)(void); /* `__jit_debug_register_code`, which only returns */
    Announcements unwatched;
    Lock *lock; /* of a list that other JITs share, or NULL */
} Debugger;

/* For a loaded object. False when its job has failed. */
bool debugger_announce(Debugger *debugger, const Object *object, Announcement *announcement);
void debugger_withdraw(const Debugger *debugger, Heap *heap, Announcement *announcement);
void debugger_close(const Debugger *debugger);

/* ---- debugger_library.c, or debugger_windows.c ---- */

/* Sets `library`, `list` and `notify`. False if the system will not load it. */
bool debugger_open_library(Debugger *debugger, const Target *target, const Isa *isa);
