/* Takes numbers and texts from bytes that may be anything. */
#include "saved/reader.h"

void reader_fail(Reader *r, const char *fault) {
    r->in.next = r->in.end;
    context_fail(r->cx, TN_ERROR_ARGUMENT, "%s", fault);
}

const uint8_t *take_bytes(Reader *r, uint64_t size) {
    if (!expect(r, size <= (size_t)(r->in.end - r->in.next), "a part ends too soon")) return NULL;
    r->in.next += size;
    return r->in.next - size;
}

uint128 take_wide(Reader *r) {
    uint128 number = 0;
    for (uint32_t shift = 0; expect(r, shift < 128, "a number is too long"); shift += 7) {
        const uint8_t *byte = take_bytes(r, 1);
        if (!byte) break;
        number |= (uint128)(*byte & 0x7f) << shift;
        if (*byte < 0x80) return number;
    }
    return 0;
}

uint64_t take_long(Reader *r, uint64_t highest) {
    uint128 number = take_wide(r);
    return expect(r, number <= highest, "a number is out of its range") ? (uint64_t)number : 0;
}

int64_t take_signed(Reader *r) {
    uint64_t number = take_long(r, UINT64_MAX);
    return (int64_t)(number & 1 ? ~(number >> 1) : number >> 1);
}

uint32_t take_count(Reader *r) {
    uint32_t count = take_up_to(r, INT32_MAX);
    return expect(r, count <= (size_t)(r->in.end - r->in.next), "a list is too long") ? count : 0;
}

const char *take_text(Reader *r) {
    uint32_t size = take_count(r);
    const uint8_t *bytes = size ? take_bytes(r, size) : NULL;
    if (!bytes || !expect(r, memchr(bytes, 0, size) == bytes + size - 1, "a text has a wrong end"))
        return NULL;
    return (const char *)bytes;
}

const char *take_kept_text(Reader *r) {
    const char *text = take_text(r);
    return text ? arena_string(r->kept, text, strlen(text)) : NULL;
}

tn_location take_location(Reader *r) {
    tn_location location = {.file = r->files[take_up_to(r, r->file_count)]};
    location.line = take_number(r);
    location.column = take_number(r);
    return location;
}

uint32_t known_word(Reader *r, uint32_t meaning) {
    return expect(r, meaning != NO_WORD, "an instruction has an unknown word") ? meaning : 0;
}
