/* The runtime's record of a type, and the steps that make one. All of them run under the lock of
 * one registry, and none recurses, however deep the type.
 *
 * An instance is named first, which is enough to find it again and to be an argument of another.
 * It is laid out later, so a type may point to itself. */
#pragma once

#include "runtime/life.h"

/* Among the metadata's flags until that step is done. */
enum { AWAITS_LAYOUT = 1 << 30, AWAITS_IDENTITY = 1 << 29 };

/* Among the descriptor's flags. Metadata without it may have been made by a host, or by another
 * version of the runtime, and is not known to lie in an Instance. */
enum { TRAIT_MORTAL = 1 << 30 };

typedef struct Instance {
    Life life;
    struct Instance *next_in_bucket, *next_made, *made_before;
    const tn_rt_pattern *pattern;
    const Life *owner; /* of the pattern, or NULL */
    size_t hash;
    /* A record's arguments; for a structural type its child, its count and its fields' types. */
    const uintptr_t *operands;
    size_t operand_count;
    /* While a step waits for its parts. */
    struct Instance *whole;
    size_t next_part;
    /* The offsets follow it; then, in the same block, the operands, the fields and the name. */
    tn_metadata metadata;
} Instance;

/* Where a structural type has its operands. */
enum { OPERAND_CHILD, OPERAND_COUNT, OPERAND_FIELDS };

/* One request, and all that it has led to. */
typedef struct Batch {
    Registry *registry;
    Life *owner; /* of the patterns, or NULL */
    Instance *first_made, *last_made;
    const char *failure;
} Batch;

#define TN_RT_NO_MEMORY "out of memory for a type's metadata"

static inline Instance *instance_of(const tn_descriptor *type) {
    return (Instance *)((const char *)type - offsetof(Instance, metadata));
}

/* NULL unless the metadata is mortal. */
static inline Life *tn_rt_life_of(uintptr_t metadata) {
    const tn_descriptor *type = (const tn_descriptor *)metadata;
    return type && type->flags & TRAIT_MORTAL ? &instance_of(type)->life : NULL;
}

/* The same for one of the arguments of a pattern's parameters, which may be a count. */
static inline Life *tn_rt_argument_life(const tn_rt_pattern *pattern, const uintptr_t *arguments,
                                        size_t index) {
    bool is_count = pattern->parameters.ptr[index].pattern->descriptor->kind == TN_KIND_COUNT;
    return is_count ? NULL : tn_rt_life_of(arguments[index]);
}

static inline Instance **tn_rt_bucket(const Registry *registry, size_t hash) {
    return &registry->buckets[hash & (registry->bucket_count - 1)];
}

/* Takes the lock, and answers what the pattern's cache could not. `owner` may be NULL. */
const tn_metadata *tn_rt_instantiate(tn_rt_pattern *pattern, const uintptr_t *arguments,
                                     Life *owner);
/* Calls the panic handler of the pattern's module. */
const tn_metadata *tn_rt_refuse(const tn_rt_pattern *pattern, const char *cause);

/* What `part` stands for, where the parameters of `whole` have these arguments. A type may be only
 * named as yet. The result means nothing once the batch has failed. */
uintptr_t tn_rt_evaluate(Batch *batch, const tn_rt_pattern *part, const tn_rt_pattern *whole,
                         const uintptr_t *arguments);
/* Whether the records of one pattern may serve for another, of a different module. */
bool tn_rt_interchangeable(const tn_rt_pattern *a, const tn_rt_pattern *b);

/* Lays out all that the batch has named, which may name more, and then gives each its identity. */
void tn_rt_complete(Batch *batch);
/* For an instance that is laid out and has its flags. */
void tn_rt_choose_witnesses(tn_metadata *type, const tn_rt_pattern *pattern);
