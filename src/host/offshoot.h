/* Work that may crash, done in a fork of this process, which sends back bytes. */
#pragma once

#include "host/child.h"

/* Past either, the work ends as a crash would end it. */
typedef struct OffshootLimits {
    uint64_t cpu_seconds;
    uint64_t more_bytes; /* of address space, than this process has */
} OffshootLimits;

typedef struct Offshoot {
    int id, pipe;
    OffshootLimits limits;
    void (*work)(void *data);
    void *data;
    uint64_t received;
    uint32_t restarts;
} Offshoot;

/* The work has none of this process's files, signal handlers or exit handlers. It must send the
 * same each time, and `data` must last until the finish: work that finds a lock taken by a thread
 * that the fork left behind is started again. Returns zero, or the errno value that says why it
 * could not start. */
int offshoot_start(Offshoot *offshoot, OffshootLimits limits, void (*work)(void *data), void *data);

/* For the work. If nobody listens any more, it does not return. */
void offshoot_send(const void *bytes, size_t size);

/* False if the work ended before it had sent that much. */
bool offshoot_receive(Offshoot *offshoot, void *bytes, size_t size);
/* Stops listening, and waits for the end. */
Ending offshoot_finish(const Offshoot *offshoot);
