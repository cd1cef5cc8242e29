/* Piles, and the lists and indexes in them. */
#include "runtime/reload/pile.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PILE_ALIGNMENT = 16, CHUNK_SIZE = 16 << 10 };

typedef struct PileChunk {
    struct PileChunk *next;
} PileChunk;

static void *give_out(Pile *pile) {
    pile->has_failed = true;
    return NULL;
}

/* A large request has a chunk to itself, and leaves the current one in use. */
void *tn_rt_pile_take(Pile *pile, size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size) || size > PTRDIFF_MAX / 2) return give_out(pile);
    size = (size + PILE_ALIGNMENT - (size > 0)) & -(size_t)PILE_ALIGNMENT;
    if (size <= (uintptr_t)pile->end - (uintptr_t)pile->next) return (pile->next += size) - size;
    bool is_large = size > CHUNK_SIZE / 4;
    PileChunk *chunk = calloc(1, sizeof *chunk + PILE_ALIGNMENT + (is_large ? size : CHUNK_SIZE));
    if (!chunk) return give_out(pile);
    chunk->next = pile->chunks;
    pile->chunks = chunk;
    char *start = (char *)(chunk + 1) + (-(uintptr_t)(chunk + 1) & (PILE_ALIGNMENT - 1));
    if (!is_large) pile->next = start + size, pile->end = start + CHUNK_SIZE;
    return start;
}

const char *tn_rt_pile_format(Pile *pile, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = tn_rt_pile_take(pile, size, 1);
    if (!text) return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *tn_rt_pile_text(Pile *pile, const char *text) {
    return text ? tn_rt_pile_format(pile, "%s", text) : NULL;
}

void tn_rt_pile_free(Pile *pile) {
    for (PileChunk *chunk = pile->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *pile = (Pile){0};
}

/* A list doubles whenever its count is a power of two. */
bool tn_rt_list_make_room(Pile *pile, void *items, size_t count, size_t size) {
    if (count & (count - 1)) return true;
    void *former, *grown = tn_rt_pile_take(pile, count ? 2 * count : 1, size);
    if (!grown) return false;
    memcpy((void *)&former, items, sizeof former);
    if (count) memcpy(grown, former, count * size);
    memcpy(items, (void *)&grown, sizeof grown);
    return true;
}

/* ---- Names ---- */

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

void tn_rt_sort_names(NameIndex *index) {
    if (index->count) qsort(index->items, index->count, sizeof(Named), compare_names);
}

const void *tn_rt_find_name(const NameIndex *index, const char *name) {
    const Named key = {name, NULL}, *first = index->items;
    const Named *found =
        index->count ? bsearch(&key, first, index->count, sizeof key, compare_names) : NULL;
    if (!found || (found > first && compare_names(found - 1, &key) == 0)) return NULL;
    return found + 1 < first + index->count && compare_names(found + 1, &key) == 0 ? NULL
                                                                                   : found->item;
}

bool tn_rt_is_called(const char *name, const char *given) {
    size_t whole = strlen(name), part = strlen(given);
    if (part > whole || strcmp(name + whole - part, given) != 0) return false;
    return part == whole || name[whole - part - 1] == '.';
}
