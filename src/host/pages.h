/* Pages for code and its data. No thread can both write and run one, except on an Intel Mac. A
 * function that returns an int gives zero, or the errno value of its failure. */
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
/* As pages_map, but the first `code_size` bytes, a multiple of 64 KB, are executable zeros, which
 * can be written at another address. The processes on both sides of a later fork share those. */
int pages_map_twinned(uint8_t **pages, size_t code_size, size_t size, uint8_t **writable);

/* Whether that other address is instead of private pages, which pages_publish_code copies. Code
 * must then have a twin, for the system may end a process that runs any other. */
bool pages_twins_are_drafts(void);

/* For pages without a twin: they become zeros again, and take no memory. */
void pages_discard(uint8_t *pages, size_t size);

/* Before code that has just been written, at its twin or in place, is run. */
void pages_publish_code(uint8_t *code, const uint8_t *written, size_t size);
