/* Runs on the target, beside a module from generate.c, and checks what the compiler wrote against
 * what the runtime and the target's C compiler read. Every input lies in a block of exactly its own
 * size, so that a sanitizer sees a read past its end. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(subject, condition) \
    ((condition) ? 0 : (printf("%s: line %d: %s\n", subject, __LINE__, #condition), 1))

static uint8_t *exact_copy(const uint8_t *bytes, size_t length, size_t size) {
    uint8_t *copy = calloc(size ? size : 1, 1);
    if (length && size) memcpy(copy, bytes, length < size ? length : size);
    return copy;
}

static bool has_bytes(const Sample *sample, const uint8_t *bytes, size_t length) {
    return length == sample->borsh.len &&
           (!length || memcmp(bytes, sample->borsh.ptr, length) == 0);
}

static int check_encoding(const Sample *sample) {
    tn_bytes encoded;
    int failures = CHECK(sample->function, !tn_encode(sample->type, sample->value, &encoded, NULL));
    failures += CHECK(sample->function, has_bytes(sample, encoded.bytes, encoded.length));
    free(encoded.bytes);
    return failures;
}

static bool same_text(const tn_descriptor *type, const void *a, const void *b) {
    size_t length = tn_format_value(type, a, NULL, 0);
    char *first = malloc(length + 1), *second = malloc(length + 1);
    tn_format_value(type, a, first, length + 1);
    tn_format_value(type, b, second, length + 1);
    bool same = strlen(first) == length && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

/* Decodes `length` bytes, of which those past the sample's own are zero. With `flip`, one bit is
 * wrong; if that still decodes, it is another value with exactly those bytes as its encoding. */
static int check_decoding(const Sample *sample, size_t length, size_t flip, tn_status expected) {
    const tn_descriptor *type = sample->type;
    uint8_t *input = exact_copy(sample->borsh.ptr, sample->borsh.len, length);
    uint8_t *value = exact_copy(NULL, 0, type->size);
    if (flip) input[(flip - 1) / 8] ^= 1 << (flip - 1) % 8;
    tn_storage *storage;
    tn_status status = tn_decode(type, input, length, value, &storage, NULL);
    int failures = flip ? 0 : CHECK(sample->function, status == expected);
    if (status == TN_STATUS_OK) {
        failures += check_encoding(&(Sample){sample->function, type, value, {input, length}});
        failures += CHECK(sample->function, flip || same_text(type, value, sample->value));
        failures += CHECK(sample->function, tn_values_equal(type, value, sample->value) == !flip);
    }
    tn_storage_release(storage);
    free(value);
    free(input);
    return failures;
}

static int check_call(const Sample *sample, tn_entry_point entry, const uint8_t *request,
                      size_t whole, size_t length, tn_status expected) {
    uint8_t *input = exact_copy(request, whole, length);
    tn_entry_result result = entry(input, length);
    int failures = CHECK(sample->function, result.status == expected);
    if (expected)
        failures += CHECK(sample->function, !result.bytes && !result.length);
    else
        failures += CHECK(sample->function, has_bytes(sample, result.bytes, result.length));
    free(result.bytes);
    free(input);
    return failures;
}

static int check_entry(const Sample *sample, tn_entry_point entry) {
    size_t name = strlen(sample->function), whole = 8 + name + sample->borsh.len;
    uint8_t *request = exact_copy((const uint8_t[]){(uint8_t)name}, 1, whole);
    for (size_t i = 0; i < name; i++) request[8 + i] = (uint8_t)sample->function[i];
    if (sample->borsh.len) memcpy(request + 8 + name, sample->borsh.ptr, sample->borsh.len);
    int failures = check_call(sample, entry, request, whole, whole, TN_STATUS_OK);
    failures += check_call(sample, entry, request, whole, whole + 1, TN_STATUS_LEFT_OVER);
    for (size_t length = 0; length < whole; length++)
        failures += check_call(sample, entry, request, whole, length, TN_STATUS_CUT_SHORT);
    request[8] = 'E';
    failures += check_call(sample, entry, request, whole, whole, TN_STATUS_NO_FUNCTION);
    request[7] = 0x80;
    failures += check_call(sample, entry, request, whole, whole, TN_STATUS_CUT_SHORT);
    free(request);
    return failures;
}

static int check_sample(const Sample *sample, tn_entry_point entry) {
    size_t whole = sample->borsh.len;
    int failures = check_encoding(sample) + check_entry(sample, entry);
    failures += check_decoding(sample, whole, 0, TN_STATUS_OK);
    failures += check_decoding(sample, whole + 1, 0, TN_STATUS_LEFT_OVER);
    for (size_t length = 0; length < whole; length++)
        failures += check_decoding(sample, length, 0, TN_STATUS_CUT_SHORT);
    for (size_t flip = 1; flip <= 8 * whole; flip += 1 + whole / 2)
        failures += check_decoding(sample, whole, flip, TN_STATUS_OK);
    return failures;
}

static int check_mixed(const Mixed *mixed) {
    size_t padding = offsetof(Mixed, letter) + 1;
    return CHECK("Mixed", tn_values_equal(TN_DESCRIPTOR(Mixed), mixed, &mixed_ring)) +
           CHECK("Mixed", mixed->next == mixed && mixed->wide == -0x123456789ab) +
           CHECK("Mixed", mixed->precise == -0.375L && mixed->shorts[2] == 0x1234) +
           CHECK("Mixed", ((const uint8_t *)mixed)[padding] == 0);
}

int check_suite(const Suite *suite) {
    tn_problem problem;
    bool alike = tn_descriptors_match(TN_DESCRIPTOR(tn_table), suite->table_type, &problem);
    int failures = CHECK(problem.message, alike) + check_mixed(suite->mixed);
    failures += CHECK("table", suite->table->pointer_size == sizeof(void *));
    failures += CHECK("table", suite->table->u64_alignment == offsetof(Mixed, wide));
    tn_entry_point entry = TN_LOOKUP(suite->table, "entry", tn_entry_point, &problem);
    if (CHECK(problem.message, entry)) return failures + 1;
    for (size_t i = 0; i < suite->samples.len; i++)
        failures += check_sample(&suite->samples.ptr[i], entry);
    return failures + CHECK("samples", suite->samples.len > 0);
}
