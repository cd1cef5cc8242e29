/* Pages for code and its data. No thread can both write and run one. A function that returns an int
 * gives zero, or the errno value of its failure. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

size_t page_size(void);

/* Writable zeros, at `wish` if that is free. They take no memory until they are touched. */
int pages_map(uint8_t **pages, size_t size, uintptr_t wish);
void pages_unmap(uint8_t *pages, size_t size);

/* The pages can then be run and read, and no longer written. */
int pages_make_executable(uint8_t *pages, size_t size);

/* Executable pages that are written at another address, their twin, and zeros for their data. The
 * processes on both sides of a later fork share the code. */
typedef struct Twinned {
    size_t code_size, data_size; /* given; but for a draft's, the first is a multiple of 64 KB */
    uint8_t *code, *twin;
    uint8_t *data;   /* above the code, and within a gigabyte of its end */
    bool is_by_page; /* nothing on a page can run while any of it is published */
} Twinned;

int pages_map_twinned(Twinned *pages);
void pages_unmap_twinned(const Twinned *pages);

/* Whether a twin is instead of private pages, which pages_publish_code copies. Code
 * must then have a twin, for the system may end a process that runs any other. */
bool pages_twins_are_drafts(void);

/* For pages without a twin: they become zeros again, and take no memory. */
void pages_discard(uint8_t *pages, size_t size);

/* Before code that has just been written, at its twin or in place, is run. */
int pages_publish_code(uint8_t *code, const uint8_t *written, size_t size);
