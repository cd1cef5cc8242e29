/* Gives each thread its copy of a loaded module's thread-locals, through a POSIX key.
 *
 * A copy lasts until the code is unloaded, so a thread that ends never races with a release. */
#include "jit/locals.h"

#include "code/job.h"

#include <dlfcn.h>

typedef struct ThreadLocal {
    ThreadLocals *owner; /* NULL for one of the process, which is found by `name` */
    const char *name;
    SymbolId symbol;
    uint64_t offset, size;
    const void *initial;
    struct ThreadLocal *next;
} ThreadLocal;

/* The variables follow it, at the next aligned address. */
typedef struct ThreadCopy {
    struct ThreadCopy *next;
} ThreadCopy;

void *thread_locals_add(ThreadLocals *locals, Arena *arena, const Symbol *symbol) {
    ThreadLocal *local = ARENA_NEW(arena, ThreadLocal);
    if (!local) return NULL;
    uint32_t alignment = (uint32_t)max_u64(symbol->type->alignment, symbol->alignment);
    *local = (ThreadLocal){.owner = locals,
                           .symbol = symbol->id,
                           .offset = align_up(locals->size, alignment),
                           .size = symbol->type->size,
                           .next = locals->first};
    locals->first = local;
    locals->size = local->offset + local->size;
    locals->alignment = (uint32_t)max_u64(locals->alignment, alignment);
    return local;
}

void *thread_local_of_process(Arena *arena, const char *name) {
    ThreadLocal *local = ARENA_NEW(arena, ThreadLocal);
    if (local) local->name = arena_string(arena, name, strlen(name));
    return local && local->name ? local : NULL;
}

static char *make_copy(ThreadLocals *locals) {
    size_t size = sizeof(ThreadCopy) + locals->alignment + locals->size;
    ThreadCopy *copy = heap_allocate(&locals->heap, size);
    if (!copy) return NULL;
    copy->next = atomic_exchange(&locals->copies, copy);

    char *bytes = (char *)(uintptr_t)align_up((uintptr_t)(copy + 1), locals->alignment);
    for (const ThreadLocal *local = locals->first; local; local = local->next)
        if (local->size) memcpy(bytes + local->offset, local->initial, local->size);
    return pthread_setspecific(locals->key, bytes) == 0 ? bytes : NULL;
}

/* The calling thread's copy is made here, where a failure can still be reported. */
bool thread_locals_start(tn_context *cx, ThreadLocals *locals, void *const *defined) {
    if (!locals->first) return true;
    for (ThreadLocal *local = locals->first; local; local = local->next)
        local->initial = defined[local->symbol];
    locals->heap = heap_without_hook(cx);
    locals->has_key = pthread_key_create(&locals->key, NULL) == 0;
    if (!locals->has_key)
        return context_fail(cx, TN_ERROR_LIMIT, "too many loaded modules have thread-locals");
    return make_copy(locals) || heap_refuse(&cx->heap);
}

void thread_locals_free(ThreadLocals *locals) {
    if (locals->has_key) pthread_key_delete(locals->key);
    for (ThreadCopy *copy = locals->copies, *next; copy; copy = next) {
        next = copy->next;
        heap_free(&locals->heap, copy);
    }
}

void *thread_local_address(void *key) {
    const ThreadLocal *local = key;
    if (!local->owner) return dlsym(RTLD_DEFAULT, local->name);
    char *bytes = pthread_getspecific(local->owner->key);
    if (!bytes) bytes = make_copy(local->owner);
    return bytes ? bytes + local->offset : NULL;
}
