/* What a random program is given and what it leaves, on this machine or on another. */
#pragma once

#include <setjmp.h>
#include <stdint.h>
#include <string.h>

enum { INPUT_COUNT = 8, LOG_LENGTH = 1024 };

typedef uint64_t (*Entry)(uint64_t, uint64_t);

/* The log, then the result, then the line of the panic or zero. */
typedef struct Outcome {
    uint64_t words[LOG_LENGTH + 2];
} Outcome;

enum { RESULT = LOG_LENGTH, PANIC_LINE };

/* Where a panic goes, having set the line. */
extern jmp_buf after_panic;
extern uint32_t panic_line;

static inline uint64_t first_argument(uint64_t input) {
    return input * 0x9e3779b97f4a7c15U;
}

static inline uint64_t second_argument(uint64_t input) {
    return input % 2 ? input : ~input << 60;
}

static inline void run_once(Entry entry, const uint64_t *log, uint64_t input, Outcome *outcome) {
    panic_line = 0;
    if (!setjmp(after_panic))
        outcome->words[RESULT] = entry(first_argument(input), second_argument(input));
    outcome->words[PANIC_LINE] = panic_line;
    memcpy(outcome->words, log, LOG_LENGTH * sizeof *log);
}
