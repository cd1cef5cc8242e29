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

/* A feature that matters to Tenon. Each list is as name_is_listed wants it. */
typedef struct Fact {
    const char *name;
    const char *cpus;       /* that have it */
    const char *implied_by; /* adding one of these adds it */
    const char *needs;      /* taking one of these away takes it away */
} Fact;

/* Takes the next from a list, which may be NULL. False at its end. */
bool feature_next(const char **list, Feature *feature);

/* The list has a space on both sides of each name. */
bool name_is_listed(const char *list, const char *name, size_t length);

/* False, with the reason in `message`, if a name is unknown or the choice would change the target's
 * instruction set or calling convention. */
bool processor_check(const Target *target, Processor processor, char *message, size_t size);

/* The same for one function's further features, which must also keep what call plans count on. */
bool processor_check_more(const Target *target, Processor processor, const char *features,
                          char *message, size_t size);

/* With all that the CPU and each feature imply. `name` is one of the facts in processors.inc. */
bool processor_has(const Target *target, Processor processor, const char *name);
bool processor_has_fact(const Target *target, Processor processor, const Fact *fact);
