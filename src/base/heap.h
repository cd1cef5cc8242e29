/* The one door to memory: every allocation goes through the user's allocator, and may fail. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* A zeroed Heap is malloc's. A copy with another `exhausted` shares the same memory. */
typedef struct Heap {
    void *(*reallocate)(void *data, void *block, size_t size);
    void *data;
    void (*exhausted)(void *owner); /* runs before a failed allocation returns NULL */
    void *owner;
} Heap;

/* A heap whose `exhausted` jumps away, so that no allocation from it, nor from an arena or a buffer
 * on it, needs a test. The calls that take one return nothing, and take no other heap. */
typedef struct SureHeap {
    Heap plain;
} SureHeap;

void *heap_allocate(Heap *heap, size_t size);
void *heap_allocate_zeroed(Heap *heap, size_t count, size_t size);
/* On failure `block` stays valid. */
void *heap_resize(Heap *heap, void *block, size_t size);
void heap_free(Heap *heap, void *block);
/* Reports a request that no allocator could meet, and returns NULL. */
void *heap_refuse(Heap *heap);
