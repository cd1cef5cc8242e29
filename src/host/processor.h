/* The processor that this process runs on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* It is the same for two processors only if code that is tuned for one suits the other. */
typedef struct ProcessorIdentity {
    uint64_t words[24];
} ProcessorIdentity;

ProcessorIdentity processor_identity(void);

/* Only on AArch64 Linux. */
bool processor_has_large_system_atomics(void);

/* On x86-64: the bytes in the widest vector register that the system lets a program use. */
uint32_t processor_vector_width(void);

/* Within this folder, on x86-64: what the processor says of itself, in 18 words. */
void processor_identify_x86(uint64_t *next);
