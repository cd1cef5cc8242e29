/* The symbols that a JIT finds in the running process. */
#pragma once

enum { SYSTEM_LIBRARY_COUNT = 3 };

/* The system libraries that have been opened so far. A zeroed one has none. */
typedef struct Process {
    void *libraries[SYSTEM_LIBRARY_COUNT];
} Process;

/* All that a linked program would find without naming a library. NULL if there is none. */
void *process_find(Process *process, const char *name);
void process_close(Process *process);
