#include "base/digest.h"

#include <stdbool.h>
#include <string.h>

enum { BLOCK_SIZE = 128, ROUNDS = 12 };

/* Sections 2.6 and 2.7. */
static const uint64_t first_state[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                        0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                        0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

static const uint8_t schedule[10][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                         {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
                                         {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
                                         {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
                                         {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
                                         {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
                                         {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
                                         {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
                                         {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
                                         {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0}};

static inline uint64_t rotate_right(uint64_t word, int count) {
    return word >> count | word << (64 - count);
}

static inline void stir(uint64_t *v, int a, int b, int c, int d, uint64_t x, uint64_t y) {
    v[d] = rotate_right(v[d] ^ (v[a] += v[b] + x), 32);
    v[b] = rotate_right(v[b] ^ (v[c] += v[d]), 24);
    v[d] = rotate_right(v[d] ^ (v[a] += v[b] + y), 16);
    v[b] = rotate_right(v[b] ^ (v[c] += v[d]), 63);
}

static inline void run_round(uint64_t *v, const uint64_t *words, const uint8_t *order) {
#pragma GCC unroll 8
    for (int step = 0; step < 8; step++) {
        int column = step % 4, slant = step / 4; /* the columns, and then the diagonals */
        stir(v, column, 4 + (column + slant) % 4, 8 + (column + 2 * slant) % 4,
             12 + (column + 3 * slant) % 4, words[order[2 * step]], words[order[2 * step + 1]]);
    }
}

static void compress(uint64_t state[8], const uint8_t *block, uint64_t total, bool is_last) {
    uint64_t words[16], v[16];
    memcpy(words, block, BLOCK_SIZE);
    for (int i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < 16; i++)
        words[i] = __builtin_bswap64(words[i]);
    memcpy(v, state, sizeof first_state);
    memcpy(v + 8, first_state, sizeof first_state);
    v[12] ^= total;
    if (is_last) v[14] = ~v[14];
#pragma GCC unroll 12
    for (int round = 0; round < ROUNDS; round++) run_round(v, words, schedule[round % 10]);
    for (int i = 0; i < 8; i++) state[i] ^= v[i] ^ v[i + 8];
}

Digest digest_of(const void *bytes, size_t size) {
    uint64_t state[8];
    memcpy(state, first_state, sizeof state);
    state[0] ^= 0x01010000 | DIGEST_SIZE; /* in sequence, and with no key */
    size_t done = 0;
    for (; size - done > BLOCK_SIZE; done += BLOCK_SIZE)
        compress(state, (const uint8_t *)bytes + done, done + BLOCK_SIZE, false);
    uint8_t last[BLOCK_SIZE] = {0};
    if (size) memcpy(last, (const uint8_t *)bytes + done, size - done);
    compress(state, last, size, true);

    Digest digest;
    for (int i = 0; i < DIGEST_SIZE; i++) digest.bytes[i] = (uint8_t)(state[i / 8] >> i % 8 * 8);
    return digest;
}
