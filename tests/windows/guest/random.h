/* What the file that tests/windows/random.c writes gives to guest/random.c. */
#pragma once

#include "tests/random/reference.h"

typedef struct Compiled {
    uint64_t (*entry)(uint64_t, uint64_t);
    const uint64_t *log;
} Compiled;

typedef struct Program {
    unsigned seed;
    const Twin *twin;
    const Compiled *tiers[2];
} Program;

/* The last has no twin. */
extern const Program programs[];
