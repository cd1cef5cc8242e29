/* An append-only array whose entries never move, so that another thread may read those it has been
 * told of while the owner adds more. A zeroed one is empty. */
#pragma once

#include "base/heap.h"

/* Each chunk is twice as long as the one before. */
enum { TABLE_FIRST_SHIFT = 5, TABLE_CHUNKS = 31 - TABLE_FIRST_SHIFT };

typedef struct Table {
    char *chunks[TABLE_CHUNKS];
    uint32_t count;
} Table;

static inline void *table_at(const Table *table, uint32_t index, size_t entry_size) {
    uint32_t position = index + (1U << TABLE_FIRST_SHIFT);
    int top_bit = 31 ^ __builtin_clz(position);
    return table->chunks[top_bit - TABLE_FIRST_SHIFT] + (position ^ 1U << top_bit) * entry_size;
}

/* Adds a zeroed entry, whose index is the former count. */
void *table_append(Heap *heap, Table *table, size_t entry_size);
void table_free(Heap *heap, Table *table);
