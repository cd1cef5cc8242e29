/* Running another program, with no shell between, and putting off the user's interrupts. */
#pragma once

#include "base/buffer.h"

/* A set of the requests to stop, such as Ctrl-C, that wait. */
typedef uint32_t Interrupts;

/* Until they are released, those that would end the process wait, so that this thread can tidy up.
 * Those that the host handles, ignores or blocks stay its own business. */
Interrupts interrupts_hold(void);
void interrupts_release(Interrupts held);

/* Its input is empty. */
typedef struct Child {
    const char *const *words; /* they end with NULL; the first is a path, or a name on the PATH */
    const char *output;       /* a new file for its standard output, or NULL */
    const char *folder_alias; /* the name by which it is to know the current folder, or NULL */
    Interrupts held;          /* one of these ends it, and goes on waiting */
    Buffer *transcript;       /* gets whatever else it prints, until that is past the limit */
    size_t transcript_limit;
} Child;

typedef enum EndingKind {
    ENDING_UNKNOWN, /* to a host that ignores its children, or waits for them all itself */
    ENDING_EXIT,
    ENDING_SIGNAL, /* or on Windows an exception */
} EndingKind;

typedef struct Ending {
    EndingKind kind;
    int number; /* the status or the signal */
} Ending;

/* Waits for its end. Returns zero, or the errno value that says why it could not start. */
int child_run(const Child *child, Ending *ending);
/* For a process that was started in another way. */
Ending child_wait(int id);
/* Of the number of an ENDING_SIGNAL. */
const char *signal_description(int number);

/* Whether the programs that start on this machine may have packed relative relocations. */
bool loader_unpacks_relocations(void);
