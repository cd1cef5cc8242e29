#include "host/unwinder.h"

#include "host/windows/system.h"

bool unwinder_add(UnwinderEntry *entry, UnwindTables tables) {
    (void)entry;
    return RtlAddFunctionTable((RUNTIME_FUNCTION *)tables.start,
                               (DWORD)(tables.size / sizeof(RUNTIME_FUNCTION)),
                               (DWORD64)tables.base);
}

void unwinder_remove(const void *start) {
    RtlDeleteFunctionTable((RUNTIME_FUNCTION *)start);
}
