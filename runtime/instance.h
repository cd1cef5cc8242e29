/* The runtime's record of a type, and the steps that make one. All of them run under one lock.
 *
 * An instance is named first, which is enough to find it again and to be an argument of another.
 * It is laid out later, so a type may point to itself. */
#pragma once

#include "runtime/pattern.h"

/* Among the metadata's flags until that step is done. */
enum { AWAITS_LAYOUT = 1 << 30, AWAITS_IDENTITY = 1 << 29 };

typedef struct Instance {
    struct Instance *next_in_bucket, *next_made;
    const tn_rt_pattern *pattern;
    uint64_t key;
    /* A record's arguments; for a structural type its child, its count and its fields' types. */
    const uintptr_t *operands;
    size_t operand_count;
    tn_metadata metadata; /* the offsets follow it */
} Instance;

/* Where a structural type has its operands. */
enum { OPERAND_CHILD, OPERAND_COUNT, OPERAND_FIELDS };

typedef struct Registry {
    bool is_locked;
    size_t last_salt;
    Instance **buckets;
    size_t bucket_count, instance_count;
    struct Block *blocks;
} Registry;

/* A type is made once for the whole process. Each library has its own copy of the runtime's code,
 * and the dynamic linker makes them share this. */
TN_API Registry tn_rt_registry;

/* One request, and all that it has led to. */
typedef struct Batch {
    size_t salt;
    Instance *first_made, **last_made;
    const char *failure;
} Batch;

/* Zeroed memory that is never freed, or NULL after noting the failure. */
void *tn_rt_keep(Batch *batch, size_t size);

/* What `part` stands for, where the parameters of `whole` have these arguments. A type may be only
 * named as yet. The result means nothing once the batch has failed. */
uintptr_t tn_rt_evaluate(Batch *batch, const tn_rt_pattern *part, const tn_rt_pattern *whole,
                         const uintptr_t *arguments);
/* Takes the instances of a batch that has failed out of the registry. */
void tn_rt_withdraw(const Batch *batch);

/* Lays out all that the batch has named, which may name more, and then gives each its identity. */
void tn_rt_complete(Batch *batch);
/* For an instance that is laid out and has its flags. */
void tn_rt_choose_witnesses(tn_metadata *type, const tn_rt_pattern *pattern);

static inline uint64_t tn_rt_hash_words(uint64_t hash, const uintptr_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash + words[i]) * 0x9e3779b97f4a7c15U;
    return hash >> 32;
}
