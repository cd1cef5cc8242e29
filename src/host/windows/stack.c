/* Windows keeps the bounds of the running stack, a fiber's too, where they cost little to read. */
#include "host/stack.h"

#include "host/windows/system.h"

#include <process.h>

/* The system keeps the lowest pages for reporting an overflow. */
enum { RESERVE = 32 << 10, GUARD = 16 << 10 };

size_t stack_room(void) {
    ULONG_PTR lowest, highest, here = (uintptr_t)__builtin_frame_address(0);
    GetCurrentThreadStackLimits(&lowest, &highest);
    if (here < lowest || here > highest) return SIZE_MAX;
    return here - lowest > GUARD ? here - lowest - GUARD : 0;
}

/* The smallest stack is 64 KB. */
bool stack_is_low(void) {
    return stack_room() < RESERVE;
}

typedef struct Errand {
    void (*run)(void *data);
    void *data;
} Errand;

static unsigned __stdcall run_errand(void *errand) {
    ((Errand *)errand)->run(((Errand *)errand)->data);
    return 0;
}

/* A fiber would mean turning the host's thread into one. */
bool stack_run(size_t size, void (*run)(void *data), void *data) {
    Errand errand = {run, data};
    HANDLE thread = (HANDLE)_beginthreadex(NULL, (unsigned)size, run_errand, &errand,
                                           STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread) return false;
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    return true;
}
