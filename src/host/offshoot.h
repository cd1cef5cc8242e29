/* Work that may crash, done in a fork of this process, which sends back bytes. */
#pragma once

#include "host/child.h"

typedef struct Offshoot {
    int id, pipe;
} Offshoot;

/* Past either, the work ends as a crash would end it. */
typedef struct OffshootLimits {
    uint64_t cpu_seconds;
    uint64_t more_bytes; /* of address space, than this process has */
} OffshootLimits;

/* The work has none of this process's files, signal handlers or exit handlers. Returns zero, or the
 * errno value that says why it could not start. */
int offshoot_start(Offshoot *offshoot, OffshootLimits limits, void (*work)(void *data), void *data);

/* For the work. If nobody listens any more, it does not return. */
void offshoot_send(const void *bytes, size_t size);

/* False if the work ended before it had sent that much. */
bool offshoot_receive(const Offshoot *offshoot, void *bytes, size_t size);
/* Stops listening, and waits for the end. */
Ending offshoot_finish(const Offshoot *offshoot);
