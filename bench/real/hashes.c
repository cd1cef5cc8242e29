/* xxHash's three functions, in plain C, on short and long keys. Needs libxxhash-dev. */
#define XXH_INLINE_ALL
#define XXH_VECTOR 0
#include <stdio.h>
#include <xxhash.h>

#ifndef ROUNDS
#define ROUNDS 3000000
#endif

static unsigned char bytes[1 << 16];

int main(void) {
    unsigned long long sum = 1;
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(i * i >> 5);
    for (unsigned round = 0; round < ROUNDS; round++) {
        size_t length = round % 1024 ? sum % 200 : 60000;
        const unsigned char *key = bytes + round % 4096;
        sum += XXH32(key, length, round) + XXH64(key, length, sum);
        sum ^= XXH3_64bits_withSeed(key, length, round);
    }
    printf("%llu\n", sum);
    return 0;
}
