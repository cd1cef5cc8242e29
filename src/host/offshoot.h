/* Work that may crash, done in another process, which sends back bytes. */
#pragma once

#include "host/child.h"

/* Past either, the work ends as a crash would end it. */
typedef struct OffshootLimits {
    uint64_t cpu_seconds;
    uint64_t more_bytes; /* of address space, than this process has */
} OffshootLimits;

typedef struct OffshootWork {
    /* In a fork, which has none of this process's files, signal handlers or exit handlers. It must
     * send the same each time, and `data` must last until the finish: work that finds a lock taken
     * by a thread that the fork left behind is started again. */
    void (*run)(void *data);
    void *data;
    /* Where there are no forks: a program beside the file that has this code, or else on the PATH,
     * with its arguments and a NULL; and what it reads. */
    const char *words[8];
    const char *input;
    size_t input_size;
} OffshootWork;

typedef struct Offshoot {
    int id, pipe, job;
    OffshootLimits limits;
    OffshootWork work;
    uint64_t received;
    uint32_t restarts;
} Offshoot;

/* Returns zero, or the errno value that says why it could not start. */
int offshoot_start(Offshoot *offshoot, OffshootLimits limits, OffshootWork work);

/* For the program: appends all of its input, and gives zero or an errno value. */
int offshoot_read_input(Buffer *input);
/* For the work. If nobody listens any more, it does not return. */
void offshoot_send(const void *bytes, size_t size);

/* False if the work ended before it had sent that much. */
bool offshoot_receive(Offshoot *offshoot, void *bytes, size_t size);
/* Stops listening, and waits for the end. */
Ending offshoot_finish(const Offshoot *offshoot);
