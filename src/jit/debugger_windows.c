/* Windows loads no library from memory, so tenon.dll and tenon.exe export the two symbols which a
 * debugger watches, and all their JITs share one list. */
#include "jit/debugger.h"

#ifdef _WIN32
Announcements exported_list __asm__("__jit_debug_descriptor") = {.version = 1};

void exported_notify(void) __asm__("__jit_debug_register_code");
__attribute__((noinline)) void exported_notify(void) {
    __asm__ volatile("" ::: "memory");
}

bool debugger_open_library(Debugger *debugger, const Target *target, const Isa *isa) {
    static Lock lock;
    (void)target, (void)isa;
    *debugger = (Debugger){.list = &exported_list, .notify = exported_notify, .lock = &lock};
    return true;
}
#endif
