/* The front end's memory, kept under its stated limit, and its first names. */
#include "lang/syntax/syntax.h"

#include <stdio.h>

/* What comes before each block. */
typedef struct Header {
    _Alignas(ARENA_ALIGNMENT) size_t size;
} Header;

static void *reallocate_within_limit(void *data, void *block, size_t size) {
    Syntax *syntax = data;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t others = syntax->heap_size - (header ? header->size : 0);
    if (size == 0) {
        heap_free(&syntax->unlimited_heap, header);
        syntax->heap_size = others;
        return NULL;
    }
    size_t limit = (size_t)LIMIT_MEMORY_MIB << 20;
    if (size > limit || others > limit - size) return NULL;
    header = heap_resize(&syntax->unlimited_heap, header, sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    syntax->heap_size = others + size;
    return header + 1;
}

static void run_out_of_memory(void *owner) {
    Syntax *syntax = owner;
    syntax->is_exhausted = true;
    syntax_fail(syntax, syntax->progress ? *syntax->progress : 0,
                "out of memory (compilation is limited to %d MiB)", LIMIT_MEMORY_MIB);
}

void syntax_start(Syntax *syntax) {
    static const char *const words[] = {
#define X(constant, text) #text,
        KEYWORDS(X) PRIMITIVES(X) COMMON_WORDS(X)
#undef X
    };
    syntax->heap.plain = (Heap){reallocate_within_limit, syntax, run_out_of_memory, syntax};
    syntax->arena.heap = syntax->scopes.heap = syntax->names.arena.heap = &syntax->heap.plain;
    syntax->stack.heap = &syntax->heap.plain;
    syntax->diagnostics.heap = &syntax->diagnostics_heap;
    for (size_t i = 0; i < COUNT_OF(words); i++) intern(&syntax->names, words[i], strlen(words[i]));
}

void syntax_free(Syntax *syntax) {
    VECTOR_EACH (source, &syntax->sources) {
        vector_free(&syntax->diagnostics_heap, &(*source)->lines);
        buffer_free(&(*source)->contents);
    }
    vector_free(&syntax->heap.plain, &syntax->sources);
    vector_free(&syntax->heap.plain, &syntax->meanings);
    vector_free(&syntax->heap.plain, &syntax->builtin_calls);
    vector_free(&syntax->heap.plain, &syntax->skipped);
    vector_free(&syntax->heap.plain, &syntax->first_members);
    map_free(&syntax->heap.plain, &syntax->other_members);
    buffer_free(&syntax->stack);
    buffer_free(&syntax->diagnostics);
    interner_free(&syntax->names);
    arena_free(&syntax->scopes);
    arena_free(&syntax->arena);
}

const char *syntax_format_list(Syntax *syntax, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_allocate_aligned(&syntax->arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *syntax_format(Syntax *syntax, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = syntax_format_list(syntax, format, arguments);
    va_end(arguments);
    return text;
}
