#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

void *heap_refuse(Heap *heap) {
    if (heap->exhausted) heap->exhausted(heap->owner);
    return NULL;
}

void *heap_resize(Heap *heap, void *block, size_t size) {
    if (size == 0) size = 1; /* to an allocator, zero means free */
    void *moved =
        heap->reallocate ? heap->reallocate(heap->data, block, size) : realloc(block, size);
    return moved ? moved : heap_refuse(heap);
}

void *heap_allocate(Heap *heap, size_t size) {
    return heap_resize(heap, NULL, size);
}

void *heap_allocate_zeroed(Heap *heap, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) return heap_refuse(heap);
    void *block = heap_allocate(heap, total);
    return block ? memset(block, 0, total) : NULL;
}

void heap_free(Heap *heap, void *block) {
    if (!block) return;
    if (heap->reallocate)
        heap->reallocate(heap->data, block, 0);
    else
        free(block);
}
