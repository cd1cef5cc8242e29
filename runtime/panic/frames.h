/* Whose code the frames on the stack run. Only where guards are marked frames. */
#pragma once

#include "runtime/panic.h"

#include <string.h>

/* The owner of an ELF note, and a section of Mach-O, that say that Tenon linked the file. */
#define LINKED_NOTE_NAME "Tenon"
#define LINKED_MACHO_SECTION "__tenon"

typedef struct LoadedFile {
    const char *path; /* on Linux, empty for the executable */
    uintptr_t load_address;
    bool is_linked_by_tenon;
} LoadedFile;

/* False for an address that is in no file, as a JIT's code is. */
TN_RT_PANIC_INNER bool tn_rt_file_at(uintptr_t address, LoadedFile *file);

/* Whether generated code has called the host between the innermost guard and `handler`, an address
 * in the default handler. */
TN_RT_PANIC_INNER bool tn_rt_is_in_callback(const void *handler);

/* ---- The same on Windows ---- */

#ifdef _WIN64
#define LINKED_SECTION_NAME ".tenon"

typedef struct FoundGuard {
    uintptr_t base, landing; /* zeros if there is none */
    struct GuardRoom *room;
    bool is_past_callback;
} FoundGuard;

TN_RT_PANIC_INNER FoundGuard tn_rt_find_guard(const void *handler);
TN_RT_PANIC_INNER _Noreturn void tn_rt_leave_guard(const FoundGuard *guard, const char *message);
#endif

/* ---- Names in a trace ---- */

/* An internal function's symbol may end in a mark and a number, to be unique. */
static inline int tn_rt_shown_length(const char *function) {
    const char *mark = strstr(function, ".tn.");
    bool is_marked = mark && mark[4] >= '0' && mark[4] <= '9';
    return (int)(is_marked ? (size_t)(mark - function) : strlen(function));
}

static inline bool tn_rt_is_main(const char *function) {
    const char *dot = strrchr(function, '.');
    return strcmp(dot ? dot + 1 : function, "main") == 0;
}
