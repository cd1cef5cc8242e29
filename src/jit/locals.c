/* Each thread has a list of its copies, by slot, which it reads without a lock. Another thread
 * touches only what is not in use: the entry of an image that is going, or a dead thread's list. */
#include "jit/locals.h"

#include "base/vector.h"
#include "host/fork.h"
#include "host/library.h"
#include "host/thread.h"

typedef struct ThreadCopies {
    ThreadRecord record;
    VECTOR(struct ThreadCopy *) slots;
} ThreadCopies;

/* The variables follow it, at the next aligned address. */
typedef struct ThreadCopy {
    uint8_t *variables;
    ThreadLocals *owner;
    ThreadCopies *list;
    struct ThreadCopy *next, **link; /* among the owner's */
} ThreadCopy;

/* The lists and the slots outlive any context, so they are not in a context's memory. */
static Heap process_heap;
static _Thread_local ThreadCopies *own_list;

static Lock lock; /* guards the slots, and every change to a list or to an owner's copies */
static uint32_t slot_count;
static VECTOR(uint32_t) free_slots; /* has room for all */

static void free_copy(ThreadCopy *copy) {
    if (copy->next) copy->next->link = copy->link;
    *copy->link = copy->next;
    copy->list->slots.items[copy->owner->slot] = NULL;
    heap_free(&copy->owner->heap, copy);
}

static void end_thread(ThreadRecord *record) {
    ThreadCopies *list = (ThreadCopies *)record;
    lock_enter(&lock);
    VECTOR_EACH (copy, &list->slots) {
        if (*copy) free_copy(*copy);
    }
    lock_leave(&lock);
    if (own_list == list) own_list = NULL;
    vector_free(&process_heap, &list->slots);
    heap_free(&process_heap, list);
}

static ThreadCopies *find_own_list(void) {
    return own_list ? own_list : (own_list = (ThreadCopies *)thread_recover_record());
}

/* Without word of the thread's end, its copies last until their images go. */
static bool make_slot(uint32_t slot) {
    if (!find_own_list()) {
        if (!(own_list = heap_allocate_zeroed(&process_heap, 1, sizeof *own_list))) return false;
        thread_at_end(end_thread, &own_list->record);
    }
    while (own_list->slots.count <= slot)
        if (!vector_push(&process_heap, &own_list->slots, NULL)) return false;
    return true;
}

static bool attach(ThreadCopy *copy, ThreadLocals *owner) {
    if (!make_slot(owner->slot)) return false;
    *copy = (ThreadCopy){copy->variables, owner, own_list, owner->copies, &owner->copies};
    if (copy->next) copy->next->link = &copy->next;
    owner->copies = own_list->slots.items[owner->slot] = copy;
    return true;
}

static ThreadCopy *make_copy(ThreadLocals *locals) {
    ThreadCopy *copy =
        heap_allocate(&locals->heap, sizeof *copy + locals->alignment + locals->size);
    if (!copy) return NULL;
    copy->variables = (uint8_t *)(uintptr_t)align_up((uintptr_t)(copy + 1), locals->alignment);
    if (locals->initial_size) memcpy(copy->variables, locals->initial, locals->initial_size);
    memset(copy->variables + locals->initial_size, 0, locals->size - locals->initial_size);
    lock_enter(&lock);
    bool is_attached = attach(copy, locals);
    lock_leave(&lock);
    if (is_attached) return copy;
    heap_free(&locals->heap, copy);
    return NULL;
}

/* Zero when memory runs out. */
static uint32_t take_slot(void) {
    if (free_slots.count) return vector_pop(&free_slots);
    return vector_reserve(&process_heap, &free_slots, slot_count + 1) ? ++slot_count : 0;
}

/* The calling thread's copy is made here, where a failure can still be reported. */
bool thread_locals_start(ThreadLocals *locals, Job *job) {
    locals->heap = heap_without_hook(job->module->cx);
    lock_enter(&lock);
    locals->slot = take_slot();
    lock_leave(&lock);
    return (locals->slot && make_copy(locals)) || heap_refuse(&job->heap);
}

void thread_locals_free(ThreadLocals *locals) {
    if (!locals->slot) return;
    lock_enter(&lock);
    for (ThreadCopy *copy = locals->copies, *next; copy; copy = next) {
        next = copy->next;
        free_copy(copy);
    }
    free_slots.items[free_slots.count++] = locals->slot;
    lock_leave(&lock);
}

void *thread_local_address(const ThreadLocal *local) {
    if (!local->owner) return library_find(NULL, local->name);
    const ThreadCopies *list = find_own_list();
    uint32_t slot = local->owner->slot;
    const ThreadCopy *copy = list && slot < list->slots.count ? list->slots.items[slot] : NULL;
    if (!copy) copy = make_copy(local->owner);
    return copy ? copy->variables + local->offset : NULL;
}
