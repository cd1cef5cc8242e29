#include "base/intern.h"

typedef struct Key {
    const Interner *interner;
    const char *text;
    size_t length;
} Key;

static bool matches(const void *opaque, uint32_t name) {
    const Key *key = opaque;
    const Interned *entry = interned(key->interner, name);
    return entry->length == key->length &&
           (key->length == 0 || memcmp(entry->text, key->text, key->length) == 0);
}

Name intern_find(const Interner *interner, const char *text, size_t length) {
    Key key = {interner, text, length};
    return index_find(&interner->index, (uint32_t)hash_bytes(text, length), matches, &key);
}

Name intern(Interner *interner, const char *text, size_t length) {
    Key key = {interner, text, length};
    uint32_t hash = (uint32_t)hash_bytes(text, length);
    Name name = index_find(&interner->index, hash, matches, &key);
    if (name) return name;

    Heap *heap = interner->arena.heap;
    const char *copy = arena_string(&interner->arena, text, length);
    Interned *entry = copy ? table_append(heap, &interner->entries, sizeof *entry) : NULL;
    if (!entry) return 0;
    *entry = (Interned){copy, length};
    name = interner->entries.count;
    return index_add(heap, &interner->index, hash, name) ? name : 0;
}

void interner_free(Interner *interner) {
    index_free(interner->arena.heap, &interner->index);
    table_free(interner->arena.heap, &interner->entries);
    arena_free(&interner->arena);
}
