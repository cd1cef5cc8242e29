/* BLAKE2b with 256 bits (RFC 7693): for what is stored, and where equal must mean the same. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DIGEST_SIZE = 32 };

typedef struct Digest {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

Digest digest_of(const void *bytes, size_t size);
