/* Thread-locals of code in a JIT, for which the process's own loader keeps no room. */
#pragma once

#include "code/job.h"

/* All the thread-locals of one image. A thread gets a copy of them at its first use of one, which
 * is freed after the thread ends, or with the image. A zeroed one has none. */
typedef struct ThreadLocals {
    const uint8_t *initial; /* the first bytes; the rest begin as zeros */
    uint64_t initial_size, size, alignment;
    Heap heap;
    uint32_t slot; /* from 1, in each thread's list of copies */
    struct ThreadCopy *copies;
} ThreadLocals;

/* What code hands to thread_local_address. It has the size of ELF's own record for that. */
typedef struct ThreadLocal {
    ThreadLocals *owner; /* NULL for one of the process, which is found by name */
    union {
        uint64_t offset;
        const char *name;
    };
} ThreadLocal;

/* On AArch64 code calls the first word of this instead, with its address. The ThreadLocal follows.
 */
typedef struct ThreadDescriptor {
    void (*enter)(void);
    void *(*find)(const ThreadLocal *local);
} ThreadDescriptor;

ThreadDescriptor thread_descriptor(void);

/* Once the sizes and the initial bytes are there. False when the job has failed. */
bool thread_locals_start(ThreadLocals *locals, Job *job);
void thread_locals_free(ThreadLocals *locals);

/* The calling thread's copy. NULL if this is its first, and memory has run out. */
void *thread_local_address(const ThreadLocal *local);
