/* Finding a type's metadata: without a lock in the pattern's own cache, or else by making it. */
#include "runtime/cache.h"
#include "runtime/instance.h"

#include <stdlib.h>

typedef void (*PanicHandler)(const char *cause, const char *file, uint32_t line, uint32_t column);

/* A mortal record is made in the registry of what it goes with. */
static Registry *registry_for(const tn_rt_pattern *pattern, const uintptr_t *arguments,
                              const Life *life) {
    for (size_t i = 0; !life && i < pattern->parameters.len; i++)
        life = tn_rt_argument_life(pattern, arguments, i);
    return life ? life->registry : &tn_rt_registry_v2;
}

/* Without memory to keep an answer, it is only looked for again. */
static void keep_answer(const Batch *batch, tn_rt_pattern *pattern, const uintptr_t *arguments,
                        const tn_metadata *metadata) {
    size_t count = pattern->parameters.len;
    Cache *cache = tn_rt_cache_of(pattern, batch->owner);
    Answer *answer = (Answer *)tn_rt_life_new(
        LIFE_ANSWER, sizeof *answer + count * sizeof *arguments, count + 1);
    if (cache && answer && tn_rt_cache_add(cache, arguments, metadata)) {
        answer->cache = cache;
        tn_rt_life_tie(batch->registry, &answer->life, batch->owner);
        for (size_t i = 0; i < count; i++) {
            answer->arguments[i] = arguments[i];
            tn_rt_life_tie(batch->registry, &answer->life,
                           tn_rt_argument_life(pattern, arguments, i));
        }
    }
    if (answer && !answer->life.registry) free(answer);
}

/* After a failure the latest instance goes first, since none depends on it. */
static const tn_metadata *make(Batch *batch, tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const tn_metadata *metadata =
        (const tn_metadata *)tn_rt_evaluate(batch, pattern, pattern, arguments);
    tn_rt_complete(batch);
    if (!batch->failure) {
        keep_answer(batch, pattern, arguments, metadata);
        return metadata;
    }
    for (Instance *made = batch->last_made, *before; made; made = before) {
        before = made->made_before;
        tn_rt_life_end(batch->registry, &made->life);
    }
    return NULL;
}

const tn_metadata *tn_rt_refuse(const tn_rt_pattern *pattern, const char *cause) {
    const tn_rt_pattern *named = pattern->form == PATTERN_INSTANCE ? pattern->child : pattern;
    ((PanicHandler)pattern->origin->panic)(cause, named->descriptor->name, 0, 0);
    return NULL;
}

const tn_metadata *tn_rt_instantiate(tn_rt_pattern *pattern, const uintptr_t *arguments,
                                     Life *owner) {
    Batch batch = {.registry = registry_for(pattern, arguments, owner), .owner = owner};
    tn_rt_lock(&batch.registry->is_locked);
    const tn_metadata *metadata = make(&batch, pattern, arguments);
    tn_rt_unlock(&batch.registry->is_locked);
    return metadata ? metadata : tn_rt_refuse(pattern, batch.failure);
}

__attribute__((noinline, cold)) static const tn_metadata *
instantiate_here(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    if (tn_rt_owner_v2 != NO_OWNER)
        return tn_rt_instantiate(pattern, arguments, (Life *)tn_rt_owner_v2);
#if defined(__linux__) || defined(__APPLE__)
    void (*pin)(const void *address) = tn_rt_pin_library;
    if (pin && !__atomic_load_n(&pattern->cache, __ATOMIC_RELAXED)) pin(pattern);
#endif
    return tn_rt_instantiate(pattern, arguments, NULL);
}

const tn_metadata *tn_rt_metadata(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const tn_metadata *metadata = tn_rt_recall(pattern, arguments);
    return metadata ? metadata : instantiate_here(pattern, arguments);
}
