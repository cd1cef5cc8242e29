#pragma once

#include "outcome.h"
#include "tenon/tenon.h"

/* A little-endian target with 64-bit pointers, and the command that runs its programs. */
typedef struct Guest {
    const char *target, *runner;
    const char *features; /* or NULL */
} Guest;

tn_context *guest_context(const Guest *guest);

/* Fills in INPUT_COUNT outcomes for each seed, and gives how many seeds came to their end. */
uint64_t run_abroad(const Guest *guest, const tn_compile_options *options, uint64_t first,
                    uint64_t count, Outcome *outcomes);
