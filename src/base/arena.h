/* Bump allocation for things that die together. Nothing in an arena ever moves. */
#pragma once

#include "base/heap.h"

typedef struct ArenaChunk ArenaChunk;

/* Start one as `(Arena){.heap = heap}`. */
typedef struct Arena {
    Heap *heap;
    ArenaChunk *chunk; /* the newest; each points to the one before */
    char *next, *end;
    ArenaChunk *spare;         /* kept by arena_rewind, so that a scratch arena stops allocating */
    uint32_t first_chunk_size; /* a multiple of ARENA_ALIGNMENT, or zero for the usual */
} Arena;

typedef struct ArenaMark {
    ArenaChunk *chunk;
    char *next;
} ArenaMark;

enum { ARENA_ALIGNMENT = 16 };

void *arena_allocate_in_new_chunk(Arena *arena, size_t size);

/* `alignment` is a power of two, at most ARENA_ALIGNMENT. */
static inline void *arena_allocate_aligned(Arena *arena, size_t size, size_t alignment) {
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    /* A chunk ends on an aligned address, so the padding always fits. */
    size_t room = (uintptr_t)arena->end - (uintptr_t)arena->next - padding;
    if (UNLIKELY(size >= room)) return arena_allocate_in_new_chunk(arena, size);
    char *block = arena->next + padding;
    arena->next = block + size;
    return block;
}

/* Uninitialised, and aligned for any object or array of exactly that size. */
static inline void *arena_allocate(Arena *arena, size_t size) {
    return arena_allocate_aligned(arena, size, size % 16 == 0 ? 16 : 8);
}

/* Gives back the end of a block, from `used` to `size`, if nothing was allocated after it. */
static inline void arena_shrink(Arena *arena, void *block, size_t size, size_t used) {
    if (arena->next == (char *)block + size) arena->next = (char *)block + used;
}

void *arena_allocate_zeroed(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy with a zero byte after it. */
char *arena_string(Arena *arena, const char *text, size_t length);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate_zeroed(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate_zeroed(arena, count, sizeof(Type)))

static inline ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->chunk, arena->next};
}

/* Frees everything allocated since the mark. */
void arena_rewind(Arena *arena, ArenaMark mark);
/* Frees everything; the arena can be used again. */
void arena_free(Arena *arena);
