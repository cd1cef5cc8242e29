/* Whose code the frames on the stack run. Only where guards are marked frames. */
#pragma once

#include "runtime/panic.h"

/* The owner of an ELF note that says that Tenon linked the file. */
#define LINKED_NOTE_NAME "Tenon"

typedef struct LoadedFile {
    const char *path; /* empty for the executable */
    uintptr_t load_address;
    bool is_linked_by_tenon;
} LoadedFile;

/* False for an address that is in no file, as a JIT's code is. */
TN_RT_PANIC_INNER bool tn_rt_file_at(uintptr_t address, LoadedFile *file);

/* Whether generated code has called the host between the innermost guard and `handler`, an address
 * in the default handler. */
TN_RT_PANIC_INNER bool tn_rt_is_in_callback(const void *handler);
