/* Pools, which keep one of each type, container, instance, call and constant. */
#include "lang/analysis/sema.h"

typedef struct PoolKey {
    const Pool *pool;
    bool (*matches)(const void *key, const void *item);
    const void *key;
} PoolKey;

static bool matches_id(const void *key, uint32_t id) {
    const PoolKey *wanted = key;
    return wanted->matches(wanted->key, wanted->pool->items.items[id - 1]);
}

void *pool_find(const Pool *pool, uint64_t hash, bool (*matches)(const void *key, const void *item),
                const void *key) {
    uint32_t id =
        index_find(&pool->index, (uint32_t)hash, matches_id, &(PoolKey){pool, matches, key});
    return id ? pool->items.items[id - 1] : NULL;
}

void pool_add(Sema *s, Pool *pool, uint64_t hash, void *item) {
    vector_add(&s->syntax.heap, &pool->items, item);
    index_add(&s->syntax.heap.plain, &pool->index, (uint32_t)hash, pool->items.count);
}

void pool_release(Heap *heap, Pool *pool) {
    index_free(heap, &pool->index);
    vector_free(heap, &pool->items);
}
