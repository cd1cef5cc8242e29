/* Changing a pattern's cache while others read it. */
#include "runtime/cache.h"

#include <stdlib.h>

static uintptr_t *slot_words(const Cache *cache, AnswerTable *table, size_t slot) {
    return table->words + slot * (cache->argument_count + 1);
}

static void fill_slot(const Cache *cache, uintptr_t *words, uintptr_t metadata,
                      const uintptr_t *arguments) {
    for (size_t i = 0; i < cache->argument_count; i++)
        __atomic_store_n(&words[i + 1], arguments[i], __ATOMIC_RELEASE);
    __atomic_store_n(words, metadata, __ATOMIC_RELEASE);
}

static bool place_answer(const Cache *cache, AnswerTable *table, uintptr_t metadata,
                         const uintptr_t *arguments) {
    size_t slot;
    if (tn_rt_probe(table, arguments, cache->argument_count, &slot)) return false;
    fill_slot(cache, slot_words(cache, table, slot), metadata, arguments);
    return true;
}

static bool make_room_for_answer(Cache *cache) {
    AnswerTable *old = cache->table;
    size_t old_size = old ? old->mask + 1 : 0, size = old ? 2 * old_size : 2;
    if (cache->answer_count < old_size / 2) return true;
    AnswerTable *table =
        calloc(1, sizeof *table + size * (cache->argument_count + 1) * sizeof(uintptr_t));
    if (!table) return false;
    table->outgrown = old;
    table->mask = size - 1;
    for (size_t i = 0; i < old_size; i++) {
        const uintptr_t *words = slot_words(cache, old, i);
        if (*words) place_answer(cache, table, *words, words + 1);
    }
    __atomic_store_n(&cache->table, table, __ATOMIC_RELEASE);
    return true;
}

void tn_rt_cache_free_tables(Cache *cache) {
    for (AnswerTable *table = cache->table, *next; table; table = next) {
        next = table->outgrown;
        free(table);
    }
}

Cache *tn_rt_cache_of(tn_rt_pattern *pattern, Life *owner) {
    void *known = __atomic_load_n(&pattern->cache, __ATOMIC_ACQUIRE);
    Cache *cache = known ? NULL : (Cache *)tn_rt_life_new(LIFE_CACHE, sizeof *cache, 1);
    if (!cache) return known;
    cache->argument_count = pattern->parameters.len;
    if (make_room_for_answer(cache) &&
        __atomic_compare_exchange_n(&pattern->cache, &known, cache, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        if (owner) tn_rt_life_tie(owner->registry, &cache->life, owner);
        return cache;
    }
    tn_rt_cache_free_tables(cache);
    free(cache);
    return known;
}

bool tn_rt_cache_add(Cache *cache, const uintptr_t *arguments, const tn_metadata *metadata) {
    tn_rt_lock(&cache->is_locked);
    bool is_added = make_room_for_answer(cache) &&
                    place_answer(cache, cache->table, (uintptr_t)metadata, arguments);
    cache->answer_count += is_added;
    tn_rt_unlock(&cache->is_locked);
    return is_added;
}

/* Each later answer that a search would reach only across the hole moves into it. */
static void close_hole(const Cache *cache, AnswerTable *table, size_t hole) {
    for (size_t at = (hole + 1) & table->mask;; at = (at + 1) & table->mask) {
        const uintptr_t *words = slot_words(cache, table, at);
        if (!*words) break;
        size_t home = tn_rt_hash_words(0, words + 1, cache->argument_count);
        if (((at - home) & table->mask) < ((at - hole) & table->mask)) continue;
        fill_slot(cache, slot_words(cache, table, hole), *words, words + 1);
        hole = at;
    }
    __atomic_store_n(slot_words(cache, table, hole), 0, __ATOMIC_RELEASE);
}

void tn_rt_cache_withdraw(const Answer *answer) {
    Cache *cache = answer->cache;
    size_t slot;
    tn_rt_lock(&cache->is_locked);
    __atomic_store_n(&cache->version, cache->version + 1, __ATOMIC_RELEASE);
    tn_rt_probe(cache->table, answer->arguments, cache->argument_count, &slot);
    close_hole(cache, cache->table, slot);
    cache->answer_count--;
    __atomic_store_n(&cache->version, cache->version + 1, __ATOMIC_RELEASE);
    tn_rt_unlock(&cache->is_locked);
}
