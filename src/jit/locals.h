/* Thread-locals of code in a JIT, for which the process's own loader keeps no room. */
#pragma once

#include "ir/module.h"

#include <pthread.h>

/* All the thread-locals of one module. Each thread gets a copy of them at its first use of one. A
 * zeroed one has none. */
typedef struct ThreadLocals {
    struct ThreadLocal *first;
    uint64_t size;
    uint32_t alignment;
    Heap heap;
    bool has_key;
    pthread_key_t key;
    _Atomic(struct ThreadCopy *) copies;
} ThreadLocals;

/* These two return a key, in the arena, or NULL when memory runs out. */
void *thread_locals_add(ThreadLocals *locals, Arena *arena, const Symbol *symbol);
void *thread_local_of_process(Arena *arena, const char *name);

/* Once the module is loaded; `defined` is its Binding's. False after recording an error. */
bool thread_locals_start(tn_context *cx, ThreadLocals *locals, void *const *defined);
void thread_locals_free(ThreadLocals *locals);

/* The calling thread's copy. NULL if this is its first, and memory has run out. */
void *thread_local_address(void *key);
