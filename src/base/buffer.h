/* A growing run of text or bytes. After a failed allocation it ignores what is added, so that its
 * writer tests `failed` once, at the end. */
#pragma once

#include "base/heap.h"

#include <stdarg.h>

/* To MinGW's gcc, `printf` would mean Microsoft's formats. */
#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif

/* Start one as `(Buffer){.heap = heap}`. */
typedef struct Buffer {
    Heap *heap;
    char *bytes;
    size_t length, capacity;
    bool failed;
} Buffer;

/* Adds `size` uninitialised bytes and returns them, or NULL. */
char *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The contents with a zero byte after them; valid until the next change. */
const char *buffer_text(const Buffer *buffer);
void buffer_free(Buffer *buffer);
