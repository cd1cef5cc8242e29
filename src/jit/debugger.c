/* The list of files that a debugger reads. */
#include "jit/debugger.h"

#include "object/elf.h"

enum { ACTION_ADD = 1, ACTION_REMOVE = 2 };

static void change_list(const Debugger *debugger, uint32_t action, Announcement *changed) {
    Announcements *list = debugger->list;
    if (debugger->lock) lock_take(debugger->lock);
    if (action == ACTION_ADD) changed->next = list->first;
    Announcement *next = changed->next, *previous = changed->previous;
    if (next) next->previous = action == ACTION_ADD ? changed : previous;
    *(previous ? &previous->next : &list->first) = action == ACTION_ADD ? changed : next;
    list->action = action;
    list->changed = changed;
    if (debugger->notify) debugger->notify();
    if (debugger->lock) lock_drop(debugger->lock);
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
    *announcement = (Announcement){.file = file.bytes, .file_size = file.length};
    change_list(debugger, ACTION_ADD, announcement);
    return true;
}

void debugger_withdraw(const Debugger *debugger, Heap *heap, Announcement *announcement) {
    change_list(debugger, ACTION_REMOVE, announcement);
    heap_free(heap, announcement->file);
}

void debugger_close(const Debugger *debugger) {
    if (debugger->library.library) memory_library_close(&debugger->library);
}
