/* The answers that one pattern has given, which are read without a lock.
 *
 * A table is at most half full, and one that is outgrown is kept, so a reader is always in memory
 * that is there. It trusts what it found only if the version was even, and did not change. */
#pragma once

#include "runtime/life.h"

typedef struct AnswerTable {
    struct AnswerTable *outgrown;
    size_t mask;
    uintptr_t words[]; /* for each slot, the metadata or zero, and then the arguments */
} AnswerTable;

typedef struct Cache {
    Life life;
    size_t version;
    AnswerTable *table;
    size_t argument_count, answer_count;
    bool is_locked; /* by a writer; those of two registries may meet in one cache */
} Cache;

/* What takes a mortal answer out of its cache. */
typedef struct Answer {
    Life life;
    Cache *cache;
    uintptr_t arguments[];
} Answer;

static inline size_t tn_rt_hash_words(uint64_t hash, const uintptr_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash + words[i]) * 0x9e3779b97f4a7c15U;
    return (size_t)(hash >> 32);
}

/* The metadata that the table has for the arguments, or zero; `slot` is where the search ended. */
static inline uintptr_t tn_rt_probe(const AnswerTable *table, const uintptr_t *arguments,
                                    size_t count, size_t *slot) {
    for (size_t at = tn_rt_hash_words(0, arguments, count);; at++) {
        *slot = at & table->mask;
        const uintptr_t *words = table->words + *slot * (count + 1);
        uintptr_t metadata = __atomic_load_n(words, __ATOMIC_ACQUIRE);
        if (!metadata) return 0;
        size_t same = 0;
        while (same < count &&
               __atomic_load_n(&words[same + 1], __ATOMIC_ACQUIRE) == arguments[same])
            same++;
        if (same == count) return metadata;
    }
}

/* NULL when there is no answer, and perhaps when a writer is at work. */
static inline const tn_metadata *tn_rt_recall(const tn_rt_pattern *pattern,
                                              const uintptr_t *arguments) {
    const Cache *cache = __atomic_load_n(&pattern->cache, __ATOMIC_ACQUIRE);
    if (!cache) return NULL;
    size_t version = __atomic_load_n(&cache->version, __ATOMIC_ACQUIRE), slot;
    const AnswerTable *table = __atomic_load_n(&cache->table, __ATOMIC_ACQUIRE);
    uintptr_t metadata = tn_rt_probe(table, arguments, pattern->parameters.len, &slot);
    bool is_steady = __atomic_load_n(&cache->version, __ATOMIC_ACQUIRE) == (version & ~(size_t)1);
    return is_steady ? (const tn_metadata *)metadata : NULL;
}

/* The pattern's cache, which is made at first need and goes with the owner, if there is one. NULL
 * when memory runs out. */
Cache *tn_rt_cache_of(tn_rt_pattern *pattern, Life *owner);
/* False when it has the answer already, or memory runs out. */
bool tn_rt_cache_add(Cache *cache, const uintptr_t *arguments, const tn_metadata *metadata);
void tn_rt_cache_withdraw(const Answer *answer);
void tn_rt_cache_free_tables(Cache *cache);
