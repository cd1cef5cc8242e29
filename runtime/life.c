/* Tying records to the code that they come from, and freeing them when it is unloaded. */
#include "runtime/cache.h"
#include "runtime/instance.h"

#include <stdlib.h>
#include <string.h>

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

static size_t first_owner_from(const Registry *registry, uintptr_t address) {
    size_t low = 0, high = registry->jit_owner_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (registry->jit_owners[middle].origin < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Life *add_jit_owner(Registry *registry, size_t at, uintptr_t origin) {
    size_t count = registry->jit_owner_count;
    JitOwner *owners = realloc(registry->jit_owners, (count + 1) * sizeof *owners);
    if (!owners) return NULL;
    registry->jit_owners = owners;
    Life *life = tn_rt_owner_new();
    if (!life) return NULL;
    memmove(owners + at + 1, owners + at, (count - at) * sizeof *owners);
    owners[at] = (JitOwner){origin, life};
    registry->jit_owner_count++;
    return life;
}

Life *tn_rt_jit_owner(const tn_rt_origin *origin) {
    Registry *registry = &tn_rt_registry_v2;
    uintptr_t address = (uintptr_t)origin;
    tn_rt_lock(&registry->is_locked);
    size_t at = first_owner_from(registry, address);
    bool is_known = at < registry->jit_owner_count && registry->jit_owners[at].origin == address;
    Life *owner = is_known ? registry->jit_owners[at].life : add_jit_owner(registry, at, address);
    tn_rt_unlock(&registry->is_locked);
    return owner;
}

static void end_jit_owners(Registry *registry, size_t first, size_t end) {
    JitOwner *owners = registry->jit_owners;
    for (size_t i = first; i < end; i++) tn_rt_life_end(registry, owners[i].life);
    memmove(owners + first, owners + end, (registry->jit_owner_count - end) * sizeof *owners);
    registry->jit_owner_count -= end - first;
    if (registry->jit_owner_count > 0) return;
    free(owners);
    registry->jit_owners = NULL;
}

void tn_rt_forget_code(const void *start, size_t size) {
    Registry *registry = &tn_rt_registry_v2;
    tn_rt_lock(&registry->is_locked);
    size_t first = first_owner_from(registry, (uintptr_t)start);
    size_t end = first_owner_from(registry, (uintptr_t)start + size);
    if (first < end) end_jit_owners(registry, first, end);
    tn_rt_unlock(&registry->is_locked);
}
