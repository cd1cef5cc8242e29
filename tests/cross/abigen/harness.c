/* Runs on the target. It reads what to test from standard input, feeds random values through the
 * functions of both sides, and prints a line for each case that begins with the case's own words.
 *
 * Each value in turn lies against memory that cannot be touched, so that reading or writing past
 * its end stops the program. */
#include "harness.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
__declspec(dllimport) void *VirtualAlloc(void *, size_t, unsigned long, unsigned long);
#elif !defined(__wasm__)
#include <sys/mman.h>
#endif

enum { MAX_SIZE = 8192, MAX_TYPES = 16384, PAGE = 65536, PROBE_ROUNDS = 3 };

typedef struct Shape {
    unsigned size;
    int narrow_bits; /* of an integer that travels from and to a long long; negative if signed */
    uint8_t *kept, *zeros, *ones;
} Shape;

void *sent[MAX_SLOTS], *got[MAX_SLOTS];

static Shape shapes[MAX_TYPES];
static const Shape *slots[MAX_SLOTS];
static _Alignas(64) uint8_t buffers[3][MAX_SLOTS][MAX_SIZE]; /* sent, got, and what was sent */
static uint8_t *edge;

/* The end of some memory, right after which there is none. */
static uint8_t *make_edge(void) {
#if defined(_WIN32)
    enum { COMMIT = 0x1000, RESERVE = 0x2000, READ_WRITE = 4 };
    void *pages = VirtualAlloc(NULL, 2 * PAGE, RESERVE, READ_WRITE);
    return (uint8_t *)VirtualAlloc(pages, PAGE, COMMIT, READ_WRITE) + PAGE;
#elif defined(__wasm__)
    return (uint8_t *)((__builtin_wasm_memory_grow(0, 1) + 1) * PAGE);
#else
    uint8_t *pages = mmap(NULL, 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mprotect(pages, PAGE, PROT_READ | PROT_WRITE) != 0) abort();
    return pages + PAGE;
#endif
}

static uint64_t random_state;

static uint8_t random_byte(void) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint8_t)(random_state >> 56);
}

static void fill(uint8_t *bytes, const Shape *shape) {
    for (unsigned at = 0; at < shape->size; at++)
        bytes[at] = (random_byte() & ~shape->zeros[at]) | shape->ones[at];
}

static bool same_value(const uint8_t *a, const uint8_t *b, const Shape *shape) {
    for (unsigned at = 0; at < shape->size; at++)
        if ((a[at] ^ b[at]) & shape->kept[at]) return false;
    return true;
}

static bool has_arrived(int slot) {
    const Shape *shape = slots[slot];
    if (!shape->narrow_bits) return same_value(sent[slot], got[slot], shape);
    int spare = 64 - abs(shape->narrow_bits);
    uint64_t top = *(uint64_t *)sent[slot] << spare;
    uint64_t wanted = shape->narrow_bits < 0 ? (uint64_t)((int64_t)top >> spare) : top >> spare;
    return *(uint64_t *)got[slot] == wanted;
}

void keep(int slot, void *parameter) {
    memcpy(got[slot], parameter, slots[slot]->size);
    memset(parameter, 0x5a, slots[slot]->size);
}

static void prepare_slot(int slot, int at_edge) {
    unsigned size = slots[slot]->size;
    sent[slot] = at_edge == 2 * slot ? edge - size : buffers[0][slot];
    got[slot] = at_edge == 2 * slot + 1 ? edge - size : buffers[1][slot];
    fill(sent[slot], slots[slot]);
    memcpy(buffers[2][slot], sent[slot], size);
    memset(got[slot], 0xa5, size);
}

static bool values_arrive(Function caller, Function callee, int count) {
    for (int at_edge = 0; at_edge <= 2 * count; at_edge++) {
        for (int slot = 0; slot < count; slot++) prepare_slot(slot, at_edge);
        ((void (*)(Function))caller)(callee);
        for (int slot = 0; slot < count; slot++) {
            bool is_intact = memcmp(sent[slot], buffers[2][slot], slots[slot]->size) == 0;
            if (is_intact && has_arrived(slot)) continue;
            printf(" value %d %s", slot, is_intact ? "arrived wrong" : "changed at its source");
            return false;
        }
    }
    return true;
}

static int read_number(void) {
    char word[16];
    if (scanf("%15s", word) != 1) abort();
    return (int)strtol(word, NULL, 10);
}

static bool test_call(int number) {
    const Function *sides = &calls[4 * number];
    Function caller = sides[2 * read_number()];
    Function callee = sides[2 * read_number() + 1];
    int count = read_number();
    for (int slot = 0; slot < count; slot++) slots[slot] = &shapes[read_number()];
    return values_arrive(caller, callee, count);
}

static bool probes_agree(int number, const Shape *shape) {
    Note notes[2][MAX_NOTES];
    for (size_t at = 0; at < sizeof notes[0]; at++) ((uint8_t *)notes)[at] = random_byte();
    memcpy(notes[1], notes[0], sizeof notes[0]);
    uint8_t *records[2] = {buffers[0][0], edge - shape->size};
    fill(records[0], shape);
    memcpy(records[1], records[0], shape->size);
    for (int side = 0; side < 2; side++)
        ((void (*)(void *, Note *))probes[2 * number + side])(records[side], notes[side]);
    return same_value(records[0], records[1], shape) &&
           memcmp(notes[0], notes[1], sizeof notes[0]) == 0;
}

static bool test_probe(int number) {
    const Shape *shape = &shapes[read_number()];
    for (int round = 0; round < PROBE_ROUNDS; round++)
        if (!probes_agree(number, shape)) return false;
    return true;
}

/* Two letters a byte, counted from 'a', after one space. */
static uint8_t *read_bytes(unsigned size) {
    uint8_t *bytes = malloc(size + 1);
    getchar();
    for (unsigned at = 0; at < size; at++) {
        int high = getchar() - 'a';
        bytes[at] = (uint8_t)(high << 4 | (getchar() - 'a'));
    }
    return bytes;
}

static void read_shape(Shape *shape) {
    shape->narrow_bits = read_number();
    shape->size = (unsigned)read_number();
    if (shape->size > MAX_SIZE) abort();
    shape->kept = read_bytes(shape->size);
    shape->zeros = read_bytes(shape->size);
    shape->ones = read_bytes(shape->size);
}

/* Shapes come first: nothing may be allocated once the edge is made. */
int main(void) {
    for (char word[16]; scanf("%15s", word) == 1;) {
        int number = read_number();
        if (strcmp(word, "shape") == 0) {
            read_shape(&shapes[number]);
            continue;
        }
        printf("%s %d", word, number);
        fflush(stdout); /* the test may not come back */
        if (!edge) edge = make_edge();
        random_state = (uint64_t)number;
        bool passed = strcmp(word, "call") == 0 ? test_call(number) : test_probe(number);
        puts(passed ? " ok" : " differs");
    }
    return 0;
}
