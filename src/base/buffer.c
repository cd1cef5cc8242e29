#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

/* The capacity always leaves a byte for buffer_text's zero. */
static bool grow(Buffer *buffer, size_t extra) {
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    if (capacity <= buffer->length + extra) capacity = buffer->length + extra + 1;
    char *bytes = extra < SIZE_MAX / 4 ? heap_resize(buffer->heap, buffer->bytes, capacity)
                                       : heap_refuse(buffer->heap);
    buffer->failed = !bytes;
    if (!bytes) return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

char *buffer_extend(Buffer *buffer, size_t size) {
    if (buffer->failed) return NULL;
    if (size >= buffer->capacity - buffer->length && !grow(buffer, size)) return NULL;
    buffer->length += size;
    return buffer->bytes + buffer->length - size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    char *added = buffer_extend(buffer, size);
    if (added && size) memcpy(added, bytes, size);
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    buffer_append(buffer, &character, 1);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *added = length > 0 ? buffer_extend(buffer, (size_t)length) : NULL;
    if (added) vsnprintf(added, (size_t)length + 1, format, arguments);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer) {
    if (!buffer->bytes) return "";
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

void buffer_free(Buffer *buffer) {
    heap_free(buffer->heap, buffer->bytes);
    *buffer = (Buffer){.heap = buffer->heap};
}
