/* The process's one table of types, and the naming of those that it lacks. */
#include "runtime/instance.h"
#include "runtime/type_name.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 64, DECIMAL_SIZE = 24 };

/* Blocks are chained so that a leak checker sees them as in use. */
typedef struct Block {
    struct Block *previous;
    uint64_t words[];
} Block;

Registry tn_rt_registry;

void *tn_rt_keep(Batch *batch, size_t size) {
    Block *block = calloc(1, sizeof *block + size);
    if (!block) {
        batch->failure = "out of memory for a type's metadata";
        return NULL;
    }
    block->previous = tn_rt_registry.blocks;
    tn_rt_registry.blocks = block;
    return block->words;
}

/* ---- The table ---- */

static Instance **bucket_of(uint64_t key, const uintptr_t *operands, size_t count) {
    uint64_t hash = tn_rt_hash_words(key * 0x9e3779b97f4a7c15U, operands, count);
    return &tn_rt_registry.buckets[hash & (tn_rt_registry.bucket_count - 1)];
}

static void link_instance(Instance *instance) {
    Instance **bucket = bucket_of(instance->key, instance->operands, instance->operand_count);
    instance->next_in_bucket = *bucket;
    *bucket = instance;
}

static bool grow_registry(Batch *batch) {
    size_t old_count = tn_rt_registry.bucket_count;
    if (tn_rt_registry.instance_count < old_count) return true;
    size_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    Instance **old = tn_rt_registry.buckets, **buckets = tn_rt_keep(batch, count * sizeof *buckets);
    if (!buckets) return false;
    tn_rt_registry.buckets = buckets;
    tn_rt_registry.bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (Instance *instance = old[i], *next; instance; instance = next) {
            next = instance->next_in_bucket;
            link_instance(instance);
        }
    }
    return true;
}

static Instance *find_instance(uint64_t key, const uintptr_t *operands, size_t count) {
    for (Instance *known = *bucket_of(key, operands, count); known; known = known->next_in_bucket)
        if (known->key == key && known->operand_count == count &&
            (count == 0 || memcmp(known->operands, operands, count * sizeof *operands) == 0))
            return known;
    return NULL;
}

void tn_rt_withdraw(const Batch *batch) {
    for (Instance *made = batch->first_made; made; made = made->next_made) {
        Instance **link = bucket_of(made->key, made->operands, made->operand_count);
        while (*link != made) link = &(*link)->next_in_bucket;
        *link = made->next_in_bucket;
        tn_rt_registry.instance_count--;
    }
}

/* ---- Naming ---- */

static const char *decimal(uintptr_t number, char text[DECIMAL_SIZE]) {
    char *digit = text + DECIMAL_SIZE - 1;
    *digit = '\0';
    do *--digit = (char)('0' + number % 10);
    while (number /= 10);
    return digit;
}

static const char *instance_name(Batch *batch, const tn_rt_pattern *pattern,
                                 const uintptr_t *arguments) {
    size_t count = pattern->parameters.len;
    if (count == 0) return pattern->descriptor->name;
    Renaming renamings[TN_MAX_PARAMETERS];
    char counts[TN_MAX_PARAMETERS][DECIMAL_SIZE], text[LONGEST_INSTANCE_NAME];
    for (size_t i = 0; i < count; i++) {
        const tn_descriptor *parameter = pattern->parameters.ptr[i].pattern->descriptor;
        renamings[i].parameter = parameter->name;
        const tn_descriptor *type =
            parameter->kind == TN_KIND_COUNT ? NULL : (const tn_descriptor *)arguments[i];
        renamings[i].argument = type ? type->name : decimal(arguments[i], counts[i]);
    }
    size_t length = name_instance(pattern->descriptor->name, renamings, count, text);
    char *name = tn_rt_keep(batch, length + 1);
    return name ? memcpy(name, text, length) : NULL;
}

static uint64_t key_of(const Batch *batch, const tn_rt_pattern *pattern) {
    uint64_t identity = pattern->form == PATTERN_STRUCTURAL ? 0 : pattern->descriptor->identity;
    return pattern->key ^ identity ^ batch->salt * 0x9e3779b97f4a7c15U;
}

/* `arguments` are those of the pattern's parameters. */
static uintptr_t find_or_name(Batch *batch, const tn_rt_pattern *pattern,
                              const uintptr_t *arguments, const uintptr_t *operands, size_t count) {
    if (batch->failure || !grow_registry(batch)) return 0;
    uint64_t key = key_of(batch, pattern);
    Instance *instance = find_instance(key, operands, count);
    if (instance) return (uintptr_t)&instance->metadata;

    size_t field_count = pattern->descriptor->fields.len;
    instance = tn_rt_keep(batch, sizeof *instance + (field_count + count) * sizeof(uintptr_t));
    const char *name = instance_name(batch, pattern, arguments);
    if (batch->failure) return 0;
    uintptr_t *kept = (uintptr_t *)(instance + 1) + field_count;
    for (size_t i = 0; i < count; i++) kept[i] = operands[i];
    *instance =
        (Instance){.pattern = pattern, .key = key, .operands = kept, .operand_count = count};
    instance->metadata.descriptor = *pattern->descriptor;
    instance->metadata.descriptor.name = name;
    instance->metadata.flags = AWAITS_LAYOUT | AWAITS_IDENTITY;

    link_instance(instance);
    tn_rt_registry.instance_count++;
    *batch->last_made = instance;
    batch->last_made = &instance->next_made;
    return (uintptr_t)&instance->metadata;
}

/* ---- Evaluating patterns ---- */

static void evaluate_parts(Batch *batch, const tn_rt_pattern *pattern, const uintptr_t *arguments,
                           uintptr_t *results) {
    for (size_t i = 0; i < pattern->parts.len; i++)
        results[i] = tn_rt_evaluate(batch, pattern->parts.ptr[i].pattern, pattern, arguments);
}

static uintptr_t evaluate_structural(Batch *batch, const tn_rt_pattern *pattern,
                                     const uintptr_t *arguments) {
    size_t count = OPERAND_FIELDS + pattern->parts.len;
    uintptr_t *operands = tn_rt_keep(batch, count * sizeof *operands);
    if (!operands) return 0;
    if (pattern->child)
        operands[OPERAND_CHILD] = tn_rt_evaluate(batch, pattern->child, pattern, arguments);
    if (pattern->count)
        operands[OPERAND_COUNT] = tn_rt_evaluate(batch, pattern->count, pattern, arguments);
    evaluate_parts(batch, pattern, arguments, operands + OPERAND_FIELDS);
    return find_or_name(batch, pattern, arguments, operands, count);
}

static uintptr_t evaluate_instance(Batch *batch, const tn_rt_pattern *pattern,
                                   const uintptr_t *arguments) {
    uintptr_t operands[TN_MAX_PARAMETERS] = {0};
    evaluate_parts(batch, pattern, arguments, operands);
    return find_or_name(batch, pattern->child, operands, operands, pattern->parts.len);
}

/* The compiler has seen to it that the whole lists the parameter. */
static uintptr_t argument_for(const tn_rt_pattern *parameter, const tn_rt_pattern *whole,
                              const uintptr_t *arguments) {
    size_t at = 0;
    while (whole->parameters.ptr[at].pattern != parameter) at++;
    return arguments[at];
}

uintptr_t tn_rt_evaluate(Batch *batch, const tn_rt_pattern *part, const tn_rt_pattern *whole,
                         const uintptr_t *arguments) {
    if (part->form == PATTERN_PARAMETER) return argument_for(part, whole, arguments);
    uintptr_t own[TN_MAX_PARAMETERS] = {0};
    size_t count = part->parameters.len;
    for (size_t i = 0; i < count; i++)
        own[i] = argument_for(part->parameters.ptr[i].pattern, whole, arguments);
    switch (part->form) {
    case PATTERN_COUNT: return (uintptr_t)part->key;
    case PATTERN_STRUCTURAL: return evaluate_structural(batch, part, own);
    case PATTERN_INSTANCE: return evaluate_instance(batch, part, own);
    default: return find_or_name(batch, part, own, own, count);
    }
}
