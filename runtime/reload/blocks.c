/* A block of up to 2^N bytes is filed under the 2^N-byte cell that it begins in. So for each N, one
 * that holds an address is under that address's cell or the one before, where few others fit. */
#include "runtime/reload/blocks.h"

#include <stdlib.h>

enum { LOWEST_LEVEL = 4, FIRST_CAPACITY = 16 };

static unsigned level_of(const Block *block) {
    return block->size <= 1U << LOWEST_LEVEL ? LOWEST_LEVEL
                                             : 64 - (unsigned)__builtin_clzll(block->size - 1);
}

/* Neighbours in memory have neighbouring buckets, which spares the cache. */
static Block **bucket(const Blocks *blocks, uint64_t cell, unsigned level) {
    uint64_t scatter = ((cell >> 8) * 64 + level) * 0x9e3779b97f4a7c15U >> 32;
    return &blocks->buckets[(cell + scatter) & (blocks->capacity - 1)];
}

static Block **bucket_of(const Blocks *blocks, const Block *block) {
    return bucket(blocks, (uintptr_t)block->address >> level_of(block), level_of(block));
}

static void file(Blocks *blocks, Block *block) {
    Block **first = bucket_of(blocks, block);
    block->next_in_bucket = *first;
    *first = block;
}

static bool grow(Blocks *blocks) {
    Blocks grown = *blocks;
    grown.capacity = blocks->capacity ? 2 * blocks->capacity : FIRST_CAPACITY;
    if (!(grown.buckets = (Block **)calloc(grown.capacity, sizeof *grown.buckets))) return false;
    for (size_t i = 0; i < blocks->capacity; i++) {
        for (Block *block = blocks->buckets[i], *next; block; block = next) {
            next = block->next_in_bucket;
            file(&grown, block);
        }
    }
    free((void *)blocks->buckets);
    *blocks = grown;
    return true;
}

bool tn_rt_blocks_add(Blocks *blocks, Block *block) {
    if (blocks->count == blocks->capacity && !grow(blocks)) return false;
    blocks->count++;
    blocks->levels |= (uint64_t)1 << level_of(block);
    file(blocks, block);
    return true;
}

void tn_rt_blocks_remove(Blocks *blocks, const Block *block) {
    Block **link = bucket_of(blocks, block);
    while (*link != block) link = &(*link)->next_in_bucket;
    *link = block->next_in_bucket;
    blocks->count--;
}

void tn_rt_blocks_clear(Blocks *blocks) {
    if (blocks->buckets) memset((void *)blocks->buckets, 0, blocks->capacity * sizeof(Block *));
    blocks->count = blocks->levels = 0;
}

void tn_rt_blocks_free(Blocks *blocks) {
    free((void *)blocks->buckets);
    *blocks = (Blocks){0};
}

static Block *search(Block *block, uintptr_t address) {
    for (; block; block = block->next_in_bucket) {
        uintptr_t within = address - (uintptr_t)block->address;
        if (within < block->size || within == 0) break;
    }
    return block;
}

Block *tn_rt_block_at(const Blocks *blocks, uintptr_t address) {
    for (uint64_t levels = blocks->levels; levels; levels &= levels - 1) {
        unsigned level = (unsigned)__builtin_ctzll(levels);
        uint64_t cell = (uint64_t)address >> level;
        Block *block = search(*bucket(blocks, cell, level), address);
        if (block || (block = search(*bucket(blocks, cell - 1, level), address))) return block;
    }
    return NULL;
}
