#include "base/arena.h"

#include <string.h>

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

/* Chunks double, so that a small arena stays small and a large one allocates seldom. */
enum { FIRST_CHUNK_SIZE = 4096 - 64, LARGEST_CHUNK_SIZE = 256 << 10 };

static ArenaChunk *obtain_chunk(Arena *arena, size_t needed) {
    ArenaChunk *chunk = arena->spare;
    if (chunk && chunk->size >= needed) {
        arena->spare = NULL;
        return chunk;
    }
    if (needed > SIZE_MAX / 2) return heap_refuse(arena->heap);
    size_t size = arena->chunk ? 2 * arena->chunk->size : arena->first_chunk_size;
    if (size == 0) size = FIRST_CHUNK_SIZE;
    if (size > LARGEST_CHUNK_SIZE) size = LARGEST_CHUNK_SIZE;
    if (size < needed) size = (needed + ARENA_ALIGNMENT - 1) & -(size_t)ARENA_ALIGNMENT;
    chunk = heap_allocate(arena->heap, sizeof *chunk + size);
    if (chunk) chunk->size = size;
    return chunk;
}

void *arena_allocate_in_new_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = obtain_chunk(arena, size);
    if (!chunk) return NULL;
    chunk->previous = arena->chunk;
    arena->chunk = chunk;
    arena->next = chunk->bytes + size;
    arena->end = chunk->bytes + chunk->size;
    return chunk->bytes;
}

void *arena_allocate_zeroed(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) return heap_refuse(arena->heap);
    void *block = arena_allocate(arena, total);
    return block ? memset(block, 0, total) : NULL;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *block = arena_allocate(arena, size);
    if (block && size) memcpy(block, bytes, size);
    return block;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate_aligned(arena, length + 1, 1);
    if (!copy) return NULL;
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

/* Keeps the larger of the chunk and the spare one. */
static void retire_chunk(Arena *arena, ArenaChunk *chunk) {
    if (arena->spare && arena->spare->size >= chunk->size) {
        heap_free(arena->heap, chunk);
        return;
    }
    heap_free(arena->heap, arena->spare);
    arena->spare = chunk;
}

void arena_rewind(Arena *arena, ArenaMark mark) {
    while (arena->chunk != mark.chunk) {
        ArenaChunk *chunk = arena->chunk;
        arena->chunk = chunk->previous;
        retire_chunk(arena, chunk);
    }
    arena->next = mark.next;
    arena->end = mark.chunk ? mark.chunk->bytes + mark.chunk->size : NULL;
}

void arena_free(Arena *arena) {
    arena_rewind(arena, (ArenaMark){0});
    heap_free(arena->heap, arena->spare);
    arena->spare = NULL;
}
