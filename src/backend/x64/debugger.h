/* Telling a debugger of code that was loaded in memory. */
#pragma once

#include "backend/x64/beacon.h"
#include "backend/x64/definition.h"

typedef struct Announcement Announcement;

typedef struct LoadedSegment {
    uint8_t *start;
    uint64_t size;
} LoadedSegment;

/* Where a module's definitions are. */
typedef struct LoadedCode {
    const X64Code *const *code; /* by SymbolId, as are the addresses */
    uint8_t *const *addresses;
    const LoadedSegment *segments; /* by Segment */
} LoadedCode;

/* NULL when the job has failed. */
Announcement *debugger_announce(Beacon *beacon, Job *job, const LoadedCode *loaded);
void debugger_withdraw(const Beacon *beacon, Heap *heap, Announcement *announcement);
