#include "base/vector.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool vector_grow(Heap *heap, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > UINT32_MAX / 2) return heap_refuse(heap);
    size_t grown = *capacity ? 2 * (size_t)*capacity : FIRST_CAPACITY;
    if (grown < needed) grown = needed;
    void *block;
    memcpy(&block, items, sizeof block);
    block = heap_resize(heap, block, grown * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
