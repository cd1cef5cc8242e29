/* All that reloading asks of the system, besides load.h: system_posix.c or system_windows.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A path that means the same wherever the current folder moves. Free it. NULL on failure. */
char *tn_rt_whole_path(const char *path);

/* It changes when a file does, unless both fall within one tick of the system's clock. */
typedef struct Stamp {
    uint64_t file; /* tells it from one that takes its place */
    uint64_t facts[4];
    bool is_settled; /* that tick is over; false too if there is no such file */
} Stamp;

Stamp tn_rt_stamp(const char *path);

typedef struct AddressRange {
    uintptr_t start;
    size_t size;
} AddressRange;

/* Of the loaded library that holds the address. */
AddressRange tn_rt_library_range(const void *address);

typedef enum Peek { PEEK_DONE, PEEK_NO_SUCH_MEMORY, PEEK_NOT_ALLOWED } Peek;

/* Copies from an address that may be stale. */
Peek tn_rt_peek(void *to, uintptr_t from, size_t size);

size_t tn_rt_page_size(void);
/* Zeroed and writable. NULL on failure. */
uint8_t *tn_rt_map_pages(size_t size);
/* From then on they can be run, and not written. */
bool tn_rt_make_executable(uint8_t *pages, size_t size);
void tn_rt_unmap_pages(uint8_t *pages, size_t size);
