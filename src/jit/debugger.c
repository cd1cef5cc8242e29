/* The list of files that a debugger reads. */
#include "jit/debugger.h"

#include "object/elf.h"

enum { ACTION_ADD = 1, ACTION_REMOVE = 2 };

static void notify(const Debugger *debugger, uint32_t action, Announcement *changed) {
    debugger->list->action = action;
    debugger->list->changed = changed;
    if (debugger->notify) debugger->notify();
}

/* Where no debugger can be told, the code runs all the same. */
bool debugger_announce(Debugger *debugger, const Object *object, Announcement *announcement) {
    const Target *target = object->job->module->cx->target;
    if (!debugger->list && !debugger_open_library(debugger, target, object->isa))
        debugger->list = &debugger->unwatched;
    Buffer file = {.heap = &object->job->heap};
    if (!elf_write(object, &file)) {
        buffer_free(&file);
        return false;
    }
    *announcement = (Announcement){debugger->list->first, NULL, file.bytes, file.length};
    if (announcement->next) announcement->next->previous = announcement;
    debugger->list->first = announcement;
    notify(debugger, ACTION_ADD, announcement);
    return true;
}

void debugger_withdraw(const Debugger *debugger, Heap *heap, Announcement *announcement) {
    Announcement *next = announcement->next, *previous = announcement->previous;
    if (next) next->previous = previous;
    *(previous ? &previous->next : &debugger->list->first) = next;
    notify(debugger, ACTION_REMOVE, announcement);
    heap_free(heap, announcement->file);
}

void debugger_close(const Debugger *debugger) {
    if (debugger->notify) memory_library_close(&debugger->library);
}
