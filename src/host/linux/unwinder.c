/* libgcc's calls for this, which no header declares. These two allocate nothing. */
#include "host/unwinder.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __register_frame_info(const void *frames, void *record);
void *__deregister_frame_info(const void *frames);
/* NOLINTEND(bugprone-reserved-identifier) */

bool unwinder_add(UnwinderEntry *entry, UnwindTables tables) {
    __register_frame_info(tables.start, entry);
    return true;
}

void unwinder_remove(const void *start) {
    __deregister_frame_info(start);
}
