#include "base/table.h"

#include <string.h>

void *table_append(Heap *heap, Table *table, size_t entry_size) {
    int top_bit = 31 ^ __builtin_clz(table->count + (1U << TABLE_FIRST_SHIFT));
    int chunk = top_bit - TABLE_FIRST_SHIFT;
    if (chunk >= TABLE_CHUNKS) return heap_refuse(heap);
    if (!table->chunks[chunk]) table->chunks[chunk] = heap_allocate(heap, entry_size << top_bit);
    if (!table->chunks[chunk]) return NULL;
    return memset(table_at(table, table->count++, entry_size), 0, entry_size);
}

void table_free(Heap *heap, Table *table) {
    for (int i = 0; i < TABLE_CHUNKS && table->chunks[i]; i++) heap_free(heap, table->chunks[i]);
    *table = (Table){0};
}
