/* Metadata for a JIT, whose modules all use libtenon's one copy of the runtime. So each module's
 * owner is found by the address of its origin. */
#include "runtime/cache.h"
#include "runtime/instance.h"

#include <stdlib.h>
#include <string.h>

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

/* NULL when memory runs out. */
static Life *jit_owner(const tn_rt_origin *origin) {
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

__attribute__((noinline, cold)) static const tn_metadata *
instantiate_in_jit(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    Life *owner = jit_owner(pattern->origin);
    return owner ? tn_rt_instantiate(pattern, arguments, owner)
                 : tn_rt_refuse(pattern, TN_RT_NO_MEMORY);
}

const tn_metadata *tn_rt_unshared_metadata(tn_rt_pattern *pattern, const uintptr_t *arguments) {
    const tn_metadata *metadata = tn_rt_recall(pattern, arguments);
    return metadata ? metadata : instantiate_in_jit(pattern, arguments);
}
