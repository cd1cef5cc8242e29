/* Multiplies matrices and blurs the product: nested loops over arrays, which vectorise. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 256, ROUNDS = 24 };

typedef uint32_t Matrix[SIZE][SIZE];

static Matrix left, right, product;

static void multiply(Matrix out, Matrix a, Matrix b) {
    for (size_t i = 0; i < SIZE; i++) {
        memset(out[i], 0, sizeof out[i]);
        for (size_t k = 0; k < SIZE; k++) {
            uint32_t factor = a[i][k];
            for (size_t j = 0; j < SIZE; j++) out[i][j] += factor * b[k][j];
        }
    }
}

static void blur(Matrix out, Matrix in) {
    for (size_t i = 1; i < SIZE - 1; i++) {
        for (size_t j = 1; j < SIZE - 1; j++) {
            uint32_t around = in[i - 1][j] + in[i + 1][j] + in[i][j - 1] + in[i][j + 1];
            out[i][j] = (around + in[i][j] * 4) >> 3;
        }
    }
}

int main(int argc, char **argv) {
    (void)argv;
    size_t seed = (size_t)argc;
    for (size_t i = 0; i < SIZE; i++) {
        for (size_t j = 0; j < SIZE; j++) {
            left[i][j] = (uint32_t)(i * 7 + j * j + seed);
            right[i][j] = (uint32_t)((i ^ j) + seed);
        }
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        multiply(product, left, right);
        blur(left, product);
    }
    uint64_t total = 0;
    for (size_t i = 0; i < SIZE; i++)
        for (size_t j = 0; j < SIZE; j++) total = total * 31 + left[i][j];
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
