/* Passes a block through 256 distinct stages of mixing, which all call the same small helpers. */
#include <stdint.h>
#include <stdio.h>

enum { STAGE_COUNT = 256, BLOCK_SIZE = 64 };

typedef struct Lanes {
    uint32_t a, b;
} Lanes;

static uint32_t rotate(uint32_t x, uint32_t by) {
    return x << by | x >> (-by & 31);
}

static uint32_t choose(uint32_t mask, uint32_t x, uint32_t y) {
    return (mask & x) | (~mask & y);
}

static Lanes stir(Lanes lanes, uint32_t word, uint32_t by) {
    uint32_t a = lanes.a + lanes.b + word;
    return (Lanes){a, rotate(lanes.b, by) ^ a};
}

#define DEFINE_STAGE(k)                                                    \
    static uint32_t stage_##k(uint32_t *block, uint32_t seed) {            \
        Lanes lanes = {seed, (k) * 2654435761U};                           \
        for (size_t i = 0; i < BLOCK_SIZE; i++) {                          \
            uint32_t other = block[(i + (k)) % BLOCK_SIZE];                \
            lanes = stir(lanes, block[i], (k) % 31 + 1);                   \
            lanes = stir(lanes, choose(lanes.a, other, k), (k) % 13 + 3);  \
            lanes = stir(lanes, rotate(other, (k) % 7 + 1), (k) % 17 + 5); \
            block[i] = choose(other, lanes.a, lanes.b) + (k);              \
        }                                                                  \
        return lanes.a ^ lanes.b;                                          \
    }
#define NAME_STAGE(k) stage_##k,

/* The numbers from 0000 to 0377, in octal. */
#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
/* clang-format off */
#define SIXTY_FOUR(X, n)                                                                           \
    EIGHT(X, n##0) EIGHT(X, n##1) EIGHT(X, n##2) EIGHT(X, n##3)                                    \
    EIGHT(X, n##4) EIGHT(X, n##5) EIGHT(X, n##6) EIGHT(X, n##7)
/* clang-format on */
#define STAGES(X) SIXTY_FOUR(X, 00) SIXTY_FOUR(X, 01) SIXTY_FOUR(X, 02) SIXTY_FOUR(X, 03)

STAGES(DEFINE_STAGE)

static uint32_t (*const stages[STAGE_COUNT])(uint32_t *, uint32_t) = {STAGES(NAME_STAGE)};

int main(int argc, char **argv) {
    (void)argv;
    uint32_t block[BLOCK_SIZE], seed = (uint32_t)argc;
    for (uint32_t i = 0; i < BLOCK_SIZE; i++) block[i] = i;
    for (size_t i = 0; i < 800000; i++) seed = stages[seed % STAGE_COUNT](block, seed);
    printf("%u\n", seed);
    return 0;
}
