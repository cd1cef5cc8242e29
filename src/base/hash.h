/* Quick hashes for tables in memory. They may differ from host to host, so none is ever stored. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_bytes(const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    uint64_t hash = length, word = 0;
    for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; length > 0; length--) word = word << 8 | next[length - 1];
    return hash_mix(hash_mix(hash, word), 0);
}
