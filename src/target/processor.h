/* The choice of a processor and of its features, in LLVM's names but with no need of LLVM. */
#pragma once

#include "target/target.h"

/* As the user gave them. Either may be NULL. */
typedef struct Processor {
    const char *cpu;
    const char *features; /* "+avx2,-fma" */
} Processor;

/* A stretch of a list of features: a sign and a name, if it is well formed. */
typedef struct Feature {
    const char *text;
    int length;
} Feature;

/* Takes the next from a list, which may be NULL. False at its end. */
bool feature_next(const char **list, Feature *feature);

/* The list has a space on both sides of each name. */
bool name_is_listed(const char *list, const char *name, size_t length);

/* False, with the reason in `message`, if a name is unknown or the choice would change the target's
 * instruction set or calling convention. */
bool processor_check(const Target *target, Processor processor, char *message, size_t size);

/* With all that the CPU and each feature imply. `name` is one of the facts in processors.inc. */
bool processor_has(const Target *target, Processor processor, const char *name);
