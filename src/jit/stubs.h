/* A stub is a replaceable function's address: a jump through a pointer that can change. */
#pragma once

#include "tenon/jit.h"
#include "types/context.h"

typedef struct Stub {
    void *entry;
    _Atomic(void *) *target;
    tn_code *owner; /* has the body that it jumps to */
    uint32_t users;
    struct Stub *next_unused;
} Stub;

/* A zeroed one is empty. */
typedef struct StubPool {
    struct StubPage *pages;
    Stub *first_unused;
} StubPool;

/* It has no users yet. NULL after recording an error. */
Stub *stub_new(tn_context *cx, StubPool *pool);
void stub_free(StubPool *pool, Stub *stub);
void stub_pool_free(Heap *heap, StubPool *pool);
