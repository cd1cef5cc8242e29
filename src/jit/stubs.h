/* A stub is a replaceable function's address: a jump through a pointer that can change. */
#pragma once

#include "jit/memory.h"
#include "tenon/jit.h"

typedef struct Stub {
    void *entry;
    _Atomic(void *) *target;
    tn_code *owner; /* has the body that it jumps to */
    uint32_t users;
    struct Stub *next_unused;
} Stub;

/* A zeroed one is empty. */
typedef struct Stubs {
    struct StubBatch *batches;
    Stub *first_unused;
} Stubs;

/* It has no users yet. NULL when the job has failed. */
Stub *stub_new(Stubs *stubs, Memory *memory, Job *job);
void stub_free(Stubs *stubs, Stub *stub);
void stubs_free(Stubs *stubs, Memory *memory);
