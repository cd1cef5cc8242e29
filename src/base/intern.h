/* String interning: equal bytes get one small number, and a copy that never moves. */
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/table.h"

/* Names count from 1; zero is none. */
typedef uint32_t Name;

typedef struct Interned {
    const char *text; /* followed by a zero byte, and may hold others */
    size_t length;
} Interned;

/* Start one as `(Interner){.arena.heap = heap}`. */
typedef struct Interner {
    Arena arena;
    Table entries;
    Index index;
} Interner;

/* Zero when memory runs out. */
Name intern(Interner *interner, const char *text, size_t length);
/* Zero when the text was never interned. */
Name intern_find(const Interner *interner, const char *text, size_t length);
void interner_free(Interner *interner);

static inline const Interned *interned(const Interner *interner, Name name) {
    return table_at(&interner->entries, name - 1, sizeof(Interned));
}
