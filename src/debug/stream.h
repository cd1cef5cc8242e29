/* The little-endian bytes of one section as they are written, with their references. A failed
 * allocation is reported by the heap, and the stream then ignores what is added. */
#pragma once

#include "base/buffer.h"
#include "base/vector.h"
#include "code/fixup.h"

#include <string.h>

/* Start one as `(Stream){.bytes.heap = heap}`. */
typedef struct Stream {
    Buffer bytes;
    VECTOR(Fixup) fixups;
} Stream;

static inline void stream_empty(Stream *stream) {
    stream->bytes.length = stream->fixups.count = 0;
    stream->bytes.failed = false;
}

static inline void stream_free(Stream *stream) {
    vector_free(stream->bytes.heap, &stream->fixups);
    buffer_free(&stream->bytes);
}

static inline uint32_t stream_offset(const Stream *stream) {
    return (uint32_t)stream->bytes.length;
}

/* The lowest `size` bytes. */
static inline void stream_put(Stream *stream, uint64_t number, size_t size) {
    buffer_append(&stream->bytes, &number, size);
}

/* Writes over what was put there. */
static inline void stream_patch(Stream *stream, size_t offset, uint64_t number, size_t size) {
    if (!stream->bytes.failed) memcpy(stream->bytes.bytes + offset, &number, size);
}

static inline void stream_put_string(Stream *stream, const char *text) {
    buffer_append(&stream->bytes, text, strlen(text) + 1);
}

/* A field that is to refer to a place after the target. */
static inline void stream_put_reference(Stream *stream, FixupKind kind, uint32_t target,
                                        uint64_t offset) {
    vector_push(stream->bytes.heap, &stream->fixups,
                {stream_offset(stream), target, kind, (int64_t)offset});
    stream_put(stream, 0, kind == FIXUP_POINTER || kind == FIXUP_THREAD_OFFSET_64 ? 8 : 4);
}

/* A 32-bit count of the bytes that are added between these two calls. */
static inline uint32_t stream_begin_length(Stream *stream) {
    stream_put(stream, 0, 4);
    return stream_offset(stream);
}

static inline void stream_end_length(Stream *stream, uint32_t begun) {
    stream_patch(stream, begun - 4, stream_offset(stream) - begun, 4);
}

/* Numbers of any length: section 7.6 of DWARF 4. */
static inline void put_unsigned_leb(Buffer *bytes, uint64_t number) {
    for (; number >= 0x80; number >>= 7) buffer_add_char(bytes, (char)(number | 0x80));
    buffer_add_char(bytes, (char)number);
}

static inline void put_signed_leb(Buffer *bytes, int64_t number) {
    for (; number >= 0x40 || number < -0x40; number >>= 7)
        buffer_add_char(bytes, (char)(number | 0x80));
    buffer_add_char(bytes, (char)(number & 0x7f));
}
