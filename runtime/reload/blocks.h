/* The runs of memory that a reload knows, and finding the one that holds an address in a time that
 * does not grow with their number. */
#pragma once

#include "runtime/reload/diff.h"

typedef enum BlockKind { BLOCK_OBJECT, BLOCK_VARIABLE, BLOCK_CONSTANT, BLOCK_FUNCTION } BlockKind;

typedef struct Block {
    struct Block *next_in_bucket;
    uint8_t *address;
    size_t size;
    BlockKind kind;
    const tn_descriptor *type; /* of each item; NULL for bytes, and for a function */
    const void *entry;         /* its own in the table, if it has one */

    /* During a migration. */
    const Pair *pair;
    uint8_t *future; /* where it will be; NULL for a constant or a function that is gone */
    uint8_t *draft;  /* where its new value is written, if anywhere */
} Block;

/* A zeroed one is empty. */
typedef struct Blocks {
    Block **buckets;
    size_t count, capacity;
    uint64_t levels; /* a bit for each power of two that some block's size has reached up to */
} Blocks;

/* False when memory runs out. It needs none if the set has held as many before. */
bool tn_rt_blocks_add(Blocks *blocks, Block *block);
void tn_rt_blocks_remove(Blocks *blocks, const Block *block);
/* Keeps the room. */
void tn_rt_blocks_clear(Blocks *blocks);
void tn_rt_blocks_free(Blocks *blocks);

/* NULL when none holds it. A block without a size holds its own address. */
Block *tn_rt_block_at(const Blocks *blocks, uintptr_t address);
