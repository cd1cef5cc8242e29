#include "base/map.h"

enum { FIRST_CAPACITY = 16 };

/* At most half the slots are in use, which keeps probes short. */
static bool is_full(uint32_t count, uint32_t capacity) {
    return count >= capacity / 2;
}

static void *allocate_larger(Heap *heap, uint32_t *capacity, size_t slot_size) {
    if (*capacity > UINT32_MAX / 2) return heap_refuse(heap);
    *capacity = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    return heap_allocate_zeroed(heap, *capacity, slot_size);
}

static void index_place(Index *index, IndexSlot slot) {
    uint32_t mask = index->capacity - 1, at = slot.hash & mask;
    while (index->slots[at].id) at = (at + 1) & mask;
    index->slots[at] = slot;
}

static bool index_grow(Heap *heap, Index *index) {
    Index larger = *index;
    larger.slots = allocate_larger(heap, &larger.capacity, sizeof(IndexSlot));
    if (!larger.slots) return false;
    for (uint32_t i = 0; i < index->capacity; i++)
        if (index->slots[i].id) index_place(&larger, index->slots[i]);
    heap_free(heap, index->slots);
    *index = larger;
    return true;
}

bool index_add(Heap *heap, Index *index, uint32_t hash, uint32_t id) {
    if (is_full(index->count, index->capacity) && !index_grow(heap, index)) return false;
    index_place(index, (IndexSlot){hash, id});
    index->count++;
    return true;
}

void index_remove(Index *index, uint32_t hash, uint32_t id) {
    if (index->count == 0) return;
    uint32_t mask = index->capacity - 1, at = hash & mask;
    for (; index->slots[at].id != id; at = (at + 1) & mask)
        if (!index->slots[at].id) return;
    index->slots[at].id = 0;
    index->count--;
    /* The entries after the gap may have probed past it, so each is placed again. */
    for (at = (at + 1) & mask; index->slots[at].id; at = (at + 1) & mask) {
        IndexSlot displaced = index->slots[at];
        index->slots[at].id = 0;
        index_place(index, displaced);
    }
}

void index_free(Heap *heap, Index *index) {
    heap_free(heap, index->slots);
    *index = (Index){0};
}

static bool map_grow(Heap *heap, Map *map) {
    Map larger = *map;
    larger.slots = allocate_larger(heap, &larger.capacity, sizeof(MapSlot));
    if (!larger.slots) return false;
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value) *map_slot(&larger, map->slots[i].key) = map->slots[i];
    heap_free(heap, map->slots);
    *map = larger;
    return true;
}

bool map_put(Heap *heap, Map *map, uint64_t key, uintptr_t value) {
    if (is_full(map->count, map->capacity) && !map_grow(heap, map)) return false;
    MapSlot *slot = map_slot(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
    return true;
}

void map_free(Heap *heap, Map *map) {
    heap_free(heap, map->slots);
    *map = (Map){0};
}
