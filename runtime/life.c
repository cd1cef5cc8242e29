/* Tying records to the code that they come from, and freeing them when it is unloaded. */
#include "runtime/cache.h"
#include "runtime/instance.h"

#include <stdlib.h>

#ifdef _WIN32
__declspec(dllimport) int __stdcall SwitchToThread(void);
#define yield_thread SwitchToThread
#else
#include <sched.h>
#define yield_thread sched_yield
#endif

Registry tn_rt_registry_v2;
uintptr_t tn_rt_owner_v2 = NO_OWNER;

void tn_rt_yield(void) {
    yield_thread();
}

Life *tn_rt_life_new(LifeKind kind, size_t size, size_t most_ties) {
    Life *life = calloc(1, size + most_ties * sizeof(Tie));
    if (life) *life = (Life){.kind = (uint8_t)kind, .ties = (Tie *)((char *)life + size)};
    return life;
}

void tn_rt_life_tie(Registry *registry, Life *life, Life *other) {
    if (!other) return;
    if (other->registry != registry) {
        __atomic_store_n(&other->is_pinned, true, __ATOMIC_RELAXED);
        return;
    }
    Tie *tie = &life->ties[life->tie_count++];
    *tie = (Tie){other->dependents, &other->dependents, life};
    if (tie->next) tie->next->link = &tie->next;
    other->dependents = tie;
    life->registry = registry;
}

/* ---- Ending ---- */

static void list_dependents(Life *first) {
    Life *last = first;
    for (const Life *life = first; life; life = life->next_ending) {
        for (const Tie *tie = life->dependents; tie; tie = tie->next) {
            if (tie->dependent->is_ending) continue;
            tie->dependent->is_ending = true;
            last = last->next_ending = tie->dependent;
        }
    }
}

static void withdraw(Registry *registry, Life *life) {
    for (Tie *tie = life->ties; tie < life->ties + life->tie_count; tie++) {
        *tie->link = tie->next;
        if (tie->next) tie->next->link = tie->link;
    }
    if (life->kind == LIFE_ANSWER) tn_rt_cache_withdraw((Answer *)life);
    if (life->kind != LIFE_INSTANCE) return;
    Instance *instance = (Instance *)life, **link = tn_rt_bucket(registry, instance->hash);
    while (*link != instance) link = &(*link)->next_in_bucket;
    *link = instance->next_in_bucket;
    if (--registry->instance_count > 0) return;
    free(registry->buckets);
    registry->buckets = NULL;
    registry->bucket_count = 0;
}

/* Nothing is freed until all are withdrawn, since withdrawing one writes to others. */
void tn_rt_life_end(Registry *registry, Life *life) {
    list_dependents(life);
    for (Life *ending = life; ending; ending = ending->next_ending) withdraw(registry, ending);
    for (Life *next; life; life = next) {
        next = life->next_ending;
        if (life->kind == LIFE_CACHE) tn_rt_cache_free_tables((Cache *)life);
        if (!__atomic_load_n(&life->is_pinned, __ATOMIC_RELAXED)) free(life);
    }
}

/* ---- Owners ---- */

Life *tn_rt_owner_new(void) {
    Life *owner = tn_rt_life_new(LIFE_OWNER, sizeof *owner, 0);
    if (owner) owner->registry = &tn_rt_registry_v2;
    return owner;
}

void tn_rt_owner_end(Life *owner) {
    if (!owner) return;
    Registry *registry = owner->registry;
    tn_rt_lock(&registry->is_locked);
    tn_rt_life_end(registry, owner);
    tn_rt_unlock(&registry->is_locked);
}
