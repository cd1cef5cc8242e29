/* A collector for tests. It runs at every allocation, moves every cell to memory that was not used
 * lately, spoils the old, and counts as a failure each root that is stale or comes twice. */
#pragma once

#include <stddef.h>

enum { CELL_ITEMS = 4 };

typedef struct Cell {
    size_t id;
    struct Cell *next;
    size_t items[CELL_ITEMS]; /* item i starts as id + i */
} Cell;

/* Each thread has a heap of its own. */
Cell *new_cell(size_t id);
/* Returns the number of roots. */
size_t collect(void);
void release_heap(void);

void expect_equal(const char *what, size_t found, size_t wanted);
/* On this thread. */
size_t failure_count(void);
size_t check_count(void);

/* A frame of C, with a large buffer, that calls back. */
size_t call_through_c(size_t (*function)(size_t), size_t argument);

/* Prints the number of checks, releases the heap, and gives a program's status. */
int report(void);
