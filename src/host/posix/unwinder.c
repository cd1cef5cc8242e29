/* libgcc's calls for this, which no header declares. These two allocate nothing. */
#include "host/unwinder.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __register_frame_info(const void *frames, void *record);
void *__deregister_frame_info(const void *frames);
/* NOLINTEND(bugprone-reserved-identifier) */

void unwinder_add(UnwinderEntry *entry, const void *frames) {
    __register_frame_info(frames, entry);
}

void unwinder_remove(const void *frames) {
    __deregister_frame_info(frames);
}
