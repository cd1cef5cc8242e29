/* Reads line tables back. They are the one form in which every back end says where its code came
 * from. It takes only what LLVM or Tenon has written. */
#pragma once

#include "base/arena.h"
#include "base/vector.h"

/* Holds from its address until the next row's. */
typedef struct LineRow {
    uint64_t address;
    const char *path; /* NULL where the code has no place, or ends */
    uint32_t line, column;
} LineRow;

/* Start one as `(LineTable){.arena.heap = heap}`. */
typedef struct LineTable {
    Arena arena;
    VECTOR(LineRow) rows; /* by rising address */
} LineTable;

/* From a .debug_line section whose addresses are settled. False when memory runs out. */
bool line_table_read(LineTable *table, const uint8_t *section, size_t size);
void line_table_free(LineTable *table);

/* How many rows begin at or below the address. The last of those holds there. */
uint32_t line_table_rank(const LineTable *table, uint64_t address);
/* That row, or NULL. */
const LineRow *line_table_find(const LineTable *table, uint64_t address);
