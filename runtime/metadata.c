/* Finding a type's metadata: without a lock in the pattern's own cache, or else by making it. */
#include "runtime/instance.h"

#ifdef _WIN32
__declspec(dllimport) int __stdcall SwitchToThread(void);
#define yield_thread SwitchToThread
#else
#include <sched.h>
#define yield_thread sched_yield
#endif

typedef struct Answer {
    const tn_metadata *metadata;
    uintptr_t arguments[];
} Answer;

/* A hash table that is at most half full. A slot is written once, and a table that is outgrown is
 * kept, so a reader needs nothing but acquiring loads. */
typedef struct Cache {
    size_t mask, count;
    const Answer *slots[];
} Cache;

typedef void (*PanicHandler)(const char *cause, const char *file, uint32_t line, uint32_t column);

/* The lock is held briefly and runs no user code, so spinning will do on every target. */
static void lock(void) {
    while (__atomic_test_and_set(&tn_rt_registry.is_locked, __ATOMIC_ACQUIRE)) yield_thread();
}

static void unlock(void) {
    __atomic_clear(&tn_rt_registry.is_locked, __ATOMIC_RELEASE);
}

static inline const tn_metadata *recall(const tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const Cache *cache = __atomic_load_n(&pattern->cache, __ATOMIC_ACQUIRE);
    if (!cache) return NULL;
    size_t count = pattern->parameters.len;
    for (size_t at = (size_t)tn_rt_hash_words(0, arguments, count);; at++) {
        const Answer *answer = __atomic_load_n(&cache->slots[at & cache->mask], __ATOMIC_ACQUIRE);
        if (!answer) return NULL;
        size_t same = 0;
        while (same < count && answer->arguments[same] == arguments[same]) same++;
        if (same == count) return answer->metadata;
    }
}

static void place_answer(Cache *cache, const Answer *answer, size_t count) {
    size_t at = (size_t)tn_rt_hash_words(0, answer->arguments, count);
    while (cache->slots[at & cache->mask]) at++;
    __atomic_store_n(&cache->slots[at & cache->mask], answer, __ATOMIC_RELEASE);
    cache->count++;
}

static Cache *cache_with_room(Batch *batch, tn_rt_pattern *pattern) {
    Cache *old = pattern->cache;
    size_t old_size = old ? old->mask + 1 : 0, size = old ? 2 * old_size : 2;
    if (old && old->count < old_size / 2) return old;
    Cache *cache = tn_rt_keep(batch, sizeof *cache + size * sizeof(Answer *));
    if (!cache) return NULL;
    cache->mask = size - 1;
    for (size_t i = 0; i < old_size; i++)
        if (old->slots[i]) place_answer(cache, old->slots[i], pattern->parameters.len);
    __atomic_store_n(&pattern->cache, cache, __ATOMIC_RELEASE);
    return cache;
}

static const tn_metadata *make(Batch *batch, tn_rt_pattern *pattern, const uintptr_t *arguments) {
    size_t count = pattern->parameters.len;
    Cache *cache = cache_with_room(batch, pattern);
    Answer *answer = tn_rt_keep(batch, sizeof *answer + count * sizeof *arguments);
    uintptr_t metadata = tn_rt_evaluate(batch, pattern, pattern, arguments);
    tn_rt_complete(batch);
    if (!cache || !answer || batch->failure) {
        tn_rt_withdraw(batch);
        return NULL;
    }
    answer->metadata = (const tn_metadata *)metadata;
    for (size_t i = 0; i < count; i++) answer->arguments[i] = arguments[i];
    place_answer(cache, answer, count);
    return answer->metadata;
}

__attribute__((noinline, cold)) static const tn_metadata *
instantiate(tn_rt_pattern *pattern, const uintptr_t *arguments, bool is_shared) {
    lock();
    tn_rt_origin *origin = pattern->origin;
    if (!is_shared && !origin->salt) origin->salt = ++tn_rt_registry.last_salt;
    Batch batch = {.salt = origin->salt, .last_made = &batch.first_made};
    const tn_metadata *metadata = recall(pattern, arguments);
    if (!metadata) metadata = make(&batch, pattern, arguments);
    unlock();
    const tn_rt_pattern *named = pattern->form == PATTERN_INSTANCE ? pattern->child : pattern;
    if (!metadata) ((PanicHandler)origin->panic)(batch.failure, named->descriptor->name, 0, 0);
    return metadata;
}

const tn_metadata *tn_rt_metadata(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const tn_metadata *metadata = recall(pattern, arguments);
    return metadata ? metadata : instantiate(pattern, arguments, true);
}

const tn_metadata *tn_rt_unshared_metadata(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const tn_metadata *metadata = recall(pattern, arguments);
    return metadata ? metadata : instantiate(pattern, arguments, false);
}
