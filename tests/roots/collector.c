#include "collector.h"

#include "tenon/roots.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RING_CELLS = 1 << 14 };
#define MOVED SIZE_MAX

/* The cells [first, end) are in use, counted round the ring. */
static _Thread_local struct {
    Cell *ring;
    size_t first, end, old_end;
    size_t failures, checks;
} heap;

static Cell *take_cell(void) {
    if (heap.end - heap.first == RING_CELLS) abort();
    return &heap.ring[heap.end++ % RING_CELLS];
}

static int is_old(const Cell *cell) {
    uintptr_t distance = (uintptr_t)cell - (uintptr_t)heap.ring;
    return distance % sizeof *cell == 0 && distance / sizeof *cell < RING_CELLS &&
           (distance / sizeof *cell - heap.first) % RING_CELLS < heap.old_end - heap.first;
}

static Cell *moved(Cell *cell) {
    if (!is_old(cell)) {
        printf("%p is no cell of the heap\n", (void *)cell);
        heap.failures++;
        return cell;
    }
    if (cell->id != MOVED) {
        cell->next = memcpy(take_cell(), cell, sizeof *cell);
        cell->id = MOVED;
    }
    return cell->next;
}

static void move_root(void **root, void *data) {
    (void)data;
    Cell *cell;
    memcpy(&cell, (char *)root, sizeof(void *));
    cell = moved(cell);
    memcpy((char *)root, &cell, sizeof(void *));
}

size_t collect(void) {
    if (!heap.ring && !(heap.ring = malloc(RING_CELLS * sizeof(Cell)))) abort();
    heap.old_end = heap.end;
    size_t count = tn_visit_roots(move_root, NULL);
    for (size_t at = heap.old_end; at < heap.end; at++) {
        Cell *cell = &heap.ring[at % RING_CELLS];
        if (cell->next) cell->next = moved(cell->next);
    }
    for (; heap.first < heap.old_end; heap.first++)
        memset(&heap.ring[heap.first % RING_CELLS], 0xa5, sizeof(Cell));
    return count;
}

Cell *new_cell(size_t id) {
    collect();
    Cell *cell = take_cell();
    *cell = (Cell){id, NULL, {id, id + 1, id + 2, id + 3}};
    return cell;
}

void release_heap(void) {
    free(heap.ring);
    memset(&heap, 0, sizeof heap);
}

void expect_equal(const char *what, size_t found, size_t wanted) {
    heap.checks++;
    if (found == wanted) return;
    printf("%s: %lu, not %lu\n", what, (unsigned long)found, (unsigned long)wanted);
    heap.failures++;
}

size_t failure_count(void) {
    return heap.failures;
}

size_t check_count(void) {
    return heap.checks;
}

size_t call_through_c(size_t (*function)(size_t), size_t argument) {
    volatile size_t buffer[1024];
    for (size_t i = 0; i < 1024; i++) buffer[i] = i;
    return function(argument) + buffer[0];
}

int report(void) {
    int status = heap.failures > 0;
    printf("%lu checks\n", (unsigned long)heap.checks);
    release_heap();
    return status;
}
