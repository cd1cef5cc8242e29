/* Hash tables with open addressing. A zeroed one is empty. */
#pragma once

#include "base/hash.h"
#include "base/heap.h"

/* ---- An Index finds entries that are stored elsewhere, by a nonzero 32-bit id. ---- */

typedef struct IndexSlot {
    uint32_t hash, id;
} IndexSlot;

typedef struct Index {
    IndexSlot *slots;
    uint32_t count, capacity;
} Index;

/* The id with this hash that `matches(key, id)`, or 0. */
static inline uint32_t index_find(const Index *index, uint32_t hash,
                                  bool (*matches)(const void *key, uint32_t id), const void *key) {
    if (index->count == 0) return 0;
    uint32_t mask = index->capacity - 1;
    for (uint32_t at = hash & mask; index->slots[at].id; at = (at + 1) & mask)
        if (index->slots[at].hash == hash && matches(key, index->slots[at].id))
            return index->slots[at].id;
    return 0;
}

bool index_add(Heap *heap, Index *index, uint32_t hash, uint32_t id);
void index_remove(Index *index, uint32_t hash, uint32_t id);
void index_free(Heap *heap, Index *index);

/* ---- A Map goes from a 64-bit key, such as a pointer or two ids, to a nonzero word. ---- */

typedef struct MapSlot {
    uint64_t key;
    uintptr_t value;
} MapSlot;

typedef struct Map {
    MapSlot *slots;
    uint32_t count, capacity;
} Map;

/* The slot that holds `key`, or the empty one where it belongs. The map has slots. */
static inline MapSlot *map_slot(const Map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)hash_mix(hash_mix(0, key), 0) & mask;
    while (map->slots[at].value && map->slots[at].key != key) at = (at + 1) & mask;
    return &map->slots[at];
}

/* Zero when the key is absent. */
static inline uintptr_t map_get(const Map *map, uint64_t key) {
    return map->count ? map_slot(map, key)->value : 0;
}

bool map_put(Heap *heap, Map *map, uint64_t key, uintptr_t value);
void map_free(Heap *heap, Map *map);

static inline void map_set(SureHeap *heap, Map *map, uint64_t key, uintptr_t value) {
    map_put(&heap->plain, map, key, value);
}
