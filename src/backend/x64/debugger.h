/* Telling a debugger of code that was loaded in memory. */
#pragma once

#include "backend/x64/code.h"

typedef struct Announcement Announcement;

/* `addresses` has, by SymbolId, that of each defined function. They rise, and are `size` bytes from
 * `start` at most. NULL when the job has failed. */
Announcement *debugger_announce(Job *job, const X64Code *const *code, uint8_t *const *addresses,
                                const uint8_t *start, uint64_t size);
/* Takes NULL too. */
void debugger_withdraw(Heap *heap, Announcement *announcement);
